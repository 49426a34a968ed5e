//! Proving a bundle: compile it alone as the judge would, then judge it on the samples.

mod caller;
mod compiler;

pub use compiler::{Compiler, host_platform};

use super::Bundle;
use super::profile::Profile;
use crate::judge::{Outcome, Rules, pool};
use crate::process::Program;
use crate::project::cases::{self, Case};
use crate::project::config::{Config, Mode};
use crate::project::{Problem, Project};
use anyhow::{Context, Result};

pub enum Proof {
    Holds { cases: usize, warnings: Vec<String> },
    DoesNotCompile(String),
    Fails(Case, Box<Outcome>),
}

pub fn prove(
    bundle: &Bundle,
    compiler: &Compiler,
    project: &Project,
    problem: &Problem,
    profile: &Profile,
) -> Result<Proof> {
    let mut config = Config::load(&problem.samples)?;
    let mut text = bundle.text.clone();
    if let Some(function) = profile.function() {
        text += &caller::main_for(&text, function)?;
        config.compare = Some(Mode::Json);
    }
    let folder =
        tempfile::TempDir::with_prefix("ojkit-proof-").context("cannot make a temporary folder")?;
    std::fs::write(folder.path().join(compiler::SOURCE), &text)?;
    let options = compiler.options(profile, &bundle.supplied, project)?;
    let executable = match compiler.compile(folder.path(), &options)? {
        Ok(executable) => executable,
        Err(diagnostics) => return Ok(Proof::DoesNotCompile(diagnostics)),
    };
    let mut warnings = compiler.doubts(folder.path(), &options, profile);
    let mut cases = cases::find(&problem.samples)?.all;
    cases.retain(|case| {
        config.interactor.is_some() || (case.answer.is_some() && !config.is_interactive())
    });
    if cases.is_empty() {
        warnings.push("it was compiled but not run: there is no sample that can be judged".into());
        return Ok(Proof::Holds { cases: 0, warnings });
    }
    let rules = Rules::new(&config, &problem.samples, Some(&project.cache), 1)?;
    let mut failure = None;
    pool::judge_all(
        pool::usual_jobs(),
        &Program::new(executable),
        &rules,
        &cases,
        |case, outcome| {
            if !outcome.verdict.passes() && failure.is_none() {
                failure = Some(Proof::Fails(case.clone(), Box::new(outcome)));
            }
            Ok(())
        },
    )?;
    Ok(failure.unwrap_or(Proof::Holds { cases: cases.len(), warnings }))
}
