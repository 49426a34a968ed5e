//! What a case's run looked like, and the file in insta's format that keeps it.

use crate::judge::{Outcome, Rules, Verdict};
use crate::problem::cases::Case;
use crate::{files, text};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "snapshots";
const HEADER: &str = "---\nsource: tests/samples.rs\nexpression: record\n---\n";
/// Of a longer output, a snapshot holds this much, the length and a fingerprint.
const OUTPUT_KEPT: u64 = 8192;

pub fn path(samples: &Path, case: &str) -> PathBuf {
    samples.join(FOLDER).join(format!("{case}.snap"))
}

/// The text to pin, or `None` if the case fails whatever its snapshot says.
pub fn of_run(case: &Case, outcome: &Outcome, rules: &Rules) -> Result<Option<String>> {
    let unjudged = case.answer.is_none() && !outcome.is_transcript;
    let pinnable_crash = unjudged
        && outcome.verdict == Verdict::RuntimeError
        && !rules.config.is_bad_input(&case.name);
    if !outcome.verdict.passes() && !pinnable_crash {
        return Ok(None);
    }
    let mut record = format!("{}\n", outcome.ending.exit);
    // Where several outputs are right, a solution may print another one each time.
    if outcome.is_transcript || (rules.checker.is_some() && !unjudged) {
        return Ok(Some(record + "accepted by the problem's own judge program"));
    }
    record += &section(
        "stdout",
        &text::visible_lines(files::read_part(&outcome.output, 0, OUTPUT_KEPT)?),
    );
    let size = files::size(&outcome.output);
    if size > OUTPUT_KEPT {
        record += &format!(
            "... {size} bytes in all, fingerprint {}\n",
            files::fingerprint(&outcome.output)?
        );
    }
    if unjudged {
        record += &section("stderr", &without_thread_ids(&outcome.ending.stderr));
    }
    Ok(Some(record + "--- end"))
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

pub fn read(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let damaged = |why: &dyn std::fmt::Display| {
        anyhow!("{} is no insta snapshot ({why})", files::shown(path))
    };
    let snapshot = insta::Snapshot::from_file(path).map_err(|error| damaged(&error))?;
    Ok(Some(snapshot.as_text().ok_or_else(|| damaged(&"it is not text"))?.to_string()))
}

pub fn write(path: &Path, record: &str) -> Result<()> {
    files::replace(path, file_text(record))
}

pub fn file_text(record: &str) -> String {
    format!("{HEADER}{record}\n")
}
