//! What a server said, as text that is safe to show and holds none of our secrets.

use super::{Client, Response};
use crate::os::text;
use html5gum::{Token, Tokenizer};

impl Client {
    /// Text from the server, without our secrets and safe to show.
    pub fn safe(&self, text: &str) -> String {
        let mut secrets: Vec<_> = self.secrets.iter().collect();
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        let hidden =
            secrets.iter().fold(text.to_string(), |text, secret| text.replace(*secret, "[hidden]"));
        text::visible_lines(text::shorten(hidden.replace('\r', "").trim(), 4000))
    }

    /// What the server said, whether as JSON, HTML or plain text.
    pub fn words(&self, reply: &Response) -> String {
        let body = String::from_utf8_lossy(&reply.body[..reply.body.len().min(1 << 20)]);
        let json = serde_json::from_str::<serde_json::Value>(&body).unwrap_or_default();
        let mut words = match json["message"].as_str() {
            Some(message) => self.safe(message),
            None => self.text_of_html(&body),
        };
        if !reply.is_success() || words.is_empty() {
            words = format!("{words} (HTTP status {})", reply.status).trim().into();
        }
        if let Some(time) = reply.retry_after {
            words += &format!("; try again in {} s", time.as_secs());
        }
        words
    }

    pub fn text_of_html(&self, html: &str) -> String {
        let (mut text, mut is_hidden) = (String::new(), false);
        for token in Tokenizer::new(html).flatten() {
            match token {
                Token::StartTag(tag) => {
                    is_hidden = matches!(&tag.name[..], b"script" | b"style");
                    text.extend(
                        matches!(&tag.name[..], b"br" | b"p" | b"div" | b"pre").then_some('\n'),
                    );
                }
                Token::EndTag(_) => is_hidden = false,
                Token::String(piece) if !is_hidden => text += &String::from_utf8_lossy(&piece),
                _ => {}
            }
        }
        let lines: Vec<_> =
            text.lines().map(str::trim_end).filter(|line| !line.is_empty()).collect();
        self.safe(&lines.join("\n"))
    }
}
