//! The workspace around the current folder.

use crate::model::note::{Fix, Note};
use crate::model::workspace::Workspace;
use crate::ui::report;
use anyhow::Result;
use std::env::current_dir;

pub fn workspace() -> Result<Workspace> {
    let workspace = quiet_workspace()?;
    outdated_library(&workspace).iter().for_each(report::tell);
    Ok(workspace)
}

/// For a command that has found it once already.
pub fn quiet_workspace() -> Result<Workspace> {
    let here = current_dir()?;
    crate::engine::edit::settle(&here)?;
    Workspace::around(&here)
}

/// For a run that can do without the project, if cargo cannot read it.
pub fn workspace_or_folder() -> Result<Workspace> {
    quiet_workspace().or_else(|_| folder())
}

/// For a run whose flags name all that it needs.
pub fn folder() -> Result<Workspace> {
    Workspace::without_cargo(&current_dir()?)
}

pub fn outdated_library(workspace: &Workspace) -> Option<Note> {
    let version = workspace.cargo.as_ref()?.outdated_library()?;
    Some(
        Note::info(format!("this workspace has the library of ojkit {version}"))
            .with_fix(Fix::Update),
    )
}
