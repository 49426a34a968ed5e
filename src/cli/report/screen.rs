//! The report of `ojkit test`, printed as results come in.

use super::results::Results;
use super::{BAD, FAINT, GOOD, STRONG, UNSURE, details, say};
use crate::judge::{Outcome, Verdict};
use crate::process::Limits;
use crate::project::cases::Case;
use crate::text::{plural, shorten, visible};
use anyhow::Result;
use indicatif::ProgressBar;
use std::collections::BTreeMap;
use std::path::Path;

/// Later cases of a problem get one line, so that the first failure stays in view.
const EXPLAINED_CASES: usize = 3;

pub struct Screen {
    enabled: bool,
    bar: ProgressBar,
    name_width: usize,
    /// Of the cases that failed, and of those that only ran.
    explained: [usize; 2],
}

impl Screen {
    pub fn new(enabled: bool) -> Screen {
        Screen { enabled, bar: ProgressBar::hidden(), name_width: 0, explained: [0; 2] }
    }

    pub fn begin_problem(&mut self, name: &str, limits: &Limits, cases: &[Case]) {
        if self.enabled {
            let (seconds, mib) = (limits.cpu.as_secs_f64(), limits.memory_kib >> 10);
            say!("{STRONG}{}{STRONG:#} {FAINT}({seconds} s, {mib} MiB){FAINT:#}", visible(name));
            self.bar = super::progress("[{bar:30}] {pos}/{len}", cases.len() as u64);
            self.bar.tick();
            self.name_width =
                cases.iter().map(|case| case.name.chars().count()).max().unwrap_or(0).min(40);
            self.explained = [0; 2];
        }
    }

    pub fn end_problem(&mut self) {
        self.bar.finish_and_clear();
    }

    pub fn case(&mut self, case: &Case, outcome: &Outcome, kept: Option<&Path>) -> Result<()> {
        if !self.enabled {
            return Ok(());
        }
        let style = match outcome.verdict {
            Verdict::Accepted | Verdict::Refused => GOOD,
            Verdict::Ran => UNSURE,
            _ => BAD,
        };
        let (usage, width) = (outcome.ending.usage, self.name_width);
        let (ms, mib) = (usage.cpu.as_millis(), usage.memory_kib as f64 / 1024.0);
        let mut text = format!(
            "  {style}{:3}{style:#}  {:width$}  {ms:4} ms {mib:6.1} MiB",
            outcome.verdict.code(),
            visible(&case.name)
        );
        let explained = &mut self.explained[usize::from(outcome.verdict.passes())];
        match (outcome.verdict, outcome.message.lines().next()) {
            (Verdict::Refused, _) => text += &format!("  {FAINT}bad input, refused{FAINT:#}"),
            (Verdict::Accepted, None) => {}
            (Verdict::Accepted, Some(note)) => text += &format!("  note: {note}"),
            _ if *explained < EXPLAINED_CASES => {
                *explained += 1;
                text.extend(
                    details::render(case, outcome, kept)?
                        .iter()
                        .map(|line| format!("\n       {line}")),
                );
            }
            (_, why) => text += &format!("  {}", shorten(why.unwrap_or(details::NO_ANSWER), 100)),
        }
        self.bar.inc(1);
        self.bar.suspend(|| say!("{text}"));
        Ok(())
    }

    pub fn summary(&self, results: &Results) {
        let mut counts = BTreeMap::new();
        for case in results.cases() {
            let verdict =
                if case.verdict == Verdict::Refused { Verdict::Ran } else { case.verdict };
            *counts.entry(verdict).or_insert(0) += 1;
        }
        if !self.enabled || counts.is_empty() {
            return;
        }
        let mut parts: Vec<_> =
            counts.iter().map(|(verdict, count)| format!("{count} {}", verdict.code())).collect();
        if results.errors() > 0 {
            parts.push(format!("{} not judged", plural(results.errors(), "problem")));
        }
        let style =
            if results.errors() == 0 && counts.keys().all(|v| v.passes()) { GOOD } else { BAD };
        let slowest = results.cases().map(|case| case.cpu_ms).fold(0.0, f64::max).floor();
        say!(
            "{style}{}: {}{style:#}; slowest {slowest} ms",
            plural(counts.values().sum(), "case"),
            parts.join(", ")
        );
    }
}
