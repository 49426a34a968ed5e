//! Conditional compilation. Features, `test` and WebAssembly are settled here; the rest of the
//! platform is left to the judge's compiler.

use super::attribute::Attribute;
use super::token::{self, Token};
use std::collections::BTreeSet;

#[derive(PartialEq)]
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
    /// From a build script.
    pub cfgs: &'a BTreeSet<String>,
    pub is_for_wasm: bool,
}

impl Settings<'_> {
    pub fn evaluate(self, predicate: &[Token]) -> Condition {
        let predicate = match predicate {
            [rest @ .., comma] if comma.is_punct(',') => rest,
            all => all,
        };
        let value = if predicate.len() == 3 { predicate[2].string() } else { None };
        match (predicate.first().and_then(Token::word), value.as_deref(), predicate) {
            (Some("test" | "doc" | "doctest" | "docsrs" | "miri" | "false"), _, [_]) => {
                Condition::Known(false)
            }
            (Some("true"), _, [_]) => Condition::Known(true),
            (Some("feature"), Some(name), _) => Condition::Known(self.features.contains(name)),
            (Some("target_arch"), Some("wasm32" | "wasm64"), _)
            | (Some("target_family"), Some("wasm"), _)
                if !self.is_for_wasm =>
            {
                Condition::Known(false)
            }
            (Some("not"), _, [_, inner]) => match self.evaluate(inner.children()) {
                Condition::Known(value) => Condition::Known(!value),
                Condition::Open(text) => Condition::Open(format!("not({text})")),
            },
            (Some(operator @ ("all" | "any")), _, [_, list]) => {
                let (neutral, mut open) = (operator == "all", Vec::new());
                let parts = list.children().split(|token| token.is_punct(','));
                for part in parts.filter(|part| !part.is_empty()) {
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
            (Some(name), None, [_]) if self.cfgs.contains(name) => Condition::Known(true),
            (Some(name), Some(value), _) if self.cfgs.contains(&format!("{name}={value:?}")) => {
                Condition::Known(true)
            }
            _ => Condition::Open(token::render(predicate)),
        }
    }

    /// The attributes at the start of `tokens` that may hold, with each `cfg_attr` unwrapped.
    pub fn attributes(self, tokens: &[Token]) -> Vec<Attribute<'_>> {
        let (mut all, mut waiting) = (Vec::new(), Vec::from_iter(Attribute::leading(tokens)));
        while let Some(attribute) = waiting.pop() {
            if attribute.name() != "cfg_attr" {
                all.push(attribute);
            } else if let (predicate, wrapped) = attribute.conditional()
                && self.evaluate(predicate) != Condition::Known(false)
            {
                waiting.extend(wrapped);
            }
        }
        all.reverse();
        all
    }

    pub fn attribute<'t>(self, tokens: &'t [Token], name: &str) -> Option<Attribute<'t>> {
        self.attributes(tokens).into_iter().find(|attribute| attribute.name() == name)
    }

    /// What each `#[cfg]` at the start of `tokens` comes to.
    pub fn conditions(self, tokens: &[Token]) -> Vec<Condition> {
        let condition = |attribute: Attribute| match attribute.name() {
            "test" | "bench" => Some(Condition::Known(false)),
            "cfg" => Some(self.evaluate(attribute.arguments())),
            _ => None,
        };
        Attribute::leading(tokens).filter_map(condition).collect()
    }

    pub fn disables(self, tokens: &[Token]) -> bool {
        self.conditions(tokens).contains(&Condition::Known(false))
    }
}
