//! Looking one name up in one module, and behind its globs.

use super::resolve::{Meaning, Space, Target};
use super::{ModuleId, NodeId, NodeKind, Tree};
use crate::rust::syntax::imports::GLOB;
use std::collections::HashMap;
use std::rc::Rc;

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

impl Tree {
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
