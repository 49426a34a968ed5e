//! What a path may mean. Where it could be several things, it is all of them.
//!
//! Nothing here recurses through imports: what each one means is kept in a table, which is worked
//! out again until it no longer changes. So any tangle of globs takes polynomial time.

use super::globs::Index;
use super::{ModuleId, NodeId, NodeKind, STANDARD_CRATES, Tree};
use crate::rust::bundle::graph::{CrateId, SOLUTION};
use crate::rust::bundle::macros;
use crate::rust::syntax::imports::{ABSOLUTE, EXTERN, GLOB, Import};
use std::cell::OnceCell;
use std::collections::HashMap;

/// Each pass settles at least one more link of the longest chain of imports.
const MAX_PASSES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Macros,
    /// Types, traits and modules.
    Types,
    /// Those, and values.
    Items,
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Node(NodeId),
    Module(ModuleId),
    /// Something in a crate whose source is not in the tree.
    Foreign(CrateId),
    Standard,
}

#[derive(Clone, Default)]
pub struct Meaning {
    pub targets: Vec<Target>,
    /// The imports and modules on the way. Each import has a meaning of its own in turn.
    pub through: Vec<NodeId>,
    /// It is a macro of this crate, known through `#[macro_use] extern crate`.
    pub by_macro_use: Option<CrateId>,
}

#[derive(Default)]
pub struct Memo {
    imports: HashMap<NodeId, Vec<Target>>,
    pub(super) index: OnceCell<Index>,
}

impl Meaning {
    pub fn of(targets: &[Target]) -> Meaning {
        Meaning { targets: targets.to_vec(), ..Meaning::default() }
    }

    pub fn add(&mut self, other: Meaning) {
        self.targets.extend(other.targets);
        self.targets.sort();
        self.targets.dedup();
        self.through.extend(other.through);
        self.by_macro_use = self.by_macro_use.or(other.by_macro_use);
    }
}

impl Tree {
    pub(super) fn resolve_imports(&mut self) {
        for _ in 0..MAX_PASSES {
            self.resolved.index.take();
            let mut has_changed = false;
            for node in 0..self.nodes.len() {
                if let NodeKind::Import(import) = &self.nodes[node].kind {
                    let targets = self.resolve_import(node, import).targets;
                    if targets != self.imported_by(node) {
                        self.resolved.imports.insert(node, targets);
                        has_changed = true;
                    }
                }
            }
            if !has_changed {
                return;
            }
        }
    }

    pub fn imported_by(&self, import: NodeId) -> &[Target] {
        self.resolved.imports.get(&import).map_or(&[], Vec::as_slice)
    }

    /// `within` is the import's own node, or the item whose body holds it.
    pub fn resolve_import(&self, within: NodeId, import: &Import) -> Meaning {
        let space = if import.name == GLOB || import.is_self { Space::Types } else { Space::Any };
        let first = import.path[0].as_str();
        let is_from_root = self.crates[self.crate_of(within)].edition == 2015
            && ![ABSOLUTE, EXTERN, "self", "super", "crate"].contains(&first)
            && macros::crate_named_by(first).is_none();
        match is_from_root {
            true => self.resolve(within, &[&[ABSOLUTE.into()], &import.path[..]].concat(), space),
            false => self.resolve(within, &import.path, space),
        }
    }

    /// What `path` means to code in the item `within`.
    pub fn resolve(&self, within: NodeId, path: &[String], space: Space) -> Meaning {
        let (module, krate) = (self.nodes[within].module, self.crate_of(within));
        let root = self.crate_root(krate);
        let Some((first, rest)) = path.split_first() else { return Meaning::default() };
        let start = match (first.as_str(), rest) {
            (EXTERN, [name]) if name == "self" => return Meaning::of(&[root]),
            (ABSOLUTE, _) if self.crates[krate].edition == 2015 => {
                let mut meaning = self.follow(Meaning::of(&[root]), rest, space);
                if meaning.targets.is_empty() {
                    meaning = self.resolve(within, &[&[EXTERN.into()], rest].concat(), space);
                }
                return meaning;
            }
            (ABSOLUTE | EXTERN, [name, rest @ ..]) => {
                return self.follow(
                    Meaning::of(self.outer_crate(krate, name).as_slice()),
                    rest,
                    space,
                );
            }
            ("crate", _) => Meaning::of(&[root]),
            ("self" | "super", _) => {
                return self.follow(Meaning::of(&[Target::Module(module)]), path, space);
            }
            (word, _) => match macros::crate_named_by(word) {
                Some(home) => Meaning::of(&[self.crate_root(home)]),
                None => {
                    self.in_scope(within, word, if rest.is_empty() { space } else { Space::Types })
                }
            },
        };
        self.follow(start, rest, space)
    }

    /// Goes on from `meaning` along the segments in `rest`.
    pub fn follow(&self, mut meaning: Meaning, rest: &[String], space: Space) -> Meaning {
        for (i, name) in rest.iter().enumerate() {
            let space = if i + 1 == rest.len() { space } else { Space::Types };
            for target in std::mem::take(&mut meaning.targets) {
                let next = match (target, name.as_str()) {
                    (Target::Module(module), "super") => {
                        Meaning::of(self.modules[module].parent.map(Target::Module).as_slice())
                    }
                    (Target::Module(module), name) if name != "self" => {
                        meaning.through.push(self.modules[module].node);
                        self.in_module(module, name, space, None).or_unseen()
                    }
                    // What follows a type is a member or a variant, and other crates are closed to us.
                    _ => Meaning::of(&[target]),
                };
                meaning.add(next);
            }
        }
        meaning
    }

    pub fn crate_root(&self, krate: CrateId) -> Target {
        self.scopes[krate].root.map_or(Target::Foreign(krate), Target::Module)
    }

    fn outer_crate(&self, krate: CrateId, name: &str) -> Option<Target> {
        if let Some(&dependency) = self.crates[krate].dependencies.get(name) {
            return Some(self.crate_root(dependency));
        }
        let is_alias = self.scopes[krate].standard_aliases.iter().any(|alias| alias == name);
        (is_alias || STANDARD_CRATES.contains(&name)).then_some(Target::Standard)
    }

    /// What a path's first word means: a macro above, a name of the module, or one from a prelude.
    fn in_scope(&self, within: NodeId, name: &str, space: Space) -> Meaning {
        let krate = self.crate_of(within);
        let mut meaning = Meaning::default();
        if matches!(space, Space::Macros | Space::Any)
            && self.scopes[krate].macro_names.contains(name)
        {
            let is_settled =
                self.ancestors(within).any(|outer| self.macros_before(outer, name, &mut meaning));
            // An import may be public, which only an exported macro allows.
            if krate != SOLUTION && matches!(self.nodes[within].kind, NodeKind::Import(_)) {
                meaning.targets.iter_mut().for_each(|target| *target = self.as_exported(*target));
            }
            if is_settled && space == Space::Macros {
                return meaning;
            }
        }
        let mut found = self.in_module(self.nodes[within].module, name, space, Some(within));
        let is_macro = |target: &Target| matches!(*target, Target::Node(node) if self.definition(node).is_some());
        if matches!(space, Space::Macros | Space::Any)
            && !found.seen.targets.iter().chain(&meaning.targets).any(is_macro)
        {
            found.seen.add(self.by_macro_use(krate, name));
        }
        let is_import = matches!(self.nodes[within].kind, NodeKind::Import(_));
        if (found.seen.targets.is_empty() || (is_import && space == Space::Any))
            && space != Space::Macros
            && space != Space::Items
        {
            found.seen.add(Meaning::of(self.outer_crate(krate, name).as_slice()));
        }
        meaning.add(found.or_unseen());
        meaning
    }
}
