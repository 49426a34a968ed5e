//! Tokens that know their bytes in the source, in slices that patterns can match.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

pub type Bytes = std::ops::Range<usize>;

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub at: Bytes,
}

#[derive(Clone)]
pub enum Kind {
    /// Without any `r#`. `$crate` and lifetimes are one word each.
    Word(String),
    Mark(char),
    /// `::`
    PathSeparator,
    Literal(String),
    /// The opening bracket, and what is inside.
    Group(char, Vec<Token>),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    pub fn is(&self, word: &str) -> bool {
        self.word() == Some(word)
    }

    pub fn is_mark(&self, mark: char) -> bool {
        matches!(self.kind, Kind::Mark(own) if own == mark)
    }

    pub fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::PathSeparator)
    }

    pub fn inside(&self, bracket: char) -> Option<&[Token]> {
        match &self.kind {
            Kind::Group(own, inside) if *own == bracket => Some(inside),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Token] {
        match &self.kind {
            Kind::Group(_, inside) => inside,
            _ => &[],
        }
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        match &self.kind {
            Kind::Literal(text) => {
                syn::parse_str::<syn::LitStr>(text).ok().map(|literal| literal.value())
            }
            _ => None,
        }
    }
}

pub fn convert(stream: TokenStream) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut joined = false;
    for tree in stream {
        let mut at = tree.span().byte_range();
        let mut kind = match &tree {
            TokenTree::Ident(ident) => {
                Kind::Word(ident.to_string().trim_start_matches("r#").into())
            }
            TokenTree::Punct(punct) => Kind::Mark(punct.as_char()),
            TokenTree::Literal(literal) => Kind::Literal(literal.to_string()),
            TokenTree::Group(group) => {
                let bracket = match group.delimiter() {
                    Delimiter::Brace => '{',
                    Delimiter::Bracket => '[',
                    _ => '(',
                };
                Kind::Group(bracket, convert(group.stream()))
            }
        };
        let merged = match (tokens.last().map(|last| &last.kind), &kind) {
            (Some(Kind::Mark(':')), Kind::Mark(':')) if joined => Some(Kind::PathSeparator),
            (Some(Kind::Mark('$')), Kind::Word(word)) if word == "crate" => {
                Some(Kind::Word("$crate".into()))
            }
            (Some(Kind::Mark('\'')), Kind::Word(word)) => Some(Kind::Word(format!("'{word}"))),
            _ => None,
        };
        if let Some(merged) = merged
            && let Some(first) = tokens.pop()
        {
            (kind, at.start) = (merged, first.at.start);
        }
        joined = matches!(&tree, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        tokens.push(Token { kind, at });
    }
    tokens
}

pub fn span(tokens: &[Token]) -> Bytes {
    tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.at.start..last.at.end)
}

/// The list that holds the tokens in `bytes`, and their indices in it.
pub fn locate<'a>(tokens: &'a [Token], bytes: &Bytes) -> (&'a [Token], std::ops::Range<usize>) {
    let from = tokens.partition_point(|token| token.at.end <= bytes.start);
    match tokens.get(from) {
        Some(outer) if outer.at.start < bytes.start => locate(outer.children(), bytes),
        _ => (tokens, from..tokens.partition_point(|token| token.at.start < bytes.end).max(from)),
    }
}

/// Calls `visit` with each suffix of `tokens` and of every list inside them.
pub fn walk<'a>(tokens: &'a [Token], visit: &mut impl FnMut(&'a [Token])) {
    for (i, token) in tokens.iter().enumerate() {
        visit(&tokens[i..]);
        walk(token.children(), visit);
    }
}

pub struct Attribute<'a> {
    pub name: &'a str,
    /// What stands between the square brackets.
    pub content: &'a [Token],
    pub is_inner: bool,
    pub at: Bytes,
    pub token_count: usize,
}

impl<'a> Attribute<'a> {
    /// The attribute, or doc comment, that `tokens` starts with.
    pub fn first_of(tokens: &'a [Token]) -> Option<Self> {
        let is_inner = tokens.get(1)?.is_mark('!');
        let own = tokens.get(..2 + usize::from(is_inner)).filter(|own| own[0].is_mark('#'))?;
        let content = own.last()?.inside('[')?;
        let name = content.first().and_then(Token::word).unwrap_or("");
        Some(Attribute { name, content, is_inner, at: span(own), token_count: own.len() })
    }

    pub fn leading(mut tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            Self::first_of(tokens).inspect(|found| tokens = &tokens[found.token_count..])
        })
    }

    /// The tokens of the `#![...]` attributes that open a module.
    pub fn inner_tokens(body: &'a [Token]) -> &'a [Token] {
        let inner = Self::leading(body).take_while(|attribute| attribute.is_inner);
        &body[..inner.map(|attribute| attribute.token_count).sum()]
    }

    pub fn arguments(&self) -> &'a [Token] {
        self.content.get(1).map_or(&[], Token::children)
    }
}
