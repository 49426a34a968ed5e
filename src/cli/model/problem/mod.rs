//! A problem as plain data: its name, its settings and its cases.

pub mod cases;
pub mod config;
pub mod groups;
pub mod limits;
mod misnamed;
mod setting;
pub mod snapshot;
pub mod submissions;

pub use setting::Setting;

use crate::model::note::{Fix, Note};
use crate::model::solution::{Entry, Solution, Source};
use anyhow::{Context, Result};
use cases::Case;
use config::Config;
use std::path::{Path, PathBuf};

#[derive(Clone, Default)]
pub struct Problem {
    pub name: String,
    /// The folder of its cases and its problem.toml.
    pub samples: PathBuf,
    pub config: Config,
    pub cases: Vec<Case>,
    /// A warning for each file that looks like a part of a case, and is none.
    pub unjudged_files: Vec<Note>,
    /// What is judged unless another solution is named; usually the bin of the same name.
    pub default_source: Option<Source>,
}

impl Problem {
    pub fn load(name: &str, samples: &Path, default_source: Option<Source>) -> Result<Problem> {
        let (found, config) = (cases::find(samples)?, Config::load(samples)?);
        Ok(Problem {
            name: name.into(),
            samples: samples.into(),
            unjudged_files: misnamed::check(&found, &config)?
                .into_iter()
                .map(Note::warning)
                .collect(),
            config,
            cases: found.all,
            default_source,
        })
    }

    pub fn case(&self, name: &str) -> Option<&Case> {
        self.cases.iter().find(|case| case.name == name)
    }

    /// `source` as a solution of this problem.
    pub fn solution(&self, source: Source) -> Solution {
        let entry = match &self.config.function {
            Some(function) if source.rust_file().is_some() => Entry::Function(function.clone()),
            _ => Entry::Program,
        };
        Solution { source, entry }
    }

    pub fn default_solution(&self) -> Result<Solution> {
        let missing = || Note::error("it has no solution yet").with_fix(Fix::NameSolution);
        Ok(self.solution(self.default_source.clone().with_context(missing)?))
    }
}
