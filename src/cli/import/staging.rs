//! A problem's files are written to a hidden folder and then moved into place, so that an import
//! that is killed leaves no problem with half of its cases.

use super::archive::Content;
use crate::{files, interrupt};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// Takes back all that it wrote, unless it is kept.
pub struct Staging {
    hidden: PathBuf,
    target: PathBuf,
    names: Vec<String>,
    placed: Vec<PathBuf>,
}

impl Staging {
    pub fn new(target: &Path) -> Staging {
        let hidden = target.with_file_name(format!(".importing-{}", files::file_name(target)));
        // It is left from an import that was killed.
        let _ = fs::remove_dir_all(&hidden);
        Staging { hidden, target: target.into(), names: Vec::new(), placed: Vec::new() }
    }

    /// `name` is a safe relative path at which the target has no file.
    pub fn add(&mut self, name: &str, content: &Content) -> Result<()> {
        interrupt::check()?;
        let path = self.hidden.join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(&self.hidden))?;
            anyhow::Ok(std::io::copy(&mut content.open()?, &mut File::create_new(&path)?)?)
        };
        write()
            .with_context(|| format!("cannot write {}", files::shown(&self.target.join(name))))?;
        self.names.push(name.into());
        Ok(())
    }

    pub fn place(&mut self) -> Result<()> {
        if self.names.is_empty() {
            return Ok(());
        }
        if !self.target.exists() {
            return self.rename(self.hidden.clone(), self.target.clone());
        }
        for name in std::mem::take(&mut self.names) {
            // A folder that is new moves as a whole, with the first of its files.
            let mut parts = Path::new(&name).ancestors().collect::<Vec<_>>().into_iter().rev();
            if let Some(new) = parts.find(|part| !self.target.join(part).exists()) {
                self.rename(self.hidden.join(new), self.target.join(new))?;
            }
        }
        Ok(())
    }

    fn rename(&mut self, from: PathBuf, to: PathBuf) -> Result<()> {
        // The target may be a link to another disk, where only a copy gets to.
        if fs::rename(&from, &to).is_err() {
            if from.is_dir() {
                for (name, path) in files::list(&from, |_| false)? {
                    self.rename(path, to.join(name))?;
                }
                return Ok(());
            }
            files::create_from(&to, files::open(&from)?)?;
        }
        self.placed.push(to);
        Ok(())
    }

    pub fn keep(mut self) {
        self.placed.clear();
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        for path in self.placed.iter().chain([&self.hidden]) {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
        }
    }
}
