//! Small questions about Rust tokens.

use proc_macro2::{Delimiter, TokenTree};

/// The path that `tokens` start with, and how many of them it takes.
pub fn path_at(tokens: &[TokenTree]) -> (String, usize) {
    let (mut path, mut len) = (tokens[0].to_string(), 1);
    while let [first, second, TokenTree::Ident(name), ..] = &tokens[len..]
        && is(first, ":")
        && is(second, ":")
    {
        path += &format!("::{name}");
        len += 3;
    }
    (path, len)
}

pub fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

/// Whether `text` stands before the last `skipped` tokens.
pub fn ends_with(tokens: &[TokenTree], text: &str, skipped: usize) -> bool {
    tokens.iter().rev().nth(skipped).is_some_and(|token| is(token, text))
}

pub fn children(token: &TokenTree) -> Vec<TokenTree> {
    match token {
        TokenTree::Group(group) => group.stream().into_iter().collect(),
        _ => Vec::new(),
    }
}

/// After one dot; two make a range.
pub fn is_method(before: &[TokenTree]) -> bool {
    ends_with(before, ".", 0) && !ends_with(before, ".", 1)
}

pub fn is_test_attribute(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket
        && matches!(&*group.stream().to_string().replace(' ', ""), "test" | "cfg(test)"))
}

pub fn ends_item(token: &TokenTree) -> bool {
    is(token, ";")
        || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
