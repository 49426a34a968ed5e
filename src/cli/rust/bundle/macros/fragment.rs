//! How many tokens a macro's `$x:expr`, `$t:ty` and so on take.

use crate::rust::syntax::items;
use crate::rust::syntax::token::{self, Kind, Token};
use syn::parse::{ParseStream, Parser};

const KINDS: [&str; 14] = [
    "block",
    "expr",
    "expr_2021",
    "ident",
    "item",
    "lifetime",
    "literal",
    "meta",
    "pat",
    "pat_param",
    "path",
    "tt",
    "ty",
    "vis",
];

/// What `written` means in a macro of this edition. `None` for `stmt`, whose end we cannot find.
pub fn kind(written: &str, edition: u16) -> Option<&'static str> {
    match written {
        "pat" if edition < 2021 => Some("pat_param"),
        "expr" if edition < 2024 => Some("expr_2021"),
        _ => KINDS.into_iter().find(|kind| *kind == written),
    }
}

/// The tokens as later macros see them.
pub fn wrap(kind: &str, taken: &[Token]) -> Vec<Token> {
    let kind = match kind {
        "ident" | "lifetime" | "tt" => return taken.to_vec(),
        "expr_2021" => "expr",
        "pat_param" => "pat",
        other => other,
    };
    let inside = match taken {
        [Token { kind: Kind::Fragment(_, inside), .. }] => inside.clone(),
        _ => taken.to_vec().into(),
    };
    vec![Token { kind: Kind::Fragment(kind.into(), inside), at: token::span(taken) }]
}

/// The marks of an operator such as `..=` are one token tree.
pub fn tree_length(input: &[Token]) -> Option<usize> {
    Some(input.iter().position(|token| !token.is_glued())? + 1)
}

pub fn length(kind: &str, input: &[Token]) -> Option<usize> {
    let first = input.first()?;
    let given = match &first.kind {
        Kind::Fragment(given, _) => Some(&**given),
        _ => None,
    };
    let one_if = |fits: bool| fits.then_some(1);
    match (kind, given) {
        ("tt", _) => tree_length(input),
        ("ident", _) => one_if(first.word().is_some_and(|w| w != "_" && !w.starts_with('\''))),
        ("lifetime", _) => one_if(first.word().is_some_and(|word| word.starts_with('\''))),
        ("vis", Some("vis")) | ("item", Some("item")) | ("block", Some("block")) => Some(1),
        ("vis", _) => Some(items::visibility_length(input)),
        ("block", _) => one_if(first.inside('{').is_some()),
        ("literal", Some("literal" | "expr")) => {
            one_if(length(kind, first.children()) == Some(first.children().len()))
        }
        ("literal", _) if first.is_punct('-') => Some(length(kind, &input[1..])? + 1),
        ("literal", _) => {
            one_if(matches!(first.kind, Kind::Literal(_)) || first.is("true") || first.is("false"))
        }
        ("expr_2021", None) if first.is("_") || first.is("const") => None,
        ("expr" | "expr_2021", None) if first.is("let") => None,
        ("expr" | "expr_2021", Some("expr" | "literal" | "path" | "block"))
        | ("ty" | "path", Some("ty" | "path"))
        | ("meta", Some("meta" | "path" | "ty"))
        | ("pat" | "pat_param", Some("pat" | "literal" | "path" | "expr" | "ty"))
        | ("item", Some("vis"))
        | (_, None) => parsed_length(kind, input),
        _ => None,
    }
}

/// Asks syn. It gets the tokens up to a comma or semicolon, and more only while they do not parse,
/// so that a long list takes linear time.
fn parsed_length(kind: &str, input: &[Token]) -> Option<usize> {
    const MAX_ATTEMPTS: usize = 32;
    let (mut text, mut starts, mut attempts) = (String::new(), Vec::new(), 0);
    for (i, token) in input.iter().enumerate() {
        starts.push(text.len());
        text += &outline(token, i > 0 && input[i - 1].is("pub"));
        if !token.is_glued() {
            text.push(' ');
        }
        if token.is_punct(',') || token.is_punct(';') || i + 1 == input.len() {
            if let Ok(end) = (|stream: ParseStream| end_of(kind, stream)).parse_str(&text) {
                return Some(starts.partition_point(|&start| start < end.unwrap_or(text.len())));
            }
            attempts += 1;
            if token.is_punct(';') || attempts == MAX_ATTEMPTS {
                break;
            }
        }
    }
    None
}

/// The byte where the next token after one fragment starts, if there is one.
fn end_of(kind: &str, stream: ParseStream) -> syn::Result<Option<usize>> {
    match kind {
        "ty" => _ = stream.parse::<syn::Type>()?,
        "path" => _ = stream.parse::<syn::TypePath>()?,
        "meta" => _ = stream.parse::<syn::Meta>()?,
        "item" => _ = stream.parse::<syn::Item>()?,
        "pat" => _ = syn::Pat::parse_multi_with_leading_vert(stream)?,
        "pat_param" => _ = syn::Pat::parse_single(stream)?,
        _ => _ = stream.parse::<syn::Expr>()?,
    }
    let rest: proc_macro2::TokenStream = stream.parse()?;
    Ok(rest.into_iter().next().map(|next| next.span().byte_range().start))
}

/// A token as text. What brackets and fragments hold cannot move a fragment's end, and is left out.
fn outline(token: &Token, follows_pub: bool) -> String {
    match &token.kind {
        Kind::Group('(', _) if follows_pub => "(crate)".into(),
        Kind::Group('(', _) => "()".into(),
        Kind::Group('[', _) => "[x]".into(),
        Kind::Group(..) => "{}".into(),
        Kind::Fragment(kind, inside) => match &**kind {
            "vis" => token::render(inside),
            "block" => "{}".into(),
            "literal" => "0".into(),
            "item" => "use x;".into(),
            _ => "x".into(),
        },
        // They are names in edition 2015, and syn knows only later ones.
        Kind::Word(word) if &**word == "try" || &**word == "$crate" => "x".into(),
        _ => token::render(std::slice::from_ref(token)),
    }
}
