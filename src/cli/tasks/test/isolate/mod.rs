//! Adds the failing test to what the reruns found, and saves it as a case if that was asked for.

use super::{MAX_EXPLAINED, Request};
use crate::engine::edit::case;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::judge::isolate::{self, FailingTest};
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::engine::judge::{Prepared, Rerun};
use crate::model::note::{Level, Note};
use crate::model::problem::cases::ISOLATED;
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
        let mut refusal = None;
        let may_search = request.isolates || searched < MAX_EXPLAINED;
        if let (Ok(ready), None, true) = (&prepared.ready, &result.error, may_search) {
            let is_wanted =
                |case: &CaseResult| case.awaits_search || (request.isolates && !case.passed());
            let candidates =
                Vec::from_iter((0..result.cases.len()).filter(|&at| is_wanted(&result.cases[at])));
            searched += usize::from(!candidates.is_empty());
            for index in candidates {
                observer(Event::Stage(Stage::Isolating));
                let case = &ready.problem.cases[index];
                let found = isolate::find(ready, case);
                interrupt::check()?;
                match found {
                    Ok(test) => {
                        attach(&mut reruns, &case.name, test);
                        refusal = None;
                        break;
                    }
                    Err(error) => {
                        let what = format!("cannot split {}/{}", result.name, case.name);
                        refusal.get_or_insert(Note::of_error(&error.context(what)));
                    }
                }
            }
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
