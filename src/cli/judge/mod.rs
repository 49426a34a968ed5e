//! The one judge. `test`, `snapshot`, the proof of a bundle and the live screen hand it problems
//! with solutions, and get results; `stress` uses its rules and its runner. It prints nothing.

pub mod clean_text;
pub mod compare;
mod crash_report;
mod long_dialogue;
mod mixed_io;
mod named_files;
mod near_miss;
mod passes;
pub mod pool;
mod prepare;
mod referee;
pub mod rerun;
pub mod results;
mod rules;
mod ruling;
mod run;
mod runner;
mod saved_outputs;
pub mod scores;
pub mod submissions;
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
use crate::solution::Solution;
use crate::workspace::Workspace;
use anyhow::Result;
use results::ProblemResult;
use std::path::Path;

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
}

impl Default for Options {
    fn default() -> Options {
        Options {
            build: build::Options::default(),
            jobs: pool::usual_jobs(),
            keeps_records: false,
            records_dialogues: false,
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
    Started {
        ready: &'a Ready<'a>,
    },
    Case {
        index: usize,
        ready: &'a Ready<'a>,
        case: &'a Case,
        outcome: &'a Outcome,
        saved: Option<&'a Path>,
    },
    /// Comes for each attempt, also for one that could not start.
    Finished {
        index: usize,
        result: &'a ProblemResult,
    },
}

pub type Observer<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

/// Builds the solution and judges each case. What cannot be judged is the result's `error`.
pub fn judge(
    workspace: &Workspace,
    attempt: Attempt,
    options: &Options,
    observer: Observer,
) -> Result<ProblemResult> {
    let prepared = prepare(workspace, &[attempt], options, observer)?;
    Ok(run(workspace, &prepared, options, observer)?.remove(0))
}
