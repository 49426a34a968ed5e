//! The documents of `--json`. They are a public format, so they have types of their own.

use super::notes;
use crate::engine::judge::large::{Large, LargeRun};
use crate::engine::judge::results::{CaseResult, ProblemResult, Results};
use crate::engine::judge::scores::GroupResult;
use crate::engine::judge::snapshots::State;
use crate::model::description::Description;
use crate::model::note::Note;
use crate::model::problem::Setting;
use crate::os::process::Exit;
use crate::os::text::visible;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::path::Path;
use std::time::Duration;

#[derive(Serialize)]
struct Document<'a> {
    problems: Vec<Problem<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unsolved: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unchanged: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Problem<'a> {
    name: &'a str,
    solution: &'a str,
    cases: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    large: Option<Value>,
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    unmet: Option<&'a [String]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    would_pass_with: Vec<String>,
}

pub fn of_test(results: &Results) -> Result<String> {
    let document = Document {
        problems: results.problems.iter().map(problem).collect(),
        unsolved: &results.unsolved,
        unchanged: &results.unchanged,
        error: results.error.as_ref().map(notes::words),
    };
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

fn problem(result: &ProblemResult) -> Problem<'_> {
    let error = result.error.as_ref().map(notes::words);
    Problem {
        name: &result.name,
        solution: &result.solution,
        cases: result.cases.iter().map(case).collect(),
        large: result.large.as_ref().map(large),
        score: result.score,
        max_score: result.max_score,
        groups: result.groups.iter().map(group).collect(),
        unmet: result.unmet.as_deref(),
        error: error.map(|why| format!("{}: {why}", visible(&result.name))),
        would_pass_with: result.would_pass_with().iter().map(Setting::to_string).collect(),
    }
}

fn ms(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

fn large(large: &Large) -> Value {
    let run = |run: &LargeRun| {
        json!({
            "name": run.name,
            "seed": run.seed,
            "bytes": run.bytes,
            "verdict": run.verdict.code(),
            "cpu_ms": ms(run.usage.cpu),
            "memory_kib": run.usage.memory_kib,
            "message": run.message,
            "input_file": run.input.as_ref().map(|path| path.to_string_lossy()),
        })
    };
    json!({
        "inputs": Vec::from_iter(large.runs.iter().map(run)),
        "doubts": Vec::from_iter(large.doubts.iter().map(notes::words)),
        "notes": Vec::from_iter(large.notes.iter().map(notes::words)),
    })
}

pub fn of_description(
    path: &Path,
    description: Option<&Description>,
    doubts: &[Note],
) -> Result<String> {
    let document = json!({
        "file": path.to_string_lossy(),
        "text": description.map(|it| &it.text),
        "complete": description.is_some() && doubts.is_empty(),
        "doubts": Vec::from_iter(doubts.iter().map(notes::words)),
    });
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

fn case(result: &CaseResult) -> Value {
    let (exit_code, signal) = match result.exit {
        Exit::Code(code) => (Some(code), None),
        Exit::Signal(signal) => (None, Some(signal)),
    };
    let mut case = json!({
        "name": result.name,
        "verdict": result.verdict.code(),
        "cpu_ms": ms(result.usage.cpu),
        "wall_ms": ms(result.usage.wall),
        "memory_kib": result.usage.memory_kib,
        "exit_code": exit_code,
        "signal": signal,
        "message": notes::with_near_miss(&result.message, &result.near_miss),
        "stderr": result.stderr,
        "output_file": result.output_file.as_ref().map(|path| path.to_string_lossy()),
        "score": result.score,
    });
    if let Some(standing) = result.standing {
        case["best_score"] = standing.best.into();
    }
    case
}

fn group(result: &GroupResult) -> Value {
    json!({
        "name": result.name,
        "verdict": result.verdict.code(),
        "score": result.score,
        "max_score": result.max_score,
        "passed_cases": result.passed_cases,
        "cases": result.cases,
        "blocked_by": result.blocked_by,
    })
}

pub fn of_snapshots(results: &Results, is_strict: bool) -> Result<String> {
    let mut cases = Vec::new();
    // tests/samples.rs ignores the exit code, and fails only on an entry of `cases` that has no
    // record. So a problem that could not be judged is such an entry.
    for (problem, error) in results.not_judged() {
        cases.push(json!({
            "problem": problem.name,
            "name": "(set-up)",
            "verdict": if problem.diagnostics.is_some() { "CE" } else { "JE" },
            "message": notes::words(error),
            "snapshot": "",
            "record": null,
            "state": "failed",
            "passed": false,
        }));
    }
    for problem in &results.problems {
        cases.extend(problem.cases.iter().filter_map(|case| snapshot(&problem.name, case)));
    }
    let document = json!({
        "cases": cases,
        "orphans": Vec::from_iter(results.orphans.iter().map(|path| path.to_string_lossy())),
        "strict": is_strict,
        "unsolved": results.unsolved,
        "unchanged": results.unchanged,
    });
    Ok(serde_json::to_string_pretty(&document)? + "\n")
}

fn snapshot(problem: &str, case: &CaseResult) -> Option<Value> {
    let snapshot = case.snapshot.as_ref()?;
    let message = match &snapshot.state {
        State::Damaged(why) => why.clone(),
        _ => notes::with_near_miss(&case.message, &case.near_miss),
    };
    let state = match snapshot.state {
        State::Same => "same",
        State::Missing => "missing",
        State::Changed { .. } | State::Damaged(_) => "changed",
        State::Accepted => "accepted",
        State::Failed => "failed",
    };
    Some(json!({
        "problem": problem,
        "name": case.name,
        "verdict": case.verdict.code(),
        "message": message,
        "snapshot": snapshot.path.to_string_lossy(),
        "record": snapshot.record,
        "state": state,
        "passed": snapshot.passed,
    }))
}
