//! How a Kattis package's outputs are judged: its own validator, or the default one with flags.

use super::{SETTINGS, yaml};
use crate::import::Imported;
use crate::import::archive::Package;
use crate::problem::config::{Convention, Mode, RefereeConfig, check_tolerance};
use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub fn configure(package: &Package, settings: &Value, problem: &mut Imported) -> Result<()> {
    let kinds = [words(&settings["type"]), words(&settings["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    for (kind, note) in [
        ("scoring", "scores are left out: each case passes or fails by itself"),
        ("multi-pass", "it is multi-pass, which ojkit cannot judge"),
        ("submit-answer", "its judge takes answer files, not a program"),
    ] {
        is(kind).then(|| problem.note(note));
    }
    let flags = flags(package, settings, problem)?;
    let is_legacy =
        settings["problem_format_version"].as_str().is_none_or(|v| v.starts_with("legacy"));
    let validator = validator(package, problem);
    let is_wanted = is("custom") || is("interactive");
    ensure!(
        !is_wanted || validator.is_some(),
        "{SETTINGS} asks for an output validator, and there is none"
    );
    let Some(validator) = validator.filter(|_| is_wanted || !is_legacy) else {
        return set_default_flags(&flags, problem);
    };
    let role = if is("interactive") { "interactor" } else { "checker" };
    let sources =
        validator.under("").map(|(name, content)| (format!("{role}/{name}"), content.clone()));
    problem.referee_files.extend(sources);
    let referee = Some(RefereeConfig::of_source(Convention::Kattis, role, flags));
    match is("interactive") {
        true => problem.config.interactor = referee,
        false => problem.config.checker = referee,
    }
    Ok(())
}

/// A string's words, a list's items, or the keys that a draft's map sets to true.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(String::from).collect(),
        Value::Array(items) => {
            items.iter().map(|item| item.as_str().map_or(item.to_string(), String::from)).collect()
        }
        Value::Object(map) => {
            map.iter().filter(|(_, on)| **on == true).map(|(key, _)| key.clone()).collect()
        }
        other => vec![other.to_string()],
    }
}

/// The files of the one program.
fn validator(package: &Package, problem: &mut Imported) -> Option<Package> {
    let folders = ["output_validator", "output_validators"];
    let folder = folders.into_iter().find(|folder| package.under(folder).next().is_some())?;
    let all = package.inside(folder);
    let top_level: BTreeSet<_> =
        all.under("").filter_map(|(name, _)| name.split('/').next()).collect();
    let is_file = |name: &&str| all.get(name).is_some();
    let is_header = |name: &&str| name.ends_with(".h") || name.ends_with(".hpp");
    if folder == "output_validator" && top_level.iter().any(is_file) {
        return Some(all);
    }
    let mut programs = top_level.iter().copied().filter(|name| !is_header(name));
    let first = programs.next()?;
    if let Some(other) = programs.next() {
        problem.note(format!("only one output validator is used, `{first}`, and not `{other}`"));
    }
    Some(match is_file(&first) {
        true => all.filtered(|name| name == first || is_header(&name)),
        false => all.inside(first),
    })
}

/// A problem has one set of flags here, so it is the one that most cases have.
fn flags(package: &Package, settings: &Value, problem: &mut Imported) -> Result<Vec<String>> {
    // By the path of the group or case that sets them.
    let mut stated = BTreeMap::new();
    for (name, _) in package.under("data").filter(|(name, _)| name.ends_with(".yaml")) {
        let file = yaml(package, &format!("data/{name}"))?;
        let scope = ["testdata.yaml", "test_group.yaml", ".yaml"]
            .iter()
            .find_map(|end| name.strip_suffix(end));
        if let Some(flags) =
            file.get("output_validator_args").or(file.get("output_validator_flags"))
        {
            stated.insert(scope.unwrap_or(name).trim_end_matches('/'), words(flags));
        }
    }
    let mut counts = BTreeMap::new();
    for case in &problem.cases {
        let groups = case.name.rmatch_indices('/').map(|(at, _)| &case.name[..at]);
        let nearest =
            [&*case.name].into_iter().chain(groups).chain([""]).find_map(|scope| stated.get(scope));
        *counts.entry(nearest.cloned().unwrap_or_default()).or_insert(0) += 1;
    }
    let usual = counts.iter().max_by_key(|(_, count)| **count).map(|(flags, _)| flags.clone());
    let flags = [words(&settings["validator_flags"]), usual.unwrap_or_default()].concat();
    if counts.len() > 1 {
        problem.note(format!(
            "its test groups differ in their validator flags; all get `{}`",
            flags.join(" ")
        ));
    }
    Ok(flags)
}

fn set_default_flags(flags: &[String], problem: &mut Imported) -> Result<()> {
    problem.config.ignore_case = Some(true);
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|text| check_tolerance(text.parse().ok()?).ok());
            value
                .map(Some)
                .with_context(|| format!("the validator flag `{flag}` needs a number of 0 or more"))
        };
        let config = &mut problem.config;
        match flag.as_str() {
            "case_sensitive" => config.ignore_case = None,
            "space_change_sensitive" => config.compare = Some(Mode::Exact),
            "float_absolute_tolerance" => config.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => config.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                config.absolute_tolerance = tolerance()?;
                config.relative_tolerance = config.absolute_tolerance;
            }
            _ => problem.note(format!("the validator flag `{flag}` is unknown, and left out")),
        }
    }
    Ok(())
}
