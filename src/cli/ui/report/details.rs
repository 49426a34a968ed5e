//! Why a case did not pass: the reason, the input, the difference and stderr.

use super::{FAINT, diff, failing_test, notes};
use crate::engine::judge::{Outcome, Verdict};
use crate::model::problem::cases::Case;
use crate::os::files;
use crate::os::text::{self, shorten, visible_lines};
use std::path::Path;

pub const NO_ANSWER: &str = "no answer to compare with";
const BACKTRACE: &str = "stack backtrace:\n";
const LINES: usize = 12;
const COLUMNS: usize = 100;
const BYTES: u64 = 4096;

pub fn render(case: &Case, outcome: &Outcome, kept: Option<&Path>) -> Vec<String> {
    let mut lines = reason(outcome);
    let input = start_of(&case.input);
    if files::size(&case.input) <= BYTES && input.lines().count() <= LINES {
        lines.extend(block("input", &input, false));
    } else {
        lines.push(format!("{FAINT}input: {}{FAINT:#}", files::shown(&case.input)));
    }
    match &outcome.difference {
        Some(difference) => lines.extend(diff::render(difference)),
        None if outcome.is_transcript => {
            let end = part_of(&outcome.output, files::size(&outcome.output).saturating_sub(BYTES));
            lines.extend(block("transcript (> solution, < interactor)", &visible_lines(end), true));
            if outcome.verdict == Verdict::TimeLimit
                && outcome.execution.usage.cpu * 4 < outcome.execution.usage.wall
            {
                lines.push("does the solution flush its output before it reads?".into());
            }
        }
        None => lines.extend(block("output", &visible_lines(part_of(&outcome.output, 0)), false)),
    }
    if let (Verdict::Ran, Some(answer)) = (outcome.verdict, &case.answer) {
        lines.extend(block("one right answer", &start_of(answer), false));
    }
    let stderr = outcome.execution.stderr.trim_start_matches('\n');
    let (words, backtrace) = stderr.split_at(stderr.find(BACKTRACE).unwrap_or(stderr.len()));
    lines.extend(block("stderr", words, true));
    // The user asked for it, and the frames that matter are neither its first nor its last.
    lines.extend(backtrace.lines().map(|line| format!("  {line}")));
    lines.extend(kept.map(|path| format!("{FAINT}whole output: {}{FAINT:#}", files::shown(path))));
    lines
}

/// For a case of one test, which is to fit on a small screen.
pub fn render_briefly(case: &Case, outcome: &Outcome) -> Vec<String> {
    let (input, answer) = (start_of(&case.input), case.answer.as_deref().map(start_of));
    [reason(outcome), failing_test::side_by_side(&input, answer.as_deref(), outcome)].concat()
}

pub fn reason(outcome: &Outcome) -> Vec<String> {
    let mut reason = notes::with_near_miss(&outcome.message, &outcome.near_miss);
    if outcome.verdict == Verdict::Ran && reason.is_empty() {
        reason = NO_ANSWER.into();
    }
    clip(&reason, false, 3 * COLUMNS)
}

/// Why a file cannot be read takes the place of its text.
fn part_of(path: &Path, offset: u64) -> Vec<u8> {
    files::read_part(path, offset, BYTES).unwrap_or_else(|error| format!("{error:#}").into())
}

fn start_of(sample: &Path) -> String {
    let bytes = part_of(sample, 0);
    text::decode(&bytes).map_or_else(|_| visible_lines(&bytes), visible_lines)
}

fn block(title: &str, text: &str, from_end: bool) -> Vec<String> {
    let heading = (!text.is_empty()).then(|| format!("{FAINT}{title}{FAINT:#}"));
    heading
        .into_iter()
        .chain(clip(text, from_end, COLUMNS).into_iter().map(|line| format!("  {line}")))
        .collect()
}

fn clip(text: &str, from_end: bool, columns: usize) -> Vec<String> {
    let mut lines: Vec<_> = text
        .lines()
        .enumerate()
        .map(|(i, line)| shorten(line, if i == 0 { 3 * COLUMNS } else { columns }))
        .collect();
    if lines.len() > LINES {
        let cut = if from_end { 0..lines.len() - LINES } else { LINES..lines.len() };
        lines.splice(cut, ["…".to_string()]);
    }
    lines
}
