//! A page's text with `$` around each formula and a backtick around code, as in Markdown.

use super::html::Element;
use html5gum::{StartTag, Token};

#[derive(Default)]
pub struct Marks {
    text: String,
    /// Each element that is open, with the mark for its end.
    open: Vec<(Element, &'static str)>,
    /// What a script has drawn for a formula, which has lost its exponents.
    drawing: Option<Element>,
    /// The TeX that such a script keeps out of sight.
    source: Option<Element>,
}

/// Deeper ones get no mark.
const MAX_OPEN: usize = 16;

impl Marks {
    pub fn take(&mut self, token: &Token<()>, is_hidden: bool, is_in_pre: bool) {
        self.drawing.take_if(|drawing| drawing.ends_at(token));
        self.source.take_if(|source| source.ends_at(token));
        let mut ends = Vec::new();
        self.open.retain_mut(|(element, mark)| {
            !element.ends_at(token) || {
                ends.push(*mark);
                false
            }
        });
        self.text.extend(ends);
        match token {
            Token::String(text)
                if self.source.is_some() || !(is_hidden || self.drawing.is_some()) =>
            {
                self.text += &String::from_utf8_lossy(text)
            }
            Token::StartTag(tag) if !tag.self_closing && self.open.len() < MAX_OPEN => {
                self.start(tag, is_hidden, is_in_pre)
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: &StartTag<()>, is_hidden: bool, is_in_pre: bool) {
        let has = |attribute: &str, wanted: &[&str]| {
            let value = tag.attributes.get(attribute.as_bytes()).map_or(&[][..], |value| value);
            value
                .split(|byte| b" ;".contains(byte))
                .any(|it| wanted.iter().any(|own| own.as_bytes() == it))
        };
        let is_in_math = self.open.iter().any(|(_, mark)| *mark == "$");
        let name = &tag.name[..];
        let is_source = name == b"annotation" || (name == b"script" && has("type", &["math/tex"]));
        if is_source {
            self.source = Element::new(name);
        } else if has("class", &["katex-html", "MathJax", "MathJax_Preview"])
            && self.drawing.is_none()
        {
            self.drawing = Element::new(name);
        }
        let (start, end) = match name {
            _ if !is_source && (is_hidden || self.drawing.is_some()) => return,
            b"br" if is_in_pre => return self.text.push('\n'),
            b"sup" if is_in_math => ("^{", "}"),
            b"sub" if is_in_math => ("_{", "}"),
            b"sup" => return self.text.push('^'),
            _ if is_in_math => return,
            _ if is_source || name == b"var" || has("class", &["math", "tex-span"]) => ("$", "$"),
            b"code" | b"tt" => ("`", "`"),
            _ if has("class", &["tex-font-style-tt"]) => ("`", "`"),
            _ => return,
        };
        self.text += start;
        self.open.extend(Element::new(name).map(|element| (element, end)));
    }

    /// The text since the last call.
    pub fn finish(&mut self, keeps_lines: bool) -> String {
        let text = std::mem::take(&mut self.text);
        if keeps_lines { text } else { text.replace(['\n', '\t'], " ") }
    }
}
