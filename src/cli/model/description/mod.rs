//! The description of a problem's input, `format.txt`. docs/constraints.md has its grammar.
//!
//! ```text
//! text ── parse ── analysis ── Description ─┬─ check: does this input meet it?
//!                                           └─ draw: an input that does
//! ```
//!
//! Variables are numbered in the order of reading, and a rule belongs to the last one that it
//! names. So one pass can check or draw. Every value is an `i128`: a decimal without its point,
//! and a string as its fingerprint, with its length as a variable of its own.

mod analysis;
mod check;
mod draw;
pub mod expr;
mod parse;
#[cfg(test)]
pub mod tests;
mod values;

pub use draw::Style;

use crate::model::note::{Note, Place};
use crate::model::problem::Problem;
use crate::os::files;
use anyhow::Result;
use expr::{Expr, Span};
use std::path::{Path, PathBuf};

pub const FILE: &str = "format.txt";

/// An index into `Description::variables`.
pub type Id = usize;

#[derive(Clone, Default)]
pub struct Description {
    pub path: PathBuf,
    pub text: String,
    pub steps: Vec<Step>,
    pub variables: Vec<Variable>,
    pub loops: Vec<Loop>,
    comparisons: Vec<Comparison>,
    sums: Vec<Sum>,
    series: Vec<Series>,
    unchecked: Vec<Rule>,
}

#[derive(Clone)]
pub enum Step {
    Read(Id),
    /// It stands in the input as it is, like the type of a query.
    Word(String),
    EndLine,
    /// By its index in `loops`. A list is a loop with no `EndLine` in it.
    Repeat(usize, Vec<Step>),
    /// With its line. Each branch starts with a `Word` of its own.
    OneOf(usize, Vec<Vec<Step>>),
    /// A comparison that looks back at a finished list.
    Require(usize),
}

#[derive(Clone, Default)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    /// It holds every valid value.
    pub range: Span,
    /// It counts or numbers something, so that an input grows with it.
    pub is_size: bool,
    /// A size bounds it from above, and it is no list of values.
    pub is_position: bool,
    line: usize,
    /// The innermost loop around it.
    within: Option<usize>,
    /// Variables of one block are read equally often.
    block: usize,
    /// Whether it lacks a lower bound, and an upper one.
    is_open: [bool; 2],
    /// A rule looks back at it, so its values are kept.
    is_indexed: bool,
    /// A rule needs this string's fingerprint.
    is_compared: bool,
    /// The comparisons, sums and series that are due once it is read.
    checks: Vec<usize>,
    sums: Vec<usize>,
    series: Vec<usize>,
    /// The comparisons and sums that its value bears on, now or later.
    limits: Vec<usize>,
    budgets: Vec<usize>,
}

#[derive(Clone, Default)]
pub enum Kind {
    #[default]
    Integer,
    /// One of these integers.
    Among(Vec<i128>),
    Decimal {
        places: u32,
    },
    /// Its `Length` is the variable before it.
    Text(Pattern),
    /// One of these words.
    Words(Vec<String>),
    Length,
    /// The counter of a loop.
    Index,
}

#[derive(Clone)]
pub struct Pattern {
    /// One alphabet for each of the first letters. The last serves all the rest.
    alphabets: Vec<Alphabet>,
    /// The length, where the pattern gives it as one term.
    pub length: Option<Expr>,
    rule: Rule,
}

#[derive(Clone)]
struct Alphabet {
    /// In the order of writing.
    letters: Vec<u8>,
    has: [bool; 256],
}

#[derive(Clone)]
pub struct Loop {
    /// `None` goes on to the end of the input.
    pub count: Option<Expr>,
    /// Its counter, and that one's first value.
    pub index: Option<(Id, Expr)>,
    /// All its turns are on one line.
    pub is_list: bool,
    line: usize,
    parent: Option<usize>,
    /// Variables from this one on are read inside it, or after it.
    pub first_variable: Id,
    /// Each turn brings sizes of its own, as a test does.
    holds_sizes: bool,
}

/// As the user wrote it, for messages.
#[derive(Clone, Default)]
struct Rule {
    line: usize,
    text: String,
}

#[derive(Clone)]
struct Comparison {
    left: Expr,
    relation: Relation,
    right: Expr,
    /// `None` for one that follows from the stated ones. It only guides the drawing.
    rule: Option<Rule>,
}

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    /// The left side is smaller by this much, or more.
    Below(i128),
    Differs,
}

#[derive(Clone)]
struct Sum {
    term: Expr,
    /// The loops that it runs over, from the outermost.
    loops: Vec<usize>,
    least: Option<Expr>,
    most: Option<Expr>,
    rule: Rule,
}

/// A rule about all the values that some variables take during one loop.
#[derive(Clone)]
struct Series {
    property: Property,
    members: Vec<Id>,
    scope: usize,
    rule: Rule,
}

#[derive(Clone)]
enum Property {
    Distinct,
    Sorted { descends: bool, is_strict: bool },
    Graph(Graph),
}

/// Undirected. The two members are the ends of an edge.
#[derive(Clone)]
struct Graph {
    first_node: Expr,
    nodes: Expr,
    is_simple: bool,
    is_connected: bool,
    is_tree: bool,
}

impl Description {
    /// `None` if there is no file, or only comments.
    pub fn load(samples: &Path) -> Result<Option<Description>> {
        let path = samples.join(FILE);
        if !path.exists() {
            return Ok(None);
        }
        let description = Description::parse(&files::read_text(&path)?, &path)?;
        Ok(Some(description).filter(|it| !it.steps.is_empty()))
    }

    /// `path` is for messages.
    pub fn parse(text: &str, path: &Path) -> Result<Description> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut description = Description { path: path.into(), text, ..Description::default() };
        parse::read(&mut description)?;
        analysis::complete(&mut description)?;
        Ok(description)
    }

    /// Why an input that meets it may still be invalid. It is *complete* if there is no reason.
    pub fn gaps(&self) -> Vec<Note> {
        let mut gaps = Vec::new();
        for Rule { line, text } in &self.unchecked {
            gaps.push(Note::info(format!("unchecked: {text}")).at(self.place(*line)));
        }
        for variable in &self.variables {
            let lacking = match variable.is_open {
                [true, true] => "bounds",
                [true, false] => "lower bound",
                [false, true] => "upper bound",
                [false, false] => continue,
            };
            let text = format!("{} has no {lacking}", variable.name);
            gaps.push(Note::info(text).at(self.place(variable.line)));
        }
        gaps
    }

    /// Its gaps, and the first of the problem's own cases that it refuses: one of the two is wrong.
    pub fn doubts(&self, problem: &Problem) -> Vec<Note> {
        let mut doubts = self.gaps();
        for case in problem.cases.iter().filter(|case| !problem.config.is_bad_input(&case.name)) {
            if let Ok(Err(fault)) =
                files::read_text(&case.input).map(|it| self.check(it.as_bytes()))
            {
                doubts.push(fault.in_file(&case.input));
                break;
            }
        }
        doubts
    }

    fn place(&self, line: usize) -> Place {
        Place { file: self.path.clone(), line }
    }

    fn mistake(&self, line: usize, text: impl Into<String>) -> anyhow::Error {
        Note::error(text).at(self.place(line)).into()
    }
}

impl Step {
    /// Empty unless it is a `Word`.
    pub fn word(&self) -> &str {
        if let Step::Word(word) = self { word } else { "" }
    }
}

impl Variable {
    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text(_) | Kind::Words(_))
    }

    pub fn is_bounded(&self) -> bool {
        self.is_open == [false; 2]
    }

    fn places(&self) -> u32 {
        match self.kind {
            Kind::Decimal { places } => places,
            _ => 0,
        }
    }

    /// A number as the input has it.
    fn spell(&self, value: i128) -> String {
        let places = self.places() as usize;
        if places == 0 {
            return value.to_string();
        }
        let digits = format!("{:01$}", value.unsigned_abs(), places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{}{whole}.{fraction}", if value < 0 { "-" } else { "" })
    }
}

impl Pattern {
    fn alphabet(&self, position: usize) -> &Alphabet {
        &self.alphabets[position.min(self.alphabets.len() - 1)]
    }
}

impl Comparison {
    fn variables(&self) -> Vec<Id> {
        [self.left.variables(), self.right.variables()].concat()
    }

    /// Whether some values of these two spans would meet it.
    fn is_possible(&self, left: Span, right: Span) -> bool {
        match self.relation {
            Relation::Below(gap) => left.low.checked_add(gap).is_some_and(|it| it <= right.high),
            Relation::Differs => left != right || left.low != left.high,
        }
    }
}
