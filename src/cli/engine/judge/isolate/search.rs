//! The search for the first test that fails, for its part of the answer, and for the earlier tests
//! that it needs in order to fail. Tests and words count from 0.

use super::trials::{Trial, Trials};
use super::words::Words;
use super::{Cause, FailingTest};
use anyhow::{Context, Result, ensure};
use std::ops::Range;

const NOT_APART: &str = "its parts do not run apart, so they may be no tests";

pub struct Search<'a> {
    pub trials: Trials<'a>,
    /// Without one, only a crash, a limit or a checker fails a test.
    pub answer: Option<Words>,
}

/// Tests that follow each other, with their words of the answer.
#[derive(Clone)]
struct Part {
    tests: Range<usize>,
    words: Range<usize>,
}

impl Search<'_> {
    pub fn run(&mut self, whole: &Trial) -> Result<FailingTest> {
        let count = self.trials.tests.count;
        let first = self.last_where(0..count, |search, end| search.start_passes(end))?;
        let start = self.words_before(first)?;
        self.trials.find_start(first)?;
        self.check_apart(first, start)?;

        let failing = self.part_from(first, start, &whole.printed)?;
        ensure!(failing.tests.len() < count, "where the first test's answer ends cannot be told");
        let in_place = self.trials.run(0..failing.tests.end)?;
        ensure!(self.goes_alike(&in_place, whole, 0)?, NOT_APART);
        // So early a crash leaves no output that would tell tests from rows.
        if first < 2 && !whole.ended_well() && !self.trials.tests.are_certain {
            ensure!(self.trials.stops_within(0..failing.tests.end)?, NOT_APART);
        }
        let alone = self.trials.run(failing.tests.clone())?;
        if first > 0 && self.ends_at(&alone, &failing.tests, failing.words.end)? {
            let is_right =
                self.answer.is_none() || start + alone.printed.len() == failing.words.end;
            ensure!(
                in_place.outcome.execution.exceeded.is_none(),
                "no test is over the limit alone"
            );
            return self.with_earlier_tests(failing, is_right);
        }
        ensure!(first == 0 || self.goes_alike(&alone, &in_place, start)?, NOT_APART);
        let cause = if failing.tests.len() == 1 { Cause::Itself } else { Cause::ItselfWithRest };
        self.result(first, cause, &[failing])
    }

    /// The last number in `range` that `holds`, as its first one is known to do.
    fn last_where(
        &mut self,
        mut range: Range<usize>,
        mut holds: impl FnMut(&mut Self, usize) -> Result<bool>,
    ) -> Result<usize> {
        while range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            range = if holds(self, middle)? { middle..range.end } else { range.start..middle };
        }
        Ok(range.start)
    }

    fn start_passes(&mut self, end: usize) -> Result<bool> {
        let trial = self.trials.run(0..end)?;
        self.ends_at(&trial, &(0..end), trial.printed.len())
    }

    fn words_before(&mut self, test: usize) -> Result<usize> {
        Ok(if test == 0 { 0 } else { self.trials.run(0..test)?.printed.len() })
    }

    /// Whether the run of `tests` printed the answer's words up to `end`.
    fn ends_at(&mut self, trial: &Trial, tests: &Range<usize>, end: usize) -> Result<bool> {
        let Some(answer) = &self.answer else { return Ok(trial.ended_well()) };
        let Some(start) = end.checked_sub(trial.printed.len()) else { return Ok(false) };
        if answer.lines() == self.trials.tests.count
            && [start, end] != [tests.start, tests.end].map(|line| answer.after_lines(0, line))
        {
            return Ok(false);
        }
        self.trials.printed(trial, answer, start..end)
    }

    fn passes(&mut self, tests: Range<usize>, end: usize) -> Result<bool> {
        let trial = self.trials.run(tests.clone())?;
        self.ends_at(&trial, &tests, end)
    }

    /// Whether `part` did what the longer run did from the word `start` on.
    fn goes_alike(&mut self, part: &Trial, longer: &Trial, start: usize) -> Result<bool> {
        if !part.ended_well() {
            return Ok(part.fails_like(longer));
        }
        let words = start..start + part.printed.len();
        let is_verbatim = start == 0 && longer.printed.text().starts_with(part.printed.text());
        Ok(is_verbatim || self.trials.printed(part, &longer.printed, words)?)
    }

    /// Queries and rows look like tests too, but their answers depend on those before them,
    /// and not each of them prints.
    fn check_apart(&mut self, first: usize, end: usize) -> Result<()> {
        ensure!(end >= first, NOT_APART);
        let mut starts = vec![1, first / 2, first.saturating_sub(1)];
        starts.retain(|start| (1..first).contains(start));
        starts.dedup();
        for start in starts {
            ensure!(self.passes(start..first, end)?, NOT_APART);
        }
        Ok(())
    }

    /// The test alone, or all from it on if its end cannot be told.
    fn part_from(&mut self, test: usize, start: usize, whole: &Words) -> Result<Part> {
        let (count, next) = (self.trials.tests.count, test + 1);
        let total = self.answer.as_ref().map_or(0, Words::len);
        if next < count
            && self.trials.knows_start(next)?
            && let Some(end) = self.end_of_answer(test, start, whole)?
        {
            return Ok(Part { tests: test..next, words: start..end });
        }
        Ok(Part { tests: test..count, words: start..total })
    }

    /// A wrong output may have more lines than its answer or fewer, so other tests must tell.
    fn end_of_answer(&mut self, test: usize, start: usize, whole: &Words) -> Result<Option<usize>> {
        let (count, next) = (self.trials.tests.count, test + 1);
        let Some(answer) = &self.answer else { return Ok(Some(0)) };
        if answer.lines() == count {
            return Ok(Some(answer.after_lines(0, next)));
        }
        let rest = self.trials.run(next..count)?;
        let total = answer.len();
        if self.ends_at(&rest, &(next..count), total)? {
            return Ok(Some(total - rest.printed.len()));
        }
        // Later tests are wrong too, so only a test that passes alone or an even layout can tell.
        let alone = self.trials.run(test..next)?;
        let (words, lines) = (alone.printed.len(), alone.printed.lines());
        if words > 0 && self.ends_at(&alone, &(test..next), start + words)? {
            return Ok(Some(start + words));
        }
        let Some(answer) = self.answer.as_ref().filter(|_| alone.ended_well()) else {
            return Ok(None);
        };
        let are_all_alike =
            answer.lines() == lines * count && start == answer.after_lines(0, lines * test);
        let is_even =
            answer.has_line_kinds_of(whole) && (are_all_alike || answer.has_line_lengths_of(whole));
        Ok(is_even.then(|| answer.after_lines(start, lines)))
    }

    /// For a test that prints nothing wrong alone. If it is not `right` even so, words are missing
    /// or left over at its start, and those may be an earlier test's.
    fn with_earlier_tests(&mut self, failing: Part, is_right: bool) -> Result<FailingTest> {
        let Part { tests, words } = &failing;
        let fails = |search: &mut Self, start| Ok(!search.passes(start..tests.end, words.end)?);
        let from = self.last_where(0..tests.start, fails)?;
        let start = self.words_before(from)?;
        let cause = if is_right { Cause::EarlierTests } else { Cause::OneOfThem };
        if is_right && from + 1 < tests.start && self.trials.knows_start(from + 1)? {
            let earlier =
                Part { tests: from..from + 1, words: start..self.words_before(from + 1)? };
            if let Ok(pair) = self.result(tests.start, cause, &[earlier, failing.clone()]) {
                return Ok(pair);
            }
        }
        self.result(tests.start, cause, &[Part { tests: from..tests.end, words: start..words.end }])
    }

    /// Makes a case of `parts`, which must fail.
    fn result(&mut self, test: usize, cause: Cause, parts: &[Part]) -> Result<FailingTest> {
        let (kept, words): (Vec<_>, Vec<_>) =
            parts.iter().map(|part| (part.tests.clone(), part.words.clone())).unzip();
        let answer = self.answer.as_ref().map(|answer| answer.part(&words).context(NOT_APART));
        let answer = answer.transpose()?.map(crate::os::text::with_last_newline);
        let input = self.trials.tests.input(&kept);
        let outcome = self.trials.judge(&input, answer.as_deref())?;
        let is_excused = outcome.near_miss.is_some() && !outcome.is_wrong_anyway;
        ensure!(!outcome.verdict.passes() && !is_excused, "no part of it fails when run again");
        let (count, has_count_line) = (self.trials.tests.count, self.trials.tests.has_count_line);
        Ok(FailingTest { test, count, cause, kept, input, has_count_line, answer, outcome })
    }
}
