//! What must change in kept code when a crate becomes a module, perhaps of another edition: paths,
//! visibilities and a few words.

use super::Emitter;
use super::edits::Edits;
use crate::rust::bundle::graph::{CrateId, Provision, SOLUTION};
use crate::rust::bundle::macros;
use crate::rust::bundle::tree::resolve::{Space, Target};
use crate::rust::bundle::tree::{ModuleId, NodeId, NodeKind, TOP};
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::imports;
use crate::rust::syntax::token::{self, Token};

pub struct Rewriter<'a, 's> {
    pub emitter: &'a Emitter<'a>,
    /// The item that is rewritten.
    pub node: NodeId,
    pub module: ModuleId,
    /// The crate that the code ends up in, which for a macro is its caller's.
    pub caller: CrateId,
    pub edits: &'a mut Edits<'s>,
    /// For `#[macro_export(local_inner_macros)]`.
    pub qualifies_macros: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Context {
    pub in_use: bool,
    pub in_macro: bool,
    /// In the braces of `prefix::{...}`, where no path starts.
    pub after_prefix: bool,
}

impl Rewriter<'_, '_> {
    pub fn tokens(&mut self, tokens: &[Token]) {
        self.walk(tokens, Context::default());
    }

    /// The crate that the code was written in.
    fn home(&self) -> CrateId {
        self.emitter.tree.modules[self.module].krate
    }

    /// Whether the code was written before `edition`, and will be compiled in it or a later one.
    pub(super) fn moves_up_to(&self, edition: u16) -> bool {
        self.emitter.tree.crates[self.home()].edition < edition
            && edition <= self.emitter.tree.judges_edition
    }

    pub(super) fn walk(&mut self, tokens: &[Token], mut context: Context) {
        let mut i = 0;
        while let Some(token) = tokens.get(i) {
            if let Some(attribute) = Attribute::first_of(&tokens[i..]) {
                i += attribute.token_count;
                self.attribute(&attribute, &tokens[i..], context);
                continue;
            }
            if let Some(length) = self.extern_crate(&tokens[i..]) {
                i += length;
                continue;
            }
            let before = |back: usize| i.checked_sub(back).map(|at| &tokens[at]);
            let called = (i >= 2 && token::is_macro_call(tokens, i - 2))
                .then(|| tokens[i - 2].word())
                .flatten();
            context.in_use = !token.is_punct(';')
                && (context.in_use || imports::at_start(&tokens[i..]).is_some());
            if token.word().is_some() {
                if !before(1).is_some_and(|t| t.is_punct('$')) {
                    self.word(tokens, i, context);
                }
            } else if called == Some("cfg") {
                self.condition(token.children());
            } else if called != Some("stringify") {
                let is_definition = i >= 3 && token::macro_definition(&tokens[i - 3..]).is_some();
                let inner = Context {
                    in_macro: context.in_macro || called.is_some() || is_definition,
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
        if let Some((length, new)) = self.reworded(tokens, i) {
            return self.edits.replace(token::span(&tokens[i..i + length]), new);
        }
        if !imports::is_segment(&tokens[i]) {
            return;
        }
        let (word, next) = (tokens[i].word().unwrap_or(""), tokens.get(i + 1));
        let separator = i.checked_sub(1).filter(|&at| tokens[at].is_separator());
        let is_method =
            i > 0 && tokens[i - 1].is_punct('.') && !(i > 1 && tokens[i - 2].is_glued());
        if context.after_prefix
            || is_method
            || separator.is_some_and(|at| !imports::opens_path(tokens, at))
        {
            return;
        }
        let is_imported = context.in_use && !(i > 0 && tokens[i - 1].is("as"));
        if (is_imported || next.is_some_and(Token::is_separator) || word == "$crate")
            && let Some(mut new) = self.path_start(word, separator.is_some(), context)
        {
            // `use a_crate;` binds the name that the code knows it by.
            let is_whole_path = !next.is_some_and(|next| next.is_separator() || next.is("as"));
            if is_imported && is_whole_path && !new.ends_with(&format!("::{word}")) {
                new += &format!(" as {word}");
            }
            self.edits.replace(token::span(&tokens[separator.unwrap_or(i)..=i]), new);
        }
    }

    /// The number of tokens at `i` that must be written otherwise, and how; paths apart.
    fn reworded(&self, tokens: &[Token], i: usize) -> Option<(usize, String)> {
        let (word, rest) = (tokens[i].word()?, &tokens[i + 1..]);
        let is_raw = tokens[i].at.len() > word.len();
        let is_fragment_kind = i > 2 && tokens[i - 1].is_punct(':') && tokens[i - 3].is_punct('$');
        let is_extern_block = rest.iter().take(2).any(|t| t.inside('{').is_some());
        match word {
            "gen" if !is_raw && self.moves_up_to(2024) => Some((1, token::spelled(word))),
            "pat" if is_fragment_kind && self.moves_up_to(2021) => Some((1, "pat_param".into())),
            "extern"
                if is_extern_block
                    && self.moves_up_to(2024)
                    && !(i > 0 && tokens[i - 1].is("unsafe")) =>
            {
                Some((1, "unsafe extern".into()))
            }
            // Left as it is, the solution would see it, and might call it in place of another method.
            "pub" if matches!(rest.first()?.inside('(')?, [only] if only.is("crate")) => {
                let own = self.emitter.module_names.get(&self.caller)?;
                Some((2, format!("pub(in crate::{own})")))
            }
            _ if self.qualifies_macros && macros::is_unqualified_call(tokens, i) => {
                Some((1, format!("${}::{word}", self.emitter.path_of(self.home()))))
            }
            _ => None,
        }
    }

    /// What a path must start with in the bundle, if not with `word`.
    pub fn path_start(&self, word: &str, is_absolute: bool, context: Context) -> Option<String> {
        let (emitter, tree) = (self.emitter, self.emitter.tree);
        let is_old_import = emitter.tree.judges_edition == 2015 && context.in_use;
        if let Some(krate) = macros::crate_named_by(word) {
            return Some(format!("${}", emitter.path_of(krate)));
        }
        match word {
            "$crate" => return Some(format!("${}", emitter.path_of(self.home()))),
            "crate" => return Some(emitter.path_of(self.caller)),
            "core" if emitter.tree.judges_edition == 2015 && (context.in_use || is_absolute) => {
                return Some("::std".into());
            }
            "std" | "core" | "alloc" | "self" | "super" => return None,
            _ => {}
        }
        if let Some(export) = self.imported_export(word) {
            return Some(format!("crate::{}", emitter.exported_name(export)));
        }
        let dependency = tree.crates[self.caller].dependencies.get(word);
        if let Some(&krate) =
            dependency.filter(|&&krate| is_absolute || !self.is_shadowed(word, krate, context))
        {
            return self.dependency_path(word, krate, is_absolute, context);
        }
        // The alias reached every module only from a crate's root, and std has it all.
        if self.caller != SOLUTION
            && tree.scopes[self.caller].standard_aliases.iter().any(|alias| alias == word)
        {
            return Some("::std".into());
        }
        let word = token::spelled(word);
        if tree.crates[self.home()].edition == 2015 {
            return (context.in_use || is_absolute)
                .then(|| format!("{}::{word}", emitter.path_of(self.caller)));
        }
        (is_old_import && !is_absolute && self.module != TOP).then(|| format!("self::{word}"))
    }

    /// The library's macro, if the item is a `use` that imports one by this bare name.
    fn imported_export(&self, name: &str) -> Option<NodeId> {
        let tree = self.emitter.tree;
        let is_bare = |child: &&NodeId| matches!(&tree.nodes[**child].kind, NodeKind::Import(import) if import.path == [name]);
        let &import = tree.nodes[self.node].children.iter().find(is_bare)?;
        match *tree.imported_by(import).first()? {
            Target::Node(node)
                if matches!(tree.nodes[node].kind, NodeKind::Export(_))
                    && self.emitter.live.nodes[node] =>
            {
                Some(node).filter(|&node| {
                    tree.crate_of(node) != SOLUTION && tree.nodes[node].name == name
                })
            }
            _ => None,
        }
    }

    /// Whether the module has a name of its own that serves in place of the dependency's.
    fn is_shadowed(&self, name: &str, krate: CrateId, context: Context) -> bool {
        let tree = self.emitter.tree;
        if self.caller != self.home() {
            return false;
        }
        let is_the_crate = |target: &Target| *target == tree.crate_root(krate);
        // `use rand::rand;` does not start at itself.
        let own = tree.nodes[self.node]
            .children
            .iter()
            .copied()
            .find(|&child| tree.nodes[child].name == name);
        let targets = tree.in_module(self.module, name, Space::Types, own).seen.targets;
        let is_alias_at_top = self.module == TOP && !context.in_macro && !targets.is_empty();
        is_alias_at_top || !targets.iter().all(is_the_crate)
    }

    fn dependency_path(
        &self,
        name: &str,
        krate: CrateId,
        is_absolute: bool,
        context: Context,
    ) -> Option<String> {
        let (emitter, tree) = (self.emitter, self.emitter.tree);
        if tree.crates[krate].provision != Provision::Bundled {
            let real = &tree.crates[krate].name;
            return (real != name).then(|| format!("::{real}"));
        }
        // A macro defined at the top may be called from a module.
        let may_move = context.in_macro
            && tree.modules.iter().filter(|module| module.krate == SOLUTION).count() > 1;
        let is_in_scope =
            self.module == TOP && !is_absolute && !may_move && !self.has_inner_module();
        match emitter.module_names.get(&krate) {
            Some(module) if module == name && is_in_scope => None,
            None if krate != SOLUTION => None,
            _ => Some(emitter.path_of(krate)),
        }
    }

    fn has_inner_module(&self) -> bool {
        let node = &self.emitter.tree.nodes[self.node];
        !matches!(node.kind, NodeKind::Module(_)) && token::words(&node.tokens).contains(&"mod")
    }

    /// Rewrites the `extern crate` that `tokens` may start with, and returns its length.
    fn extern_crate(&mut self, tokens: &[Token]) -> Option<usize> {
        let [keyword, word, name, ..] = tokens else { return None };
        let name = name.word().filter(|_| keyword.is("extern") && word.is("crate"))?;
        let (imports, length) = imports::at_start(tokens)?;
        let (tree, alias) = (self.emitter.tree, &imports.first()?.name);
        let krate = if name == "self" {
            Some(&self.caller)
        } else {
            tree.crates[self.caller].dependencies.get(name)
        };
        let new = match krate.map(|&krate| (krate, &tree.crates[krate])) {
            Some((SOLUTION, _)) | None => return Some(length),
            Some((id, krate)) if krate.provision == Provision::Bundled => {
                format!("use {} as {alias}", self.emitter.path_of(id))
            }
            Some((_, krate)) if krate.name != name => {
                format!("extern crate {} as {alias}", krate.name)
            }
            Some(_) => return Some(length),
        };
        self.edits.replace(token::span(&tokens[..length]), new);
        Some(length)
    }
}
