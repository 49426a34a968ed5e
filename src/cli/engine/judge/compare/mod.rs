//! Comparing an output with the answer, as two streams, in constant memory.

mod any_order;
mod excerpt;
mod grid;
mod lexer;
mod values;

pub use excerpt::Excerpt;
pub use grid::GridDifference;
pub use values::Tolerance;

use crate::model::problem::config::CompareMode;
use crate::os::{files, text};
use any_order::Unordered;
use anyhow::Result;
use lexer::{Lexer, Place};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::Path;

/// Tokens that agree for more bytes than this are shown from near their difference.
const LONG_LEAD: usize = 30;

#[derive(Clone, Copy, Default)]
pub struct Comparison {
    pub mode: CompareMode,
    pub ignore_case: bool,
    pub strict_lines: bool,
    pub tolerance: Option<Tolerance>,
    /// The tolerance is applied to `f64` values alone, long integers too.
    pub kattis_floats: bool,
    /// How many levels of JSON arrays may come in any order.
    pub any_order: u8,
}

pub enum Agreement {
    Same,
    OtherLineBreaks,
    /// Only the tolerance lets it pass for the answer's integer. The text says where.
    OtherInteger(String),
    Different(Box<Difference>),
}

pub struct Difference {
    pub summary: String,
    pub expected: Excerpt,
    pub found: Excerpt,
    pub grid: Option<GridDifference>,
    /// The comparison that found it.
    pub comparison: Comparison,
    /// An integer before it passed only by the tolerance.
    pub follows_other_integer: bool,
}

impl Comparison {
    pub fn compare(&self, answer: &Path, output: &Path) -> Result<Agreement> {
        let mut agreement = self.compare_in_order(answer, output)?;
        if let (Agreement::Different(difference), 1..) = (&mut agreement, self.any_order) {
            match self.compare_unordered(answer, output)? {
                Unordered::Same => return Ok(Agreement::Same),
                Unordered::OtherInteger(what) => return Ok(Agreement::OtherInteger(what)),
                Unordered::Different(what) => (difference.summary, difference.grid) = (what, None),
                Unordered::Unknown => {}
            }
        }
        Ok(agreement)
    }

    fn compare_in_order(&self, answer: &Path, output: &Path) -> Result<Agreement> {
        let Some(line_start) = first_unequal_line(answer, output)? else {
            return Ok(Agreement::Same);
        };
        // A JSON object may span lines, so reading cannot start in the middle.
        let start = if self.mode == CompareMode::Json { Place::START } else { line_start };
        let lexer = |path| {
            let mut file = files::open(path)?;
            file.seek(SeekFrom::Start(start.offset))?;
            anyhow::Ok(Lexer::new(file, start, self.mode == CompareMode::Json))
        };
        let (mut expected, mut found) = (lexer(answer)?, lexer(output)?);
        let mut agreement = Agreement::Same;
        let (places, what) = loop {
            expected.advance()?;
            found.advance()?;
            let at_end = expected.token.is_empty() && found.token.is_empty();
            let (wanted, got) = (&expected.gap, &found.gap);
            if wanted.is_cut != got.is_cut
                || !self.same_token(&expected.token, &found.token, wanted.is_cut)
            {
                // In a long token the first bytes are not where the difference is.
                let same = &found.token[..common_len(&expected.token, &found.token)];
                let lead = if same.len() > LONG_LEAD { same } else { &[] };
                let past_lead = |place: Place| Place {
                    offset: place.offset + lead.len() as u64,
                    line: place.line + text::count_lines(lead),
                    ..place
                };
                break (
                    [expected.place, found.place].map(past_lead),
                    describe(&expected.token, &found.token),
                );
            }
            let same_gap = match self.mode {
                CompareMode::Exact => wanted.whole == got.whole,
                CompareMode::Lines if self.strict_lines => {
                    wanted.as_lines(at_end) == got.as_lines(at_end)
                }
                CompareMode::Tokens | CompareMode::Float if self.strict_lines => {
                    wanted.as_lines(at_end).0 == got.as_lines(at_end).0
                }
                CompareMode::Lines => {
                    at_end || (wanted.line_breaks, wanted.indent) == (got.line_breaks, got.indent)
                }
                _ => true,
            };
            if !same_gap {
                let [wanted_text, got_text] =
                    [(answer, &expected), (output, &found)].map(|(path, lexer)| {
                        files::read_part(
                            path,
                            lexer.gap.start.offset,
                            (lexer.place.offset - lexer.gap.start.offset).min(20),
                        )
                    });
                let [wanted_text, got_text] =
                    [text::visible(wanted_text?), text::visible(got_text?)];
                break (
                    [wanted.start, got.start],
                    format!(
                        "expected the white space \"{wanted_text}\" after it, found \"{got_text}\""
                    ),
                );
            }
            if at_end {
                return Ok(agreement);
            }
            let is_noted = matches!(agreement, Agreement::OtherInteger(_));
            if !is_noted && self.is_other_integer(&expected.token, &found.token) {
                let (Place { line, token, .. }, what) =
                    (found.place, describe(&expected.token, &found.token));
                agreement = Agreement::OtherInteger(format!("line {line}, token {token}: {what}"));
            } else if !is_noted
                && self.mode != CompareMode::Json
                && wanted.line_breaks != got.line_breaks
            {
                agreement = Agreement::OtherLineBreaks;
            }
        };
        Ok(Agreement::Different(Box::new(Difference {
            summary: format!("line {}, token {}: {what}", places[1].line, places[1].token.max(1)),
            expected: Excerpt::around(answer, places[0])?,
            found: Excerpt::around(output, places[1])?,
            grid: grid::find(self, [answer, output], places.map(|place| place.line))?,
            comparison: *self,
            follows_other_integer: matches!(agreement, Agreement::OtherInteger(_)),
        })))
    }
}

pub fn identical(a: &Path, b: &Path) -> Result<bool> {
    Ok(first_unequal_line(a, b)?.is_none())
}

/// The start of the line in which the bytes first differ.
fn first_unequal_line(a: &Path, b: &Path) -> Result<Option<Place>> {
    let (mut a, mut b) = (
        BufReader::with_capacity(1 << 16, files::open(a)?),
        BufReader::with_capacity(1 << 16, files::open(b)?),
    );
    let (mut place, mut offset) = (Place::START, 0);
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let len = left.len().min(right.len());
        let common = match left[..len] == right[..len] {
            true => len,
            false => common_len(left, right),
        };
        if let Some(last) = memchr::memrchr(b'\n', &left[..common]) {
            place.line += text::count_lines(&left[..common]);
            place.offset = offset + last as u64 + 1;
        }
        if common == 0 {
            return Ok((!left.is_empty() || !right.is_empty()).then_some(place));
        }
        a.consume(common);
        b.consume(common);
        offset += common as u64;
    }
}

fn common_len(a: &[u8], b: &[u8]) -> usize {
    a.iter().zip(b).take_while(|(x, y)| x == y).count()
}

fn describe(expected: &[u8], found: &[u8]) -> String {
    let common = common_len(expected, found);
    let mut skip = if common > LONG_LEAD { common - 10 } else { 0 };
    while skip > 0 && expected[skip] & 0xC0 == 0x80 {
        skip -= 1;
    }
    // Next to plain ASCII, anything else may be a look-alike.
    let spell_out = expected.is_ascii() != found.is_ascii();
    let quote = |token: &[u8]| {
        if token.is_empty() {
            return "the end of the output".to_string();
        }
        let mut shown =
            text::shorten(&text::visible(&token[skip..token.len().min(skip + 200)]), 40);
        if spell_out {
            let spell = |c: char| {
                if c.is_ascii() || c == '…' {
                    c.to_string()
                } else {
                    c.escape_unicode().to_string()
                }
            };
            shown = shown.chars().map(spell).collect();
        }
        format!("`{}{shown}`", if skip > 0 { "…" } else { "" })
    };
    format!("expected {}, found {}", quote(expected), quote(found))
}

#[cfg(test)]
mod tests;
