//! Marking what the solution needs. Items are reached by their paths. Methods have no path, so one
//! stays when its type or trait is live and its name is used anywhere in live code. Where we cannot
//! be sure that something is unused, it stays.

mod body;
mod implicit;
mod mentions;

use super::graph::{CrateId, Provision, SOLUTION};
use super::tree::resolve::{Meaning, Space, Target};
use super::tree::{Call, ModuleId, NodeId, NodeKind, TOP, Tree};
use super::{Entry, Keep, Options};
use crate::model::note::Place;
use crate::os::files;
use crate::rust::syntax::imports::GLOB;
use crate::rust::syntax::token::{self, Token};
use anyhow::{Result, bail, ensure};
use body::{Body, Need};
use implicit::{Rule, TraitInScope};
use mentions::MemberUse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// Macros that read the disk or the environment at compile time, which a judge does not share.
const UNPORTABLE_MACROS: [&str; 4] = ["include", "include_str", "include_bytes", "env"];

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
struct MemberUses(HashMap<String, Vec<MemberUse>>);

impl MemberUses {
    fn add(&mut self, name: &str, how: &MemberUse) {
        let known = self.0.entry(name.into()).or_default();
        if !known.contains(how) {
            known.push(how.clone());
        }
    }

    fn reach(&self, tree: &Tree, member: NodeId) -> bool {
        let NodeKind::Member(receiver) = tree.nodes[member].kind else { return true };
        let uses = self.0.get(&tree.nodes[member].name);
        uses.is_some_and(|uses| {
            uses.iter().any(|how| how.fits(receiver, is_inherent(tree, member)))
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
    /// Without definitions, for which no trait need be in scope.
    members_by_module: HashMap<ModuleId, MemberUses>,
    rules: Vec<Rule>,
    /// Each with the module whose code may use it.
    traits: Vec<(ModuleId, TraitInScope)>,
    known_scopes: HashSet<(ModuleId, ModuleId)>,
}

pub fn mark(tree: &Tree, options: &Options) -> Result<Live> {
    let mut marker = Marker {
        tree,
        live: Live { nodes: vec![false; tree.nodes.len()], ..Live::default() },
        unread: Vec::new(),
        members: MemberUses::default(),
        members_by_module: HashMap::new(),
        rules: implicit::rules(tree),
        traits: Vec::new(),
        known_scopes: HashSet::new(),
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
        }
    }

    fn apply_rules(&mut self) {
        let tree = self.tree;
        for rule in std::mem::take(&mut self.rules) {
            let exists = |any: &Vec<NodeId>| any.iter().any(|&node| self.live.nodes[node]);
            if rule.needs.iter().all(exists)
                && (!rule.is_by_name || self.members.reach(tree, rule.keeps))
            {
                self.keep(rule.keeps);
            } else if !self.live.nodes[rule.keeps] {
                self.rules.push(rule);
            }
        }
        for (user, found) in std::mem::take(&mut self.traits) {
            let uses = &self.members_by_module[&user];
            if !found.members.is_empty()
                && !found.members.iter().any(|&member| uses.reach(tree, member))
            {
                self.traits.push((user, found));
                continue;
            }
            self.keep(found.binding);
            // A glob may lead into a crate that we cannot read. Looking up a name that nothing has
            // passes through every such glob, and so keeps them.
            let name =
                Some(&*tree.nodes[found.binding].name).filter(|name| *name != GLOB).unwrap_or("");
            for node in tree.in_module(found.module, name, Space::Items, None).seen.through {
                if tree.nodes[node].name == GLOB {
                    self.keep(node);
                }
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
        let in_module = self.members_by_module.entry(module).or_default();
        let is_shared_with_a_trait =
            matches!(tree.nodes[node].kind, NodeKind::Member(_)) && !is_inherent(tree, node);
        for (name, how) in &body.mentions.members {
            if *how != MemberUse::Definition {
                in_module.add(name, how);
            }
            let is_own_name = *how == MemberUse::Definition && *name == tree.nodes[node].name;
            if !is_own_name || is_shared_with_a_trait || !body.mentions.impls.is_empty() {
                self.members.add(name, how);
            }
        }
        for scope in [module].into_iter().chain(body.globs) {
            if self.known_scopes.insert((module, scope)) {
                self.traits.extend(
                    implicit::traits_in_scope(tree, scope).into_iter().map(|found| (module, found)),
                );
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
            if name == "dbg" && !call.has_cfg && tree.crate_of(node) == SOLUTION {
                self.warn(
                    node,
                    call.at,
                    "`dbg!` is still here; it prints on the judge too, which takes time",
                );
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
