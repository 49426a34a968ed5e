//! Conditional compilation. Features and `test` are settled here; the platform is left to the
//! judge's compiler.

use super::token::{Attribute, Token};
use std::collections::BTreeSet;

pub enum Condition {
    Known(bool),
    /// A predicate with no mention of what we know.
    Open(String),
}

impl Condition {
    pub fn text(&self) -> &str {
        match self {
            Condition::Known(true) => "all()",
            Condition::Known(false) => "any()",
            Condition::Open(text) => text,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub features: &'a BTreeSet<String>,
    pub text: &'a str,
}

impl Settings<'_> {
    pub fn evaluate(self, predicate: &[Token]) -> Condition {
        let predicate = match predicate {
            [rest @ .., comma] if comma.is_mark(',') => rest,
            all => all,
        };
        match (predicate.first().and_then(Token::word), predicate) {
            (Some("test" | "doc" | "doctest" | "docsrs" | "miri" | "false"), [_]) => {
                Condition::Known(false)
            }
            (Some("true"), [_]) => Condition::Known(true),
            (Some("feature"), [_, _, name]) if name.string().is_some() => {
                Condition::Known(name.string().is_some_and(|name| self.features.contains(&name)))
            }
            (Some("not"), [_, inner]) => match self.evaluate(inner.children()) {
                Condition::Known(value) => Condition::Known(!value),
                Condition::Open(text) => Condition::Open(format!("not({text})")),
            },
            (Some(operator @ ("all" | "any")), [_, list]) => {
                let (neutral, mut open) = (operator == "all", Vec::new());
                for part in list
                    .children()
                    .split(|token| token.is_mark(','))
                    .filter(|part| !part.is_empty())
                {
                    match self.evaluate(part) {
                        Condition::Known(value) if value == neutral => {}
                        Condition::Open(text) => open.push(text),
                        decisive => return decisive,
                    }
                }
                match open.is_empty() {
                    true => Condition::Known(neutral),
                    false => Condition::Open(format!("{operator}({})", open.join(", "))),
                }
            }
            _ => Condition::Open(self.text[super::token::span(predicate)].into()),
        }
    }

    /// What `#[path]` at the start of `tokens` says, also inside a `cfg_attr` that holds.
    pub fn path_attribute(self, tokens: &[Token]) -> Option<String> {
        Attribute::leading(tokens).find_map(|attribute| {
            match (attribute.name, attribute.arguments()) {
                ("path", _) => attribute.content.last()?.string(),
                ("cfg_attr", [predicate @ .., _, key, _, path]) if key.is("path") => path
                    .string()
                    .filter(|_| matches!(self.evaluate(predicate), Condition::Known(true))),
                _ => None,
            }
        })
    }

    /// Whether an attribute at the start of `tokens` turns them off.
    pub fn disables(self, tokens: &[Token]) -> bool {
        Attribute::leading(tokens).any(|attribute| match attribute.name {
            "test" | "bench" => true,
            "cfg" => matches!(self.evaluate(attribute.arguments()), Condition::Known(false)),
            _ => false,
        })
    }
}
