//! An input that holds many tests, and where each of them starts.

use crate::engine::judge::Ready;
use crate::model::description::Description;
use crate::model::note::{Fix, Note};
use crate::model::problem::cases::Case;
use crate::os::files;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::ops::Range;

const NO_TESTS: &str = "by its description, it is no series of tests";

pub struct Tests {
    pub count: usize,
    /// Without one, they go on to the end of the input.
    pub has_count_line: bool,
    /// The description leaves no doubt that they are tests, and not rows.
    pub are_certain: bool,
    text: String,
    /// By test, from 0, as far as is known. The one after the last starts at the end.
    starts: BTreeMap<usize, usize>,
}

impl Tests {
    /// The description knows every start. Without it, the first line must be the count.
    pub fn of(ready: &Ready, case: &Case) -> Result<Tests> {
        let text = files::read_text(&case.input)?;
        let description = Description::load(&ready.problem.samples).unwrap_or(None);
        let fitting = description.and_then(|it| Some((it.test_starts(text.as_bytes()).ok()?, it)));
        let tests = match fitting {
            Some((starts, description)) => {
                Tests::described(&description, starts.context(NO_TESTS)?, text)?
            }
            None if ready.can_be_traced => Tests::counted(text)?,
            None => {
                let why = "no description that fits the case tells where a test ends";
                let problem = ready.problem.name.clone();
                return Err(Note::error(why).with_fix(Fix::Describe { problem }).into());
            }
        };
        ensure!(tests.count > 1, "it holds one test only");
        Ok(tests)
    }

    fn described(description: &Description, starts: Vec<usize>, text: String) -> Result<Tests> {
        let mut tests = Tests::new(text, starts.len(), description.has_count_of_tests());
        tests.are_certain = description.looks_like_tests();
        for (test, start) in starts.into_iter().enumerate() {
            tests.note_start(test, start);
        }
        // The count may bear on more than the loop, as that of a square's rows does.
        let first_alone = tests.input(std::slice::from_ref(&(0..1)));
        ensure!(description.check(first_alone.as_bytes()).is_ok(), NO_TESTS);
        Ok(tests)
    }

    fn counted(text: String) -> Result<Tests> {
        let (first_line, rest) = text.trim_start().split_once('\n').unwrap_or_default();
        let count = first_line.trim().parse().ok().filter(|&it| it <= rest.lines().count());
        let count = count.context("its first line is no count of tests")?;
        let start = text.len() - rest.len();
        let mut tests = Tests::new(text, count, true);
        tests.note_start(0, start);
        Ok(tests)
    }

    fn new(text: String, count: usize, has_count_line: bool) -> Tests {
        let starts = BTreeMap::from([(count, text.len())]);
        Tests { count, has_count_line, are_certain: false, text, starts }
    }

    /// Blank lines stay with the test before them.
    fn note_start(&mut self, test: usize, from: usize) {
        let rest = &self.text[from..];
        let blanks = &rest[..rest.len() - rest.trim_start().len()];
        self.starts.insert(test, from + blanks.rfind('\n').map_or(0, |at| at + 1));
    }

    /// The latest test up to this one whose start is known.
    pub fn known_up_to(&self, test: usize) -> usize {
        self.starts.range(..=test).next_back().map_or(0, |(&known, _)| known)
    }

    /// Notes that a reader took this many lines for `run`. False if that leaves nothing for the
    /// tests after it, or if it read nothing.
    pub fn note_lines(&mut self, run: Range<usize>, lines: usize) -> bool {
        let text = self.text_of(&run);
        let len = text.split_inclusive('\n').take(lines).map(str::len).sum();
        let leaves_some = len > 0 && !text[len..].trim().is_empty();
        if leaves_some {
            self.note_start(run.end, self.starts[&run.start] + len);
        }
        leaves_some
    }

    pub fn forget_start(&mut self, test: usize) {
        self.starts.remove(&test);
    }

    /// The start of `run` must be known. If its end is not, more text follows, which stays unread.
    pub fn text_of(&self, run: &Range<usize>) -> &str {
        let end = self.starts.range(run.end..).next().map_or(self.text.len(), |(_, &end)| end);
        &self.text[self.starts[&run.start]..end]
    }

    /// An input of only these tests.
    pub fn input(&self, runs: &[Range<usize>]) -> String {
        let mut input = String::new();
        if self.has_count_line {
            input = format!("{}\n", runs.iter().map(Range::len).sum::<usize>());
        }
        input.extend(runs.iter().map(|run| self.text_of(run)));
        format!("{}\n", input.trim_end_matches('\n'))
    }
}
