//! What the largest inputs showed, as plain data.

use super::Verdict;
use crate::model::note::Note;
use crate::os::process::Usage;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Default)]
pub struct Large {
    /// Up to the first that fails. If there is none, an error among `notes` tells why.
    pub runs: Vec<LargeRun>,
    pub time_limit: Duration,
    pub is_from_generator: bool,
    /// Why its inputs may be invalid. With any, a failure is only a suspicion.
    pub doubts: Vec<Note>,
    pub notes: Vec<Note>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LargeRun {
    /// Its shape.
    pub name: String,
    /// For a description, the one that makes this input again.
    pub seed: Option<u64>,
    pub bytes: u64,
    /// With no answer to compare, one that passes is RAN.
    pub verdict: Verdict,
    pub usage: Usage,
    pub message: String,
    /// It passes only on a larger stack than a shell gives, and the judge's is not known.
    pub needs_stack: bool,
    /// Where an input that fails is kept.
    pub input: Option<PathBuf>,
}

impl Large {
    pub fn failure(&self) -> Option<&LargeRun> {
        self.runs.iter().find(|run| !run.verdict.passes())
    }

    /// A failure on an input that is known to be valid.
    pub fn accusation(&self) -> Option<&LargeRun> {
        self.failure().filter(|_| self.doubts.is_empty())
    }

    pub fn slowest(&self) -> Option<&LargeRun> {
        self.runs.iter().max_by_key(|run| run.usage.cpu)
    }
}
