//! The one solution and case that `run` and `debug` work on.

use crate::model::problem::Problem;
use crate::model::problem::cases::{self, Case};
use crate::model::solution::Solution;
use crate::model::workspace::Workspace;
use crate::os::{files, text};
use crate::ui::here;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Subject {
    /// [default: the solution saved last]
    problem: Option<String>,
    /// A case, picked as by `test --case`, or an input file
    #[arg(value_name = "CASE")]
    input: Option<String>,
    /// The same as CASE
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    case: Option<String>,
    /// Build and run this file in place of the problem's solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Take the cases and problem.toml from this folder
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
}

impl Subject {
    pub fn find(&self) -> Result<(Workspace, Problem, Solution, Option<Case>)> {
        let mut case = self.input.as_deref().or(self.case.as_deref());
        let (workspace, problem) = match (&self.solution, &self.problem, &self.samples) {
            (Some(_), lone, Some(samples)) => {
                // There is no problem to name, so one word is the case.
                case = case.or(lone.as_deref());
                (here::folder()?, Problem::load("", samples, None)?)
            }
            (Some(_), None, None) => (here::workspace()?, Problem::default()),
            (_, name, samples) => {
                let workspace = here::workspace()?;
                let mut paths = super::one_problem(&workspace, name.as_deref())?;
                paths.samples = samples.clone().unwrap_or(paths.samples);
                (workspace, paths.load()?)
            }
        };
        let solution = match &self.solution {
            Some(path) => problem.solution(workspace.source_at(path)?),
            None => problem.default_solution()?,
        };
        let case = case.map(|name| case_of(name, &problem)).transpose()?;
        Ok((workspace, problem, solution, case))
    }
}

fn case_of(name: &str, problem: &Problem) -> Result<Case> {
    let stem = name.strip_suffix(".in").unwrap_or(name);
    if let Some(case) = problem.case(stem) {
        return Ok(case.clone());
    }
    let path = Path::new(name);
    if path.is_file() {
        let own = problem.cases.iter().find(|case| files::is_same(&case.input, path));
        return Ok(own.cloned().unwrap_or(Case::unnamed(path, None)));
    }
    match &cases::filter(problem.cases.clone(), &[name.into()])[..] {
        [case] => Ok(case.clone()),
        [] => {
            let hint = text::suggestion(name, problem.cases.iter().map(|case| &*case.name));
            bail!("{} has no case `{name}`{hint}", files::shown(&problem.samples))
        }
        several => {
            let names: Vec<_> = several.iter().map(|case| &*case.name).collect();
            bail!("`{name}` fits several cases: {}", text::shorten(&names.join(", "), 200))
        }
    }
}
