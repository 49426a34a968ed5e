//! The table of languages: ours, and the user's changes on top.

use super::Settings;
use crate::os::files;
use crate::os::formats::parse_toml;
use crate::os::process::platform;
use anyhow::{Result, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

const COMPILER_VARIABLES: [(&str, &str); 3] = [("c", "CC"), ("cpp", "CXX"), ("rust", "RUSTC")];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Language {
    #[serde(skip)]
    pub name: String,
    pub extensions: Vec<String>,
    /// Or the interpreter.
    pub compiler: Option<String>,
    pub flags: Option<Vec<String>>,
    /// Added under `--debug`.
    pub debug_flags: Option<Vec<String>>,
    /// Added for each name in `--features`.
    pub feature_flag: Option<String>,
    /// Added for each name that the judge defines.
    pub define_flag: Option<String>,
    /// Prints the compiler's version.
    pub version: Option<String>,
    pub build: Option<String>,
    /// Prints the files that a build reads, as a rule for make.
    pub headers: Option<String>,
    pub run: Option<String>,
    /// Variables that the program runs with.
    pub env: Option<BTreeMap<String, String>>,
}

impl Language {
    fn on_top_of(self, ours: Language) -> Language {
        Language {
            name: self.name,
            extensions: if self.extensions.is_empty() { ours.extensions } else { self.extensions },
            compiler: self.compiler.or(ours.compiler),
            flags: self.flags.or(ours.flags),
            debug_flags: self.debug_flags.or(ours.debug_flags),
            feature_flag: self.feature_flag.or(ours.feature_flag),
            define_flag: self.define_flag.or(ours.define_flag),
            version: self.version.or(ours.version),
            build: self.build.or(ours.build),
            headers: self.headers.or(ours.headers),
            run: self.run.or(ours.run),
            env: self.env.or(ours.env),
        }
    }
}

impl Settings {
    pub(super) fn with_our_languages(mut self) -> Result<Settings> {
        let mut ours: BTreeMap<String, Language> = parse_toml(include_str!("languages.toml"))?;
        for (name, language) in &mut ours {
            let variable = COMPILER_VARIABLES.iter().find(|(known, _)| known == name);
            if let Some(stated) = variable.and_then(|(_, variable)| std::env::var(variable).ok()) {
                language.compiler = Some(stated);
            } else if name == "python" {
                language.compiler = Some(platform::PYTHON.into());
            }
            // The user's own language wins an extension that ours has too.
            let is_taken = |end: &String| {
                self.languages.iter().any(|(own, l)| own != name && l.extensions.contains(end))
            };
            language.extensions.retain(|extension| !is_taken(extension));
        }
        for (name, stated) in std::mem::take(&mut self.languages) {
            let base = ours.remove(&name);
            ensure!(
                base.is_some() || !stated.extensions.is_empty(),
                "[languages.{name}]: a new language needs `extensions`; ours are c, cpp, java, javascript, python and rust"
            );
            let language = stated.on_top_of(base.unwrap_or_default());
            ensure!(
                language.build.is_some() || language.run.is_some(),
                "[languages.{name}]: it needs `build`, `run` or both"
            );
            ours.insert(name, language);
        }
        for (name, language) in &mut ours {
            language.name = name.clone();
        }
        Ok(Settings { languages: ours, ..self })
    }

    /// Whether the value of a flag such as `--checker` is a source file, and no command. A script
    /// such as `./gen.py`, whose first line names its interpreter, is a command.
    pub fn is_source_to_build(&self, path: &Path) -> bool {
        if !path.is_file() || self.language_of(path).is_none() {
            return false;
        }
        let start = files::read_part(path, 0, 3).unwrap_or_default();
        let names_interpreter = start.starts_with(b"#!") && start != b"#![";
        !(names_interpreter && path.components().count() > 1 && platform::runs_as_script(path))
    }

    pub fn language_of(&self, path: &Path) -> Option<&Language> {
        let extension = path.extension()?.to_str()?;
        let has_extension = |language: &&Language| {
            language.extensions.iter().any(|own| own.trim_start_matches('.') == extension)
        };
        self.languages.values().find(has_extension)
    }
}
