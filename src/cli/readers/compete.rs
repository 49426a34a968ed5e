//! cargo-compete's test-suite YAML.

use super::archive::{self, Content, Package};
use super::{Case, Imported};
use crate::model::problem::config::{CheckerConfig, CompareMode, Convention, check_tolerance};
use crate::os::formats::parse_yaml;
use crate::os::{files, text};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::path::Path;

#[derive(Deserialize)]
struct Suite {
    r#type: Kind,
    timelimit: Option<String>,
    r#match: Option<Match>,
    cases: Option<Vec<SuiteCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
enum Kind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
enum Match {
    Exact,
    SplitWhitespace,
    Lines,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker { cmd: String },
}

#[derive(Deserialize)]
struct SuiteCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<IgnoredAny>,
    r#match: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Extension {
    r#type: String,
    path: Option<String>,
    r#in: Option<String>,
    out: Option<String>,
}

pub fn is_type_line(line: &str) -> bool {
    ["type: Batch", "type: Interactive", "type: Unsubmittable"].contains(&line.trim_end())
}

pub fn read(text: &str, path: &Path) -> Result<Imported> {
    let suite: Suite = parse_yaml(text).context("it is no cargo-compete test suite")?;
    let path = std::path::absolute(path)?;
    let (folder, alias) = (path.with_file_name(""), files::file_name(&path.with_extension("")));
    let title = format!("{} {alias}", super::telling_name(&folder).unwrap_or_default());
    let mut problem = Imported { title, short_name: Some(alias), ..Imported::default() };
    match suite.r#type {
        Kind::Batch => {}
        Kind::Interactive => problem.config.interactive = Some(true),
        Kind::Unsubmittable => bail!("its type is Unsubmittable, so there is nothing to judge"),
    }
    problem.set_limits(suite.timelimit.as_deref().map(seconds).transpose()?, None);
    suite.r#match.map_or(Ok(()), |rule| set_comparison(rule, &mut problem))?;
    for case in suite.cases.unwrap_or_default() {
        if case.timelimit.is_some() || case.r#match.is_some() {
            problem.note("a case's own `timelimit` and `match` are left out; the suite's apply");
        }
        let name = case.name.filter(|name| !name.is_empty());
        problem.cases.push(Case {
            name: name.unwrap_or(format!("sample-{}", problem.cases.len() + 1)),
            input: Content::Text(case.r#in),
            answer: case.out.map(Content::Text),
        });
    }
    for extension in suite.extend.unwrap_or_default() {
        extend(extension, &path, &mut problem)?;
    }
    Ok(problem)
}

/// "2s", "1s 500ms" or "2.5s".
fn seconds(text: &str) -> Result<f64> {
    let unclear = || format!("`timelimit`: expected a time such as 2s or 1s 500ms, found `{text}`");
    Ok(humantime::parse_duration(text).ok().with_context(unclear)?.as_secs_f64())
}

fn set_comparison(rule: Match, problem: &mut Imported) -> Result<()> {
    let config = &mut problem.config;
    match rule {
        Match::SplitWhitespace => {}
        Match::Exact => config.compare = Some(CompareMode::Exact),
        Match::Lines => {
            (config.compare, config.strict_lines) = (Some(CompareMode::Lines), Some(true))
        }
        Match::Float { relative_error, absolute_error } => {
            (config.compare, config.strict_lines) = (Some(CompareMode::Float), Some(true));
            config.relative_tolerance = relative_error.map(check_tolerance).transpose()?;
            config.absolute_tolerance = absolute_error.map(check_tolerance).transpose()?;
            if relative_error.or(absolute_error).is_none() {
                problem.note("its Float match gives no error; 1e-6 is assumed");
            }
        }
        Match::Checker { cmd } => {
            config.checker =
                Some(CheckerConfig::of_source(Convention::Testlib, "checker", Vec::new()));
            let wrapper = include_str!("../assets/templates/compete_checker.sh");
            for (name, text) in [("checker/run", wrapper.into()), ("checker/command.sh", cmd)] {
                problem.other_files.push((name.into(), Content::Text(text)));
            }
        }
    }
    Ok(())
}

fn extend(extension: Extension, suite: &Path, problem: &mut Imported) -> Result<()> {
    let Extension { path: Some(path), r#in: Some(inputs), out, .. } = extension else {
        problem.note(format!("`extend` of type {} is left out", extension.r#type));
        return Ok(());
    };
    // cargo-compete names this folder in every suite, whether or not it exists.
    if !suite.with_file_name("").join(&path).is_dir() {
        return Ok(());
    }
    // A suite from standard input has no folder.
    let base = Some(suite.with_file_name("")).filter(|_| suite.is_file());
    let Some(folder) = base.and_then(|base| archive::within(&base, Path::new(&path))) else {
        problem.note(format!(
            "`extend` of `{path}` is left out, since it is hidden or lies outside the suite's folder"
        ));
        return Ok(());
    };
    let package = Package::of_folder(&folder).with_context(|| format!("`extend` of `{path}`"))?;
    let matching = |glob: &str| {
        let pattern =
            text::glob(glob.trim_start_matches('/')).with_context(|| format!("`{glob}`"))?;
        let found = package.under("").filter(|(name, _)| pattern.is_match(name));
        let stem = |name| files::file_name(&Path::new(name).with_extension(""));
        anyhow::Ok(BTreeMap::from_iter(found.map(|(name, content)| (stem(name), content.clone()))))
    };
    let mut answers = out.as_deref().map(matching).transpose()?.unwrap_or_default();
    for (name, input) in matching(&inputs)? {
        problem.cases.push(Case { answer: answers.remove(&name), name, input });
    }
    Ok(())
}
