//! What one item's code needs: its mentions, with macros expanded and paths resolved.

use super::mentions::{MacroCall, MemberUse, Mention, Mentions, Reading};
use crate::rust::bundle::macros;
use crate::rust::bundle::tree::resolve::{Meaning, Space, Target};
use crate::rust::bundle::tree::{FUEL, ModuleId, NodeId, NodeKind, Tree};
use crate::rust::syntax::imports::{ABSOLUTE, GLOB, Import};
use crate::rust::syntax::token::Token;
use std::collections::HashSet;

/// Something that the code names.
pub struct Need {
    pub name: String,
    pub meaning: Meaning,
    pub at: usize,
}

pub struct Body<'a> {
    tree: &'a Tree,
    within: NodeId,
    pub mentions: Mentions,
    pub needs: Vec<Need>,
    /// Each macro that it calls, with the rule that the call takes, or `None` if any may be.
    pub rules: Vec<(NodeId, Option<usize>)>,
    /// The calls of macros that are std's, or that it defines itself.
    pub plain_calls: Vec<MacroCall>,
    pub edition_dependent_calls: Vec<usize>,
    /// The modules that its own `use` lines import by a glob.
    pub globs: Vec<ModuleId>,
    /// What its other `use` lines import.
    imported: Vec<(String, Vec<Target>)>,
    loosely_read: HashSet<NodeId>,
    fuel: usize,
}

impl<'a> Body<'a> {
    pub fn read(tree: &'a Tree, within: NodeId, tokens: &[Token]) -> Body<'a> {
        let mut body = Body {
            tree,
            within,
            mentions: Mentions::default(),
            needs: Vec::new(),
            rules: Vec::new(),
            plain_calls: Vec::new(),
            edition_dependent_calls: Vec::new(),
            globs: Vec::new(),
            imported: Vec::new(),
            loosely_read: HashSet::new(),
            fuel: FUEL,
        };
        body.mentions.scan(tokens, Reading::Code);
        // An expansion may bring imports, which calls and paths depend on; so those come last.
        loop {
            if !body.mentions.imports.is_empty() {
                body.add_imports();
            } else if let Some(call) = body.mentions.calls.pop() {
                body.add_call(call);
            } else if let Some(mention) = body.mentions.paths.pop() {
                body.add_path(&mention);
            } else {
                return body;
            }
        }
    }

    pub fn imports_name(&self, name: &str) -> bool {
        self.imported.iter().any(|(own, _)| own == name)
    }

    /// Blocks are not told apart: what one imports counts for the whole item.
    fn resolve(&self, path: &[String], space: Space, mut meaning: Meaning) -> Meaning {
        let tree = self.tree;
        let Some((first, rest)) = path.split_first() else { return meaning };
        let first_space = if rest.is_empty() { space } else { Space::Types };
        for (_, targets) in self.imported.iter().filter(|(name, _)| name == first) {
            let fitting =
                Vec::from_iter(targets.iter().copied().filter(|&t| tree.fits(t, first_space)));
            meaning.add(tree.follow(Meaning::of(&fitting), rest, space));
        }
        for &module in &self.globs {
            meaning.add(tree.follow(Meaning::of(&[Target::Module(module)]), path, space));
        }
        // From a module inside the item, `super` is the item's own module.
        if first == "super" && self.mentions.declared.iter().any(|(keyword, _)| keyword == "mod") {
            let own = Meaning::of(&[Target::Module(tree.nodes[self.within].module)]);
            meaning.add(self.resolve(rest, space, tree.follow(own, rest, space)));
        }
        meaning
    }

    /// An import may start at another one, above or below it, so they are resolved in rounds.
    fn add_imports(&mut self) {
        let imports: Vec<(Import, usize)> = std::mem::take(&mut self.mentions.imports);
        let mut known = vec![Vec::new(); imports.len()];
        for _ in 0..imports.len() {
            let needs_before = self.needs.len();
            for ((import, at), known) in imports.iter().zip(&mut known) {
                let space = if import.name == GLOB { Space::Types } else { Space::Any };
                let meaning = self.resolve(
                    &import.path,
                    space,
                    self.tree.resolve_import(self.within, import),
                );
                if meaning.targets != *known {
                    known.clone_from(&meaning.targets);
                    self.add_import(import, meaning, *at);
                }
            }
            if self.needs.len() == needs_before {
                break;
            }
        }
    }

    fn add_import(&mut self, import: &Import, meaning: Meaning, at: usize) {
        for &target in meaning.targets.iter().filter(|_| import.name == GLOB) {
            if let Target::Module(module) = target {
                self.globs.push(module);
            }
        }
        self.imported.push((import.name.clone(), meaning.targets.clone()));
        self.needs.push(Need {
            name: import.path.last().cloned().unwrap_or_default(),
            meaning,
            at,
        });
    }

    fn add_call(&mut self, call: MacroCall) {
        let tree = self.tree;
        let meaning = self.resolve(
            &call.path,
            Space::Macros,
            tree.resolve(self.within, &call.path, Space::Macros),
        );
        let name = call.path.last().cloned().unwrap_or_default();
        let is_local = call.path.len() == 1 && self.mentions.declares(&["macro_rules"], &name);
        let (mut is_unknown, mut expansions) = (is_local, 0);
        for &target in &meaning.targets {
            let definition = match target {
                Target::Node(node) => tree.definition(node),
                _ => None,
            };
            let Some((node, definition)) = definition else {
                is_unknown |= target != Target::Standard;
                continue;
            };
            match definition.expand(&call.arguments, &mut self.fuel) {
                Some(expansion) => {
                    self.rules.push((node, Some(expansion.rule)));
                    self.scan(&expansion.tokens, Reading::Code, call.at);
                    expansions += 1;
                }
                None => {
                    // ojkit's own macros ask for the edition on purpose.
                    if tree.crates[tree.crate_of(node)].package != "ojkit"
                        && definition.depends_on_edition(&call.arguments)
                    {
                        self.edition_dependent_calls.push(call.at);
                    }
                    self.read_loosely(node, call.at);
                    is_unknown = true;
                }
            }
        }
        // With a `cfg` on our macro or on its import, std's of the same name may be the one.
        let is_optional = |&node: &NodeId| !tree.open_conditions(node).is_empty();
        let may_be_std = expansions == 0
            || meaning.through.iter().any(is_optional)
            || self.rules.iter().rev().take(expansions).any(|(node, _)| is_optional(node));
        if is_unknown || may_be_std {
            let reading = if is_unknown { Reading::Loose } else { Reading::Formatted };
            self.scan(&macros::unwrap_fragments(&call.arguments), reading, call.at);
        }
        self.needs.push(Need { name, meaning, at: call.at });
        if expansions == 0 && !is_local {
            self.plain_calls.push(call);
        }
    }

    fn add_path(&mut self, mention: &Mention) {
        let tree = self.tree;
        let space = if mention.is_open { Space::Types } else { mention.space };
        let mut meaning =
            self.resolve(&mention.path, space, tree.resolve(self.within, &mention.path, space));
        if mention.is_open {
            for target in meaning.targets.clone() {
                let Target::Module(module) = target else { continue };
                for name in tree.index().by_name.keys() {
                    meaning.add(tree.in_module(module, name, Space::Any, None).seen);
                }
            }
        }
        for &target in &meaning.targets {
            if let Target::Node(node) = target
                && let Some((definition, _)) = tree.definition(node)
            {
                self.read_loosely(definition, mention.at);
            }
        }
        let name = mention.path.last().cloned().unwrap_or_default();
        if mention.path.iter().filter(|segment| *segment != ABSOLUTE).count() > 1 {
            self.mentions
                .members
                .extend(member_use(tree, &meaning.targets).map(|how| (name.clone(), how)));
        }
        self.needs.push(Need { name, meaning, at: mention.at });
    }

    fn read_loosely(&mut self, node: NodeId, at: usize) {
        if let NodeKind::Macro(definition) = &self.tree.nodes[node].kind
            && self.loosely_read.insert(node)
        {
            self.rules.push((node, None));
            self.scan(&definition.tokens, Reading::Loose, at);
        }
    }

    /// A macro's tokens may come from any file, so what they mention is placed at the call.
    fn scan(&mut self, tokens: &[Token], reading: Reading, at: usize) {
        let found = &mut self.mentions;
        let (paths, calls, imports) = (found.paths.len(), found.calls.len(), found.imports.len());
        found.scan(tokens, reading);
        found.paths[paths..].iter_mut().for_each(|mention| mention.at = at);
        found.calls[calls..].iter_mut().for_each(|call| call.at = at);
        found.imports[imports..].iter_mut().for_each(|(_, place)| *place = at);
    }
}

/// What the last word of a path with these targets says about members of that name.
fn member_use(tree: &Tree, targets: &[Target]) -> Option<MemberUse> {
    let all_are = |is_it: fn(&NodeKind) -> bool| {
        !targets.is_empty()
            && targets.iter().all(
                |target| matches!(*target, Target::Node(node) if is_it(&tree.nodes[node].kind)),
            )
    };
    if all_are(|kind| matches!(kind, NodeKind::Value)) {
        None
    } else if all_are(|kind| matches!(kind, NodeKind::Trait)) {
        Some(MemberUse::OfTrait)
    } else {
        Some(MemberUse::Any)
    }
}
