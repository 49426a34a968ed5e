//! Code that matters without being named: impls, their members, traits in scope, and items that
//! speak to the linker.

use super::body::Body;
use crate::rust::bundle::graph::Provision;
use crate::rust::bundle::tree::globs::Scoped;
use crate::rust::bundle::tree::resolve::{Space, Target};
use crate::rust::bundle::tree::{Call, NodeId, NodeKind, Tree};
use crate::rust::syntax::imports::{self, GLOB, Import};
use crate::rust::syntax::items::{self, ImplHeader};
use crate::rust::syntax::token::{self, Token};
use std::collections::{HashMap, HashSet};

const LINKER_ATTRIBUTES: [&str; 6] =
    ["global_allocator", "used", "no_mangle", "export_name", "link_section", "link"];
/// The modules of std that define no trait.
const STD_WITHOUT_TRAITS: [&str; 16] = [
    "array",
    "boxed",
    "cell",
    "collections",
    "env",
    "fs",
    "mem",
    "num",
    "path",
    "ptr",
    "rc",
    "result",
    "sync",
    "thread",
    "time",
    "vec",
];
const MAX_ALIAS_DEPTH: u32 = 8;

/// A node that stays once its conditions hold.
pub struct Rule {
    pub keeps: NodeId,
    /// Of each of these lists, one node must be live.
    pub needs: Vec<Vec<NodeId>>,
    /// The node is a member, and some live code must use its name.
    pub is_by_name: bool,
}

pub fn rules(tree: &Tree) -> Vec<Rule> {
    let makes_impls = macros_that_make_impls(tree);
    let mut rules = Vec::new();
    for (node, item) in tree.nodes.iter().enumerate() {
        // An impl has a type or a trait of its own crate in it, so it needs at least that crate.
        let root = tree.ancestors(node).last().unwrap_or(node);
        let when = |mut needs: Vec<Vec<NodeId>>| {
            needs.push(vec![root]);
            Rule { keeps: node, needs, is_by_name: false }
        };
        let by_name = |member, needs| Rule { keeps: member, needs, is_by_name: true };
        match &item.kind {
            NodeKind::Trait => {
                rules.extend(tree.contents(node).into_iter().map(|m| by_name(m, vec![vec![node]])))
            }
            NodeKind::Impl => {
                let header = item.item().impl_header();
                let mut needs = needs_of_impl(tree, node, &header, &|_| false);
                let mut is_by_name = true;
                if let Some(of_trait) = header.of_trait {
                    rules.push(when(std::mem::replace(&mut needs, vec![vec![node]])));
                    // We do not know when another crate's trait calls which of its methods.
                    let path = imports::path_at_start(of_trait).0;
                    is_by_name = definitions(tree, node, &path, 0).is_some();
                }
                for keeps in tree.contents(node) {
                    let has_name = !tree.nodes[keeps].name.is_empty();
                    rules.push(Rule {
                        keeps,
                        needs: needs.clone(),
                        is_by_name: is_by_name && has_name,
                    });
                }
            }
            NodeKind::MacroCall(Call::Unknown) if !tree.holds_members(node) => {
                let words = token::words(&item.tokens);
                if words
                    .iter()
                    .any(|word| ["impl", "global_asm"].contains(word) || makes_impls.contains(word))
                {
                    rules.push(when(Vec::new()));
                }
                // Another crate's macro may implement something for a type that it is given.
                for word in words {
                    for target in tree.resolve(node, &[word.into()], Space::Types).targets {
                        if let Target::Node(named) = target {
                            rules.push(when(vec![vec![named]]));
                        }
                    }
                }
            }
            NodeKind::Value | NodeKind::Member(_) => {
                let attributes = tree.settings(tree.crate_of(node)).attributes(&item.tokens);
                let mut names = attributes.iter().map(|a| match a.name() {
                    "unsafe" => a.arguments().first().and_then(Token::word).unwrap_or(""),
                    name => name,
                });
                if names.any(|name| LINKER_ATTRIBUTES.contains(&name))
                    || holds_linker_item(&item.tokens)
                {
                    rules.push(Rule { keeps: node, needs: Vec::new(), is_by_name: false });
                }
                if may_hold_impl(&item.tokens, &makes_impls) {
                    rules.extend(needs_of_inner_impls(tree, node).into_iter().map(when));
                }
            }
            _ => {}
        }
    }
    rules
}

/// Whether the item's body has a static or a function that speaks to the linker.
fn holds_linker_item(tokens: &[Token]) -> bool {
    let mut found = false;
    token::walk(tokens.last_chunk::<2>().map_or(&[], |end| end), &mut |list, i| {
        found |= list[i].is_punct('#')
            && list.get(i + 1).is_some_and(|content| {
                token::words(content.children())
                    .iter()
                    .take(2)
                    .any(|w| LINKER_ATTRIBUTES[..5].contains(w))
            });
    });
    found
}

fn may_hold_impl(tokens: &[Token], makes_impls: &HashSet<&str>) -> bool {
    let mut found = false;
    token::walk(tokens, &mut |list, i| {
        found |= items::starts_impl(list, i)
            || (token::is_macro_call(list, i)
                && list[i].word().is_some_and(|name| makes_impls.contains(name)));
    });
    found
}

/// By name alone, since this only spares us the expansion of most dead code.
fn macros_that_make_impls(tree: &Tree) -> HashSet<&str> {
    let mut names = HashSet::new();
    loop {
        let known = names.len();
        for node in &tree.nodes {
            let makes_impls = match &node.kind {
                NodeKind::Macro(_) => {
                    !names.contains(&*node.name) && may_hold_impl(&node.tokens, &names)
                }
                NodeKind::Import(import) => {
                    import.path.last().is_some_and(|last| names.contains(&**last))
                }
                _ => false,
            };
            if makes_impls {
                names.insert(&*node.name);
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

/// An impl inside a function or a `const _` holds for the whole program, called or not.
fn needs_of_inner_impls(tree: &Tree, node: NodeId) -> Vec<Vec<Vec<NodeId>>> {
    let body = Body::read(tree, node, &tree.nodes[node].tokens);
    let mut all = Vec::new();
    for tokens in &body.mentions.impls {
        let header = items::first(tokens).impl_header();
        let words = token::words(&tokens[..tokens.len() - 1]);
        // Nothing outside can name what the body declares.
        if !words
            .iter()
            .any(|word| body.mentions.declares(&["struct", "enum", "union", "trait"], word))
        {
            let is_local = |name: &str| {
                body.imports_name(name) || body.mentions.declares(&["type", "mod"], name)
            };
            all.push(needs_of_impl(tree, node, &header, &is_local));
        }
    }
    all
}

/// An impl cannot apply unless its trait and every type in its header exist.
fn needs_of_impl(
    tree: &Tree,
    within: NodeId,
    header: &ImplHeader,
    is_local: &dyn Fn(&str) -> bool,
) -> Vec<Vec<NodeId>> {
    let is_skipped = |name: &str| header.generics.contains(&name) || is_local(name);
    let mut needs = types_in(tree, within, header.for_type, &is_skipped, 0);
    needs.extend(types_in(tree, within, header.of_trait.unwrap_or(&[]), &is_skipped, 0));
    needs
}

/// For each of our types and traits that a type is made of, its possible definitions.
fn types_in(
    tree: &Tree,
    within: NodeId,
    tokens: &[Token],
    is_skipped: &dyn Fn(&str) -> bool,
    depth: u32,
) -> Vec<Vec<NodeId>> {
    let mut needs = Vec::new();
    // `<A as B>::Output` and `name!(A)` may be made of anything.
    if tokens.iter().any(|token| token.is("as") || token.is_punct('!')) {
        return needs;
    }
    // What follows a `;` is an array's length.
    let mut rest = tokens.split(|token| token.is_punct(';')).next().unwrap_or(&[]);
    while let Some(first) = rest.first() {
        let (path, after) = imports::path_at_start(rest);
        if first.is_punct('$') {
            rest = rest.get(2..).unwrap_or(&[]);
        } else if first.name().is_none() && path.len() < 2 {
            if first.inside('{').is_none() {
                needs.extend(types_in(tree, within, first.children(), is_skipped, depth));
            }
            rest = &rest[1..];
        } else {
            // In `Iterator<Item = T>` the name before `=` is no type.
            if !is_skipped(&path[0]) && !after.first().is_some_and(|next| next.is_punct('=')) {
                needs.extend(definitions(tree, within, &path, depth).unwrap_or_default());
            }
            rest = after;
        }
    }
    needs
}

/// What must be live for the type or trait at `path` to exist. `None` if it may not be ours.
fn definitions(
    tree: &Tree,
    within: NodeId,
    path: &[String],
    depth: u32,
) -> Option<Vec<Vec<NodeId>>> {
    let mut any = Vec::new();
    let targets = tree.resolve(within, path, Space::Types).targets;
    for &target in &targets {
        let Target::Node(node) = target else { return None };
        match tree.nodes[node].kind {
            NodeKind::Struct | NodeKind::Enum | NodeKind::Trait => any.push(node),
            NodeKind::Alias if targets.len() == 1 && depth < MAX_ALIAS_DEPTH => {
                let (generics, aliased) = items::generics(&tree.nodes[node].item().rest[1..]);
                return Some(types_in(
                    tree,
                    node,
                    aliased,
                    &|name| generics.contains(&name),
                    depth + 1,
                ));
            }
            _ => return None,
        }
    }
    (!any.is_empty()).then(|| vec![any])
}

/// The traits, and their imports: all that may bring a method into scope.
#[derive(Default)]
pub struct Traits {
    pub by_member: HashMap<String, Scoped>,
    /// Those whose members we do not know.
    pub unknown: Scoped,
    pub members: HashMap<NodeId, Vec<NodeId>>,
}

pub fn traits(tree: &Tree) -> Traits {
    let mut traits = Traits::default();
    for &binding in tree.modules.iter().flat_map(|module| module.names.values().flatten()) {
        let Some(members) = trait_members(tree, binding) else { continue };
        if members.is_empty() {
            traits.unknown.add(tree, binding);
        }
        for &member in &members {
            traits.by_member.entry(tree.nodes[member].name.clone()).or_default().add(tree, binding);
        }
        traits.members.insert(binding, members);
    }
    traits
}

/// `None` if the binding surely brings no method.
fn trait_members(tree: &Tree, binding: NodeId) -> Option<Vec<NodeId>> {
    let (import, targets) = match &tree.nodes[binding].kind {
        NodeKind::Import(import) => (Some(import), tree.imported_by(binding)),
        _ => (None, &[Target::Node(binding)][..]),
    };
    let mut members = Vec::new();
    for &target in targets {
        let is_unknown = match target {
            Target::Node(node) if matches!(tree.nodes[node].kind, NodeKind::Trait) => {
                let own = tree.contents(node);
                members.extend(own.iter().filter(|&&member| !tree.nodes[member].name.is_empty()));
                own.iter().any(|&member| matches!(tree.nodes[member].kind, NodeKind::MacroCall(_)))
            }
            Target::Node(node) => matches!(tree.nodes[node].kind, NodeKind::MacroCall(_)),
            Target::Foreign(krate) => tree.crates[krate].provision == Provision::Supplied,
            Target::Standard => import.is_some_and(may_be_std_trait),
            Target::Module(_) => false,
        };
        if is_unknown {
            return Some(Vec::new());
        }
    }
    (!members.is_empty()).then_some(members)
}

fn may_be_std_trait(import: &Import) -> bool {
    let path: Vec<&str> =
        import.path.iter().map(String::as_str).filter(|s| *s != imports::ABSOLUTE).collect();
    match path[..] {
        ["std" | "core" | "alloc", module, ..] if STD_WITHOUT_TRAITS.contains(&module) => false,
        // std names its traits with a capital.
        ["std" | "core" | "alloc", .., last] => {
            import.name == GLOB || last.starts_with(char::is_uppercase)
        }
        _ => true,
    }
}
