//! Scores in a report: a case's, the rows of subtasks, the total, and a package's submissions.

use super::run::style_of;
use super::{BAD, FAINT, GOOD, STRONG, UNSURE};
use crate::engine::judge::results::{CaseResult, ProblemResult, Results};
use crate::engine::judge::scores::{GroupResult, Standing};
use crate::engine::judge::{Outcome, Verdict, score_line};
use crate::os::text::{plural, visible};
use std::cmp::Ordering;

/// With at most six decimals, and none that say nothing.
pub fn number(value: f64) -> String {
    format!("{value:.6}").trim_end_matches('0').trim_end_matches('.').into()
}

fn out_of(score: f64, most: Option<f64>) -> String {
    match most {
        Some(most) => format!("{} / {}", number(score), number(most)),
        None => number(score),
    }
}

/// What follows the figures on a case's line.
pub fn of_case(case: &CaseResult) -> String {
    let Some(score) = case.score else { return String::new() };
    let mut text = format!("  score {}", number(score));
    if let (Some(Standing { best, order, .. }), Verdict::Accepted) = (case.standing, case.verdict) {
        let change = format!("{}{}", if score > best { "+" } else { "" }, number(score - best));
        let best = number(best);
        text += &match order {
            Ordering::Greater => format!("  {GOOD}new best{GOOD:#} ({change}; was {best})"),
            Ordering::Equal => format!("  {FAINT}same as the best{FAINT:#}"),
            Ordering::Less => format!("  {UNSURE}worse{UNSURE:#} ({change}; best {best})"),
        };
    }
    text
}

/// The first line of a pass's message, unless it only repeats the score.
pub fn remark(outcome: &Outcome) -> Option<&str> {
    let is_score = |line: &str| outcome.score.is_some() && score_line(line).is_some();
    outcome.message.lines().find(|line| !is_score(line))
}

/// The lines under a problem's cases. None for a problem without scores.
pub fn of_problem(result: &ProblemResult) -> Vec<String> {
    let width = result.groups.iter().map(|group| group.name.chars().count()).max().unwrap_or(0);
    let mut lines: Vec<_> = result.groups.iter().map(|group| of_group(group, width)).collect();
    if !lines.is_empty() {
        lines.insert(0, format!("  {FAINT}subtasks{FAINT:#}"));
    }
    if let Some(score) = result.score {
        let score = out_of(score, result.max_score);
        lines.push(format!("  {STRONG}total score {score}{STRONG:#}{}", against_best(result)));
    }
    lines
}

fn of_group(group: &GroupResult, width: usize) -> String {
    let style = style_of(group.verdict);
    let mut line = format!(
        "  {style}{:3}{style:#}  {:width$}  {:>9}  {FAINT}{} of {} passed{FAINT:#}",
        group.verdict.code(),
        visible(&group.name),
        out_of(group.score, group.max_score),
        group.passed_cases,
        plural(group.cases, "case")
    );
    if let Some(needed) = &group.blocked_by {
        line += &format!("; {BAD}needs {}{BAD:#}", visible(needed));
    }
    line
}

fn against_best(result: &ProblemResult) -> String {
    let standings: Vec<Standing> = result.cases.iter().filter_map(|case| case.standing).collect();
    if standings.is_empty() {
        return String::new();
    }
    let [better, same, worse] = [Ordering::Greater, Ordering::Equal, Ordering::Less]
        .map(|order| standings.iter().filter(|standing| standing.order == order).count());
    let mut text =
        format!("; against the best so far: {better} better, {same} same, {worse} worse");
    if let Some(sum) = standings.iter().map(|standing| standing.percent).sum::<Option<f64>>() {
        text += &format!(", {:.2}% on average", sum / standings.len() as f64);
    }
    text
}

/// A line for one of a package's solutions, and one for each promise that it breaks.
pub fn of_submission(result: &ProblemResult, width: usize) -> String {
    let name = &result.solution;
    if let Some(why) = result.error.as_ref().map(super::notes::words) {
        return format!("  {UNSURE}--{UNSURE:#}  {name:width$}  not judged: {why}");
    }
    let (style, mark) = match result.unmet.as_deref() {
        None => (UNSURE, "--"),
        Some([]) => (GOOD, "ok"),
        Some(_) => (BAD, "NO"),
    };
    let verdict = result.first_failure().map_or(Verdict::Accepted, |case| case.verdict).code();
    let slowest = result.slowest_ms();
    let mut text = format!("  {style}{mark}{style:#}  {name:width$}  {verdict:3} {slowest:5} ms");
    if let Some(score) = result.score {
        text += &format!("  score {}", out_of(score, result.max_score));
    }
    if result.unmet.is_none() {
        text += &format!("  {FAINT}its folder promises no verdict{FAINT:#}");
    }
    for why in result.unmet.iter().flatten() {
        text += &format!("\n        {why}");
    }
    text
}

pub fn of_submissions(results: &Results) -> String {
    let all = &results.problems;
    let promised: Vec<_> = all.iter().filter_map(|result| result.unmet.as_ref()).collect();
    let kept = promised.iter().filter(|unmet| unmet.is_empty()).count();
    let not_judged = all.iter().filter(|result| result.error.is_some()).count();
    let mut parts = vec![format!("{kept} as expected")];
    for (count, words) in [
        (promised.len() - kept, "not as expected"),
        (not_judged, "not judged"),
        (all.len() - promised.len() - not_judged, "with no verdict promised"),
    ] {
        if count > 0 {
            parts.push(format!("{count} {words}"));
        }
    }
    let style = if kept == promised.len() && not_judged == 0 { GOOD } else { BAD };
    format!("{style}{}: {}{style:#}", plural(all.len(), "submission"), parts.join(", "))
}
