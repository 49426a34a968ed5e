//! Marking what the solution needs. Items are reached by their paths. Methods have no path, so one
//! stays when its type or trait is live and its name is used anywhere in live code. Where we cannot
//! be sure that something is unused, it stays.

mod body;
mod implicit;
mod mentions;

use super::graph::{CrateId, Provision, SOLUTION};
use super::tree::resolve::{Meaning, Target};
use super::tree::{Call, ModuleId, NodeId, NodeKind, TOP, Tree};
use super::{Entry, Keep, Options};
use crate::model::note::Place;
use crate::os::files;
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::token::{self, Token};
use anyhow::{Result, bail, ensure};
use body::{Body, Need};
use implicit::{Rule, Traits};
use mentions::MemberUse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Macros that read the disk or the environment at compile time, which a judge does not share.
const UNPORTABLE_MACROS: [&str; 4] = ["include", "include_str", "include_bytes", "env"];
const STDERR_MACROS: [&str; 3] = ["dbg", "eprint", "eprintln"];

#[derive(Default)]
pub struct Live {
    pub nodes: Vec<bool>,
    /// Bundled or supplied by the judge.
    pub crates: BTreeSet<CrateId>,
    pub macros: HashMap<NodeId, MacroUse>,
    /// For each module, the macros that it knows only through `#[macro_use] extern crate`: by name,
    /// their crate and what they mean.
    pub by_macro_use: HashMap<ModuleId, BTreeMap<String, (CrateId, Vec<Target>)>>,
    pub warnings: BTreeSet<(Place, String)>,
}

impl Live {
    /// For each module with live code, but the crates' roots: its crate, its path, and how many
    /// words of code stay.
    pub fn weights(&self, tree: &Tree) -> Vec<(CrateId, String, usize)> {
        let mut words: BTreeMap<ModuleId, usize> = BTreeMap::new();
        for (item, _) in tree
            .nodes
            .iter()
            .zip(&self.nodes)
            .filter(|(item, is_live)| **is_live && !item.is_generated)
        {
            let is_container =
                matches!(item.kind, NodeKind::Module(_) | NodeKind::Trait | NodeKind::Impl);
            if !is_container && tree.modules[item.module].parent.is_some() {
                *words.entry(item.module).or_default() += token::words(&item.tokens).len();
            }
        }
        words
            .into_iter()
            .map(|(module, count)| (tree.modules[module].krate, tree.path_of(module), count))
            .collect()
    }
}

#[derive(Default)]
pub struct MacroUse {
    /// The rules that calls take; `None` stands for any.
    pub rules: BTreeSet<Option<usize>>,
    /// The crates that it expands in.
    pub callers: BTreeSet<CrateId>,
}

#[derive(Default)]
struct MemberUses(HashMap<String, Vec<(CrateId, MemberUse)>>);

impl MemberUses {
    /// False if it was known.
    fn add(&mut self, name: &str, user: CrateId, how: &MemberUse) -> bool {
        let (known, new) = (self.0.entry(name.into()).or_default(), (user, how.clone()));
        let is_new = !known.contains(&new);
        known.extend(is_new.then_some(new));
        is_new
    }

    /// Code can name only what its crate builds on. A trait's member also needs its namesakes in
    /// the impls of later crates.
    fn reach(&self, tree: &Tree, member: NodeId) -> bool {
        let NodeKind::Member(receiver) = tree.nodes[member].kind else { return true };
        let is_in_impl =
            || tree.ancestors(member).any(|it| matches!(tree.nodes[it].kind, NodeKind::Impl));
        self.0.get(&tree.nodes[member].name).into_iter().flatten().any(|(user, how)| {
            let is_seen = tree.scopes[*user].builds_on.contains(&tree.crate_of(member));
            (is_seen || (*how == MemberUse::Definition && is_in_impl()))
                && how.fits(receiver, is_inherent(tree, member))
        })
    }
}

fn is_inherent(tree: &Tree, member: NodeId) -> bool {
    let mut outer = tree.ancestors(member).map(|node| &tree.nodes[node]);
    let block = outer.find(|node| matches!(node.kind, NodeKind::Impl));
    block.is_some_and(|block| block.item().impl_header().of_trait.is_none())
}

struct Marker<'a> {
    tree: &'a Tree,
    live: Live,
    /// Live nodes that have not been read yet.
    unread: Vec<NodeId>,
    members: MemberUses,
    /// Rules to look at, and those that wait for a node to be live or a name to be used.
    due: Vec<&'a Rule>,
    waiting_for_node: HashMap<NodeId, Vec<&'a Rule>>,
    waiting_for_name: HashMap<&'a str, Vec<&'a Rule>>,
    traits: &'a Traits,
    /// The uses of members for which the traits in a scope have been kept.
    scoped_uses: HashSet<(ModuleId, Option<(String, MemberUse)>)>,
}

pub fn mark(tree: &Tree, options: &Options) -> Result<Live> {
    let (rules, traits) = (implicit::rules(tree), implicit::traits(tree));
    let mut marker = Marker {
        tree,
        live: Live { nodes: vec![false; tree.nodes.len()], ..Live::default() },
        unread: Vec::new(),
        members: MemberUses::default(),
        due: rules.iter().collect(),
        waiting_for_node: HashMap::new(),
        waiting_for_name: HashMap::new(),
        traits: &traits,
        scoped_uses: HashSet::new(),
    };
    marker.keep(tree.modules[TOP].node);
    if let Entry::Function(name) = &options.entry {
        ensure!(
            !tree.bindings(TOP, name).is_empty(),
            "this judge calls `fn {name}(...)`, and {} has none; add one beside `main`",
            files::shown(&tree.source(TOP).path)
        );
    }
    for (node, item) in tree.nodes.iter().enumerate() {
        let is_root = match &options.keep {
            _ if tree.is_verbatim(item.module) => is_entry(tree, node, &options.entry),
            Keep::Needed { also } => also.contains(&item.name),
            Keep::Everything => !matches!(item.kind, NodeKind::Use),
        };
        if is_root {
            marker.keep(node);
        }
    }
    while !marker.unread.is_empty() {
        while let Some(node) = marker.unread.pop() {
            marker.read(node)?;
        }
        marker.apply_rules();
    }
    Ok(marker.live)
}

/// Whether a node of the solution's own file stays even if nothing uses it.
fn is_entry(tree: &Tree, node: NodeId, entry: &Entry) -> bool {
    let item = &tree.nodes[node];
    let is_at_top = item.module == TOP && matches!(item.kind, NodeKind::Value);
    match (entry, &item.kind) {
        // It goes with its imports.
        (_, NodeKind::Use) => false,
        // A template imports what a solution may come to use.
        (Entry::Program, NodeKind::Import(_)) => !item.parent.is_some_and(|line| {
            let mut attributes = Attribute::leading(&tree.nodes[line].tokens);
            attributes.any(|it| token::words(it.content) == ["allow", "unused_imports"])
        }),
        (Entry::Program, _) => true,
        (Entry::Function(name), _) => is_at_top && item.name == *name,
        (Entry::AllButMain, NodeKind::Import(_)) => {
            tree.imported_by(node).iter().all(|t| *t == Target::Standard)
        }
        (Entry::AllButMain, _) => !is_at_top || item.name != "main",
    }
}

impl Marker<'_> {
    fn keep(&mut self, node: NodeId) {
        if !self.live.nodes[node] && !matches!(self.tree.nodes[node].kind, NodeKind::LeftOut) {
            self.live.nodes[node] = true;
            self.unread.push(node);
            self.due.extend(self.waiting_for_node.remove(&node).unwrap_or_default());
        }
    }

    fn apply_rules(&mut self) {
        let tree = self.tree;
        while let Some(rule) = self.due.pop() {
            let is_missing = |any: &&Vec<NodeId>| !any.iter().any(|&node| self.live.nodes[node]);
            if let Some(any) = rule.needs.iter().find(is_missing) {
                any.iter()
                    .for_each(|&node| self.waiting_for_node.entry(node).or_default().push(rule));
            } else if rule.is_by_name && !self.members.reach(tree, rule.keeps) {
                self.waiting_for_name.entry(&tree.nodes[rule.keeps].name).or_default().push(rule);
            } else {
                self.keep(rule.keeps);
            }
        }
    }

    /// Keeps the traits in `scope` that this use of a member may mean; for none, the unknown ones.
    fn keep_traits(&mut self, scope: ModuleId, used: Option<&(String, MemberUse)>) {
        let (tree, traits) = (self.tree, self.traits);
        let candidates = used.map_or(Some(&traits.unknown), |(name, _)| traits.by_member.get(name));
        let Some(candidates) =
            candidates.filter(|_| self.scoped_uses.insert((scope, used.cloned())))
        else {
            return;
        };
        let is_meant = |&member: &NodeId| match (used, &tree.nodes[member].kind) {
            (Some((name, _)), _) if *name != tree.nodes[member].name => false,
            (Some((_, how)), NodeKind::Member(receiver)) => how.fits(*receiver, false),
            _ => true,
        };
        for binding in candidates.visible_in(tree, scope) {
            if used.is_some() && !traits.members[&binding].iter().any(is_meant) {
                continue;
            }
            let routes = tree.routes(scope, &[binding]);
            if routes.reached.contains(&tree.nodes[binding].module) {
                routes.globs.into_iter().chain([binding]).for_each(|node| self.keep(node));
            }
        }
    }

    fn read(&mut self, node: NodeId) -> Result<()> {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        self.live.crates.insert(tree.crate_of(node));
        item.parent.into_iter().for_each(|parent| self.keep(parent));
        let is_whole = item.is_generated || matches!(item.kind, NodeKind::MacroCall(_));
        let has_members = matches!(item.kind, NodeKind::Trait | NodeKind::Impl);
        for child in if has_members { tree.contents(node) } else { item.children.clone() } {
            if is_whole || (has_members && tree.nodes[child].name.is_empty()) {
                self.keep(child);
            }
        }
        match &item.kind {
            NodeKind::Import(import) => {
                let at = import.at.start;
                self.follow(
                    node,
                    Need { name: String::new(), meaning: tree.resolve_import(node, import), at },
                )
            }
            NodeKind::MacroCall(Call::Expanded(meaning, rules)) => {
                for &(definition, rule) in rules {
                    self.use_macro(node, definition, Some(rule));
                }
                let (name, at) = (macro_name(item.item().rest), token::span(&item.tokens).start);
                self.follow(node, Need { name, meaning: meaning.clone(), at })
            }
            // The solution's macros stay where they are, with their `#[macro_export]`.
            NodeKind::Export(definition) if tree.crate_of(node) == SOLUTION => {
                self.keep(*definition);
                Ok(())
            }
            // A macro's text needs nothing until it is expanded.
            NodeKind::Module(_) | NodeKind::Use | NodeKind::Macro(_) | NodeKind::Export(_) => {
                Ok(())
            }
            NodeKind::Trait | NodeKind::Impl => {
                self.read_code(node, &item.tokens[..item.tokens.len() - 1])
            }
            _ => self.read_code(node, &item.tokens),
        }
    }

    fn read_code(&mut self, node: NodeId, tokens: &[Token]) -> Result<()> {
        let (tree, module) = (self.tree, self.tree.nodes[node].module);
        let body = Body::read(tree, node, tokens);
        let is_shared_with_a_trait =
            matches!(tree.nodes[node].kind, NodeKind::Member(_)) && !is_inherent(tree, node);
        for (name, how) in &body.mentions.members {
            let is_own_name = *how == MemberUse::Definition && *name == tree.nodes[node].name;
            let counts = !is_own_name || is_shared_with_a_trait || !body.mentions.impls.is_empty();
            if counts && self.members.add(name, tree.crate_of(node), how) {
                self.due.extend(self.waiting_for_name.remove(&**name).unwrap_or_default());
            }
        }
        for scope in [module].into_iter().chain(body.globs) {
            self.keep_traits(scope, None);
            // For a definition no trait need be in scope.
            for used in body.mentions.members.iter().filter(|it| it.1 != MemberUse::Definition) {
                self.keep_traits(scope, Some(used));
            }
        }
        for (definition, rule) in body.rules {
            self.use_macro(node, definition, rule);
        }
        for call in body.plain_calls {
            let name = call.path.last().map_or("", String::as_str);
            if UNPORTABLE_MACROS.contains(&name) {
                bail!(
                    "{}: this `{name}!` needs something that will not exist on the judge; write its value into the source",
                    tree.place(node, Some(call.at))
                );
            }
            let is_guarded = call.has_cfg || !tree.open_conditions(node).is_empty();
            if STDERR_MACROS.contains(&name) && !is_guarded && tree.crate_of(node) == SOLUTION {
                let text = format!(
                    "`{name}!` is still here; it prints on the judge too, which takes time"
                );
                self.warn(node, call.at, &text);
            }
        }
        for at in body.edition_dependent_calls {
            let edition = tree.judges_edition;
            self.warn(
                node,
                at,
                &format!(
                    "this call may take another rule of its macro in the judge's edition {edition}"
                ),
            );
        }
        body.needs.into_iter().try_for_each(|need| self.follow(node, need))
    }

    fn warn(&mut self, node: NodeId, at: usize, text: &str) {
        self.live.warnings.insert((self.tree.place(node, Some(at)), text.into()));
    }

    fn use_macro(&mut self, caller: NodeId, definition: NodeId, rule: Option<usize>) {
        let usage = self.live.macros.entry(definition).or_default();
        usage.rules.insert(rule);
        usage.callers.insert(self.tree.crate_of(caller));
    }

    fn follow(&mut self, from: NodeId, need: Need) -> Result<()> {
        let (tree, Meaning { targets, through, by_macro_use }) = (self.tree, need.meaning);
        through.into_iter().for_each(|node| self.keep(node));
        for &target in &targets {
            match target {
                Target::Node(node) => self.keep(node),
                Target::Module(module) => self.keep(tree.modules[module].node),
                Target::Foreign(krate) => {
                    if let Provision::Impossible(why) = &tree.crates[krate].provision {
                        let (place, name) =
                            (tree.place(from, Some(need.at)), &tree.crates[krate].package);
                        bail!("{place}: the crate `{name}` cannot be bundled: {why}");
                    }
                    self.live.crates.insert(krate);
                }
                Target::Standard => {}
            }
        }
        if let Some(krate) = by_macro_use.filter(|_| !need.name.is_empty()) {
            let known = self.live.by_macro_use.entry(tree.nodes[from].module).or_default();
            known.insert(need.name, (krate, targets));
        }
        Ok(())
    }
}

fn macro_name(call: &[Token]) -> String {
    crate::rust::syntax::imports::path_at_start(call).0.pop().unwrap_or_default()
}
