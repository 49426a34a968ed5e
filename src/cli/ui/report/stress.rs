//! What a stress run found.

use super::{BAD, FAINT, GOOD, UNSURE, details};
use crate::engine::edit::case::Saved;
use crate::model::problem::cases::Case;
use crate::os::files;
use crate::os::text::plural;
use crate::tasks::stress::{Failure, Report, SlowInput};
use std::time::Duration;

const GROWTH_ROWS: usize = 5;

pub fn render(report: &Report) -> Vec<String> {
    let effort = format!("{:.2} s, --seed {}", report.elapsed.as_secs_f64(), report.seed);
    let mut lines = vec![match &report.failure {
        Some(Failure { number, first_size, trial, .. }) => {
            let verdict = trial.outcome.verdict.code();
            format!(
                "{BAD}{verdict}{BAD:#} on input {number} ({effort}), which has {first_size} bytes"
            )
        }
        None => {
            let inputs = plural(report.tried as usize, "input");
            format!("{GOOD}No failure{GOOD:#} in {inputs} ({effort})")
        }
    }];
    if report.failure.is_none() {
        if let Some(distinct) = report.variety.few() {
            let inputs = plural(distinct, "different input");
            lines.push(format!("{UNSURE}only {inputs}:{UNSURE:#} the others were repeats"));
        }
        if report.outputs_unchecked {
            lines.push(format!("{UNSURE}no output was checked:{UNSURE:#} a wrong one would pass"));
        }
    }
    if let Some(slowest) = report.slowest {
        let (time, number, bytes) = (milliseconds(slowest.cpu), slowest.number, slowest.bytes);
        lines.push(format!("slowest: {time} on input {number}, which has {bytes} bytes"));
    }
    if report.passed_in_harness > 0 {
        let (quick, usual) = (report.passed_in_harness, report.tried - report.passed_in_harness);
        lines.push(format!(
            "{FAINT}{quick} passed in the harness, {usual} had a usual start{FAINT:#}"
        ));
    }
    for suspect in &report.suspects {
        let (number, role, path) = (suspect.number, suspect.role, files::shown(&suspect.input));
        lines.push(format!(
            "{UNSURE}suspect:{UNSURE:#} input {number} failed in the harness, then passed in a usual start; it is kept in {path}"
        ));
        lines.push(format!(
            "    the {role} may depend on chance, or keep state between calls; it got usual starts from there on"
        ));
    }
    if let Some(slow_input) = &report.slow_input {
        lines.extend(slow_lines(slow_input));
    }
    if let Some(failure) = &report.failure {
        lines.extend(failure_lines(failure));
    }
    lines
}

fn slow_lines(SlowInput { shapes, growth, kept }: &SlowInput) -> Vec<String> {
    let mut lines = Vec::new();
    if !shapes.is_empty() {
        lines.push(format!("the generator's draws: {}", shapes.join(", ")));
    }
    if growth.points.len() > 1 {
        lines.push(match growth.exponent() {
            Some(power) => format!("time grows like size^{power:.1}{}", growth_name(power)),
            None => "too few sizes take a measurable time to tell how it grows".into(),
        });
        for point in &growth.points[growth.points.len().saturating_sub(GROWTH_ROWS)..] {
            let stopped = if point.finished { "" } else { ", and stopped" };
            lines.push(format!(
                "{:>12} bytes {:>10}{stopped}",
                point.bytes,
                milliseconds(point.cpu)
            ));
        }
    }
    lines.extend(kept.iter().map(|path| format!("the slowest input is in {}", files::shown(path))));
    lines
}

fn growth_name(power: f64) -> &'static str {
    match power {
        0.7..1.3 => ", about linear",
        1.7..2.4 => ", about quadratic",
        2.6..3.4 => ", about cubic",
        _ => "",
    }
}

fn failure_lines(failure: &Failure) -> Vec<String> {
    let (mut lines, trial) = (Vec::new(), &failure.trial);
    if trial.size() < failure.first_size {
        lines.push(format!("shrunk to {} bytes", trial.size()));
    }
    // If it could not be saved, the screen is all that the user has.
    let input = failure.saved.as_ref().map_or(&*trial.input, |saved| &saved.input);
    let case = Case::unnamed(input, None);
    let details = details::render(&case, &trial.outcome, None);
    lines.extend(details.iter().map(|line| format!("    {line}")));
    if failure.passed_again {
        lines.push(format!(
            "{UNSURE}it passed when run again:{UNSURE:#} the solution depends on chance, such as a hash order or an address"
        ));
    }
    lines.push(match &failure.saved {
        Ok(Saved { input, was_known, has_answer }) => {
            let already = if *was_known { "already " } else { "" };
            let answer = if *has_answer { "" } else { ", with no answer" };
            format!("{already}saved as {}{answer}", files::shown(input))
        }
        Err(error) => format!("{BAD}not saved:{BAD:#} {error:#}"),
    });
    lines
}

pub fn milliseconds(time: Duration) -> String {
    let decimals = usize::from(time < Duration::from_millis(10));
    format!("{:.decimals$} ms", time.as_secs_f64() * 1000.0)
}
