//! What the judge says about one case.

use super::TempFile;
use super::compare::Difference;
use super::ruling::RawScore;
use crate::model::note::Note;
use crate::os::process::{Exceeded, Execution, Exit, Limits};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Verdict {
    Accepted,
    /// Ended well, with no answer to compare.
    #[default]
    Ran,
    /// Refused an input that is listed as bad.
    Refused,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    /// The checker or interactor failed.
    JudgeError,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Verdict::Accepted => "AC",
            Verdict::Ran | Verdict::Refused => "RAN",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::OutputLimit => "OLE",
            Verdict::RuntimeError => "RE",
            Verdict::JudgeError => "JE",
        }
    }

    pub fn passes(self) -> bool {
        matches!(self, Verdict::Accepted | Verdict::Ran | Verdict::Refused)
    }
}

pub struct Outcome {
    pub verdict: Verdict,
    /// Why, in words that are safe to show.
    pub message: String,
    /// A validator's words, if `message` has only their end.
    pub long_message: String,
    pub execution: Execution,
    pub difference: Option<Box<Difference>>,
    pub output: TempFile,
    /// `output` holds both sides of an interactive run.
    pub is_transcript: bool,
    /// Tells of a looser comparison that would accept this wrong answer.
    pub near_miss: Option<Note>,
    /// That comparison accepts only what comes before `difference`.
    pub is_wrong_anyway: bool,
    /// A checker or interactor gave the verdict, and `message` holds its words.
    pub is_by_checker: bool,
    pub(super) raw_score: Option<RawScore>,
    pub score: Option<f64>,
}

impl Outcome {
    /// The verdict as far as the run itself decides it.
    pub fn of_run(execution: Execution, output: TempFile, limits: &Limits) -> Outcome {
        let (verdict, message) = match (execution.exceeded, execution.exit) {
            (Some(Exceeded::Cpu), _) => {
                (Verdict::TimeLimit, format!("over {} s of CPU time", limits.cpu.as_secs_f64()))
            }
            (Some(Exceeded::Wall), _) => {
                let seconds = execution.usage.wall.as_secs_f64();
                (
                    Verdict::TimeLimit,
                    format!("not done after {seconds:.1} s: asleep, or waiting for input"),
                )
            }
            (Some(Exceeded::Memory), _) => {
                (Verdict::MemoryLimit, format!("over {} MiB of memory", limits.memory_kib >> 10))
            }
            (Some(Exceeded::Output), _) => {
                (Verdict::OutputLimit, format!("over {} MiB of output", limits.output_bytes >> 20))
            }
            (None, Exit::Code(0)) => (Verdict::Ran, String::new()),
            (None, exit) => match panic_message(&execution.stderr) {
                Some(panic) => (Verdict::RuntimeError, format!("{exit}: {panic}")),
                None => (Verdict::RuntimeError, exit.to_string()),
            },
        };
        Outcome {
            verdict,
            message,
            execution,
            difference: None,
            output,
            is_transcript: false,
            near_miss: None,
            is_wrong_anyway: false,
            is_by_checker: false,
            long_message: String::new(),
            raw_score: None,
            score: None,
        }
    }

    /// What a judge might hold against an output that the comparison accepted.
    pub fn note(&self) -> Option<&str> {
        let has_note = self.verdict == Verdict::Accepted && !self.is_by_checker;
        Some(&*self.message).filter(|message| has_note && !message.is_empty())
    }

    /// How a full stack ends a program, as do some other faults.
    pub fn may_lack_stack(&self) -> bool {
        self.verdict == Verdict::RuntimeError
            && self.execution.exit.is_crash()
            && panic_place(&self.execution.stderr).is_none()
    }

    /// Turns this into JE: the checker or interactor broke a rule of its convention.
    pub(super) fn blame_checker(&mut self, role: &str, how: &str) {
        self.verdict = Verdict::JudgeError;
        self.message = format!("the {role} failed ({})", crate::os::text::visible(how));
        (self.raw_score, self.score) = (None, None);
    }
}

/// The file, line and column at which a Rust program panicked.
pub fn panic_place(stderr: &str) -> Option<&str> {
    Some(stderr.split_once("panicked at ")?.1.lines().next()?.trim_end_matches(':'))
}

/// Rust prints "thread 'main' panicked at PLACE:", and the message on the next line.
pub(super) fn panic_message(stderr: &str) -> Option<String> {
    let rest = &stderr[stderr.find("panicked at ")?..];
    let lines: Vec<_> = rest.lines().take(2).filter(|line| !line.starts_with("note: ")).collect();
    Some(crate::os::text::shorten(&lines.join(" "), 300))
}
