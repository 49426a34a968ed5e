//! Stress testing: generate inputs until the judge rejects a run, make that input small, and save
//! it as a case. `run` does all of it, and prints nothing.

mod block;
mod clock;
mod harness;
mod inputs;
mod keep;
mod programs;
mod results;
mod search;
mod shrink;
mod slow;
mod trial;
mod variety;

pub use programs::helper_source;
pub use results::{Failure, Report, SlowInput};

use crate::engine::build;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::generator::{self, HelperFailure};
use crate::engine::judge::{Runner, Verdict, pool};
use crate::model::note::Note;
use crate::model::problem::Problem;
use crate::model::solution::Source;
use crate::model::workspace::Workspace;
use crate::os::{files, interrupt};
use anyhow::{Result, anyhow};
use keep::KeptInputs;
use programs::Programs;
use std::hash::BuildHasher;
use std::time::Duration;
use trial::{Found, Tester};

const USUAL_DURATION: Duration = Duration::from_secs(30);
/// It leaves time to measure the growth afterwards.
const USUAL_SLOW_DURATION: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct Request {
    /// Each of the three is the problem's own unless it is named here.
    pub solution: Option<Source>,
    pub generator: Option<Source>,
    pub reference: Option<Source>,
    pub no_reference: bool,
    /// Look for the slowest input, with no reference.
    pub slow: bool,
    pub build: build::Options,
    pub jobs: usize,
    pub seed: Option<u64>,
    pub count: Option<u64>,
    pub duration: Option<Duration>,
    pub shrink_time: Duration,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            solution: None,
            generator: None,
            reference: None,
            no_reference: false,
            slow: false,
            build: build::Options::default(),
            jobs: pool::usual_jobs(),
            seed: None,
            count: None,
            duration: None,
            shrink_time: Duration::from_secs(20),
        }
    }
}

/// When a search ends, if it finds nothing.
#[derive(Clone, Copy)]
struct Budget {
    count: u64,
    duration: Duration,
}

impl Request {
    fn budget(&self) -> Budget {
        let usual = match self.count {
            Some(_) => Duration::MAX,
            None if self.slow => USUAL_SLOW_DURATION,
            None => USUAL_DURATION,
        };
        Budget { count: self.count.unwrap_or(u64::MAX), duration: self.duration.unwrap_or(usual) }
    }
}

/// An interrupt ends the run early, and the report then holds the best so far.
pub fn run(
    workspace: &Workspace,
    problem: &Problem,
    request: &Request,
    observer: Observer,
) -> Result<Report> {
    observer(Event::Stage(Stage::Building { programs: 3 }));
    let (programs, rules) = Programs::prepare(workspace, problem, request, observer)?;
    let seed =
        request.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(0) % 1_000_000);
    let mut tester =
        Tester { programs, rules, seed, jobs: request.jobs, cpu_used: Default::default() };
    let kept_inputs = KeptInputs::new(workspace, problem, seed);

    let outputs_unchecked = !request.slow && !tester.checks_outputs();
    let mut report = Report { seed, outputs_unchecked, ..Report::default() };
    let searched = if request.slow {
        slow::search(&tester, request.budget(), &kept_inputs, &mut report, observer)
    } else {
        search_for_failure(&mut tester, workspace, request, &kept_inputs, &mut report, observer)
    };
    if let Some(found) = searched.map_err(|error| kept_inputs.with_helpers_input(error))? {
        report.failure = Some(shrink_and_save(
            workspace,
            &mut tester,
            found,
            problem,
            &kept_inputs,
            request,
            observer,
        ));
    }
    Ok(report)
}

/// A description's edge values may be too much for a brute force. Then it starts over without them.
fn search_for_failure(
    tester: &mut Tester,
    workspace: &Workspace,
    request: &Request,
    kept_inputs: &KeptInputs,
    report: &mut Report,
    observer: Observer,
) -> Result<Option<Found>> {
    let searched = search::search(tester, workspace, request, kept_inputs, report, observer);
    let failure = searched.as_ref().err().and_then(|error| error.downcast_ref::<HelperFailure>());
    let Programs { generator, reference: Some(_), description_doubts: Some(_), .. } =
        &mut tester.programs
    else {
        return searched;
    };
    let Some(failure) = failure.filter(|failure| failure.input.is_some()) else { return searched };
    let why = failure.message.lines().next().unwrap_or("");
    observer(Event::Note(Note::info(format!("{why}; from here on all values stay small"))));
    generator.built.program = generator::with_small_values(generator.built.program.clone());
    *report = Report {
        seed: report.seed,
        outputs_unchecked: report.outputs_unchecked,
        ..Report::default()
    };
    search::search(tester, workspace, request, kept_inputs, report, observer)
}

fn shrink_and_save(
    workspace: &Workspace,
    tester: &mut Tester,
    mut found: Found,
    problem: &Problem,
    kept_inputs: &KeptInputs,
    request: &Request,
    observer: Observer,
) -> Failure {
    let first_size = found.trial.size();
    let is_timeout = found.trial.outcome.verdict == Verdict::TimeLimit;
    // Under `--slow`, the measured growth already says what smaller inputs do.
    if !(request.slow && is_timeout)
        && let Err(error) = shrink::shrink(tester, &mut found, request.shrink_time, observer)
    {
        observer(Event::Note(Note::warning(format!("shrinking stopped early: {error:#}"))));
    }
    let Found { number, mut trial, .. } = found;
    if let Err(error) = tester.name_overflow(&mut trial) {
        observer(Event::Note(Note::warning(format!(
            "cannot run it again with overflow checks: {error:#}"
        ))));
    }
    let again = || tester.judge_again(&mut Runner::new()?, &trial);
    let passed_again = !is_timeout && again().is_ok_and(|outcome| outcome.verdict.passes());
    let answer = trial.answer.as_deref().filter(|_| tester.programs.has_true_answers());
    let saved = match tester.programs.doubt(trial.outcome.verdict) {
        None => keep::save_case(workspace, &problem.samples, &trial.input, answer),
        Some(doubt) => kept_inputs
            .keep_failure(&trial)
            .and_then(|path| Err(anyhow!("{doubt}; the input is in {}", files::shown(&path)))),
    };
    if saved.is_ok() {
        kept_inputs.forget_failure();
    }
    Failure { number, first_size, trial, passed_again, saved }
}

/// An interrupt breaks the run that it meets, which is no error of the search.
fn unless_interrupted(result: Result<()>) -> Result<()> {
    if interrupt::requested() { Ok(()) } else { result }
}
