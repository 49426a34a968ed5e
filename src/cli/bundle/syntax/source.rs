//! One parsed file, with its `include!`s pasted in and its disabled code taken out.

use super::cfg::Settings;
use super::cfg_macros;
use super::token::{self, Bytes, Kind, Token};
use crate::{files, text};
use anyhow::{Result, anyhow, ensure};
use proc_macro2::{Literal, TokenStream};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

const MAX_INCLUDE_DEPTH: u32 = 16;

pub struct Source {
    pub path: PathBuf,
    pub text: String,
    /// Without the tokens in `disabled`.
    pub tokens: Vec<Token>,
    pub disabled: Vec<Bytes>,
}

impl Source {
    pub fn parse(path: &Path, features: &BTreeSet<String>) -> Result<(Source, syn::File)> {
        Source::parse_text(path, read_with_includes(path, 0)?, features)
    }

    fn parse_text(
        path: &Path,
        text: String,
        features: &BTreeSet<String>,
    ) -> Result<(Source, syn::File)> {
        let stream = lex(&text, path)?;
        let file: syn::File =
            syn::parse2(stream.clone()).map_err(|error| at_span(path, error.span(), &error))?;
        let tokens = token::convert(stream);
        if let Some(plainer) = cfg_macros::expand_one(&text, &file, &tokens) {
            return Source::parse_text(path, plainer, features);
        }
        let mut finder = DisabledFinder {
            settings: Settings { features, text: &text },
            tokens: &tokens,
            suspect: false,
            found: Vec::new(),
        };
        finder.visit_file(&file);
        let found = finder.found;
        let mut source = Source { path: path.into(), text, tokens, disabled: Vec::new() };
        source.disable(found);
        Ok((source, file))
    }

    pub fn disable(&mut self, parts: Vec<Bytes>) {
        prune(&mut self.tokens, &parts);
        self.disabled.extend(parts);
    }

    pub fn tokens_in(&self, bytes: &Bytes) -> &[Token] {
        let (list, indices) = token::locate(&self.tokens, bytes);
        &list[indices]
    }

    /// "FILE:LINE", for messages.
    pub fn place(&self, byte: usize) -> String {
        format!(
            "{}:{}",
            files::shown(&self.path),
            text::count_lines(&self.text.as_bytes()[..byte]) + 1
        )
    }
}

fn at_span(path: &Path, span: proc_macro2::Span, why: &dyn std::fmt::Display) -> anyhow::Error {
    anyhow!("{}:{}:{}: {why}", files::shown(path), span.start().line, span.start().column + 1)
}

fn lex(text: &str, path: &Path) -> Result<TokenStream> {
    text.parse().map_err(|error: proc_macro2::LexError| {
        at_span(path, error.span(), &"an unclosed bracket, string or comment")
    })
}

/// A file that is missing stays an `include`: it is an error only if live code needs it.
fn read_with_includes(path: &Path, depth: u32) -> Result<String> {
    ensure!(depth < MAX_INCLUDE_DEPTH, "{} includes itself", files::shown(path));
    let mut text = files::read_text(path)?;
    if text.starts_with("#!/") {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    if !text.contains("include") {
        return Ok(text);
    }
    let (tokens, mut calls) = (token::convert(lex(&text, path)?), Vec::new());
    token::walk(&tokens, &mut |rest| {
        if let [name, bang, arguments, ..] = rest
            && let Some(name @ ("include" | "include_str" | "include_bytes")) = name.word()
            && bang.is_mark('!')
            && let Some(file) = arguments.children().first().and_then(Token::string)
        {
            calls.push((name, path.with_file_name("").join(file), rest));
        }
    });
    for (name, file, call) in calls.into_iter().rev().filter(|(_, file, _)| file.is_file()) {
        let mut at = token::span(&call[..3]);
        let pasted = match name {
            "include_str" => Literal::string(&std::fs::read_to_string(file)?).to_string(),
            "include_bytes" => Literal::byte_string(&std::fs::read(file)?).to_string(),
            _ => match read_with_includes(&file, depth + 1)? {
                code if syn::parse_str::<syn::Expr>(&code).is_ok() => format!("({code}\n)"),
                items => {
                    at.end = call
                        .get(3)
                        .filter(|next| next.is_mark(';'))
                        .map_or(at.end, |next| next.at.end);
                    items + "\n"
                }
            },
        };
        if let Some(prefix) = ["::std::", "::core::", "std::", "core::"]
            .iter()
            .find(|p| text[..at.start].ends_with(**p))
        {
            at.start -= prefix.len();
        }
        text.replace_range(at, &pasted);
    }
    Ok(text)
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
                own.end += usize::from(list.get(own.end).is_some_and(|next| next.is_mark(',')));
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
            prune(inside, disabled);
        }
    }
}
