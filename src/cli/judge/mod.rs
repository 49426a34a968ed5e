//! The one judge. The test task hands it problems with solutions, and gets results; `stress` uses
//! its rules and its runner. It prints nothing.

pub mod clean_text;
pub mod compare;
mod crash_report;
mod long_dialogue;
pub mod mixed_io;
mod named_files;
mod near_miss;
pub mod overflow;
mod passes;
pub mod pool;
mod prepare;
mod referee;
pub mod results;
mod rules;
mod ruling;
mod run;
mod runner;
mod saved_outputs;
pub mod scores;
pub mod trace;
mod verdict;

pub use named_files::NamedFiles;
pub use prepare::{Prepared, Ready, prepare};
pub use rules::Rules;
pub use run::run;
pub use runner::{Runner, Scratch};
pub use verdict::{Outcome, Verdict, panic_place};

use crate::build;
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::site::Profile;
use crate::solution::Solution;
use anyhow::Result;
use results::ProblemResult;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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
    /// In place of each problem's own judge.
    pub profile: Option<Profile>,
    /// Where the solutions run, in place of the current folder.
    pub folder: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            build: build::Options::default(),
            jobs: pool::usual_jobs(),
            keeps_records: false,
            records_dialogues: false,
            profile: None,
            folder: None,
        }
    }
}

/// What happens, in the order of the attempts and of their cases. `index` counts attempts.
pub enum Event<'a> {
    /// A compiler is at work on this.
    Compiling(&'a str),
    /// A compiler's warnings or errors; safe to show, with colours.
    Diagnostics(&'a str),
    Warning(&'a str),
    /// All is built, and this many cases are to run.
    Judging {
        cases: usize,
    },
    Started {
        ready: &'a Ready<'a>,
    },
    Case {
        index: usize,
        ready: &'a Ready<'a>,
        case: &'a Case,
        outcome: &'a Arc<Outcome>,
        saved: Option<&'a Path>,
    },
    /// Comes for each attempt, also for one that could not start.
    Finished {
        index: usize,
        result: &'a ProblemResult,
    },
    /// The judge's build has run on every case. The check for overflow may still fail some.
    Judged {
        results: &'a [ProblemResult],
    },
    CheckingOverflow,
    RanAgain {
        problem: &'a str,
        findings: &'a Findings,
    },
}

/// What a case's run with overflow checks adds to its verdict.
pub struct Findings {
    pub case: String,
    /// A panic that the judged run did not have, with its place.
    pub panic: Option<String>,
    /// The case had passed, and fails by that panic.
    pub fails_case: bool,
    pub input: Option<trace::InputPart>,
}

pub type Observer<'a> = &'a mut dyn FnMut(Event) -> Result<()>;
