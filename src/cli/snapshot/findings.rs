//! What a regression run found, as plain data.

use super::Options;
use crate::judge::Verdict;
use serde::Serialize;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Findings {
    pub cases: Vec<Finding>,
    pub broken: Vec<Broken>,
    /// Snapshots whose case is gone. An accepting run has deleted them.
    pub orphans: Vec<PathBuf>,
    /// The names of the problems that were left out.
    pub unsolved: Vec<String>,
    pub unchanged: Vec<String>,
    /// The names of the problems that an accepting run has found to be no longer unsolved.
    pub solved: Vec<String>,
}

pub struct Finding {
    pub problem: String,
    pub name: String,
    pub verdict: Verdict,
    pub message: String,
    pub wall: Duration,
    pub snapshot: PathBuf,
    /// What this run would pin; `None` if the judge rejects the case.
    pub record: Option<String>,
    /// What the snapshot holds, if that is something else.
    pub stored: Option<String>,
    /// Why the snapshot cannot be read. It then counts as changed.
    pub damage: Option<String>,
    pub state: State,
    pub passed: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Same,
    Missing,
    Changed,
    /// Just written by `--accept`.
    Accepted,
    /// The judge rejects the case, which no snapshot can change.
    Failed,
}

/// A problem that could not be judged.
pub struct Broken {
    pub problem: String,
    /// Safe to show.
    pub why: String,
    /// The compiler's words, if that is the cause.
    pub diagnostics: Option<String>,
}

impl Findings {
    pub fn orphans_fail(&self, options: Options) -> bool {
        options.strict && !options.accept && !self.orphans.is_empty()
    }
}

impl Finding {
    pub fn needs_accepting(&self) -> bool {
        matches!(self.state, State::Missing | State::Changed)
    }

    /// One word for how it went.
    pub fn word(&self) -> &'static str {
        match self.state {
            State::Same => "ok",
            State::Missing if self.passed => "new",
            State::Missing => "missing",
            State::Changed if self.damage.is_some() => "damaged",
            State::Changed => "changed",
            State::Accepted => "accepted",
            State::Failed => self.verdict.code(),
        }
    }
}
