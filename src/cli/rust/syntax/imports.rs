//! Paths, and `use` trees flattened.

use super::token::{self, Bytes, Token};

/// The first segment of a path that starts with `::`.
pub const ABSOLUTE: &str = "::";
/// The first segment of the path that an `extern crate` imports.
pub const EXTERN: &str = "extern";
pub const GLOB: &str = "*";

#[derive(Clone, Default)]
pub struct Import {
    pub path: Vec<String>,
    /// The name that it binds, or `GLOB`.
    pub name: String,
    /// It is written `path::{self}`, and so imports no function or macro of that name.
    pub is_self: bool,
    /// Its own part of the tree, without the prefixes that it shares.
    pub at: Bytes,
}

/// The imports of the `use` or `extern crate` that `tokens` starts with, and its number of tokens.
pub fn at_start(tokens: &[Token]) -> Option<(Vec<Import>, usize)> {
    let (start, path) = match tokens {
        // `use<T>` is a bound.
        [first, next, ..] if first.is("use") && !next.is_punct('<') => (1, Vec::new()),
        [first, next, ..] if first.is("extern") && next.is("crate") => (2, vec![EXTERN.into()]),
        _ => return None,
    };
    let tree = tokens[start..].split(|token| token.is_punct(';')).next()?;
    let mut all = Vec::new();
    collect(tree, Import { path, ..Import::default() }, &mut all);
    Some((all, start + tree.len()))
}

fn collect(tree: &[Token], mut import: Import, all: &mut Vec<Import>) {
    import.at = token::span(tree);
    for (i, token) in tree.iter().enumerate() {
        match token.word() {
            Some("as") => {
                import.name = tree.get(i + 1).and_then(Token::word).unwrap_or("_").into();
                break;
            }
            Some("self") if !import.name.is_empty() => import.is_self = true,
            Some(word) => {
                import.path.push(word.into());
                import.name = word.into();
            }
            None if token.is_separator() && import.path.is_empty() => {
                import.path.push(ABSOLUTE.into())
            }
            None if token.is_separator() => {}
            // `use a::$name` in a macro may import anything from `a`.
            None if token.is_punct('*') || token.is_punct('$') => {
                import.name = GLOB.into();
                break;
            }
            None => {
                let entries = token.children().split(|token| token.is_punct(','));
                for entry in entries.filter(|entry| !entry.is_empty()) {
                    collect(entry, import.clone(), all);
                }
                return;
            }
        }
    }
    if !import.path.is_empty() {
        all.push(import);
    }
}

/// The path `a::b::c` that `tokens` starts with, and what follows it.
pub fn path_at_start(tokens: &[Token]) -> (Vec<String>, &[Token]) {
    let (mut path, mut rest) = match tokens {
        [first, rest @ ..] if first.is_separator() => (vec![ABSOLUTE.to_string()], rest),
        _ => (Vec::new(), tokens),
    };
    while let Some(word) = rest.first().and_then(Token::word) {
        path.push(word.into());
        rest = &rest[1..];
        match rest {
            [separator, next, ..] if separator.is_separator() && next.word().is_some() => {
                rest = &rest[1..]
            }
            _ => break,
        }
    }
    (path, rest)
}

/// Whether the token is a word that a path can hold, unlike the `as` of `as ::std::X`.
pub fn is_segment(token: &Token) -> bool {
    token.name().is_some_and(|name| name != "dyn")
        || ["self", "Self", "super", "crate"].iter().any(|word| token.is(word))
}

/// Whether the `::` at `tokens[i]` opens a path, rather than continuing one.
pub fn opens_path(tokens: &[Token], i: usize) -> bool {
    let Some(before) = i.checked_sub(1).map(|at| &tokens[at]) else {
        return true;
    };
    match before.word() {
        Some(_) => !is_segment(before),
        // `<T>::name` continues, while `-> ::name` and `impl<T> ::name` open.
        None => !before.is_punct('>') || before.at.end != tokens[i].at.start,
    }
}
