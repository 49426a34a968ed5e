//! A problem's folder in Library Checker's repository, after its `generate.py` has made the cases.

use super::{add_file, add_submission_file, folder_rule, is_header, last_part};
use crate::model::problem::config::{CheckerConfig, Convention};
use crate::model::problem::submissions;
use crate::os::formats::parse_toml;
use crate::readers::archive::{Content, Package};
use crate::readers::{Imported, plain};
use anyhow::{Context, Error, Result, anyhow};
use serde::Deserialize;
use std::collections::BTreeSet;

pub const SETTINGS: &str = "info.toml";
const TESTLIB: &str = "common/testlib.h";

#[derive(Deserialize)]
struct Info {
    title: Option<String>,
    timelimit: f64,
    checker: Option<String>,
    #[serde(default)]
    solutions: Vec<Solution>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Solution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// It needs a grader's `main`.
    function: bool,
}

/// Other tools have an info.toml too.
pub fn is_manifest(text: &str) -> bool {
    text.contains("timelimit")
}

pub fn has_cases(package: &Package) -> bool {
    package.under("in").next().is_some()
}

pub fn not_generated(name: &str) -> Error {
    anyhow!("it has no cases yet; run `python3 generate.py -p {name}` in its repository first")
}

/// `whole` is all that was imported, which may be the repository.
pub fn read(package: &Package, whole: &Package, name: &str) -> Result<Imported> {
    let info: Info = parse_toml(&package.text(SETTINGS)?.unwrap_or_default()).context(SETTINGS)?;
    let mut problem = Imported::new(info.title.as_deref().unwrap_or(name));
    problem.short_name = Some(name.into());
    problem.config.url = Some(format!("https://judge.yosupo.jp/problem/{name}"));
    problem.set_limits(Some(info.timelimit), None);
    let tests = package.filtered(|path| path.starts_with("in/") || path.starts_with("out/"));
    plain::add_cases(&tests, &mut problem);
    add_checker(package, whole, info.checker.as_deref().unwrap_or("checker.cpp"), &mut problem)?;
    add_solutions(package, info.solutions, &mut problem);
    Ok(problem)
}

fn add_checker(
    package: &Package,
    whole: &Package,
    path: &str,
    problem: &mut Imported,
) -> Result<()> {
    let Some(source) = package.get(path) else {
        problem.note(format!("its checker, {path}, is missing; outputs are compared as tokens"));
        return Ok(());
    };
    let folder = &path[..path.len() - last_part(path).len()];
    add_file(problem, format!("checker/{path}"), source.clone());
    for (name, content) in package.under("").filter(|(name, _)| is_header(name)) {
        if ["", folder].contains(&&name[..name.len() - last_part(name).len()]) {
            add_file(problem, format!("checker/{name}"), content.clone());
        }
    }
    let needs_testlib = package.text(path)?.is_some_and(|text| text.contains("testlib.h"));
    let beside = format!("{folder}testlib.h");
    if needs_testlib && package.get(&beside).is_none() {
        match testlib(package, whole) {
            Some(content) => add_file(problem, format!("checker/{beside}"), content),
            None => problem.note(format!("{TESTLIB} was not found; put it beside the checker")),
        }
    }
    let source = format!("checker/{path}");
    problem.config.checker = Some(CheckerConfig::of_source(Convention::Testlib, &source, vec![]));
    Ok(())
}

/// It lies two folders above the problem, and so often outside of what was imported.
fn testlib(package: &Package, whole: &Package) -> Option<Content> {
    if let Some((_, content)) = whole.under("").find(|(name, _)| name.ends_with(TESTLIB)) {
        return Some(content.clone());
    }
    let Content::File { path, _folder: None } = package.get(SETTINGS)? else { return None };
    let path = path.ancestors().nth(3)?.join(TESTLIB);
    let is_plain_file = path.canonicalize().is_ok_and(|real| real == path) && path.is_file();
    is_plain_file.then_some(Content::File { path, _folder: None })
}

fn add_solutions(package: &Package, mut solutions: Vec<Solution>, problem: &mut Imported) {
    if !solutions.iter().any(|solution| solution.name == "correct.cpp") {
        solutions.push(Solution { name: "correct.cpp".into(), ..Solution::default() });
    }
    let (mut folders, mut rules) = (BTreeSet::new(), String::new());
    for solution in solutions {
        let Some(source) = package.get(&format!("sol/{}", solution.name)) else { continue };
        if solution.function {
            problem.note("the solutions that need a grader are left out");
            continue;
        }
        let (mut folder, required) = match solution.expect.as_deref() {
            Some("WA") => ("wrong_answer".to_string(), vec!["WA"]),
            Some("TLE") => ("time_limit_exceeded".into(), vec!["TLE"]),
            Some("RE") => ("run_time_error".into(), vec!["RTE"]),
            _ => ("accepted".into(), vec![]),
        };
        let mut permitted = [&["AC"], &required[..]].concat();
        let allowed =
            [(solution.allow_wa, "WA"), (solution.allow_re, "RTE"), (solution.allow_tle, "TLE")];
        for (is_allowed, verdict) in allowed {
            if is_allowed && !permitted.contains(&verdict) {
                permitted.push(verdict);
                folder += &format!("_or_{}", verdict.to_lowercase());
            }
        }
        add_submission_file(problem, &format!("{folder}/{}", solution.name), source.clone());
        if folders.insert(folder.clone()) {
            rules += &folder_rule(&folder, &permitted, &required);
        }
    }
    if folders.is_empty() {
        return;
    }
    add_submission_file(problem, submissions::SETTINGS, Content::Text(rules));
    // Solutions include both "beside.h" and "../params.h".
    for (name, content) in package.under("").filter(|(name, _)| is_header(name)) {
        if let Some(beside) = name.strip_prefix("sol/") {
            for folder in &folders {
                add_submission_file(problem, &format!("{folder}/{beside}"), content.clone());
            }
        } else if !name.contains('/') {
            add_submission_file(problem, name, content.clone());
        }
    }
}
