//! A saved page, reduced to lines of text and `<pre>` blocks.

use super::{Block, Page};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const HIDDEN: &str = "script style noscript template button svg textarea select";
const BREAKS_LINE: &str = "br dd div dt h1 h2 h3 h4 h5 h6 hr li p section summary table td th tr";

fn is_in(list: &str, tag: &[u8]) -> bool {
    list.split(' ').any(|name| name.as_bytes() == tag)
}

pub fn is_html(source: &str) -> bool {
    let lower = source.to_ascii_lowercase();
    let starts_so = lower.trim_start().starts_with('<');
    lower.contains("</pre>")
        || (starts_so && ["<html", "</div>", "</p>"].iter().any(|tag| lower.contains(tag)))
}

#[derive(Default)]
struct Reader {
    page: Page,
    text: String,
    in_pre: bool,
    /// The element whose content is not shown.
    hidden: Option<Vec<u8>>,
}

pub fn read(source: &str) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        match (token, &reader.hidden) {
            (Token::EndTag(tag), Some(hidden)) if *tag.name == *hidden => reader.hidden = None,
            (_, Some(_)) => {}
            (Token::StartTag(tag), _) => reader.open(&tag),
            (Token::EndTag(tag), _) => reader.close(&tag.name),
            (Token::String(text), _) => {
                reader.text += &String::from_utf8_lossy(&text).replace('\u{a0}', " ")
            }
            (Token::Comment(text), _) => {
                // Browsers write "saved from url=(0042)https://..." into a saved page.
                if let Some(rest) =
                    String::from_utf8_lossy(&text).trim().strip_prefix("saved from url=")
                {
                    reader.found_address(rest.split_once(')').map_or("", |(_, url)| url));
                }
            }
            _ => {}
        }
    }
    reader.end_block();
    reader.page
}

impl Reader {
    fn open(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            String::from_utf8_lossy(tag.attributes.get(name.as_bytes()).map_or(&[], |value| value))
        };
        match &tag.name[..] {
            b"pre" => {
                self.end_block();
                self.in_pre = true;
            }
            b"br" if self.in_pre => self.text.push('\n'),
            b"link" if attribute("rel") == "canonical" => self.found_address(&attribute("href")),
            b"meta" if attribute("property") == "og:url" => {
                self.found_address(&attribute("content"))
            }
            name if is_in(HIDDEN, name) && !tag.self_closing => self.hidden = Some(name.into()),
            name if is_in(BREAKS_LINE, name) || name == b"title" => self.end_line(),
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        match name {
            b"pre" => {
                self.end_block();
                self.in_pre = false;
            }
            b"title" => {
                let title =
                    Some(std::mem::take(&mut self.text)).filter(|title| !title.trim().is_empty());
                self.page.title = self.page.title.take().or(title);
            }
            _ if is_in(BREAKS_LINE, name) => self.end_line(),
            _ => {}
        }
    }

    fn found_address(&mut self, url: &str) {
        if self.page.url.is_none() && url.starts_with("http") {
            self.page.url = Some(url.into());
        }
    }

    /// Codeforces gives each line of a sample a `<div>`.
    fn end_line(&mut self) {
        if !self.in_pre {
            self.end_block();
        } else if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn end_block(&mut self) {
        let mut text = std::mem::take(&mut self.text);
        if !self.in_pre {
            text = Vec::from_iter(text.split_whitespace()).join(" ");
        }
        if self.in_pre || !text.is_empty() {
            self.page.blocks.push(Block { text, is_code: self.in_pre });
        }
    }
}
