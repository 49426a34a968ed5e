//! What a path may mean. Where it could be several things, it is all of them.
//!
//! Nothing here recurses through imports: what each one means is kept in a table, which is worked
//! out again until it no longer changes. So any tangle of globs takes polynomial time.

use super::{ModuleId, NodeId, NodeKind, STANDARD_CRATES, Tree};
use crate::bundle::graph::{CrateId, Provision, SOLUTION};
use crate::bundle::macros;
use crate::bundle::syntax::attribute::Attribute;
use crate::bundle::syntax::imports::{ABSOLUTE, EXTERN, GLOB, Import};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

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
    globs: RefCell<HashMap<ModuleId, Rc<Globs>>>,
}

/// All that a module reaches by globs.
#[derive(Default)]
pub struct Globs {
    /// The module itself comes first.
    pub modules: Vec<ModuleId>,
    /// A glob, and the indices in `modules` of where it stands and of what it imports.
    edges: Vec<(NodeId, usize, usize)>,
    /// The globs of enums and of other crates, each with the index of its module.
    others: Vec<(NodeId, usize)>,
}

impl Globs {
    /// The globs on each way to one of the marked modules.
    fn leading_to(&self, mut is_marked: Vec<bool>) -> impl Iterator<Item = NodeId> {
        // Nothing comes to the first module by way of itself.
        is_marked[0] = false;
        let mut has_grown = is_marked.contains(&true);
        while std::mem::take(&mut has_grown) {
            for &(_, from, to) in self.edges.iter().rev() {
                if is_marked[to] && !is_marked[from] && from != 0 {
                    (is_marked[from], has_grown) = (true, true);
                }
            }
        }
        self.edges.iter().filter(move |&&(_, _, to)| is_marked[to]).map(|&(glob, ..)| glob)
    }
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
            self.resolved.globs.get_mut().clear();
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

    /// `site` is the import's own node, or the item whose body holds it.
    pub fn resolve_import(&self, site: NodeId, import: &Import) -> Meaning {
        let space = if import.name == GLOB || import.is_self { Space::Types } else { Space::Any };
        let first = import.path[0].as_str();
        let is_from_root = self.crates[self.crate_of(site)].edition == 2015
            && ![ABSOLUTE, EXTERN, "self", "super", "crate"].contains(&first)
            && macros::crate_named_by(first).is_none();
        match is_from_root {
            true => self.resolve(site, &[&[ABSOLUTE.into()], &import.path[..]].concat(), space),
            false => self.resolve(site, &import.path, space),
        }
    }

    /// What `path` means to code in the item `site`.
    pub fn resolve(&self, site: NodeId, path: &[String], space: Space) -> Meaning {
        let (module, krate) = (self.nodes[site].module, self.crate_of(site));
        let root = self.crate_root(krate);
        let Some((first, rest)) = path.split_first() else { return Meaning::default() };
        let start = match (first.as_str(), rest) {
            (EXTERN, [name]) if name == "self" => return Meaning::of(&[root]),
            (ABSOLUTE, _) if self.crates[krate].edition == 2015 => {
                let mut meaning = self.follow(Meaning::of(&[root]), rest, space);
                if meaning.targets.is_empty() {
                    meaning = self.resolve(site, &[&[EXTERN.into()], rest].concat(), space);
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
                    self.in_scope(site, word, if rest.is_empty() { space } else { Space::Types })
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
    fn in_scope(&self, site: NodeId, name: &str, space: Space) -> Meaning {
        let krate = self.crate_of(site);
        let mut meaning = Meaning::default();
        if matches!(space, Space::Macros | Space::Any)
            && self.scopes[krate].macro_names.contains(name)
        {
            let is_settled =
                self.ancestors(site).any(|outer| self.macros_before(outer, name, &mut meaning));
            // An import may be public, which only an exported macro allows.
            if krate != SOLUTION && matches!(self.nodes[site].kind, NodeKind::Import(_)) {
                meaning.targets.iter_mut().for_each(|target| *target = self.as_exported(*target));
            }
            if is_settled && space == Space::Macros {
                return meaning;
            }
        }
        let mut found = self.in_module(self.nodes[site].module, name, space, Some(site));
        let is_macro = |target: &Target| matches!(*target, Target::Node(node) if self.definition(node).is_some());
        if matches!(space, Space::Macros | Space::Any)
            && !found.seen.targets.iter().chain(&meaning.targets).any(is_macro)
        {
            found.seen.add(self.by_macro_use(krate, name));
        }
        let is_import = matches!(self.nodes[site].kind, NodeKind::Import(_));
        if (found.seen.targets.is_empty() || (is_import && space == Space::Any))
            && space != Space::Macros
            && space != Space::Items
        {
            found.seen.add(Meaning::of(self.outer_crate(krate, name).as_slice()));
        }
        meaning.add(found.or_unseen());
        meaning
    }

    fn as_exported(&self, target: Target) -> Target {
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
    fn macros_before(&self, node: NodeId, name: &str, meaning: &mut Meaning) -> bool {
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

    fn by_macro_use(&self, krate: CrateId, name: &str) -> Meaning {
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

    /// What `module` itself defines or imports under `name`. An import `except` cannot find itself.
    pub fn in_module(
        &self,
        module: ModuleId,
        name: &str,
        space: Space,
        except: Option<NodeId>,
    ) -> Found {
        let except = except.filter(|&node| matches!(self.nodes[node].kind, NodeKind::Import(_)));
        let mut found = Found::default();
        let own = self.bindings(module, name).iter().filter(|&&node| Some(node) != except);
        let mut hides_globs = false;
        for &node in own {
            let is_sure = self.add_binding(node, space, &mut found.seen);
            hides_globs |= is_sure && self.open_conditions(node).is_empty();
        }
        if hides_globs || self.bindings(module, GLOB).is_empty() {
            return found;
        }
        let globs = self.globs_of(module);
        let mut is_marked = vec![false; globs.modules.len()];
        for (index, &other) in globs.modules.iter().enumerate().skip(1) {
            for &node in self.bindings(other, name) {
                if self.is_visible(node, module) && Some(node) != except {
                    self.add_binding(node, space, &mut found.seen);
                    is_marked[index] = true;
                }
            }
        }
        for &(glob, index) in &globs.others {
            for &target in self.imported_by(glob) {
                match target {
                    Target::Node(node) if matches!(self.nodes[node].kind, NodeKind::Enum) => {
                        if !self.nodes[node].item().body().iter().any(|variant| variant.is(name)) {
                            continue;
                        }
                    }
                    Target::Module(_) => continue,
                    _ => found.unseen.push(target),
                }
                found.seen.through.push(glob);
                is_marked[index] = true;
            }
        }
        found.seen.through.extend(globs.leading_to(is_marked));
        found
    }

    pub fn bindings(&self, module: ModuleId, name: &str) -> &[NodeId] {
        self.modules[module].names.get(name).map_or(&[], Vec::as_slice)
    }

    /// Returns whether it is surely the one that is looked for, so that no glob can be.
    fn add_binding(&self, node: NodeId, space: Space, meaning: &mut Meaning) -> bool {
        let own = [match self.nodes[node].kind {
            NodeKind::Module(inner) => Target::Module(inner),
            _ => Target::Node(node),
        }];
        let is_import = matches!(self.nodes[node].kind, NodeKind::Import(_));
        let targets = if is_import { self.imported_by(node) } else { &own };
        let fitting: Vec<Target> =
            targets.iter().copied().filter(|&t| self.fits(t, space)).collect();
        if is_import && (targets.is_empty() || !fitting.is_empty()) {
            meaning.through.push(node);
        }
        meaning.add(Meaning::of(&fitting));
        let is_known = |target: &Target| match *target {
            Target::Node(node) => !matches!(self.nodes[node].kind, NodeKind::MacroCall(_)),
            target => matches!(target, Target::Module(_)),
        };
        matches!(space, Space::Macros | Space::Types) && fitting.iter().any(is_known)
    }

    pub fn fits(&self, target: Target, space: Space) -> bool {
        match target {
            Target::Node(node) => match self.nodes[node].kind {
                NodeKind::Macro(_) | NodeKind::Export(_) => {
                    matches!(space, Space::Macros | Space::Any)
                }
                NodeKind::Value => matches!(space, Space::Items | Space::Any),
                NodeKind::MacroCall(_) => true,
                _ => space != Space::Macros,
            },
            Target::Module(_) => matches!(space, Space::Types | Space::Any),
            Target::Foreign(_) | Target::Standard => true,
        }
    }

    pub fn is_visible(&self, node: NodeId, viewer: ModuleId) -> bool {
        self.nodes[node]
            .private_to
            .is_none_or(|limit| self.modules_around(viewer).any(|outer| outer == limit))
    }

    pub fn globs_of(&self, module: ModuleId) -> Rc<Globs> {
        if let Some(known) = self.resolved.globs.borrow().get(&module) {
            return known.clone();
        }
        let mut globs = Globs { modules: vec![module], ..Globs::default() };
        let mut indices = HashMap::from([(module, 0)]);
        let mut from = 0;
        while let Some(&outer) = globs.modules.get(from) {
            for &glob in
                self.bindings(outer, GLOB).iter().filter(|&&glob| self.is_visible(glob, module))
            {
                for &target in self.imported_by(glob) {
                    let Target::Module(inner) = target else {
                        globs.others.push((glob, from));
                        continue;
                    };
                    let to = *indices.entry(inner).or_insert(globs.modules.len());
                    if to == globs.modules.len() {
                        globs.modules.push(inner);
                    }
                    globs.edges.push((glob, from, to));
                }
            }
            from += 1;
        }
        self.resolved.globs.borrow_mut().entry(module).or_insert(globs.into()).clone()
    }
}

#[derive(Default)]
pub struct Found {
    pub seen: Meaning,
    /// The sources of the globs that we cannot see into.
    unseen: Vec<Target>,
}

impl Found {
    /// A name that we can see does not come from such a glob.
    pub fn or_unseen(mut self) -> Meaning {
        if self.seen.targets.is_empty() {
            self.seen.add(Meaning::of(&self.unseen));
        }
        self.seen
    }
}
