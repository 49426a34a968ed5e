//! What a case's run looked like, as the text that its snapshot pins.

use super::paths::MachinePaths;
use crate::engine::judge::{Outcome, Rules, Verdict};
use crate::model::problem::cases::Case;
use crate::os::process::{Execution, Exit};
use crate::os::{files, text};
use anyhow::Result;

/// Of a longer output, a snapshot holds this much, the length and a hash.
const OUTPUT_KEPT: u64 = 8192;

/// A crash on a case with nothing to compare with. Its author may mean it.
fn is_pinnable_crash(case: &Case, outcome: &Outcome, rules: &Rules) -> bool {
    is_unjudged(case, outcome)
        && outcome.verdict == Verdict::RuntimeError
        && outcome.execution.exit != Exit::Code(0)
        && !rules.config.is_bad_input(&case.name)
}

fn is_unjudged(case: &Case, outcome: &Outcome) -> bool {
    case.answer.is_none() && !outcome.is_transcript
}

/// The text to pin, or `None` if the case fails whatever its snapshot says.
pub fn of_run(
    case: &Case,
    outcome: &Outcome,
    rules: &Rules,
    paths: &MachinePaths,
) -> Result<Option<String>> {
    if !outcome.verdict.passes() && !is_pinnable_crash(case, outcome, rules) {
        return Ok(None);
    }
    let unjudged = is_unjudged(case, outcome);
    let mut record = format!("{}\n", outcome.execution.exit);
    // Where several outputs are right, a solution may print another one each time.
    if outcome.is_transcript || (rules.checker.is_some() && !unjudged) {
        return Ok(Some(record + "accepted by the problem's own judge program"));
    }
    let mut stdout = text::visible_lines(files::read_part(&outcome.output, 0, OUTPUT_KEPT)?);
    if outcome.verdict != Verdict::Accepted {
        stdout = paths.without_ours(&stdout);
    }
    record += &section("stdout", &stdout);
    let size = files::size(&outcome.output);
    if size > OUTPUT_KEPT {
        record +=
            &format!("... {size} bytes in all, fingerprint {}\n", files::hash(&outcome.output)?);
    }
    if unjudged {
        record += &section("stderr", &steady_stderr(&outcome.execution, paths));
    }
    Ok(Some(record + "--- end"))
}

fn steady_stderr(execution: &Execution, paths: &MachinePaths) -> String {
    let mut text = paths.without_any(&execution.stderr);
    // Where a long one is cut depends on the length of the paths in it.
    if execution.is_stderr_cut() && text != execution.stderr {
        text = format!("[all but the last line left out]\n{}\n", text.lines().last().unwrap_or(""));
    }
    without_thread_ids(&text)
}

fn section(name: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ if text.ends_with('\n') => format!("--- {name}\n{text}"),
        _ => format!("--- {name}\n{text}\n--- no line break at the end\n"),
    }
}

/// Newer Rust prints "thread 'main' (1234) panicked", with another number each run.
fn without_thread_ids(stderr: &str) -> String {
    let steady = |line: &str| {
        let (name, rest) = line.strip_prefix("thread '")?.split_once("' (")?;
        let (id, rest) = rest.split_once(')')?;
        id.parse::<u64>().ok().map(|_| format!("thread '{name}'{rest}"))
    };
    stderr.split_inclusive('\n').map(|line| steady(line).unwrap_or(line.into())).collect()
}
