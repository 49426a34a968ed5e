//! Proving a bundle: compile it alone as the judge would, then judge it on the samples.

mod caller;
mod compiler;

pub use compiler::{Compiler, host_platform};

use super::Bundle;
use crate::judge::{self, Attempt, Event, Verdict};
use crate::problem::Problem;
use crate::problem::config::Mode;
use crate::report::details;
use crate::site::Profile;
use crate::solution::{Solution, Source};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail};

pub enum Proof {
    Holds { cases: usize, warnings: Vec<String> },
    DoesNotCompile(String),
    Fails { case: String, verdict: Verdict, details: Vec<String> },
}

pub fn prove(
    bundle: &Bundle,
    compiler: &Compiler,
    workspace: &Workspace,
    problem: &Problem,
    profile: &Profile,
) -> Result<Proof> {
    let mut problem = problem.clone();
    let mut text = bundle.text.clone();
    if let Some(function) = profile.function() {
        text += &caller::main_for(&text, function)?;
        problem.config.compare = Some(Mode::Json);
    }
    let folder =
        tempfile::TempDir::with_prefix("ojkit-proof-").context("cannot make a temporary folder")?;
    std::fs::write(folder.path().join(compiler::SOURCE), &text)?;
    let options = compiler.options(profile, &bundle.supplied, workspace)?;
    let executable = match compiler.compile(folder.path(), &options)? {
        Ok(executable) => executable,
        Err(diagnostics) => return Ok(Proof::DoesNotCompile(diagnostics)),
    };
    let mut warnings = compiler.doubts(folder.path(), &options, profile);
    let config = &problem.config;
    problem.cases.retain(|case| {
        config.interactor.is_some() || (case.answer.is_some() && !config.is_interactive())
    });
    if problem.cases.is_empty() {
        warnings.push("it was compiled but not run: there is no sample that can be judged".into());
        return Ok(Proof::Holds { cases: 0, warnings });
    }
    let solution = Solution::program(Source::Executable(executable));
    let attempt = Attempt { problem: &problem, solution: &solution };
    let mut failure = None;
    let result = judge::judge(workspace, attempt, &Default::default(), &mut |event| {
        if let Event::Case { case, outcome, .. } = event
            && !outcome.verdict.passes()
            && failure.is_none()
        {
            let (verdict, details) = (outcome.verdict, details::render(case, outcome, None)?);
            failure = Some(Proof::Fails { case: case.name.clone(), verdict, details });
        }
        Ok(())
    })?;
    if let Some(error) = result.error {
        bail!(error);
    }
    Ok(failure.unwrap_or(Proof::Holds { cases: result.cases.len(), warnings }))
}
