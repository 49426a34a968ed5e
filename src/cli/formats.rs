//! Reading TOML and YAML, with errors that name the line.

use crate::text;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;

/// For an unknown key or value, the error also names the closest known one.
pub fn parse_toml<T: DeserializeOwned>(toml: &str) -> Result<T> {
    toml_edit::de::from_str(toml).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start.min(toml.len()));
        let line = text::count_lines(&toml.as_bytes()[..at]) as usize;
        let mut message = error.message().trim_end().to_string();
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        if message.starts_with("unknown")
            && let Some(word) = quoted.next()
        {
            let hint = text::suggestion(word, quoted);
            let kind = if message.starts_with("unknown field") { "key" } else { "value" };
            if !hint.is_empty() {
                message = format!("unknown {kind} `{word}`{hint}");
            }
        }
        let shown = text::shorten(toml.lines().nth(line).unwrap_or("").trim(), 60);
        anyhow!("line {} (`{shown}`): {message}", line + 1)
    })
}

pub fn parse_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    let options = serde_saphyr::options! { with_snippet: false };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| anyhow!("{error}"))
}
