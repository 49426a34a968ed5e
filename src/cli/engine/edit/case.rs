//! Adding one case to a problem, and taking one out.

use super::Draft;
use super::moves::REMOVED;
use crate::model::description::Description;
use crate::model::note::{Level, Note};
use crate::model::problem::cases::{self, Case};
use crate::model::problem::config::Config;
use crate::model::problem::snapshot;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::{files, interrupt};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub enum Name<'a> {
    Exactly(&'a str),
    /// This, followed by the first number that is free.
    Numbered(&'a str),
}

pub struct Saved {
    pub input: PathBuf,
    /// The samples held this case already.
    pub was_known: bool,
    pub has_answer: bool,
}

/// For a case that we found. Its name is `prefix` and a number.
pub fn add_unless_known(
    workspace: &Workspace,
    samples: &Path,
    prefix: &str,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<Saved> {
    let holds = |path: &Path, bytes: &[u8]| {
        files::size(path) == bytes.len() as u64 && std::fs::read(path).is_ok_and(|it| it == bytes)
    };
    let is_twin = |case: &Case| {
        let has_answer = |ours| case.answer.as_deref().is_some_and(|its| holds(its, ours));
        holds(&case.input, input) && answer.is_none_or(has_answer)
    };
    if let Some(twin) = cases::find(samples).unwrap_or_default().all.into_iter().find(is_twin) {
        return Ok(Saved { input: twin.input, was_known: true, has_answer: twin.answer.is_some() });
    }
    let input = add(workspace, samples, Name::Numbered(prefix), input, answer)?;
    Ok(Saved { input, was_known: false, has_answer: answer.is_some() })
}

/// Returns the path of the new input.
pub fn add(
    workspace: &Workspace,
    samples: &Path,
    name: Name,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    // What was found or pasted is kept also after Ctrl-C.
    interrupt::shielded(|| write(workspace.draft_for(samples)?, samples, name, input, answer))
}

fn write(
    mut draft: Draft,
    samples: &Path,
    name: Name,
    input: &[u8],
    answer: Option<&[u8]>,
) -> Result<PathBuf> {
    let name = match name {
        Name::Exactly(name) => ensure_free(samples, name).map(|()| name.to_string())?,
        Name::Numbered(prefix) => cases::free_name(samples, prefix),
    };
    if let Some(answer) = answer {
        draft.create(&samples.join(format!("{name}.out")), answer)?;
    }
    // The input comes last, since it makes the case exist.
    let path = samples.join(format!("{name}.in"));
    draft.create(&path, input)?;
    draft.keep()?;
    Ok(path)
}

pub fn ensure_free(samples: &Path, name: &str) -> Result<()> {
    let is_taken = cases::is_taken(samples, name);
    ensure!(!is_taken, "{} has a case `{name}` already", files::shown(samples));
    Ok(())
}

/// Why the description refuses a case that was just added. It stays, since either may be wrong.
pub fn objection(samples: &Path, path: &Path, input: &str) -> Option<Note> {
    let name = files::file_name(&path.with_extension(""));
    if Config::load(samples).is_ok_and(|config| config.is_bad_input(&name)) {
        return None;
    }
    let objection = match Description::load(samples) {
        Ok(description) => description?.check(input.as_bytes()).err()?.in_file(path),
        Err(error) => Note::of_error(&error.context("the case was not checked")),
    };
    Some(Note { level: Level::Warning, ..objection })
}

/// Moves a case with its snapshot to where removed problems go, and returns that folder.
pub fn remove(workspace: &Workspace, problem: &ProblemPaths, case: &Case) -> Result<PathBuf> {
    let mut draft = workspace.draft_for(&problem.samples)?;
    let name = format!("{}-{}", problem.name, case.name.replace('/', "-"));
    let folder = super::free_path(&workspace.root.join(REMOVED).join(name));
    let snapshot = Some(snapshot::path(&problem.samples, &case.name)).filter(|path| path.exists());
    for path in [&case.input].into_iter().chain(&case.answer).chain(&snapshot) {
        draft.move_to(path, &folder.join(files::file_name(path)))?;
    }
    draft.keep().map(|()| folder)
}
