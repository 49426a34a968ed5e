//! What must change in kept code when a crate becomes a module: paths and attributes.

use super::edits::Edits;
use crate::bundle::crates::{CrateId, Fate, SOLUTION};
use crate::bundle::proconio;
use crate::bundle::shake::resolve::{Resolver, Target};
use crate::bundle::syntax::cfg::{Condition, Settings};
use crate::bundle::syntax::imports;
use crate::bundle::syntax::mentions::Space;
use crate::bundle::syntax::token::{self, Attribute, Token};
use crate::bundle::tree::{ModuleId, NodeId, TOP, Tree};
use cargo_metadata::Edition;
use std::collections::BTreeMap;

pub struct Rewriter<'a, 's> {
    pub tree: &'a Tree,
    pub module_names: &'a BTreeMap<CrateId, String>,
    pub module: ModuleId,
    pub edits: &'a mut Edits<'s>,
    /// For `#[macro_export(local_inner_macros)]`.
    pub qualifies_macros: bool,
}

#[derive(Clone, Copy, Default)]
struct Context {
    in_use: bool,
    in_macro: bool,
    /// In the braces of `prefix::{...}`, where no path starts.
    after_prefix: bool,
}

impl Rewriter<'_, '_> {
    pub fn tokens(&mut self, tokens: &[Token]) {
        self.walk(tokens, Context::default());
    }

    fn krate(&self) -> CrateId {
        self.tree.modules[self.module].krate
    }

    fn settings(&self) -> Settings<'_> {
        self.tree.settings(self.module)
    }

    fn walk(&mut self, tokens: &[Token], mut context: Context) {
        let mut i = 0;
        while let Some(token) = tokens.get(i) {
            if let Some(attribute) = Attribute::first_of(&tokens[i..]) {
                i += attribute.token_count;
                self.attribute(&attribute, &tokens[i..], context);
                continue;
            }
            let before = |back: usize| i.checked_sub(back).map(|at| &tokens[at]);
            let follows = |mark| before(1).is_some_and(|t| t.is_mark(mark));
            context.in_use =
                !token.is_mark(';') && (context.in_use || imports::tree_at(&tokens[i..]).is_some());
            if token.word().is_some() && !follows('$') {
                self.word(tokens, i, context);
            } else if follows('!') && before(2).is_some_and(|t| t.is("cfg")) {
                self.condition(token.children());
            } else {
                let inner = Context {
                    in_macro: context.in_macro
                        || follows('!')
                        || before(2).is_some_and(|t| t.is_mark('!')),
                    after_prefix: context.in_use
                        && (context.after_prefix || before(1).is_some_and(Token::is_separator)),
                    ..context
                };
                self.walk(token.children(), inner);
            }
            i += 1;
        }
    }

    fn word(&mut self, tokens: &[Token], i: usize, context: Context) {
        let (token, word) = (&tokens[i], tokens[i].word().unwrap_or(""));
        let (krate, next) = (&self.tree.crates[self.krate()], tokens.get(i + 1));
        if word == "gen" && token.at.len() == 3 && krate.package.edition < Edition::E2024 {
            return self.edits.replace(token.at.clone(), "r#gen");
        }
        let separator = i.checked_sub(1).filter(|&at| tokens[at].is_separator());
        if context.after_prefix
            || separator.is_some_and(|at| !imports::opens_path(tokens, at))
            || (i > 0 && tokens[i - 1].is_mark('.') && !(i > 1 && tokens[i - 2].is_mark('.')))
        {
            return;
        }
        let own = self.module_names.get(&self.krate());
        let at = token::span(&tokens[separator.unwrap_or(i)..=i]);
        let starts_path = next.is_some_and(Token::is_separator)
            || (context.in_use
                && !matches!(word, "use" | "as")
                && !(i > 0 && tokens[i - 1].is("as")));
        let new = match (word, own) {
            ("$crate", Some(own)) => format!("$crate::{own}"),
            ("crate", Some(own)) if starts_path => format!("crate::{own}"),
            (_, Some(own))
                if self.qualifies_macros
                    && next.is_some_and(|t| t.is_mark('!'))
                    && self.tree.scopes[self.krate()].macros.contains_key(word) =>
            {
                format!("$crate::{own}::{word}")
            }
            _ if !starts_path => return,
            _ if krate.dependencies.contains_key(word) => {
                match self.dependency_path(word, separator.is_some(), context) {
                    Some(path) => path,
                    None => return,
                }
            }
            ("std" | "core" | "alloc" | "self" | "super", _) => return,
            // The alias reached every module only from a crate's root, and std has it all.
            (_, Some(_))
                if self.tree.scopes[self.krate()]
                    .standard_aliases
                    .iter()
                    .any(|alias| alias == word) =>
            {
                "::std".into()
            }
            (_, Some(own))
                if krate.package.edition == Edition::E2015
                    && (context.in_use || separator.is_some()) =>
            {
                format!("crate::{own}::{word}")
            }
            _ => return,
        };
        self.edits.replace(at, new);
    }

    /// How code in this module reaches the dependency that it calls `name`.
    fn dependency_path(&self, name: &str, is_absolute: bool, context: Context) -> Option<String> {
        let &krate = self.tree.crates[self.krate()].dependencies.get(name)?;
        let is_other_module = |target| matches!(target, Target::Module(found) if Some(found) != self.tree.scopes[krate].root);
        let local = Resolver::new(self.tree).name(self.module, self.module, name, Space::Items);
        if !is_absolute && local.iter().any(|route| is_other_module(route.target)) {
            return None;
        }
        // A macro defined at the top may be called from a module.
        let may_move = context.in_macro
            && self.tree.modules.iter().filter(|module| module.krate == SOLUTION).count() > 1;
        match (&self.tree.crates[krate].fate, self.module_names.get(&krate)) {
            (Fate::Supplied(supplied), _) if supplied.name != name => {
                Some(format!("::{}", supplied.name))
            }
            (_, Some(module))
                if self.module != TOP || is_absolute || may_move || module != name =>
            {
                Some(format!("crate::{module}"))
            }
            _ => None,
        }
    }

    pub fn extern_crate(&mut self, node: NodeId) {
        let (tree, item) = (self.tree, &self.tree.nodes[node]);
        let alias = item.children.first().map_or(&item.name, |&import| &tree.nodes[import].name);
        let visibility = if item.is_private { "" } else { "pub(crate) " };
        match tree.crates[self.krate()]
            .dependencies
            .get(&item.name)
            .and_then(|krate| self.module_names.get(krate))
        {
            Some(module) if self.module == TOP && module == alias => {
                self.edits.delete_item(&item.at)
            }
            Some(module) => self.edits.replace(
                item.at.clone(),
                format!("#[allow(unused_imports)]\n{visibility}use crate::{module} as {alias};"),
            ),
            None if self.module == TOP => {}
            // Without its attributes: `#[macro_use]` is allowed at the real root only.
            None => self.edits.replace(
                item.at.clone(),
                format!("{visibility}extern crate {} as {alias};", item.name),
            ),
        }
    }

    fn condition(&mut self, predicate: &[Token]) {
        let text = self.settings().evaluate(predicate).text().to_string();
        if !predicate.is_empty() {
            self.edits.replace(token::span(predicate), text);
        }
    }

    fn attribute(&mut self, attribute: &Attribute, item: &[Token], context: Context) {
        let is_library = self.krate() != SOLUTION;
        let is_comment = self.settings().text[attribute.at.clone()].starts_with('/');
        let (predicate, wrapped) =
            match attribute.arguments().iter().position(|token| token.is_mark(',')) {
                Some(comma) => {
                    (&attribute.arguments()[..comma], &attribute.arguments()[comma + 1..])
                }
                None => (attribute.arguments(), &[][..]),
            };
        let is_crate_level =
            attribute.is_inner && is_library && self.tree.parent(self.module).is_none();
        let drop = match attribute.name {
            "doc" => !self.tree.is_verbatim(self.module) && (is_comment || !context.in_macro),
            "cfg" | "cfg_attr" if context.in_macro => {
                self.condition(predicate);
                false
            }
            _ if context.in_macro => false,
            "path" => true,
            "macro_export" | "deny" | "forbid" | "warn" | "clippy" | "non_exhaustive" => is_library,
            "allow" if matches!(attribute.arguments(), [tool, _, _] if tool.is("clippy")) => {
                is_library
            }
            _ if is_crate_level => true,
            "cfg" | "cfg_attr" => {
                self.condition(predicate);
                let is_spent =
                    wrapped.first().is_some_and(|token| token.is("doc") || token.is("path"));
                is_spent
                    || matches!(self.settings().evaluate(predicate), Condition::Known(value) if value == (attribute.name == "cfg"))
            }
            _ => proconio::expand(self.tree, attribute, item, self.edits),
        };
        if drop {
            self.edits.delete_attribute(&attribute.at);
        } else if !attribute.name.starts_with("cfg") {
            self.walk(attribute.content, context);
        }
    }
}
