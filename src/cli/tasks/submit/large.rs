//! After the proof: the solution on the largest inputs. They run on the build that `test` judges,
//! so a result that the live screen already has counts here too.

use super::setup::Setup;
use super::{Cause, Decision, Submission, tries};
use crate::engine::judge;
use crate::model::note::{Level, Note};
use crate::tasks::test::{self, LargeInputs};
use anyhow::Result;

pub fn run(mut setup: Setup, mut submission: Submission) -> Result<Decision> {
    let profile = Some(setup.profile.clone());
    let request = test::Request {
        options: judge::Options { profile, ..judge::Options::default() },
        checks_overflow: true,
        large: LargeInputs::Reused,
        ..test::Request::of(setup.problem.clone())
    };
    let Some(mut large) = test::run_one(setup.workspace, &request, &mut |_| {})?.large else {
        let text = "no large input was tried, since only the bundle passes the cases";
        submission.notes.push(Note::warning(text));
        return Ok(Ok(submission));
    };
    if let Some(failure) = large.accusation() {
        let (verdict, name) = (failure.verdict.code(), &failure.name);
        let reason =
            Note::error(format!("the solution gets {verdict} on the large input `{name}`"));
        return Ok(submission.refused(Cause::Large(large), vec![reason]));
    }
    let deep = large.runs.iter().find(|run| run.needs_stack);
    if let Some(note) = deep.and_then(|run| setup.bring_stack(&run.name)) {
        submission = match tries::run(setup)? {
            Ok(submission) => submission,
            refusal => return Ok(refusal),
        };
        submission.notes.push(note);
        large.runs.iter_mut().for_each(|run| run.needs_stack = false);
    }
    // What could not be tried refuses nothing.
    submission
        .notes
        .extend(large.notes.drain(..).map(|note| Note { level: Level::Warning, ..note }));
    Ok(Ok(Submission { large: Some(large), ..submission }))
}
