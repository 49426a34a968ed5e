//! The one judge. The test task hands it problems with solutions, and gets results; `stress` uses
//! its rules and its runner. It prints nothing.

mod checker;
pub mod clean_text;
pub mod compare;
mod crash_report;
pub mod isolate;
pub mod large;
mod long_dialogue;
mod named_files;
mod near_miss;
pub mod overflow;
mod passes;
pub mod pool;
mod prepare;
pub mod results;
mod rules;
mod ruling;
mod run;
mod runner;
mod saved_outputs;
pub mod scores;
pub mod snapshots;
pub mod trace;
mod verdict;

pub use named_files::NamedFiles;
pub use prepare::{Prepared, Ready, prepare};
pub use rules::Rules;
pub use ruling::score_line;
pub use run::run;
pub use runner::{Runner, TempFile};
pub use snapshots::SnapshotRules;
pub use verdict::{Outcome, Verdict, panic_place};

use crate::engine::build;
use crate::model::problem::Problem;
use crate::model::profile::Profile;
use crate::model::solution::Solution;
use std::path::PathBuf;

pub struct Attempt<'a> {
    pub problem: &'a Problem,
    pub solution: Solution,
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
    /// A failed case is run again afterwards, to find where it goes wrong.
    pub explains_failures: bool,
    /// Other inputs follow, so a problem may have no case.
    pub allows_no_case: bool,
    /// In place of each problem's own judge.
    pub profile: Option<Profile>,
    /// Where the solutions run, in place of the current folder.
    pub folder: Option<PathBuf>,
    /// Each case is also compared with its snapshot.
    pub snapshots: Option<SnapshotRules>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            build: build::Options::default(),
            jobs: pool::usual_jobs(),
            keeps_records: false,
            records_dialogues: false,
            explains_failures: false,
            allows_no_case: false,
            profile: None,
            folder: None,
            snapshots: None,
        }
    }
}

/// What more runs of a case add to its verdict.
#[derive(Default)]
pub struct Rerun {
    pub case: String,
    /// A panic that only the run with overflow checks had, with its place.
    pub panic: Option<String>,
    /// The case had passed, and fails by that panic.
    pub fails_case: bool,
    pub test: Option<isolate::FailingTest>,
    /// Where no test could be singled out.
    pub input: Option<trace::InputPart>,
}
