//! How a Kattis package's outputs are judged: its own validator, or the default one with flags.

use super::{KattisPackage, SETTINGS, words};
use crate::model::names::safe_path;
use crate::model::problem::config::{CheckerConfig, CompareMode, Convention, check_tolerance};
use crate::model::problem::groups::CaseSettings;
use crate::model::problem::submissions::is_program;
use crate::readers::Imported;
use crate::readers::archive::Package;
use crate::readers::packages::{add_file, is_header};
use anyhow::{Context, Result};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

pub const FOLDERS: [&str; 2] = ["output_validator", "output_validators"];
const FLAG_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

pub fn configure(source: &KattisPackage, problem: &mut Imported) -> Result<()> {
    for (scope, args) in by_scope(source, problem, &["args"], words) {
        // `[cases]` has no name for all cases.
        let scopes = if scope.is_empty() { vec!["sample", "secret"] } else { vec![scope] };
        for scope in scopes.into_iter().filter(|_| !scope.is_empty() || !args.is_empty()) {
            problem.config.cases.entry(safe_path(scope)).or_default().args = Some(args.clone());
        }
    }
    let mut flags = by_scope(source, problem, &FLAG_KEYS, |value| {
        let own = words(value.get("flags").unwrap_or(value));
        [words(&source.settings["validator_flags"]), own].concat()
    });
    let usual_flags = flags.remove("").unwrap_or_default();
    if !source.has_validator() {
        return compare_by_flags(&usual_flags, &flags, problem);
    }

    let validator = validator(source, problem)
        .with_context(|| format!("{SETTINGS} asks for an output validator, and there is none"))?;
    let role = if source.is("interactive") { "interactor" } else { "checker" };
    for (name, content) in validator.under("") {
        let content = source.constants.fill_file(content).with_context(|| name.to_string())?;
        add_file(problem, format!("{role}/{name}"), content);
    }
    let checker = Some(CheckerConfig::of_source(Convention::Kattis, role, usual_flags));
    if source.is("interactive") {
        problem.config.interactor = checker;
    } else {
        problem.config.checker = checker;
    }
    for (scope, flags) in flags {
        problem.config.cases.entry(safe_path(scope)).or_default().checker_args = Some(flags);
    }
    Ok(())
}

/// The value of one of `keys` for the whole problem, under `""`, and for each group or case that
/// states its own. If all cases agree, there is only the first.
fn by_scope<'a>(
    source: &KattisPackage<'a>,
    problem: &Imported,
    keys: &[&str],
    read: impl Fn(&Value) -> Vec<String>,
) -> BTreeMap<&'a str, Vec<String>> {
    let value_in = |scope: &str| read(source.nearest(scope, keys).unwrap_or(&Value::Null));
    let mut distinct: BTreeSet<_> = problem.cases.iter().map(|case| value_in(&case.name)).collect();
    if distinct.len() == 1 {
        return BTreeMap::from([("", distinct.pop_first().unwrap_or_default())]);
    }
    let stating =
        source.by_scope.iter().filter(|(_, file)| keys.iter().any(|k| file.get(k).is_some()));
    stating.map(|(scope, _)| *scope).chain([""]).map(|scope| (scope, value_in(scope))).collect()
}

/// The files of the one program.
fn validator(source: &KattisPackage, problem: &mut Imported) -> Option<Package> {
    let folder = FOLDERS.into_iter().find(|own| source.package.under(own).next().is_some())?;
    let all = source.package.inside(folder);
    let is_file = |name: &str| all.get(name).is_some();
    let top_level = all.under("").filter_map(|(name, _)| name.split('/').next());
    let programs: BTreeSet<_> =
        top_level.filter(|name| !is_file(name) || is_program(name)).collect();
    if folder == "output_validator" && programs.iter().any(|name| is_file(name)) {
        return Some(all);
    }
    // A legacy group may name the validator that it wants.
    let named = source.by_scope.values().find_map(|file| file[FLAG_KEYS[1]]["name"].as_str());
    let is_named = |name: &&&str| Some(**name) == named || name.split('.').next() == named;
    let chosen = *programs.iter().find(is_named).or(programs.first())?;
    if let Some(other) = programs.iter().find(|other| **other != chosen) {
        problem.note(format!("only one output validator is used, `{chosen}`, and not `{other}`"));
    }
    Some(if is_file(chosen) {
        all.filtered(|name| name == chosen || is_header(name))
    } else {
        all.inside(chosen)
    })
}

fn compare_by_flags(
    usual_flags: &[String],
    by_scope: &BTreeMap<&str, Vec<String>>,
    problem: &mut Imported,
) -> Result<()> {
    for (scope, flags) in by_scope {
        let own = comparison(flags, problem).with_context(|| format!("data/{scope}"))?;
        let settings = problem.config.cases.entry(safe_path(scope)).or_default();
        *settings = CaseSettings { args: settings.args.take(), ..own };
    }
    let usual = comparison(usual_flags, problem)?;
    let config = &mut problem.config;
    config.compare = usual.compare;
    config.ignore_case = usual.ignore_case.filter(|&is_ignored| is_ignored);
    config.absolute_tolerance = usual.absolute_tolerance;
    config.relative_tolerance = usual.relative_tolerance;
    Ok(())
}

/// What the default validator does with these flags.
fn comparison(flags: &[String], problem: &mut Imported) -> Result<CaseSettings> {
    let mut own = CaseSettings { ignore_case: Some(true), ..CaseSettings::default() };
    let mut flags = flags.iter();
    while let Some(flag) = flags.next() {
        let mut tolerance = || {
            let value = flags.next().and_then(|text| check_tolerance(text.parse().ok()?).ok());
            value
                .map(Some)
                .with_context(|| format!("the validator flag `{flag}` needs a number of 0 or more"))
        };
        match flag.as_str() {
            "case_sensitive" => own.ignore_case = Some(false),
            "space_change_sensitive" => own.compare = Some(CompareMode::Exact),
            "float_absolute_tolerance" => own.absolute_tolerance = tolerance()?,
            "float_relative_tolerance" => own.relative_tolerance = tolerance()?,
            "float_tolerance" => {
                own.absolute_tolerance = tolerance()?;
                own.relative_tolerance = own.absolute_tolerance;
            }
            _ => problem.note(format!("the validator flag `{flag}` is unknown, and left out")),
        }
    }
    if own.absolute_tolerance.or(own.relative_tolerance).is_some() {
        problem.config.kattis_floats = Some(true);
    }
    Ok(own)
}
