//! Reading TOML and YAML, with errors that name the line.

use crate::os::text;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

#[derive(Debug, thiserror::Error)]
#[error("line {line} (`{excerpt}`): {cause}")]
pub struct TomlError {
    line: usize,
    excerpt: String,
    pub cause: String,
    pub is_unknown_key: bool,
}

pub fn parse_toml<T: DeserializeOwned>(toml: &str) -> Result<T> {
    Ok(try_toml(toml)?)
}

/// For an unknown key or value, the error also names the closest known one. Only serde's wording
/// tells those.
pub fn try_toml<T: DeserializeOwned>(toml: &str) -> Result<T, TomlError> {
    toml_edit::de::from_str(toml).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start.min(toml.len()));
        let line = text::count_lines(&toml.as_bytes()[..at]) as usize;
        let mut cause = error.message().trim_end().to_string();
        let is_unknown_key = cause.starts_with("unknown field");
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        if cause.starts_with("unknown")
            && let Some(word) = quoted.next()
        {
            let hint = text::suggestion(word, quoted);
            let kind = if is_unknown_key { "key" } else { "value" };
            if !hint.is_empty() {
                cause = format!("unknown {kind} `{word}`{hint}");
            }
        }
        let excerpt = text::shorten(toml.lines().nth(line).unwrap_or("").trim(), 60);
        TomlError { line: line + 1, excerpt, cause, is_unknown_key }
    })
}

pub fn parse_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! { with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| anyhow!("{error}"))
}
