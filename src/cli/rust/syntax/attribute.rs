//! `#[..]`, `#![..]` and doc comments.

use super::token::{Bytes, Token, span};

pub struct Attribute<'a> {
    /// What stands between the square brackets.
    pub content: &'a [Token],
    pub is_inner: bool,
    pub at: Bytes,
    pub token_count: usize,
}

impl<'a> Attribute<'a> {
    /// The attribute, or doc comment, that `tokens` starts with.
    pub fn first_of(tokens: &'a [Token]) -> Option<Self> {
        let is_inner = tokens.get(1)?.is_punct('!');
        let own = tokens.get(..2 + usize::from(is_inner)).filter(|own| own[0].is_punct('#'))?;
        let content = own.last()?.inside('[')?;
        Some(Attribute { content, is_inner, at: span(own), token_count: own.len() })
    }

    pub fn leading(mut tokens: &'a [Token]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            Self::first_of(tokens).inspect(|found| tokens = &tokens[found.token_count..])
        })
    }

    /// What follows the attributes that `tokens` starts with.
    pub fn skip(tokens: &'a [Token]) -> &'a [Token] {
        &tokens[Self::leading(tokens).map(|attribute| attribute.token_count).sum()..]
    }

    /// The tokens of the `#![...]` attributes that open a module.
    pub fn inner_tokens(body: &'a [Token]) -> &'a [Token] {
        let inner = Self::leading(body).take_while(|attribute| attribute.is_inner);
        &body[..inner.map(|attribute| attribute.token_count).sum()]
    }

    pub fn name(&self) -> &'a str {
        self.content.first().and_then(Token::word).unwrap_or("")
    }

    pub fn arguments(&self) -> &'a [Token] {
        self.content.get(1).map_or(&[], Token::children)
    }

    /// For `cfg_attr(predicate, a, b)`: the predicate, and `a` and `b`.
    pub fn conditional(&self) -> (&'a [Token], Vec<Attribute<'a>>) {
        let mut parts = self.arguments().split(|token| token.is_punct(','));
        let predicate = parts.next().unwrap_or(&[]);
        let wrap = |content: &'a [Token]| Attribute { content, at: span(content), ..*self };
        (predicate, parts.filter(|part| !part.is_empty()).map(wrap).collect())
    }
}
