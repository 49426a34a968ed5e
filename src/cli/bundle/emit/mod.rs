//! Writing the bundle: the solution, its modules, then each crate as a module.

pub mod edits;
mod layout;
mod notices;

mod rewrite;

use super::Minify;
use super::crates::{CrateId, Fate, SOLUTION};
use super::shake::Live;
use super::syntax::imports::Import;
use super::syntax::token::{self, Attribute};
use super::tree::{ModuleId, NodeId, NodeKind, TOP, Tree};
use anyhow::Result;
use edits::Edits;
use rewrite::Rewriter;
use std::collections::{BTreeMap, BTreeSet};

/// Holds a crate's exported macros, whose names may clash with its functions'.
const MACROS: &str = "__macros";

struct Emitter<'a> {
    tree: &'a Tree,
    live: &'a Live,
    /// The module that each bundled crate becomes.
    module_names: BTreeMap<CrateId, String>,
    /// Of the crate being written.
    exported_macros: String,
    /// The solution's `mod` files, which follow it.
    own_modules: String,
}

pub fn render(tree: &Tree, live: &Live, minify: Minify) -> Result<String> {
    let mut emitter = Emitter {
        tree,
        live,
        module_names: module_names(tree, live),
        exported_macros: String::new(),
        own_modules: String::new(),
    };
    let solution = emitter.file(TOP);
    let mut rest = layout::compact(&emitter.own_modules, false)?;
    let mut all_notices = String::new();
    for (krate, name) in emitter.module_names.clone() {
        let body = tree.scopes[krate].root.map(|root| emitter.file(root)).unwrap_or_default();
        let package = &tree.crates[krate].package;
        let is_users_own = package.source.is_none() && package.name != "ojkit";
        let body = layout::compact(&(emitter.macro_module(krate) + body.trim()), !is_users_own)?;
        let notice = notices::of(tree, live, krate);
        rest += &format!(
            "\n{notice}#[allow({})]\nmod {name} {{\n{body}\n}}\n",
            allowed_lints(tree, krate)
        );
        all_notices += &notice;
    }
    // `alloc` is known to a module only if the real crate root declares it.
    let declares_alloc = |root: bool| {
        tree.nodes.iter().any(|n| {
            matches!(n.kind, NodeKind::ExternCrate)
                && n.name == "alloc"
                && (n.module == TOP) == root
        })
    };
    if declares_alloc(false) && !declares_alloc(true) {
        rest += "\nextern crate alloc;\n";
    }
    let text = format!("{}\n{rest}", solution.trim_end());
    Ok(match minify {
        Minify::Nothing => text,
        Minify::Libraries => {
            format!("{}\n\n{all_notices}{}\n", solution.trim_end(), layout::minify(&rest)?)
        }
        Minify::Everything => layout::minify(&text)? + "\n" + &all_notices,
    })
}

/// Cargo keeps quiet about a dependency's warnings, and so does a bundle.
fn allowed_lints(tree: &Tree, krate: CrateId) -> String {
    let source = tree.scopes[krate].root.map(|root| tree.source(root));
    let own = source.into_iter().flat_map(|source| {
        let allows = Attribute::leading(&source.tokens).filter(|a| a.is_inner && a.name == "allow");
        allows
            .flat_map(|allow| source.text[token::span(allow.arguments())].split(',').map(str::trim))
    });
    let own = own.filter(|lint| {
        !lint.is_empty() && lint.chars().all(|c| c.is_ascii_lowercase() || c == '_')
    });
    Vec::from_iter(["warnings"].into_iter().chain(own)).join(", ")
}

fn module_names(tree: &Tree, live: &Live) -> BTreeMap<CrateId, String> {
    let top = tree.modules[TOP].items.iter().map(|&node| &tree.nodes[node]);
    let mut taken: BTreeSet<_> = top
        .filter(|n| matches!(n.kind, NodeKind::Module(_) | NodeKind::Type))
        .map(|n| n.name.clone())
        .collect();
    let bundled = live
        .crates
        .iter()
        .filter(|&&id| id != SOLUTION && matches!(tree.crates[id].fate, Fate::Bundled));
    let mut name_of = |id: CrateId| {
        let mut name = tree.crates[id].name.clone();
        while !taken.insert(name.clone()) {
            name += "_crate";
        }
        name
    };
    bundled.map(|&id| (id, name_of(id))).collect()
}

impl Emitter<'_> {
    fn file(&mut self, module: ModuleId) -> String {
        let (source, body) = (self.tree.source(module), &self.tree.modules[module].body);
        let mut edits = Edits::new(source);
        source.disabled.iter().for_each(|bytes| edits.delete_item(bytes));
        if self.tree.modules[module].krate != SOLUTION {
            edits.replace(0..notices::header(source).len(), "");
        }
        self.module(module, &mut edits);
        edits.apply(body)
    }

    fn module(&mut self, module: ModuleId, edits: &mut Edits) {
        let (tree, body) = (self.tree, &self.tree.modules[module].body);
        let tokens = tree.source(module).tokens_in(body);
        self.rewriter(module, edits).tokens(Attribute::inner_tokens(tokens));
        for &node in &tree.modules[module].items {
            match self.live.nodes[node] {
                true => self.item(node, edits),
                false => edits.delete_item(&tree.nodes[node].at),
            }
        }
        // What `#[macro_use] extern crate` made visible everywhere.
        for name in tree.scopes[tree.modules[module].krate]
            .macro_crates
            .iter()
            .filter_map(|krate| self.module_names.get(krate))
        {
            edits.replace(
                body.end..body.end,
                format!("\n#[allow(unused_imports)]\nuse crate::{name}::{MACROS}::*;\n"),
            );
        }
    }

    fn rewriter<'e, 's>(&'e self, module: ModuleId, edits: &'e mut Edits<'s>) -> Rewriter<'e, 's> {
        Rewriter {
            tree: self.tree,
            module_names: &self.module_names,
            module,
            edits,
            qualifies_macros: false,
        }
    }

    fn item(&mut self, node: NodeId, edits: &mut Edits) {
        let (tree, item, tokens) = (self.tree, &self.tree.nodes[node], self.tree.tokens(node));
        match item.kind {
            NodeKind::Module(inner) => return self.submodule(node, inner, edits),
            NodeKind::ExternCrate => return self.rewriter(item.module, edits).extern_crate(node),
            NodeKind::Use => self.trim_imports(node, edits),
            _ => {
                let dead = item.children.iter().filter(|&&child| {
                    !self.live.nodes[child] && matches!(tree.nodes[child].kind, NodeKind::Member)
                });
                dead.for_each(|&member| edits.delete_item(&tree.nodes[member].at));
            }
        }
        let is_exported = matches!(item.kind, NodeKind::Macro { is_exported: true })
            && tree.crate_of(node) != SOLUTION;
        let mut rewriter = self.rewriter(item.module, edits);
        rewriter.qualifies_macros = is_exported
            && Attribute::leading(tokens)
                .any(|a| a.name == "macro_export" && !a.arguments().is_empty());
        rewriter.tokens(tokens);
        if is_exported {
            self.exported_macros += &format!("{}\n", edits.apply(&item.at));
            edits.delete_item(&item.at);
        }
    }

    fn submodule(&mut self, node: NodeId, inner: ModuleId, edits: &mut Edits) {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        let Some((last, header)) = tree.tokens(node).split_last() else {
            return;
        };
        self.rewriter(item.module, edits).tokens(header);
        if last.inside('{').is_some() {
            return self.module(inner, edits);
        }
        let body = self.file(inner);
        edits.replace(last.at.clone(), format!(" {{\n{}\n}}", body.trim()));
        if !tree.is_verbatim(item.module) {
            return;
        }
        let declaration = format!("#[allow(unused)]\n{}", edits.apply(&item.at));
        // Macros are visible only after their definition, so such a module cannot move.
        if item.module != TOP
            || Attribute::leading(header).any(|a| a.name == "macro_use")
            || body.contains("#![macro_use]")
        {
            edits.replace(item.at.clone(), declaration);
        } else {
            self.own_modules += &format!("\n{declaration}\n");
            edits.delete_item(&item.at);
        }
    }

    fn trim_imports(&self, node: NodeId, edits: &mut Edits) {
        let tree = self.tree;
        let imports =
            tree.nodes[node].children.iter().filter_map(|&child| match &tree.nodes[child].kind {
                NodeKind::Import { import, .. } => Some((import, child)),
                _ => None,
            });
        let kept: Vec<_> = imports.clone().filter(|(_, child)| self.live.nodes[*child]).collect();
        for entry in imports.flat_map(|(import, _)| &import.entries) {
            if !kept.iter().any(|(import, _)| import.entries.contains(entry)) {
                let is_after_kept = |(import, _): &(&Import, _)| {
                    import
                        .entries
                        .iter()
                        .all(|other| other.end <= entry.start || other.contains(&entry.start))
                };
                edits.delete_list_entry(entry, kept.iter().all(is_after_kept));
            }
        }
        if let [(import, _)] = kept[..]
            && !tree.is_verbatim(tree.nodes[node].module)
        {
            import.entries.iter().for_each(|entry| edits.unwrap_lone_entry(entry));
        }
        // `use a_crate;` at the top would import the module onto itself.
        if let [(import, _)] = kept[..]
            && tree.nodes[node].module == TOP
            && import.path == [&*import.name]
            && self.module_names.values().any(|name| *name == import.name)
        {
            edits.delete_item(&tree.nodes[node].at);
        }
        // Our macros are no longer exported, and a re-export may not be wider than its target.
        let is_macro = |name: &String| {
            self.module_names
                .keys()
                .any(|&krate| tree.exported_macros(krate).any(|m| tree.nodes[m].name == *name))
        };
        if let Some(public) =
            tree.tokens(node).windows(2).find(|pair| pair[0].is("pub") && pair[1].is("use"))
            && kept.iter().any(|(import, _)| import.path.last().is_some_and(is_macro))
        {
            edits.replace(token::span(&public[..1]), "pub(crate)");
        }
    }

    fn macro_module(&mut self, krate: CrateId) -> String {
        let exported = self.tree.exported_macros(krate).filter(|&node| self.live.nodes[node]);
        let names: BTreeSet<_> = exported.map(|node| &*self.tree.nodes[node].name).collect();
        let names = Vec::from_iter(names).join(", ");
        let definitions = std::mem::take(&mut self.exported_macros);
        if names.is_empty()
            && !self.tree.scopes.iter().any(|scope| scope.macro_crates.contains(&krate))
        {
            return String::new();
        }
        format!(
            "#[macro_use]\npub(crate) mod {MACROS} {{\n{definitions}pub(crate) use {{{names}}};\n}}\npub(crate) use self::{MACROS}::{{{names}}};\n\n"
        )
    }
}
