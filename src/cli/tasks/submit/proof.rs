//! The last step of the proof: the file goes through the test task.

use super::setup::Setup;
use super::{Cause, Decision, Submission};
use crate::engine::event::Event;
use crate::engine::judge::results::ProblemResult;
use crate::engine::judge::{self, Outcome, Verdict};
use crate::model::note::Note;
use crate::model::problem::Problem;
use crate::model::problem::config::CompareMode;
use crate::model::profile::{COMMON_STACK_MIB, Fact};
use crate::model::solution::Source;
use crate::os::text::{plural, visible};
use crate::tasks::test;
use anyhow::{Result, bail};

/// For a bundle, `compiler` completes "compiled with ...".
pub fn run(
    setup: &Setup,
    mut submission: Submission,
    program: Source,
    compiler: Option<&str>,
) -> Result<Decision> {
    let problem = as_judged(setup);
    if let Some(why) = why_it_cannot_run(&problem) {
        let reason = Note::error(format!("it compiles, but was never run: {why}"));
        return Ok(submission.refused(Cause::Other, vec![reason]));
    }
    let mut profile = setup.profile.clone();
    profile.stack_size.get_or_insert(Fact::Bare(COMMON_STACK_MIB));
    let request = test::Request {
        sources: vec![program],
        built_from: Some(problem.default_solution()?),
        options: judge::Options { profile: Some(profile), ..judge::Options::default() },
        checks_overflow: true,
        marks_solved: setup.request.marks_solved,
        ..test::Request::of(problem)
    };
    let mut failed = None;
    let result = test::run_one(setup.workspace, &request, &mut |event| match event {
        Event::Note(note) => submission.notes.push(note),
        Event::Case { case, outcome, .. } if !outcome.verdict.passes() => {
            failed.get_or_insert((case.clone(), outcome.clone()));
        }
        Event::Case { case, outcome, .. } => {
            let note = outcome.note().map(|note| Note::info(format!("{}: {note}", case.name)));
            submission.notes.extend(note);
        }
        _ => {}
    })?;

    if let Some(error) = result.error {
        bail!(error);
    }
    if let Some((case, outcome)) = failed {
        let (verdict, name) = (outcome.verdict.code(), visible(&case.name));
        let stack = about_stack(setup, &outcome);
        let file = compiler.map_or("alone, as the judge gets it, the file".into(), |compiler| {
            format!("built with {compiler}, the bundle")
        });
        let text = format!("{file} gets {verdict} on `{name}`{stack}");
        return Ok(submission.refused(Cause::Case { case, outcome }, vec![Note::error(text)]));
    }
    if let Some(case) = result.first_failure() {
        let text = format!("the solution overflows on `{}`: {}", visible(&case.name), case.message);
        return Ok(submission.refused(Cause::Other, vec![Note::error(text)]));
    }
    let made = compiler.map_or("as it is".into(), |compiler| format!("compiled with {compiler}"));
    submission.summary += &format!("; {made}; {}", counts(&result));
    Ok(Ok(submission))
}

fn why_it_cannot_run(problem: &Problem) -> Option<&'static str> {
    if problem.cases.is_empty() {
        return Some("the problem has no case");
    }
    let lacks_interactor = problem.config.is_interactive() && problem.config.interactor.is_none();
    lacks_interactor.then_some("the problem is interactive, and has no interactor")
}

fn about_stack(setup: &Setup, outcome: &Outcome) -> String {
    match setup.profile.stack_size.as_deref() {
        _ if !outcome.may_lack_stack() => String::new(),
        Some(mib) => format!(", with the judge's stack of {mib} MiB"),
        None => format!(", and the stack of {} is not known", setup.profile.name),
    }
}

fn counts(result: &ProblemResult) -> String {
    let ran = result.cases.iter().filter(|case| case.verdict == Verdict::Ran).count();
    match (result.cases.len() - ran, ran) {
        (passed, 0) => format!("passed {}", plural(passed, "sample")),
        (0, _) => format!("only ran on {}, with nothing to compare", plural(ran, "sample")),
        (passed, _) => format!("passed {}; {ran} more only ran", plural(passed, "sample")),
    }
}

/// No judge sends bad input, so a bundle need not refuse it as nicely as the solution does here.
fn as_judged(setup: &Setup) -> Problem {
    let mut problem = setup.problem.clone();
    let config = &mut problem.config;
    if config.function.is_none() && setup.function().is_some() {
        (config.function, config.compare) =
            (setup.function().map(String::from), Some(CompareMode::Json));
    }
    problem.cases.retain(|case| case.answer.is_some() || !config.is_bad_input(&case.name));
    problem
}
