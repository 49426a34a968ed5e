//! The report of a judged run, written as results come in. `test` prints it, and the live screen
//! shows it in a pane.

use super::{BAD, FAINT, GOOD, STRONG, UNSURE, details, large, notes, rerun, scores};
use crate::engine::event::Event;
use crate::engine::judge::results::{CaseResult, ProblemResult, Results};
use crate::engine::judge::{Outcome, Ready, Verdict};
use crate::model::note::Note;
use crate::model::problem::cases::{Case, ISOLATED};
use crate::os::text::{plural, shorten, visible};
use anstyle::Style;
use std::collections::BTreeMap;
use std::mem::replace;

/// Later cases of a problem get one line, so that the first failure stays in view.
const EXPLAINED_CASES: usize = 3;

/// Text that is safe to show. It may have colours and several lines.
pub enum Part {
    Report(String),
    /// A compiler's words.
    Diagnostics(String),
    Note(String),
}

#[derive(Default)]
pub struct RunReport {
    /// Show the output, stderr and dialogue of passing cases too.
    pub explains_passes: bool,
    /// Leave out the details of a whole case where those of its failing test take their place.
    pub waits_for_tests: bool,
    /// By problem and case, in case that no test is found.
    held_back: Vec<([String; 2], String)>,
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
    pub fn parts(&mut self, event: &Event) -> Vec<Part> {
        vec![match *event {
            Event::Stage(_) | Event::Judged(_) => return Vec::new(),
            Event::Checked(_) => {
                return self.held_back.drain(..).map(|(_, text)| Part::Report(text)).collect();
            }
            Event::Note(ref note) => Part::Note(notes::render(note)),
            Event::Diagnostics { text, .. } => Part::Diagnostics(text.trim_end().into()),
            Event::Started(ready) => Part::Report(self.heading(ready)),
            Event::Case { problem, case, outcome, result } => {
                Part::Report(self.case(problem, case, outcome, result))
            }
            Event::Finished(result) => {
                let totals = scores::of_problem(result).into_iter().map(Part::Report);
                let error = result.error.iter().map(|error| {
                    let text = format!("{}: {}", result.name, error.text);
                    Part::Note(notes::render(&Note { text, ..error.clone() }))
                });
                return totals.chain(error).collect();
            }
            Event::RanAgain { problem, rerun } => {
                let is_first = rerun.fails_case && !replace(&mut self.has_told_of_overflow, true);
                let held = self.held_back.extract_if(.., |(of, _)| *of == [problem, &rerun.case]);
                let mut texts = Vec::from_iter(held.map(|(_, text)| text));
                texts.retain(|_| rerun.test.is_none());
                texts.push(rerun::render(problem, rerun, is_first));
                Part::Report(texts.join("\n"))
            }
            Event::Large { problem, large } => {
                let lines = Some(large::render(problem, large)).filter(|lines| !lines.is_empty());
                let notes = large.notes.iter().map(|note| Part::Note(notes::render(note)));
                return lines
                    .map(|lines| Part::Report(lines.join("\n")))
                    .into_iter()
                    .chain(notes)
                    .collect();
            }
            Event::Sent(words) => Part::Report(visible(words)),
            Event::Page { address, is_open } => {
                let lead = if is_open { "Opening" } else { "Page:" };
                Part::Report(format!("{lead} {}", visible(address)))
            }
        }]
    }

    fn heading(&mut self, ready: &Ready) -> String {
        let Ready { problem, rules, .. } = ready;
        let widths = problem.cases.iter().map(|case| case.name.chars().count());
        (self.name_width, self.explained) = (widths.max().unwrap_or(0).min(40), [0; 2]);
        let (seconds, mib) = (rules.limits.cpu.as_secs_f64(), rules.limits.memory_kib >> 10);
        let name = visible(&problem.name);
        format!("{STRONG}{name}{STRONG:#} {FAINT}({seconds} s, {mib} MiB){FAINT:#}")
    }

    fn case(
        &mut self,
        problem: &str,
        case: &Case,
        outcome: &Outcome,
        result: &CaseResult,
    ) -> String {
        let style = style_of(outcome.verdict);
        let (usage, width) = (outcome.execution.usage, self.name_width);
        let (ms, mib) = (usage.cpu.as_millis(), usage.memory_kib as f64 / 1024.0);
        let mut text = format!(
            "  {style}{:3}{style:#}  {:width$}  {ms:4} ms {mib:6.1} MiB",
            outcome.verdict.code(),
            visible(&case.name)
        );
        text += &scores::of_case(result);
        let explained = &mut self.explained[usize::from(outcome.verdict.passes())];
        let is_plain_pass = matches!(outcome.verdict, Verdict::Accepted | Verdict::Refused);
        if self.explains_passes || (!is_plain_pass && *explained < EXPLAINED_CASES) {
            // The case that it was cut from would only push it out of view.
            let is_isolated = case.name.starts_with(ISOLATED) && !self.explains_passes;
            *explained += if is_isolated { EXPLAINED_CASES } else { 1 };
            let whole = || details::render(case, outcome, result.output_file.as_deref());
            if result.awaits_search && self.waits_for_tests {
                let names = [problem, &case.name];
                let heading = format!("{STRONG}{}{STRONG:#}", visible(names.join("/")));
                self.held_back.push((names.map(String::from), with_details(heading, whole())));
                return with_details(text, details::reason(outcome));
            }
            return with_details(
                text,
                match is_isolated {
                    true => details::render_briefly(case, outcome),
                    false => whole(),
                },
            );
        }
        match (outcome.verdict, scores::remark(outcome)) {
            (Verdict::Refused, _) => text += &format!("  {FAINT}bad input, refused{FAINT:#}"),
            (Verdict::Accepted, None) => {}
            (Verdict::Accepted, Some(words)) if outcome.is_by_checker => {
                text += &format!("  {FAINT}{}{FAINT:#}", shorten(words, 100))
            }
            (Verdict::Accepted, Some(note)) => text += &format!("  note: {note}"),
            (_, why) => text += &format!("  {}", shorten(why.unwrap_or(details::NO_ANSWER), 100)),
        }
        if outcome.verdict == Verdict::Accepted && !outcome.execution.stderr.is_empty() {
            text += &format!("  {FAINT}wrote to stderr; --show shows it{FAINT:#}");
        }
        text
    }
}

pub(super) fn with_details(line: String, details: Vec<String>) -> String {
    details.iter().fold(line, |text, detail| format!("{text}\n       {detail}"))
}

/// `None` if there is nothing to count.
pub fn summary(results: &Results) -> Option<String> {
    let parts = Vec::from_iter(totals(&results.problems).into_iter().chain(left_out(results)));
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// `None` if nothing ran.
pub fn totals(results: &[ProblemResult]) -> Option<String> {
    let mut counts = BTreeMap::new();
    for case in results.iter().flat_map(|result| &result.cases) {
        let verdict = if case.verdict == Verdict::Refused { Verdict::Ran } else { case.verdict };
        *counts.entry(verdict).or_insert(0) += 1;
    }
    let large = large::totals(results.iter().flat_map(|result| &result.large));
    if counts.is_empty() {
        return large;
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
    let large = large.map_or(String::new(), |large| format!("; {large}"));
    Some(format!("{style}{cases}: {}{style:#}; slowest {slowest} ms{large}", parts.join(", ")))
}

/// The parts of a summary that count the problems which were left out.
pub fn left_out(results: &Results) -> Vec<String> {
    let mut parts = Vec::new();
    for (names, why) in
        [(&results.unchanged, "unchanged problem"), (&results.unsolved, "unsolved problem")]
    {
        if !names.is_empty() {
            parts.push(format!("{} left out", plural(names.len(), why)));
        }
    }
    parts
}
