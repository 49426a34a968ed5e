//! Which input a solution had just read when it went wrong. Our library's feature `trace` tells.

use super::overflow::CheckedBuild;
use super::{Outcome, Runner, TempFile, Verdict, clean_text};
use crate::engine::build;
use crate::model::problem::cases::Case;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use anyhow::Result;
use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::Path;

const LINES_KEPT: u64 = 12;

/// The input that was read just before things went wrong.
pub struct InputPart {
    /// The first wrong line of the output; `None` for a crash.
    pub output_line: Option<u64>,
    pub range: RangeInclusive<u64>,
    /// The first lines of `range`, safe to show.
    pub lines: Vec<String>,
}

pub fn turned_on(workspace: &Workspace, mut options: build::Options) -> build::Options {
    if workspace.cargo.as_ref().is_some_and(|cargo| cargo.depends_on("ojkit")) {
        options.features.push("ojkit/trace".into());
    }
    options
}

pub fn run(
    runner: &mut Runner,
    checked: &CheckedBuild,
    case: &Case,
) -> Result<(Outcome, Option<InputPart>)> {
    let (outcome, trace) = run_traced(runner, checked, case)?;
    let input = input_part(runner, case, &outcome, &trace)?;
    Ok((outcome, input))
}

/// Also how many lines it had read when it ended, if its reader tells.
pub(super) fn lines_read(
    runner: &mut Runner,
    checked: &CheckedBuild,
    case: &Case,
) -> Result<(Outcome, Option<usize>)> {
    let (outcome, trace) = run_traced(runner, checked, case)?;
    let notes = files::read_text(&trace).unwrap_or_default();
    Ok((outcome, notes.rsplit_once("end ").and_then(|(_, lines)| lines.trim().parse().ok())))
}

fn run_traced(
    runner: &mut Runner,
    checked: &CheckedBuild,
    case: &Case,
) -> Result<(Outcome, TempFile)> {
    let trace = runner.temp_file();
    let program = checked.program().clone().env("OJKIT_TRACE", &*trace);
    Ok((runner.judge(&program, &checked.roomy_rules, case)?, trace))
}

fn input_part(
    runner: &mut Runner,
    case: &Case,
    outcome: &Outcome,
    trace: &Path,
) -> Result<Option<InputPart>> {
    let output_line = match (&outcome.difference, outcome.verdict) {
        (Some(difference), _) => Some(difference.found.line()),
        (None, Verdict::RuntimeError) if !outcome.is_transcript => None,
        _ => return Ok(None),
    };
    let Ok(trace) = files::open(trace) else { return Ok(None) };
    let Some(range) = lines_read_for(BufReader::new(trace), output_line) else { return Ok(None) };
    let input = clean_text::clean(&case.input, runner.temp_file())?;
    let all = BufReader::new(files::open(&input)?).split(b'\n');
    let mut lines = Vec::new();
    for line in
        all.skip(*range.start() as usize - 1).take(range.clone().count().min(LINES_KEPT as usize))
    {
        let line = line?;
        lines.push(text::shorten(&text::visible(&line[..line.len().min(1000)]), 100));
    }
    Ok(Some(InputPart { output_line, range, lines }))
}

/// Each line of `trace` is an output line's number, or `end`, and the last input line read by then.
/// `None` if all input was read at once, which singles nothing out.
fn lines_read_for(trace: impl BufRead, output_line: Option<u64>) -> Option<RangeInclusive<u64>> {
    let (mut before, mut read, mut is_reached, mut reads_on) = (0, 0, false, false);
    for line in trace.lines().map_while(Result::ok) {
        let (printed, now) = line.split_once(' ')?;
        let now: u64 = now.parse().ok()?;
        if is_reached && now > read {
            reads_on = true;
            break;
        }
        if now > read {
            (before, read) = (read, now);
        }
        is_reached |= output_line.is_some() && printed.parse().ok() == output_line;
    }
    (before < read && (before > 0 || reads_on)).then_some(before + 1..=read)
}

#[cfg(test)]
mod tests {
    use super::lines_read_for;

    #[test]
    fn each_output_line_belongs_to_the_input_read_just_before_it() {
        let trace = "1 3\n2 5\n3 5\n4 9\nend 11\n".as_bytes();
        let found =
            [Some(1), Some(2), Some(3), Some(4), Some(5), None].map(|n| lines_read_for(trace, n));
        assert_eq!(found, [1..=3, 4..=5, 4..=5, 6..=9, 10..=11, 10..=11].map(Some));
        assert_eq!(lines_read_for("1 9\n2 9\nend 9\n".as_bytes(), Some(2)), None);
    }
}
