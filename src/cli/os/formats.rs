//! Reading TOML and YAML, with errors that name the line.

use crate::os::text;
use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_saphyr::DuplicateKeyPolicy;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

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
    // Of a repeated key the last counts, as for the Python tools that write these files.
    let options = serde_saphyr::options! { with_snippet: false, duplicate_keys: DuplicateKeyPolicy::LastWins };
    serde_saphyr::from_str_with_options(text, options).map_err(|error| anyhow!("{error}"))
}

/// `yaml` with quotes around every value under one of `keys`, so that `n` does not become `false`,
/// nor `0.10` a number.
pub fn quote_yaml_under(yaml: &str, keys: &[&str]) -> String {
    #[derive(Default)]
    struct Open {
        is_map: bool,
        nodes: usize,
        is_text: bool,
        /// Its last key is one of `keys`.
        has_text_next: bool,
    }
    let (mut quoted, mut copied, mut open) = (String::new(), 0, vec![Open::default()]);
    for (event, span) in Parser::new_from_str(yaml).map_while(Result::ok) {
        let Some(parent) = open.last_mut() else { break };
        let is_key = parent.is_map && parent.nodes % 2 == 0;
        let is_text = !is_key && (parent.is_text || parent.has_text_next);
        match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                parent.nodes += 1;
                let is_map = matches!(event, Event::MappingStart { .. });
                open.push(Open { is_map, is_text, ..Open::default() });
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => _ = open.pop(),
            Event::Alias { .. } => parent.nodes += 1,
            Event::Scalar { value, style, .. } => {
                parent.nodes += 1;
                parent.has_text_next = is_key && keys.contains(&&*value);
                let is_null = parent.is_map && ["", "~", "null"].contains(&&*value);
                if let Some(place) =
                    span.byte_range().filter(|place| yaml.get(place.clone()) == Some(&value))
                    && is_text
                    && matches!(style, ScalarStyle::Plain { .. })
                    && !is_null
                {
                    quoted +=
                        &format!("{}'{}'", &yaml[copied..place.start], value.replace('\'', "''"));
                    copied = place.end;
                }
            }
            _ => {}
        }
    }
    quoted + &yaml[copied..]
}
