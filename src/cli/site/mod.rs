//! Judge profiles: ours, and the user's own on top.

use crate::problem::config::parse_toml;
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

pub const DEFAULT: &str = "generic";
const FILE: &str = "judges.toml";

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a value of this key's type, or { value, source, date }")]
pub enum Fact<T> {
    Sourced { value: T, source: String, date: String },
    Bare(T),
}

impl<T> std::ops::Deref for Fact<T> {
    type Target = T;

    fn deref(&self) -> &T {
        let (Fact::Sourced { value, .. } | Fact::Bare(value)) = self;
        value
    }
}

impl<T> Fact<T> {
    pub fn origin(&self) -> String {
        match self {
            Fact::Sourced { source, date, .. } => format!("{source} ({date})"),
            Fact::Bare(_) => "no source given".into(),
        }
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Profile {
    #[serde(skip)]
    pub name: String,
    pub title: Option<String>,
    pub note: Option<String>,
    hosts: Vec<String>,
    pub takes_rust: Option<Fact<bool>>,
    pub rust: Option<Fact<String>>,
    pub edition: Option<Fact<String>>,
    pub crates: Option<Fact<BTreeMap<String, String>>>,
    pub cfg: Option<Fact<Vec<String>>>,
    /// In bytes.
    pub size_limit: Option<Fact<usize>>,
    /// The judge calls this function, and supplies `main` itself.
    pub function: Option<Fact<String>>,
}

impl Profile {
    pub fn takes_rust(&self) -> bool {
        self.takes_rust.as_deref() != Some(&false)
    }

    pub fn edition(&self) -> &str {
        self.edition.as_deref().map_or("2021", |edition| edition)
    }

    pub fn function(&self) -> Option<&str> {
        self.function.as_deref().map(String::as_str)
    }
}

/// "1.70.0" gives (1, 70).
pub fn minor_version(version: &str) -> Option<(u64, u64)> {
    let mut parts = version.split(['.', '-']).map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}

pub struct Profiles(pub BTreeMap<String, Profile>);

impl Profiles {
    /// Later files win: ours, the user's, the workspace's.
    pub fn load(workspace: Option<&Path>) -> Result<Profiles> {
        let mut all = parse(include_str!("judges.toml"))?;
        let personal = files::settings_folder();
        for path in personal.as_deref().into_iter().chain(workspace).map(|folder| folder.join(FILE))
        {
            if path.exists() {
                all.extend(parse(&files::read_text(&path)?).with_context(|| files::shown(&path))?);
            }
        }
        Ok(Profiles(all))
    }

    pub fn get(&self, name: &str) -> Result<&Profile> {
        let hint = || text::suggestion(name, self.0.keys().map(String::as_str));
        self.0
            .get(name)
            .with_context(|| format!("there is no judge `{name}` in `ojkit judges`{}", hint()))
    }

    pub fn for_url(&self, url: &str) -> Option<&Profile> {
        let host = url.split_once("://")?.1.split(['/', ':', '?', '#']).next()?.to_lowercase();
        let serves = |known: &String| host == *known || host.ends_with(&format!(".{known}"));
        self.0.values().find(|profile| profile.hosts.iter().any(serves))
    }
}

fn parse(toml: &str) -> Result<BTreeMap<String, Profile>> {
    let mut profiles: BTreeMap<String, Profile> = parse_toml(toml)?;
    for (name, profile) in &mut profiles {
        profile.name = name.clone();
        let edition = profile.edition();
        ensure!(
            ["2018", "2021", "2024"].contains(&edition),
            "[{name}]: expected the edition 2018, 2021 or 2024, found `{edition}`"
        );
        if let Some(rust) = profile.rust.as_deref() {
            ensure!(
                minor_version(rust).is_some(),
                "[{name}]: expected a Rust version such as 1.70, found `{rust}`"
            );
        }
    }
    Ok(profiles)
}
