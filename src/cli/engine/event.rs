//! What happens while a task runs. The terminal and the live screen render it; it is no public
//! format.

use crate::engine::judge::large::Large;
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::engine::judge::{Outcome, Ready, Rerun, Verdict};
use crate::model::note::Note;
use crate::model::problem::cases::Case;
use std::sync::Arc;
use std::time::Duration;

pub type Observer<'a> = &'a mut dyn FnMut(Event);

/// Problems and their cases come in order.
pub enum Event<'a> {
    Note(Note),
    Stage(Stage<'a>),
    /// A compiler's words; safe to show, with colours.
    Diagnostics {
        text: &'a str,
        are_errors: bool,
    },
    Started(&'a Ready<'a>),
    Case {
        problem: &'a str,
        case: &'a Case,
        outcome: &'a Arc<Outcome>,
        result: &'a CaseResult,
    },
    /// Comes for each problem, also for one that could not start.
    Finished(&'a ProblemResult),
    /// The judge's build has run on every case. The check for overflow may still fail some.
    Judged(&'a [ProblemResult]),
    RanAgain {
        problem: &'a str,
        rerun: &'a Rerun,
    },
    /// The cases and their check for overflow are done. Only the largest inputs may follow.
    Checked(&'a [ProblemResult]),
    Large {
        problem: &'a str,
        large: &'a Large,
    },
    /// The file has left, as this sentence says.
    Sent(&'a str),
    /// For the user to go to, unless their browser did.
    Page {
        address: &'a str,
        is_open: bool,
    },
}

/// What the task is busy with.
#[derive(Clone, Copy)]
pub enum Stage<'a> {
    Building {
        programs: usize,
    },
    Compiling(&'a str),
    Judging {
        cases: usize,
    },
    CheckingOverflow,
    Isolating,
    TryingLarge {
        done: usize,
    },
    Searching {
        passed: u64,
        slowest: Duration,
    },
    Shrinking {
        verdict: Verdict,
        bytes: u64,
    },
    MeasuringGrowth,
    /// What the judge is doing with the file.
    AwaitingVerdict(&'a str),
    /// Why nothing is known of the file yet.
    AwaitingSite(&'a str),
}
