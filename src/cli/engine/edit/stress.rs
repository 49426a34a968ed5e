//! A problem's generator and reference. They are cargo examples, so that each problem stays one bin.

use super::manifest::Manifest;
use super::{Draft, release};
use crate::model::description::Description;
use crate::model::note::Note;
use crate::model::workspace::Workspace;
use crate::os::files;
use anyhow::Result;
use std::path::PathBuf;

pub const FOLDER: &str = "src/stress";
pub const ROLES: [(&str, &str); 2] = [
    ("generator", include_str!("../../assets/templates/generator.rs")),
    ("reference", include_str!("../../assets/templates/reference.rs")),
];

/// Adds the generators and references that are missing, and returns their paths. A complete
/// description is generator enough.
pub fn add(workspace: &Workspace, names: &[String], draft: &mut Draft) -> Result<Vec<PathBuf>> {
    let cargo = workspace.cargo()?;
    let (mut manifest, mut added) = (Manifest::open(&workspace.root)?, Vec::new());
    for name in names {
        let description = Description::load(&workspace.samples(name)).unwrap_or_default();
        let is_described = description.is_some_and(|it| it.gaps().is_empty());
        for (role, text) in
            ROLES.into_iter().filter(|(role, _)| !is_described || *role != "generator")
        {
            let (example, relative) =
                (format!("{name}-{role}"), format!("{FOLDER}/{name}/{role}.rs"));
            let known = workspace.example(&example);
            let known = known.as_ref().and_then(|source| source.path());
            let path = known.map_or(workspace.root.join(&relative), PathBuf::from);
            let is_listed = known.is_some() || manifest.has_target("example", &example);
            if is_listed && path.exists() {
                continue;
            }
            if !path.exists() {
                draft.create(&path, text.as_bytes())?;
            }
            if !is_listed {
                manifest.add_target("example", &example, &relative)?;
            }
            added.push(path);
        }
    }
    if !added.is_empty() {
        added.extend(release::add_library_for_helpers(cargo, &mut manifest, draft)?);
    }
    manifest.save(draft)?;
    Ok(added)
}

/// Takes out of Cargo.toml, and out of `workspace`, each generator or reference whose file was
/// deleted: `cargo test` builds nothing while one is listed. Returns a note for each.
pub fn drop_deleted(workspace: &mut Workspace) -> Result<Vec<Note>> {
    let Some(cargo) = &mut workspace.cargo else { return Ok(Vec::new()) };
    let is_deleted = |target: &mut cargo_metadata::Target| {
        let role = target.name.rsplit('-').next();
        target.is_example()
            && ROLES.iter().any(|(known, _)| role == Some(known))
            && target.src_path.starts_with(cargo.root.join(FOLDER))
            && !target.src_path.exists()
    };
    let deleted: Vec<_> = cargo.package.targets.extract_if(.., is_deleted).collect();
    if deleted.is_empty() {
        return Ok(Vec::new());
    }
    let mut draft = Draft::locking(&cargo.root)?;
    let (mut manifest, mut notes) = (Manifest::open(&cargo.root)?, Vec::new());
    for target in deleted {
        manifest.remove_target("example", &target.name);
        let path = files::shown(target.src_path.as_ref());
        notes.push(Note::info(format!(
            "{path} is gone, so `{}` was taken out of Cargo.toml",
            target.name
        )));
    }
    manifest.save(&mut draft)?;
    draft.keep()?;
    Ok(notes)
}
