//! `use` lines without their dead parts.

use super::Emitter;
use super::edits::Edits;
use super::rewrite::Context;
use crate::rust::bundle::tree::resolve::Target;
use crate::rust::bundle::tree::{NodeId, NodeKind, TOP};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::imports::{ABSOLUTE, EXTERN, GLOB, Import};
use crate::rust::syntax::token::{self, spelled};

impl Emitter<'_> {
    /// `node` is a `use` or an `extern crate`.
    pub(super) fn imports(&self, node: NodeId, edits: &mut Edits) {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        let mut kept = Vec::new();
        for &child in &item.children {
            if let NodeKind::Import(import) = &tree.nodes[child].kind
                && self.live.nodes[child]
                && !self.is_crates_own_name(child)
            {
                kept.push(import);
            }
        }
        if kept.is_empty() {
            return edits.delete_item(&token::span(&item.tokens));
        }
        let list = &item.item().rest;
        let mut has_empty_list = false;
        token::walk(list, &mut |list, i| {
            has_empty_list |= list[i].inside('{').is_some_and(<[_]>::is_empty)
        });
        let mut rewriter = self.rewriter(node, edits);
        rewriter.tokens(&item.tokens);
        let is_extern = kept[0].path[0] == EXTERN;
        // `{self}` would bind the name of the crate's module.
        let names_crate = kept.iter().any(|import| import.is_self && import.path.len() == 1);
        if !is_extern && (kept.len() < item.children.len() || has_empty_list || names_crate) {
            let context = Context { in_use: true, ..Context::default() };
            let lines = kept.iter().map(|import| {
                segments(import, |word, is_absolute| {
                    rewriter.path_start(word, is_absolute, context)
                })
            });
            let lines: Vec<_> = lines.collect();
            let paths = Vec::from_iter(lines.iter().map(Vec::as_slice));
            edits.replace(token::span(&list[..list.len() - 1]), use_tree(&paths));
        }
        if is_extern
            && item.module == TOP
            && tree.imported_by(item.children[0]).iter().any(|t| matches!(t, Target::Module(_)))
        {
            let start = token::span(Attribute::skip(&item.tokens)).start;
            edits.replace(start..start, "#[allow(unused_imports)] ");
        }
    }

    /// At the top, `use a_crate;` would import the crate's module onto itself.
    fn is_crates_own_name(&self, import: NodeId) -> bool {
        let (tree, node) = (self.tree, &self.tree.nodes[import]);
        let is_named = |(&krate, name): (&usize, &String)| {
            *name == node.name && tree.imported_by(import).contains(&tree.crate_root(krate))
        };
        node.module == TOP && self.module_names.iter().any(is_named)
    }
}

/// The import's path as the bundle spells it. The last segment carries any `as`.
fn segments(import: &Import, start: impl Fn(&str, bool) -> Option<String>) -> Vec<String> {
    let is_absolute = import.path[0] == ABSOLUTE;
    let mut all: Vec<String> =
        import.path[usize::from(is_absolute)..].iter().map(|word| spelled(word)).collect();
    if let Some(first) = all.first_mut() {
        let as_written = if is_absolute { format!("::{first}") } else { first.clone() };
        *first = start(first, is_absolute).unwrap_or(as_written);
    }
    let name = spelled(&import.name);
    let is_renamed = all.last().is_some_and(|last| last.rsplit("::").next() != Some(&name));
    if import.name == GLOB {
        all.push(name);
        return all;
    }
    if import.is_self {
        all.push("self".into());
    }
    if let Some(last) = all.last_mut().filter(|_| is_renamed) {
        *last += &format!(" as {name}");
    }
    all
}

/// The paths as one tree, in their order.
fn use_tree(paths: &[&[String]]) -> String {
    let mut entries = Vec::new();
    for group in paths.chunk_by(|a, b| a.len() > 1 && b.len() > 1 && a[0] == b[0]) {
        let tails = Vec::from_iter(group.iter().map(|path| &path[1..]));
        entries.push(match tails[..] {
            [[]] => group[0][0].clone(),
            _ => format!("{}::{}", group[0][0], use_tree(&tails)),
        });
    }
    match &entries[..] {
        [only] if only != "self" && !only.starts_with("self as ") => only.clone(),
        _ => format!("{{{}}}", entries.join(", ")),
    }
}
