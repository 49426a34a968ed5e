//! Kattis and ICPC problem packages: the legacy format, 2025-09, and the drafts that mix them.

mod constants;
mod scoring;
mod submissions;
mod validation;

use crate::model::problem::config::{self, DEFAULT_SECONDS, check_mebibytes};
use crate::model::problem::groups::folders_of;
use crate::os::formats::{parse_yaml, quote_yaml_under};
use crate::os::text::plural;
use crate::readers::archive::Package;
use crate::readers::{Imported, plain};
use anyhow::{Context, Result, ensure};
use constants::Constants;
use serde_json::Value;
use std::collections::BTreeMap;

pub const SETTINGS: &str = "problem.yaml";
/// The format leaves these to the judge, and calls them typical.
const TYPICAL_MEMORY_MIB: f64 = 2048.0;
const TYPICAL_OUTPUT_MIB: f64 = 8.0;
const TYPICAL_CODE_KIB: f64 = 128.0;
const TYPICAL_VALIDATION_SECONDS: f64 = 60.0;
const PROFILE: &str = "kattis";
/// Their values are pasted into programs and commands, or shown, as they are written.
const TEXT_KEYS: [&str; 6] = [
    "constants",
    "name",
    "args",
    "output_validator_args",
    "output_validator_flags",
    "validator_flags",
];

/// A package with its settings read.
struct KattisPackage<'a> {
    package: &'a Package,
    settings: Value,
    is_legacy: bool,
    constants: Constants,
    /// The YAML files in `data`, by the path of their group or case. That of `data` is `""`.
    by_scope: BTreeMap<&'a str, Value>,
}

impl<'a> KattisPackage<'a> {
    fn new(package: &'a Package) -> Result<KattisPackage<'a>> {
        let settings = yaml(&package.text(SETTINGS)?.unwrap_or_default()).context(SETTINGS)?;
        let version = settings["problem_format_version"].as_str();
        let is_legacy = version.is_none_or(|version| version.starts_with("legacy"));
        let constants = Constants::of(&settings["constants"]);
        let mut by_scope = BTreeMap::new();
        for (name, _) in package.under("data") {
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
            let scope = match (file, name.strip_suffix(".yaml")) {
                ("testdata.yaml" | "test_group.yaml", _) => folder,
                (_, Some(case)) if is_test(name) => case,
                _ => continue,
            };
            let path = format!("data/{name}");
            let text = package.text(&path)?.unwrap_or_default();
            by_scope
                .insert(scope, constants.fill(&text).and_then(|text| yaml(&text)).context(path)?);
        }
        Ok(KattisPackage { package, settings, is_legacy, constants, by_scope })
    }

    /// Whether `type`, or the legacy `validation`, has this word.
    fn is(&self, kind: &str) -> bool {
        let mut kinds =
            ["type", "validation"].into_iter().flat_map(|key| words(&self.settings[key]));
        kinds.any(|word| word == kind)
    }

    fn has_validator(&self) -> bool {
        let is_there =
            validation::FOLDERS.iter().any(|own| self.package.under(own).next().is_some());
        self.is("custom") || self.is("interactive") || (!self.is_legacy && is_there)
    }

    /// One of `keys` from the settings of this case or group, or else of the nearest around it.
    fn nearest(&self, scope: &str, keys: &[&str]) -> Option<&Value> {
        let outwards = [scope].into_iter().chain(folders_of(scope)).chain([""]);
        let mut files = outwards.filter_map(|scope| self.by_scope.get(scope));
        files.find_map(|file| keys.iter().find_map(|key| file.get(key)))
    }
}

fn is_test(name: &str) -> bool {
    (name.starts_with("sample/") || name.starts_with("secret/")) && !name.contains(".files/")
}

fn is_valid_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_.-".contains(c);
    name.chars().all(is_allowed) && !name.starts_with(['.', '-'])
}

pub fn read(package: &Package, name: &str) -> Result<Imported> {
    let source = KattisPackage::new(package)?;
    let settings = &source.settings;
    let title = match &settings["name"] {
        Value::Object(by_language) => by_language.get("en").or(by_language.values().next()),
        single => Some(single),
    };
    let title = title.and_then(Value::as_str).unwrap_or(name).into();
    let mut problem = Imported { title, short_name: Some(name.into()), ..Imported::default() };
    problem.config.judge = Some(PROFILE.into());
    set_limits(&source, &mut problem)?;

    let data = package.inside("data");
    let counts = |name: &str| source.is_legacy || name.split('/').all(is_valid_name);
    if let Some((name, _)) = data.under("").find(|(name, _)| is_test(name) && !counts(name)) {
        problem.note(format!("files with names such as `{name}` are left out, as its format asks"));
    }
    let tests = data.filtered(|name| is_test(name) && counts(name));
    plain::add_cases(&tests, &mut problem);
    ensure!(!problem.cases.is_empty(), "it has no .in file in data/sample or data/secret");
    let logs = tests.under("").filter_map(|(name, _)| name.strip_suffix(".interaction"));
    match logs.filter(|stem| tests.get(&format!("{stem}.in")).is_none()).count() {
        0 => {}
        count => problem.note(format!(
            "{} left out: an .interaction log alone cannot be run",
            plural(count, "sample")
        )),
    }
    note_what_is_left_out(&source, &mut problem);
    validation::configure(&source, &mut problem)?;
    if source.is("scoring")
        && let Err(why) = scoring::configure(&source, &mut problem)
    {
        problem.config.groups.clear();
        problem.config.cases.values_mut().for_each(|settings| settings.points = None);
        problem.note(format!("its groups and points are left out: {why:#}"));
    }
    submissions::add(&source, &mut problem)?;
    Ok(problem)
}

fn note_what_is_left_out(source: &KattisPackage, problem: &mut Imported) {
    let has = |folder| source.package.under(folder).next().is_some();
    if has("include") {
        problem.note("the files in include/ are added to its own submissions, but not to yours");
    }
    if source.package.under("data").any(|(name, _)| name.contains(".files/")) {
        problem.note("the files that it gives a solution for each case (.files/) are left out");
    }
    if has("static_validator") {
        problem.note("its static validator, which judges the source code, is left out");
    }
    if source.is("submit-answer") {
        problem.note("its judge takes answer files, not a program");
    }
    let languages = words(&source.settings["languages"]);
    if !languages.is_empty() && languages != ["all"] {
        problem.note(format!("its `languages` are only {}", languages.join(", ")));
    }
}

/// `Null` for a file that holds only comments.
fn yaml(text: &str) -> Result<Value> {
    let value = parse_yaml(&quote_yaml_under(text, &TEXT_KEYS))?;
    ensure!(matches!(value, Value::Null | Value::Object(_)), "expected lines of `key: value`");
    Ok(value)
}

/// A string's words, a list's items, or the keys that a draft's map sets to true.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(String::from).collect(),
        Value::Array(items) => {
            items.iter().map(|item| item.as_str().map_or(item.to_string(), String::from)).collect()
        }
        Value::Object(map) => map
            .iter()
            .filter(|(_, on)| **on == true || **on == "true")
            .map(|(key, _)| key.clone())
            .collect(),
        other => vec![other.to_string()],
    }
}

fn set_limits(source: &KattisPackage, problem: &mut Imported) -> Result<()> {
    let (package, limits) = (source.package, &source.settings["limits"]);
    let number = |key: &str| match &limits[key] {
        Value::Null => Ok(None),
        value => value
            .as_f64()
            .map(Some)
            .with_context(|| format!("{SETTINGS}: `limits.{key}` is {value}, not a number")),
    };
    let seconds = match number("time_limit")? {
        None => time_limit_beside(package)?,
        stated => stated,
    };
    if seconds.is_none() {
        problem.note(format!("it states no time limit; {DEFAULT_SECONDS} s is assumed"));
    }
    if number("memory")?.is_none() {
        problem.note(format!(
            "it states no memory limit; Kattis's usual {TYPICAL_MEMORY_MIB} MiB is assumed"
        ));
    }
    problem.set_limits(
        seconds.or(Some(DEFAULT_SECONDS)),
        number("memory")?.or(Some(TYPICAL_MEMORY_MIB)),
    );
    let output = check_mebibytes(number("output")?.unwrap_or(TYPICAL_OUTPUT_MIB).ceil() as u64);
    problem.config.output_limit = Some(output.context("problem.yaml: `limits.output`")?);
    problem.config.stderr_counts = (!source.is_legacy).then_some(true);
    if source.has_validator() {
        let seconds = number("validation_time")?.unwrap_or(TYPICAL_VALIDATION_SECONDS);
        let seconds = crate::model::problem::limits::seconds_in_range(seconds);
        problem.config.checker_time_limit =
            Some(seconds.context("problem.yaml: `limits.validation_time`")?);
    }
    let passes = number("validation_passes")?.map(|passes| passes as u32);
    let passes = passes.or(source.is("multi-pass").then_some(config::DEFAULT_PASSES));
    problem.config.passes = (passes.map(config::check_passes).transpose())
        .context("problem.yaml: `limits.validation_passes`")?;
    if let Some(kib) = number("code")?.filter(|kib| *kib != TYPICAL_CODE_KIB) {
        problem.note(format!(
            "its `limits.code` is {kib} KiB; bundles are checked against Kattis's usual {TYPICAL_CODE_KIB} KiB"
        ));
    }
    for key in ["validation_memory", "validation_output", "compilation_time", "compilation_memory"]
    {
        if number(key)?.is_some() {
            problem.note(format!("its `limits.{key}` is left out"));
        }
    }
    Ok(())
}

/// From the two files that DOMjudge and BAPCtools add.
fn time_limit_beside(package: &Package) -> Result<Option<f64>> {
    let ini = package.text("domjudge-problem.ini")?.unwrap_or_default();
    let mut entries = ini.lines().filter_map(|line| line.split_once('='));
    let from_ini =
        entries.find(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value.to_string());
    let file = if from_ini.is_some() { "domjudge-problem.ini" } else { ".timelimit" };
    let parse = |text: String| {
        let text = text.trim().trim_matches(['\'', '"']);
        text.parse()
            .with_context(|| format!("{file}: expected a time limit in seconds, found `{text}`"))
    };
    from_ini.or(package.text(".timelimit")?).map(parse).transpose()
}
