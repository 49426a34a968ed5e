//! A test run as plain data.

use super::large::{Large, LargeRun};
use super::ruling::RawScore;
use super::scores::{GroupResult, Standing};
use super::snapshots::SnapshotResult;
use super::{Outcome, Rules, Verdict, near_miss};
use crate::engine::build::CompileError;
use crate::model::note::Note;
use crate::model::problem::Setting;
use crate::os::process::{Exit, Usage};
use std::path::PathBuf;

#[derive(Default)]
pub struct Results {
    /// One for each problem and solution.
    pub problems: Vec<ProblemResult>,
    /// The names of the problems that were left out.
    pub unsolved: Vec<String>,
    pub unchanged: Vec<String>,
    /// Snapshots whose case is gone. An accepting run has deleted them.
    pub orphans: Vec<PathBuf>,
    pub orphans_fail: bool,
    /// Why nothing could be judged.
    pub error: Option<Note>,
}

#[derive(Default)]
pub struct ProblemResult {
    pub name: String,
    pub solution: String,
    pub cases: Vec<CaseResult>,
    /// Once the largest inputs were asked for, and all cases have passed.
    pub large: Option<Large>,
    pub score: Option<f64>,
    pub max_score: Option<f64>,
    pub groups: Vec<GroupResult>,
    /// For a package's own solution: what its folder promises and it does not do.
    pub unmet: Option<Vec<String>>,
    pub error: Option<Note>,
    /// The compiler's errors, if it does not compile; safe to show, with colours.
    pub diagnostics: Option<String>,
}

#[derive(Default)]
pub struct CaseResult {
    pub name: String,
    pub verdict: Verdict,
    pub usage: Usage,
    pub exit: Exit,
    pub message: String,
    pub long_message: String,
    /// Tells of a looser comparison that would accept it.
    pub near_miss: Option<Note>,
    /// That comparison accepts only a part of it.
    pub is_wrong_anyway: bool,
    /// A search for its one failing test will follow.
    pub awaits_search: bool,
    pub stderr: String,
    /// Where an output is kept that is too long for a screen.
    pub output_file: Option<PathBuf>,
    pub score: Option<f64>,
    pub standing: Option<Standing>,
    pub snapshot: Option<SnapshotResult>,
    pub(super) raw_score: Option<RawScore>,
}

impl Results {
    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.problems.iter().flat_map(|problem| &problem.cases)
    }

    pub fn not_judged(&self) -> impl Iterator<Item = (&ProblemResult, &Note)> {
        self.problems.iter().filter_map(|problem| Some((problem, problem.error.as_ref()?)))
    }

    /// Whether the run, or one of its problems, could not be judged.
    pub fn has_error(&self) -> bool {
        self.error.is_some() || self.not_judged().next().is_some()
    }
}

impl ProblemResult {
    pub fn not_judged(name: &str, error: Note) -> ProblemResult {
        ProblemResult { name: name.into(), error: Some(error), ..ProblemResult::default() }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.first_failure().is_none() && self.large_failure().is_none()
    }

    /// On an input that is known to be valid.
    pub fn large_failure(&self) -> Option<&LargeRun> {
        self.large.as_ref()?.accusation()
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| !case.passed())
    }

    /// The most CPU time that a case took, in whole milliseconds.
    pub fn slowest_ms(&self) -> u128 {
        self.cases.iter().map(|case| case.usage.cpu.as_millis()).max().unwrap_or(0)
    }

    /// The settings under which its wrong answers would pass.
    pub fn would_pass_with(&self) -> Vec<Setting> {
        let passing = self.cases.iter().filter(|case| !case.is_wrong_anyway);
        near_miss::loosest(passing.flat_map(|case| &case.near_miss))
    }

    /// Those, and the ones under which only a real mistake would be left.
    pub fn would_gain_by(&self) -> Vec<Setting> {
        near_miss::loosest(self.cases.iter().flat_map(|case| &case.near_miss))
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.error = Some(Note::of_error(error));
        self.diagnostics = error.downcast_ref::<CompileError>().map(|e| e.diagnostics.clone());
    }

    /// Turns the case at `index` into an RE, which earns nothing.
    pub fn fail_case(&mut self, index: usize, message: String, rules: &Rules) {
        let case = &mut self.cases[index];
        (case.verdict, case.message) = (Verdict::RuntimeError, message);
        (case.raw_score, case.score) = (None, case.score.and(Some(0.0)));
        rules.scoring.tally(self);
    }
}

impl CaseResult {
    pub fn new(name: &str, outcome: &Outcome) -> CaseResult {
        CaseResult {
            name: name.into(),
            verdict: outcome.verdict,
            usage: outcome.execution.usage,
            exit: outcome.execution.exit,
            message: outcome.message.clone(),
            long_message: outcome.long_message.clone(),
            near_miss: outcome.near_miss.clone(),
            is_wrong_anyway: outcome.is_wrong_anyway,
            stderr: outcome.execution.stderr.clone(),
            score: outcome.score,
            raw_score: outcome.raw_score,
            ..CaseResult::default()
        }
    }

    /// A snapshot has the last word, since it may pin a crash.
    pub fn passed(&self) -> bool {
        self.snapshot.as_ref().map_or(self.verdict.passes(), |snapshot| snapshot.passed)
    }

    pub fn is_worth_a_rerun(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
            && (self.near_miss.is_none() || self.is_wrong_anyway)
    }
}
