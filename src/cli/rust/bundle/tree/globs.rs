//! What lies behind globs. A search starts at the few modules that have a name and goes back to
//! the one that asks, so a large prelude costs a lookup nothing.

use super::resolve::Target;
use super::{ModuleId, NodeId, Tree};
use crate::rust::syntax::imports::GLOB;
use std::collections::{HashMap, HashSet};

/// Bindings, by the module outside of which they cannot be named.
#[derive(Default)]
pub struct Scoped(HashMap<Option<ModuleId>, Vec<NodeId>>);

impl Scoped {
    pub fn add(&mut self, tree: &Tree, binding: NodeId) {
        self.0.entry(tree.nodes[binding].private_to).or_default().push(binding);
    }

    pub fn visible_in(&self, tree: &Tree, viewer: ModuleId) -> Vec<NodeId> {
        let limits = tree.modules_around(viewer).map(Some).chain([None]);
        limits.filter_map(|limit| self.0.get(&limit)).flatten().copied().collect()
    }
}

#[derive(Default)]
pub struct Index {
    pub by_name: HashMap<String, Scoped>,
    /// The globs of each module's items.
    into: HashMap<ModuleId, Scoped>,
    /// The globs of enums, and of crates whose source we lack.
    pub others: Scoped,
}

/// How a module gets to others by globs.
pub struct Routes {
    pub reached: HashSet<ModuleId>,
    /// Those on each way.
    pub globs: Vec<NodeId>,
}

impl Tree {
    pub fn index(&self) -> &Index {
        self.resolved.index.get_or_init(|| {
            let mut index = Index::default();
            for (name, bindings) in self.modules.iter().flat_map(|module| &module.names) {
                for &binding in bindings {
                    if name != GLOB {
                        index.by_name.entry(name.clone()).or_default().add(self, binding);
                        continue;
                    }
                    for target in self.imported_by(binding) {
                        match target {
                            Target::Module(inner) => index.into.entry(*inner).or_default(),
                            _ => &mut index.others,
                        }
                        .add(self, binding);
                    }
                }
            }
            index
        })
    }

    /// From `viewer` to the modules that hold these bindings. It reaches itself by no glob.
    pub fn routes(&self, viewer: ModuleId, bindings: &[NodeId]) -> Routes {
        let mut waiting = Vec::from_iter(bindings.iter().map(|&node| self.nodes[node].module));
        let mut seen = HashSet::from([viewer]);
        let mut onwards: HashMap<ModuleId, Vec<(NodeId, ModuleId)>> = HashMap::new();
        while let Some(to) = waiting.pop() {
            let Some(globs) = self.index().into.get(&to).filter(|_| seen.insert(to)) else {
                continue;
            };
            for glob in globs.visible_in(self, viewer) {
                onwards.entry(self.nodes[glob].module).or_default().push((glob, to));
                waiting.push(self.nodes[glob].module);
            }
        }
        let mut routes = Routes { reached: HashSet::from([viewer]), globs: Vec::new() };
        waiting.push(viewer);
        while let Some(from) = waiting.pop() {
            for (glob, to) in onwards.remove(&from).unwrap_or_default() {
                routes.globs.push(glob);
                routes.reached.insert(to);
                waiting.push(to);
            }
        }
        routes
    }
}
