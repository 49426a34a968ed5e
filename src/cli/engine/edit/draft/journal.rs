//! The steps of a draft. Each is written down before it is taken, so that the next run can take
//! back those of a run that was killed.

use crate::os::files;
use crate::os::text::Hash;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

/// At the workspace's top, and only while a change is unfinished.
pub const FOLDER: &str = ".ojkit-draft";
const STEPS: &str = "steps";

/// Paths start at the workspace's top, which may be moved before the next run.
#[derive(Serialize, Deserialize)]
pub enum Step {
    NewFolder(OsString),
    /// The hashes of the content; `None` for no file.
    Write {
        path: OsString,
        before: Option<u64>,
        after: Option<u64>,
    },
    Move {
        from: OsString,
        to: OsString,
    },
}

pub struct Journal {
    root: PathBuf,
    steps: Vec<Step>,
    /// `None` until there is something to write down.
    file: Option<File>,
}

impl Journal {
    /// The caller holds the lock on `root`, so a journal that lies there is a dead run's.
    pub fn start(root: &Path) -> Result<Journal> {
        let mut journal = Journal { root: root.into(), steps: Vec::new(), file: None };
        let folder = root.join(FOLDER);
        if !folder.exists() {
            return Ok(journal);
        }
        let text = fs::read(folder.join(STEPS)).unwrap_or_default();
        let mut lines = text.split(|&byte| byte == b'\n');
        if lines.next() == Some(identity(&folder).as_bytes()) {
            // A line that was cut off names a step that was never taken.
            journal.steps = lines.map_while(|line| serde_json::from_slice(line).ok()).collect();
        }
        let ended = if journal.was_built_on() { journal.keep() } else { journal.undo() };
        ended.with_context(|| {
            let folder = files::shown(&folder);
            format!("cannot take back an unfinished change; delete {folder} to leave it as it is")
        })?;
        Ok(journal)
    }

    /// Whether the user has since edited a file that the steps wrote. Undoing would lose that.
    fn was_built_on(&self) -> bool {
        let (mut paths, mut known) = (HashSet::new(), HashSet::new());
        for step in &self.steps {
            if let Step::Write { path, before, after } = step {
                paths.insert(self.root.join(path));
                known.extend([*before, *after].into_iter().flatten());
            }
        }
        paths.iter().any(|path| files::hash(path).is_ok_and(|now| !known.contains(&now.0)))
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// `path` as a step holds it.
    pub fn relative(&self, path: &Path) -> OsString {
        path.strip_prefix(&self.root).unwrap_or(path).into()
    }

    /// A path for files that are not in place yet, and go with the journal.
    pub fn temp_file(&mut self, purpose: &str) -> Result<PathBuf> {
        self.open()?;
        Ok(self.root.join(FOLDER).join(format!("{purpose}-{}", self.steps.len())))
    }

    fn open(&mut self) -> Result<&File> {
        let folder = self.root.join(FOLDER);
        let begin = || -> std::io::Result<File> {
            fs::create_dir(&folder)?;
            fs::write(folder.join(".gitignore"), "*\n")?;
            let mut file = File::create_new(folder.join(STEPS))?;
            file.write_all((identity(&folder) + "\n").as_bytes())?;
            Ok(file)
        };
        let file = self.file.take().map_or_else(begin, Ok);
        let file = file.with_context(|| format!("cannot write in {}", files::shown(&self.root)))?;
        Ok(self.file.insert(file))
    }

    pub fn note(&mut self, step: Step) -> Result<()> {
        let line = serde_json::to_string(&step)? + "\n";
        let written = self.open()?.write_all(line.as_bytes());
        written.with_context(|| format!("cannot write in {}", files::shown(&self.root)))?;
        self.steps.push(step);
        Ok(())
    }

    /// Notes that the file at `path` is about to get the content `after`, and copies what it has.
    pub fn note_write(&mut self, path: &Path, after: Option<Hash>) -> Result<()> {
        let mut before = None;
        if path.exists() {
            let content = files::read_part(path, 0, u64::MAX)?;
            let hash = Hash::of(&content).0;
            self.open()?;
            files::replace(&self.copy_of(hash), content)?;
            before = Some(hash);
        }
        let (path, after) = (self.relative(path), after.map(|hash| hash.0));
        self.note(Step::Write { path, before, after })
    }

    fn copy_of(&self, content: u64) -> PathBuf {
        self.root.join(FOLDER).join(format!("before-{}", Hash(content)))
    }

    /// It may meet a step that was never taken, or that a killed undo took back already.
    pub fn undo(&mut self) -> Result<()> {
        let mut swept = BTreeSet::new();
        while let Some(step) = self.steps.pop() {
            match step {
                Step::NewFolder(path) => _ = fs::remove_dir(self.root.join(path)),
                Step::Write { path, before, after } => {
                    let path = self.root.join(path);
                    if swept.insert(path.with_file_name("")) {
                        files::sweep(&path.with_file_name(""));
                    }
                    self.restore(&path, before, after)?;
                }
                Step::Move { from, to } => {
                    let (from, to) = (self.root.join(from), self.root.join(to));
                    if super::is_there(&to) && super::is_free_for(&from, &to) {
                        super::rename(&to, &from)?;
                    }
                }
            }
        }
        self.keep()
    }

    /// Leaves a file alone that holds anything but what the step wrote.
    fn restore(&self, path: &Path, before: Option<u64>, after: Option<u64>) -> Result<()> {
        let now = files::hash(path).ok().map(|hash| hash.0);
        if now != after || now == before {
            return Ok(());
        }
        match before {
            Some(content) => files::replace(path, fs::read(self.copy_of(content))?),
            None => super::remove_file(path),
        }
    }

    /// From the moment the list of steps is gone, the workspace stays as it is.
    pub fn keep(&mut self) -> Result<()> {
        let folder = self.root.join(FOLDER);
        self.file = None;
        if folder.join(STEPS).exists() && !folder.is_symlink() {
            super::remove_file(&folder.join(STEPS))?;
        }
        self.steps.clear();
        let _ = fs::remove_dir_all(folder);
        Ok(())
    }
}

/// What no clone or archive can bring along, so that a stranger's list of steps is not followed.
fn identity(folder: &Path) -> String {
    format!("{:?}", folder.metadata().and_then(|about| about.created()).ok())
}
