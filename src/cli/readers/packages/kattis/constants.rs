//! `{{name}}` in a package's programs and settings stands for a value in problem.yaml.

use crate::os::files::{self, MAX_TEXT, MIB};
use crate::readers::archive::Content;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::collections::HashMap;

pub struct Constants(HashMap<String, String>);

impl Constants {
    pub fn of(stated: &Value) -> Constants {
        let text = |value: &Value| value.as_str().map_or(value.to_string(), String::from);
        let mut values = HashMap::new();
        for (name, value) in stated.as_object().into_iter().flatten() {
            for (variant, value) in value.as_object().into_iter().flatten() {
                values.insert(format!("{name}.{variant}"), text(value));
            }
            let plain = value.get("value").unwrap_or(value);
            values.insert(format!("{name}.value"), text(plain));
            values.insert(name.clone(), text(plain));
        }
        Constants(values)
    }

    /// A name that is no constant stays, since `{{1}}` is good C++.
    pub fn fill(&self, text: &str) -> Result<String> {
        let mut filled = String::new();
        for piece in text.split_inclusive("}}") {
            let found = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
            match found.and_then(|(before, name)| Some([before, self.0.get(name)?])) {
                Some(parts) => filled.extend(parts),
                None => filled += piece,
            }
            let is_small = filled.len() as u64 <= MAX_TEXT;
            ensure!(is_small, "with its constants it passes the limit of {} MiB", MAX_TEXT / MIB);
        }
        Ok(filled)
    }

    /// A file that is no text stays as it is.
    pub fn fill_file(&self, content: &Content) -> Result<Content> {
        if self.0.is_empty() || content.size() > MAX_TEXT {
            return Ok(content.clone());
        }
        Ok(match String::from_utf8(files::read_limited(content.open()?, MAX_TEXT)?) {
            Ok(text) if text.contains("{{") => Content::Text(self.fill(&text)?),
            _ => content.clone(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Constants;

    #[test]
    fn only_known_names_are_replaced() {
        let constants =
            Constants::of(&serde_json::json!({"n": 5, "k": {"value": 0.5, "tex": "½"}}));
        let filled = constants.fill("{{{n}}} {{k}}{{k.tex}} {{n.value}} {{1}} {{ n }} {{n}");
        assert_eq!(filled.unwrap(), "{5} 0.5½ 5 {{1}} {{ n }} {{n}");
    }
}
