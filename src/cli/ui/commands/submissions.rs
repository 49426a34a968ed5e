//! `ojkit test --submissions`.

use super::options::Overrides;
use super::{Status, with_error_kept};
use crate::engine::event::Event;
use crate::engine::judge::results::Results;
use crate::engine::judge::{self, Verdict};
use crate::model::problem::submissions;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use crate::os::text::visible;
use crate::tasks::test;
use crate::ui::report::printer::{Lines, Printer};
use crate::ui::report::{self, STRONG, json, say};
use anyhow::{Context, Result, bail};

pub fn run(
    workspace: &Workspace,
    problems: &[ProblemPaths],
    overrides: &Overrides,
    options: &judge::Options,
    as_json: bool,
) -> Result<Status> {
    let results = with_error_kept(judge(workspace, problems, overrides, options, as_json))?;
    if as_json {
        report::emit(json::of_test(&results)?)?;
    } else if !results.problems.is_empty() {
        say!("{}", report::scores::of_submissions(&results));
    }
    let has_surprise = results.problems.iter().flat_map(|r| &r.unmet).any(|u| !u.is_empty());
    let has_judge_error = results.cases().any(|case| case.verdict == Verdict::JudgeError);
    // Most packages hold a language that is not installed, which must not hide a wrong verdict.
    Ok(if has_surprise && !has_judge_error && results.error.is_none() {
        Status::Failed
    } else if has_judge_error || results.has_error() {
        Status::CouldNotJudge
    } else {
        Status::Passed
    })
}

fn judge(
    workspace: &Workspace,
    problems: &[ProblemPaths],
    overrides: &Overrides,
    options: &judge::Options,
    as_json: bool,
) -> Result<Results> {
    let mut results = Results::default();
    for paths in problems {
        let all = submissions::find(&paths.samples)?;
        if all.is_empty() {
            continue;
        }
        let mut problem = paths.load().with_context(|| paths.name.clone())?;
        problem.config = overrides.apply(problem.config);
        // A checker that does not build is reported once, and not for each submission.
        let rules = judge::Rules::new(workspace, &problem, options.build.mode)?;
        rules.warnings.iter().for_each(report::tell);
        if !as_json {
            say!("{STRONG}{}{STRONG:#}", visible(&problem.name));
        }
        let width = all.iter().map(|own| own.name.chars().count()).max().unwrap_or(0).min(60);
        for submission in &all {
            let mut printer = Printer::new(Lines::Nothing);
            // Warnings about other people's code are of no use, but its errors are.
            printer.shows_compiler_warnings = false;
            let result =
                test::submissions::judge(workspace, &problem, submission, options, &mut |event| {
                    if !matches!(event, Event::Note(_) | Event::Finished(_)) {
                        printer.show(event);
                    }
                })?;
            drop(printer);
            if !as_json {
                say!("{}", report::scores::of_submission(&result, width));
            }
            results.problems.push(result);
        }
    }
    if results.problems.is_empty() {
        let samples = match problems {
            [only] => files::shown(&only.samples),
            _ => "samples/PROBLEM".into(),
        };
        bail!("no submissions; they belong in folders such as {samples}/submissions/accepted");
    }
    Ok(results)
}
