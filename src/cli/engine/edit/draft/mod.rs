//! The one way to change a workspace: a set of changes that is undone as a whole unless it is
//! kept. If the process is killed, the next run undoes it.

mod journal;
mod together;

use crate::model::workspace::Workspace;
use crate::os::text::Hash;
use crate::os::{files, interrupt};
use anyhow::{Context, Result, ensure};
use journal::{Journal, Step};
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub struct Draft {
    journal: Journal,
    noted_folders: HashSet<PathBuf>,
    _lock: File,
}

/// Waits for a change that is under way around `start`, and undoes it if its run is dead. Call it
/// before reading the workspace, since half a change may leave a manifest that cargo cannot read.
pub fn settle(start: &Path) -> Result<()> {
    let is_top = |at: &&Path| at.join("Cargo.toml").is_file() || at.join("samples").is_dir();
    let root = start.ancestors().find(is_top).unwrap_or(start);
    if root.join(journal::FOLDER).exists() {
        let _lock = lock_folder(root)?;
        Journal::start(root)?;
    }
    Ok(())
}

impl Workspace {
    /// A draft for the problem in `samples`. Fails if that was renamed or removed since the
    /// workspace was read, because writing would bring its folder back.
    pub fn draft_for(&self, samples: &Path) -> Result<Draft> {
        if !samples.starts_with(&self.root) {
            fs::create_dir_all(samples).with_context(|| files::shown(samples))?;
            return Draft::locking(samples);
        }
        let draft = Draft::locking(&self.root)?;
        self.ensure_not_moved(samples)?;
        Ok(draft)
    }

    /// Call it while holding a draft.
    pub fn ensure_not_moved(&self, samples: &Path) -> Result<()> {
        if let Some(problem) = self.named(&files::file_name(samples)) {
            ensure!(
                problem.samples.exists() || problem.source_path().is_some_and(Path::exists),
                "`{}` was renamed or removed meanwhile",
                problem.name
            );
        }
        Ok(())
    }
}

impl Draft {
    /// Waits until no other run is changing the workspace at `root`. Whatever a change depends on
    /// must be read from the disk after this.
    pub fn locking(root: &Path) -> Result<Draft> {
        let lock = lock_folder(root)?;
        interrupt::listen();
        Ok(Draft { journal: Journal::start(root)?, noted_folders: HashSet::new(), _lock: lock })
    }

    fn folder(&mut self, path: &Path) -> Result<()> {
        self.note_folders(path)?;
        fs::create_dir_all(path)
            .with_context(|| format!("cannot make the folder {}", files::shown(path)))
    }

    /// Notes each folder that is missing on the way to `path`.
    fn note_folders(&mut self, path: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
        let missing: Vec<_> = path.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            if self.noted_folders.insert(folder.into()) {
                self.journal.note(Step::NewFolder(self.journal.relative(folder)))?;
            }
        }
        Ok(())
    }

    /// Fails if the file exists.
    pub fn create(&mut self, path: &Path, content: &[u8]) -> Result<()> {
        interrupt::check()?;
        ensure_absent(path)?;
        path.parent().map_or(Ok(()), |folder| self.folder(folder))?;
        self.journal.note_write(path, Some(Hash::of(content)))?;
        files::create(path, content)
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
        self.journal.note_write(path, Some(Hash::of(content)))?;
        files::replace(path, content)
    }

    pub fn delete(&mut self, path: &Path) -> Result<()> {
        self.journal.note_write(path, None)?;
        remove_file(path)
    }

    /// Moves a file or a folder. Fails if `to` is another one that exists.
    pub fn move_to(&mut self, from: &Path, to: &Path) -> Result<()> {
        ensure!(is_free_for(to, from), "{} exists", files::shown(to));
        to.parent().map_or(Ok(()), |folder| self.folder(folder))?;
        let [old, new] = [from, to].map(|path| self.journal.relative(path));
        self.journal.note(Step::Move { from: old, to: new })?;
        rename(from, to)
    }

    pub fn is_empty(&self) -> bool {
        self.journal.is_empty()
    }

    pub fn keep(mut self) -> Result<()> {
        self.journal.keep()
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // If it fails the journal stays, and the next run tries again and tells of it.
        let _ = self.journal.undo();
    }
}

/// Unlike `exists`, true for a link to nowhere.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn ensure_absent(path: &Path) -> Result<()> {
    ensure!(!is_there(path), "cannot write {}, which exists", files::shown(path));
    Ok(())
}

/// Where the file system ignores letter case, `A` exists as soon as `a` does.
fn is_free_for(place: &Path, newcomer: &Path) -> bool {
    !is_there(place) || (files::is_same(place, newcomer) && !place.is_symlink())
}

fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot move {} to {}", files::shown(from), files::shown(to)))
}

fn remove_file(path: &Path) -> Result<()> {
    fs::remove_file(path).with_context(|| format!("cannot delete {}", files::shown(path)))
}

/// A lock on the folder itself leaves no file behind, but not every system has those.
fn lock_folder(root: &Path) -> Result<File> {
    if let Ok(folder) = File::open(root)
        && folder.lock().is_ok()
    {
        return Ok(folder);
    }
    let real = root.canonicalize().with_context(|| files::shown(root))?;
    let name = Hash::of_path(&real);
    files::lock(&files::cache_folder().join(format!("locks/{name}")))
}
