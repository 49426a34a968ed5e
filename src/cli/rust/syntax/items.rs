//! Where the items of a module, a trait or an impl begin and end, and what kind each is.

use super::attribute::Attribute;
use super::token::{self, Token};

#[derive(Clone, Copy, PartialEq)]
pub enum ItemKind {
    Function,
    /// Also a `static`.
    Constant,
    /// A struct or a union.
    Struct,
    Enum,
    Alias,
    Trait,
    Impl,
    Module,
    Use,
    ExternCrate,
    ExternBlock,
    MacroDefinition,
    MacroCall,
}

pub struct Item<'a> {
    pub kind: ItemKind,
    /// With its attributes.
    pub tokens: &'a [Token],
    /// `pub`, `pub(..)` or nothing.
    pub visibility: &'a [Token],
    /// What follows its keyword; for a macro call, the whole call.
    pub rest: &'a [Token],
}

pub fn split(tokens: &[Token]) -> Vec<Item<'_>> {
    let mut rest = &tokens[Attribute::inner_tokens(tokens).len()..];
    let mut all = Vec::new();
    while !rest.is_empty() {
        let item = first(rest);
        rest = &rest[item.tokens.len()..];
        all.push(item);
    }
    all
}

/// The item that `tokens` starts with. What is no other kind counts as a macro call.
pub fn first(tokens: &[Token]) -> Item<'_> {
    let head = Attribute::skip(tokens);
    let (visibility, head) = head.split_at(visibility_length(head));
    let (kind, rest) = kind_of(head);
    let ends_at_braces = !matches!(
        kind,
        ItemKind::Constant | ItemKind::Alias | ItemKind::Use | ItemKind::ExternCrate
    );
    // Braces between angle brackets hold a constant, as in `impl Grid<{ N + 1 }> {`.
    let is_last =
        |&i: &usize| rest[i].is_punct(';') || (ends_at_braces && rest[i].inside('{').is_some());
    let length = outside_angles(rest).find(is_last).filter(|_| ends_at_braces);
    let length =
        length.or_else(|| (0..rest.len()).find(is_last)).map_or(rest.len(), |last| last + 1);
    let end = tokens.len() - rest.len() + length;
    Item { kind, tokens: &tokens[..end], visibility, rest: &rest[..length] }
}

pub fn visibility_length(tokens: &[Token]) -> usize {
    let is_restriction = |group: &Token| match group.inside('(') {
        Some([word]) => ["crate", "self", "super"].iter().any(|known| word.is(known)),
        Some([word, ..]) => word.is("in"),
        _ => false,
    };
    match tokens {
        [word, group, ..] if word.is("pub") && is_restriction(group) => 2,
        [word, ..] if word.is("pub") => 1,
        _ => 0,
    }
}

fn kind_of(head: &[Token]) -> (ItemKind, &[Token]) {
    let [first, next, ..] = head else { return (ItemKind::MacroCall, head) };
    let is_qualified = ["fn", "unsafe", "async", "extern"].iter().any(|word| next.is(word));
    let kind = match first.word().unwrap_or("") {
        "macro_rules" if token::macro_definition(head).is_some() => {
            return (ItemKind::MacroDefinition, &head[2..]);
        }
        "unsafe" | "async" | "safe" | "default" | "auto" if next.word().is_some() => {
            return kind_of(&head[1..]);
        }
        "const" if is_qualified => return kind_of(&head[1..]),
        "extern" if next.is("crate") => return (ItemKind::ExternCrate, &head[2..]),
        "extern" => match head.iter().take(3).position(|token| token.is("fn")) {
            Some(at) => return kind_of(&head[at..]),
            None => ItemKind::ExternBlock,
        },
        "fn" => ItemKind::Function,
        "const" | "static" => ItemKind::Constant,
        "struct" => ItemKind::Struct,
        "union" if next.word().is_some() => ItemKind::Struct,
        "enum" => ItemKind::Enum,
        "type" => ItemKind::Alias,
        "trait" => ItemKind::Trait,
        "impl" => ItemKind::Impl,
        "mod" => ItemKind::Module,
        "use" => ItemKind::Use,
        _ => return (ItemKind::MacroCall, head),
    };
    (kind, &head[1..])
}

/// The indices of the tokens that stand in no `<..>`. A closing `>` counts as outside.
pub fn outside_angles(tokens: &[Token]) -> impl Iterator<Item = usize> {
    let mut depth = 0usize;
    (0..tokens.len()).filter(move |&i| {
        let is_arrow = i > 0 && tokens[i - 1].is_punct('-') && tokens[i - 1].is_glued();
        if tokens[i].is_punct('<') {
            depth += 1;
        } else if tokens[i].is_punct('>') && !is_arrow {
            depth = depth.saturating_sub(1);
        }
        depth == 0
    })
}

/// The names in the `<..>` that `tokens` may start with, and what follows it.
pub fn generics(tokens: &[Token]) -> (Vec<&str>, &[Token]) {
    let end = outside_angles(tokens).next().filter(|&end| end > 0 && tokens[0].is_punct('<'));
    let Some(end) = end else { return (Vec::new(), tokens) };
    let names = entries(&tokens[1..end]).into_iter();
    (names.filter_map(|entry| entry.iter().find_map(Token::name)).collect(), &tokens[end + 1..])
}

/// The entries of a list of types or parameters.
fn entries(list: &[Token]) -> Vec<&[Token]> {
    let (mut all, mut start) = (Vec::new(), 0);
    for comma in outside_angles(list).filter(|&i| list[i].is_punct(',')) {
        all.push(&list[start..comma]);
        start = comma + 1;
    }
    if start < list.len() {
        all.push(&list[start..]);
    }
    all
}

/// How a function can be called with a dot.
#[derive(Clone, Copy)]
pub enum Receiver {
    Absent,
    WithArguments(usize),
    /// A `cfg` on a parameter hides their number.
    WithAnyArguments,
}

pub struct ImplHeader<'a> {
    pub generics: Vec<&'a str>,
    pub of_trait: Option<&'a [Token]>,
    pub for_type: &'a [Token],
}

impl<'a> Item<'a> {
    /// Empty if it has none.
    pub fn name(&self) -> &'a str {
        let name = self.rest.iter().find(|token| !token.is("mut")).and_then(Token::name);
        match self.kind {
            ItemKind::Impl | ItemKind::Use | ItemKind::ExternBlock | ItemKind::MacroCall => "",
            _ => name.unwrap_or(""),
        }
    }

    /// What its last brackets hold.
    pub fn body(&self) -> &'a [Token] {
        self.rest.iter().rfind(|token| token.is_group()).map_or(&[], Token::children)
    }

    pub fn receiver(&self) -> Receiver {
        if self.kind != ItemKind::Function {
            return Receiver::Absent;
        }
        let list = outside_angles(self.rest).find_map(|i| self.rest[i].inside('(')).unwrap_or(&[]);
        let parameters = entries(list);
        match parameters.first() {
            Some(first) if first.iter().any(|token| token.is("self")) => {
                match list.iter().any(|token| token.is_punct('#')) {
                    true => Receiver::WithAnyArguments,
                    false => Receiver::WithArguments(parameters.len() - 1),
                }
            }
            _ => Receiver::Absent,
        }
    }

    pub fn impl_header(&self) -> ImplHeader<'a> {
        let (generics, header) = generics(&self.rest[..self.rest.len().saturating_sub(1)]);
        let header = header.split(|token| token.is("where")).next().unwrap_or(header);
        // The `for` of `dyn for<'a> Fn(..)` stands first or after `dyn`.
        let divides = |&i: &usize| header[i].is("for") && i > 0 && !header[i - 1].is("dyn");
        match outside_angles(header).find(divides) {
            Some(at) => {
                ImplHeader { generics, of_trait: Some(&header[..at]), for_type: &header[at + 1..] }
            }
            None => ImplHeader { generics, of_trait: None, for_type: header },
        }
    }
}

/// Whether `tokens[i]` begins an impl, and not a type such as `impl Iterator`.
pub fn starts_impl(tokens: &[Token], i: usize) -> bool {
    let ends_statement = |before: &Token| {
        before.is_punct(';')
            || before.is("unsafe")
            || (before.is_group() && before.inside('(').is_none())
    };
    tokens[i].is("impl")
        && (i == 0 || ends_statement(&tokens[i - 1]) || tokens[i - 1].is_punct('*'))
        && first(&tokens[i..]).rest.last().is_some_and(|last| last.inside('{').is_some())
}
