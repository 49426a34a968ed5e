//! The one test task: build, judge, check for overflow, and explain. `ojkit test`, `snapshot`, the
//! live screen, `--submissions` and the proof all call `run`.

mod history;
mod rerun;
pub mod submissions;

pub use history::Check;

use crate::judge::results::ProblemResult;
use crate::judge::{self, Attempt, Event, Observer};
use crate::solution::Solution;
use crate::workspace::Workspace;
use anyhow::Result;
use history::History;

#[derive(Default)]
pub struct Request<'a> {
    pub attempts: &'a [Attempt<'a>],
    pub options: judge::Options,
    /// A case on which a Rust solution overflows fails, though its answer is right.
    pub checks_overflow: bool,
    /// Run a failed case again, to find where it goes wrong.
    pub explains_failures: bool,
    /// What the attempts' executable was made from, for those two.
    pub source: Option<&'a Solution>,
    /// What a pass means, if passes are to be remembered.
    pub check: Option<Check>,
    /// Leave out what is just as it was when it last passed that check.
    pub only_changed: bool,
}

pub struct Tested<'a> {
    /// Those that were not left out, and the result of each.
    pub attempts: Vec<Attempt<'a>>,
    pub results: Vec<ProblemResult>,
    /// The names of the problems that were.
    pub unchanged: Vec<String>,
    history: Option<History>,
}

/// What cannot be judged is its result's `error`, and stops no other attempt.
pub fn run<'a>(
    workspace: &Workspace,
    request: &Request<'a>,
    observer: Observer,
) -> Result<Tested<'a>> {
    let mut prepared = judge::prepare(workspace, request.attempts, &request.options, observer)?;
    let mut history = request.check.map(|check| History::open(workspace, check, &prepared));
    let mut unchanged = Vec::new();
    if let (Some(history), true) = (&mut history, request.only_changed) {
        // `a * b` and `a.wrapping_mul(b)` differ only in the checked build.
        rerun::build(workspace, request, &mut prepared, &[], observer)?;
        unchanged = history.take_unchanged(&mut prepared);
    }
    let ready = prepared.iter().flat_map(|prepared| &prepared.ready);
    observer(Event::Judging { cases: ready.map(|ready| ready.problem.cases.len()).sum() })?;
    let mut results = judge::run(workspace, &prepared, &request.options, observer)?;

    // Only now, so that the first verdict does not wait for a second build.
    observer(Event::Judged { results: &results })?;
    rerun::build(workspace, request, &mut prepared, &results, observer)?;
    rerun::run(request, &prepared, &mut results, observer)?;
    history.iter_mut().for_each(|history| history.add_checked_builds(&prepared));
    let attempts = prepared.iter().map(|prepared| prepared.attempt).collect();
    Ok(Tested { attempts, results, unchanged, history })
}

/// The same for a request of one attempt.
pub fn run_one(
    workspace: &Workspace,
    request: &Request,
    observer: Observer,
) -> Result<ProblemResult> {
    Ok(run(workspace, request, observer)?.results.remove(0))
}

impl Tested<'_> {
    /// For a caller that has written or deleted snapshots since the run began.
    pub fn reread_snapshots(&mut self) {
        self.history.iter_mut().for_each(History::reread_snapshots);
    }

    /// `passed` tells of each result whether it passed the request's `check`.
    pub fn remember(&mut self, passed: &[bool]) {
        if let Some(history) = self.history.take() {
            history.save(passed);
        }
    }
}
