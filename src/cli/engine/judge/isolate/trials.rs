//! Running the solution on some of a case's tests, and asking its reader where they end.

use super::input::Tests;
use super::words::Words;
use crate::engine::judge::compare::{Agreement, Comparison};
use crate::engine::judge::overflow::CheckedBuild;
use crate::engine::judge::{Outcome, Rules, Runner, panic_place, trace};
use crate::model::problem::cases::Case;
use crate::os::files;
use crate::os::process::Program;
use anyhow::{Context, Result};
use std::ops::Range;

pub struct Trials<'a> {
    pub runner: Runner,
    pub program: &'a Program,
    pub rules: &'a Rules,
    pub traced: Option<&'a CheckedBuild>,
    pub case: &'a Case,
    pub tests: Tests,
    pub comparison: Comparison,
}

/// A run with no answer to compare with.
pub struct Trial {
    pub outcome: Outcome,
    pub printed: Words,
}

impl Trial {
    pub fn of(outcome: Outcome) -> Result<Trial> {
        let printed = Words::of(files::read_text(&outcome.output)?);
        Ok(Trial { outcome, printed })
    }

    /// No crash, no limit and no checker stopped it. Its output may still differ from the answer.
    pub fn ended_well(&self) -> bool {
        self.outcome.verdict.passes() || self.outcome.difference.is_some()
    }

    pub fn fails_like(&self, other: &Trial) -> bool {
        let [own, others] = [self, other].map(|Trial { outcome, .. }| {
            (outcome.verdict, outcome.execution.exit, panic_place(&outcome.execution.stderr))
        });
        own == others
    }
}

impl Trials<'_> {
    pub fn judge(&mut self, input: &str, answer: Option<&str>) -> Result<Outcome> {
        let input = self.runner.temp_file_with(input)?;
        let answer = answer.map(|text| self.runner.temp_file_with(text)).transpose()?;
        let answer_path = answer.as_deref().map(Into::into);
        let case = Case { input: input.to_path_buf(), answer: answer_path, ..self.case.clone() };
        self.runner.judge(self.program, self.rules, &case)
    }

    pub fn run(&mut self, run: Range<usize>) -> Result<Trial> {
        self.find_start(run.start)?;
        Trial::of(self.judge(&self.tests.input(&[run]), None)?)
    }

    /// Whether it ended well, and printed these words of `expected`.
    pub fn printed(
        &mut self,
        trial: &Trial,
        expected: &Words,
        words: Range<usize>,
    ) -> Result<bool> {
        let Some(part) = expected.part(&[words]).filter(|_| trial.ended_well()) else {
            return Ok(false);
        };
        let part = self.runner.temp_file_with(part)?;
        let agreement = self.comparison.compare(&part, &trial.outcome.output)?;
        Ok(!matches!(agreement, Agreement::Different(_)))
    }

    pub fn find_start(&mut self, test: usize) -> Result<()> {
        let is_found = self.knows_start(test)?;
        is_found.then_some(()).context("its reader does not tell where a test ends")
    }

    /// With a lower count, the solution stops reading where a test ends.
    pub fn knows_start(&mut self, test: usize) -> Result<bool> {
        let run = self.tests.known_up_to(test)..test;
        if run.is_empty() {
            return Ok(true);
        }
        let Some((lines, ended_well)) = self.lines_read(run.clone())? else { return Ok(false) };
        if !(ended_well || run.len() == 1) || !self.tests.note_lines(run.clone(), lines) {
            return Ok(false);
        }
        // A panic may have come before the test's last line. Then the test lacks input, and the
        // ones after it are misread.
        let rest = test..self.tests.count;
        let rest_lines = self.tests.text_of(&rest).trim_end().lines().count();
        let is_whole = ended_well
            || self.lines_read(rest)? == Some((rest_lines, true))
            || self.run(run)?.ended_well();
        if !is_whole {
            self.tests.forget_start(test);
        }
        Ok(is_whole)
    }

    /// Whether the solution fails before it reads on from these tests, as it would not among rows.
    pub fn stops_within(&mut self, run: Range<usize>) -> Result<bool> {
        let (most, all) = (self.tests.text_of(&run).lines().count(), 0..self.tests.count);
        Ok(self.lines_read(all)?.is_some_and(|(lines, _)| lines <= most))
    }

    /// Without the count's line. Also whether it ended well.
    fn lines_read(&mut self, run: Range<usize>) -> Result<Option<(usize, bool)>> {
        let Some(traced) = self.traced else { return Ok(None) };
        let input = self.runner.temp_file_with(self.tests.input(&[run]))?;
        let case = Case { input: input.to_path_buf(), answer: None, ..self.case.clone() };
        let (outcome, lines) = trace::lines_read(&mut self.runner, traced, &case)?;
        let ended_well = outcome.verdict.passes() || outcome.is_by_checker;
        Ok(lines.map(|lines| (lines.saturating_sub(1), ended_well)))
    }
}
