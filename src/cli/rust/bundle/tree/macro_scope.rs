//! The two ways in which only macros are found: by their place in the text, and by `#[macro_use]`.

use super::resolve::{Meaning, Space, Target};
use super::{ModuleId, NodeId, NodeKind, Tree};
use crate::rust::bundle::graph::{CrateId, Provision};
use crate::rust::syntax::attribute::Attribute;

impl Tree {
    pub(super) fn as_exported(&self, target: Target) -> Target {
        let Target::Node(node) = target else { return target };
        let root = self.scopes[self.crate_of(node)].root.unwrap_or(self.nodes[node].module);
        let is_its_export = |other: &&NodeId| matches!(self.nodes[**other].kind, NodeKind::Export(of) if of == node);
        self.bindings(root, &self.nodes[node].name)
            .iter()
            .find(is_its_export)
            .map_or(target, |&export| Target::Node(export))
    }

    /// Adds the `macro_rules!` of this name among the items before `node`, the nearest first.
    /// Returns whether one of them surely exists, and so hides those further up.
    pub(super) fn macros_before(&self, node: NodeId, name: &str, meaning: &mut Meaning) -> bool {
        let Some(parent) = self.nodes[node].parent else { return false };
        let siblings = &self.nodes[parent].children;
        let before = &siblings[..siblings.partition_point(|&sibling| sibling < node)];
        self.macros_among(before, name, meaning)
    }

    fn macros_among(&self, items: &[NodeId], name: &str, meaning: &mut Meaning) -> bool {
        items.iter().rev().any(|&node| {
            let item = &self.nodes[node];
            match item.kind {
                NodeKind::Macro(_) if item.name == name => {
                    meaning.targets.push(Target::Node(node));
                    self.open_conditions(node).is_empty()
                }
                NodeKind::MacroCall(_) => self.macros_among(&item.children, name, meaning),
                NodeKind::Module(inner) if self.leaks_macros(inner) => {
                    self.macros_among(&item.children, name, meaning)
                }
                _ => false,
            }
        })
    }

    /// Whether it has `#[macro_use]`, outside or inside.
    pub fn leaks_macros(&self, module: ModuleId) -> bool {
        let (own, settings) = (&self.modules[module], self.settings(self.modules[module].krate));
        let node = &self.nodes[own.node];
        let body = match node.tokens.last().and_then(|last| last.inside('{')) {
            Some(inline) => inline,
            None => &self.source(module).tokens,
        };
        let inner = Attribute::inner_tokens(body);
        [&node.tokens[..], inner]
            .iter()
            .any(|tokens| settings.attribute(tokens, "macro_use").is_some())
    }

    pub(super) fn by_macro_use(&self, krate: CrateId, name: &str) -> Meaning {
        let mut foreign = Meaning::default();
        for (other, listed) in self.scopes[krate].macro_crates.iter().rev() {
            if !listed.is_empty() && !listed.iter().any(|listed| listed == name) {
                continue;
            }
            match self.scopes[*other].root {
                Some(root) => {
                    let found = self.in_module(root, name, Space::Macros, None).seen;
                    if !found.targets.is_empty() {
                        return Meaning { by_macro_use: Some(*other), ..found };
                    }
                }
                None if self.crates[*other].provision == Provision::Supplied => {
                    foreign.targets.push(Target::Foreign(*other))
                }
                None => {}
            }
        }
        foreign
    }
}
