//! Which sources, by content, each of cargo's outputs was built from. Cargo goes by dates, so it
//! overlooks a file that was moved into place, and another package with the same name.

use crate::os::files::{self, Stamp, stamp};
use crate::os::process::platform;
use crate::os::text::Hash;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub struct BuildRecords {
    path: PathBuf,
    records: HashMap<String, Record>,
    changed: bool,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// The output's size and date, which show whether someone else has rebuilt it.
    stamp: Stamp,
    sources: Vec<PathBuf>,
    sources_hash: u64,
    output_hash: u64,
}

/// Reads each file only once.
#[derive(Default)]
pub struct Hashes(HashMap<PathBuf, u64>);

impl Hashes {
    /// Of the files' names and contents; a file that cannot be read counts as changed.
    pub fn of(&mut self, paths: &[PathBuf]) -> Hash {
        let mut all = Hash::EMPTY;
        for path in paths {
            let read = || files::hash(path).map_or(0, |hash| hash.0);
            let content = self.0.entry(path.clone()).or_insert_with(read);
            all = all.with(path.as_os_str().as_encoded_bytes()).with(&content.to_le_bytes());
        }
        all
    }
}

impl BuildRecords {
    /// Records that are missing or damaged vouch for nothing.
    pub fn open(path: PathBuf) -> BuildRecords {
        BuildRecords { records: files::read_cache(&path), path, changed: false }
    }

    /// The hash of `output`, if it was built from its sources as they are now.
    pub fn vouch(&self, key: &str, output: &Path) -> Option<Hash> {
        let record = self.records.get(key)?;
        let holds = record.stamp == stamp(output)
            && record.sources_hash == Hashes::default().of(&record.sources).0;
        holds.then_some(Hash(record.output_hash))
    }

    /// Notes a build that began at `started`, and returns the output's hash.
    pub fn note(
        &mut self,
        key: &str,
        output: &Path,
        sources: Vec<PathBuf>,
        started: SystemTime,
    ) -> Result<Hash> {
        let (sources_hash, output_hash) = (Hashes::default().of(&sources), files::hash(output)?);
        // The compiler may have read the earlier content of a file that was replaced meanwhile.
        let was_replaced = |source: &PathBuf| {
            let replaced = std::fs::metadata(source).ok().and_then(|f| platform::put_in_place(&f));
            replaced.is_some_and(|at| started < at && at < SystemTime::now())
        };
        self.changed = true;
        if sources.iter().any(was_replaced) {
            self.records.remove(key);
        } else {
            let (sources_hash, output_hash) = (sources_hash.0, output_hash.0);
            let record = Record { stamp: stamp(output), sources, sources_hash, output_hash };
            self.records.insert(key.into(), record);
        }
        Ok(output_hash)
    }

    pub fn save(&mut self) -> Result<()> {
        if std::mem::take(&mut self.changed) {
            files::replace(&self.path, serde_json::to_vec(&self.records)?)?;
        }
        Ok(())
    }
}
