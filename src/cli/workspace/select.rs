//! From what the user typed to problems.

use super::{ProblemPaths, Workspace};
use crate::files;
use crate::text::suggestion;
use anyhow::{Result, bail};
use std::path::Path;

impl Workspace {
    /// `name` may also be the path of the solution or of its samples, as a shell completes it.
    pub fn problem(&self, name: &str) -> Result<ProblemPaths> {
        if let Some(problem) = self.problems.iter().find(|problem| problem.name == name) {
            return Ok(problem.clone());
        }
        let path = Path::new(name);
        if path.exists() {
            for problem in &self.problems {
                let is_source = problem.source_path().is_some_and(|own| files::is_same(own, path));
                if is_source || files::is_same(&problem.samples, path) {
                    return Ok(problem.clone());
                }
            }
        }
        // With no bin it can still be judged, through --solution.
        for samples in self.orphaned_samples() {
            if files::file_name(&samples) == name {
                return Ok(ProblemPaths { name: name.into(), samples, source: None });
            }
        }
        if self.problems.is_empty() {
            self.cargo()?;
        }
        let hint = suggestion(name, self.problems.iter().map(|p| p.name.as_str()));
        let hint = if hint.is_empty() { "; `ojkit list` shows them all" } else { &hint };
        bail!("there is no problem `{name}`{hint}")
    }

    /// The named problems; with no names, every one that has a samples folder.
    pub fn select(&self, names: &[String]) -> Result<Vec<ProblemPaths>> {
        if !names.is_empty() {
            return names.iter().map(|name| self.problem(name)).collect();
        }
        let mut problems = self.problems.clone();
        problems.retain(|problem| problem.samples.is_dir());
        if problems.is_empty() {
            self.cargo()?;
            bail!(
                "no bin has a folder in {}; add a problem with `ojkit new NAME` or `ojkit import PATH`",
                files::shown(&self.root.join("samples"))
            );
        }
        Ok(problems)
    }
}
