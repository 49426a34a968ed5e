//! The one test that fails, out of a case that holds many. Each step is a real run on a part of the
//! input, so it works for any language, and what it finds is known to fail.
//!
//! ```text
//! input:  where the tests start ─┐
//! words:  the answer, to be cut ─┴─ trials: run some tests ── search
//! ```

mod input;
mod search;
mod trials;
mod words;

use super::results::CaseResult;
use super::{Outcome, Ready, Runner};
use crate::model::problem::cases::Case;
use crate::model::problem::config::CompareMode;
use crate::os::files::{self, MIB};
use anyhow::{Result, ensure};
use input::Tests;
use search::Search;
use std::ops::Range;
use std::time::Duration;
use trials::{Trial, Trials};
use words::Words;

/// A search takes some twenty runs, so a slower or larger case waits until the user asks.
const QUICK: Duration = Duration::from_millis(250);
const SMALL: u64 = 4 * MIB;

/// A case that was cut from another. Tests count from 0.
pub struct FailingTest {
    pub test: usize,
    pub count: usize,
    pub cause: Cause,
    /// The tests that `input` holds.
    pub kept: Vec<Range<usize>>,
    pub input: String,
    pub has_count_line: bool,
    pub answer: Option<String>,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Itself,
    /// Where it or its answer ends cannot be told, so all tests after it stay.
    ItselfWithRest,
    /// It passes alone.
    EarlierTests,
    /// The output has words too few or too many, where two tests meet.
    OneOfThem,
}

impl FailingTest {
    pub fn is_whole_case(&self) -> bool {
        self.kept.iter().map(Range::len).sum::<usize>() == self.count
    }
}

/// Whether a search in a failed case should start unasked. It runs nothing.
pub fn is_worth_a_search(ready: &Ready, case: &Case, result: &CaseResult) -> bool {
    let is_cheap = result.usage.cpu <= QUICK && files::size(&case.input) <= SMALL;
    is_cheap && read(ready, case).is_ok()
}

fn read(ready: &Ready, case: &Case) -> Result<(Tests, Option<Words>)> {
    let (rules, config) = (&ready.rules, &ready.rules.config);
    ensure!(!config.is_interactive() && config.function.is_none(), "it is no series of tests");
    ensure!(config.case_settings(&case.name).next().is_none(), "it has settings of its own");
    let tests = Tests::of(ready, case)?;
    // Where several outputs are right, the solution's does not show how to cut the answer.
    let is_only_one_right = rules.checker.is_none() && rules.comparison.mode != CompareMode::Any;
    let answer = case.answer.as_deref().filter(|_| is_only_one_right).map(files::read_text);
    let answer = answer.transpose()?.map(Words::of);
    let has_enough = answer.as_ref().is_none_or(|answer| answer.len() >= tests.count);
    ensure!(has_enough, "its answer is too short for {} tests", tests.count);
    Ok((tests, answer))
}

/// The error tells why the case cannot be split.
pub fn find(ready: &Ready, case: &Case) -> Result<FailingTest> {
    let (tests, answer) = read(ready, case)?;
    let checked = ready.checked.as_ref().and_then(|built| built.as_ref().ok());
    let (mut program, mut rules, mut runner) = (&ready.built.program, &ready.rules, Runner::new()?);
    let mut whole = runner.judge(program, rules, case)?;
    // Then it failed by an overflow.
    if let (true, Some(checked)) = (whole.verdict.passes(), checked) {
        (program, rules) = (checked.program(), &checked.roomy_rules);
        whole = checked.run(&mut runner, case)?;
    }
    ensure!(!whole.verdict.passes(), "it passes when run again");
    // This one passes over what a setting would excuse.
    let comparison = whole.difference.as_ref().map_or(rules.comparison, |it| it.comparison);
    let trials = Trials { runner, program, rules, traced: checked, case, tests, comparison };
    Search { trials, answer }.run(&Trial::of(whole)?)
}
