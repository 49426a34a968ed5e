//! Keeping whole the outputs that the screen cuts.

use super::{Attempt, Outcome, Verdict};
use crate::model::solution::Source;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::text::Hash;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Once a problem's kept outputs pass this size, further ones are dropped.
const MAX_TOTAL: u64 = 512 * files::MIB;
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);
/// An output within these is shown whole.
const SHORT_LINES: usize = 12;
const SHORT_COLUMNS: usize = 70;

fn is_short(path: &Path) -> Result<bool> {
    let start = files::read_part(path, 0, 4096)?;
    let lines: Vec<_> = start.split(|&byte| byte == b'\n').collect();
    Ok(lines.len() <= SHORT_LINES + 1 && lines.iter().all(|line| line.len() <= SHORT_COLUMNS))
}

/// One folder for each problem and solution, which holds the outputs of its last run.
pub struct SavedOutputs {
    folder: PathBuf,
    total: u64,
}

impl SavedOutputs {
    pub fn new(workspace: &Workspace, attempt: &Attempt) -> SavedOutputs {
        let mut name = files::file_name(attempt.problem.name.as_ref());
        let file = match &attempt.solution.source {
            Source::File(path) => Some(path),
            _ => None,
        };
        // With no cargo package, all folders share one cache.
        if file.is_some() || workspace.cargo.is_none() {
            let source = file.map_or(0, |path| Hash::of_path(path).0);
            let hash = Hash::of_path(&attempt.problem.samples).with(&source.to_le_bytes());
            name += &format!(".{:08x}", hash.0 as u32);
        }
        let folder = workspace.cache.join("output").join(name);
        let _ = fs::remove_dir_all(&folder);
        SavedOutputs { folder, total: 0 }
    }

    pub fn save(&mut self, case: &str, outcome: &Outcome) -> Result<Option<PathBuf>> {
        if outcome.verdict == Verdict::Accepted
            || self.total > MAX_TOTAL
            || is_short(&outcome.output)?
        {
            return Ok(None);
        }
        if self.total == 0 {
            delete_old(&self.folder.with_file_name(""));
        }
        self.total += files::size(&outcome.output);
        let path = self.folder.join(format!("{case}.txt"));
        let is_linked = fs::create_dir_all(path.parent().unwrap_or(&self.folder))
            .and_then(|()| fs::hard_link(&*outcome.output, &path))
            .is_ok();
        // A cache that cannot be written must not cost the verdict.
        let is_kept = is_linked || files::create_from(&path, files::open(&outcome.output)?).is_ok();
        Ok(is_kept.then_some(path))
    }
}

/// No later run replaces the outputs of a problem or a file that is not judged again.
fn delete_old(all_outputs: &Path) {
    for folder in files::entries(all_outputs) {
        if files::modified(&folder).and_then(|at| at.elapsed().ok()) > Some(MAX_AGE) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
