//! Looking one name up in one module, and behind its globs.

use super::resolve::{Meaning, Space, Target};
use super::{ModuleId, NodeId, NodeKind, Tree};
use crate::rust::syntax::imports::GLOB;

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
        let mut named =
            self.index().by_name.get(name).map_or(Vec::new(), |it| it.visible_in(self, module));
        named.retain(|&node| self.nodes[node].module != module && Some(node) != except);
        let mut others = self.index().others.visible_in(self, module);
        others.retain(|&glob| self.imported_by(glob).iter().any(|&it| self.may_hold(it, name)));
        let routes = self.routes(module, &[&named[..], &others].concat());
        let is_reached = |node: &NodeId| routes.reached.contains(&self.nodes[*node].module);
        for node in named.into_iter().filter(is_reached) {
            self.add_binding(node, space, &mut found.seen);
        }
        for glob in others.into_iter().filter(is_reached) {
            let is_unseen =
                |it: &&Target| self.enum_of(**it).is_none() && self.may_hold(**it, name);
            found.unseen.extend(self.imported_by(glob).iter().filter(is_unseen));
            found.seen.through.push(glob);
        }
        found.seen.through.extend(routes.globs);
        found
    }

    fn enum_of(&self, target: Target) -> Option<NodeId> {
        let Target::Node(node) = target else { return None };
        matches!(self.nodes[node].kind, NodeKind::Enum).then_some(node)
    }

    /// Whether a glob of something other than a module may bring `name`.
    fn may_hold(&self, source: Target, name: &str) -> bool {
        match self.enum_of(source) {
            Some(node) => self.nodes[node].item().body().iter().any(|variant| variant.is(name)),
            None => !matches!(source, Target::Module(_)),
        }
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
}
