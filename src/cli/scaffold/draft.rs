//! A set of changes to files that is undone as a whole unless it is kept.

use crate::{files, interrupt};
use anyhow::{Context, Result};
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

enum Change {
    NewFolder(PathBuf),
    NewFile(PathBuf),
    Edit { path: PathBuf, before: Vec<u8> },
}

pub struct Draft(Vec<Change>);

impl Draft {
    pub fn new() -> Draft {
        interrupt::listen();
        Draft(Vec::new())
    }

    pub fn folder(&mut self, path: &Path) -> Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.is_dir();
        let missing: Vec<_> = path.ancestors().take_while(is_missing).collect();
        // In `new/../other`, a folder comes to exist through one that was made before it.
        for folder in missing.into_iter().rev().filter(is_missing) {
            fs::create_dir(folder)
                .with_context(|| format!("cannot make the folder {}", files::shown(folder)))?;
            self.0.push(Change::NewFolder(folder.into()));
        }
        Ok(())
    }

    /// Fails if the file exists.
    pub fn create(&mut self, path: &Path, content: impl Read) -> Result<()> {
        interrupt::check()?;
        path.parent().map_or(Ok(()), |folder| self.folder(folder))?;
        files::create_from(path, content)?;
        self.0.push(Change::NewFile(path.into()));
        Ok(())
    }

    /// Keeps the file's CRLF line ends, if it has them.
    pub fn edit(&mut self, path: &Path, text: &str) -> Result<()> {
        let before = files::read_part(path, 0, u64::MAX)?;
        let is_crlf = memchr::memmem::find(&before, b"\r\n").is_some();
        files::replace(path, text.replace('\n', if is_crlf { "\r\n" } else { "\n" }))?;
        self.0.push(Change::Edit { path: path.into(), before });
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        for change in self.0.drain(..).rev() {
            match change {
                Change::NewFolder(path) => _ = fs::remove_dir(path),
                Change::NewFile(path) => _ = fs::remove_file(path),
                Change::Edit { path, before } => _ = files::replace(&path, before),
            }
        }
    }
}
