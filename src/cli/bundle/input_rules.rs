//! The rules of proconio's `input!` and `read_value!` that a solution cannot reach. They are two
//! thirds of the macros' text, and the rule for the global stdin brings half of the crate with it.

use super::syntax::macro_call::words;
use super::syntax::source::Source;
use super::syntax::token::{self, Bytes, Token};
use super::tree::Tree;

#[derive(Clone, Copy)]
enum Feature {
    GlobalStdin,
    /// `name: Type`
    Typed,
    /// `name: with reader`
    With,
    Array,
    Tuple,
    /// `read_value!` called from outside.
    ReadValue,
    /// Rules that report a bug in proconio.
    Unreachable,
}
use Feature::*;

pub fn unused(tree: &Tree, proconio: &Source) -> Vec<Bytes> {
    let mut unused = vec![GlobalStdin, Typed, With, Array, Tuple, ReadValue, Unreachable];
    let starts = |token: &Token, start| token.word().is_some_and(|word| word.starts_with(start));
    let is_ours = |token: &Token| starts(token, "input") || starts(token, "read_value");
    for file in &tree.files {
        token::walk(&file.tokens, &mut |rest| match rest {
            [name, bang, call, ..] if is_ours(name) && bang.is_mark('!') => {
                let is_read_value = starts(name, "read_value");
                unused.retain(|feature| !feature.may_be_in(call.children(), is_read_value));
            }
            [name, next, ..] if is_ours(name) && next.is("as") => unused.clear(),
            _ => {}
        });
    }
    let mut found = Vec::new();
    for item in proconio.tokens.windows(4) {
        if item[0].is("macro_rules") && (item[2].is("input") || item[2].is("read_value")) {
            let rules = item[3].children().split_inclusive(|token| token.is_mark(';'));
            let is_unused = |rule: &&[Token]| {
                unused.iter().any(|feature| feature.owns(rule, item[2].is("read_value")))
            };
            found.extend(rules.filter(is_unused).map(token::span));
        }
    }
    found
}

impl Feature {
    /// Whether `rule` serves only calls that have this feature.
    fn owns(self, rule: &[Token], in_read_value: bool) -> bool {
        let (pattern, has) = (rule[0].children(), |word| words(rule).contains(&word));
        let expects = |word| pattern.iter().any(|token| token.is(word));
        match self {
            GlobalStdin => has("locked_stdin"),
            Typed => expects("kind") && !expects("with"),
            With => has("dyn_kind"),
            Array => has("array"),
            Tuple => has("tuple"),
            ReadValue => in_read_value && !pattern.first().is_some_and(|first| first.is_mark('@')),
            Unreachable => has("compile_error"),
        }
    }

    fn may_be_in(self, call: &[Token], is_read_value: bool) -> bool {
        let opens_tuple =
            |list: &[Token]| list.first().is_some_and(|first| first.inside('(').is_some());
        let mut found = match self {
            GlobalStdin => {
                !matches!(call, [from, next, ..] if from.is("from") && !next.is_mark(':'))
            }
            Typed => {
                is_read_value
                    || call.windows(2).any(|pair| pair[0].is_mark(':') && !pair[1].is("with"))
            }
            ReadValue => is_read_value,
            Tuple => opens_tuple(call),
            With | Array | Unreachable => false,
        };
        token::walk(call, &mut |rest| {
            let is_separator = rest[0].is_mark(':') || rest[0].is_mark(',');
            found |= match self {
                // Inside another macro, `$kind` may turn into anything.
                _ if rest[0].is_mark('$') => true,
                With => rest[0].is("with"),
                Array => rest[0].inside('[').is_some(),
                Tuple => {
                    opens_tuple(rest[0].children()) || (is_separator && opens_tuple(&rest[1..]))
                }
                _ => false,
            };
        });
        found
    }
}
