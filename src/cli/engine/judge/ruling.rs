//! What a checker or interactor decided, read from its exit code, its words and its files.

use super::crash_report::is_crash_report;
use super::{Outcome, Verdict};
use crate::model::problem::config::Convention;
use crate::os::process::{Execution, Exit};
use crate::os::{files, text};
use std::path::Path;

/// Of a message, the last bytes that are kept.
const MESSAGE_BYTES: u64 = 1024;
/// And the first, in which a package may expect certain words.
const LONG_MESSAGE_BYTES: u64 = files::MIB;
const SCORE_FILES: [(&str, ScoreKind); 2] =
    [("score.txt", ScoreKind::ScoreFile), ("score_multiplier.txt", ScoreKind::MultiplierFile)];

#[derive(Default)]
pub struct Ruling {
    /// AC, WA or JE; RAN if the checker cannot tell without an answer.
    pub verdict: Verdict,
    pub message: String,
    /// All of a judgemessage.txt that `message` has only the end of.
    pub long_message: String,
    pub raw_score: Option<RawScore>,
}

/// A number that a checker gave. What it earns depends on the case's group.
#[derive(Clone, Copy)]
pub struct RawScore {
    pub value: f64,
    pub kind: ScoreKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ScoreKind {
    ScoreFile,
    MultiplierFile,
    /// `Score = N`.
    ScoreLine,
    /// testlib's `quitp`, which may mean full marks.
    Points,
    /// testlib's `_pc`, which never does.
    PartlyCorrect,
}

impl Ruling {
    pub fn apply(self, outcome: Outcome) -> Outcome {
        let Ruling { verdict, message, long_message, raw_score } = self;
        Outcome { verdict, message, long_message, raw_score, is_by_checker: true, ..outcome }
    }

    pub fn accepts(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// All that a checker or interactor left behind.
pub struct Traces<'a> {
    pub role: &'a str,
    pub convention: Convention,
    /// The words of its command.
    pub command: &'a [String],
    pub execution: &'a Execution,
    /// Its stdout, safe to show.
    pub printed: &'a str,
    pub feedback: Option<&'a Path>,
}

impl Traces<'_> {
    pub fn ruling(&self) -> Ruling {
        let ruled = match self.convention {
            _ if self.execution.exceeded.is_some() => {
                Err("it ran out of time, memory or output".into())
            }
            Convention::Testlib => self.by_testlib(),
            Convention::Kattis => self.by_kattis(),
            Convention::Atcoder => self.by_atcoder(),
        };
        let (verdict, raw_score) = match ruled {
            Ok(ruled) => ruled,
            Err(how) => return self.failure(&how),
        };
        let message = match (verdict, raw_score.map(|raw_score| raw_score.kind)) {
            (Verdict::Accepted, _) | (_, Some(ScoreKind::Points | ScoreKind::PartlyCorrect)) => {
                self.words()
            }
            _ => self.with_words(format!("rejected by the {}", self.role)),
        };
        let file = self.feedback.map(|folder| folder.join("judgemessage.txt"));
        let file = file.filter(|file| files::size(file) > MESSAGE_BYTES);
        let whole = file.and_then(|file| files::read_part(&file, 0, LONG_MESSAGE_BYTES).ok());
        let long_message = String::from_utf8_lossy(&whole.unwrap_or_default()).into();
        Ruling { verdict, message, long_message, raw_score }
    }

    fn failure(&self, how: &str) -> Ruling {
        let message = self.with_words(format!("the {} failed ({how})", self.role));
        Ruling { verdict: Verdict::JudgeError, message, ..Ruling::default() }
    }

    fn by_testlib(&self) -> Result<(Verdict, Option<RawScore>), String> {
        let words = self.words();
        let Exit::Code(code) = self.execution.exit else {
            return Err(self.execution.exit.to_string());
        };
        let partial = |value, kind| Ok((Verdict::WrongAnswer, Some(RawScore { value, kind })));
        // `_pc(n)` exits with n, or with 50 + n, and so looks like any other verdict.
        if let Some(value) = number_after("partially correct (", &words)
            && [value, value + 50.0].iter().any(|own| (*own as i64 - i64::from(code)) % 256 == 0)
        {
            return partial(value, ScoreKind::PartlyCorrect);
        }
        match (code, number_after("points ", &words), score_line(&words)) {
            (7, Some(value), _) => partial(value, ScoreKind::Points),
            // A crash in a thread, or in a step of a script, leaves the exit code at 0.
            (0, ..) if is_crash_report(&self.execution.stderr, self.command) => {
                Err("it crashed".into())
            }
            (0, _, Some(value)) => Ok(of_score_line(value, words.starts_with("ok"))),
            (0, ..) => Ok((Verdict::Accepted, None)),
            (1 | 2, ..) if is_crash_report(&words, self.command) => Err("it crashed".into()),
            (1 | 2 | 4 | 7 | 8, ..) => Ok((Verdict::WrongAnswer, None)),
            _ => Err(self.execution.exit.to_string()),
        }
    }

    fn by_kattis(&self) -> Result<(Verdict, Option<RawScore>), String> {
        let verdict = match self.execution.exit {
            Exit::Code(42) => Verdict::Accepted,
            Exit::Code(43) => Verdict::WrongAnswer,
            exit => return Err(format!("{exit}; 42 accepts and 43 rejects")),
        };
        let mut raw_score = None;
        for (name, kind) in SCORE_FILES {
            let Some(written) = self.feedback_file(name) else { continue };
            let range = if kind == ScoreKind::ScoreFile { f64::MIN..=f64::MAX } else { 0.0..=1.0 };
            let Some(value) = written.trim().parse().ok().filter(|value| range.contains(value))
            else {
                let wanted = if kind == ScoreKind::ScoreFile { "" } else { " from 0 to 1" };
                let found = text::shorten(&text::visible(written.trim()), 40);
                return Err(format!("{name} holds `{found}`, and not a number{wanted}"));
            };
            if raw_score.replace(RawScore { value, kind }).is_some() {
                return Err("it wrote both score.txt and score_multiplier.txt".into());
            }
        }
        Ok((verdict, raw_score))
    }

    fn by_atcoder(&self) -> Result<(Verdict, Option<RawScore>), String> {
        match (self.execution.exit, score_line(&self.words())) {
            (Exit::Code(0), Some(value)) => Ok(of_score_line(value, false)),
            (Exit::Code(0), None) => Err("it printed no line `Score = N`".into()),
            (exit, _) => Err(exit.to_string()),
        }
    }

    fn feedback_file(&self, name: &str) -> Option<String> {
        let path = self.feedback?.join(name);
        Some(String::from_utf8_lossy(&last_bytes(&path).ok()?).into_owned())
    }

    fn words(&self) -> String {
        let files = ["judgemessage.txt", "teammessage.txt"]
            .map(|name| text::visible_lines(self.feedback_file(name).unwrap_or_default()));
        let mut lines = Vec::new();
        for part in [&files[0], &files[1], &self.execution.stderr, self.printed] {
            lines.extend(part.trim_end().lines().map(|line| line.trim_end_matches("\\r")));
        }
        lines.join("\n")
    }

    fn with_words(&self, what: String) -> String {
        match self.words() {
            words if words.is_empty() => what,
            words if words.contains('\n') => format!("{what}:\n{words}"),
            words => format!("{what}: {words}"),
        }
    }
}

pub fn last_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    files::read_part(path, files::size(path).saturating_sub(MESSAGE_BYTES), MESSAGE_BYTES)
}

/// AtCoder's tools exit with 0 for an invalid output too, and give it the score 0.
fn of_score_line(value: f64, says_ok: bool) -> (Verdict, Option<RawScore>) {
    let verdict = if value != 0.0 || says_ok { Verdict::Accepted } else { Verdict::WrongAnswer };
    (verdict, Some(RawScore { value, kind: ScoreKind::ScoreLine }))
}

/// The number on the last line of the form `Score = N`.
pub fn score_line(words: &str) -> Option<f64> {
    words.lines().rev().find_map(|line| {
        let rest = line.trim_start_matches("ok ").trim().strip_prefix("Score")?;
        finite(rest.trim_start().strip_prefix('=')?.trim())
    })
}

/// The number that follows `start` on the first line that starts so.
fn number_after(start: &str, words: &str) -> Option<f64> {
    let rest = words.lines().find_map(|line| line.strip_prefix(start))?;
    finite(rest.split([' ', ')']).next()?).filter(|value| (0.0..1e9).contains(value))
}

fn finite(text: &str) -> Option<f64> {
    text.parse().ok().filter(|value: &f64| value.is_finite())
}
