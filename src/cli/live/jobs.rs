//! The slow work behind the screen. Each job calls what the matching command calls, and turns
//! what comes back into updates.

use super::board::Mark;
use crate::build::{self, CompileError};
use crate::judge::results::ProblemResult;
use crate::judge::{self, Attempt, Event, overflow, trace};
use crate::problem::Problem;
use crate::report::run::{Part, RunReport, style_of, totals};
use crate::report::{self, BAD, GOOD, STRONG, details, error_text, note_text, warning_text};
use crate::send::{self, Plan, Progress};
use crate::site::Profiles;
use crate::submit::{self, Refusal};
use crate::text::visible;
use crate::workspace::{ProblemPaths, Workspace};
use crate::{files, interrupt, stress, test};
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
    SubmitUnproved,
    Stress,
}

impl Task {
    pub fn judges(self) -> bool {
        matches!(self, Task::Judge | Task::Debug)
    }

    pub fn submits(self) -> bool {
        matches!(self, Task::Submit | Task::SubmitUnproved)
    }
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
    Totals(String),
    /// The verdict of the judge's build.
    FirstVerdict(Mark),
    Judged(Judged),
    Proved(Box<Proved>),
    Refused,
    /// The verdict on a file that was sent.
    Answered(Mark),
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
    pub is_unproved: bool,
    pub lacking_rust: Option<String>,
}

type Tell<'a> = &'a dyn Fn(Update);

pub fn run(job: &Job, tell: Tell) {
    let workspace = &*job.workspace;
    let done = job.problem.load().and_then(|problem| match job.task {
        Task::WarmUp => warm_up(workspace, &problem, tell),
        Task::Judge => judge(workspace, &problem, build::Mode::Release, tell),
        Task::Debug => judge(workspace, &problem, build::Mode::Debug, tell),
        Task::Submit => submit(workspace, &problem, false, tell),
        Task::SubmitUnproved => submit(workspace, &problem, true, tell),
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
        Task::Submit => tell(Update::Refused),
        Task::SubmitUnproved | Task::WarmUp | Task::Stress => {}
    }
}

fn warm_up(workspace: &Workspace, problem: &Problem, tell: Tell) -> Result<()> {
    tell(Update::Activity("building the libraries ahead".into()));
    let profile = Profiles::load(Some(&workspace.root))?.of_problem(&problem.config)?;
    let (solution, judged) =
        (problem.default_solution()?, build::Options::default().for_judge(&profile));
    let checked = trace::turned_on(workspace, overflow::build_options(&problem.config, &judged));
    build::build_all(workspace, &[(&solution, &judged), (&solution, &checked)], &mut |_| {})
        .map(drop)
}

fn judge(workspace: &Workspace, problem: &Problem, mode: build::Mode, tell: Tell) -> Result<()> {
    let solution = problem.default_solution()?;
    let mut request = test::Request {
        attempts: &[Attempt { problem, solution: &solution }],
        options: judge::Options { keeps_records: true, ..judge::Options::default() },
        checks_overflow: true,
        explains_failures: workspace.settings.rerun != Some(false),
        ..test::Request::default()
    };
    request.options.build.mode = mode;
    let mut report = RunReport::default();
    report.explains_passes = mode == build::Mode::Debug;

    tell(Update::Activity("compiling".into()));
    let (mut judged, mut has_failed, mut first_totals) = (0, false, None);
    let mut observer = |event: Event| {
        let mut fails = false;
        match event {
            Event::Case { outcome, .. } => {
                (fails, judged) = (!outcome.verdict.passes(), judged + 1)
            }
            Event::RanAgain { findings, .. } => fails = findings.fails_case,
            Event::CheckingOverflow => tell(Update::Activity("checking for overflow".into())),
            Event::Judged { results } => {
                first_totals = totals(results);
                first_totals.iter().for_each(|line| tell(Update::Totals(line.clone())));
                tell(match results[0].passed() {
                    true => Update::FirstVerdict(mark_of(&results[0])),
                    false => Update::Judged(Judged::of(&results[0])),
                });
            }
            _ => {}
        }
        let is_first_failure = fails && !std::mem::replace(&mut has_failed, true);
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
    let results = test::run(workspace, &request, &mut observer)?.results;
    if let Some(line) = totals(&results).filter(|line| Some(line) != first_totals.as_ref()) {
        tell(Update::Totals(line));
    }
    tell(Update::Judged(Judged::of(&results[0])));
    Ok(())
}

impl Judged {
    fn of(result: &ProblemResult) -> Judged {
        Judged {
            mark: mark_of(result),
            passes: result.passed(),
            fix: result.would_pass_with.clone(),
        }
    }
}

/// The first failed case's verdict, as a judge gives it.
fn mark_of(result: &ProblemResult) -> Mark {
    if result.diagnostics.is_some() {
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

fn submit(workspace: &Workspace, problem: &Problem, skips_proof: bool, tell: Tell) -> Result<()> {
    tell(Update::Activity("bundling, and proving the bundle".into()));
    let usual = submit::Options { folds_to_fit: true, skips_proof, ..submit::Options::default() };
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
    tell(Update::Proved(Box::new(Proved {
        problem: problem.name.clone(),
        path,
        text: submission.text,
        page: problem.config.url.clone(),
        plan,
        is_unproved: skips_proof,
        lacking_rust: submission.lacking_rust,
    })));
    Ok(())
}

fn refused(refusal: &Refusal, tell: Tell) -> Error {
    if let Some(failed) = &refusal.failed_case {
        let lines = details::render(&failed.case, &failed.outcome, None).unwrap_or_default();
        tell(Update::Diagnostics(lines.join("\n")));
    }
    refusal.warnings.iter().for_each(|warning| tell(Update::Report(warning_text(warning))));
    Error::msg(refusal.reason.clone())
}

/// Ends with `Update::Answered`.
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
    tell(Update::Answered(mark));
}
