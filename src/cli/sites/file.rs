//! A file that is ready for a judge, and what its form must be told about it.

use crate::model::settings::{FormLanguages, Sending, Settings};
use crate::os::files;
use crate::os::formats::parse_toml;
use anyhow::{Context, Result};
use serde_json::Value;
use std::path::PathBuf;

pub struct File {
    pub path: PathBuf,
    pub text: String,
    pub language: Language,
}

#[derive(Clone, Default)]
pub struct Language {
    /// As in the table of languages, such as `cpp`.
    pub name: String,
    pub extension: String,
    /// Of Rust.
    pub edition: Option<u16>,
    /// Of Java, as is the next.
    pub public_class: Option<String>,
    pub main_class: Option<String>,
}

impl File {
    /// A name that every judge takes, that rustc takes for a crate's, and javac for its class.
    pub(super) fn name(&self) -> String {
        let stem = files::file_name(&self.path.with_extension(""));
        let stem = stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let Language { public_class, extension, .. } = &self.language;
        format!("{}.{extension}", public_class.as_ref().unwrap_or(&stem))
    }
}

/// What `form` calls the language `key`.
pub(super) fn name_in_form(sending: &Sending, form: &str, key: &str) -> Result<Value> {
    let ours: FormLanguages = parse_toml(include_str!("languages.toml"))?;
    let found = [&sending.languages, &ours].into_iter().find_map(|all| all.get(form)?.get(key));
    found.cloned().with_context(|| {
        let settings = Settings::shown_path();
        format!("it is not known what {form} calls {key}; set `{key}` under [send.languages.{form}] in {settings}")
    })
}
