//! Adds the failing test to what the reruns found, and saves it as a case if that was asked for.

use super::{MAX_EXPLAINED, Request};
use crate::engine::edit::case;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::judge::isolate::{self, FailingTest};
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::engine::judge::{Prepared, Ready, Rerun};
use crate::model::note::{Level, Note};
use crate::model::problem::cases::{Case, ISOLATED};
use crate::model::workspace::Workspace;
use crate::os::{files, interrupt};
use anyhow::Result;
use std::path::Path;

/// Tells of each attempt's `reruns`.
pub fn run(
    workspace: &Workspace,
    request: &Request,
    (prepared, results): (&[Prepared], &[ProblemResult]),
    reruns: Vec<Vec<Rerun>>,
    observer: Observer,
) -> Result<()> {
    let mut searched = 0;
    for ((prepared, result), mut reruns) in prepared.iter().zip(results).zip(reruns) {
        let is_wanted =
            |case: &CaseResult| case.awaits_search || (request.isolates && !case.passed());
        let judged = prepared.attempt.problem.cases.iter().zip(&result.cases);
        let wanted = Vec::from_iter(judged.filter(|(_, it)| is_wanted(it)).map(|(case, _)| case));
        let mut refusal = None;
        if let (Ok(ready), None) = (&prepared.ready, &result.error)
            && !wanted.is_empty()
            && (request.isolates || searched < MAX_EXPLAINED)
        {
            searched += 1;
            refusal = split_one(ready, &wanted, &mut reruns, observer)?;
        }
        for rerun in &reruns {
            observer(Event::RanAgain { problem: &result.name, rerun });
            if let (Some(test), true) = (&rerun.test, request.isolates) {
                observer(Event::Note(save(workspace, &prepared.attempt.problem.samples, test)?));
            }
        }
        if let (Some(note), true) = (refusal, request.isolates) {
            observer(Event::Note(Note { level: Level::Warning, ..note }));
        }
    }
    Ok(())
}

/// Attaches the test of the first case that can be split. If there is none, tells why.
fn split_one(
    ready: &Ready,
    cases: &[&Case],
    reruns: &mut Vec<Rerun>,
    observer: Observer,
) -> Result<Option<Note>> {
    let mut refusal = None;
    for case in cases {
        observer(Event::Stage(Stage::Isolating));
        let found = isolate::find(ready, case);
        interrupt::check()?;
        match found {
            Ok(test) => {
                attach(reruns, &case.name, test);
                return Ok(None);
            }
            Err(error) => {
                let what = format!("cannot split {}/{}", ready.problem.name, case.name);
                refusal.get_or_insert(Note::of_error(&error.context(what)));
            }
        }
    }
    Ok(refusal)
}

/// It goes first, and takes the place of the lines that the trace names.
fn attach(reruns: &mut Vec<Rerun>, case: &str, test: FailingTest) {
    let known = reruns.iter().position(|rerun| rerun.case == case).map(|at| reruns.remove(at));
    let rerun =
        Rerun { case: case.into(), input: None, test: Some(test), ..known.unwrap_or_default() };
    reruns.insert(0, rerun);
}

fn save(workspace: &Workspace, samples: &Path, test: &FailingTest) -> Result<Note> {
    if test.is_whole_case() {
        return Ok(Note::info("the case needs all its tests to fail, so nothing was saved"));
    }
    let answer = test.answer.as_deref().map(str::as_bytes);
    let saved =
        case::add_unless_known(workspace, samples, ISOLATED, test.input.as_bytes(), answer)?;
    let already = if saved.was_known { "already " } else { "" };
    Ok(Note::info(format!("it is {already}saved as {}", files::shown(&saved.input))))
}

#[cfg(all(test, unix))]
mod tests;
