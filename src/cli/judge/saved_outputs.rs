//! Keeping whole the outputs that the screen cuts.

use super::{Attempt, Outcome, Verdict};
use crate::files;
use crate::solution::Source;
use crate::text::Fingerprint;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Once a problem's kept outputs pass this size, further ones are dropped.
const MAX_TOTAL: u64 = 512 * files::MIB;
/// An output within these is shown whole.
const SHORT_LINES: usize = 12;
const SHORT_COLUMNS: usize = 70;

fn is_short(path: &Path) -> Result<bool> {
    let start = files::read_part(path, 0, 4096)?;
    let lines: Vec<_> = start.split(|&byte| byte == b'\n').collect();
    Ok(lines.len() <= SHORT_LINES + 1 && lines.iter().all(|line| line.len() <= SHORT_COLUMNS))
}

pub struct SavedOutputs {
    folder: Option<PathBuf>,
    total: u64,
}

impl SavedOutputs {
    /// With no cargo package, files go to a temporary folder that is made on first need and left there.
    pub fn new(workspace: &Workspace, attempt: Attempt) -> SavedOutputs {
        let mut name = attempt.problem.name.clone();
        if let Source::File(path) = &attempt.solution.source {
            let print = Fingerprint::of_path(path);
            name += &format!(".{:08x}", print.0 as u32);
        }
        let folder = workspace.cargo.as_ref().map(|_| workspace.cache.join("output").join(name));
        if let Some(last_run) = &folder {
            let _ = fs::remove_dir_all(last_run);
        }
        SavedOutputs { folder, total: 0 }
    }

    pub fn save(&mut self, case: &str, outcome: &Outcome) -> Result<Option<PathBuf>> {
        if outcome.verdict == Verdict::Accepted
            || self.total > MAX_TOTAL
            || is_short(&outcome.output)?
        {
            return Ok(None);
        }
        self.total += files::size(&outcome.output);
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(files::temporary_folder("output")?.keep()),
        };
        let path = folder.join(format!("{case}.txt"));
        let kept = fs::create_dir_all(path.parent().unwrap_or(folder)).and_then(|()| {
            fs::hard_link(&*outcome.output, &path)
                .or_else(|_| fs::copy(&*outcome.output, &path).map(drop))
        });
        kept.with_context(|| format!("cannot write {}", files::shown(&path)))?;
        Ok(Some(path))
    }
}
