//! The names that a piece of code may refer to, read from its tokens alone. Too many only makes the
//! bundle longer.

use crate::rust::bundle::tree::resolve::Space;
use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::imports::{self, Import};
use crate::rust::syntax::items::{self, Receiver};
use crate::rust::syntax::token::{self, Kind, Token};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Code,
    /// The arguments of one of std's macros: code, with format strings.
    Formatted,
    /// Text that a macro will rearrange in ways we do not know. Any word may end up anywhere.
    Loose,
}

pub struct Mention {
    pub path: Vec<String>,
    pub space: Space,
    pub at: usize,
    /// It goes on with `::$name`, so it may mean anything in the module.
    pub is_open: bool,
}

pub struct MacroCall {
    pub path: Vec<String>,
    pub arguments: Vec<Token>,
    pub at: usize,
    pub has_cfg: bool,
}

/// How a name of a method or of an associated item is used.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum MemberUse {
    /// With a dot, and this many arguments.
    Call(RangeInclusive<usize>),
    /// After a type and `::`, or in a way that we do not know.
    Any,
    /// As in `Trait::name` or `<Type as Trait>::name`.
    OfTrait,
    /// It is defined. A trait's member and its namesakes in impls need each other.
    Definition,
}

impl MemberUse {
    pub fn fits(&self, receiver: Receiver, is_inherent: bool) -> bool {
        match (self, receiver) {
            (MemberUse::Any, _) | (MemberUse::Call(_), Receiver::WithAnyArguments) => true,
            (MemberUse::Call(counts), Receiver::WithArguments(count)) => counts.contains(&count),
            (MemberUse::Call(_), Receiver::Absent) => false,
            (MemberUse::OfTrait | MemberUse::Definition, _) => !is_inherent,
        }
    }
}

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Mention>,
    pub members: Vec<(String, MemberUse)>,
    pub calls: Vec<MacroCall>,
    /// The rest is what the code declares inside itself.
    pub imports: Vec<(Import, usize)>,
    pub impls: Vec<Vec<Token>>,
    /// Each name with its keyword, such as `struct` or `macro_rules`.
    pub declared: Vec<(String, String)>,
}

impl Mentions {
    pub fn declares(&self, keywords: &[&str], name: &str) -> bool {
        self.declared.iter().any(|(keyword, own)| own == name && keywords.contains(&&**keyword))
    }

    pub fn scan(&mut self, tokens: &[Token], reading: Reading) {
        let mut i = 0;
        while i < tokens.len() {
            i += self.scan_at(tokens, i, reading);
        }
    }

    /// Returns how many tokens it has dealt with.
    fn scan_at(&mut self, tokens: &[Token], i: usize, reading: Reading) -> usize {
        let (token, rest) = (&tokens[i], &tokens[i..]);
        if let Some(attribute) = Attribute::first_of(rest) {
            self.scan_attribute(&attribute);
            return attribute.token_count;
        }
        if let Some((all, length)) = imports::at_start(rest) {
            self.imports.extend(all.into_iter().map(|import| (import, token.at.start)));
            // A macro may be given the word `use` as a mere token.
            return if reading == Reading::Loose { 1 } else { length };
        }
        if let Some((name, rules)) = token::macro_definition(rest) {
            self.declared.push(("macro_rules".into(), name.into()));
            self.scan(rules, Reading::Loose);
            return 4;
        }
        match &token.kind {
            Kind::Group(_, inside) | Kind::Fragment(_, inside) => self.scan(inside, reading),
            Kind::Literal(text) if reading != Reading::Code => {
                self.scan_format_string(text, token.at.start)
            }
            Kind::Word(_) if i > 0 && tokens[i - 1].is_punct('$') => {}
            Kind::Word(word) => return self.scan_word(word, tokens, i, reading),
            _ => {}
        }
        1
    }

    fn scan_word(&mut self, word: &str, tokens: &[Token], i: usize, reading: Reading) -> usize {
        let before = |back: usize| i.checked_sub(back).map(|at| &tokens[at]);
        let next = tokens.get(i + 1);
        if items::starts_impl(tokens, i) {
            self.impls.push(items::first(&tokens[i..]).tokens.to_vec());
        }
        if ["struct", "enum", "union", "trait", "type", "mod"].contains(&word)
            && let Some(name) = next.and_then(Token::name)
        {
            self.declared.push((word.into(), name.into()));
        }
        let follows_dot =
            before(1).is_some_and(|t| t.is_punct('.')) && !before(2).is_some_and(Token::is_glued);
        let follows_separator = before(1).is_some_and(Token::is_separator);
        if reading == Reading::Loose {
            self.members.push((word.into(), MemberUse::Any));
        } else if follows_dot {
            match next.and_then(|next| next.inside('(')) {
                Some(arguments) => self.members.push((word.into(), call_with(arguments))),
                None if next.is_some_and(Token::is_separator) => {
                    self.members.push((word.into(), MemberUse::Any))
                }
                None => {}
            }
            return 1;
        } else if follows_separator {
            // The end of a plain path is judged once the path is resolved.
            if before(2).and_then(Token::word).is_none() {
                let is_of_trait = ends_with_trait_cast(&tokens[..i - 1]);
                self.members.push((
                    word.into(),
                    if is_of_trait { MemberUse::OfTrait } else { MemberUse::Any },
                ));
            }
        } else if before(1).is_some_and(|t| t.is("fn") || t.is("const")) {
            self.members.push((word.into(), MemberUse::Definition));
            // In `*const T` and `impl const T` the word names something.
            if before(1).is_some_and(|t| t.is("fn")) {
                return 1;
            }
        }
        // After a macro's expansion, `>` and `::` no longer tell by their places whether they touch.
        let may_start_path = !follows_separator
            || imports::opens_path(tokens, i - 1)
            || before(2).is_some_and(|t| t.is_punct('>'));
        if !may_start_path || !imports::is_segment(&tokens[i]) {
            return 1;
        }
        self.scan_path(tokens, i - usize::from(follows_separator), reading).map_or(1, |end| end - i)
    }

    /// For a macro call, whose arguments are left to the caller, returns where it ends.
    fn scan_path(&mut self, tokens: &[Token], start: usize, reading: Reading) -> Option<usize> {
        let (path, rest) = imports::path_at_start(&tokens[start..]);
        let (at, end) = (tokens[start].at.start, tokens.len() - rest.len());
        let is_call = token::is_macro_call(tokens, end - 1);
        if is_call && ["write", "writeln"].iter().any(|name| tokens[end - 1].is(name)) {
            self.members.push(("write_fmt".into(), MemberUse::Any));
        }
        if is_call && reading != Reading::Loose {
            let attribute = start.checked_sub(2).and_then(|at| Attribute::first_of(&tokens[at..]));
            let has_cfg = attribute.is_some_and(|attribute| attribute.name() == "cfg");
            self.calls.push(MacroCall {
                path,
                arguments: rest[1].children().to_vec(),
                at,
                has_cfg,
            });
            return Some(end + 2);
        }
        let space = match reading {
            Reading::Loose if is_call => Space::Macros,
            Reading::Loose => Space::Any,
            _ => Space::Items,
        };
        let is_open = matches!(rest, [separator, dollar, ..] if separator.is_separator() && dollar.is_punct('$'));
        self.paths.push(Mention { path, space, at, is_open });
        None
    }

    /// An attribute or a derive may be another crate's macro, and may be given paths.
    fn scan_attribute(&mut self, attribute: &Attribute) {
        let name_nothing =
            ["doc", "cfg", "allow", "warn", "deny", "forbid", "expect", "inline", "repr"];
        if !name_nothing.contains(&attribute.name()) {
            let mut inner = Mentions::default();
            inner.scan(attribute.content, Reading::Loose);
            self.paths.extend(inner.paths);
        }
    }

    /// `"{LIMIT:WIDTH$}"` names two constants.
    fn scan_format_string(&mut self, text: &str, at: usize) {
        let holes = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for word in holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_')) {
            let path = vec![word.trim_start_matches(|c: char| c.is_ascii_digit()).into()];
            self.paths.push(Mention { path, space: Space::Items, at, is_open: false });
        }
    }
}

/// Whether `tokens` end with `<Type as Trait>`, where `Trait` has no arguments.
fn ends_with_trait_cast(tokens: &[Token]) -> bool {
    let [rest @ .., close] = tokens else { return false };
    let mut backwards =
        rest.iter().rev().skip_while(|token| token.is_separator() || token.name().is_some());
    close.is_punct('>') && backwards.next().is_some_and(|token| token.is("as"))
}

fn call_with(arguments: &[Token]) -> MemberUse {
    let most = arguments.split_inclusive(|token| token.is_punct(',')).count();
    let has = |mark| arguments.iter().any(|token| token.is_punct(mark));
    // A comma may belong to a closure or to generics, and an argument may have a `cfg`.
    let least = if has('#') {
        0
    } else if has('|') || has('<') {
        most.min(1)
    } else {
        most
    };
    MemberUse::Call(least..=most)
}
