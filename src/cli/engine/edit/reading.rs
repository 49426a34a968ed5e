//! Starting a solution from its problem's description. A file that was edited is never touched.

use super::{Draft, problem};
use crate::model::description::{self, Description};
use crate::model::problem::config::{Arrays, Config};
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use crate::os::text::Hash;
use crate::rust::reading::{self, Library};
use anyhow::Result;
use std::path::{Path, PathBuf};

/// All comments, so that it describes nothing until it is edited.
pub const EXAMPLE: &str = include_str!("../../assets/templates/format.txt");

/// The description's path. It starts as the example.
pub fn add_description(workspace: &Workspace, samples: &Path) -> Result<PathBuf> {
    let (mut draft, path) = (workspace.draft_for(samples)?, samples.join(description::FILE));
    if !path.exists() {
        draft.create(&path, EXAMPLE.as_bytes())?;
    }
    draft.keep().map(|()| path)
}

/// For a source that has `template`'s imports.
pub fn library(workspace: &Workspace, config: &Config, template: &str) -> Library {
    let has_ours = template.contains("ojkit::");
    match config.arrays.or(workspace.settings.arrays) {
        Some(Arrays::Fixed) if has_ours => Library::OjkitFixed,
        _ if has_ours => Library::Ojkit,
        _ => Library::Proconio,
    }
}

/// Returns the bin if it got new reading code.
pub fn refresh(workspace: &Workspace, problem: &ProblemPaths) -> Result<Option<PathBuf>> {
    let (Some(source), Some(_)) = (problem.source_path(), &workspace.cargo) else {
        return Ok(None);
    };
    let mut draft = Draft::locking(&workspace.root)?;
    let is_new = refresh_within(workspace, &problem.samples, source, &mut draft)?;
    draft.keep()?;
    Ok(is_new.then(|| source.into()))
}

/// `refresh` as one step of a larger change. A description with a mistake changes nothing.
pub fn refresh_within(
    workspace: &Workspace,
    samples: &Path,
    source: &Path,
    draft: &mut Draft,
) -> Result<bool> {
    let (Ok(Some(description)), Ok(config)) = (Description::load(samples), Config::load(samples))
    else {
        return Ok(false);
    };
    let (text, template) = (files::read_text(source)?, problem::template(workspace)?);
    let heading = problem::heading(&config);
    let with_heading = |code: &str| problem::with_heading(&heading, code);
    // If this record is lost, the file counts as edited.
    let record = workspace.cache.join("started").join(Hash::of_path(source).to_string());
    let was_ours = files::read_text(&record).is_ok_and(|written| written == text);
    if text != template && text != with_heading(&template) && !was_ours {
        return Ok(false);
    }
    let filled = reading::fill(&template, &description, library(workspace, &config, &template));
    let Some(filled) = filled.map(|code| with_heading(&code)).filter(|filled| *filled != text)
    else {
        return Ok(false);
    };
    draft.edit(source, &filled)?;
    files::replace(&record, filled)?;
    Ok(true)
}
