//! A package's own solutions and what is expected of each. They lie as in Kattis's format:
//! `submissions/VERDICT/NAME`, with an optional `submissions.yaml`.

use super::groups;
use crate::os::files;
use crate::os::formats::{parse_yaml, quote_yaml_under};
use crate::os::text::suggestion;
use anyhow::{Context, Result, bail};
use globset::{GlobBuilder, GlobSet};
use serde_json::{Map, Value};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "submissions";
pub const SETTINGS: &str = "submissions.yaml";

const VERDICTS: [&str; 6] = ["AC", "WA", "TLE", "RTE", "MLE", "OLE"];
/// Each folder's name, the verdicts that it permits, and those of which it requires one.
const USUAL_FOLDERS: [(&str, &[&str], &[&str]); 8] = [
    ("accepted", &["AC"], &[]),
    ("partially_accepted", &[], &[]),
    ("rejected", &[], &["WA", "TLE", "RTE"]),
    ("wrong_answer", &["AC", "WA"], &["WA"]),
    ("time_limit_exceeded", &["AC", "TLE"], &["TLE"]),
    ("memory_limit_exceeded", &["AC", "MLE"], &["MLE"]),
    ("run_time_error", &["AC", "RTE"], &["RTE"]),
    ("brute_force", &["AC", "TLE", "RTE"], &["TLE", "RTE"]),
];

pub struct PackageSolution {
    /// Such as `accepted/fast.cpp`.
    pub name: String,
    pub path: PathBuf,
    /// In a folder of scripts, the one to start.
    pub entrypoint: Option<String>,
    pub language: Option<String>,
    pub expectations: Vec<Expectation>,
}

#[derive(Clone, Default)]
pub struct Expectation {
    /// The cases or the group that it speaks of; `None` for the whole problem.
    pub scope: Option<Pattern>,
    /// Every case gets one of these, unless it is empty.
    pub permitted: Vec<&'static str>,
    /// Some case gets one of these, unless it is empty.
    pub required: Vec<&'static str>,
    pub score: Option<RangeInclusive<f64>>,
    /// It earns something, but not all.
    pub is_partial: bool,
    /// The checker says this about some case.
    pub message: Option<String>,
}

/// A glob in which `*` stays within one name, and `{a,b}` gives alternatives.
#[derive(Clone)]
pub struct Pattern {
    pub text: String,
    glob: GlobSet,
}

impl Pattern {
    fn new(text: &str) -> Result<Pattern> {
        let tight = text.trim_end_matches('/').replace(", ", ",");
        let glob =
            GlobBuilder::new(&tight).literal_separator(true).empty_alternates(true).build()?;
        Ok(Pattern { text: text.into(), glob: GlobSet::new([glob])? })
    }

    pub fn matches(&self, name: &str) -> bool {
        self.glob.is_match(name)
    }

    /// Whether it matches `name` or a folder around it.
    pub fn covers(&self, name: &str) -> bool {
        self.matches(name) || groups::folders_of(name).any(|folder| self.matches(folder))
    }
}

/// What one key of submissions.yaml says about the submissions that it matches.
struct Entry {
    pattern: Pattern,
    entrypoint: Option<String>,
    language: Option<String>,
    expectations: Vec<Expectation>,
}

pub fn find(samples: &Path) -> Result<Vec<PackageSolution>> {
    let (top, mut all) = (samples.join(FOLDER), Vec::new());
    let settings = top.join(SETTINGS);
    let text = if settings.exists() { files::read_text(&settings)? } else { String::new() };
    let entries = parse(&text).with_context(|| files::shown(&settings))?;
    for folder in files::entries(&top) {
        for path in files::entries(&folder) {
            if is_program(&files::file_name(&path)) {
                let name = format!("{}/{}", files::file_name(&folder), files::file_name(&path));
                all.push(described(name, path, &entries));
            }
        }
    }
    Ok(all)
}

/// False for the notes and headers that lie among programs.
pub fn is_program(name: &str) -> bool {
    let name = name.to_lowercase();
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    !["readme", "license", "licence", "makefile"].contains(&stem)
        && !["md", "txt", "pdf", "tex", "yaml", "yml", "desc", "h", "hpp", "hh"]
            .contains(&extension)
}

fn described(name: String, path: PathBuf, entries: &[Entry]) -> PackageSolution {
    let mut submission =
        PackageSolution { name, path, entrypoint: None, language: None, expectations: Vec::new() };
    for entry in entries.iter().filter(|entry| entry.pattern.covers(&submission.name)) {
        submission.entrypoint = entry.entrypoint.clone().or(submission.entrypoint);
        submission.language = entry.language.clone().or(submission.language);
        let says_something = |expectation: &&Expectation| {
            let Expectation { permitted, required, score, is_partial, message, .. } = expectation;
            permitted.len() + required.len() > 0
                || score.is_some()
                || *is_partial
                || message.is_some()
        };
        submission.expectations.extend(entry.expectations.iter().filter(says_something).cloned());
    }
    submission
}

/// The usual folders, and what `yaml` changes or adds.
fn parse(yaml: &str) -> Result<Vec<Entry>> {
    let mut stated = map(&parse_yaml(&quote_yaml_under(yaml, &["message", "entrypoint"]))?)?;
    for (folder, ..) in USUAL_FOLDERS {
        stated.entry(folder).or_insert(Value::Null);
    }
    let entries =
        stated.iter().map(|(key, value)| entry(key, value).with_context(|| format!("`{key}`")));
    entries.collect()
}

fn entry(key: &str, value: &Value) -> Result<Entry> {
    let mut whole =
        Expectation { is_partial: key == "partially_accepted", ..Expectation::default() };
    if let Some((_, permitted, required)) = USUAL_FOLDERS.iter().find(|usual| usual.0 == key) {
        (whole.permitted, whole.required) = (permitted.to_vec(), required.to_vec());
    }
    let pattern = Pattern::new(key)?;
    let mut entry = Entry { pattern, entrypoint: None, language: None, expectations: Vec::new() };
    for (key, value) in &map(value)? {
        match key.as_str() {
            "entrypoint" => entry.entrypoint = value.as_str().map(String::from),
            "language" => entry.language = value.as_str().map(String::from),
            "authors" | "model_solution" => {}
            _ if value.is_object() => {
                let mut part =
                    Expectation { scope: Some(Pattern::new(key)?), ..Default::default() };
                for (inner, value) in &map(value)? {
                    part.set(inner, value).with_context(|| format!("`{key}`: `{inner}`"))?;
                }
                entry.expectations.push(part);
            }
            _ => whole.set(key, value).with_context(|| format!("`{key}`"))?,
        }
    }
    entry.expectations.insert(0, whole);
    Ok(entry)
}

fn map(value: &Value) -> Result<Map<String, Value>> {
    match value {
        Value::Null => Ok(Map::new()),
        Value::Object(map) => Ok(map.clone()),
        _ => bail!("expected lines of `key: value`"),
    }
}

impl Expectation {
    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        match key {
            "permitted" => self.permitted = items.iter().map(verdict).collect::<Result<_>>()?,
            "required" => self.required = items.iter().map(verdict).collect::<Result<_>>()?,
            "score" => {
                let numbers: Option<Vec<f64>> = items.iter().map(Value::as_f64).collect();
                self.score = Some(match numbers.as_deref() {
                    Some(&[only]) => only..=only,
                    Some(&[low, high]) => low..=high,
                    _ => bail!("expected a number or two, found {value}"),
                });
            }
            "message" => self.message = Some(value.as_str().map_or(value.to_string(), Into::into)),
            "use_for_time_limit" => {}
            _ => {
                let hint = suggestion(key, ["permitted", "required", "score", "message"]);
                bail!("unknown key{hint}")
            }
        }
        Ok(())
    }
}

fn verdict(word: &Value) -> Result<&'static str> {
    let known = VERDICTS.into_iter().find(|known| word == known);
    known.with_context(|| format!("expected one of {}, found {word}", VERDICTS.join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use ojkit::generate::Gen;

    fn required(yaml: &str, name: &str) -> Vec<Vec<&'static str>> {
        let submission = described(name.into(), PathBuf::new(), &parse(yaml).unwrap());
        submission.expectations.into_iter().map(|expectation| expectation.required).collect()
    }

    #[test]
    fn a_folders_name_replaces_its_rule_and_a_glob_adds_one() {
        let yaml = "wrong_answer: {required: [TLE]}\nrejected/{a,b{1, 2}}.*: {required: RTE}";
        assert_eq!(required(yaml, "wrong_answer/x.c"), [["TLE"]]);
        assert_eq!(required(yaml, "rejected/b2.py"), [vec!["WA", "TLE", "RTE"], vec!["RTE"]]);
        assert_eq!(required(yaml, "rejected/b.py").len(), 1);
        assert!(required("'*.py': {required: WA}", "other/a.py").is_empty());
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        for (yaml, words) in [
            ("a: {permitted: [OK]}", "`a`: `permitted`: expected one of AC"),
            ("a: {secret: {scor: 1}}", "`secret`: `scor`: unknown key; did you mean `score`?"),
            ("a: {score: [1, 2, 3]}", "a number or two"),
            ("- a", "lines of `key: value`"),
            ("'{a,b': {}", "unclosed"),
        ] {
            let error = format!("{:#}", parse(yaml).err().unwrap());
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn fuzz_any_settings_keep_the_other_folders_rules() {
        let rounds = crate::fuzz_rounds(300);
        let keys =
            ["accepted", "'a/{b,é}*'", "'[x'", "'}{'", "'**'", "score", "required", "message"];
        let values = ["", "", "1", "[1, 2]", "[WA, 3]", "AC", "{}", "[[]]", ".nan", "*a", "'"];
        let mut read = 0;
        for seed in 0..rounds {
            let (mut g, mut yaml) = (Gen::new(seed), String::new());
            for line in 0..g.range(0..=4) {
                let indent = " ".repeat(g.range(0..=line));
                yaml += &format!("{indent}{}: {}\n", g.choose(&keys), g.choose(&values));
            }
            if parse(&yaml).is_ok() {
                assert!(required(&yaml, "wrong_answer/x").contains(&vec!["WA"]), "{yaml}");
                read += u64::from(!yaml.is_empty());
            }
        }
        assert!(read > rounds / 30, "only {read} were read");
    }
}
