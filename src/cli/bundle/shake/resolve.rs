//! What a path may mean. Where it could be several things, it is all of them.

use crate::bundle::crates::CrateId;
use crate::bundle::syntax::imports::EXTERN_ROOT;
use crate::bundle::syntax::mentions::Space;
use crate::bundle::tree::{ModuleId, NodeId, NodeKind, STANDARD_CRATES, Tree};
use cargo_metadata::Edition;

const MAX_IMPORT_CHAIN: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(NodeId),
    Module(ModuleId),
    /// Something in a crate whose source is not in the tree.
    Foreign(CrateId),
    Standard,
}

/// A target, and the imports that lead to it.
#[derive(Clone)]
pub struct Route {
    pub target: Target,
    pub through: Vec<NodeId>,
}

pub struct Resolver<'a> {
    tree: &'a Tree,
    /// The imports being followed, which must not be entered again.
    following: Vec<NodeId>,
}

fn direct(target: Target) -> Route {
    Route { target, through: Vec::new() }
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Resolver { tree, following: Vec::new() }
    }

    /// `home` is the crate that `$crate` and the names of dependencies belong to.
    pub fn path(
        &mut self,
        scope: ModuleId,
        home: CrateId,
        path: &[String],
        space: Space,
    ) -> Vec<Route> {
        let tree = self.tree;
        let (is_absolute, path) = match path {
            [first, rest @ ..] if first == EXTERN_ROOT => (true, rest),
            all => (false, all),
        };
        let Some((first, rest)) = path.split_first() else {
            return Vec::new();
        };
        let space_at = |i: usize| {
            if i + 1 == path.len() { space } else { Space::Items }
        };
        let root = tree.scopes[home].root.unwrap_or(scope);
        let mut routes = match first.as_str() {
            "crate" | "$crate" => vec![direct(Target::Module(root))],
            _ if is_absolute && tree.crates[home].package.edition == Edition::E2015 => {
                self.name(root, scope, first, space_at(0))
            }
            _ if is_absolute => Vec::new(),
            _ => self.name(scope, scope, first, space_at(0)),
        };
        if rest.is_empty() && space != Space::Items {
            routes.extend(
                self.textual_macros(home, first)
                    .into_iter()
                    .chain(self.textual_macros(tree.modules[scope].krate, first)),
            );
        }
        if !routes.iter().any(|route| matches!(route.target, Target::Module(_)))
            && (!rest.is_empty() || !self.following.is_empty())
        {
            routes.extend(self.outer_crate(home, first).map(direct));
        }
        for (i, segment) in rest.iter().enumerate() {
            let mut next = Vec::new();
            for route in routes {
                let Target::Module(module) = route.target else {
                    next.push(route);
                    continue;
                };
                for mut step in self.name(module, scope, segment, space_at(i + 1)) {
                    step.through.extend(&route.through);
                    next.push(step);
                }
            }
            routes = next;
        }
        routes
    }

    fn outer_crate(&self, home: CrateId, name: &str) -> Option<Target> {
        match self.tree.crates[home].dependencies.get(name) {
            Some(&krate) => {
                Some(self.tree.scopes[krate].root.map_or(Target::Foreign(krate), Target::Module))
            }
            None => {
                let is_alias =
                    self.tree.scopes[home].standard_aliases.iter().any(|alias| alias == name);
                (is_alias || STANDARD_CRATES.contains(&name)).then_some(Target::Standard)
            }
        }
    }

    fn textual_macros(&self, krate: CrateId, name: &str) -> Vec<Route> {
        let scope = &self.tree.scopes[krate];
        let own = scope.macros.get(name).into_iter().flatten().copied();
        let imported =
            scope.macro_crates.iter().flat_map(|&other| self.tree.exported_macros(other));
        let all = own.chain(imported.filter(|&node| self.tree.nodes[node].name == name));
        all.map(|node| direct(Target::Node(node))).collect()
    }

    /// What `name` in `module` means to code in `viewer`.
    pub fn name(
        &mut self,
        module: ModuleId,
        viewer: ModuleId,
        name: &str,
        space: Space,
    ) -> Vec<Route> {
        let tree = self.tree;
        match name {
            "self" => return vec![direct(Target::Module(module))],
            "super" => {
                return tree
                    .parent(module)
                    .map(|parent| direct(Target::Module(parent)))
                    .into_iter()
                    .collect();
            }
            _ => {}
        }
        let mut routes = Vec::new();
        let krate = tree.modules[module].krate;
        if space != Space::Items && tree.scopes[krate].root == Some(module) {
            let exported =
                tree.exported_macros(krate).filter(|&node| tree.nodes[node].name == name);
            routes.extend(exported.map(|node| direct(Target::Node(node))));
        }
        for node in self.visible(module, viewer, name) {
            match tree.nodes[node].kind {
                NodeKind::Import { .. } => routes.extend(self.import(node, space)),
                _ if space == Space::Macros => {}
                NodeKind::Module(inner) => routes.push(direct(Target::Module(inner))),
                _ => routes.push(direct(Target::Node(node))),
            }
        }
        for glob in self.visible(module, viewer, "*") {
            for source in self.import(glob, Space::Items) {
                match source.target {
                    Target::Module(inner) => {
                        self.following.push(glob);
                        let found = self.name(inner, module, name, space);
                        self.following.pop();
                        routes.extend(found.into_iter().map(|route| Route {
                            through: [route.through, source.through.clone()].concat(),
                            ..route
                        }));
                    }
                    // We cannot see into it, but a name that is defined here is not from there.
                    _ if routes.is_empty() || !tree.modules[module].names.contains_key(name) => {
                        routes.push(source)
                    }
                    _ => {}
                }
            }
        }
        routes
    }

    pub fn visible(&self, module: ModuleId, viewer: ModuleId, name: &str) -> Vec<NodeId> {
        let tree = self.tree;
        let Some(nodes) = tree.modules[module].names.get(name) else {
            return Vec::new();
        };
        let is_inside = std::iter::successors(Some(viewer), |&inner| tree.parent(inner))
            .any(|outer| outer == module);
        nodes.iter().copied().filter(|&node| is_inside || !tree.nodes[node].is_private).collect()
    }

    pub fn import(&mut self, node: NodeId, space: Space) -> Vec<Route> {
        let (tree, home) = (self.tree, self.tree.crate_of(node));
        let NodeKind::Import { import, .. } = &tree.nodes[node].kind else {
            return Vec::new();
        };
        if self.following.contains(&node) || self.following.len() > MAX_IMPORT_CHAIN {
            return Vec::new();
        }
        // In edition 2015 a `use` path starts at the crate's root.
        let from_root = tree.crates[home].package.edition == Edition::E2015
            && !["self", "super"].contains(&&*import.path[0]);
        let scope = tree.scopes[home].root.filter(|_| from_root).unwrap_or(tree.nodes[node].module);
        self.following.push(node);
        let mut routes = self.path(scope, home, &import.path, space);
        self.following.pop();
        routes.iter_mut().for_each(|route| route.through.push(node));
        routes
    }
}
