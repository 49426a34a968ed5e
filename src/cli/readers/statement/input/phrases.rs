//! The table of stock phrases, `phrases.txt`, and covering a sentence with them.

use super::sentences::Token;
use super::tex::{Formula, Symbol};
use std::collections::HashMap;
use std::sync::LazyLock;

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// A cover is better if it leaves fewer words out, then if it skips fewer, then by fewer phrases.
const COST_OF_UNKNOWN: usize = 10_000;
const COST_OF_SKIPPED: usize = 20;
const COST_OF_REST: usize = 30;

pub static TABLE: LazyLock<Table> = LazyLock::new(|| Table::parse(include_str!("phrases.txt")));

#[derive(Default)]
pub struct Table {
    input: Vec<Phrase>,
    pub story: Vec<Phrase>,
    pub remark: Vec<Phrase>,
    pub hints: Vec<Phrase>,
}

pub struct Phrase {
    parts: Vec<Part>,
    effects: &'static str,
}

#[derive(Clone)]
enum Part {
    Word(&'static str),
    /// An optional part has an empty choice.
    Choice(Vec<Vec<Part>>),
    Slot(&'static str),
}

/// A phrase in a sentence.
#[derive(Clone)]
pub struct Found<'a> {
    pub effects: &'static str,
    pub slots: Vec<&'a [Token]>,
}

pub struct Cover<'a> {
    pub phrases: Vec<Found<'a>>,
    pub is_whole: bool,
}

impl Table {
    fn parse(text: &'static str) -> Table {
        let (mut table, mut named, mut section) = (Table::default(), HashMap::new(), "");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (pattern, effects) = line.split_once(" =>").unwrap_or((line, ""));
            let mut words = pieces(pattern).into_iter().peekable();
            if let Some(name) = line.strip_prefix("== ") {
                section = name;
            } else if let Some(name) = words.next_if(|_| pattern.contains(" := ")) {
                words.next();
                let choice = choice(&mut words, &named);
                named.insert(name, choice);
            } else {
                let phrase = Phrase { parts: vec![choice(&mut words, &named)], effects };
                match section {
                    "story" => table.story.push(phrase),
                    "remark" => table.remark.push(phrase),
                    "hints" => table.hints.push(phrase),
                    _ => table.input.push(phrase),
                }
            }
        }
        table
    }

    pub fn cover<'a>(&self, tokens: &'a [Token]) -> Cover<'a> {
        // From each place on: the cost, and the first phrase with its end.
        let mut best: Vec<(usize, usize, Option<Found>)> = vec![(0, 0, None); tokens.len() + 1];
        for at in (0..tokens.len()).rev() {
            best[at] = (best[at + 1].0 + COST_OF_UNKNOWN, at + 1, None);
            for phrase in &self.input {
                for way in phrase.ways(tokens, at).into_iter().filter(|way| way.at > at) {
                    let cost = best[way.at].0 + 1 + way.cost;
                    if cost < best[at].0 {
                        best[at] = (
                            cost,
                            way.at,
                            Some(Found { effects: phrase.effects, slots: way.slots }),
                        );
                    }
                }
            }
        }
        let (mut at, mut phrases) = (0, Vec::new());
        while at < tokens.len() {
            phrases.extend(best[at].2.take());
            at = best[at].1;
        }
        Cover { phrases, is_whole: best[0].0 < COST_OF_UNKNOWN }
    }
}

/// Each of `phrases` that stands anywhere among `tokens`.
pub fn find<'a>(phrases: &[Phrase], tokens: &'a [Token]) -> Vec<Found<'a>> {
    let first = |phrase: &Phrase| {
        let way = (0..tokens.len()).find_map(|at| phrase.ways(tokens, at).pop())?;
        Some(Found { effects: phrase.effects, slots: way.slots })
    };
    phrases.iter().filter_map(first).collect()
}

/// Words, and the marks `< | > [ ]` apart from them.
fn pieces(pattern: &'static str) -> Vec<&'static str> {
    let mut all = Vec::new();
    for word in pattern.split(' ').flat_map(|word| word.split_inclusive(['<', '|', '>', '[', ']']))
    {
        let bare = word.trim_end_matches(['<', '|', '>', '[', ']']);
        all.extend([bare, &word[bare.len()..]].into_iter().filter(|piece| !piece.is_empty()));
    }
    all
}

fn choice(words: &mut impl Iterator<Item = &'static str>, named: &HashMap<&str, Part>) -> Part {
    let (mut all, mut parts) = (Vec::new(), Vec::new());
    while let Some(word) = words.next().filter(|word| !["]", ">"].contains(word)) {
        match word {
            "|" => all.push(std::mem::take(&mut parts)),
            "<" => parts.push(choice(words, named)),
            "[" => parts.push(Part::Choice(vec![Vec::new(), vec![choice(words, named)]])),
            _ if word.starts_with('{') => parts.push(Part::Slot(word)),
            _ if word.starts_with(char::is_uppercase) => parts.push(named[word].clone()),
            _ => parts.push(Part::Word(word)),
        }
    }
    all.push(parts);
    Part::Choice(all)
}

#[derive(Clone)]
struct Way<'a> {
    at: usize,
    slots: Vec<&'a [Token]>,
    cost: usize,
}

impl Phrase {
    fn ways<'a>(&self, tokens: &'a [Token], at: usize) -> Vec<Way<'a>> {
        let mut ways = Vec::new();
        follow(&self.parts, tokens, Way { at, slots: Vec::new(), cost: 0 }, &mut |way| {
            ways.push(way)
        });
        ways
    }
}

fn follow<'a>(parts: &[Part], tokens: &'a [Token], way: Way<'a>, done: &mut dyn FnMut(Way<'a>)) {
    let Some((part, later)) = parts.split_first() else { return done(way) };
    let rest = &tokens[way.at..];
    match part {
        Part::Word(word) if rest.first().is_some_and(|next| next.is(word)) => {
            follow(later, tokens, Way { at: way.at + 1, ..way }, done)
        }
        Part::Word(_) => {}
        Part::Choice(all) => {
            for choice in all {
                follow(choice, tokens, way.clone(), &mut |way| follow(later, tokens, way, done));
            }
        }
        Part::Slot(slot) => {
            for len in lengths(slot, rest) {
                let mut way = Way { at: way.at + len, ..way.clone() };
                way.cost += match *slot {
                    "{..}" => len * COST_OF_SKIPPED,
                    "{...}" => COST_OF_REST,
                    _ => 0,
                };
                way.slots.extend((*slot != "{count}").then_some(&rest[..len]));
                follow(later, tokens, way, done);
            }
        }
    }
}

/// How many of the next tokens a slot can take.
fn lengths(slot: &str, rest: &[Token]) -> Vec<usize> {
    let one_if = |fits: &dyn Fn(&Token) -> bool| {
        Vec::from_iter(rest.first().filter(|it| fits(it)).map(|_| 1))
    };
    let is_math = |token: &Token, holds: fn(&Formula) -> bool| {
        !token.is_comparison() && matches!(token, Token::Math(formula) if holds(formula))
    };
    let is_dots = |token: &Token| token.is("…") || is_math(token, |it| *it == [Symbol::Dots]);
    match slot {
        "{formula}" => one_if(&Token::is_comparison),
        "{term}" | "{count}" => one_if(&|token| !token.is_comparison() && as_formula(token).is_some()),
        "{names}" => listed(rest, &|token| {
            is_dots(token) || is_math(token, |it| it.iter().any(|it| matches!(it, Symbol::Name(_))))
        }),
        "{codes}" => listed(rest, &|token| {
            matches!(token, Token::Code(_)) || is_dots(token) || is_math(token, |it| !it.iter().any(|it| matches!(it, Symbol::Name(_))))
        }),
        // A choice of query, such as `1 $x$ $y$`.
        "{form}" => {
            let len = rest.iter().take_while(|it| !matches!(it, Token::Word(_)) && !it.is_comparison()).count();
            Vec::from_iter((len > 0).then_some(len))
        }
        "{..}" => (1..=6).take_while(|&len| matches!(rest.get(len - 1), Some(Token::Word(it)) if it.len() > 1 || it == "a" || it == "s")).collect(),
        // To the sentence's end, or to bounds in brackets.
        _ => {
            let bounds = rest.windows(2).position(|pair| pair[0].is("(") && pair[1].is_comparison());
            vec![bounds.unwrap_or(rest.len())]
        }
    }
}

/// Items with commas, `and` or `or` between them.
fn listed(rest: &[Token], is_item: &dyn Fn(&Token) -> bool) -> Vec<usize> {
    let (mut ends, mut at) = (Vec::new(), 0);
    while rest.get(at).is_some_and(is_item) {
        at += 1;
        // A word may explain a letter, as in `#` (wall).
        if let [Token::Code(_), open, Token::Word(_), close, ..] = &rest[at - 1..] {
            at += if open.is("(") && close.is(")") { 3 } else { 0 };
        }
        ends.push(at);
        for joint in [",", "and", "or"] {
            at += usize::from(rest.get(at).is_some_and(|next| next.is(joint)));
        }
    }
    ends
}

/// A formula, or a number in words.
pub fn as_formula(token: &Token) -> Option<Formula> {
    match token {
        Token::Math(formula) => Some(formula.clone()),
        Token::Word(word) => {
            NUMBERS.iter().position(|it| it == word).map(|it| vec![Symbol::Number(it.to_string())])
        }
        Token::Code(_) => None,
    }
}
