//! A second run of a failed case, with overflow checks, to find where a Rust solution goes wrong.

use super::results::{CaseResult, ProblemResult};
use super::{Attempt, Options, Outcome, Rules, Runner, Verdict, clean_text, panic_place};
use crate::build::{self, CompileError};
use crate::problem::cases::Case;
use crate::workspace::Workspace;
use crate::{files, text};
use anyhow::{Context, Result};
use std::io::{BufRead, BufReader};
use std::ops::RangeInclusive;
use std::path::Path;

const TRACE_FEATURE: &str = "trace";
const LINES_KEPT: u64 = 12;

pub struct Findings {
    pub case: String,
    /// A panic that the judged run did not have, with its place.
    pub panic: Option<String>,
    pub input: Option<InputPart>,
}

/// The input that was read just before things went wrong.
pub struct InputPart {
    /// The first wrong line of the output; `None` for a crash.
    pub output_line: Option<u64>,
    pub range: RangeInclusive<u64>,
    /// The first lines of `range`, safe to show.
    pub lines: Vec<String>,
}

/// Whether `result` has a failure that a second run may explain, and the user wants that.
pub fn is_wanted(workspace: &Workspace, attempt: Attempt, result: &ProblemResult) -> bool {
    workspace.settings.rerun != Some(false)
        && attempt.solution.source.rust_file().is_some()
        && result.cases.iter().any(CaseResult::is_worth_a_rerun)
}

/// Looks into the first WA or RE of `result`. `None` if there is nothing to add to its report.
pub fn rerun(
    workspace: &Workspace,
    attempt: Attempt,
    result: &ProblemResult,
    options: &Options,
) -> Result<Option<Findings>> {
    let failed = result.cases.iter().find(|case| case.is_worth_a_rerun());
    let case = failed.and_then(|failed| attempt.problem.case(&failed.name));
    let Some((failed, case)) = failed.zip(case) else { return Ok(None) };
    look_into(workspace, attempt, case, failed, options).context("cannot run the case again")
}

fn look_into(
    workspace: &Workspace,
    attempt: Attempt,
    case: &Case,
    failed: &CaseResult,
    options: &Options,
) -> Result<Option<Findings>> {
    let mut checked = options.build.clone();
    if checked.mode == build::Mode::Release {
        checked.mode = build::Mode::Checked;
    }
    if library_can_trace(workspace) {
        checked.features.push(format!("ojkit/{TRACE_FEATURE}"));
    }
    let built = match build::build(workspace, attempt.solution, &checked) {
        // Code under `cfg(debug_assertions)` may be broken, which is no fault of this case.
        Err(error) if error.is::<CompileError>() => return Ok(None),
        other => other?,
    };
    let rules = Rules::new(workspace, attempt.problem, checked.mode)?;
    let mut runner = Runner::new()?;
    let trace = runner.scratch();
    let outcome = runner.judge(&built.program.clone().env("OJKIT_TRACE", &*trace), &rules, case)?;

    let place = panic_place(&outcome.ending.stderr);
    let is_new = outcome.verdict == Verdict::RuntimeError && place != panic_place(&failed.stderr);
    let panic = place.and(super::verdict::panic_message(&outcome.ending.stderr)).filter(|_| is_new);
    let input = input_part(&mut runner, case, &outcome, &trace)?;
    let has_news = panic.is_some() || input.is_some();
    Ok(has_news.then(|| Findings { case: case.name.clone(), panic, input }))
}

fn library_can_trace(workspace: &Workspace) -> bool {
    let Some(cargo) = &workspace.cargo else { return false };
    if cargo.package.name == "ojkit" {
        return cargo.package.features.contains_key(TRACE_FEATURE);
    }
    let manifest =
        cargo.ojkit_folder().and_then(|at| files::read_text(&at.join("Cargo.toml")).ok());
    let manifest = manifest.and_then(|text| text.parse::<toml_edit::DocumentMut>().ok());
    cargo.depends_on("ojkit")
        && manifest
            .is_some_and(|m| m.get("features").is_some_and(|f| f.get(TRACE_FEATURE).is_some()))
}

fn input_part(
    runner: &mut Runner,
    case: &Case,
    outcome: &Outcome,
    trace: &Path,
) -> Result<Option<InputPart>> {
    let output_line = match (&outcome.difference, outcome.verdict) {
        (Some(difference), _) => {
            Some(difference.found.first_line + difference.found.focus.0 as u64)
        }
        (None, Verdict::RuntimeError) if !outcome.is_transcript => None,
        _ => return Ok(None),
    };
    let Ok(trace) = files::open(trace) else { return Ok(None) };
    let Some(range) = lines_read_for(BufReader::new(trace), output_line) else { return Ok(None) };
    let input = clean_text::clean(&case.input, runner.scratch())?;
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
