//! The slow work behind the screen. Each job calls what the matching command calls, and turns
//! what comes back into updates.

use super::board::Mark;
use crate::build::{self, CompileError};
use crate::judge::results::{ProblemResult, Results};
use crate::judge::{self, Attempt, Event, rerun};
use crate::problem::Problem;
use crate::report::run::{Part, RunReport, style_of, summary};
use crate::report::{self, BAD, GOOD, STRONG, details, error_text, note_text, warning_text};
use crate::send::{self, Plan, Progress};
use crate::submit::{self, Refusal};
use crate::text::visible;
use crate::workspace::{ProblemPaths, Workspace};
use crate::{files, interrupt, stress};
use anyhow::{Error, Result};
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    /// Builds ahead of the first save, so that the libraries are ready by then.
    WarmUp,
    Judge,
    Debug,
    Submit,
    Stress,
}

pub struct Job {
    pub task: Task,
    pub problem: ProblemPaths,
    pub workspace: Arc<Workspace>,
}

/// All text is safe to show, and may have colours.
pub enum Update {
    /// What the job is doing now.
    Activity(String),
    Report(String),
    /// The report of the first case that failed.
    FirstFailure(String),
    /// A compiler's words, which go below the report.
    Diagnostics(String),
    Judged(Judged),
    Proved(Box<Proved>),
    /// What became of the file for the judge.
    HandedIn(Mark),
}

pub struct Judged {
    pub mark: Mark,
    pub passes: bool,
    /// The `KEY=VALUE`s under which a wrong answer would pass.
    pub fix: Vec<String>,
}

pub struct Proved {
    pub problem: String,
    pub path: PathBuf,
    pub text: String,
    pub page: Option<String>,
    /// `None` unless sending is set up for this problem.
    pub plan: Option<Plan>,
}

type Tell<'a> = &'a dyn Fn(Update);

pub fn run(job: &Job, tell: Tell) {
    let workspace = &*job.workspace;
    let done = job.problem.load().and_then(|problem| match job.task {
        Task::WarmUp => warm_up(workspace, &problem, tell),
        Task::Judge => judge(workspace, &problem, build::Mode::Release, tell),
        Task::Debug => judge(workspace, &problem, build::Mode::Debug, tell),
        Task::Submit => prove(workspace, &problem, tell),
        Task::Stress => stress(workspace, &problem, tell),
    });
    let Err(error) = done else { return };
    if interrupt::requested() || job.task == Task::WarmUp {
        return;
    }
    tell(Update::Report(error_text(&error)));
    if let Some(failed) = error.downcast_ref::<CompileError>() {
        tell(Update::Diagnostics(failed.diagnostics.clone()));
    }
    match job.task {
        Task::Judge | Task::Debug => {
            let mark = Mark::new(BAD, "ERR", "not judged");
            tell(Update::Judged(Judged { mark, passes: false, fix: Vec::new() }));
        }
        Task::Submit => tell(Update::HandedIn(Mark::new(BAD, "not proved", ""))),
        Task::WarmUp | Task::Stress => {}
    }
}

fn warm_up(workspace: &Workspace, problem: &Problem, tell: Tell) -> Result<()> {
    tell(Update::Activity("building the libraries ahead".into()));
    build::build(workspace, &problem.default_solution()?, &build::Options::default()).map(drop)
}

fn judge(workspace: &Workspace, problem: &Problem, mode: build::Mode, tell: Tell) -> Result<()> {
    let solution = problem.default_solution()?;
    let attempt = Attempt { problem, solution: &solution };
    let mut options = judge::Options { keeps_records: true, ..judge::Options::default() };
    options.build.mode = mode;
    let mut report = RunReport::default();
    report.explains_passes = mode == build::Mode::Debug;

    tell(Update::Activity("compiling".into()));
    let (mut judged, mut has_failed) = (0, false);
    let mut observer = |event: Event| {
        let mut is_first_failure = false;
        if let Event::Case { outcome, .. } = event {
            is_first_failure = !has_failed && !outcome.verdict.passes();
            has_failed |= is_first_failure;
            judged += 1;
        }
        if let Event::Started { .. } | Event::Case { .. } = event {
            tell(Update::Activity(format!("judging, {judged} of {} done", problem.cases.len())));
        }
        for part in report.parts(&event)? {
            tell(match part {
                Part::Report(text) if is_first_failure => Update::FirstFailure(text),
                Part::Report(text) => Update::Report(text),
                Part::Diagnostics(text) => Update::Diagnostics(text),
                Part::Warning(text) => Update::Report(warning_text(&text)),
                Part::Error(text) => Update::Report(error_text(text)),
            });
        }
        Ok(())
    };
    let problems = vec![judge::judge(workspace, attempt, &options, &mut observer)?];
    let results = Results { problems, ..Results::default() };
    let result = &results.problems[0];
    summary(&results).into_iter().for_each(|line| tell(Update::Report(line)));
    tell(Update::Judged(Judged {
        mark: mark_of(result),
        passes: result.passed(),
        fix: result.would_pass_with.clone(),
    }));

    if rerun::is_wanted(workspace, attempt, result) {
        tell(Update::Activity("running the failed case again with overflow checks".into()));
        let findings = rerun::rerun(workspace, attempt, result, &options);
        interrupt::check()?;
        match findings {
            Ok(Some(findings)) => {
                tell(Update::Report(report::rerun::render(&result.name, &findings)))
            }
            Ok(None) => {}
            Err(error) => tell(Update::Report(warning_text(format!("{error:#}")))),
        }
    }
    Ok(())
}

/// The first failed case's verdict, as a judge gives it.
fn mark_of(result: &ProblemResult) -> Mark {
    if result.failed_to_compile {
        return Mark::new(BAD, "CE", "does not compile");
    }
    let verdicts = || result.cases.iter().map(|case| case.verdict);
    let verdict = result.first_failure().map(|case| case.verdict).or(verdicts().min());
    let Some(verdict) = verdict.filter(|_| result.error.is_none()) else {
        return Mark::new(BAD, "ERR", "not judged");
    };
    let passed = verdicts().filter(|verdict| verdict.passes()).count();
    let detail = format!("{passed}/{}, {} ms", result.cases.len(), result.slowest_ms());
    Mark::new(style_of(verdict), verdict.code(), &detail)
}

fn stress(workspace: &Workspace, problem: &Problem, tell: Tell) -> Result<()> {
    let found = stress::run(workspace, problem, &stress::Options::default(), &mut |event| {
        tell(match event {
            stress::Event::Note(text) => Update::Report(note_text(text)),
            stress::Event::Warning(text) => Update::Report(warning_text(text)),
            stress::Event::Progress(now) => Update::Activity(format!(
                "stress test: {} (Esc stops)",
                report::stress::progress(&now)
            )),
        })
    })?;
    tell(Update::Report(report::stress::render(&found)?.join("\n")));
    if let Some(failure) = &found.failure {
        let verdict = failure.trial.outcome.verdict;
        let mark = Mark::new(style_of(verdict), verdict.code(), "under stress");
        tell(Update::Judged(Judged { mark, passes: false, fix: Vec::new() }));
    }
    Ok(())
}

fn prove(workspace: &Workspace, problem: &Problem, tell: Tell) -> Result<()> {
    tell(Update::Activity("bundling, and proving the bundle".into()));
    let usual = submit::Options { folds_to_fit: true, ..submit::Options::default() };
    let mut plan = None;
    if send::is_set_up(workspace, problem, None) {
        // A server that is down must not keep the file from the clipboard.
        match Plan::new(workspace, problem, usual.clone(), None) {
            Ok(made) => plan = Some(made),
            Err(error) => tell(Update::Report(warning_text(format!("cannot send it: {error:#}")))),
        }
    }
    let options = plan.as_ref().map_or(&usual, |plan| &plan.options);
    let submission = match submit::make(workspace, problem, options)? {
        Ok(submission) => submission,
        Err(refusal) => return Err(refused(&refusal, tell)),
    };
    interrupt::check()?;
    let path = submission.save(workspace, problem)?;

    let name = visible(&problem.name);
    tell(Update::Report(format!("{STRONG}{name}{STRONG:#}: {}", visible(&submission.summary))));
    submission.notes.iter().for_each(|note| tell(Update::Report(note_text(note))));
    submission.warnings.iter().for_each(|warning| tell(Update::Report(warning_text(warning))));
    tell(Update::Report(format!("File: {}", files::shown(&path))));
    let (problem, page) = (problem.name.clone(), problem.config.url.clone());
    tell(Update::Proved(Box::new(Proved { problem, path, text: submission.text, page, plan })));
    Ok(())
}

fn refused(refusal: &Refusal, tell: Tell) -> Error {
    if let Some(failed) = &refusal.failed_case
        && let Some(outcome) = &failed.outcome
    {
        let lines = details::render(&failed.case, outcome, None).unwrap_or_default();
        tell(Update::Diagnostics(lines.join("\n")));
    }
    refusal.warnings.iter().for_each(|warning| tell(Update::Report(warning_text(warning))));
    Error::msg(refusal.reason.clone())
}

/// Ends with `Update::HandedIn`.
pub fn send(plan: Plan, proved: &Proved, tell: Tell) {
    let file = send::File { path: &proved.path, text: &proved.text };
    let verdict = plan.send(&file, false, &mut |progress| {
        if let Progress::Sent { id, page } = progress {
            let page = page.map_or(".".into(), |page| format!(": {}", visible(page)));
            tell(Update::Report(format!("Sent as submission {id}{page}")));
        }
    });
    let (report, mark) = match verdict {
        Ok(verdict) => {
            let style = if verdict.is_accepted { GOOD } else { BAD };
            let report = format!("{style}{verdict}{style:#}\n{}", verdict.details);
            (report, Mark::new(style, &verdict.name, ""))
        }
        Err(error) => (error_text(&error), Mark::new(BAD, "no verdict", "")),
    };
    tell(Update::Report(report));
    tell(Update::HandedIn(mark));
}
