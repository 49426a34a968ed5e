//! One parsed file, with its disabled code taken out.

use super::cfg::Settings;
use super::cfg_macros;
use super::token::{self, Bytes, Kind, Token};
use crate::model::note::Place;
use crate::os::files;
use anyhow::{Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// Deeper brackets could overflow the stack of the parser, which is recursive.
const MAX_NESTING: usize = 1000;

pub const SITE_MARK: &str = "©leetcode";

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// Without the tokens in `disabled`.
    pub tokens: Vec<Token>,
    pub disabled: Vec<Bytes>,
}

impl SourceFile {
    pub fn parse(path: &Path, text: String, settings: Settings) -> Result<SourceFile> {
        let mut text = without_site_marks(&text);
        loop {
            let stream = lex(&text, path)?;
            let file: syn::File =
                syn::parse2(stream.clone()).map_err(|error| at_span(path, error.span(), &error))?;
            let mut tokens = token::convert(stream);
            if let Some(plainer) = cfg_macros::expand_one(&text, &file, &tokens) {
                text = plainer;
                continue;
            }
            let mut finder =
                DisabledFinder { settings, tokens: &tokens, suspect: false, found: Vec::new() };
            finder.visit_file(&file);
            let disabled = finder.found;
            prune(&mut tokens, &disabled);
            return Ok(SourceFile { path: path.into(), text, tokens, disabled });
        }
    }

    pub fn tokens_in(&self, bytes: &Bytes) -> &[Token] {
        let (list, indices) = token::locate(&self.tokens, bytes);
        &list[indices]
    }

    pub fn place(&self, byte: usize) -> Place {
        Place { file: self.path.clone(), line: token::line_of(&self.text, byte) }
    }
}

/// What is copied from LeetCode may end in the site's name, and a class's stub ends in a doc
/// comment, which rustc refuses with no item after it. All lines keep their numbers.
pub fn without_site_marks(text: &str) -> String {
    let mut text =
        text.trim_end().strip_suffix(SITE_MARK).map_or(text.into(), |code| format!("{code}\n"));
    let code = text.trim_end().strip_suffix("*/");
    if let Some((before, comment)) = code.and_then(|code| code.rsplit_once("/**"))
        && before.trim_end_matches([' ', '\t']).ends_with('\n')
        && !comment.contains("*/")
        && !comment.contains("/*")
    {
        text.replace_range(before.len()..before.len() + 3, "/* ");
    }
    text
}

fn at_span(path: &Path, span: proc_macro2::Span, why: &dyn std::fmt::Display) -> anyhow::Error {
    anyhow!("{}:{}:{}: {why}", files::shown(path), span.start().line, span.start().column + 1)
}

pub fn lex(text: &str, path: &Path) -> Result<TokenStream> {
    let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
        at_span(path, error.span(), &"an unclosed bracket, string or comment")
    })?;
    let mut open = vec![stream.clone().into_iter()];
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(group)) if open.len() > MAX_NESTING => {
                let why = format!("brackets are nested more than {MAX_NESTING} deep");
                return Err(at_span(path, group.span(), &why));
            }
            Some(TokenTree::Group(group)) => open.push(group.stream().into_iter()),
            Some(_) => {}
            None => _ = open.pop(),
        }
    }
    Ok(stream)
}

struct DisabledFinder<'a> {
    settings: Settings<'a>,
    tokens: &'a [Token],
    /// The innermost node holds an attribute that may disable it. Spans are slow to compute.
    suspect: bool,
    found: Vec<Bytes>,
}

impl DisabledFinder<'_> {
    fn check(&mut self, node: &impl Spanned, descend: impl FnOnce(&mut Self)) {
        let outer = std::mem::take(&mut self.suspect);
        descend(self);
        if std::mem::replace(&mut self.suspect, outer) {
            let (list, mut own) = token::locate(self.tokens, &node.span().byte_range());
            if self.settings.disables(&list[own.clone()]) {
                own.end += usize::from(list.get(own.end).is_some_and(|next| next.is_punct(',')));
                self.found.push(token::span(&list[own]));
            }
        }
    }
}

macro_rules! check_nodes {
    ($($method:ident: $node:ident),*) => {$(
        fn $method(&mut self, node: &syn::$node) {
            self.check(node, |finder| visit::$method(finder, node));
        }
    )*};
}

impl Visit<'_> for DisabledFinder<'_> {
    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.suspect |= ["cfg", "test", "bench"].iter().any(|name| attribute.path().is_ident(name));
    }

    check_nodes!(visit_item: Item, visit_impl_item: ImplItem, visit_trait_item: TraitItem, visit_stmt: Stmt,
        visit_field: Field, visit_field_value: FieldValue, visit_variant: Variant, visit_arm: Arm);
}

fn prune(tokens: &mut Vec<Token>, disabled: &[Bytes]) {
    tokens.retain(|token| !disabled.iter().any(|bytes| bytes.contains(&token.at.start)));
    for token in tokens {
        if let Kind::Group(_, inside) = &mut token.kind
            && disabled.iter().any(|bytes| token.at.contains(&bytes.start))
        {
            prune(Rc::make_mut(inside), disabled);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::without_site_marks;

    #[test]
    fn only_a_doc_comment_at_the_very_end_becomes_a_plain_one() {
        let stub = "/** a */\nfn f() {}\n/**\n * b\n */©leetcode\r\n";
        assert_eq!(without_site_marks(stub), "/** a */\nfn f() {}\n/* \n * b\n */\n");
        for kept in
            ["const A: &str = \"\n/**\";\n/* a */", "const A: &str = \"a/**\"; // */", "\n/**/"]
        {
            assert_eq!(without_site_marks(kept), kept);
        }
    }
}
