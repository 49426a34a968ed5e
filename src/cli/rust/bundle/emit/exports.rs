//! Macros in the bundle.
//!
//! `#[macro_export]` would put a library's macro into the solution's own namespace. So where code
//! reaches one by a path, a copy is exported under a name that no one else has, and the library's
//! root imports it under the real one. Where code calls it by its place in the text, it stays there.

use super::Emitter;
use super::edits::Edits;
use crate::model::note::Note;
use crate::rust::bundle::graph::{CrateId, SOLUTION};
use crate::rust::bundle::tree::resolve::Target;
use crate::rust::bundle::tree::{ModuleId, NodeId, NodeKind};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::source::SourceFile;
use crate::rust::syntax::token::{self, Token, spelled};
use anyhow::Result;
use std::collections::BTreeSet;

impl Emitter<'_> {
    /// Rewrites a `macro_rules!` for the crate that calls it, without the rules that no call takes.
    /// `tokens` are those of `edits`' source.
    pub(super) fn definition(
        &self,
        node: NodeId,
        tokens: &[Token],
        is_exported_copy: bool,
        edits: &mut Edits,
    ) {
        let (tree, home) = (self.tree, self.tree.crate_of(node));
        let usage = self.live.macros.get(&node);
        let callers = usage.map(|usage| &usage.callers).filter(|_| is_exported_copy);
        let export = tree.settings(home).attribute(tokens, "macro_export");
        let rewrite = |caller: CrateId, edits: &mut Edits| {
            let mut rewriter = self.rewriter(node, edits);
            let (attributes, rest) = tokens.split_at(tokens.len() - Attribute::skip(tokens).len());
            rewriter.tokens(attributes);
            rewriter.caller = caller;
            rewriter.qualifies_macros = home != SOLUTION
                && export.as_ref().is_some_and(|export| !export.arguments().is_empty());
            rewriter.tokens(rest);
            self.drop_unused_rules(node, edits);
        };
        let mut versions = BTreeSet::new();
        for &caller in callers.into_iter().flatten() {
            let mut trial = Edits::new(edits.source);
            rewrite(caller, &mut trial);
            versions.insert(trial.apply(&token::span(tokens)));
        }
        if versions.len() > 1 {
            let text = format!(
                "several crates call `{}!`, and its `crate::` paths or features mean something else in each; in the bundle they mean the same everywhere",
                tree.nodes[node].name
            );
            self.warnings.borrow_mut().push(Note::warning(text).at(tree.place(node, None)));
        }
        rewrite(callers.and_then(|callers| callers.first().copied()).unwrap_or(home), edits);
    }

    fn drop_unused_rules(&self, node: NodeId, edits: &mut Edits) {
        let item = &self.tree.nodes[node];
        let NodeKind::Macro(definition) = &item.kind else { return };
        let taken = self.live.macros.get(&node).map(|usage| &usage.rules);
        if !self.trims_macros
            || item.is_generated
            || self.tree.is_verbatim(item.module)
            || taken.is_some_and(|rules| rules.contains(&None))
        {
            return;
        }
        match taken {
            Some(taken) => {
                for (index, rule) in definition.rules.iter().enumerate() {
                    if !taken.contains(&Some(index)) {
                        edits.delete_item(&rule.at);
                    }
                }
            }
            // It is only imported, and a macro must have a rule.
            None => edits.replace(token::span(item.item().body()), "() => {}"),
        }
    }

    pub(super) fn exported_name(&self, export: NodeId) -> String {
        let name = self.tree.nodes[export].name.trim_start_matches("r#");
        let prefix = format!("__{}_", self.module_names[&self.tree.crate_of(export)]);
        if name.starts_with(&prefix) { name.into() } else { prefix + name }
    }

    /// The `#[cfg]`s under which the exported macro exists.
    fn conditions(&self, export: NodeId) -> String {
        let definition = self.tree.definition(export).map_or(export, |(node, _)| node);
        self.tree
            .open_conditions(definition)
            .iter()
            .map(|predicate| format!("#[cfg({predicate})]\n"))
            .collect()
    }

    /// The copies of the crate's exported macros that are in use.
    pub(super) fn exports(&self, root: ModuleId) -> Result<String> {
        let tree = self.tree;
        let mut text = String::new();
        for &export in &tree.nodes[tree.modules[root].node].children {
            let NodeKind::Export(node) = tree.nodes[export].kind else { continue };
            if !self.live.nodes[export] {
                continue;
            }
            let item = &tree.nodes[node];
            let written_out;
            let (source, tokens) = if item.is_generated {
                let settings = tree.settings(tree.crate_of(node));
                written_out = SourceFile::parse(
                    &tree.source(item.module).path,
                    token::render(&item.tokens),
                    settings,
                )?;
                (&written_out, &written_out.tokens)
            } else {
                (tree.source(item.module), &item.tokens)
            };
            let mut edits = Edits::new(source);
            self.definition(node, tokens, true, &mut edits);
            let rules = edits.apply(&token::span(&Attribute::skip(tokens)[3..]));
            let (hidden, name, conditions) =
                (self.exported_name(export), spelled(&item.name), self.conditions(export));
            text += &format!("{conditions}#[macro_export]\nmacro_rules! {hidden} {rules}\n");
            let alias = if hidden == name { String::new() } else { format!(" as {name}") };
            text += &format!("{conditions}pub use crate::{hidden}{alias};\n\n");
        }
        Ok(text)
    }

    /// Imports for what `#[macro_use] extern crate` made visible. Only an import by name may shadow
    /// one of std's macros.
    pub(super) fn macro_use_imports(&self, module: ModuleId) -> String {
        let tree = self.tree;
        let mut text = String::new();
        for (name, (krate, targets)) in self.live.by_macro_use.get(&module).into_iter().flatten() {
            let name = spelled(name);
            for &target in targets {
                text += &match target {
                    Target::Node(node) if matches!(tree.nodes[node].kind, NodeKind::Export(_)) => {
                        let (conditions, hidden) =
                            (self.conditions(node), self.exported_name(node));
                        format!(
                            "\n{conditions}#[allow(unused_imports)]\nuse crate::{hidden} as {name};\n"
                        )
                    }
                    Target::Foreign(_) | Target::Standard => {
                        format!("\nuse {}::{name};\n", self.path_of(*krate))
                    }
                    _ => continue,
                };
            }
        }
        text
    }
}
