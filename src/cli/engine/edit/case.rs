//! Adding one case to a problem.

use super::Draft;
use crate::model::problem::cases;
use crate::model::workspace::Workspace;
use crate::os::{files, interrupt};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub enum Name<'a> {
    Exactly(&'a str),
    /// This, followed by the first number that is free.
    Numbered(&'a str),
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
