//! The last step of the proof: the compiled file is judged on the problem's cases.

use crate::judge::{self, Attempt, Outcome, Runner, Verdict};
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::solution::{Solution, Source};
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::Path;

pub struct FailedCase {
    pub case: Case,
    pub verdict: Verdict,
    /// From a second run, so `None` if the failure did not come again.
    pub outcome: Option<Outcome>,
}

/// How many cases passed, or the first that did not.
pub fn judge(
    workspace: &Workspace,
    mut problem: Problem,
    executable: &Path,
) -> Result<Result<usize, Box<FailedCase>>> {
    let config = &problem.config;
    problem.cases.retain(|case| {
        config.interactor.is_some() || (case.answer.is_some() && !config.is_interactive())
    });
    if problem.cases.is_empty() {
        return Ok(Ok(0));
    }
    let solution = Solution::program(Source::Executable(executable.into()));
    let attempt = Attempt { problem: &problem, solution: &solution };
    let options = judge::Options::default();
    let prepared = judge::prepare(workspace, &[attempt], &options, &mut |_| Ok(()))?;
    let result = judge::run(workspace, &prepared, &options, &mut |_| Ok(()))?.remove(0);
    if let Some(error) = result.error {
        bail!(error);
    }
    let failed = result.cases.iter().find(|case| !case.verdict.passes());
    let case = failed.and_then(|failed| problem.cases.iter().find(|case| case.name == failed.name));
    let (Some(failed), Some(case), Ok(ready)) = (failed, case, &prepared[0].ready) else {
        return Ok(Ok(result.cases.len()));
    };
    let again = Runner::new()?.judge(&ready.built.program, &ready.rules, case)?;
    let outcome = Some(again).filter(|outcome| !outcome.verdict.passes());
    Ok(Err(Box::new(FailedCase { case: case.clone(), verdict: failed.verdict, outcome })))
}
