//! A problem's checker or interactor, as a short Rust program beside its cases.

use super::manifest::Manifest;
use super::{Draft, release, set};
use crate::model::problem::config::{self, Config};
use crate::model::problem::{Setting, cases};
use crate::model::workspace::Workspace;
use crate::os::files;
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
}

/// Writes the program and names it in problem.toml. Returns the files that are new.
pub fn add(
    workspace: &Workspace,
    name: &str,
    role: Role,
    draft: &mut Draft,
) -> Result<Vec<PathBuf>> {
    let cargo = workspace.cargo()?;
    let samples = workspace.samples(name);
    let config = Config::load(&samples)?;
    let (key, text, present) = match role {
        Role::Checker => {
            ("checker", include_str!("../../assets/templates/checker.rs"), config.checker)
        }
        Role::Interactor => {
            ("interactor", include_str!("../../assets/templates/interactor.rs"), config.interactor)
        }
    };
    let settings = files::shown(&samples.join(config::FILE));
    ensure!(present.is_none(), "{settings} has its [{key}] already");

    let mut added = Vec::new();
    let mut wanted = vec![(samples.join(format!("{key}.rs")), text)];
    if role == Role::Interactor && cases::find(&samples)?.all.is_empty() {
        wanted.push((samples.join("1.in"), "100 37\n"));
    }
    for (path, text) in wanted {
        if !path.exists() {
            draft.create(&path, text.as_bytes())?;
        }
        added.push(path);
    }
    let setting = Setting::new(&format!("{key}.source"), format!("{key}.rs"));
    set::set_within(workspace, &samples, &[setting], draft)?;
    let mut manifest = Manifest::open(&workspace.root)?;
    if let Some(folder) = release::add_library_for_helpers(cargo, &mut manifest, draft)? {
        manifest.save(draft)?;
        added.push(folder);
    }
    Ok(added)
}
