//! Writing the bundle: the solution, its modules, then each crate as a module. The original text is
//! cut and pasted, so what remains reads as it was written.

mod attributes;
mod edits;
mod exports;
mod imports;
pub mod layout;
mod rewrite;

use super::graph::{CrateId, Provision, SOLUTION};
use super::shake::Live;
use super::tree::resolve::Space;
use super::tree::{ModuleId, NodeId, NodeKind, TOP, Tree};
use super::{Entry, Keep, Options, Part};
use crate::model::note::Note;
use crate::os::text;
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::imports::EXTERN;
use crate::rust::syntax::source::SourceFile;
use crate::rust::syntax::token;
use anyhow::Result;
use edits::Edits;
use rewrite::Rewriter;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

/// What edition 2021 added to std's prelude, each with a word that shows its use.
const PRELUDE_OF_2021: [(&str, &str); 3] = [
    ("convert::TryFrom", "try_from"),
    ("convert::TryInto", "try_into"),
    ("iter::FromIterator", "from_iter"),
];

struct Emitter<'a> {
    tree: &'a Tree,
    live: &'a Live,
    trims_macros: bool,
    /// The module that each bundled crate becomes.
    module_names: BTreeMap<CrateId, String>,
    /// The names of the solution's macros that would reach whatever follows its last line.
    solutions_macros: BTreeSet<&'a str>,
    /// The solution's `mod` files, which follow it.
    own_modules: RefCell<String>,
    warnings: RefCell<Vec<Note>>,
}

/// The bundle's parts in their order, and warnings.
pub fn render(tree: &Tree, live: &Live, options: &Options) -> Result<(Vec<Part>, Vec<Note>)> {
    let emitter = Emitter {
        tree,
        live,
        trims_macros: options.keep != Keep::Everything,
        module_names: module_names(tree, live),
        solutions_macros: macros_at_end(tree, tree.modules[TOP].node),
        own_modules: RefCell::default(),
        warnings: RefCell::default(),
    };
    let (mut head, solution) = emitter.solution()?;
    let own_modules = layout::compact(&emitter.own_modules.take(), false)?;
    let mut libraries = Vec::new();
    for (&krate, name) in &emitter.module_names {
        libraries.push(emitter.library(krate, name)?);
    }
    let is_program = options.entry == Entry::Program;
    if is_program && emitter.has_old_static_mut() {
        head.insert_str(0, "#![allow(static_mut_refs)]\n");
    }
    let part = |text: String, is_verbatim| Part {
        krate: SOLUTION,
        notice: String::new(),
        text,
        is_verbatim,
        is_users_own: true,
    };
    let solution = format!("{}\n", solution.trim_end());
    let rest = part(own_modules + &emitter.extern_crates(), false);
    // The solution comes first, unless its macros would then shadow those that a library calls.
    let parts = match libraries.iter().any(|library| emitter.would_capture(&library.text)) {
        true => [
            vec![part(text::with_last_newline(head), true)],
            libraries,
            vec![part(format!("\n{}", solution.trim_start()), true), rest],
        ]
        .concat(),
        false => [vec![part(head + &solution, true), rest], libraries].concat(),
    };
    Ok((parts, emitter.warnings.take()))
}

fn module_names(tree: &Tree, live: &Live) -> BTreeMap<CrateId, String> {
    let mut names = BTreeMap::new();
    let with = |provision: Provision| {
        live.crates
            .iter()
            .copied()
            .filter(move |&id| id != SOLUTION && tree.crates[id].provision == provision)
    };
    for krate in with(Provision::Bundled) {
        let is_taken = |name: &String| {
            let at_top = tree.in_module(TOP, name, Space::Types, None).seen.targets;
            at_top.iter().any(|target| *target != tree.crate_root(krate))
                || names.values().any(|other| other == name)
                || with(Provision::Supplied).any(|id| tree.crates[id].name == *name)
        };
        let mut name = tree.crates[krate].name.clone();
        while is_taken(&name) {
            name += "_crate";
        }
        names.insert(krate, name);
    }
    names
}

fn macros_at_end(tree: &Tree, module: NodeId) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for node in tree.contents(module) {
        match tree.nodes[node].kind {
            NodeKind::Macro(_) => _ = names.insert(&*tree.nodes[node].name),
            NodeKind::Module(inner) if tree.leaks_macros(inner) => {
                names.extend(macros_at_end(tree, node))
            }
            _ => {}
        }
    }
    names
}

/// The copyright comment that a file starts with, or nothing.
fn copyright(source: &SourceFile) -> &str {
    let is_plain_comment = |line: &&str| {
        line.starts_with("//") && !line.starts_with("//!") && !line.starts_with("///")
    };
    let length = source.text.split_inclusive('\n').take_while(is_plain_comment).map(str::len).sum();
    let comment = &source.text[..length];
    if comment.contains("Copyright") { comment } else { "" }
}

impl<'a> Emitter<'a> {
    /// The path to a bundled crate's root.
    fn path_of(&self, krate: CrateId) -> String {
        self.module_names.get(&krate).map_or("crate".into(), |name| format!("crate::{name}"))
    }

    /// Whether `text` would call one of the solution's macros by mistake, if it followed the solution.
    fn would_capture(&self, text: &str) -> bool {
        self.solutions_macros.iter().any(|name| {
            text.match_indices(name).any(|(at, _)| {
                let (before, after) = (text[..at].trim_end(), text[at + name.len()..].trim_start());
                let is_part = text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
                !is_part
                    && !before.ends_with("::")
                    && (after.starts_with('!') || before.ends_with("use"))
            })
        })
    }

    fn live_nodes(&self) -> impl Iterator<Item = NodeId> {
        (0..self.tree.nodes.len()).filter(|&node| self.live.nodes[node])
    }

    /// Edition 2024 refuses a reference to a `static mut`, though it means what it always did.
    fn has_old_static_mut(&self) -> bool {
        let mut found = false;
        for node in self
            .live_nodes()
            .filter(|&node| self.tree.crates[self.tree.crate_of(node)].edition < 2024)
        {
            if matches!(
                self.tree.nodes[node].kind,
                NodeKind::Value | NodeKind::Member(_) | NodeKind::Macro(_)
            ) {
                token::walk(&self.tree.nodes[node].tokens, &mut |list, i| {
                    found |=
                        list[i].is("static") && list.get(i + 1).is_some_and(|next| next.is("mut"));
                });
            }
        }
        found && self.tree.judges_edition >= 2024
    }

    /// What only the real root can declare for its modules.
    fn extern_crates(&self) -> String {
        let tree = self.tree;
        let is_declared = |name: &str, at_top: bool| {
            tree.nodes.iter().enumerate().any(|(id, node)| {
                let is_it = matches!(&node.kind, NodeKind::Import(import) if import.path == [EXTERN, name] && import.name == name);
                is_it && if at_top { node.module == TOP && self.live.nodes[id] } else { self.live.crates.contains(&tree.crate_of(id)) }
            })
        };
        let mut text = String::new();
        if is_declared("alloc", false) && !is_declared("alloc", true) {
            text += "\nextern crate alloc;\n";
        }
        for &krate in
            self.live.crates.iter().filter(|&&id| tree.crates[id].provision == Provision::Supplied)
        {
            let name = &tree.crates[krate].name;
            let takes_macros = |user: &CrateId| {
                tree.scopes[*user].macro_crates.iter().any(|(other, _)| *other == krate)
            };
            if self.module_names.keys().any(takes_macros) {
                text += &format!("\n#[macro_use]\nextern crate {name} as _;\n");
            }
            if self.tree.judges_edition == 2015 && !is_declared(name, true) {
                text += &format!("\nextern crate {name};\n");
            }
        }
        text
    }

    /// Its `#![..]` lines, which must come first in the bundle, and the rest.
    fn solution(&self) -> Result<(String, String)> {
        let source = self.tree.source(TOP);
        let edits = self.edits_of_file(TOP);
        let text = edits.apply(&(0..source.text.len()));
        let end = layout::end_of_inner_attributes(&text)?;
        Ok((text[..end].into(), text[end..].into()))
    }

    fn library(&self, krate: CrateId, name: &str) -> Result<Part> {
        let (tree, about) = (self.tree, &self.tree.crates[krate]);
        let root = tree.scopes[krate].root.unwrap_or(TOP);
        let body =
            layout::compact(&(self.exports(root)? + self.file(root).trim()), !about.is_users_own)?;
        let live_modules = (0..tree.modules.len())
            .filter(|&m| tree.modules[m].krate == krate && self.live.nodes[tree.modules[m].node]);
        let copyrights: BTreeSet<_> =
            live_modules.map(|module| copyright(tree.source(module))).collect();
        // Cargo keeps quiet about a dependency's warnings, and so does a bundle.
        let mut lints = vec!["warnings"];
        for attribute in Attribute::leading(Attribute::inner_tokens(&tree.source(root).tokens)) {
            let listed = attribute.arguments().split(|token| token.is_punct(','));
            lints.extend(
                listed
                    .filter(|lint| attribute.name() == "allow" && lint.len() == 1)
                    .filter_map(|lint| lint[0].word()),
            );
        }
        Ok(Part {
            krate,
            notice: about.notice.clone() + &String::from_iter(copyrights),
            text: format!("#[allow({})]\npub mod {name} {{\n{body}\n}}\n", lints.join(", ")),
            is_verbatim: false,
            is_users_own: about.is_users_own,
        })
    }

    fn file(&self, module: ModuleId) -> String {
        self.edits_of_file(module).apply(&self.tree.modules[module].body)
    }

    fn edits_of_file(&self, module: ModuleId) -> Edits<'a> {
        let source = self.tree.source(module);
        let mut edits = Edits::new(source);
        source.disabled.iter().for_each(|bytes| edits.delete_item(bytes));
        if self.tree.modules[module].krate != SOLUTION {
            edits.replace(0..copyright(source).len(), "");
        }
        self.module(module, &mut edits);
        edits
    }

    fn module(&self, module: ModuleId, edits: &mut Edits) {
        let (tree, own) = (self.tree, &self.tree.modules[module]);
        let mut rewriter = self.rewriter(own.node, edits);
        rewriter.module = module;
        rewriter.tokens(Attribute::inner_tokens(tree.source(module).tokens_in(&own.body)));
        self.children(own.node, edits);
        edits.replace(
            own.body.end..own.body.end,
            self.macro_use_imports(module) + &self.prelude_imports(module),
        );
    }

    /// Imports for code of edition 2021 or later on a judge with an earlier one.
    fn prelude_imports(&self, module: ModuleId) -> String {
        let tree = self.tree;
        if self.tree.judges_edition >= 2021
            || tree.crates[tree.modules[module].krate].edition < 2021
        {
            return String::new();
        }
        let own =
            self.live_nodes().map(|node| &tree.nodes[node]).filter(|node| node.module == module);
        let words: BTreeSet<_> = own.flat_map(|node| token::words(&node.tokens)).collect();
        let mut text = String::new();
        for (path, method) in PRELUDE_OF_2021 {
            let name = path.rsplit(':').next().unwrap_or(path);
            if (words.contains(name) || words.contains(method))
                && tree.bindings(module, name).is_empty()
            {
                text += &format!("\n#[allow(unused_imports)]\nuse std::{path};\n");
            }
        }
        text
    }

    fn rewriter<'e, 's>(&'e self, node: NodeId, edits: &'e mut Edits<'s>) -> Rewriter<'e, 's> {
        let (module, caller) = (self.tree.nodes[node].module, self.tree.crate_of(node));
        Rewriter { emitter: self, node, module, caller, edits, qualifies_macros: false }
    }

    fn children(&self, parent: NodeId, edits: &mut Edits) {
        for &node in &self.tree.nodes[parent].children {
            let item = &self.tree.nodes[node];
            match item.kind {
                NodeKind::Export(_) => {}
                _ if !self.live.nodes[node] => edits.delete_item(&token::span(&item.tokens)),
                NodeKind::Module(inner) => self.submodule(node, inner, edits),
                NodeKind::Use => self.imports(node, edits),
                NodeKind::Macro(_) => self.definition(node, &item.tokens, false, edits),
                NodeKind::Trait | NodeKind::Impl => {
                    let header = &item.tokens[..item.tokens.len() - 1];
                    self.rewriter(node, edits).tokens(header);
                    self.rewriter(node, edits).tokens(Attribute::inner_tokens(item.item().body()));
                    self.children(node, edits);
                }
                _ => self.rewriter(node, edits).tokens(&item.tokens),
            }
        }
    }

    fn submodule(&self, node: NodeId, inner: ModuleId, edits: &mut Edits) {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        let Some((last, header)) = item.tokens.split_last() else { return };
        self.rewriter(node, edits).tokens(header);
        if last.is_group() {
            return self.module(inner, edits);
        }
        let body = self.file(inner);
        edits.replace(last.at.clone(), format!(" {{\n{}\n}}", body.trim()));
        if !tree.is_verbatim(item.module) {
            return;
        }
        let at = token::span(&item.tokens);
        let declaration = format!("#[allow(unused)]\n{}", edits.apply(&at));
        // Macros are visible only after their definition, so a module that deals in them cannot move.
        if item.module != TOP || tree.leaks_macros(inner) || self.would_capture(&body) {
            edits.replace(at, declaration);
        } else {
            *self.own_modules.borrow_mut() += &format!("\n{declaration}\n");
            edits.delete_item(&at);
        }
    }
}
