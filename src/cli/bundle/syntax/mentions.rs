//! The names that a piece of code may refer to. Too many only makes the bundle longer.

use super::imports::{self, EXTERN_ROOT, Import};
use super::token::{Attribute, Kind, Token};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Macros,
    /// Types, values and modules.
    Items,
    Both,
}

pub struct Mention {
    pub path: Vec<String>,
    pub space: Space,
    pub at: usize,
    /// It goes on with `::$name`, so it may mean anything in the module.
    pub is_open: bool,
}

#[derive(Default)]
pub struct Mentions {
    pub paths: Vec<Mention>,
    /// Names of methods and associated items. A method call is listed by its shape instead.
    pub members: Vec<String>,
    /// `use` inside a body, with its place.
    pub imports: Vec<(Import, usize)>,
}

pub fn call(method: &str, arguments: usize) -> String {
    format!("{method}/{arguments}")
}

pub fn any_call(method: &str) -> String {
    format!("{method}/")
}

impl Mentions {
    pub fn of(tokens: &[Token]) -> Mentions {
        let mut found = Mentions::default();
        found.scan(tokens, false);
        found
    }

    /// For a `macro_rules!` item.
    pub fn of_macro(tokens: &[Token]) -> Mentions {
        let mut found = Mentions::default();
        tokens
            .iter()
            .filter(|token| token.inside('[').is_none())
            .for_each(|rules| found.scan(rules.children(), true));
        found
    }

    /// `loose`: inside a macro, any word may end up as a method or as another macro.
    fn scan(&mut self, tokens: &[Token], loose: bool) {
        let mut i = 0;
        while let Some(token) = tokens.get(i) {
            let before = |back: usize| i.checked_sub(back).map(|at| &tokens[at]);
            if let Some(doc) =
                Attribute::first_of(&tokens[i..]).filter(|attribute| attribute.name == "doc")
            {
                i += doc.token_count;
                continue;
            }
            if let Some(tree) = imports::tree_at(&tokens[i..]) {
                self.imports.extend(
                    imports::flatten(tree).into_iter().map(|import| (import, token.at.start)),
                );
                i += tree.len() + 1;
                continue;
            }
            let follows = |mark| before(1).is_some_and(|t| t.is_mark(mark));
            match &token.kind {
                Kind::Group(_, inside) => {
                    let is_call = follows('!')
                        && before(2)
                            .and_then(Token::word)
                            .is_some_and(|w| !["if", "while", "return"].contains(&w));
                    self.scan(inside, loose || is_call);
                }
                Kind::Literal(text) if loose => self.scan_format_string(text, token.at.start),
                Kind::Word(_) if follows('$') => {}
                Kind::Word(word) => {
                    let is_method = follows('.') && !before(2).is_some_and(|t| t.is_mark('.'));
                    let is_tail = before(1).is_some_and(Token::is_separator)
                        && !imports::opens_path(tokens, i - 1);
                    let is_definition =
                        before(1).is_some_and(|t| t.is("fn") || t.is("const")) && !token.is("fn");
                    let is_field = is_method
                        && !tokens
                            .get(i + 1)
                            .is_some_and(|next| next.inside('(').is_some() || next.is_separator());
                    let arguments = tokens.get(i + 1).and_then(|next| next.inside('('));
                    if let Some(arguments) = arguments.filter(|_| is_method && !loose) {
                        self.add_call(word, arguments);
                    } else if (is_method || is_tail || is_definition || loose) && !is_field {
                        self.members.push(word.clone());
                    }
                    if !is_method && !is_tail {
                        self.add_path(
                            &tokens[i..],
                            before(1).is_some_and(Token::is_separator),
                            loose,
                        );
                    }
                }
                _ => {}
            }
            i += 1;
        }
    }

    /// A comma may belong to a closure or to generics, so it only bounds the count.
    fn add_call(&mut self, method: &str, arguments: &[Token]) {
        let most = arguments.split_inclusive(|token| token.is_mark(',')).count();
        let least = most.min(usize::from(!arguments.iter().any(|token| token.is_mark('#'))));
        self.members.extend((least..=most).map(|count| call(method, count)));
        self.members.push(any_call(method));
    }

    fn add_path(&mut self, tokens: &[Token], is_absolute: bool, loose: bool) {
        let mut path: Vec<String> = is_absolute.then(|| EXTERN_ROOT.into()).into_iter().collect();
        let mut rest = tokens;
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
        let is_call = matches!(rest, [bang, group, ..] if bang.is_mark('!') && matches!(group.kind, Kind::Group(..)));
        if is_call && path.last().is_some_and(|name| name == "write" || name == "writeln") {
            self.members.push("write_fmt".into());
        }
        self.paths.push(Mention {
            path,
            space: if loose { Space::Both } else if is_call { Space::Macros } else { Space::Items },
            at: tokens[0].at.start,
            is_open: matches!(rest, [separator, dollar, ..] if separator.is_separator() && dollar.is_mark('$')),
        });
    }

    /// `"{LIMIT:WIDTH$}"` names two constants.
    fn scan_format_string(&mut self, text: &str, at: usize) {
        let holes = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for word in holes.flat_map(|hole| hole.split(|c: char| !c.is_alphanumeric() && c != '_')) {
            let word = word.trim_start_matches(|c: char| c.is_ascii_digit());
            self.paths.push(Mention {
                path: vec![word.into()],
                space: Space::Items,
                at,
                is_open: false,
            });
        }
    }
}
