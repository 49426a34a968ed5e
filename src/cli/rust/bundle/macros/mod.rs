//! Expanding `macro_rules!`, to learn what a call defines and names, and which rule it takes.
//! The bundle keeps the call as it was written.

mod fragment;
mod pattern;

use super::graph::CrateId;
use crate::rust::syntax::token::{self, Bytes, Kind, Token};
use pattern::{Capture, Captures, Pattern};

/// Stands for `$crate` in an expansion, followed by the number of the macro's crate.
const CRATE_WORD: &str = "__crate_";

pub fn crate_named_by(word: &str) -> Option<CrateId> {
    word.strip_prefix(CRATE_WORD)?.parse().ok()
}

pub struct Definition {
    pub rules: Vec<Rule>,
    /// All of its rules, for a reader that cannot tell which one a call takes.
    pub tokens: Vec<Token>,
}

pub struct Rule {
    /// `None` if we cannot match it as the compiler would.
    pattern: Option<Pattern>,
    /// The same in the judge's edition, where `$e:expr` or `$p:pat` may take other tokens.
    pattern_on_judge: Option<Pattern>,
    /// The same on the other side of 2024, since a bundle may be pasted under any edition.
    pattern_across_2024: Option<Pattern>,
    body: Vec<Token>,
    pub at: Bytes,
}

pub struct Expansion {
    pub rule: usize,
    pub tokens: Vec<Token>,
}

/// Where a macro is defined.
#[derive(Clone, Copy)]
pub struct Home {
    pub krate: CrateId,
    pub edition: u16,
    pub judges_edition: u16,
    /// `#[macro_export(local_inner_macros)]`: each `name!` in it means `$crate::name!`.
    pub qualifies_macros: bool,
}

impl Definition {
    pub fn new(rules: &[Token], home: Home) -> Definition {
        let rule = |tokens: &[Token]| match tokens {
            [pattern, _, _, body, ..] => Rule {
                pattern: Pattern::new(pattern.children(), home.edition),
                pattern_on_judge: Pattern::new(pattern.children(), home.judges_edition)
                    .filter(|_| home.edition != home.judges_edition),
                pattern_across_2024: Pattern::new(
                    pattern.children(),
                    if home.edition < 2024 { 2024 } else { 2021 },
                ),
                body: with_crate(body.children(), home),
                at: token::span(tokens),
            },
            _ => Rule {
                pattern: None,
                pattern_on_judge: None,
                pattern_across_2024: None,
                body: Vec::new(),
                at: token::span(tokens),
            },
        };
        Definition {
            rules: rules.split_inclusive(|token| token.is_punct(';')).map(rule).collect(),
            tokens: with_crate(rules, home),
        }
    }

    /// Whether the judge's edition would send this call to another rule.
    pub fn depends_on_edition(&self, arguments: &[Token]) -> bool {
        self.takes_another_rule(arguments, |rule| &rule.pattern_on_judge)
    }

    fn takes_another_rule(
        &self,
        arguments: &[Token],
        other: fn(&Rule) -> &Option<Pattern>,
    ) -> bool {
        for rule in &self.rules {
            let (Some(ours), Some(theirs)) = (&rule.pattern, other(rule)) else { break };
            match (ours.capture(arguments), theirs.capture(arguments)) {
                (None, None) => {}
                (ours, theirs) => return ours.is_some() != theirs.is_some(),
            }
        }
        false
    }

    /// `None` if we cannot tell, or if `fuel` runs out; it bounds the work on a macro that explodes.
    pub fn expand(&self, arguments: &[Token], fuel: &mut usize) -> Option<Expansion> {
        *fuel = fuel.checked_sub(arguments.len() + 1)?;
        if self.depends_on_edition(arguments)
            || self.takes_another_rule(arguments, |rule| &rule.pattern_across_2024)
        {
            return None;
        }
        for (index, rule) in self.rules.iter().enumerate() {
            if let Some(captures) = rule.pattern.as_ref()?.capture(arguments) {
                let tokens = transcribe(&rule.body, &captures, &mut Vec::new(), fuel)?;
                return Some(Expansion { rule: index, tokens: unwrap_fragments(&tokens) });
            }
        }
        None
    }
}

/// Whether `tokens[i]` is a macro's name that `local_inner_macros` puts `$crate::` before.
pub fn is_unqualified_call(tokens: &[Token], i: usize) -> bool {
    token::is_macro_call(tokens, i)
        && (i == 0 || !(tokens[i - 1].is_separator() || tokens[i - 1].is_punct('$')))
}

fn with_crate(tokens: &[Token], home: Home) -> Vec<Token> {
    let own =
        |token: &Token| token.with_kind(Kind::Word(format!("{CRATE_WORD}{}", home.krate).into()));
    let mut result = Vec::new();
    for (i, token) in tokens.iter().enumerate() {
        if home.qualifies_macros && is_unqualified_call(tokens, i) {
            result.extend([own(token), token.with_kind(Kind::PathSeparator)]);
        }
        match token.is("$crate") {
            true => result.push(own(token)),
            false => result.push(token.with_children(with_crate(token.children(), home))),
        }
    }
    result
}

/// `rounds` counts the turns of the repetitions around `body`, outermost first.
fn transcribe(
    body: &[Token],
    captures: &Captures,
    rounds: &mut Vec<usize>,
    fuel: &mut usize,
) -> Option<Vec<Token>> {
    let (mut result, mut rest) = (Vec::new(), body);
    while let Some((token, after)) = rest.split_first() {
        let captured = after.first().and_then(Token::word).filter(|_| token.is_punct('$'));
        if let Some(capture) = captured.and_then(|name| captures.get(name)) {
            let Capture::One(tokens) = capture.in_round(rounds)? else { return None };
            result.extend_from_slice(tokens);
            rest = &after[1..];
        } else if let Some(repetition) = pattern::repetition(rest) {
            for round in 0..round_count(repetition.inside, captures, rounds)? {
                if round > 0 {
                    result.extend_from_slice(repetition.separator);
                }
                rounds.push(round);
                result.extend(transcribe(repetition.inside, captures, rounds, fuel)?);
                rounds.pop();
            }
            rest = repetition.rest;
        } else if token.is_group() {
            result.push(token.with_children(transcribe(token.children(), captures, rounds, fuel)?));
            rest = after;
        } else {
            result.push(token.clone());
            rest = after;
        }
    }
    *fuel = fuel.checked_sub(result.len())?;
    Some(result)
}

fn round_count(body: &[Token], captures: &Captures, rounds: &[usize]) -> Option<usize> {
    let mut count = None;
    token::walk(body, &mut |list, i| {
        if let Some(name) = list[i].word().filter(|_| i > 0 && list[i - 1].is_punct('$'))
            && let Some(Capture::Repeated(each)) =
                captures.get(name).and_then(|c| c.in_round(rounds))
        {
            count = Some(each.len());
        }
    });
    count
}

/// Makes fragments plain tokens again, but where a further macro will match them.
pub fn unwrap_fragments(tokens: &[Token]) -> Vec<Token> {
    let mut result: Vec<Token> = Vec::new();
    for token in tokens {
        let is_for_a_macro = match &result[..] {
            [.., name, bang] if bang.is_punct('!') => name.name().is_some(),
            [.., keyword, bang, _] => keyword.is("macro_rules") && bang.is_punct('!'),
            _ => false,
        };
        match &token.kind {
            Kind::Fragment(_, inside) => result.extend(unwrap_fragments(inside)),
            Kind::Group(_, inside) if !is_for_a_macro => {
                result.push(token.with_children(unwrap_fragments(inside)))
            }
            _ => result.push(token.clone()),
        }
    }
    result
}
