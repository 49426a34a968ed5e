//! From a solution in any language to a program that is built from today's sources, and that no
//! other run can change.

mod cargo;
mod compile;
mod java;
mod ledger;
mod make_rule;
mod side_package;
mod units;

use crate::process::Program;
use crate::solution::{Entry, Solution, Source};
use crate::text::Fingerprint;
use crate::workspace::Workspace;
use crate::workspace::cargo::CargoPackage;
use crate::{files, interrupt};
use anyhow::{Result, anyhow, bail};
use cargo::Target;
use std::sync::Arc;
use tempfile::TempDir;

#[derive(Clone, Default)]
pub struct Options {
    pub mode: Mode,
    pub features: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Mode {
    #[default]
    Release,
    /// Optimised, with overflow checks and debug assertions.
    Checked,
    /// The same checks with no optimisation, so that a debugger sees every local.
    Debug,
}

#[derive(Clone)]
pub struct Built {
    pub program: Program,
    /// Changes whenever the program does. `None` for a command, whose files we do not know.
    pub fingerprint: Option<Fingerprint>,
    /// The compiler's, safe to show, with colours.
    pub warnings: String,
    /// Where a debugger finds it, after this run too.
    pub executable: Option<std::path::PathBuf>,
    _private_folder: Option<Arc<TempDir>>,
}

impl Built {
    fn of(program: Program, fingerprint: Option<Fingerprint>) -> Built {
        let warnings = String::new();
        Built { program, fingerprint, warnings, executable: None, _private_folder: None }
    }
}

#[derive(Debug)]
pub struct CompileError {
    pub name: String,
    /// Safe to show, with colours.
    pub diagnostics: String,
}

impl std::fmt::Display for CompileError {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "`{}` does not compile", self.name)
    }
}

impl std::error::Error for CompileError {}

/// Hears the name of each program or crate that a compiler is, or just was, at work on.
pub type Progress<'a> = &'a mut dyn FnMut(&str);

pub fn build(workspace: &Workspace, solution: &Solution, options: &Options) -> Result<Built> {
    build_all(workspace, &[solution], options, &mut |_| {})?.remove(0)
}

/// One result for each solution, in order. The package's own targets share one run of cargo.
pub fn build_all(
    workspace: &Workspace,
    solutions: &[&Solution],
    options: &Options,
    progress: Progress,
) -> Result<Vec<Result<Built>>> {
    let targets: Vec<_> = solutions.iter().filter_map(|solution| cargo_target(solution)).collect();
    let mut from_cargo = Vec::new().into_iter();
    if !targets.is_empty() {
        from_cargo =
            cargo::build(workspace.cargo()?, None, &targets, options, progress)?.into_iter();
    }
    let mut all = Vec::new();
    for solution in solutions {
        interrupt::check()?;
        all.push(match cargo_target(solution) {
            Some(_) => from_cargo.next().unwrap_or_else(|| Err(anyhow!("cargo built nothing"))),
            None => build_alone(workspace, solution, options, progress),
        });
    }
    interrupt::check()?;
    Ok(all)
}

fn cargo_target(solution: &Solution) -> Option<Target> {
    match (&solution.source, &solution.entry) {
        (Source::Bin { name, .. }, Entry::Program) => Some(Target::bin(name)),
        (Source::Example { name, .. }, Entry::Program) => Some(Target::example(name)),
        _ => None,
    }
}

fn build_alone(
    workspace: &Workspace,
    solution: &Solution,
    options: &Options,
    progress: Progress,
) -> Result<Built> {
    if let Entry::Function(name) = &solution.entry {
        bail!("cannot call `{name}`");
    }
    let path = match &solution.source {
        Source::Command { line, folder: None } => {
            return Ok(Built::of(Program::parse(line)?, None));
        }
        Source::Command { line, folder: Some(folder) } => {
            return Ok(Built::of(Program::parse(line)?.in_folder(folder), None));
        }
        Source::Executable(path) => {
            return Ok(Built::of(Program::new(path), Some(files::fingerprint(path)?)));
        }
        Source::File(path) | Source::Bin { path, .. } | Source::Example { path, .. } => path,
    };
    if files::has_ending(path, "rs") && path.is_file() {
        let around = match &workspace.cargo {
            Some(_) => None,
            None => CargoPackage::around(path).ok().flatten(),
        };
        if let Some(package) = workspace.cargo.as_ref().or(around.as_ref())
            && side_package::is_needed(package, &files::read_text(path)?)
        {
            return side_package::build(package, path, &solution.source.name(), options, progress);
        }
    }
    compile::build(workspace, path, options, progress)
}
