//! Putting many new files into a folder so that whoever looks sees all of them or none.

use super::Draft;
use crate::os::process::platform;
use crate::os::{files, interrupt};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

impl Draft {
    /// Each name is a path inside `folder` at which no file is. Where the system cannot swap two
    /// folders, or `folder` is on another disk, the files arrive in their order.
    pub fn create_together<R: Read>(
        &mut self,
        folder: &Path,
        new: &[(String, impl Fn() -> Result<R>)],
    ) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let (staged, stand_in) =
            (self.journal.temp_file("new")?, self.journal.temp_file("stand-in")?);
        for (name, open) in new {
            interrupt::check()?;
            let (path, mut content) = (staged.join(name), open()?);
            fs::create_dir_all(path.parent().unwrap_or(&staged))
                .and_then(|()| io::copy(&mut content, &mut File::create_new(&path)?))
                .with_context(|| format!("cannot write {}", files::shown(&folder.join(name))))?;
        }
        self.folder(folder.parent().unwrap_or(folder))?;
        for (name, _) in new {
            let path = folder.join(name);
            super::ensure_absent(&path)?;
            self.note_folders(path.parent().unwrap_or(folder))?;
            self.journal.note_write(&path, Some(files::hash(&staged.join(name))?))?;
        }
        if !super::is_there(folder) && fs::rename(&staged, folder).is_ok() {
            return Ok(());
        }

        // A finished copy stands in while the folder is filled out of sight. The folder itself
        // then comes back, since shells and editors have it open.
        let real = folder.canonicalize().unwrap_or(folder.into());
        let is_swapped = link_all(&staged, &stand_in)
            .and_then(|()| link_all(&real, &stand_in))
            .and_then(|()| platform::swap(&real, &stand_in))
            .is_ok();
        let filled = if is_swapped { &stand_in } else { &real };
        for (name, _) in new {
            move_in(&staged.join(name), &filled.join(name))?;
        }
        if is_swapped {
            // If this fails the stand-in stays, and it holds the same.
            let _ = platform::swap(&real, &stand_in);
        }
        Ok(())
    }
}

/// Gives `to` a hard link to each file in `from`.
fn link_all(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if entry.file_type()?.is_dir() { link_all(&from, &to)? } else { fs::hard_link(from, to)? }
    }
    Ok(())
}

fn move_in(from: &Path, to: &Path) -> Result<()> {
    let moved = fs::create_dir_all(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to));
    // Only a copy gets to another disk.
    moved.or_else(|_| files::create_from(to, files::open(from)?))
}
