//! Any task's events on a terminal: lines as they come, under a progress bar.

use super::run::{Part, RunReport};
use super::{FAINT, say, snapshots};
use crate::engine::event::{Event, Stage};
use crate::engine::judge::Rerun;
use crate::os::text::{plural, visible};
use indicatif::ProgressBar;
use std::time::{Duration, Instant};

/// A log has no bar, so a long build gets a line this often.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

/// What goes to standard output. Notes and compilers' words always go to stderr.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    Nothing,
    Verdicts,
    /// Only what a second run finds, below a table of the verdicts.
    Reruns,
    Snapshots,
}

pub struct Printer {
    pub report: RunReport,
    pub shows_compiler_warnings: bool,
    pub offers_isolating: bool,
    lines: Lines,
    bar: ProgressBar,
    logged_at: Instant,
}

impl Printer {
    pub fn new(lines: Lines) -> Printer {
        let bar = super::progress("{msg} ({elapsed})", 0);
        let report = RunReport::default();
        Printer {
            report,
            shows_compiler_warnings: true,
            offers_isolating: false,
            lines,
            bar,
            logged_at: Instant::now(),
        }
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Stage(stage) => return self.show_stage(stage),
            Event::Diagnostics { are_errors: false, .. } if !self.shows_compiler_warnings => return,
            Event::Case { problem, case, outcome, result } => {
                self.bar.inc(1);
                if self.lines == Lines::Snapshots {
                    self.print(&snapshots::case(problem, case, outcome, result));
                }
                if self.lines != Lines::Verdicts {
                    return;
                }
            }
            _ => {}
        }
        let is_wanted = match event {
            Event::Sent(_) | Event::Page { .. } => true,
            Event::RanAgain { .. } | Event::Large { .. } => self.lines != Lines::Nothing,
            _ => self.lines == Lines::Verdicts,
        };
        for part in self.report.parts(&event) {
            match part {
                Part::Report(text) if is_wanted => self.print(&text),
                Part::Report(_) => {}
                Part::Note(text) | Part::Diagnostics(text) => {
                    self.bar.suspend(|| super::diagnostics(&text))
                }
            }
        }
        if let Event::RanAgain { rerun: Rerun { test: Some(test), .. }, .. } = event
            && self.offers_isolating
            && !test.is_whole_case()
        {
            self.bar.suspend(|| super::note("--isolate saves this as a case of its own"));
        }
    }

    fn show_stage(&mut self, stage: Stage) {
        let mut logged = None;
        match stage {
            Stage::Building { programs: count @ 1.. } => {
                logged = Some(format!("checking {}", plural(count, "problem")))
            }
            Stage::Compiling(name)
                if self.bar.is_hidden() && self.logged_at.elapsed() > LOG_INTERVAL =>
            {
                logged = Some(format!("building {}", visible(name)))
            }
            Stage::Judging { cases } => {
                self.bar = super::progress("[{bar:30}] {pos}/{len}", cases as u64);
                return;
            }
            Stage::CheckingOverflow | Stage::TryingLarge { done: 0 } => {
                self.bar = super::progress("{msg} ({elapsed})", 0)
            }
            _ => {}
        }
        if let (Some(line), Lines::Snapshots) = (logged, self.lines) {
            self.logged_at = Instant::now();
            self.print(&format!("{FAINT}{line}{FAINT:#}"));
        }
        self.bar.set_message(words(stage));
        self.bar.enable_steady_tick(Duration::from_millis(200));
    }

    fn print(&self, text: &str) {
        self.bar.suspend(|| say!("{text}"));
    }
}

/// Safe to show.
pub fn words(stage: Stage) -> String {
    match stage {
        Stage::Building { .. } => "building".into(),
        Stage::Compiling(name) => format!("compiling {}", visible(name)),
        Stage::Judging { .. } => "judging".into(),
        Stage::CheckingOverflow => "checking for overflow".into(),
        Stage::Isolating => "looking for the test that fails".into(),
        Stage::TryingLarge { done } => format!("trying the largest inputs, {done} done"),
        Stage::Searching { passed, slowest } => {
            format!(
                "{passed} inputs pass; the slowest took {}",
                super::stress::milliseconds(slowest)
            )
        }
        Stage::Shrinking { verdict, bytes } => {
            format!("{} found; shrinking it, now {bytes} bytes", verdict.code())
        }
        Stage::MeasuringGrowth => "timing the slowest input's shape at smaller sizes".into(),
        Stage::AwaitingVerdict(state) | Stage::AwaitingSite(state) => {
            state.lines().next().unwrap_or("").into()
        }
    }
}
