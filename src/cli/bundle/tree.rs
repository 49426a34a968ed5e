//! All source that could go into a bundle, as modules of items.

use super::crates::{Crate, CrateId};
use super::syntax::cfg::Settings;
use super::syntax::imports::Import;
use super::syntax::mentions::Mentions;
use super::syntax::source::Source;
use super::syntax::token::{Bytes, Token};
use std::collections::BTreeMap;

pub type ModuleId = usize;
pub type NodeId = usize;

/// The solution's own file.
pub const TOP: ModuleId = 0;
pub const STANDARD_CRATES: [&str; 3] = ["std", "core", "alloc"];

#[derive(Default)]
pub struct Tree {
    pub crates: Vec<Crate>,
    /// For each crate; empty for one that was not loaded.
    pub scopes: Vec<CrateScope>,
    pub files: Vec<Source>,
    pub modules: Vec<Module>,
    pub nodes: Vec<Node>,
    pub may_trim_macros: bool,
}

#[derive(Default)]
pub struct CrateScope {
    pub root: Option<ModuleId>,
    /// Every `macro_rules!` of the crate, wherever it stands.
    pub macros: BTreeMap<String, Vec<NodeId>>,
    /// The crates behind `#[macro_use] extern crate`.
    pub macro_crates: Vec<CrateId>,
    /// The names given by `extern crate alloc as NAME` and the like.
    pub standard_aliases: Vec<String>,
}

pub struct Module {
    pub krate: CrateId,
    pub file: usize,
    pub body: Bytes,
    /// The `mod` item in the parent.
    pub declaration: Option<NodeId>,
    pub items: Vec<NodeId>,
    /// Globs are under `*`.
    pub names: BTreeMap<String, Vec<NodeId>>,
}

pub struct Node {
    pub kind: NodeKind,
    pub name: String,
    pub module: ModuleId,
    pub at: Bytes,
    pub is_private: bool,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    /// Its own, without its children's.
    pub mentions: Mentions,
    /// For a method, how `Mentions::members` lists a call that fits it.
    pub called_as: Option<String>,
}

pub enum NodeKind {
    /// A function, constant, static or `extern` block.
    Value,
    Type,
    Alias,
    Trait,
    /// The mentions of its trait, if it has one, and of its whole header.
    Impl {
        of_trait: Option<Mentions>,
        header: Mentions,
    },
    /// Of a trait or impl. One without a name always goes with its parent.
    Member,
    Module(ModuleId),
    /// Its children are its imports.
    Use,
    ExternCrate,
    /// `is_local`: it stands inside a body, and stays whenever that does.
    Import {
        import: Import,
        is_local: bool,
    },
    Macro {
        is_exported: bool,
    },
    /// The headers of the impls that it may expand to, and whether it may define names.
    MacroCall {
        impls: Vec<Mentions>,
        defines: bool,
    },
}

impl Tree {
    pub fn source(&self, module: ModuleId) -> &Source {
        &self.files[self.modules[module].file]
    }

    pub fn settings(&self, module: ModuleId) -> Settings<'_> {
        let features = &self.crates[self.modules[module].krate].features;
        Settings { features, text: &self.source(module).text }
    }

    pub fn tokens(&self, node: NodeId) -> &[Token] {
        self.source(self.nodes[node].module).tokens_in(&self.nodes[node].at)
    }

    pub fn parent(&self, module: ModuleId) -> Option<ModuleId> {
        self.modules[module].declaration.map(|node| self.nodes[node].module)
    }

    pub fn crate_of(&self, node: NodeId) -> CrateId {
        self.modules[self.nodes[node].module].krate
    }

    /// Whether the module is part of the solution's own file, which stays as written.
    pub fn is_verbatim(&self, module: ModuleId) -> bool {
        self.modules[module].file == self.modules[TOP].file
    }

    pub fn exported_macros(&self, krate: CrateId) -> impl Iterator<Item = NodeId> {
        let all = self.scopes[krate].macros.values().flatten().copied();
        all.filter(|&node| matches!(self.nodes[node].kind, NodeKind::Macro { is_exported: true }))
    }
}
