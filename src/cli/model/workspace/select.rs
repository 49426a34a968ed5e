//! Choosing the problems that a command works on.

use super::names::{Names, only_one};
use super::{ProblemPaths, Workspace};
use crate::model::note::{Fix, Note};
use crate::model::problem::config::is_unsolved;
use crate::os::files;
use crate::os::text::natural_order;
use anyhow::{Context, Result, bail};
use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

/// The name of the solution that was saved last.
pub const SAVED_LAST: &str = ".";

/// Takes out the problems that a run over the whole workspace leaves alone, and returns their names.
pub fn take_unsolved(problems: &mut Vec<ProblemPaths>) -> Vec<String> {
    let unsolved = problems.extract_if(.., |problem| is_unsolved(&problem.samples));
    unsolved.map(|problem| problem.name).collect()
}

impl Workspace {
    /// The one problem that `name` stands for. docs/workspaces.md lists the kinds of name.
    pub fn problem(&self, name: &str) -> Result<ProblemPaths> {
        only_one(name, Names::new(self).resolve(name)?)
    }

    /// For a command that also takes new names: `.`, a path or a letter, but no prefix or glob.
    pub fn problem_unless_new(&self, name: &str) -> Result<Option<ProblemPaths>> {
        let is_letter = || {
            let latest = self.contests().pop().map_or(Vec::new(), |contest| contest.members);
            latest.iter().any(|member| member.letter.eq_ignore_ascii_case(name))
        };
        if name == SAVED_LAST || is_letter() {
            return self.problem(name).map(Some);
        }
        Ok(self.problem(name).ok().filter(|_| name.contains(['/', '\\'])))
    }

    /// The named problems; with no names, every one that has a samples folder.
    pub fn select(&self, names: &[String]) -> Result<Vec<ProblemPaths>> {
        let mut problems = Vec::new();
        if !names.is_empty() {
            let (known, mut seen) = (Names::new(self), HashSet::new());
            for name in names {
                problems.extend(known.resolve(name)?);
            }
            problems.retain(|problem| seen.insert(problem.name.clone()));
            return Ok(problems);
        }
        problems.extend(self.problems.iter().filter(|problem| problem.samples.is_dir()).cloned());
        if problems.is_empty() {
            self.cargo()?;
            let text =
                format!("no bin has a folder in {}", files::shown(&self.root.join("samples")));
            bail!(Note::error(text).with_fix(Fix::AddProblem));
        }
        Ok(problems)
    }

    /// The problem with exactly this name.
    pub fn named(&self, name: &str) -> Option<&ProblemPaths> {
        let at = self.problems.binary_search_by(|problem| natural_order(&problem.name, name));
        Some(&self.problems[at.ok()?])
    }

    pub fn saved_last(&self) -> Result<ProblemPaths> {
        if self.problems.is_empty() {
            self.cargo()?;
        }
        let dated = self.problems.iter().filter_map(|problem| Some((problem.saved_at()?, problem)));
        let latest = dated.max_by_key(|(saved_at, _)| *saved_at);
        Ok(latest.context("no problem has a solution yet; name a problem")?.1.clone())
    }
}

impl ProblemPaths {
    /// The solution's file, or its folder if it is `NAME/main.rs`.
    pub fn own_sources(&self) -> Option<&Path> {
        let path = self.source_path()?;
        let has_folder = path.ends_with(Path::new(&self.name).join("main.rs"));
        if has_folder { path.parent() } else { Some(path) }
    }

    fn saved_at(&self) -> Option<SystemTime> {
        let own = self.own_sources()?;
        if !own.is_dir() {
            return files::modified(own);
        }
        let sources = files::list(own, files::is_stray).ok()?;
        sources.iter().filter_map(|(_, path)| files::modified(path)).max()
    }
}
