//! The one judge. `test`, `snapshot`, the proof of a bundle and the live screen hand it problems
//! with solutions, and get results; `stress` uses its rules and its runner. It prints nothing.

pub mod clean_text;
pub mod compare;
mod crash_report;
mod long_dialogue;
mod mixed_io;
mod named_files;
mod near_miss;
mod passes;
pub mod pool;
mod referee;
pub mod rerun;
pub mod results;
mod rules;
mod ruling;
mod runner;
mod saved_outputs;
pub mod scores;
pub mod submissions;
mod verdict;

pub use named_files::NamedFiles;
pub use rules::Rules;
pub use runner::{Runner, Scratch};
pub use verdict::{Outcome, Verdict, panic_place};

use crate::build::{self, Built, CompileError};
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::solution::Solution;
use crate::workspace::Workspace;
use crate::{files, interrupt, text};
use anyhow::{Error, Result, ensure};
use results::{CaseResult, ProblemResult};
use saved_outputs::SavedOutputs;
use scores::BestScores;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub problem: &'a Problem,
    pub solution: &'a Solution,
}

#[derive(Clone)]
pub struct Options {
    pub build: build::Options,
    /// How many cases run at once.
    pub jobs: usize,
    /// For a run that the user watches: keep the outputs that are too long for a screen, and the
    /// best scores.
    pub keeps_records: bool,
    /// Keep the transcripts of long dialogues that pass.
    pub records_dialogues: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            build: build::Options::default(),
            jobs: pool::usual_jobs(),
            keeps_records: false,
            records_dialogues: false,
        }
    }
}

/// What happens, in the order of the attempts and of their cases. `index` counts attempts.
pub enum Event<'a> {
    /// A compiler is at work on this.
    Compiling(&'a str),
    /// A compiler's warnings or errors; safe to show, with colours.
    Diagnostics(&'a str),
    Started {
        ready: &'a Ready<'a>,
    },
    Case {
        index: usize,
        ready: &'a Ready<'a>,
        case: &'a Case,
        outcome: &'a Outcome,
        saved: Option<&'a Path>,
    },
    /// Comes for each attempt, also for one that could not start.
    Finished {
        index: usize,
        result: &'a ProblemResult,
    },
}

pub type Observer<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

/// An attempt whose solution, checker and interactor are built.
pub struct Ready<'a> {
    pub problem: &'a Problem,
    pub built: Built,
    pub rules: Rules,
}

pub struct Prepared<'a> {
    pub attempt: Attempt<'a>,
    pub ready: Result<Ready<'a>>,
}

/// Builds the solution and judges each case. What cannot be judged is the result's `error`.
pub fn judge(
    workspace: &Workspace,
    attempt: Attempt,
    options: &Options,
    observer: Observer,
) -> Result<ProblemResult> {
    let prepared = prepare(workspace, &[attempt], options, observer)?;
    Ok(run(workspace, &prepared, options, observer)?.remove(0))
}

/// The first half of `judge`, for many attempts at once: it builds their programs.
pub fn prepare<'a>(
    workspace: &Workspace,
    attempts: &[Attempt<'a>],
    options: &Options,
    observer: Observer,
) -> Result<Vec<Prepared<'a>>> {
    let solutions: Vec<_> = attempts.iter().map(|attempt| attempt.solution).collect();
    let mut progress = |name: &str| _ = observer(Event::Compiling(name));
    let builds = build::build_all(workspace, &solutions, &options.build, &mut progress)?;
    let (mut all, mut last_diagnostics) = (Vec::new(), String::new());
    for (&attempt, built) in attempts.iter().zip(builds) {
        let ready = make_ready(workspace, attempt, built, options);
        let diagnostics = match &ready {
            Ok(ready) => &ready.built.warnings,
            Err(error) => error.downcast_ref::<CompileError>().map_or("", |e| &e.diagnostics),
        };
        // A library that does not compile gives every solution the same errors.
        if !diagnostics.is_empty() && diagnostics != last_diagnostics {
            observer(Event::Diagnostics(diagnostics))?;
            last_diagnostics = diagnostics.into();
        }
        interrupt::check()?;
        all.push(Prepared { attempt, ready });
    }
    Ok(all)
}

fn make_ready<'a>(
    workspace: &Workspace,
    Attempt { problem, solution }: Attempt<'a>,
    built: Result<Built>,
    options: &Options,
) -> Result<Ready<'a>> {
    let mut built = built?;
    // Other builds get RUST_BACKTRACE=0, since a backtrace's memory could turn a panic into an MLE.
    if let (build::Mode::Debug, Some(style)) =
        (options.build.mode, std::env::var_os("RUST_BACKTRACE"))
    {
        built.program = built.program.env("RUST_BACKTRACE", style);
    }
    let mut rules = Rules::new(workspace, problem, options.build.mode)?;
    ensure!(
        !problem.cases.is_empty(),
        "no cases in {}; a case is NAME.in with NAME.out or NAME.ans",
        files::shown(&problem.samples)
    );
    if let Some(path) = solution.source.path().filter(|path| files::has_ending(path, "rs")) {
        for warning in mixed_io::warnings(&files::read_text(path).unwrap_or_default()) {
            rules.warnings.push(format!(
                "{}:{}: {}",
                files::shown(path),
                warning.line,
                warning.message
            ));
        }
    }
    Ok(Ready { problem, built, rules })
}

/// The second half. The cases of all attempts share one pool, and one that fails stops no other.
pub fn run(
    workspace: &Workspace,
    prepared: &[Prepared],
    options: &Options,
    observer: Observer,
) -> Result<Vec<ProblemResult>> {
    let mut steps = Vec::new();
    for (index, Prepared { ready, .. }) in prepared.iter().enumerate() {
        match ready {
            Ok(ready) => {
                steps.extend(ready.problem.cases.iter().map(|case| (index, Some((ready, case)))))
            }
            Err(_) => steps.push((index, None)),
        }
    }
    let given_up: Vec<_> = prepared.iter().map(|_| AtomicBool::new(false)).collect();
    let work = |runner: &mut Runner, step: u64| {
        let (index, Some((ready, case))) = steps[step as usize] else { return Ok(None) };
        if given_up[index].load(Ordering::Relaxed) {
            return Ok(None);
        }
        runner.records_dialogues = options.records_dialogues;
        let outcome = runner.judge(&ready.built.program, &ready.rules, case);
        interrupt::check()?;
        if outcome.is_err() {
            // Its launcher may be what failed.
            *runner = Runner::new()?;
        }
        Ok(Some(outcome))
    };

    let mut results: Vec<ProblemResult> = Vec::new();
    let (mut saved_outputs, mut best_scores) = (None, None);
    pool::run(options.jobs, steps.len() as u64, work, |step, outcome| {
        let (index, judged) = steps[step as usize];
        let Prepared { attempt, ready } = &prepared[index];
        if results.len() == index {
            results.push(ProblemResult::of(*attempt));
            match ready {
                Ok(ready) => observer(Event::Started { ready })?,
                Err(error) => {
                    results[index].error = Some(described(attempt.problem, error));
                    results[index].failed_to_compile = error.is::<CompileError>();
                }
            }
            saved_outputs = options.keeps_records.then(|| SavedOutputs::new(workspace, *attempt));
            let objective = ready.as_ref().ok().and_then(|ready| ready.rules.scoring.objective());
            best_scores = objective
                .filter(|_| options.keeps_records)
                .map(|objective| BestScores::new(&attempt.problem.samples, objective));
        }
        let result = &mut results[index];
        let outcome = judged.zip(outcome).map(|((_, case), outcome)| {
            let mut outcome = outcome?;
            if let Some(best_scores) = &mut best_scores {
                outcome.standing = best_scores.enter(case, &outcome)?;
            }
            Ok(outcome)
        });
        match judged.zip(outcome).filter(|_| result.error.is_none()) {
            Some(((ready, case), Ok(outcome))) => {
                let saved = match &mut saved_outputs {
                    Some(outputs) => outputs.save(&case.name, &outcome)?,
                    None => None,
                };
                observer(Event::Case {
                    index,
                    ready,
                    case,
                    outcome: &outcome,
                    saved: saved.as_deref(),
                })?;
                result.add(CaseResult::new(&case.name, &outcome, saved), &outcome);
            }
            Some((_, Err(error))) => {
                given_up[index].store(true, Ordering::Relaxed);
                result.error = Some(described(attempt.problem, &error));
            }
            None => {}
        }
        if steps.get(step as usize + 1).is_none_or(|next| next.0 != index) {
            if let (Ok(ready), None) = (ready, &result.error) {
                ready.rules.scoring.tally(result);
            }
            let lock = workspace.cache.join("best-scores.lock");
            if let Some(Err(error)) = best_scores.take().map(|best| best.save(&lock)) {
                let why = described(attempt.problem, &error);
                observer(Event::Diagnostics(&format!("the best scores are not kept: {why}")))?;
            }
            observer(Event::Finished { index, result })?;
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(results)
}

fn described(problem: &Problem, error: &Error) -> String {
    text::visible_lines(format!("{}: {error:#}", problem.name))
}
