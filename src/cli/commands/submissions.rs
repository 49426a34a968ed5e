//! `ojkit test --submissions`.

use super::Status;
use super::options::Overrides;
use crate::judge::results::Results;
use crate::judge::{self, Event, Verdict};
use crate::problem::submissions;
use crate::report::{self, STRONG, say};
use crate::text::visible;
use crate::workspace::{ProblemPaths, Workspace};
use crate::{files, test};
use anyhow::{Context, Result, bail};

pub fn run(
    workspace: &Workspace,
    problems: &[ProblemPaths],
    overrides: &Overrides,
    options: &judge::Options,
    as_json: bool,
) -> Result<Status> {
    let mut results = Results::default();
    if let Err(error) = judge_into(&mut results, workspace, problems, overrides, options, as_json) {
        crate::interrupt::check()?;
        results.error = Some(report::error(&error));
    }
    if as_json {
        report::emit(serde_json::to_string_pretty(&results)? + "\n")?;
    } else if !results.problems.is_empty() {
        say!("{}", report::scores::of_submissions(&results));
    }
    let has_surprise = results.problems.iter().flat_map(|r| &r.unmet).any(|u| !u.is_empty());
    let has_judge_error = results.cases().any(|case| case.verdict == Verdict::JudgeError);
    // Most packages hold a language that is not installed, which must not hide a wrong verdict.
    Ok(if has_surprise && !has_judge_error && results.error.is_none() {
        Status::Failed
    } else if has_judge_error || results.errors() > 0 {
        Status::CouldNotJudge
    } else {
        Status::Passed
    })
}

fn judge_into(
    results: &mut Results,
    workspace: &Workspace,
    problems: &[ProblemPaths],
    overrides: &Overrides,
    options: &judge::Options,
    as_json: bool,
) -> Result<()> {
    for paths in problems {
        let all = submissions::find(&paths.samples)?;
        if all.is_empty() {
            continue;
        }
        let mut problem = paths.load().with_context(|| paths.name.clone())?;
        problem.config = overrides.apply(problem.config);
        // A checker that does not build is reported once, and not for each submission.
        let rules = judge::Rules::new(workspace, &problem, options.build.mode)?;
        rules.warnings.iter().for_each(report::warn);
        if !as_json {
            say!("{STRONG}{}{STRONG:#}", visible(&problem.name));
        }
        let width = all.iter().map(|own| own.name.chars().count()).max().unwrap_or(0).min(60);
        for submission in &all {
            let bar = report::progress("[{bar:30}] {pos}/{len} {msg}", problem.cases.len() as u64);
            bar.set_message(visible(&submission.name));
            let mut diagnostics = String::new();
            let mut observer = |event: Event| {
                match event {
                    Event::Case { .. } => bar.inc(1),
                    Event::Diagnostics(text) => diagnostics = text.into(),
                    _ => {}
                }
                Ok(())
            };
            let result =
                test::submissions::judge(workspace, &problem, submission, options, &mut observer)?;
            drop(bar);
            // Warnings about other people's code are of no use, but its errors are.
            if result.error.is_some() {
                report::diagnostics(&diagnostics);
            }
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
    Ok(())
}
