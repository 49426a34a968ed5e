//! The report of `ojkit snapshot`: its progress, its summary and its JSON.

use super::{BAD, FAINT, GOOD, details, diff, say};
use crate::files;
use crate::judge::Outcome;
use crate::problem::cases::Case;
use crate::snapshot::{Broken, Event, Finding, Findings, Options, State};
use crate::text::{plural, shorten, visible};
use anyhow::Result;
use indicatif::ProgressBar;
use serde_json::json;
use std::time::{Duration, Instant};

/// The summary names at most this many problems, and this many cases of each.
const LISTED_PROBLEMS: usize = 20;
const LISTED_CASES: usize = 3;
/// A log has no bar, so a long build gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

pub struct Printer {
    /// Without it only errors and warnings are printed, all on stderr.
    prints_report: bool,
    bar: ProgressBar,
    logged_at: Instant,
    last_diagnostics: String,
}

impl Printer {
    pub fn new(prints_report: bool) -> Printer {
        let (bar, logged_at) = (ProgressBar::hidden(), Instant::now());
        Printer { prints_report, bar, logged_at, last_diagnostics: String::new() }
    }

    pub fn show(&mut self, event: &Event) -> Result<()> {
        match *event {
            Event::Warning(ref text) => self.bar.suspend(|| super::warn(text)),
            Event::Building { problems: 0 } => {}
            Event::Building { problems } => {
                self.print(&[format!("{FAINT}checking {}{FAINT:#}", plural(problems, "problem"))]);
                self.bar = super::progress("{elapsed} building {msg}", 0);
                self.bar.enable_steady_tick(Duration::from_millis(500));
            }
            Event::Compiling(name) => {
                self.bar.set_message(visible(name));
                if self.bar.is_hidden() && self.logged_at.elapsed() > LOG_INTERVAL {
                    self.logged_at = Instant::now();
                    self.print(&[format!("{FAINT}building {}{FAINT:#}", visible(name))]);
                }
            }
            Event::Judging { cases } => {
                self.bar.finish_and_clear();
                self.bar = super::progress("[{bar:30}] {pos}/{len}", cases as u64);
            }
            Event::Checked { finding, case, outcome } => {
                self.bar.inc(1);
                if self.prints_report {
                    self.print(&case_lines(finding, case, outcome)?);
                }
            }
            Event::Broken(broken) => self.show_broken(broken),
        }
        Ok(())
    }

    fn show_broken(&mut self, broken: &Broken) {
        // A library that does not compile gives every solution the same errors.
        if let Some(text) = broken.diagnostics.as_ref().filter(|t| **t != self.last_diagnostics) {
            self.bar.suspend(|| super::diagnostics(text));
            self.last_diagnostics = text.clone();
        }
        let text = format!("{}: {}", broken.problem, broken.why);
        self.bar.suspend(|| super::diagnostics(&super::error_text(text)));
    }

    fn print(&self, lines: &[String]) {
        if self.prints_report {
            self.bar.suspend(|| say!("{}", lines.join("\n")));
        }
    }
}

fn case_lines(finding: &Finding, case: &Case, outcome: &Outcome) -> Result<Vec<String>> {
    let (word, style) = (finding.word(), if finding.passed { GOOD } else { BAD });
    let name = visible(format!("{}/{}", finding.problem, finding.name));
    let details = match (&finding.record, &finding.damage) {
        _ if finding.passed && !finding.verdict.passes() => {
            vec![format!("a pinned crash: {}", finding.message)]
        }
        _ if finding.passed => Vec::new(),
        (None, _) => details::render(case, outcome, None)?,
        (_, Some(damage)) => vec![damage.clone()],
        (Some(record), None) => diff::of_texts(finding.stored.as_deref().unwrap_or(""), record),
    };
    let mut lines = vec![format!("{style}{word:8}{style:#} {name}")];
    lines.extend(details.iter().map(|line| format!("    {line}")));
    Ok(lines)
}

/// What follows the cases: orphans, a short list of what broke, the counts, and what to do.
pub fn summary(findings: &Findings, options: Options) -> Vec<String> {
    let mut lines = Vec::new();
    for orphan in &findings.orphans {
        let word = if options.accept { "deleted" } else { "orphaned" };
        lines.push(format!("{word:8} {}: its case is gone", files::shown(orphan)));
    }
    for name in &findings.solved {
        lines.push(format!("{:8} {}: it is no longer marked unsolved", "solved", visible(name)));
    }
    lines.push(String::new());
    let mut failures = failures(findings);
    let is_green = failures.is_empty();
    if failures.len() > LISTED_PROBLEMS {
        let more = failures.split_off(LISTED_PROBLEMS).len();
        failures.push(format!("and {more} more"));
    }
    if !is_green {
        lines.push(format!("{BAD}What broke:{BAD:#}"));
        lines.extend(failures.iter().map(|line| format!("  {line}")));
    }
    lines.push(counts(findings));
    lines.extend(advice(findings, options, is_green));
    lines
}

/// A line for each problem that did not pass.
fn failures(findings: &Findings) -> Vec<String> {
    let mut lines = Vec::new();
    for Broken { problem, why, .. } in &findings.broken {
        let why = shorten(why.lines().next().unwrap_or(""), 120);
        lines.push(format!("{}: {why}", visible(problem)));
    }
    let failed: Vec<_> = findings.cases.iter().filter(|case| !case.passed).collect();
    for cases in failed.chunk_by(|a, b| a.problem == b.problem) {
        let describe = |case: &&Finding| format!("{} {}", case.word(), visible(&case.name));
        let mut listed: Vec<_> = cases.iter().take(LISTED_CASES).map(describe).collect();
        if cases.len() > LISTED_CASES {
            listed.push(format!("and {} more", cases.len() - LISTED_CASES));
        }
        lines.push(format!("{}: {}", visible(&cases[0].problem), listed.join(", ")));
    }
    lines
}

fn counts(findings: &Findings) -> String {
    let all = findings.cases.len();
    let ok = findings.cases.iter().filter(|case| case.passed).count();
    let mut parts = vec![format!("{}: {ok} ok, {} failed", plural(all, "case"), all - ok)];
    if !findings.broken.is_empty() {
        parts.push(format!("{} not judged", plural(findings.broken.len(), "problem")));
    }
    parts.extend(left_out(&findings.unchanged, &findings.unsolved));
    parts.join("; ")
}

/// The parts of a summary that count the problems which were left out.
pub fn left_out(unchanged: &[String], unsolved: &[String]) -> Vec<String> {
    let mut parts = Vec::new();
    for (names, why) in [(unchanged, "unchanged problem"), (unsolved, "unsolved problem")] {
        if !names.is_empty() {
            parts.push(format!("{} left out", plural(names.len(), why)));
        }
    }
    parts
}

/// `--accept` is named only if it mends a failure, or if there is none to draw attention from.
fn advice(findings: &Findings, options: Options, is_green: bool) -> Option<String> {
    let mendable = findings.cases.iter().filter(|case| case.needs_accepting() && !case.passed);
    let mut problems: Vec<_> = mendable.map(|case| visible(&case.problem)).collect();
    problems.dedup();
    if !problems.is_empty() {
        let names =
            if problems.len() <= 5 { format!(" {}", problems.join(" ")) } else { "".into() };
        return Some(format!("If the new output is right, run `ojkit snapshot --accept{names}`."));
    }
    let has_orphans = !findings.orphans.is_empty() && !options.accept;
    if findings.orphans_fail(options) || (is_green && has_orphans) {
        return Some("Run again with --accept to delete the orphaned snapshots.".into());
    }
    let has_new = findings.cases.iter().any(Finding::needs_accepting);
    (is_green && has_new).then(|| "Run again with --accept to pin the new cases.".into())
}

pub fn json(findings: &Findings, options: Options) -> Result<String> {
    let mut cases = Vec::new();
    // Workspaces' own copies of tests/samples.rs ignore the exit code, and fail only on an entry
    // of `cases` that has no record. So a problem that could not be judged is such an entry.
    for broken in &findings.broken {
        cases.push(json!({
            "problem": broken.problem,
            "name": "(set-up)",
            "verdict": if broken.diagnostics.is_some() { "CE" } else { "JE" },
            "message": broken.why,
            "snapshot": "",
            "record": null,
            "state": State::Failed,
            "passed": false,
        }));
    }
    for case in &findings.cases {
        cases.push(json!({
            "problem": case.problem,
            "name": case.name,
            "verdict": case.verdict.code(),
            "message": case.damage.as_ref().unwrap_or(&case.message),
            "snapshot": case.snapshot.to_string_lossy(),
            "record": case.record,
            "state": case.state,
            "passed": case.passed,
        }));
    }
    let document = json!({
        "cases": cases,
        "orphans": Vec::from_iter(findings.orphans.iter().map(|path| path.to_string_lossy())),
        "strict": options.strict,
        "unsolved": findings.unsolved,
        "unchanged": findings.unchanged,
    });
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}
