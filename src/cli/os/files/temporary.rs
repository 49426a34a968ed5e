//! Temporary files and folders that do not pile up, even after `kill -9`. Each is held by a lock,
//! which the system gives up when its process dies. The next run deletes those that are not held.

use super::{file_name, shown};
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tempfile::NamedTempFile;

const PREFIX: &str = ".ojkit-tmp-";

/// Deleted, with all in it, when it is dropped.
pub struct TemporaryFolder {
    path: PathBuf,
    /// Windows cannot lock a folder, so a file beside it holds the lock.
    _holder: NamedTempFile,
}

impl TemporaryFolder {
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for TemporaryFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}

/// A new, empty folder in `parent`, which need not exist.
pub fn temporary_folder(parent: &Path) -> Result<TemporaryFolder> {
    let attempt = || -> io::Result<TemporaryFolder> {
        let holder = temporary_file(parent)?;
        let path = folder_held_by(holder.path());
        fs::create_dir(&path)?;
        Ok(TemporaryFolder { path, _holder: holder })
    };
    attempt().with_context(|| format!("cannot make a temporary folder in {}", shown(parent)))
}

pub fn is_temporary(name: &str) -> bool {
    name.starts_with(PREFIX)
}

fn folder_held_by(holder: &Path) -> PathBuf {
    holder.with_extension("d")
}

pub(super) fn temporary_file(parent: &Path) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    fs::create_dir_all(parent)?;
    // Once a run, or writing many files into one folder would take quadratic time.
    let is_first = SWEPT.lock().unwrap().insert(parent.into());
    if is_first {
        sweep(parent);
    }
    loop {
        let file =
            tempfile::Builder::new().prefix(PREFIX).make_in(parent, |at| File::create_new(at))?;
        // Where the file system has no locks, no sweep gets one either.
        let _ = file.as_file().lock();
        // Another run may have swept it before it was locked.
        if file.path().try_exists()? {
            return Ok(file);
        }
    }
}

/// Deletes the temporary files and folders that dead runs left in `parent`.
pub fn sweep(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let path = entry.path();
        if is_temporary(&file_name(&path))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(holder) = File::open(&path)
            && holder.try_lock().is_ok()
        {
            let folder = folder_held_by(&path);
            let _ = fs::remove_dir_all(&folder);
            // A dying compiler may still write there. The next sweep then tries again.
            if !folder.exists() {
                let _ = fs::remove_file(&path);
            }
        }
    }
}
