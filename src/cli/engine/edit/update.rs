//! Bringing the files that a release wrote into a workspace up to date.

use super::Draft;
use super::manifest::Manifest;
use super::release::{self, CHECKSUMS, LIBRARY};
use crate::model::workspace::cargo;
use crate::os::files;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub struct Change {
    pub path: PathBuf,
    pub action: Action,
    /// Where the file is now, if the user had changed it.
    pub copy: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Added,
    Updated,
    Deleted,
}

/// Updates the workspace around `start`. It does not ask cargo, so it also mends a library that
/// cargo cannot read.
pub fn update(start: &Path) -> Result<Vec<Change>> {
    let (root, manifest) = find_root(start)?;
    let mut draft = Draft::locking(root)?;
    let earlier = release::earlier_checksums(root);
    let mut update = Update { root, earlier: &earlier, draft: &mut draft, changes: Vec::new() };

    let mut current = release::library_files();
    for (name, _) in files::list(&root.join(LIBRARY), files::is_stray).unwrap_or_default() {
        let name = format!("{LIBRARY}/{name}");
        let was_released = earlier.iter().any(|line| line.ends_with(&format!(" {name}")));
        if was_released && !current.iter().any(|(kept, _)| *kept == name) {
            update.delete(&name)?;
        }
    }
    // `new --stress` adds the library alone to a project that `init` did not make.
    let is_from_init = manifest.dependency("dependencies", "ojkit").is_some()
        && ["insta", "serde_json"]
            .iter()
            .all(|n| manifest.dependency("dev-dependencies", n).is_some());
    for (name, content) in release::runner_files() {
        let runs_ojkit = |text: String| text.contains("ojkit") && text.contains("snapshot");
        if is_from_init || files::read_text(&root.join(&name)).is_ok_and(runs_ojkit) {
            current.push((name, content));
        }
    }
    for (name, content) in &current {
        update.write(name, content)?;
    }

    let changes = update.changes;
    let (list, checksums) = (root.join(CHECKSUMS), release::checksums());
    if files::read_text(&list).ok().as_ref() != Some(&checksums) {
        draft.replace(&list, checksums.as_bytes())?;
    }
    draft.keep()?;
    for change in changes.iter().filter(|change| change.action == Action::Deleted) {
        // This fails, as it should, unless the folder is empty now.
        let _ = change.path.parent().map(std::fs::remove_dir);
    }
    if changes.iter().any(|change| change.path.ends_with("Cargo.toml")) {
        cargo::refresh_lockfile(root);
    }
    Ok(changes)
}

fn find_root(start: &Path) -> Result<(&Path, Manifest)> {
    for folder in start.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()) {
        let manifest = Manifest::open(folder)?;
        let has_copy = ["dependencies", "dev-dependencies"].iter().any(|table| {
            let path = manifest.dependency(table, "ojkit").and_then(|d| d.get("path")?.as_str());
            path.is_some_and(|path| folder.join(path) == folder.join(LIBRARY))
        });
        if has_copy {
            return Ok((folder, manifest));
        }
    }
    bail!(
        "there is nothing to update: no Cargo.toml here or above takes the library from {LIBRARY}, as a workspace of ours does"
    )
}

struct Update<'a> {
    root: &'a Path,
    earlier: &'a [String],
    draft: &'a mut Draft,
    changes: Vec<Change>,
}

impl Update<'_> {
    fn write(&mut self, name: &str, content: &[u8]) -> Result<()> {
        let path = self.root.join(name);
        let (mut action, mut copy) = (Action::Added, None);
        if path.exists() {
            if self.checksum_line(name)? == release::checksum_line(name, content) {
                return Ok(());
            }
            (action, copy) = (Action::Updated, self.copy_if_changed(name)?);
        }
        release::write_file(&path, content, self.draft)?;
        self.changes.push(Change { path, action, copy });
        Ok(())
    }

    fn delete(&mut self, name: &str) -> Result<()> {
        let (path, copy) = (self.root.join(name), self.copy_if_changed(name)?);
        self.draft.delete(&path)?;
        self.changes.push(Change { path, action: Action::Deleted, copy });
        Ok(())
    }

    fn checksum_line(&self, name: &str) -> Result<String> {
        Ok(release::checksum_line(name, &files::read_part(&self.root.join(name), 0, u64::MAX)?))
    }

    fn copy_if_changed(&mut self, name: &str) -> Result<Option<PathBuf>> {
        if self.earlier.contains(&self.checksum_line(name)?) {
            return Ok(None);
        }
        let copy = super::free_path(&self.root.join(format!("{name}.orig")));
        self.draft.create(&copy, &files::read_part(&self.root.join(name), 0, u64::MAX)?)?;
        Ok(Some(copy))
    }
}
