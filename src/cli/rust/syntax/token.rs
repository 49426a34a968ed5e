//! Tokens that know their bytes in the source, in slices that patterns can match.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use std::rc::Rc;

pub type Bytes = std::ops::Range<usize>;

const OPERATORS: [&str; 24] = [
    "&&", "||", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "==",
    "!=", ">=", "<=", "..", "...", "..=", "->", "=>", "<-",
];

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub at: Bytes,
}

#[derive(Clone)]
pub enum Kind {
    /// `$crate` and lifetimes are one word each. Only a keyword keeps its `r#`.
    Word(Rc<str>),
    /// `is_glued`: it makes one operator with the next punct, as `=` does in `=>`.
    Punct {
        punct: char,
        is_glued: bool,
    },
    /// `::`
    PathSeparator,
    Literal(Rc<str>),
    /// The opening bracket, and what is inside.
    Group(char, Rc<Vec<Token>>),
    /// What a macro took as an `expr`, a `ty` and so on. Other macros cannot look into it.
    Fragment(Rc<str>, Rc<Vec<Token>>),
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        match &self.kind {
            Kind::Word(word) => Some(word),
            _ => None,
        }
    }

    /// A word that is no keyword and no lifetime.
    pub fn name(&self) -> Option<&str> {
        self.word().filter(|word| !is_keyword(word) && !word.starts_with('\''))
    }

    pub fn is(&self, word: &str) -> bool {
        self.word() == Some(word)
    }

    pub fn is_punct(&self, wanted: char) -> bool {
        matches!(self.kind, Kind::Punct { punct, .. } if punct == wanted)
    }

    pub fn is_glued(&self) -> bool {
        matches!(self.kind, Kind::Punct { is_glued: true, .. })
    }

    pub fn is_separator(&self) -> bool {
        matches!(self.kind, Kind::PathSeparator)
    }

    pub fn is_group(&self) -> bool {
        matches!(self.kind, Kind::Group(..))
    }

    pub fn inside(&self, bracket: char) -> Option<&[Token]> {
        match &self.kind {
            Kind::Group(own, inside) if *own == bracket => Some(inside),
            _ => None,
        }
    }

    pub fn children(&self) -> &[Token] {
        match &self.kind {
            Kind::Group(_, inside) | Kind::Fragment(_, inside) => inside,
            _ => &[],
        }
    }

    /// The same group around other tokens. Any other token stays as it is.
    pub fn with_children(&self, inside: Vec<Token>) -> Token {
        match self.kind {
            Kind::Group(bracket, _) => self.with_kind(Kind::Group(bracket, inside.into())),
            _ => self.clone(),
        }
    }

    pub fn with_kind(&self, kind: Kind) -> Token {
        Token { kind, at: self.at.clone() }
    }

    /// `text` is what it was read from.
    pub fn line_in(&self, text: &str) -> usize {
        line_of(text, self.at.start)
    }

    /// The value of a string literal.
    pub fn string(&self) -> Option<String> {
        match &self.kind {
            Kind::Literal(text) => Some(syn::parse_str::<syn::LitStr>(text).ok()?.value()),
            _ => None,
        }
    }
}

/// Whether `word` is a keyword in every edition.
#[rustfmt::skip]
pub fn is_keyword(word: &str) -> bool {
    matches!(word,
        "_" | "abstract" | "as" | "become" | "box" | "break" | "const" | "continue" | "crate" | "do"
        | "else" | "enum" | "extern" | "false" | "final" | "fn" | "for" | "if" | "impl" | "in"
        | "let" | "loop" | "macro" | "match" | "mod" | "move" | "mut" | "override" | "priv" | "pub"
        | "ref" | "return" | "self" | "Self" | "static" | "struct" | "super" | "trait" | "true"
        | "type" | "typeof" | "unsafe" | "unsized" | "use" | "virtual" | "where" | "while" | "yield")
}

/// A name as any edition takes it.
pub fn spelled(name: &str) -> String {
    match name {
        "async" | "await" | "dyn" | "gen" | "try" => format!("r#{name}"),
        _ => name.into(),
    }
}

/// `None` for text with an unclosed bracket, string or comment.
pub fn read(text: &str) -> Option<Vec<Token>> {
    super::source::lex(text, "".as_ref()).ok().map(convert)
}

pub fn line_of(text: &str, byte: usize) -> usize {
    crate::os::text::count_lines(&text.as_bytes()[..byte]) as usize + 1
}

pub fn convert(stream: TokenStream) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // The operator that ends at the last token, if the next punct touches it.
    let mut operator = String::new();
    for tree in stream {
        let mut at = tree.span().byte_range();
        let mut kind = match &tree {
            TokenTree::Ident(ident) => {
                let word = ident.to_string();
                Kind::Word(
                    word.strip_prefix("r#").filter(|w| !is_keyword(w)).unwrap_or(&word).into(),
                )
            }
            TokenTree::Punct(punct) => Kind::Punct { punct: punct.as_char(), is_glued: false },
            TokenTree::Literal(literal) => Kind::Literal(literal.to_string().into()),
            TokenTree::Group(group) => {
                let bracket = match group.delimiter() {
                    Delimiter::Brace => '{',
                    Delimiter::Bracket => '[',
                    _ => '(',
                };
                Kind::Group(bracket, convert(group.stream()).into())
            }
        };
        let merged = match (tokens.last(), &kind) {
            (_, Kind::Punct { punct: ':', .. }) if operator == ":" => Some(Kind::PathSeparator),
            (Some(last), Kind::Word(word)) if last.is_punct('$') && &**word == "crate" => {
                Some(Kind::Word("$crate".into()))
            }
            (Some(last), Kind::Word(word)) if last.is_punct('\'') => {
                Some(Kind::Word(format!("'{word}").into()))
            }
            _ => None,
        };
        if let Some(merged) = merged
            && let Some(first) = tokens.pop()
        {
            (kind, at.start) = (merged, first.at.start);
        }
        if let Kind::Punct { punct, .. } = kind {
            operator.push(punct);
            match tokens.last_mut().map(|last| &mut last.kind) {
                Some(Kind::Punct { is_glued, .. }) if OPERATORS.contains(&&*operator) => {
                    *is_glued = true
                }
                _ => operator = punct.into(),
            }
        }
        let touches_next = matches!(&tree, TokenTree::Punct(p) if p.spacing() == Spacing::Joint);
        if !touches_next || !matches!(kind, Kind::Punct { .. }) {
            operator.clear();
        }
        tokens.push(Token { kind, at });
    }
    tokens
}

/// The tokens as text, on one line.
pub fn render(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens {
        match &token.kind {
            Kind::Word(word) | Kind::Literal(word) => text += word,
            Kind::Punct { punct, .. } => text.push(*punct),
            Kind::PathSeparator => text += "::",
            Kind::Group('{', inside) => text += &format!("{{{}}}", render(inside)),
            Kind::Group('[', inside) => text += &format!("[{}]", render(inside)),
            Kind::Group(_, inside) => text += &format!("({})", render(inside)),
            // An expression stays one operand.
            Kind::Fragment(kind, inside) if &**kind == "expr" && inside.len() > 1 => {
                text += &format!("({})", render(inside))
            }
            Kind::Fragment(_, inside) => text += &render(inside),
        }
        if !token.is_glued() && !token.is_punct('$') {
            text.push(' ');
        }
    }
    text.trim_end().into()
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

/// Calls `visit` with each list in `tokens`, at any depth, and each index in it.
pub fn walk<'a>(tokens: &'a [Token], visit: &mut impl FnMut(&'a [Token], usize)) {
    for (i, token) in tokens.iter().enumerate() {
        visit(tokens, i);
        walk(token.children(), visit);
    }
}

/// Every word, at any depth.
pub fn words(tokens: &[Token]) -> Vec<&str> {
    let mut all = Vec::new();
    walk(tokens, &mut |list, i| all.extend(list[i].word()));
    all
}

/// Whether `tokens[i]` is the `name` of `name!(..)`.
pub fn is_macro_call(tokens: &[Token], i: usize) -> bool {
    matches!(&tokens[i..], [name, bang, group, ..] if name.name().is_some() && bang.is_punct('!') && group.is_group())
}

/// The name and the rules of the `macro_rules! name { .. }` that `tokens` starts with.
pub fn macro_definition(tokens: &[Token]) -> Option<(&str, &[Token])> {
    match tokens {
        [keyword, bang, name, rules, ..] if keyword.is("macro_rules") && bang.is_punct('!') => {
            Some((name.word()?, rules.children()))
        }
        _ => None,
    }
}
