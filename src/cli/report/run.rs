//! The report of a judged run, written as results come in. `test` prints it, and the live screen
//! shows it in a pane.

use super::{BAD, FAINT, GOOD, STRONG, UNSURE, details, rerun, say, scores};
use crate::judge::results::{ProblemResult, Results};
use crate::judge::{Event, Outcome, Ready, Verdict};
use crate::problem::cases::Case;
use crate::text::{plural, shorten, visible};
use anstyle::Style;
use anyhow::Result;
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::mem::replace;
use std::path::Path;

/// Later cases of a problem get one line, so that the first failure stays in view.
const EXPLAINED_CASES: usize = 3;

/// Text that is safe to show. It may have colours and several lines.
pub enum Part {
    Report(String),
    /// A compiler's words.
    Diagnostics(String),
    Warning(String),
    Error(String),
}

#[derive(Default)]
pub struct RunReport {
    /// Show the output, stderr and dialogue of passing cases too.
    pub explains_passes: bool,
    name_width: usize,
    /// Of the cases that failed, and of those that only ran.
    explained: [usize; 2],
    has_told_of_overflow: bool,
}

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted | Verdict::Refused => GOOD,
        Verdict::Ran => UNSURE,
        _ => BAD,
    }
}

impl RunReport {
    pub fn parts(&mut self, event: &Event) -> Result<Vec<Part>> {
        Ok(match *event {
            Event::Compiling(_) | Event::CheckingOverflow => Vec::new(),
            Event::Judging { .. } | Event::Judged { .. } => Vec::new(),
            Event::RanAgain { problem, findings } => {
                let is_first =
                    findings.fails_case && !replace(&mut self.has_told_of_overflow, true);
                vec![Part::Report(rerun::render(problem, findings, is_first))]
            }
            Event::Diagnostics(text) => vec![Part::Diagnostics(text.trim_end().into())],
            Event::Warning(text) => vec![Part::Warning(text.into())],
            Event::Started { ready } => vec![Part::Report(self.heading(ready))],
            Event::Case { case, outcome, saved, .. } => {
                vec![Part::Report(self.case(case, outcome, saved)?)]
            }
            Event::Finished { result, .. } => {
                let totals = scores::of_problem(result).into_iter().map(Part::Report);
                totals.chain(result.error.iter().cloned().map(Part::Error)).collect()
            }
        })
    }

    fn heading(&mut self, ready: &Ready) -> String {
        let Ready { problem, rules, .. } = ready;
        let widths = problem.cases.iter().map(|case| case.name.chars().count());
        (self.name_width, self.explained) = (widths.max().unwrap_or(0).min(40), [0; 2]);
        let (seconds, mib) = (rules.limits.cpu.as_secs_f64(), rules.limits.memory_kib >> 10);
        let name = visible(&problem.name);
        format!("{STRONG}{name}{STRONG:#} {FAINT}({seconds} s, {mib} MiB){FAINT:#}")
    }

    fn case(&mut self, case: &Case, outcome: &Outcome, saved: Option<&Path>) -> Result<String> {
        let style = style_of(outcome.verdict);
        let (usage, width) = (outcome.ending.usage, self.name_width);
        let (ms, mib) = (usage.cpu.as_millis(), usage.memory_kib as f64 / 1024.0);
        let mut text = format!(
            "  {style}{:3}{style:#}  {:width$}  {ms:4} ms {mib:6.1} MiB",
            outcome.verdict.code(),
            visible(&case.name)
        );
        text += &scores::of_case(outcome);
        let explained = &mut self.explained[usize::from(outcome.verdict.passes())];
        let is_plain_pass = matches!(outcome.verdict, Verdict::Accepted | Verdict::Refused);
        if self.explains_passes || (!is_plain_pass && *explained < EXPLAINED_CASES) {
            *explained += 1;
            for line in details::render(case, outcome, saved)? {
                text += &format!("\n       {line}");
            }
            return Ok(text);
        }
        match (outcome.verdict, scores::remark(outcome)) {
            (Verdict::Refused, _) => text += &format!("  {FAINT}bad input, refused{FAINT:#}"),
            (Verdict::Accepted, None) => {}
            (Verdict::Accepted, Some(words)) if outcome.is_refereed => {
                text += &format!("  {FAINT}{}{FAINT:#}", shorten(words, 100))
            }
            (Verdict::Accepted, Some(note)) => text += &format!("  note: {note}"),
            (_, why) => text += &format!("  {}", shorten(why.unwrap_or(details::NO_ANSWER), 100)),
        }
        if outcome.verdict == Verdict::Accepted && !outcome.ending.stderr.is_empty() {
            text += &format!("  {FAINT}wrote to stderr; --show shows it{FAINT:#}");
        }
        Ok(text)
    }
}

/// `None` if there is nothing to count.
pub fn summary(results: &Results) -> Option<String> {
    let left_out = super::regression::left_out(&results.unchanged, &results.unsolved);
    let parts = Vec::from_iter(totals(&results.problems).into_iter().chain(left_out));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// `None` if no case ran.
pub fn totals(results: &[ProblemResult]) -> Option<String> {
    let mut counts = BTreeMap::new();
    for case in results.iter().flat_map(|result| &result.cases) {
        let verdict = if case.verdict == Verdict::Refused { Verdict::Ran } else { case.verdict };
        *counts.entry(verdict).or_insert(0) += 1;
    }
    if counts.is_empty() {
        return None;
    }
    let errors = results.iter().filter(|result| result.error.is_some()).count();
    let mut parts: Vec<_> =
        counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.code())).collect();
    if errors > 0 {
        parts.push(format!("{} not judged", plural(errors, "problem")));
    }
    let style = if errors == 0 && counts.keys().all(|v| v.passes()) { GOOD } else { BAD };
    let slowest = results.iter().map(ProblemResult::slowest_ms).max().unwrap_or(0);
    let cases = plural(counts.values().sum(), "case");
    Some(format!("{style}{cases}: {}{style:#}; slowest {slowest} ms", parts.join(", ")))
}

/// Prints a report under a progress bar.
pub struct Printer {
    pub report: RunReport,
    /// Without it only errors, warnings and compilers' words are printed, all on stderr.
    pub prints_report: bool,
    bar: ProgressBar,
}

impl Printer {
    pub fn new(prints_report: bool) -> Printer {
        Printer { report: RunReport::default(), prints_report, bar: ProgressBar::hidden() }
    }

    pub fn show(&mut self, event: &Event) -> Result<()> {
        match event {
            Event::Compiling(name) => {
                self.bar = super::progress("compiling {msg}", 0).with_message(visible(name));
                self.bar.tick();
            }
            Event::Started { ready } => {
                self.bar =
                    super::progress("[{bar:30}] {pos}/{len}", ready.problem.cases.len() as u64);
            }
            Event::Case { .. } => self.bar.inc(1),
            Event::CheckingOverflow => {
                self.bar = super::progress("checking for overflow", 0);
                self.bar.tick();
            }
            Event::Warning(_) | Event::Judging { .. } | Event::Judged { .. } => {}
            Event::Diagnostics(_) | Event::Finished { .. } | Event::RanAgain { .. } => {
                self.bar.finish_and_clear()
            }
        }
        if self.prints_report || !matches!(event, Event::Case { .. }) {
            let parts = self.report.parts(event)?;
            self.print(parts);
        }
        Ok(())
    }

    fn print(&self, parts: Vec<Part>) {
        for part in parts {
            self.bar.suspend(|| match part {
                Part::Report(text) if self.prints_report => say!("{text}"),
                Part::Report(_) => {}
                Part::Diagnostics(text) => super::diagnostics(&text),
                Part::Warning(text) => super::warn(text),
                Part::Error(text) => super::diagnostics(&super::error_text(text)),
            });
        }
    }
}
