//! The parts of `problem.toml` that speak of some cases only: `[groups.NAME]` and `[cases.NAME]`.

use super::cases;
use super::config::{self, CompareMode};
use crate::os::text;
use anyhow::{Result, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;

/// A subtask. `a/b` is a member of `a`, if both are groups.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Group {
    /// Names, folders or globs. With none, the folder that is named like the group.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cases: Vec<String>,
    /// The most that it can earn.
    #[serde(deserialize_with = "points")]
    pub points: Option<f64>,
    pub scoring: Option<Aggregation>,
    /// It earns nothing unless these groups pass.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// Members after the first that fails do not count.
    pub stops_at_failure: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aggregation {
    /// All its points if every case passes, and else none.
    #[default]
    All,
    Sum,
    Min,
    Max,
    Average,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CaseSettings {
    /// The solution's arguments.
    pub args: Option<Vec<String>>,
    /// In place of the `args` of the checker or interactor.
    pub checker_args: Option<Vec<String>>,
    /// What a pass earns, unless the checker gives a score.
    #[serde(deserialize_with = "points")]
    pub points: Option<f64>,
    pub compare: Option<CompareMode>,
    #[serde(deserialize_with = "config::tolerance")]
    pub absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "config::tolerance")]
    pub relative_tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
}

impl CaseSettings {
    /// Any of the four keys replaces the problem's comparison as a whole.
    pub fn has_comparison(&self) -> bool {
        self.compare.is_some()
            || self.absolute_tolerance.or(self.relative_tolerance).is_some()
            || self.ignore_case.is_some()
    }
}

/// The entries that apply to `case`, the nearest first: its name, globs, then its folders.
pub fn nearest_first<'a, T>(
    entries: &'a BTreeMap<String, T>,
    case: &'a str,
) -> impl Iterator<Item = (&'a String, &'a T)> {
    let globs =
        entries.iter().filter(move |(key, _)| text::is_glob(key) && cases::matches(key, case));
    let by_folder = folders_of(case).filter_map(|folder| entries.get_key_value(folder));
    entries.get_key_value(case).into_iter().chain(globs).chain(by_folder)
}

/// Whether `pattern` is the case's name, one of its folders, or a glob that matches it.
pub fn covers(pattern: &str, case: &str) -> bool {
    let rest = case.strip_prefix(pattern.trim_end_matches('/'));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        || cases::matches(pattern, case)
}

/// `a/b`, then `a`, for `a/b/c`.
pub fn folders_of(name: &str) -> impl Iterator<Item = &str> {
    name.rmatch_indices('/').map(|(at, _)| &name[..at])
}

pub fn check_needs(groups: &BTreeMap<String, Group>) -> Result<()> {
    for (name, group) in groups {
        if let Some(unknown) = group.needs.iter().find(|need| !groups.contains_key(*need)) {
            let hint = text::suggestion(unknown, groups.keys().map(String::as_str));
            bail!("the group `{name}` needs `{unknown}`, which is no group{hint}");
        }
    }
    Ok(())
}

pub fn check_points(value: f64) -> Result<f64> {
    ensure!(value.is_finite() && value >= 0.0, "expected points of 0 or more, found {value}");
    Ok(value)
}

fn points<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    check_points(f64::deserialize(from)?).map(Some).map_err(Error::custom)
}
