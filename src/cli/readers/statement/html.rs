//! A saved page, reduced to lines of text and `<pre>` blocks.

use super::marks::Marks;
use super::page::{Block, Kind, MAX_BLOCKS, Page, heading_of_fence};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const HIDDEN: &[&str] =
    &["script", "style", "noscript", "template", "button", "svg", "textarea", "select"];
const STRUCK_OUT: &[&str] = &["del", "s", "strike"];
/// Copy buttons, line numbers, and the second copy of a formula.
const HIDDEN_CLASSES: &[&str] = &[
    "input-output-copier",
    "btn-copy",
    "gutter",
    "linenos",
    "pre-numbering",
    "MJX_Assistive_MathML",
    "katex-mathml",
];
const HEADLINES: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];
const BREAKS_LINE: &[&str] =
    &["dd", "div", "dt", "hr", "li", "p", "section", "summary", "table", "td", "th", "title", "tr"];
/// These may have no end tag.
const UNCLOSED: &[&str] = &["br", "hr", "img", "input", "li", "link", "meta", "p"];

fn is_in(list: &[&str], word: &[u8]) -> bool {
    list.iter().any(|name| name.as_bytes() == word)
}

pub fn is_html(source: &str) -> bool {
    let lower = source.to_ascii_lowercase();
    let starts_so = lower.trim_start().starts_with('<');
    let has_named_fence = source.lines().any(|line| heading_of_fence(line).is_some());
    (lower.contains("</pre>") && !has_named_fence)
        || (starts_so && ["<html", "</div>", "</p>"].iter().any(|tag| lower.contains(tag)))
}

/// An element that is open, with how many of its name are open inside it.
pub struct Element {
    name: Vec<u8>,
    inner: usize,
}

impl Element {
    pub fn new(name: &[u8]) -> Option<Element> {
        Some(Element { name: name.into(), inner: 0 })
    }

    /// Whether `token` ends it.
    pub fn ends_at(&mut self, token: &Token<()>) -> bool {
        match token {
            Token::StartTag(tag) if *tag.name == self.name => self.inner += 1,
            Token::EndTag(tag) if *tag.name == self.name && self.inner == 0 => return true,
            Token::EndTag(tag) if *tag.name == self.name => self.inner -= 1,
            _ => {}
        }
        false
    }
}

#[derive(Default)]
struct Reader {
    page: Page,
    text: String,
    marks: Marks,
    /// The open `<pre>` starts with a line break that a browser does not show.
    skips_line_break: bool,
    hidden: Option<Element>,
    /// The element in which white space is shown as it is.
    pre: Option<Element>,
    /// Where in `text` the open line of a Codeforces sample starts.
    line_start: Option<usize>,
    in_headline: bool,
}

pub fn read(source: &str) -> Page {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader::default();
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        reader.take(token);
        if reader.page.blocks.len() > MAX_BLOCKS {
            break;
        }
    }
    reader.end_block();
    reader.page
}

impl Reader {
    fn take(&mut self, token: Token<()>) {
        self.marks.take(&token, self.hidden.is_some(), self.pre.is_some());
        let follows_pre = std::mem::take(&mut self.skips_line_break);
        if self.hidden.is_some() {
            self.hidden.take_if(|hidden| hidden.ends_at(&token));
            return;
        }
        if self.pre.as_mut().is_some_and(|pre| pre.ends_at(&token)) {
            self.end_block();
            self.pre = None;
            return;
        }
        match token {
            Token::StartTag(tag) => self.open(&tag),
            Token::EndTag(tag) => self.close(&tag.name),
            Token::String(text) => {
                let shown = text.strip_prefix(b"\n").filter(|_| follows_pre).unwrap_or(&text);
                self.text += &String::from_utf8_lossy(shown)
            }
            Token::Comment(text) => {
                // Browsers write "saved from url=(0042)https://..." into a saved page.
                let text = String::from_utf8_lossy(&text);
                if let Some(rest) = text.trim().strip_prefix("saved from url=") {
                    self.found_address(rest.split_once(')').map_or("", |(_, url)| url));
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, tag: &StartTag<()>) {
        let attribute = |name: &str| {
            String::from_utf8_lossy(tag.attributes.get(name.as_bytes()).map_or(&[], |value| value))
        };
        let (class, style) = (attribute("class"), attribute("style").replace(' ', ""));
        let has_class = |list: &[&str]| class.split(' ').any(|name| is_in(list, name.as_bytes()));
        let name = &tag.name[..];
        let is_struck_out = is_in(STRUCK_OUT, name)
            || style.contains("line-through")
            || has_class(&["tex-font-style-striked"]);
        let is_hidden = is_in(HIDDEN, name) || has_class(HIDDEN_CLASSES) || is_struck_out;
        let keeps_space = name == b"pre"
            || has_class(&["sampledata"])
            || (name == b"div" && style.contains("white-space:pre"));
        match name {
            _ if is_hidden && !tag.self_closing && !is_in(UNCLOSED, name) => {
                // Its end tag will be skipped, so `pre` must not wait for it.
                if let Some(pre) = self.pre.as_mut().filter(|pre| pre.name == name) {
                    pre.inner -= 1;
                }
                self.hidden = Element::new(name);
            }
            _ if keeps_space && self.pre.is_none() => {
                self.end_block();
                (self.pre, self.skips_line_break) = (Element::new(name), true);
            }
            b"br" if self.pre.is_some() => self.text.push('\n'),
            b"br" if self.text.trim_ascii().is_empty() => self.push(String::new(), Kind::Line),
            b"br" => self.end_block(),
            b"sup" if self.pre.is_none() => self.text.push('^'),
            b"a" => self.page.links.push(attribute("href").into()),
            b"link" if attribute("rel") == "canonical" => self.found_address(&attribute("href")),
            b"meta" if attribute("property") == "og:url" => {
                self.found_address(&attribute("content"))
            }
            _ if is_in(HEADLINES, name) => {
                self.end_line();
                self.in_headline = true;
            }
            _ if is_in(BREAKS_LINE, name) => {
                self.end_line();
                self.line_start = has_class(&["test-example-line"]).then_some(self.text.len());
            }
            _ => {}
        }
    }

    fn close(&mut self, name: &[u8]) {
        if name == b"title" {
            let title = Some(std::mem::take(&mut self.text)).filter(|it| !it.trim().is_empty());
            self.marks.finish(false);
            self.page.title = self.page.title.take().or(title);
        } else if name == b"i" && self.pre.is_some() && self.text.ends_with("\nHint") {
            // HDU puts its hint inside the answer's `<pre>`.
            let answer = self.text[..self.text.len() - "Hint".len()].trim_end_matches('\n');
            self.text = format!("{answer}\n");
            self.end_block();
            self.push("Hint".into(), Kind::Headline);
        } else if is_in(HEADLINES, name) || is_in(BREAKS_LINE, name) {
            if self.pre.is_some() && self.line_start.take() == Some(self.text.len()) {
                self.text.push('\n');
            }
            self.end_line();
            self.in_headline = false;
        }
    }

    fn found_address(&mut self, url: &str) {
        // Some sites give their front page as the address of every page.
        let has_path = url.trim_end_matches('/').matches('/').count() > 2;
        if self.page.url.is_none() && url.starts_with("http") && has_path {
            self.page.url = Some(url.into());
        }
    }

    /// Codeforces gives each line of a sample a `<div>`.
    fn end_line(&mut self) {
        if self.pre.is_none() {
            self.end_block();
        } else if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    fn end_block(&mut self) {
        let text = std::mem::take(&mut self.text);
        if self.pre.is_some() {
            self.push(text, Kind::Code);
            return;
        }
        let mut line = String::new();
        for word in text.split_ascii_whitespace() {
            line += if line.is_empty() { "" } else { " " };
            line += word;
        }
        if !line.trim().is_empty() {
            self.push(line, if self.in_headline { Kind::Headline } else { Kind::Line });
        }
    }

    fn push(&mut self, text: String, kind: Kind) {
        let with_marks = Some(self.marks.finish(kind == Kind::Code));
        self.page.blocks.push(Block { text: crate::readers::as_typed(&text), kind, with_marks });
    }
}
