//! Attributes in the bundle: conditions are settled, and what only a crate can have goes.

use super::rewrite::{Context, Rewriter};
use crate::rust::bundle::graph::SOLUTION;
use crate::rust::bundle::tree::{NodeKind, TOP};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::cfg::Condition;
use crate::rust::syntax::token::{self, Token};

impl Rewriter<'_, '_> {
    pub(super) fn condition(&mut self, predicate: &[Token]) -> Condition {
        let condition = self.emitter.tree.settings(self.caller).evaluate(predicate);
        let squeezed = |text: &str| text.replace(' ', "");
        if !predicate.is_empty()
            && squeezed(condition.text()) != squeezed(&token::render(predicate))
        {
            self.edits.replace(token::span(predicate), condition.text());
        }
        condition
    }

    /// `item` is what follows it.
    pub(super) fn attribute(&mut self, attribute: &Attribute, item: &[Token], context: Context) {
        let is_spent = match attribute.name() {
            _ if self.is_unwanted(attribute, item, context) => true,
            "cfg" => {
                self.condition(attribute.arguments()) == Condition::Known(true) && !context.in_macro
            }
            "cfg_attr" => {
                let (predicate, wrapped) = attribute.conditional();
                let (unwanted, wanted): (Vec<_>, Vec<_>) =
                    wrapped.iter().partition(|a| self.is_unwanted(a, item, context));
                // An attribute that never applies takes its place, so the commas around it can stay.
                unwanted
                    .iter()
                    .for_each(|inner| self.edits.replace(inner.at.clone(), "cfg_attr(any(),)"));
                let is_off = self.condition(predicate) == Condition::Known(false);
                wanted.is_empty() || (is_off && !context.in_macro)
            }
            "no_mangle" | "export_name" | "link_section" if self.moves_up_to(2024) => {
                let at = token::span(attribute.content);
                self.edits.replace(at.start..at.start, "unsafe(");
                self.edits.replace(at.end..at.end, ")");
                false
            }
            _ => {
                self.walk(attribute.content, context);
                false
            }
        };
        if is_spent {
            self.edits.delete_attribute(&attribute.at);
        }
    }

    fn is_unwanted(&self, attribute: &Attribute, item: &[Token], context: Context) -> bool {
        let tree = self.emitter.tree;
        let is_library = self.caller != SOLUTION;
        let is_comment = self.edits.source.text[attribute.at.clone()].starts_with('/');
        let is_crate_level = attribute.is_inner
            && is_library
            && matches!(tree.nodes[self.node].kind, NodeKind::Module(own) if tree.modules[own].parent.is_none());
        match attribute.name() {
            "doc" => !tree.is_verbatim(self.module) && (is_comment || !context.in_macro),
            "macro_export" => is_library,
            _ if context.in_macro => false,
            "path" => true,
            // On an `extern crate` it is allowed only in the real root, and for a real crate.
            "macro_use" if !attribute.is_inner => {
                let mut words =
                    Attribute::skip(item).iter().skip_while(|t| !t.is("extern") && !t.is("mod"));
                let name =
                    words.next().filter(|t| t.is("extern")).and(words.nth(1)).and_then(Token::word);
                let is_bundled = |name| {
                    tree.crates[self.caller]
                        .dependencies
                        .get(name)
                        .is_some_and(|id| self.emitter.module_names.contains_key(id))
                };
                name.is_some_and(|name| self.module != TOP || is_bundled(name))
            }
            "deny" | "forbid" | "warn" | "clippy" | "non_exhaustive" => is_library,
            "allow" if matches!(attribute.arguments(), [tool, _, _] if tool.is("clippy")) => {
                is_library
            }
            _ => is_crate_level,
        }
    }
}
