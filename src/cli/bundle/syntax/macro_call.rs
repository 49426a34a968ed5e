//! A guess, on the generous side, at what a macro call in item position expands to.

use super::token::{self, Token};

#[derive(Default)]
pub struct Expansion<'a> {
    pub names: Vec<&'a str>,
    /// It defines something under a name from its arguments.
    pub names_from_arguments: bool,
    /// For each `impl`, its trait and type.
    pub impl_headers: Vec<&'a [Token]>,
    pub calls: Vec<&'a str>,
}

impl<'a> Expansion<'a> {
    /// Adds the right-hand sides of a `macro_rules!` body.
    pub fn add_rules(&mut self, rules: &'a [Token]) {
        for window in rules.windows(3).filter(|w| w[0].is_mark('=') && w[1].is_mark('>')) {
            self.add_items(window[2].children());
        }
    }

    pub fn add_items(&mut self, tokens: &'a [Token]) {
        let mut i = 0;
        while let Some(token) = tokens.get(i) {
            let rest = &tokens[i + 1..];
            let until_end = rest
                .iter()
                .position(|t| t.is_mark(';') || t.inside('{').is_some())
                .unwrap_or(rest.len());
            match (token.word(), rest) {
                (Some("const"), [next, ..]) if next.is("fn") || next.is("unsafe") => {}
                (
                    Some(
                        "struct" | "enum" | "union" | "trait" | "type" | "fn" | "const" | "static"
                        | "mod",
                    ),
                    _,
                ) => {
                    match rest.iter().find(|t| !t.is("mut") && !t.is("ref")).and_then(Token::word) {
                        Some(name) => self.names.push(name),
                        None => self.names_from_arguments = true,
                    }
                    i += until_end + 1;
                }
                (Some("impl"), _) => {
                    self.impl_headers.push(impl_header(&rest[..until_end]));
                    i += until_end + 1;
                }
                (Some(name), [bang, ..]) if bang.is_mark('!') => self.calls.push(name),
                _ if token.inside('[').is_none() => self.add_items(token.children()),
                _ => {}
            }
            i += 1;
        }
    }
}

/// What follows `impl`, without its generic parameters and its `where` clause.
pub fn impl_header(tokens: &[Token]) -> &[Token] {
    let mut depth = 0;
    let generics = tokens.iter().enumerate().position(|(i, token)| {
        let is_arrow = i > 0 && tokens[i - 1].is_mark('-');
        depth += i32::from(token.is_mark('<')) - i32::from(token.is_mark('>') && !is_arrow);
        depth == 0
    });
    let start = generics.filter(|&end| end > 0).map_or(0, |end| end + 1);
    tokens[start..].split(|token| token.is("where")).next().unwrap_or(&[])
}

pub fn words(tokens: &[Token]) -> Vec<&str> {
    let mut all = Vec::new();
    token::walk(tokens, &mut |rest| all.extend(rest[0].word()));
    all
}
