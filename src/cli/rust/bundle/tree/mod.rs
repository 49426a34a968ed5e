//! All source that could go into a bundle, as one tree of items.

mod expand;
pub mod globs;
mod load;
mod lookup;
mod macro_scope;
mod nodes;
pub mod resolve;

pub use expand::FUEL;
pub use load::load;

use super::graph::{Crate, CrateId, SOLUTION};
use super::macros::Definition;
use crate::model::note::Place;
use crate::rust::syntax::cfg::{Condition, Settings};
use crate::rust::syntax::imports::Import;
use crate::rust::syntax::items::{self, Item, Receiver};
use crate::rust::syntax::source::SourceFile;
use crate::rust::syntax::token::{self, Bytes, Token};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::rc::Rc;

pub type ModuleId = usize;
pub type NodeId = usize;

/// The solution's own file.
pub const TOP: ModuleId = 0;
pub const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    pub scopes: Vec<CrateScope>,
    pub files: Vec<SourceFile>,
    /// These, and the files that they include.
    pub paths: Vec<PathBuf>,
    pub modules: Vec<Module>,
    pub nodes: Vec<Node>,
    pub judges_edition: u16,
    is_for_wasm: bool,
    resolved: resolve::Memo,
}

#[derive(Default)]
pub struct CrateScope {
    /// `None` if the crate's source is not in the tree.
    pub root: Option<ModuleId>,
    /// Itself, and all that it depends on, however indirectly.
    pub builds_on: BTreeSet<CrateId>,
    /// The crates behind `#[macro_use] extern crate`, each with the macros that it lists, if any.
    pub macro_crates: Vec<(CrateId, Vec<String>)>,
    /// The names given by `extern crate alloc as NAME` and the like.
    pub standard_aliases: Vec<String>,
    macro_names: BTreeSet<String>,
}

pub struct Module {
    pub krate: CrateId,
    pub file: usize,
    pub body: Bytes,
    /// The `mod` item, or for a crate's root a node with no tokens. Its children are the items.
    pub node: NodeId,
    pub parent: Option<ModuleId>,
    /// Globs are under `GLOB`.
    pub names: BTreeMap<String, Vec<NodeId>>,
}

pub struct Node {
    pub kind: NodeKind,
    pub name: String,
    /// The module that it stands in.
    pub module: ModuleId,
    pub tokens: Vec<Token>,
    /// The module outside of which it cannot be named, if there is one.
    pub private_to: Option<ModuleId>,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// A macro made it, so it has no text of its own, and stays or goes with the whole call.
    pub is_generated: bool,
}

pub enum NodeKind {
    /// A function, constant, static or `extern` block.
    Value,
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    /// Of a trait or impl. One without a name always goes with its parent.
    Member(Receiver),
    Module(ModuleId),
    /// Also an `extern crate`. Its children are its imports.
    Use,
    Import(Import),
    Macro(Rc<Definition>),
    /// The name that `#[macro_export]` gives this macro in its crate's root.
    Export(NodeId),
    /// Its children are the items that it expands to.
    MacroCall(Call),
    /// It never goes into the bundle.
    LeftOut,
}

pub enum Call {
    Waiting,
    /// With the imports that lead to the macro, and the rule taken of each macro that it may mean.
    Expanded(resolve::Meaning, Vec<(NodeId, usize)>),
    /// We do not have the macro's source, or cannot follow it.
    Unknown,
}

impl Node {
    pub fn item(&self) -> Item<'_> {
        items::first(&self.tokens)
    }
}

impl Tree {
    pub fn source(&self, module: ModuleId) -> &SourceFile {
        &self.files[self.modules[module].file]
    }

    pub fn settings(&self, krate: CrateId) -> Settings<'_> {
        let Crate { features, cfgs, .. } = &self.crates[krate];
        Settings { features, cfgs, is_for_wasm: self.is_for_wasm }
    }

    pub fn crate_of(&self, node: NodeId) -> CrateId {
        self.modules[self.nodes[node].module].krate
    }

    /// Whether the module is part of the solution's own file, which stays as written.
    pub fn is_verbatim(&self, module: ModuleId) -> bool {
        self.modules[module].krate == SOLUTION
            && self.modules[module].file == self.modules[TOP].file
    }

    /// The node, its parent, and so on.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&inner| self.nodes[inner].parent)
    }

    /// The module, its parent, and so on.
    pub fn modules_around(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&inner| self.modules[inner].parent)
    }

    /// From its crate's root, as in `graph::flow`.
    pub fn path_of(&self, module: ModuleId) -> String {
        let names =
            self.modules_around(module).map(|outer| &*self.nodes[self.modules[outer].node].name);
        let mut names = Vec::from_iter(names.filter(|name| !name.is_empty()));
        names.reverse();
        names.join("::")
    }

    /// The node's children, with each macro call replaced by what it expands to.
    pub fn contents(&self, node: NodeId) -> Vec<NodeId> {
        let mut all = Vec::new();
        for &child in &self.nodes[node].children {
            match self.nodes[child].kind {
                NodeKind::MacroCall(Call::Expanded(..)) => all.extend(self.contents(child)),
                _ => all.push(child),
            }
        }
        all
    }

    /// The predicates, left to the judge's compiler, that must all hold for the node to exist.
    pub fn open_conditions(&self, node: NodeId) -> Vec<String> {
        let mut all = Vec::new();
        for outer in self.ancestors(node) {
            for condition in
                self.settings(self.crate_of(node)).conditions(&self.nodes[outer].tokens)
            {
                if let Condition::Open(predicate) = condition {
                    all.push(predicate);
                }
            }
        }
        all
    }

    /// That of `byte` in the node's file. For what a macro made, that of the call.
    pub fn place(&self, node: NodeId, byte: Option<usize>) -> Place {
        let written =
            self.ancestors(node).find(|&outer| !self.nodes[outer].is_generated).unwrap_or(node);
        let start = token::span(&self.nodes[written].tokens).start;
        self.source(self.nodes[written].module)
            .place(byte.filter(|_| written == node).unwrap_or(start))
    }

    /// The `macro_rules!` behind a macro's name.
    pub fn definition(&self, node: NodeId) -> Option<(NodeId, &Rc<Definition>)> {
        match &self.nodes[node].kind {
            NodeKind::Macro(definition) => Some((node, definition)),
            NodeKind::Export(definition) => self.definition(*definition),
            _ => None,
        }
    }
}
