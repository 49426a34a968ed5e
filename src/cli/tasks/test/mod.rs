//! The one test task: build, judge, check for overflow, explain, and try the largest inputs.
//! `ojkit test`, `snapshot`, the live screen, `--submissions` and the proof all call `run`.

mod history;
mod isolate;
mod large;
mod rerun;
pub mod submissions;
#[cfg(all(test, unix))]
pub mod tests;

use crate::engine::edit::set::mark_solved;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::judge::results::{ProblemResult, Results};
use crate::engine::judge::{self, Attempt};
use crate::model::note::Note;
use crate::model::problem::Problem;
use crate::model::solution::{Solution, Source};
use crate::model::workspace::Workspace;
use anyhow::Result;
use history::History;
use std::collections::HashMap;

/// A run over a whole archive explains only its first failures.
const MAX_EXPLAINED: usize = 3;

#[derive(Default)]
pub struct Request {
    /// By name. One that could not be read is reported in its place.
    pub problems: Vec<(String, Result<Problem>)>,
    /// Judged in place of each problem's own solution.
    pub sources: Vec<Source>,
    /// What the executable in `sources` was made from.
    pub built_from: Option<Solution>,
    pub options: judge::Options,
    /// A case on which a Rust solution overflows fails, though its answer is right.
    pub checks_overflow: bool,
    /// Save the first failing test of a case that holds many, as a case of its own.
    pub isolates: bool,
    /// A problem whose own solution passes is no longer `unsolved`.
    pub marks_solved: bool,
    pub remembers_passes: bool,
    /// Leave out what is just as it was at its last remembered pass.
    pub only_changed: bool,
    /// For each solution that passes its cases.
    pub large: LargeInputs,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum LargeInputs {
    #[default]
    Skipped,
    Run,
    /// The last run's result counts, unless something that it depends on has changed.
    Reused,
}

impl Request {
    pub fn of(problem: Problem) -> Request {
        Request { problems: vec![(problem.name.clone(), Ok(problem))], ..Request::default() }
    }

    fn written<'a>(&'a self, attempt: &'a Attempt) -> &'a Solution {
        self.built_from.as_ref().unwrap_or(&attempt.solution)
    }
}

/// What cannot be judged is its result's `error`, and stops no other problem.
pub fn run(workspace: &Workspace, request: &Request, observer: Observer) -> Result<Results> {
    let (attempts, unreadable) = attempts(request);
    unreadable.iter().for_each(|result| observer(Event::Finished(result)));
    observer(Event::Stage(Stage::Building { programs: attempts.len() }));
    let mut prepared = judge::prepare(workspace, &attempts, &request.options, observer)?;

    let mut results = Results::default();
    let snapshots = request.options.snapshots;
    let mut history =
        request.remembers_passes.then(|| History::open(workspace, snapshots, &prepared));
    if let (Some(history), true) = (&mut history, request.only_changed) {
        // `a * b` and `a.wrapping_mul(b)` differ only in the checked build.
        rerun::build(workspace, request, &mut prepared, &[], observer)?;
        results.unchanged = history.take_unchanged(&mut prepared);
    }
    let mut judged = judge::run(workspace, &prepared, &request.options, observer)?;

    // Only now, so that the first verdict does not wait for a second build.
    observer(Event::Judged(&judged));
    rerun::build(workspace, request, &mut prepared, &judged, observer)?;
    let reruns = rerun::run(request, &prepared, &mut judged, observer)?;
    isolate::run(workspace, request, (&prepared, &judged), reruns, observer)?;

    if let Some(history) = history {
        history.save(&prepared, &judged);
    }
    for (one, result) in prepared.iter().zip(&judged) {
        if request.marks_solved
            && result.passed()
            && mark_solved(workspace, one.attempt.problem, request.written(one.attempt))?
        {
            let text = format!("{} is no longer marked unsolved", result.name);
            observer(Event::Note(Note::info(text)));
        }
    }
    observer(Event::Checked(&judged));
    for (one, result) in prepared.iter().zip(&mut judged) {
        if let (Ok(ready), true) =
            (&one.ready, request.large != LargeInputs::Skipped && result.passed())
        {
            let large = result.large.insert(large::run(workspace, request, ready, observer)?);
            observer(Event::Large { problem: &result.name, large });
        }
    }
    let order: HashMap<_, _> = request.problems.iter().map(|(name, _)| name).zip(0..).collect();
    results.problems.extend(unreadable.into_iter().chain(judged));
    results.problems.sort_by_key(|result| order.get(&result.name));
    Ok(results)
}

/// For a request of one problem and one solution.
pub fn run_one(
    workspace: &Workspace,
    request: &Request,
    observer: Observer,
) -> Result<ProblemResult> {
    Ok(run(workspace, request, observer)?.problems.remove(0))
}

/// Also the results of the problems that give no attempt.
fn attempts(request: &Request) -> (Vec<Attempt<'_>>, Vec<ProblemResult>) {
    let (mut attempts, mut unreadable) = (Vec::new(), Vec::new());
    for (name, problem) in &request.problems {
        let mut give_up = |error: &anyhow::Error| {
            unreadable.push(ProblemResult::not_judged(name, Note::of_error(error)))
        };
        match problem {
            Err(error) => give_up(error),
            Ok(problem) if request.sources.is_empty() => match problem.default_solution() {
                Ok(solution) => attempts.push(Attempt { problem, solution }),
                Err(error) => give_up(&error),
            },
            Ok(problem) => {
                for source in &request.sources {
                    attempts.push(Attempt { problem, solution: problem.solution(source.clone()) });
                }
            }
        }
    }
    (attempts, unreadable)
}
