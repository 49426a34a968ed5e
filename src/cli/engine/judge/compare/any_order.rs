//! JSON answers whose arrays may come in any order.

use super::Comparison;
use super::values::order_of_numbers;
use crate::model::problem::config::CompareMode;
use crate::os::{files, text};
use anyhow::{Result, ensure};
use serde_json::value::RawValue;
use std::cmp::Ordering;
use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

/// Sorting needs both texts in memory.
const MAX_BYTES: u64 = 16 * files::MIB;
const MAX_DEPTH: u32 = 128;

pub enum Unordered {
    Same,
    /// Only the tolerance lets an integer pass. The text says which.
    OtherInteger(String),
    /// What one side has and the other lacks.
    Different(String),
    /// Not arrays, so the order of nothing matters.
    Unknown,
}

/// A JSON value that keeps its text, since serde_json's own rounds long numbers.
struct Json<'a> {
    text: &'a str,
    kind: Kind<'a>,
}

enum Kind<'a> {
    /// `true`, `false` or `null`.
    Word,
    /// Rounded, which is enough to order most numbers.
    Number(f64),
    /// In lower case, where case is ignored.
    String(Box<str>),
    List(Box<[Json<'a>]>),
    /// An array whose order does not count, sorted.
    Bag(Box<[Json<'a>]>),
    Object(Box<[(String, Json<'a>)]>),
}

impl Comparison {
    pub(super) fn compare_unordered(&self, answer: &Path, output: &Path) -> Result<Unordered> {
        let largest = files::size(answer).max(files::size(output));
        if largest > MAX_BYTES {
            // White space alone does not make an output twice as long as a large answer.
            ensure!(
                files::size(answer) < MAX_BYTES / 2,
                "the output is not in the answer's order, and `any_order` sorts at most 16 MiB; write a checker"
            );
            return Ok(Unordered::Unknown);
        }
        let (answer, output) = (std::fs::read(answer)?, std::fs::read(output)?);
        let (Some(expected), Some(found)) = (self.parse_all(&answer), self.parse_all(&output))
        else {
            return Ok(Unordered::Unknown);
        };
        if expected.len() != found.len() {
            return Ok(Unordered::Unknown);
        }
        let comparison = Comparison { mode: CompareMode::Json, ..*self };
        let exact = Matcher { comparison, integers_are_exact: true };
        let usual = Matcher { comparison, integers_are_exact: false };
        let mut result = Unordered::Same;
        for (wanted, got) in expected.iter().zip(&found) {
            if exact.same(wanted, got) {
                continue;
            }
            if !usual.same(wanted, got) {
                return Ok(usual
                    .describe(wanted, got)
                    .map_or(Unordered::Unknown, Unordered::Different));
            }
            if let Some(what) = exact.describe(wanted, got) {
                result = Unordered::OtherInteger(what);
            }
        }
        Ok(result)
    }

    /// Whether two elements of one of the answer's arrays differ only by an order that is ignored.
    pub fn confuses_elements_of(&self, answer: &Path) -> Result<bool> {
        let answer = files::read_limited(files::open(answer)?, MAX_BYTES)?;
        let distinct = |any_order| {
            let mut count = 0;
            for value in (Comparison { any_order, ..*self }).parse_all(&answer).unwrap_or_default()
            {
                if let Kind::Bag(elements) = value.kind {
                    count += elements.chunk_by(|a, b| order(a, b).is_eq()).count();
                }
            }
            count
        };
        Ok(distinct(self.any_order) < distinct(1))
    }

    fn parse_all<'a>(&self, bytes: &'a [u8]) -> Option<Vec<Json<'a>>> {
        let mut values = Vec::new();
        for raw in serde_json::Deserializer::from_slice(bytes).into_iter::<&RawValue>() {
            values.push(self.parse(raw.ok()?.get(), self.any_order, 0)?);
        }
        Some(values)
    }

    /// Sorts `levels` levels of arrays.
    fn parse<'a>(&self, text: &'a str, levels: u8, depth: u32) -> Option<Json<'a>> {
        if depth > MAX_DEPTH {
            return None;
        }
        let kind = match text.as_bytes().first()? {
            b'[' => {
                let mut elements = Vec::new();
                for raw in serde_json::from_str::<Vec<&RawValue>>(text).ok()? {
                    elements.push(self.parse(raw.get(), levels.saturating_sub(1), depth + 1)?);
                }
                if levels == 0 {
                    Kind::List(elements.into())
                } else {
                    elements.sort_by(order);
                    Kind::Bag(elements.into())
                }
            }
            b'{' => {
                let mut fields = Vec::new();
                for (key, raw) in serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok()? {
                    fields.push((key, self.parse(raw.get(), 0, depth + 1)?));
                }
                Kind::Object(fields.into())
            }
            b'"' => {
                let mut string: String = serde_json::from_str(text).ok()?;
                if self.ignore_case {
                    string.make_ascii_lowercase();
                }
                Kind::String(string.into())
            }
            // Adding zero turns -0 into 0.
            _ => text.parse().map_or(Kind::Word, |number: f64| Kind::Number(number + 0.0)),
        };
        Some(Json { text, kind })
    }
}

struct Matcher {
    comparison: Comparison,
    /// The tolerance does not let one whole number pass for another.
    integers_are_exact: bool,
}

impl Matcher {
    fn same(&self, wanted: &Json, got: &Json) -> bool {
        match (&wanted.kind, &got.kind) {
            (Kind::Number(_), Kind::Number(_)) => {
                let (wanted, got) = (wanted.text.as_bytes(), got.text.as_bytes());
                self.comparison.same_token(wanted, got, false)
                    && !(self.integers_are_exact && self.comparison.is_other_integer(wanted, got))
            }
            (Kind::List(wanted), Kind::List(got)) => {
                wanted.len() == got.len() && wanted.iter().zip(got).all(|(a, b)| self.same(a, b))
            }
            (Kind::Bag(wanted), Kind::Bag(got)) => self.unmatched(wanted, got).is_none(),
            (Kind::Object(wanted), Kind::Object(got)) => {
                let mut fields = wanted.iter().zip(got);
                wanted.len() == got.len()
                    && fields.all(|(a, b)| a.0 == b.0 && self.same(&a.1, &b.1))
            }
            _ => order(wanted, got).is_eq(),
        }
    }

    /// An element with no partner on the other side, after what the output does with it.
    ///
    /// Partners mostly stand opposite each other. They are searched for, since an error within the
    /// tolerance can change the order.
    fn unmatched<'a>(&self, expected: &[Json<'a>], found: &[Json<'a>]) -> Option<[&'a str; 2]> {
        let mut free = VecDeque::from_iter(found);
        for wanted in expected {
            let Some(at) = free.iter().position(|got| self.same(wanted, got)) else {
                return Some(match free.front() {
                    Some(got) if order(got, wanted).is_lt() => ["has an extra", got.text],
                    _ => ["lacks", wanted.text],
                });
            };
            free.remove(at);
        }
        free.front().map(|got| ["has an extra", got.text])
    }

    fn describe(&self, wanted: &Json, got: &Json) -> Option<String> {
        let (Kind::Bag(expected), Kind::Bag(found)) = (&wanted.kind, &got.kind) else {
            return None;
        };
        let [verb, element] = self.unmatched(expected, found)?;
        let element = text::visible(text::shorten(element, 60));
        Some(format!("in any order, the output {verb} `{element}`"))
    }
}

fn order(a: &Json, b: &Json) -> Ordering {
    match (&a.kind, &b.kind) {
        (Kind::Word, Kind::Word) => a.text.cmp(b.text),
        (Kind::Number(x), Kind::Number(y)) => {
            x.total_cmp(y).then_with(|| order_of_numbers(a.text, b.text))
        }
        (Kind::String(x), Kind::String(y)) => x.cmp(y),
        (Kind::List(x), Kind::List(y)) | (Kind::Bag(x), Kind::Bag(y)) => {
            let first = x.iter().zip(y).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
            first.unwrap_or(x.len().cmp(&y.len()))
        }
        (Kind::Object(x), Kind::Object(y)) => {
            let mut fields = x.iter().zip(y).map(|(a, b)| a.0.cmp(&b.0).then(order(&a.1, &b.1)));
            fields.find(|order| order.is_ne()).unwrap_or(x.len().cmp(&y.len()))
        }
        (x, y) => x.rank().cmp(&y.rank()),
    }
}

impl Kind<'_> {
    fn rank(&self) -> u8 {
        match self {
            Kind::Word => 0,
            Kind::Number(_) => 1,
            Kind::String(_) => 2,
            Kind::List(_) => 3,
            Kind::Bag(_) => 4,
            Kind::Object(_) => 5,
        }
    }
}
