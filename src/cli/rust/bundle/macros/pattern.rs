//! The left side of a macro's rule, and matching a call against it.

use super::fragment;
use crate::rust::syntax::token::{Kind, Token};
use std::collections::HashMap;
use std::rc::Rc;

pub struct Pattern(Vec<Part>);

enum Part {
    Exactly(Token),
    Group(char, Pattern),
    Variable { name: Rc<str>, kind: &'static str },
    Repeated { inside: Pattern, separator: Vec<Token>, operator: char },
}

pub type Captures = HashMap<Rc<str>, Capture>;

pub enum Capture {
    One(Vec<Token>),
    Repeated(Vec<Capture>),
}

impl Capture {
    pub fn in_round(&self, rounds: &[usize]) -> Option<&Capture> {
        match (self, rounds) {
            (Capture::Repeated(each), [round, inner @ ..]) => each.get(*round)?.in_round(inner),
            _ => Some(self),
        }
    }
}

/// `$( inside ) separator operator rest`
pub struct Repetition<'a> {
    pub inside: &'a [Token],
    pub separator: &'a [Token],
    operator: char,
    pub rest: &'a [Token],
}

pub fn repetition(tokens: &[Token]) -> Option<Repetition<'_>> {
    let [dollar, group, after @ ..] = tokens else { return None };
    let inside = group.inside('(').filter(|_| dollar.is_punct('$'))?;
    let operator_at = |at: usize| {
        let token = after.get(at).filter(|token| !token.is_glued())?;
        ['*', '+', '?'].into_iter().find(|&punct| token.is_punct(punct))
    };
    let at = if operator_at(0).is_some() { 0 } else { fragment::tree_length(after)? };
    Some(Repetition {
        inside,
        separator: &after[..at],
        operator: operator_at(at)?,
        rest: &after[at + 1..],
    })
}

impl Pattern {
    pub fn new(mut tokens: &[Token], edition: u16) -> Option<Pattern> {
        let mut parts = Vec::new();
        while let Some((token, mut rest)) = tokens.split_first() {
            let part = match (repetition(tokens), &token.kind, rest) {
                (Some(found), ..) => {
                    rest = found.rest;
                    let (separator, operator) = (found.separator.to_vec(), found.operator);
                    Part::Repeated {
                        inside: Pattern::new(found.inside, edition)?,
                        separator,
                        operator,
                    }
                }
                (_, Kind::Punct { punct: '$', .. }, [name, colon, kind, after @ ..])
                    if colon.is_punct(':') =>
                {
                    rest = after;
                    Part::Variable {
                        name: name.word()?.into(),
                        kind: fragment::kind(kind.word()?, edition)?,
                    }
                }
                (_, Kind::Group(bracket, inside), _) => {
                    Part::Group(*bracket, Pattern::new(inside, edition)?)
                }
                (_, Kind::Fragment(..), _) => return None,
                _ => Part::Exactly(token.clone()),
            };
            if parts.last().is_some_and(|before: &Part| before.may_swallow(&part)) {
                return None;
            }
            parts.push(part);
            tokens = rest;
        }
        Some(Pattern(parts))
    }

    /// What each variable takes, if all of `input` matches.
    pub fn capture(&self, input: &[Token]) -> Option<Captures> {
        let mut captures = Captures::new();
        self.take(input, &mut captures)?.is_empty().then_some(captures)
    }

    /// Matches the start of `input`, and returns the rest.
    fn take<'t>(&self, mut input: &'t [Token], captures: &mut Captures) -> Option<&'t [Token]> {
        for part in &self.0 {
            input = match part {
                Part::Exactly(wanted) => strip(input, std::slice::from_ref(wanted))?,
                Part::Group(bracket, inside) => {
                    let left = inside.take(input.first()?.inside(*bracket)?, captures)?;
                    left.is_empty().then_some(&input[1..])?
                }
                Part::Variable { name, kind } => {
                    let (taken, rest) = input.split_at(fragment::length(kind, input)?);
                    captures.insert(name.clone(), Capture::One(fragment::wrap(kind, taken)));
                    rest
                }
                Part::Repeated { inside, separator, operator } => {
                    inside.take_rounds(input, separator, *operator, captures)?
                }
            };
        }
        Some(input)
    }

    fn take_rounds<'t>(
        &self,
        mut input: &'t [Token],
        separator: &[Token],
        operator: char,
        captures: &mut Captures,
    ) -> Option<&'t [Token]> {
        let mut rounds: Vec<Captures> = Vec::new();
        while operator != '?' || rounds.is_empty() {
            let start = if rounds.is_empty() { Some(input) } else { strip(input, separator) };
            let mut round = Captures::new();
            match start.and_then(|start| self.take(start, &mut round)) {
                Some(rest) if rest.len() < input.len() => input = rest,
                _ => break,
            }
            rounds.push(round);
        }
        if operator == '+' && rounds.is_empty() {
            return None;
        }
        for name in self.variables() {
            let each = rounds.iter_mut().filter_map(|round| round.remove(name));
            captures.insert(name.clone(), Capture::Repeated(each.collect()));
        }
        Some(input)
    }

    fn variables(&self) -> Vec<&Rc<str>> {
        let mut all = Vec::new();
        for part in &self.0 {
            match part {
                Part::Exactly(_) => {}
                Part::Variable { name, .. } => all.push(name),
                Part::Group(_, inside) | Part::Repeated { inside, .. } => {
                    all.extend(inside.variables())
                }
            }
        }
        all
    }
}

impl Part {
    /// Our repetitions take all that they can. The compiler also tries fewer rounds, which matters
    /// only where the same fixed token may start a round and follow the last, as in `$(a)* a`.
    fn may_swallow(&self, next: &Part) -> bool {
        let Part::Repeated { inside, .. } = self else { return false };
        match (inside.0.first(), next) {
            (Some(Part::Exactly(first)), Part::Exactly(next)) => is_same(first, next),
            (Some(Part::Group(first, _)), Part::Group(next, _)) => first == next,
            _ => false,
        }
    }
}

fn strip<'t>(input: &'t [Token], wanted: &[Token]) -> Option<&'t [Token]> {
    let (start, rest) = input.split_at_checked(wanted.len())?;
    start.iter().zip(wanted).all(|(a, b)| is_same(a, b)).then_some(rest)
}

fn is_same(a: &Token, b: &Token) -> bool {
    match (&a.kind, &b.kind) {
        (Kind::Word(a), Kind::Word(b)) | (Kind::Literal(a), Kind::Literal(b)) => a == b,
        (Kind::Punct { punct, is_glued }, _) => b.is_punct(*punct) && b.is_glued() == *is_glued,
        (Kind::PathSeparator, Kind::PathSeparator) => true,
        _ => false,
    }
}
