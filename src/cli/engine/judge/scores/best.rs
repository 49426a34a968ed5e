//! The best score that each case has had, kept beside the cases.

use crate::engine::judge::{Outcome, Verdict};
use crate::model::problem::cases::Case;
use crate::model::problem::config::Objective;
use crate::os::files;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Hidden, so that writing it does not wake `--watch`.
const FILE: &str = ".best-scores.json";

/// Both ends are kept, so that nothing is lost when the objective is stated later.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Record {
    /// Of the input. A case that changes starts anew.
    #[serde(rename = "fingerprint")]
    hash: String,
    highest: f64,
    lowest: f64,
}

type Records = BTreeMap<String, Record>;

/// A case's score beside the best that it had before this run.
#[derive(Clone, Copy)]
pub struct Standing {
    pub best: f64,
    /// `Greater` for a new best.
    pub order: Ordering,
    /// 100 is as good as the best, and more is better. `None` unless both scores are above 0.
    pub percent: Option<f64>,
}

pub struct BestScores {
    path: PathBuf,
    objective: Objective,
    /// Read when the first score comes.
    earlier: Option<Records>,
    new: Records,
}

impl BestScores {
    pub fn new(samples: &Path, objective: Objective) -> BestScores {
        BestScores { path: samples.join(FILE), objective, earlier: None, new: Records::new() }
    }

    /// Notes the case's score. `None` if it has had none before.
    pub fn enter(&mut self, case: &Case, outcome: &Outcome) -> Result<Option<Standing>> {
        let score = outcome.score.filter(|_| outcome.verdict == Verdict::Accepted);
        if score.is_none() && outcome.verdict.passes() {
            return Ok(None);
        }
        let earlier = match &self.earlier {
            Some(earlier) => earlier,
            None => self.earlier.insert(read(&self.path)?),
        };
        let known = earlier.get(&case.name);
        if score.is_none() && known.is_none() {
            return Ok(None);
        }
        let hash = files::hash(&case.input)?.to_string();
        let known = known.filter(|record| record.hash == hash);
        if let Some(score) = score {
            let record = Record { hash, highest: score, lowest: score };
            self.new.insert(case.name.clone(), record);
        }
        let Some(known) = known else { return Ok(None) };
        let best = if self.objective == Objective::Max { known.highest } else { known.lowest };
        let Some(score) = score else {
            return Ok(Some(Standing { best, order: Ordering::Less, percent: Some(0.0) }));
        };
        let (more, less) =
            if self.objective == Objective::Max { (score, best) } else { (best, score) };
        let percent = (more > 0.0 && less > 0.0).then(|| 100.0 * more / less);
        Ok(Some(Standing { best, order: more.total_cmp(&less), percent }))
    }

    /// Reads the file anew, since another run may have written it meanwhile.
    pub fn save(self, lock: &Path) -> Result<()> {
        // Writing would bring back the folder of a problem that was renamed during the run.
        if self.new.is_empty() || !self.path.parent().is_some_and(Path::is_dir) {
            return Ok(());
        }
        let _lock = files::lock(lock)?;
        let stored = read(&self.path)?;
        let mut merged = stored.clone();
        for (name, mut record) in self.new {
            if let Some(old) = stored.get(&name).filter(|old| old.hash == record.hash) {
                record.highest = record.highest.max(old.highest);
                record.lowest = record.lowest.min(old.lowest);
            }
            merged.insert(name, record);
        }
        if merged == stored {
            return Ok(());
        }
        files::replace(&self.path, serde_json::to_string_pretty(&merged)? + "\n")
    }
}

fn read(path: &Path) -> Result<Records> {
    if !path.exists() {
        return Ok(Records::new());
    }
    serde_json::from_str(&files::read_text(path)?).with_context(|| {
        format!("{} is damaged; delete it to start the best scores anew", files::shown(path))
    })
}
