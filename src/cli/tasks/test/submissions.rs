//! Judging a package's own solutions, and holding each to what its folder promises.

use super::Request;
use crate::engine::event::Observer;
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::engine::judge::scores::exceeds;
use crate::engine::judge::{Options, Verdict};
use crate::model::note::Note;
use crate::model::problem::Problem;
use crate::model::problem::config::Objective;
use crate::model::problem::submissions::{Expectation, PackageSolution};
use crate::model::profile::{self, Fact, Profiles};
use crate::model::solution::Source;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// The result has `unmet` if the submission was judged and something is expected of it.
pub fn judge(
    workspace: &Workspace,
    problem: &Problem,
    submission: &PackageSolution,
    options: &Options,
    observer: Observer,
) -> Result<ProblemResult> {
    let start = starting_point(workspace, submission);
    let mut result = if is_python_2(submission, &start) {
        ProblemResult::not_judged(&problem.name, Note::error("it needs Python 2"))
    } else {
        // It may read the data files that came with it.
        let folder = Some(submission.path.clone()).filter(|path| path.is_dir());
        let mut profile = Profiles::load(Some(&workspace.root))?.of_problem(&problem.config)?;
        // A Polygon package names no judge, and its solutions count on what Codeforces defines.
        if profile.name == profile::DEFAULT {
            profile.defines.get_or_insert(Fact::Bare(vec!["ONLINE_JUDGE".into()]));
        }
        let request = Request {
            sources: vec![Source::File(start)],
            options: Options { folder, profile: Some(profile), ..options.clone() },
            ..Request::of(problem.clone())
        };
        super::run_one(workspace, &request, observer)?
    };
    result.solution = text::visible(&submission.name);
    if result.error.is_none() && !submission.expectations.is_empty() {
        let unmet = submission.expectations.iter().flat_map(|e| unmet(e, problem, &result));
        result.unmet = Some(unmet.map(text::visible).collect());
    }
    Ok(result)
}

/// In a folder of scripts, the one to start. Any other submission is built as it is.
fn starting_point(workspace: &Workspace, submission: &PackageSolution) -> PathBuf {
    let own_name = files::file_name(&submission.path);
    let names = submission.entrypoint.iter().map(String::as_str).chain(["main.py", &own_name]);
    let is_script = |path: &PathBuf| {
        let language = workspace.settings.language_of(path);
        path.is_file() && language.is_some_and(|language| language.build.is_none())
    };
    let script = names.map(|name| submission.path.join(name)).find(is_script);
    script.unwrap_or(submission.path.clone())
}

fn is_python_2(submission: &PackageSolution, start: &Path) -> bool {
    let head = files::read_part(start, 0, 100).unwrap_or_default();
    let head = String::from_utf8_lossy(&head);
    let first_line = head.lines().next().unwrap_or("");
    submission.language.as_deref() == Some("python2")
        || (first_line.starts_with("#!") && first_line.contains("python2"))
}

/// Kattis's format knows no MLE and no OLE; judges report those as a crash, or as a wrong answer.
fn is_one_of(verdict: Verdict, words: &[&str]) -> bool {
    let names: &[&str] = match verdict {
        Verdict::Accepted | Verdict::Ran | Verdict::Refused => &["AC"],
        Verdict::WrongAnswer => &["WA"],
        Verdict::TimeLimit => &["TLE"],
        Verdict::MemoryLimit => &["MLE", "RTE"],
        Verdict::OutputLimit => &["OLE", "RTE", "WA"],
        Verdict::RuntimeError => &["RTE"],
        Verdict::JudgeError => &[],
    };
    names.iter().any(|name| words.contains(name))
}

fn unmet(expected: &Expectation, problem: &Problem, result: &ProblemResult) -> Vec<String> {
    let in_scope =
        |case: &&CaseResult| expected.scope.as_ref().is_none_or(|s| s.covers(&case.name));
    let cases: Vec<_> = result.cases.iter().filter(in_scope).collect();
    let place = expected.scope.as_ref().map_or(String::new(), |s| format!(" in {}", s.text));
    let mut unmet = Vec::new();

    let Expectation { permitted, required, .. } = expected;
    let is_forbidden = |case: &&&CaseResult| {
        case.verdict == Verdict::JudgeError
            || (!permitted.is_empty() && !is_one_of(case.verdict, permitted))
    };
    if let Some(case) = cases.iter().find(is_forbidden) {
        let why = text::shorten(case.message.lines().next().unwrap_or(""), 200);
        let why = if why.is_empty() { why } else { format!(": {why}") };
        unmet.push(format!("{} is not expected on {}{why}", case.verdict.code(), case.name));
    }
    if !required.is_empty() && !cases.iter().any(|case| is_one_of(case.verdict, required)) {
        unmet.push(format!("expected {} on some case{place}", required.join(" or ")));
    }
    if let Some(words) = &expected.message
        && !cases.iter().any(|case| {
            case.message.contains(&text::visible_lines(words)) || case.long_message.contains(words)
        })
    {
        unmet.push(format!("expected the checker to say `{words}` on some case{place}"));
    }
    if let Some(range) = &expected.score {
        let (low, high) = (*range.start(), *range.end());
        let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
        let scores = scores_in(expected, result);
        // Packages write a third of 100 as 33.333.
        let is_off = |score: &&f64| **score < low - 5e-4 || **score > high + 5e-4;
        match scores.iter().find(is_off) {
            Some(score) => {
                unmet.push(format!("expected a score of {wanted}{place}, found {score}"))
            }
            None if scores.is_empty() => {
                unmet.push(format!("expected a score of {wanted}{place}, found none"))
            }
            None => {}
        }
    }
    if expected.is_partial && !is_partial(problem, result) {
        unmet.push("expected a part of the score: neither none nor all".into());
    }
    unmet
}

fn scores_in(expected: &Expectation, result: &ProblemResult) -> Vec<f64> {
    let Some(scope) = &expected.scope else { return Vec::from_iter(result.score) };
    let groups = result.groups.iter().filter(|group| scope.matches(&group.name));
    let cases = result.cases.iter().filter(|case| scope.matches(&case.name));
    groups.map(|group| group.score).chain(cases.filter_map(|case| case.score)).collect()
}

fn is_partial(problem: &Problem, result: &ProblemResult) -> bool {
    let passed = result.cases.iter().filter(|case| case.verdict.passes()).count();
    match result.score {
        None => 0 < passed && passed < result.cases.len(),
        Some(_) if problem.config.objective == Some(Objective::Min) => passed > 0,
        Some(score) => score > 0.0 && result.max_score.is_none_or(|most| exceeds(most, score)),
    }
}
