//! Making C short: runs of tokens that repeat become macros, and names are handed out by use.

use super::tokens::{self, is_name, need_a_gap};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// An index into `Packer::spellings`.
type Token = usize;

/// A later pass makes macros of the earlier ones.
const PASSES: usize = 3;
const LONGEST_RUN: usize = 32;
/// `#define `, the name, a blank and a line end that may become CRLF.
const DEFINITION_COST: usize = 13;
/// About how often a name must occur to get one of the 52 that have one letter.
const FREQUENT: usize = 100;
const LINE: usize = 1000;
/// Keywords, and functions that compilers have built in.
const TAKEN: [&str; 9] = ["do", "if", "or", "j0", "j1", "jn", "y0", "y1", "yn"];

#[derive(Default)]
struct Packer<'a> {
    /// `None` for a name that is ours to choose.
    spellings: Vec<Option<&'a str>>,
    text: Vec<Token>,
    macros: Vec<(Token, Vec<Token>)>,
}

/// `keeps` tells the names that must stay: keywords, and those that are declared elsewhere.
pub fn pack(tokens: &[&str], keeps: impl Fn(&str) -> bool) -> String {
    let mut packer = Packer::default();
    let mut known = HashMap::new();
    for &token in tokens {
        packer.text.push(*known.entry(token).or_insert_with(|| {
            packer.spellings.push((!is_name(token) || keeps(token)).then_some(token));
            packer.spellings.len() - 1
        }));
    }
    for _ in 0..PASSES {
        packer.define_macros();
    }
    packer.write()
}

/// The runs of tokens that occur more than once: each one's length, and where it starts.
fn repeats(text: &[Token]) -> Vec<(usize, Vec<usize>)> {
    let mut found = Vec::new();
    let mut waiting = vec![(0, (0..text.len()).collect::<Vec<_>>())];
    while let Some((len, mut starts)) = waiting.pop() {
        starts.retain(|start| start + len < text.len());
        starts.sort_by_key(|start| text[start + len]);
        for group in starts.chunk_by(|a, b| text[a + len] == text[b + len]) {
            if group.len() > 1 {
                found.push((len + 1, group.to_vec()));
                if len + 1 < LONGEST_RUN {
                    waiting.push((len + 1, group.to_vec()));
                }
            }
        }
    }
    found
}

impl Packer<'_> {
    fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.spellings.len()];
        for &token in self.text.iter().chain(self.macros.iter().flat_map(|(_, run)| run)) {
            counts[token] += 1;
        }
        counts
    }

    fn names(&self) -> Vec<String> {
        let letters = || ('a'..='z').chain('A'..='Z');
        let pairs =
            letters().flat_map(|a| letters().chain('0'..='9').map(move |b| format!("{a}{b}")));
        let mut unused = letters()
            .map(String::from)
            .chain(pairs.filter(|name| !TAKEN.contains(&name.as_str())))
            .chain((0..).map(|number| format!("q_{number}")));
        let counts = self.counts();
        let mut by_use: Vec<Token> = (0..counts.len()).collect();
        by_use.sort_by_key(|&token| Reverse(counts[token]));
        let mut names = vec![String::new(); counts.len()];
        for token in by_use {
            names[token] = match self.spellings[token] {
                Some(spelling) => spelling.into(),
                None => unused.next().expect("the names have no end"),
            };
        }
        names
    }

    /// Takes the runs greedily, the one that saves the most first.
    fn define_macros(&mut self) {
        let mut costs = Costs::of(&self.text, &self.names());
        let runs = repeats(&self.text);
        let savings = runs.iter().map(|(len, starts)| costs.saving(*len, starts).0);
        let mut best: BinaryHeap<_> = savings.zip(0..).filter(|(saving, _)| *saving > 0).collect();
        let mut replaced = vec![None; self.text.len()];
        while let Some((hoped, index)) = best.pop() {
            let (len, starts) = &runs[index];
            let (saving, starts) = costs.saving(*len, starts);
            if saving < hoped {
                best.extend((saving > 0).then_some((saving, index)));
                continue;
            }
            let name = self.spellings.len();
            self.spellings.push(None);
            self.macros.push((name, self.text[starts[0]..][..*len].to_vec()));
            for start in starts {
                replaced[start] = Some(name);
                costs.take(start, *len);
            }
        }
        let old = std::mem::take(&mut self.text);
        for (at, token) in old.into_iter().enumerate() {
            self.text.extend(replaced[at].or((!costs.is_taken[at]).then_some(token)));
        }
    }

    fn write(&self) -> String {
        let names = self.names();
        let mut file = String::new();
        for (name, run) in &self.macros {
            file += &format!("#define {} {}\n", names[*name], joined(run, &names, usize::MAX));
        }
        file + &joined(&self.text, &names, LINE) + "\n"
    }
}

/// How many characters each token of a text takes.
struct Costs {
    /// The length of all tokens before each, with the blanks between words.
    offsets: Vec<usize>,
    is_word: Vec<bool>,
    is_taken: Vec<bool>,
}

impl Costs {
    fn of(text: &[Token], names: &[String]) -> Costs {
        let is_word: Vec<_> =
            text.iter().map(|&token| names[token].starts_with(tokens::is_word_character)).collect();
        let mut offsets = vec![0];
        for (at, &token) in text.iter().enumerate() {
            let blank = is_word[at] && is_word.get(at + 1) == Some(&true);
            offsets.push(offsets[at] + names[token].len() + usize::from(blank));
        }
        Costs { offsets, is_word, is_taken: vec![false; text.len()] }
    }

    /// What a macro for this run would save, and the places where it could still stand.
    fn saving(&self, len: usize, starts: &[usize]) -> (usize, Vec<usize>) {
        let mut free: Vec<usize> = Vec::new();
        for &start in starts {
            let overlaps = free.last().is_some_and(|last| last + len > start);
            if !overlaps && !self.is_taken[start..start + len].contains(&true) {
                free.push(start);
            }
        }
        let is_word = |at: usize| self.is_word.get(at) == Some(&true);
        let (mut before, mut after) = (0, DEFINITION_COST);
        for &start in &free {
            let end = start + len;
            before += self.offsets[end] - self.offsets[start];
            after += if free.len() >= FREQUENT { 1 } else { 2 };
            after += usize::from(start > 0 && is_word(start - 1) && !is_word(start));
            after += usize::from(is_word(end));
        }
        (before.saturating_sub(after + before / free.len().max(1)), free)
    }

    fn take(&mut self, start: usize, len: usize) {
        self.is_taken[start..start + len].fill(true);
        self.is_word[start..start + len].fill(true);
    }
}

fn joined(run: &[Token], names: &[String], line: usize) -> String {
    let (mut text, mut line_start, mut last) = (String::new(), 0, "");
    for &token in run {
        if text.len() - line_start + names[token].len() > line {
            text.push('\n');
            line_start = text.len();
        } else if need_a_gap(last, &names[token]) {
            text.push(' ');
        }
        last = &names[token];
        text += last;
    }
    text
}
