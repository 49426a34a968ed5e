//! The slow work behind the screen. Each job calls what the matching command calls, and turns
//! what comes back into updates.

use super::board::{Label, NewCase};
use super::constraints;
use crate::engine::build::{self, CompileError};
use crate::engine::event::{Event, Stage};
use crate::engine::judge::large::{Large, LargeRun};
use crate::engine::judge::results::ProblemResult;
use crate::engine::judge::{self, Rerun, overflow, trace};
use crate::model::description::Description;
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::problem::cases::Case;
use crate::model::profile::Profiles;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::text::visible;
use crate::os::{files, interrupt};
use crate::sites::File;
use crate::tasks::submit::{self, Cause, Destination, Refusal};
use crate::tasks::test::LargeInputs;
use crate::tasks::{debug, stress, test};
use crate::ui::report::run::{Part, RunReport, style_of, totals};
use crate::ui::report::{self, BAD, FAINT, STRONG, UNSURE, details, error_text, notes, printer};
use anyhow::Result;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum JobKind {
    /// Builds ahead of the first save, so that the libraries are ready by then.
    WarmUp,
    Judge,
    /// Judges for the row, and leaves the report of a proof as it is unless a case fails.
    CatchUp,
    Debug,
    /// Says nothing of the problem as a whole.
    DebugOneCase,
    Debugger,
    Submit,
    SubmitUnproved,
    Stress,
}

impl JobKind {
    pub fn judges(self) -> bool {
        matches!(self, JobKind::Judge | JobKind::CatchUp | JobKind::Debug)
    }

    pub fn submits(self) -> bool {
        matches!(self, JobKind::Submit | JobKind::SubmitUnproved)
    }
}

pub struct Job {
    pub kind: JobKind,
    pub problem: ProblemPaths,
    /// For the kinds that take one case.
    pub case: Option<String>,
    pub workspace: Arc<Workspace>,
}

/// All text is safe to show, and may have colours.
pub enum Update {
    /// What the job is doing now.
    Activity(String),
    /// For below the report, which stays as it is.
    Notice(String),
    Report(String),
    /// The report of the first case that failed.
    FirstFailure(String),
    /// Its report, and the case to make of it.
    FailingTest(String, Option<NewCase>),
    Debugger(Box<debug::Session>),
    /// A compiler's words, which go below the report.
    Diagnostics(String),
    Totals(String),
    /// The verdict of the judge's build.
    FirstVerdict(Label),
    Judged(Judged),
    /// What the largest inputs showed.
    Large(Label),
    Proved(Box<Proved>),
    Refused,
}

pub struct Judged {
    pub label: Label,
    pub passes: bool,
    pub fix: Option<Fix>,
    pub failed_case: Option<String>,
}

pub struct Proved {
    pub problem: String,
    pub file: File,
    /// `None` unless sending is set up for this problem.
    pub destination: Option<Destination>,
    /// The way that is always open.
    pub paste: Option<Destination>,
    pub is_unproved: bool,
    pub lacking_rust: Option<String>,
    pub lacks_address: bool,
}

type Tell<'a> = &'a dyn Fn(Update);

pub fn run(job: &Job, tell: Tell) {
    let workspace = &*job.workspace;
    let done = job.problem.load().and_then(|problem| match job.kind {
        JobKind::WarmUp => warm_up(workspace, &problem, tell),
        JobKind::Judge | JobKind::Debug => judge(workspace, &problem, job.kind, tell),
        JobKind::CatchUp => judge(workspace, &problem, job.kind, &|update| {
            if !matches!(update, Update::Report(_) | Update::Diagnostics(_) | Update::Totals(_)) {
                tell(update)
            }
        }),
        JobKind::DebugOneCase => {
            let cases = Vec::from_iter(case_of(job, &problem));
            judge(workspace, &Problem { cases, ..problem }, JobKind::Debug, &|update| {
                if !matches!(update, Update::FirstVerdict(_) | Update::Judged(_)) {
                    tell(update)
                }
            })
        }
        JobKind::Debugger => debugger(workspace, &problem, case_of(job, &problem), tell),
        JobKind::Submit => submit(workspace, &problem, false, tell),
        JobKind::SubmitUnproved => submit(workspace, &problem, true, tell),
        JobKind::Stress => stress(workspace, &problem, tell),
    });
    let Err(error) = done else { return };
    if interrupt::requested() || job.kind == JobKind::WarmUp {
        return;
    }
    if job.kind == JobKind::Debugger {
        return tell(Update::Notice(error_text(&error)));
    }
    tell(Update::Report(error_text(&error)));
    if let Some(failed) = error.downcast_ref::<CompileError>() {
        tell(Update::Diagnostics(failed.diagnostics.clone()));
    }
    match job.kind {
        JobKind::Judge | JobKind::CatchUp | JobKind::Debug => {
            tell(Update::Judged(Judged::failed(Label::new(BAD, "ERR", "not judged"))));
        }
        JobKind::Submit => tell(Update::Refused),
        _ => {}
    }
}

fn case_of(job: &Job, problem: &Problem) -> Option<Case> {
    problem.case(job.case.as_deref()?).cloned()
}

fn debugger(
    workspace: &Workspace,
    problem: &Problem,
    case: Option<Case>,
    tell: Tell,
) -> Result<()> {
    tell(Update::Activity("building for the debugger".into()));
    let session = debug::run(workspace, problem, &problem.default_solution()?, case, &mut |_| {})?;
    interrupt::check()?;
    tell(Update::Debugger(Box::new(session)));
    Ok(())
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

fn judge(workspace: &Workspace, problem: &Problem, kind: JobKind, tell: Tell) -> Result<()> {
    let (mode, large) = match kind {
        JobKind::Debug => (build::Mode::Debug, LargeInputs::Skipped),
        JobKind::CatchUp => (build::Mode::Release, LargeInputs::Reused),
        _ => (build::Mode::Release, LargeInputs::Run),
    };
    let mut request = test::Request {
        options: judge::Options {
            keeps_records: true,
            explains_failures: workspace.settings.rerun != Some(false),
            ..judge::Options::default()
        },
        checks_overflow: true,
        large,
        ..test::Request::of(problem.clone())
    };
    request.options.build.mode = mode;
    request.options.allows_no_case = large != LargeInputs::Skipped && is_described(problem);
    let mut report = RunReport::default();
    report.explains_passes = mode == build::Mode::Debug;

    tell(Update::Activity("compiling".into()));
    let (mut judged, mut has_failed, mut shown_totals) = (0, false, None);
    let mut tell_totals = |results: &[ProblemResult]| {
        if let Some(line) = totals(results).filter(|line| Some(line) != shown_totals.as_ref()) {
            tell(Update::Totals(shown_totals.insert(line).clone()));
        }
    };
    let mut observer = |event: Event| {
        let mut fails = false;
        match event {
            Event::Case { outcome, .. } => {
                (fails, judged) = (!outcome.verdict.passes(), judged + 1)
            }
            Event::RanAgain { rerun, .. } => fails = rerun.fails_case,
            Event::Stage(
                stage @ (Stage::CheckingOverflow | Stage::Isolating | Stage::TryingLarge { .. }),
            ) => tell(Update::Activity(printer::words(stage))),
            Event::Judged(results @ [result]) => {
                tell_totals(results);
                tell(match result.passed() {
                    true => Update::FirstVerdict(label_of(result)),
                    false => Update::Judged(Judged::of(result)),
                });
            }
            Event::Checked(results @ [result]) => {
                tell_totals(results);
                tell(Update::Judged(Judged::of(result)));
            }
            Event::Large { problem, large } => return tell_of_large(problem, large, tell),
            _ => {}
        }
        let is_first_failure = fails && !std::mem::replace(&mut has_failed, true);
        if let Event::Started { .. } | Event::Case { .. } = event {
            tell(Update::Activity(format!("judging, {judged} of {} done", problem.cases.len())));
        }
        for part in report.parts(&event) {
            tell(match (part, &event) {
                (
                    Part::Report(text),
                    Event::RanAgain { rerun: Rerun { test: Some(test), .. }, .. },
                ) => {
                    let to_save =
                        NewCase { input: test.input.clone(), answer: test.answer.clone() };
                    Update::FailingTest(text, Some(to_save).filter(|_| !test.is_whole_case()))
                }
                (Part::Report(text), _) if is_first_failure => Update::FirstFailure(text),
                (part, _) => part.into(),
            });
        }
    };
    let results = test::run(workspace, &request, &mut observer)?.problems;
    tell_totals(&results);
    if results[0].error.is_some() {
        tell(Update::Judged(Judged::of(&results[0])));
    }
    Ok(())
}

fn is_described(problem: &Problem) -> bool {
    !matches!(Description::load(&problem.samples), Ok(None))
}

fn tell_of_large(problem: &str, large: &Large, tell: Tell) {
    let text = report::large::render(problem, large).join("\n");
    match large.failure() {
        Some(_) => tell(Update::FirstFailure(text)),
        None if text.is_empty() => {}
        None => tell(Update::Report(text)),
    }
    large.notes.iter().for_each(|note| tell_note(note, tell));
    constraints::tried(large).into_iter().for_each(|label| tell(Update::Large(label)));
    if let Some(LargeRun { verdict, .. }) = large.accusation() {
        let label = Label::new(style_of(*verdict), verdict.code(), "when large");
        tell(Update::Judged(Judged::failed(label)));
    }
}

impl From<Part> for Update {
    fn from(part: Part) -> Update {
        match part {
            Part::Report(text) | Part::Note(text) => Update::Report(text),
            Part::Diagnostics(text) => Update::Diagnostics(text),
        }
    }
}

/// For an event that needs none before it.
fn tell_of(event: &Event, tell: Tell) {
    RunReport::default().parts(event).into_iter().for_each(|part| tell(part.into()));
}

fn tell_note(note: &Note, tell: Tell) {
    tell(Update::Report(match note.fix {
        Some(Fix::Describe { .. }) => {
            format!(
                "{FAINT}Only the cases ran: the bounds are not known. `c` writes them down.{FAINT:#}"
            )
        }
        _ => notes::render(note),
    }));
}

impl Judged {
    fn of(result: &ProblemResult) -> Judged {
        let settings = result.would_gain_by();
        let loosening = (!settings.is_empty()).then_some(Fix::Loosen { problem: None, settings });
        Judged {
            label: label_of(result),
            passes: result.passed() && !result.cases.is_empty(),
            fix: loosening.or(result.error.as_ref().and_then(|error| error.fix.clone())),
            failed_case: result.first_failure().map(|case| case.name.clone()),
        }
    }

    fn failed(label: Label) -> Judged {
        Judged { label, passes: false, fix: None, failed_case: None }
    }
}

/// The first failed case's verdict, as a judge gives it.
fn label_of(result: &ProblemResult) -> Label {
    if result.diagnostics.is_some() {
        return Label::new(BAD, "CE", "does not compile");
    }
    if result.cases.is_empty() && result.error.is_none() {
        return Label::new(FAINT, "-", "no case");
    }
    let verdicts = || result.cases.iter().map(|case| case.verdict);
    let verdict = result.first_failure().map(|case| case.verdict).or(verdicts().min());
    let Some(verdict) = verdict.filter(|_| result.error.is_none()) else {
        return Label::new(BAD, "ERR", "not judged");
    };
    let passed = verdicts().filter(|verdict| verdict.passes()).count();
    let detail = format!("{passed}/{}, {} ms", result.cases.len(), result.slowest_ms());
    Label::new(style_of(verdict), verdict.code(), &detail)
}

/// First among small inputs, then among slow ones.
fn stress(workspace: &Workspace, problem: &Problem, tell: Tell) -> Result<()> {
    for (slow, seconds, title) in [(false, 10, "stress test"), (true, 15, "hunt for a timeout")] {
        let duration = Some(Duration::from_secs(seconds));
        let request = stress::Request { slow, duration, ..stress::Request::default() };
        let found = stress::run(workspace, problem, &request, &mut |event| match event {
            Event::Stage(stage) => {
                tell(Update::Activity(format!("{title}: {} (Esc stops)", printer::words(stage))))
            }
            event => tell_of(&event, tell),
        })?;
        let lines = report::stress::render(&found).join("\n");
        tell(Update::Report(format!("{STRONG}{title}{STRONG:#}\n{lines}")));
        if let Some(failure) = &found.failure {
            let verdict = failure.trial.outcome.verdict;
            let saved = failure.saved.as_ref().ok().map(|saved| saved.input.with_extension(""));
            let label = match saved {
                Some(_) => Label::new(style_of(verdict), verdict.code(), "under stress"),
                None => Label::new(UNSURE, &format!("{}?", verdict.code()), "under stress"),
            };
            let failed_case = saved.map(|path| files::file_name(&path));
            tell(Update::Judged(Judged { failed_case, ..Judged::failed(label) }));
        }
        if found.failure.is_some() || interrupt::requested() {
            break;
        }
    }
    Ok(())
}

fn submit(workspace: &Workspace, problem: &Problem, skips_proof: bool, tell: Tell) -> Result<()> {
    tell(Update::Activity("making the file, and proving it".into()));
    let usual = submit::Request {
        folds_to_fit: true,
        skips_proof,
        tries_large: true,
        ..submit::Request::default()
    };
    let mut destination = None;
    if submit::can_send(workspace, problem, None) {
        // A server that is down must not keep the file from the clipboard.
        match Destination::new(workspace, problem, &usual, None) {
            Ok(found) => destination = Some(found),
            Err(error) => {
                let why = notes::words(&Note::of_error(&error));
                tell_note(&Note::warning(format!("cannot send it: {why}")), tell)
            }
        }
    }
    destination.iter().flat_map(|it| &it.notes).for_each(|note| tell_note(note, tell));
    let request = destination.as_ref().map_or(&usual, |destination| &destination.request);
    let decision = submit::run(workspace, problem, request)?;
    interrupt::check()?;
    let submission = match decision {
        Ok(submission) => submission,
        Err(refusal) => {
            tell_of_refusal(&problem.name, &refusal, tell);
            return Ok(());
        }
    };
    let file = submission.save(workspace, problem)?;

    let name = visible(&problem.name);
    tell(Update::Report(format!("{STRONG}{name}{STRONG:#}: {}", visible(&submission.summary))));
    submission.large.iter().for_each(|large| tell_of_large(&problem.name, large, tell));
    submission.notes.iter().for_each(|note| tell_note(note, tell));
    tell(Update::Report(format!("File: {}", files::shown(&file.path))));
    tell(Update::Proved(Box::new(Proved {
        problem: problem.name.clone(),
        file,
        lacking_rust: submission.lacking_rust(),
        lacks_address: submission.lacks_address(),
        paste: Some(Destination::by_paste(workspace, problem)?),
        destination,
        is_unproved: skips_proof,
    })));
    Ok(())
}

fn tell_of_refusal(problem: &str, refusal: &Refusal, tell: Tell) {
    if let Cause::Large(large) = &refusal.cause {
        tell_of_large(problem, large, tell);
    }
    if let Cause::Case { case, outcome } = &refusal.cause {
        tell(Update::Diagnostics(details::render(case, outcome, None).join("\n")));
    }
    refusal.notes.iter().for_each(|note| tell_note(note, tell));
    tell(Update::Refused);
}
