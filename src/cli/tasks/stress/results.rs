//! What a stress run found, as plain data.

use super::slow::Growth;
use super::trial::Trial;
use super::variety::Variety;
use crate::engine::edit::case::Saved;
use crate::engine::event::{Event, Stage};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Default)]
pub struct Report {
    pub seed: u64,
    /// The time of the search, without building and shrinking.
    pub elapsed: Duration,
    /// The inputs judged, a failing one included.
    pub tried: u64,
    pub variety: Variety,
    /// The search was for wrong answers too, but nothing could tell one.
    pub outputs_unchecked: bool,
    /// Those that passed in the harness alone, with no usual start of the solution.
    pub passed_in_harness: u64,
    pub slowest: Option<Timing>,
    pub suspects: Vec<Suspect>,
    /// Only from a search for slow inputs.
    pub slow_input: Option<SlowInput>,
    pub failure: Option<Failure>,
}

/// The solution's time on one input, in a usual start.
#[derive(Clone, Copy)]
pub struct Timing {
    /// Inputs count from 1.
    pub number: u64,
    pub bytes: u64,
    pub cpu: Duration,
}

/// An input that failed in the harness, and then passed in a usual start.
pub struct Suspect {
    pub number: u64,
    /// "solution" or "reference".
    pub role: &'static str,
    pub input: PathBuf,
}

pub struct SlowInput {
    /// What the generator's lists were steered to, in words.
    pub shapes: Vec<String>,
    pub growth: Growth,
    /// Where the input is, unless it fails and so becomes a case.
    pub kept: Option<PathBuf>,
}

pub struct Failure {
    pub number: u64,
    /// In bytes, before shrinking.
    pub first_size: u64,
    pub trial: Trial,
    /// The solution passed when it got this input once more.
    pub passed_again: bool,
    pub saved: Result<Saved>,
}

impl Timing {
    pub(super) fn of(number: u64, trial: &Trial) -> Timing {
        Timing { number, bytes: trial.size(), cpu: trial.outcome.execution.usage.cpu }
    }

    /// Puts itself in `slowest` if it is slower, and says whether it was.
    pub(super) fn replaces(self, slowest: &mut Option<Timing>) -> bool {
        let is_slower = slowest.is_none_or(|other| self.cpu > other.cpu);
        if is_slower {
            *slowest = Some(self);
        }
        is_slower
    }
}

impl Report {
    pub(super) fn progress(&self) -> Event<'static> {
        let slowest = self.slowest.map_or(Duration::ZERO, |timing| timing.cpu);
        Event::Stage(Stage::Searching { passed: self.tried, slowest })
    }
}
