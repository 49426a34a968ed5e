//! A case's snapshot on disk, in insta's format.

use crate::os::files;
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};

/// Among a problem's samples.
pub const FOLDER: &str = "snapshots";
const HEADER: &str = "---\nsource: tests/samples.rs\nexpression: record\n---\n";

pub fn path(samples: &Path, case: &str) -> PathBuf {
    samples.join(FOLDER).join(format!("{case}.snap"))
}

pub fn read(path: &Path) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let damaged = |why: &dyn std::fmt::Display| {
        anyhow!("{} is no insta snapshot ({why})", files::shown(path))
    };
    let snapshot = insta::Snapshot::from_file(path).map_err(|error| damaged(&error))?;
    Ok(Some(snapshot.as_text().ok_or_else(|| damaged(&"it is not text"))?.to_string()))
}

pub fn file_text(record: &str) -> String {
    format!("{HEADER}{record}\n")
}
