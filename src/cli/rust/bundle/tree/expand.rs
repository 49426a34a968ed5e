//! Expanding the macro calls that stand among items, so that what they make is in the tree too.

use super::resolve::{Space, Target};
use super::{Call, NodeId, NodeKind, Tree};
use crate::rust::bundle::macros;
use crate::rust::syntax::imports;
use crate::rust::syntax::token::{self, Token};

/// How many tokens the expansions of one bundle's items, or of one function, may come to.
pub const FUEL: usize = 2_000_000;
const MAX_DEPTH: usize = 512;

impl Tree {
    /// An expansion may define the macro or the import that another call waits for.
    pub(super) fn expand_calls(&mut self) {
        let mut fuel = FUEL;
        loop {
            self.resolve_imports();
            let (mut node, mut has_grown) = (0, false);
            while node < self.nodes.len() {
                if matches!(self.nodes[node].kind, NodeKind::MacroCall(Call::Waiting)) {
                    has_grown |= self.expand(node, &mut fuel);
                }
                node += 1;
            }
            if !has_grown {
                break;
            }
        }
        for node in 0..self.nodes.len() {
            if matches!(self.nodes[node].kind, NodeKind::MacroCall(Call::Waiting)) {
                self.give_up_on(node);
            }
        }
        self.resolve_imports();
    }

    fn expand(&mut self, node: NodeId, fuel: &mut usize) -> bool {
        let item = self.nodes[node].item();
        let (path, _) = imports::path_at_start(item.rest);
        let meaning = self.resolve(node, &path, Space::Macros);
        let (mut rules, mut made) = (Vec::new(), Vec::new());
        for target in &meaning.targets {
            let Target::Node(named) = *target else { continue };
            let Some((source, definition)) = self.definition(named) else { continue };
            let Some(expansion) = definition.expand(item.body(), fuel) else { return false };
            rules.push((source, expansion.rule));
            made.push(expansion.tokens);
        }
        // std's `thread_local!` defines just the statics that it is given.
        if made.is_empty() && path.last().is_some_and(|name| name == "thread_local") {
            made.push(macros::unwrap_fragments(item.body()));
        }
        if made.is_empty() || self.ancestors(node).count() > MAX_DEPTH {
            return false;
        }
        self.nodes[node].kind = NodeKind::MacroCall(Call::Expanded(meaning, rules));
        made.iter().for_each(|tokens| self.add_items(node, tokens));
        true
    }

    /// The call may define any name that it is given, or that its macro spells out.
    fn give_up_on(&mut self, node: NodeId) {
        self.nodes[node].kind = NodeKind::MacroCall(Call::Unknown);
        self.nodes[node].private_to = None;
        if self.holds_members(node) {
            return;
        }
        let item = self.nodes[node].item();
        let mut texts: Vec<&[Token]> = vec![item.body()];
        for target in
            self.resolve(node, &imports::path_at_start(item.rest).0, Space::Macros).targets
        {
            if let Target::Node(named) = target {
                texts.extend(self.definition(named).map(|(_, definition)| &definition.tokens[..]));
            }
        }
        let mut names = std::collections::BTreeSet::new();
        for text in texts {
            token::walk(text, &mut |list, i| names.extend(list[i].name().map(String::from)));
        }
        names.iter().for_each(|name| self.bind(name, node));
    }
}
