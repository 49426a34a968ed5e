//! A set of changes to files that is undone as a whole unless it is kept.

use crate::text::Fingerprint;
use crate::{files, interrupt};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

enum Change {
    NewFolder(PathBuf),
    NewFile(PathBuf),
    Edit { path: PathBuf, before: Vec<u8> },
    Move { from: PathBuf, to: PathBuf },
}

pub struct Draft {
    changes: Vec<Change>,
    _lock: Option<File>,
}

impl Draft {
    pub fn new() -> Draft {
        interrupt::listen();
        Draft { changes: Vec::new(), _lock: None }
    }

    /// Waits until no other run is changing the workspace at `root`. Whatever a change depends on
    /// must be read from the disk after this.
    pub fn locking(root: &Path) -> Result<Draft> {
        let lock = lock_folder(root)?;
        let mut draft = Draft::new();
        draft._lock = Some(lock);
        Ok(draft)
    }

    pub fn folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
        let missing: Vec<_> = path.ancestors().take_while(is_missing).collect();
        // In `new/../other`, a folder comes to exist through one that was made before it.
        for folder in missing.into_iter().rev().filter(is_missing) {
            fs::create_dir(folder)
                .with_context(|| format!("cannot make the folder {}", files::shown(folder)))?;
            self.changes.push(Change::NewFolder(folder.into()));
        }
        Ok(())
    }

    /// Fails if the file exists.
    pub fn create(&mut self, path: &Path, content: impl Read) -> Result<()> {
        interrupt::check()?;
        path.parent().map_or(Ok(()), |folder| self.folder(folder))?;
        files::create_from(path, content)?;
        self.changes.push(Change::NewFile(path.into()));
        Ok(())
    }

    /// Keeps the file's CRLF line ends, if it has them.
    pub fn edit(&mut self, path: &Path, text: &str) -> Result<()> {
        let before = files::read_part(path, 0, u64::MAX)?;
        let is_crlf = memchr::memmem::find(&before, b"\r\n").is_some();
        self.replace(path, text.replace('\n', if is_crlf { "\r\n" } else { "\n" }).as_bytes())
    }

    /// Writes exactly `content`, whether the file exists or not.
    pub fn replace(&mut self, path: &Path, content: &[u8]) -> Result<()> {
        if !path.exists() {
            return self.create(path, content);
        }
        let before = files::read_part(path, 0, u64::MAX)?;
        files::replace(path, content)?;
        self.changes.push(Change::Edit { path: path.into(), before });
        Ok(())
    }

    pub fn delete(&mut self, path: &Path) -> Result<()> {
        let before = files::read_part(path, 0, u64::MAX)?;
        fs::remove_file(path).with_context(|| format!("cannot delete {}", files::shown(path)))?;
        self.changes.push(Change::Edit { path: path.into(), before });
        Ok(())
    }

    /// Moves a file or a folder. Fails if `to` is another one that exists.
    pub fn move_to(&mut self, from: &Path, to: &Path) -> Result<()> {
        // Where the file system ignores letter case, `A` exists as soon as `a` does.
        let is_respelt = files::is_same(from, to) && !to.is_symlink();
        ensure!(to.symlink_metadata().is_err() || is_respelt, "{} exists", files::shown(to));
        to.parent().map_or(Ok(()), |folder| self.folder(folder))?;
        fs::rename(from, to).with_context(|| {
            format!("cannot move {} to {}", files::shown(from), files::shown(to))
        })?;
        self.changes.push(Change::Move { from: from.into(), to: to.into() });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    pub fn keep(mut self) {
        self.changes.clear();
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for change in self.changes.drain(..).rev() {
            match change {
                Change::NewFolder(path) => _ = fs::remove_dir(path),
                Change::NewFile(path) => _ = fs::remove_file(path),
                Change::Edit { path, before } => _ = files::replace(&path, before),
                Change::Move { from, to } => _ = fs::rename(to, from),
            }
        }
    }
}

/// A lock on the folder itself leaves no file behind, but not every system has those.
fn lock_folder(root: &Path) -> Result<File> {
    if let Ok(folder) = File::open(root)
        && folder.lock().is_ok()
    {
        return Ok(folder);
    }
    let real = root.canonicalize().with_context(|| files::shown(root))?;
    let name = Fingerprint::of_path(&real);
    files::lock(&files::cache_folder().join(format!("locks/{name}")))
}
