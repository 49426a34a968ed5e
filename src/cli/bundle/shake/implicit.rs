//! Code that is needed without being named: impls, methods, and traits used through them.

use super::resolve::{Resolver, Route, Target};
use crate::bundle::crates::Fate;
use crate::bundle::syntax::mentions::{Mentions, Space};
use crate::bundle::tree::{ModuleId, Node, NodeId, NodeKind, Tree};
use std::collections::{BTreeSet, HashSet};

#[derive(Default)]
pub struct Rule {
    pub keeps: Vec<NodeId>,
    /// Of each of these lists, one node must be live.
    needs: Vec<Vec<NodeId>>,
    /// One of these members' names must be in use, unless there are none.
    named: Vec<NodeId>,
}

impl Rule {
    pub fn applies(&self, tree: &Tree, live: &[bool], members: &HashSet<&str>) -> bool {
        let is_used = |&member: &NodeId| {
            let Node { name, called_as, .. } = &tree.nodes[member];
            name.is_empty() || called_as.iter().chain([name]).any(|key| members.contains(&**key))
        };
        self.needs.iter().all(|any| any.iter().any(|&node| live[node]))
            && (self.named.is_empty() || self.named.iter().any(is_used))
    }
}

pub fn for_impls(tree: &Tree, resolver: &mut Resolver) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (node, item) in tree.nodes.iter().enumerate() {
        let members = item
            .children
            .iter()
            .copied()
            .filter(|&child| matches!(tree.nodes[child].kind, NodeKind::Member));
        let by_name = |needs: &Vec<_>| {
            members
                .clone()
                .map(|m| Rule { keeps: vec![m], needs: needs.clone(), named: vec![m] })
                .collect::<Vec<_>>()
        };
        let mut types = |mentions| types_in(tree, resolver, item.module, mentions, 0);
        match &item.kind {
            NodeKind::Trait => rules.extend(by_name(&vec![vec![node]])),
            NodeKind::Impl { of_trait: None, header } => rules.extend(by_name(&types(header))),
            NodeKind::Impl { of_trait: Some(of_trait), header } => {
                let is_ours = types(of_trait)
                    .concat()
                    .iter()
                    .any(|&found| matches!(tree.nodes[found].kind, NodeKind::Trait));
                // We do not know when another crate's trait calls which of its methods.
                let keeps = members.clone().filter(|_| !is_ours).chain([node]).collect();
                rules.push(Rule { keeps, needs: types(header), named: Vec::new() });
                rules.extend(by_name(&vec![vec![node]]));
            }
            NodeKind::MacroCall { impls, defines } => {
                let from_arguments = types(&item.mentions).concat();
                for header in impls {
                    let mut needs = types(header);
                    if needs.is_empty() && (*defines || !from_arguments.is_empty()) {
                        needs.push(from_arguments.clone());
                    }
                    rules.push(Rule { keeps: vec![node], needs, named: Vec::new() });
                }
            }
            _ => {}
        }
    }
    rules
}

/// For each bundled type or trait in `mentions`, its definitions. An alias stands for its content.
fn types_in(
    tree: &Tree,
    resolver: &mut Resolver,
    scope: ModuleId,
    mentions: &Mentions,
    depth: u32,
) -> Vec<Vec<NodeId>> {
    let mut needs = Vec::new();
    for mention in &mentions.paths {
        let mut definitions = Vec::new();
        for route in resolver.path(scope, tree.modules[scope].krate, &mention.path, Space::Items) {
            let Target::Node(node) = route.target else {
                continue;
            };
            let item = &tree.nodes[node];
            // An enum behind a glob stands for any name, since its variants are not in the tree.
            let is_guess =
                route.through.first().is_some_and(|&import| tree.nodes[import].name == "*")
                    && mention.path.last() != Some(&item.name);
            match item.kind {
                NodeKind::Type if is_guess => {}
                NodeKind::Type | NodeKind::Trait => definitions.push(node),
                NodeKind::MacroCall { .. }
                    if mention.path.last().is_some_and(|name| {
                        name.len() > 1 && name.starts_with(char::is_uppercase)
                    }) =>
                {
                    definitions.push(node)
                }
                NodeKind::Alias if depth < 4 && !std::ptr::eq(mentions, &item.mentions) => {
                    definitions.extend(
                        types_in(tree, resolver, item.module, &item.mentions, depth + 1).concat(),
                    );
                }
                _ => {}
            }
        }
        needs.extend((!definitions.is_empty()).then_some(definitions));
    }
    needs
}

/// What a module needs once it holds live code: the traits in its scope, and its nameless items.
pub fn for_module(tree: &Tree, resolver: &mut Resolver, module: ModuleId) -> Vec<Rule> {
    let is_opaque = |&node: &NodeId| matches!(&tree.nodes[node].kind, NodeKind::MacroCall { impls, defines: false } if impls.is_empty());
    let opaque = tree.modules[module].items.iter().copied().filter(is_opaque).collect();
    let mut rules = vec![Rule { keeps: opaque, ..Rule::default() }];
    for name in names_in_scope(tree, resolver, module) {
        // We cannot see whether another crate's item is a trait, but a trait has a capital.
        let may_be_trait = !name.starts_with(char::is_lowercase);
        for Route { target, through: mut keeps } in
            resolver.name(module, module, name, Space::Items).into_iter().filter(|_| may_be_trait)
        {
            let named = match target {
                Target::Node(node) if matches!(tree.nodes[node].kind, NodeKind::Trait) => {
                    keeps.push(node);
                    let members = tree.nodes[node].children.iter().copied();
                    let is_callable =
                        |&m: &NodeId| !tree.tokens(m).iter().any(|token| token.is("type"));
                    match members.filter(is_callable).collect::<Vec<_>>() {
                        none if none.is_empty() => continue,
                        members => members,
                    }
                }
                Target::Node(node)
                    if matches!(tree.nodes[node].kind, NodeKind::MacroCall { .. })
                        && !keeps.is_empty() =>
                {
                    Vec::new()
                }
                Target::Foreign(krate) if matches!(tree.crates[krate].fate, Fate::Supplied(_)) => {
                    Vec::new()
                }
                Target::Standard if !is_known_type(name) => Vec::new(),
                _ => continue,
            };
            rules.push(Rule { keeps, needs: Vec::new(), named });
        }
    }
    rules
}

/// Names from std that are often imported and are no traits.
fn is_known_type(name: &str) -> bool {
    let endings = [
        "Map",
        "Set",
        "Heap",
        "Deque",
        "Vec",
        "Cell",
        "Ordering",
        "Reverse",
        "Range",
        "Inclusive",
        "Data",
        "Formatter",
        "Result",
        "Box",
        "Lock",
        "Mutex",
        "Guard",
        "Reader",
        "Stdin",
        "Once",
    ];
    endings.iter().any(|ending| name.ends_with(ending))
}

fn names_in_scope<'a>(
    tree: &'a Tree,
    resolver: &mut Resolver,
    module: ModuleId,
) -> BTreeSet<&'a str> {
    let (mut names, mut seen, mut todo) =
        (BTreeSet::new(), BTreeSet::from([module]), vec![(module, module)]);
    while let Some((source, viewer)) = todo.pop() {
        names.extend(tree.modules[source].names.keys().map(String::as_str));
        for glob in resolver.visible(source, viewer, "*") {
            // No module defines this name, so looking it up yields the globs that we cannot see into.
            names.insert("?");
            for route in resolver.import(glob, Space::Items) {
                if let Target::Module(inner) = route.target
                    && seen.insert(inner)
                {
                    todo.push((inner, source));
                }
            }
        }
    }
    names.remove("*");
    names
}
