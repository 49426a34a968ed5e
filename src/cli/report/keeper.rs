//! Keeping whole the outputs that the screen cuts.

use super::details;
use crate::files;
use crate::judge::{Outcome, Verdict};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Once a problem's kept outputs pass this size, further ones are dropped.
const MAX_TOTAL: u64 = 512 * files::MIB;

pub struct Keeper {
    folder: Option<PathBuf>,
    total: u64,
}

impl Keeper {
    /// With no `cache`, files go to a temporary folder that is made on first need and left there.
    pub fn new(cache: Option<&Path>, problem: &str) -> Keeper {
        let folder = cache.map(|cache| cache.join("output").join(problem));
        if let Some(last_run) = &folder {
            let _ = fs::remove_dir_all(last_run);
        }
        Keeper { folder, total: 0 }
    }

    pub fn keep(&mut self, case: &str, outcome: &Outcome) -> Result<Option<PathBuf>> {
        if outcome.verdict == Verdict::Accepted
            || self.total > MAX_TOTAL
            || details::is_short(&outcome.output)?
        {
            return Ok(None);
        }
        self.total += files::size(&outcome.output);
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self.folder.insert(tempfile::TempDir::with_prefix("ojkit-output-")?.keep()),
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
