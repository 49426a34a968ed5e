//! Kattis and ICPC problem packages: the legacy format, 2025-09, and the drafts that mix them.

mod validation;

use crate::import::archive::Package;
use crate::import::{Imported, parse_yaml, plain};
use crate::problem::config::{DEFAULT_SECONDS, check_mebibytes};
use crate::text::plural;
use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub const SETTINGS: &str = "problem.yaml";
/// The format leaves these to the judge, and calls them typical.
const TYPICAL_MEMORY_MIB: f64 = 2048.0;
const TYPICAL_OUTPUT_MIB: f64 = 8.0;

/// The folders that hold a problem each.
pub fn roots(package: &Package) -> Vec<&str> {
    let folders = package.under("").filter_map(|(name, _)| name.strip_suffix(SETTINGS));
    let all: Vec<_> = folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).collect();
    let is_outermost =
        |root: &&&str| !all.iter().any(|outer| outer != *root && root.starts_with(outer));
    all.iter().filter(is_outermost).map(|root| root.trim_end_matches('/')).collect()
}

pub fn read(whole: &Package, root: &str, outer_name: &str) -> Result<Imported> {
    let name = root.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or(outer_name);
    let problem = read_problem(&whole.inside(root), name);
    if root.is_empty() { problem } else { problem.with_context(|| root.to_string()) }
}

fn read_problem(package: &Package, name: &str) -> Result<Imported> {
    let settings = yaml(package, SETTINGS)?;
    let title = match &settings["name"] {
        Value::Object(by_language) => by_language.get("en").or(by_language.values().next()),
        single => Some(single),
    };
    let title = title.and_then(Value::as_str).unwrap_or(name).into();
    let mut problem = Imported { title, short_name: Some(name.into()), ..Imported::default() };
    set_limits(package, &settings["limits"], &mut problem)?;

    let data = package.inside("data");
    let is_test = |name: &str| name.starts_with("sample/") || name.starts_with("secret/");
    let tests = data.filtered(|name| is_test(name) && !name.contains(".files/"));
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
    if package.under("include").next().is_some()
        || data.under("").any(|(name, _)| name.contains(".files/"))
    {
        problem.note("the files that it adds to each submission are left out");
    }
    validation::configure(package, &settings, &mut problem)?;
    Ok(problem)
}

/// `Null` for a file that is missing or holds only comments.
fn yaml(package: &Package, name: &str) -> Result<Value> {
    let value =
        parse_yaml(&package.text(name)?.unwrap_or_default()).with_context(|| name.to_string())?;
    ensure!(
        matches!(value, Value::Null | Value::Object(_)),
        "{name}: expected lines of `key: value`"
    );
    Ok(value)
}

fn set_limits(package: &Package, limits: &Value, problem: &mut Imported) -> Result<()> {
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
