//! The user's own `settings.toml`. No workspace can change it, so it may name commands.

mod languages;

pub use languages::Language;

use crate::model::problem::config::Arrays;
use crate::os::files;
use crate::os::formats::parse_toml;
use anyhow::{Context, Result};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

const FILE: &str = "settings.toml";

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// A command that opens the file given as its last argument.
    pub editor: Option<String>,
    /// A public address at which our library can be seen.
    pub library_url: Option<String>,
    pub minify_libs: bool,
    pub arrays: Option<Arrays>,
    /// `false` keeps an import from writing a description, for contests that forbid it.
    pub read_statements: Option<bool>,
    /// `false` turns off the run with overflow checks after a WA or RE.
    pub rerun: Option<bool>,
    /// Folders in which C and C++ look for headers such as testlib.h.
    pub include: Vec<PathBuf>,
    pub send: Sending,
    /// Ours, with the keys that the user changed, and the user's own.
    pub languages: BTreeMap<String, Language>,
}

/// Where `ojkit submit --send` sends. Kattis needs nothing here, only a `.kattisrc`.
#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sending {
    /// `ojkit submit` sends without the flag.
    pub always: bool,
    /// Seconds to wait for a verdict.
    pub wait: Option<u32>,
    /// The address of a DOMjudge or another CLICS server.
    pub server: Option<String>,
    /// Needed where that server has several.
    pub contest: Option<String>,
    /// By a judge profile's name, or `default`.
    pub commands: BTreeMap<String, String>,
    pub extension: Option<Extension>,
    /// Whose verdicts are followed there.
    pub codeforces_handle: Option<String>,
    /// For a mirror.
    pub codeforces_api: Option<String>,
    pub languages: FormLanguages,
}

/// What a form, such as `kattis`, calls each language.
pub type FormLanguages = BTreeMap<String, BTreeMap<String, serde_json::Value>>;

/// A browser extension that presses Submit.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Extension {
    CphSubmit,
    Submitter,
}

impl Extension {
    pub fn name(self) -> &'static str {
        match self {
            Extension::CphSubmit => "cph-submit",
            Extension::Submitter => "submitter",
        }
    }
}

impl Settings {
    pub fn path() -> Option<PathBuf> {
        Some(files::settings_folder()?.join(FILE))
    }

    /// The file's path, for a message that asks for a change in it.
    pub fn shown_path() -> String {
        Settings::path().map_or(FILE.into(), |path| files::shown(&path))
    }

    /// In `include`, `~` is the home folder, and a relative path starts beside settings.toml.
    pub fn include_folders(&self) -> Vec<PathBuf> {
        let expanded = |folder: &PathBuf| match (folder.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => files::settings_folder().unwrap_or_default().join(folder),
        };
        self.include.iter().map(expanded).collect()
    }

    pub fn load() -> Result<Settings> {
        let Some(path) = Settings::path().filter(|path| path.exists()) else {
            return "".parse();
        };
        files::read_text(&path)?.parse().with_context(|| files::shown(&path))
    }
}

impl std::str::FromStr for Settings {
    type Err = anyhow::Error;

    fn from_str(toml: &str) -> Result<Settings> {
        parse_toml::<Settings>(toml)?.with_our_languages()
    }
}
