//! A test run as plain data. Serialised, this is the document that `--json` prints.

use super::ruling::Mark;
use super::scores::{GroupResult, Standing};
use super::{Attempt, Outcome, Rules, Verdict, near_miss};
use crate::build::CompileError;
use crate::process::Exit;
use crate::text;
use serde::{Serialize, Serializer};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default, Serialize)]
pub struct Results {
    pub problems: Vec<ProblemResult>,
    /// The names of the problems that were left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsolved: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchanged: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Default, Serialize)]
pub struct ProblemResult {
    pub name: String,
    pub solution: String,
    pub cases: Vec<CaseResult>,
    pub score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<GroupResult>,
    /// For a package's own solution: what its folder promises and it does not do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unmet: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The compiler's errors, if it does not compile; safe to show, with colours.
    #[serde(skip)]
    pub diagnostics: Option<String>,
    /// Keys of problem.toml, as `KEY=VALUE`, under which a wrong answer would pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub would_pass_with: Vec<String>,
}

#[derive(Default, Serialize)]
pub struct CaseResult {
    pub name: String,
    #[serde(serialize_with = "code")]
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub(super) memory_kib: u64,
    pub(super) exit_code: Option<i32>,
    pub(super) signal: Option<i32>,
    pub message: String,
    pub stderr: String,
    pub(super) output_file: Option<String>,
    pub score: Option<f64>,
    #[serde(
        rename = "best_score",
        serialize_with = "best",
        skip_serializing_if = "Option::is_none"
    )]
    pub standing: Option<Standing>,
    #[serde(skip)]
    pub(super) mark: Option<Mark>,
    /// A looser comparison would accept it.
    #[serde(skip)]
    pub(super) is_near_miss: bool,
}

fn best<S: Serializer>(standing: &Option<Standing>, to: S) -> Result<S::Ok, S::Error> {
    standing.map(|standing| standing.best).serialize(to)
}

pub(super) fn code<S: Serializer>(verdict: &Verdict, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(verdict.code())
}

impl Results {
    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.problems.iter().flat_map(|problem| &problem.cases)
    }

    /// How many set-up errors there were.
    pub fn errors(&self) -> usize {
        self.problems.iter().flat_map(|problem| &problem.error).chain(&self.error).count()
    }
}

impl ProblemResult {
    pub(super) fn of(attempt: Attempt) -> ProblemResult {
        let (name, solution) = (attempt.problem.name.clone(), attempt.solution.source.name());
        ProblemResult { name, solution, ..ProblemResult::default() }
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.cases.iter().all(|case| case.verdict.passes())
    }

    pub fn first_failure(&self) -> Option<&CaseResult> {
        self.cases.iter().find(|case| !case.verdict.passes())
    }

    /// The most CPU time that a case took, in whole milliseconds.
    pub fn slowest_ms(&self) -> u64 {
        self.cases.iter().map(|case| case.cpu_ms as u64).max().unwrap_or(0)
    }

    /// `error` without the problem's name in front.
    pub fn why_not_judged(&self) -> Option<&str> {
        let error = self.error.as_deref()?;
        Some(error.strip_prefix(&format!("{}: ", self.name)).unwrap_or(error))
    }

    pub fn not_judged(name: &str, error: String) -> ProblemResult {
        ProblemResult { name: name.into(), error: Some(error), ..ProblemResult::default() }
    }

    pub fn fail(&mut self, error: &anyhow::Error) {
        self.error = Some(text::visible_lines(format!("{}: {error:#}", self.name)));
        self.diagnostics = error.downcast_ref::<CompileError>().map(|e| e.diagnostics.clone());
    }

    /// Turns the case at `index` into an RE, which earns nothing.
    pub fn fail_case(&mut self, index: usize, message: String, rules: &Rules) {
        let case = &mut self.cases[index];
        (case.verdict, case.message) = (Verdict::RuntimeError, message);
        (case.mark, case.score) = (None, case.score.and(Some(0.0)));
        rules.scoring.tally(self);
    }

    pub(super) fn add(&mut self, case: CaseResult, outcome: &Outcome) {
        self.cases.push(case);
        near_miss::merge(&mut self.would_pass_with, &outcome.would_pass_with);
    }
}

impl CaseResult {
    pub fn new(name: &str, outcome: &Outcome, output_file: Option<PathBuf>) -> CaseResult {
        let (usage, ms) = (outcome.ending.usage, |time: Duration| time.as_micros() as f64 / 1000.0);
        let (exit_code, signal) = match outcome.ending.exit {
            Exit::Code(code) => (Some(code), None),
            Exit::Signal(signal) => (None, Some(signal)),
        };
        CaseResult {
            name: name.into(),
            verdict: outcome.verdict,
            cpu_ms: ms(usage.cpu),
            wall_ms: ms(usage.wall),
            memory_kib: usage.memory_kib,
            exit_code,
            signal,
            message: outcome.message.clone(),
            stderr: outcome.ending.stderr.clone(),
            output_file: output_file.map(|path| path.display().to_string()),
            score: outcome.score,
            standing: outcome.standing,
            mark: outcome.mark,
            is_near_miss: !outcome.would_pass_with.is_empty(),
        }
    }

    pub fn is_worth_a_rerun(&self) -> bool {
        matches!(self.verdict, Verdict::WrongAnswer | Verdict::RuntimeError) && !self.is_near_miss
    }
}
