//! The last step of the proof: the compiled file is tested on every case, as `ojkit test` would.

use super::job::Job;
use crate::judge::{self, Attempt, Event, Outcome, Verdict};
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::problem::config::Mode;
use crate::site::Fact;
use crate::solution::{Solution, Source};
use crate::test;
use crate::text::{plural, visible};
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;

/// What a program gets from a shell on Linux, and so on a judge that does not raise it.
pub const COMMON_STACK_MIB: u32 = 8;

/// What the cases showed.
#[derive(Default)]
pub struct Proof {
    /// Such as "passed 2 samples; 1 more only ran".
    pub counts: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    pub failure: Option<Failure>,
}

pub enum Failure {
    NeverRan(&'static str),
    Case(FailedCase),
    /// The case's name, and what happened there.
    Overflow(String, String),
}

pub struct FailedCase {
    pub case: Case,
    pub outcome: Arc<Outcome>,
}

pub fn run(job: &Job, executable: &Path) -> Result<Proof> {
    let problem = as_judged(job);
    let mut proof = Proof::default();
    if problem.cases.is_empty() {
        proof.failure = Some(Failure::NeverRan("the problem has no case"));
        return Ok(proof);
    }
    if problem.config.is_interactive() && problem.config.interactor.is_none() {
        proof.failure =
            Some(Failure::NeverRan("the problem is interactive, and has no interactor"));
        return Ok(proof);
    }
    let mut profile = job.profile.clone();
    profile.stack_size.get_or_insert(Fact::Bare(COMMON_STACK_MIB));
    let solution = Solution::program(Source::Executable(executable.into()));
    let request = test::Request {
        attempts: &[Attempt { problem: &problem, solution: &solution }],
        options: judge::Options { profile: Some(profile), ..judge::Options::default() },
        checks_overflow: true,
        source: Some(&problem.default_solution()?),
        ..test::Request::default()
    };
    let result = test::run_one(job.workspace, &request, &mut |event| {
        proof.take(event);
        Ok(())
    })?;
    if let Some(error) = result.error {
        bail!(error);
    }
    if let (None, Some(case)) = (&proof.failure, result.first_failure()) {
        proof.failure = Some(Failure::Overflow(case.name.clone(), case.message.clone()));
    }
    let ran = result.cases.iter().filter(|case| case.verdict == Verdict::Ran).count();
    proof.counts = match (result.cases.len() - ran, ran) {
        (passed, 0) => format!("passed {}", plural(passed, "sample")),
        (0, _) => format!("only ran on {}, with nothing to compare", plural(ran, "sample")),
        (passed, _) => format!("passed {}; {ran} more only ran", plural(passed, "sample")),
    };
    Ok(proof)
}

impl Proof {
    fn take(&mut self, event: Event) {
        match event {
            Event::Warning(text) => self.warnings.push(text.into()),
            Event::Case { case, outcome, .. } if !outcome.verdict.passes() => {
                let failed = FailedCase { case: case.clone(), outcome: outcome.clone() };
                self.failure.get_or_insert(Failure::Case(failed));
            }
            Event::Case { case, outcome, .. } => {
                let note = outcome.note().map(|note| format!("{}: {note}", visible(&case.name)));
                self.notes.extend(note);
            }
            _ => {}
        }
    }
}

/// A judge that calls a function takes the place of `main`, and so of its checks of the input.
fn as_judged(job: &Job) -> Problem {
    let mut problem = job.problem.clone();
    let config = &mut problem.config;
    if config.function.is_none() && job.function().is_some() {
        (config.function, config.compare) = (job.function().map(String::from), Some(Mode::Json));
        problem.cases.retain(|case| case.answer.is_some() || !config.is_bad_input(&case.name));
    }
    problem
}
