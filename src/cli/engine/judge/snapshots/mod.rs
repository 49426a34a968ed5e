//! Comparing a case's run with its snapshot.

mod paths;
mod record;

use super::{Outcome, Ready};
use crate::model::problem::cases::Case;
use crate::model::problem::snapshot;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use anyhow::{Result, ensure};
use paths::MachinePaths;
use std::path::PathBuf;

#[derive(Clone, Copy)]
pub struct SnapshotRules {
    /// Write new and changed snapshots.
    pub accepts: bool,
    /// Accept also a crash on a case with no answer.
    pub pins_crashes: bool,
    /// No snapshot may be missing.
    pub is_strict: bool,
}

pub struct SnapshotResult {
    pub path: PathBuf,
    /// What this run would pin; `None` if the judge rejects the case.
    pub record: Option<String>,
    pub state: State,
    pub passed: bool,
}

#[derive(PartialEq)]
pub enum State {
    Same,
    Missing,
    Changed {
        stored: String,
    },
    /// Why it cannot be read.
    Damaged(String),
    /// It was just written.
    Accepted,
    /// The judge rejects the case, which no snapshot can change.
    Failed,
}

pub struct Snapshots<'a> {
    workspace: &'a Workspace,
    rules: SnapshotRules,
    paths: MachinePaths,
}

impl<'a> Snapshots<'a> {
    pub fn new(workspace: &'a Workspace, rules: SnapshotRules) -> Snapshots<'a> {
        Snapshots { workspace, rules, paths: MachinePaths::of(workspace) }
    }

    /// Writes the snapshot if the rules say so.
    pub fn compare(&self, ready: &Ready, case: &Case, outcome: &Outcome) -> Result<SnapshotResult> {
        let path = snapshot::path(&ready.problem.samples, &case.name);
        let mut record = record::of_run(case, outcome, &ready.rules, &self.paths)?;
        let stored = snapshot::read(&path);
        let is_pinned = stored.as_ref().is_ok_and(|stored| *stored == record);
        if !outcome.verdict.passes() && !is_pinned && !self.rules.pins_crashes {
            record = None;
        }
        let state = match (&record, stored) {
            (None, _) => State::Failed,
            (Some(_), _) if is_pinned => State::Same,
            (Some(record), _) if self.rules.accepts => {
                let mut draft = self.workspace.draft_for(&ready.problem.samples)?;
                ensure!(case.input.exists(), "{} was moved meanwhile", files::shown(&case.input));
                draft.replace(&path, snapshot::file_text(record).as_bytes())?;
                draft.keep()?;
                State::Accepted
            }
            (Some(_), Ok(None)) => State::Missing,
            (Some(_), Ok(Some(stored))) => State::Changed { stored },
            (Some(_), Err(error)) => State::Damaged(text::visible(format!("{error:#}"))),
        };
        // Until a case gets its snapshot, its answer or its interactor is check enough.
        let is_judged = case.answer.is_some() || outcome.is_transcript;
        let passed = match state {
            State::Same | State::Accepted => true,
            State::Missing => is_judged && !self.rules.is_strict,
            State::Changed { .. } | State::Damaged(_) | State::Failed => false,
        };
        Ok(SnapshotResult { path, record, state, passed })
    }
}
