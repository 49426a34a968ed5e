//! Marking what the solution needs. Items are reached by their paths. Methods have no path, so
//! one stays when its type or trait is live and its name is used anywhere in live code.

mod implicit;
pub mod resolve;

use super::Entry;
use super::crates::{CrateId, Fate};
use super::syntax::mentions::Space;
use super::tree::{ModuleId, NodeId, NodeKind, TOP, Tree};
use anyhow::{Context, Result, bail};
use implicit::Rule;
use resolve::{Resolver, Route, Target};
use std::collections::{BTreeSet, HashSet};

/// Macros that read the disk or the environment at compile time, which a judge does not share.
const UNPORTABLE_MACROS: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

pub struct Live {
    pub nodes: Vec<bool>,
    /// Bundled or supplied by the judge.
    pub crates: BTreeSet<CrateId>,
}

struct Marker<'a> {
    tree: &'a Tree,
    resolver: Resolver<'a>,
    live: Live,
    members: HashSet<&'a str>,
    /// A node and a scope to read it in: a macro's names belong to each place that calls it.
    todo: Vec<(NodeId, ModuleId)>,
    seen: HashSet<(NodeId, ModuleId)>,
    modules_with_code: HashSet<ModuleId>,
    rules: Vec<Rule>,
}

pub fn mark(tree: &Tree, entry: &Entry, shake: bool) -> Result<Live> {
    let mut resolver = Resolver::new(tree);
    let mut marker = Marker {
        tree,
        rules: implicit::for_impls(tree, &mut resolver),
        resolver,
        live: Live { nodes: vec![false; tree.nodes.len()], crates: BTreeSet::new() },
        members: HashSet::new(),
        todo: Vec::new(),
        seen: HashSet::new(),
        modules_with_code: HashSet::new(),
    };
    if let Entry::Function(name) = entry {
        let missing = || {
            format!(
                "this judge calls `fn {name}(...)`, and {} has none; add one beside `main`",
                crate::files::shown(&tree.source(TOP).path)
            )
        };
        tree.modules[TOP]
            .names
            .get(name)
            .with_context(missing)?
            .iter()
            .for_each(|&node| marker.keep(node));
    }
    for (node, item) in tree.nodes.iter().enumerate() {
        let is_root =
            if tree.is_verbatim(item.module) { is_entry(tree, node, entry) } else { !shake };
        // `keep` drops an import that leads nowhere, such as that of `#[fastout]`.
        if is_root && !matches!(item.kind, NodeKind::Use) {
            marker.keep(node);
        }
    }
    while !marker.todo.is_empty() {
        while let Some((node, scope)) = marker.todo.pop() {
            marker.read(node, scope)?;
        }
        for rule in std::mem::take(&mut marker.rules) {
            match rule.applies(tree, &marker.live.nodes, &marker.members) {
                true => rule.keeps.into_iter().for_each(|node| marker.keep(node)),
                false => marker.rules.push(rule),
            }
        }
    }
    Ok(marker.live)
}

fn is_entry(tree: &Tree, node: NodeId, entry: &Entry) -> bool {
    let item = &tree.nodes[node];
    match (entry, &item.kind) {
        (Entry::Program, _) => true,
        (Entry::Function(_), _) => false,
        (_, NodeKind::Import { import, is_local }) => !is_local && import.path[0] == "std",
        (_, NodeKind::Value) => item.module != TOP || item.name != "main",
        (_, NodeKind::MacroCall { .. }) => {
            !tree.tokens(node).iter().any(|token| token.is("leetcode"))
        }
        _ => true,
    }
}

impl Marker<'_> {
    fn keep(&mut self, node: NodeId) {
        self.keep_in(node, self.tree.nodes[node].module);
    }

    fn keep_in(&mut self, node: NodeId, scope: ModuleId) {
        if !self.seen.insert((node, scope)) || super::proconio::is_expanded_import(self.tree, node)
        {
            return;
        }
        let item = &self.tree.nodes[node];
        self.live.nodes[node] = true;
        self.todo.push((node, scope));
        // A body's import is kept for its target's sake, which does not need the body.
        if !matches!(item.kind, NodeKind::Import { is_local: true, .. }) {
            item.parent.into_iter().for_each(|parent| self.keep(parent));
            self.keep_module(item.module);
        }
    }

    fn keep_module(&mut self, module: ModuleId) {
        self.live.crates.insert(self.tree.modules[module].krate);
        self.tree.modules[module].declaration.into_iter().for_each(|node| self.keep(node));
    }

    fn read(&mut self, node: NodeId, scope: ModuleId) -> Result<()> {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        match item.kind {
            NodeKind::Import { .. } => {
                let routes = self.resolver.import(node, Space::Both);
                return self.follow(routes, node, None, item.at.start);
            }
            NodeKind::Module(_) | NodeKind::Use | NodeKind::ExternCrate => return Ok(()),
            _ => {}
        }
        if self.modules_with_code.insert(item.module) {
            self.rules.extend(implicit::for_module(tree, &mut self.resolver, item.module));
        }
        self.members.extend(item.mentions.members.iter().map(String::as_str));
        for &child in &item.children {
            if tree.nodes[child].name.is_empty()
                || matches!(tree.nodes[child].kind, NodeKind::Import { .. })
            {
                self.keep(child);
            }
        }
        for mention in &item.mentions.paths {
            let mut routes =
                self.resolver.path(scope, tree.crate_of(node), &mention.path, mention.space);
            for path in mention
                .path
                .last()
                .into_iter()
                .flat_map(|name| super::proconio::paths_needed_by(name))
            {
                routes.extend(self.resolver.path(scope, tree.crate_of(node), &path, Space::Items));
            }
            let source = tree.source(item.module);
            if let Some(name) = UNPORTABLE_MACROS.iter().find(|name| {
                mention.path == [**name]
                    && source.text[mention.at..].starts_with(&format!("{name}!"))
            }) {
                bail!(
                    "{}: this `{name}!` needs something that will not exist on the judge; write its value into the source",
                    source.place(mention.at)
                );
            }
            for route in routes.iter().filter(|_| mention.is_open) {
                if let Target::Module(module) = route.target {
                    tree.modules[module]
                        .items
                        .iter()
                        .flat_map(|&item| [&[item][..], &tree.nodes[item].children].concat())
                        .for_each(|node| self.keep(node));
                }
            }
            self.follow(routes, node, Some(scope), mention.at)?;
        }
        Ok(())
    }

    /// `caller`: the scope in which a macro at the end of a route would expand.
    fn follow(
        &mut self,
        routes: Vec<Route>,
        from: NodeId,
        caller: Option<ModuleId>,
        at: usize,
    ) -> Result<()> {
        let tree = self.tree;
        for route in routes {
            route.through.iter().for_each(|&import| self.keep(import));
            match route.target {
                Target::Node(node) if matches!(tree.nodes[node].kind, NodeKind::Macro { .. }) => {
                    self.keep_in(node, caller.unwrap_or(tree.nodes[node].module));
                }
                Target::Node(node) => self.keep(node),
                Target::Module(module) => self.keep_module(module),
                Target::Foreign(krate) => {
                    if let Fate::Refused(why) = tree.crates[krate].fate {
                        bail!(
                            "{}: the crate `{}` cannot be bundled: it {why}. Write that part by hand, or pick a --judge that has the crate (see `ojkit judges`)",
                            tree.source(tree.nodes[from].module).place(at),
                            tree.crates[krate].package.name,
                        );
                    }
                    self.live.crates.insert(krate);
                }
                Target::Standard => {}
            }
        }
        Ok(())
    }
}
