//! The report of `ojkit snapshot`.

use super::{BAD, GOOD, details, diff, notes, run};
use crate::engine::judge::Outcome;
use crate::engine::judge::results::{CaseResult, Results};
use crate::engine::judge::snapshots::{SnapshotResult, State};
use crate::model::problem::cases::Case;
use crate::os::files;
use crate::os::text::{plural, shorten, visible};

/// The summary names at most this many problems, and this many cases of each.
const LISTED_PROBLEMS: usize = 20;
const LISTED_CASES: usize = 3;

/// One word for how it went.
pub fn word(case: &CaseResult) -> &'static str {
    match case.snapshot.as_ref().map(|snapshot| &snapshot.state) {
        Some(State::Same) => "ok",
        Some(State::Missing) if case.passed() => "new",
        Some(State::Missing) => "missing",
        Some(State::Changed { .. }) => "changed",
        Some(State::Damaged(_)) => "damaged",
        Some(State::Accepted) => "accepted",
        Some(State::Failed) | None => case.verdict.code(),
    }
}

/// From the snapshot to this run. `None` if the judge rejects the case.
pub fn difference(case: &CaseResult) -> Option<Vec<String>> {
    let SnapshotResult { record, state, .. } = case.snapshot.as_ref()?;
    Some(match state {
        State::Damaged(why) => vec![why.clone()],
        State::Changed { stored } => diff::of_texts(stored, record.as_ref()?),
        _ => diff::of_texts("", record.as_ref()?),
    })
}

pub fn case(problem: &str, case: &Case, outcome: &Outcome, result: &CaseResult) -> String {
    let details = match (result.passed(), result.verdict.passes()) {
        (true, true) => Vec::new(),
        (true, false) => vec![format!("a pinned crash: {}", result.message)],
        (false, _) => difference(result).unwrap_or_else(|| details::render(case, outcome, None)),
    };
    let style = if result.passed() { GOOD } else { BAD };
    let name = visible(format!("{problem}/{}", case.name));
    let mut text = format!("{style}{:8}{style:#} {name}", word(result));
    text.extend(details.iter().map(|line| format!("\n    {line}")));
    text
}

/// What follows the cases: orphans, a short list of what broke, the counts, and what to do.
pub fn summary(results: &Results, has_accepted: bool) -> String {
    let mut lines = Vec::new();
    for orphan in &results.orphans {
        let word = if has_accepted { "deleted" } else { "orphaned" };
        lines.push(format!("{word:8} {}: its case is gone", files::shown(orphan)));
    }
    lines.push(String::new());
    let mut failures = failures(results);
    let is_green = failures.is_empty();
    if failures.len() > LISTED_PROBLEMS {
        let more = failures.split_off(LISTED_PROBLEMS).len();
        failures.push(format!("and {more} more"));
    }
    if !is_green {
        lines.push(format!("{BAD}What broke:{BAD:#}"));
        lines.extend(failures.iter().map(|line| format!("  {line}")));
    }
    lines.push(counts(results));
    if !has_accepted {
        lines.extend(advice(results, is_green));
    }
    lines.join("\n")
}

/// A line for each problem that did not pass.
fn failures(results: &Results) -> Vec<String> {
    let mut lines = Vec::new();
    for (problem, error) in results.not_judged() {
        let why = shorten(notes::words(error).lines().next().unwrap_or(""), 120);
        lines.push(format!("{}: {why}", visible(&problem.name)));
    }
    for problem in &results.problems {
        let failed = problem.cases.iter().filter(|case| !case.passed());
        let mut listed =
            Vec::from_iter(failed.map(|case| format!("{} {}", word(case), visible(&case.name))));
        if listed.len() > LISTED_CASES {
            let more = listed.split_off(LISTED_CASES).len();
            listed.push(format!("and {more} more"));
        }
        if !listed.is_empty() {
            lines.push(format!("{}: {}", visible(&problem.name), listed.join(", ")));
        }
    }
    lines
}

fn counts(results: &Results) -> String {
    let (all, ok) = (results.cases().count(), results.cases().filter(|it| it.passed()).count());
    let mut parts = vec![format!("{}: {ok} ok, {} failed", plural(all, "case"), all - ok)];
    if let broken @ 1.. = results.not_judged().count() {
        parts.push(format!("{} not judged", plural(broken, "problem")));
    }
    parts.extend(run::left_out(results));
    parts.join("; ")
}

fn needs_accepting(case: &CaseResult) -> bool {
    let is_settled = |state: &State| matches!(state, State::Same | State::Accepted | State::Failed);
    case.snapshot.as_ref().is_some_and(|snapshot| !is_settled(&snapshot.state))
}

/// `--accept` is named only if it mends a failure, or if there is none to draw attention from.
fn advice(results: &Results, is_green: bool) -> Option<String> {
    let mut mendable = Vec::new();
    for problem in &results.problems {
        if problem.cases.iter().any(|case| needs_accepting(case) && !case.passed()) {
            mendable.push(format!(" {}", visible(&problem.name)));
        }
    }
    if !mendable.is_empty() {
        let names = if mendable.len() <= 5 { mendable.concat() } else { String::new() };
        return Some(format!("If the new output is right, run `ojkit snapshot --accept{names}`."));
    }
    if results.orphans_fail || (is_green && !results.orphans.is_empty()) {
        return Some("Run again with --accept to delete the orphaned snapshots.".into());
    }
    let has_new = results.cases().any(needs_accepting);
    (is_green && has_new).then(|| "Run again with --accept to pin the new cases.".into())
}
