//! Polygon's full packages: those that hold every test and its answer.

mod groups;

use super::{add_file, add_submission_file, folder_rule, is_header, last_part};
use crate::model::names::safe_path;
use crate::model::problem::config::{CheckerConfig, Convention};
use crate::model::problem::submissions;
use crate::readers::archive::{Content, Package};
use crate::readers::{Case, Imported};
use anyhow::{Context, Result, bail, ensure};
use roxmltree::{Document, Node};
use std::collections::BTreeMap;
use std::str::FromStr;

pub const SETTINGS: &str = "problem.xml";

/// A solution's tag, and the folder that stands for it.
const TAGS: [(&str, &str); 10] = [
    ("main", "accepted"),
    ("accepted", "accepted"),
    ("rejected", "rejected"),
    ("wrong-answer", "wrong_answer"),
    ("presentation-error", "wrong_answer"),
    ("time-limit-exceeded", "time_limit_exceeded"),
    ("memory-limit-exceeded", "memory_limit_exceeded"),
    ("runtime-error", "run_time_error"),
    ("time-limit-exceeded-or-accepted", "accepted_or_tle"),
    ("time-limit-exceeded-or-memory-limit-exceeded", "tle_or_mle"),
];

/// Other judges have a problem.xml too.
pub fn is_manifest(text: &str) -> bool {
    text.contains("<judging") || text.contains("short-name=")
}

pub fn read(package: &Package, name: &str) -> Result<Imported> {
    let text = package.text(SETTINGS)?.unwrap_or_default();
    let document = Document::parse(text.trim_start()).context(SETTINGS)?;
    let root = document.root_element();
    let names: Vec<_> = all(root, "names/name").collect();
    let english = names.iter().find(|name| name.attribute("language") == Some("english"));
    let title = english.or(names.first()).and_then(|name| name.attribute("value"));
    let short_name = root.attribute("short-name").unwrap_or(name);
    let mut problem = Imported::new(title.unwrap_or(short_name));
    problem.short_name = Some(short_name.into());

    let judging = required(root, "judging")?;
    let file = |key| {
        let name = judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name));
        name.map(String::from)
    };
    problem.set_files(file("input-file"), file("output-file"));
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        problem.note("its judge runs a solution more than once on each test; that is left out");
    }
    if judging.attribute("treat-points-from-checker-as-percent") == Some("true") {
        problem.config.full_score = Some(100.0);
    }
    problem.config.checker = checker(package, root, "checker", &mut problem)?;
    problem.config.interactor = checker(package, root, "interactor", &mut problem)?;

    let main = all(judging, "testset").find(|set| set.attribute("name") == Some("tests"));
    let testset = main.map_or_else(|| required(judging, "testset"), Ok)?;
    for other in all(judging, "testset").filter(|other| *other != testset) {
        problem
            .note(format!("the test set `{}` is left out", other.attribute("name").unwrap_or("")));
    }
    let milliseconds: Option<f64> = number(testset, "time-limit")?;
    let bytes: Option<f64> = number(testset, "memory-limit")?;
    problem.set_limits(milliseconds.map(|ms| ms / 1000.0), bytes.map(|n| n / f64::from(1 << 20)));
    add_tests(package, testset, &mut problem)?;
    groups::add(testset, &mut problem)?;
    add_solutions(package, root, &mut problem);
    Ok(problem)
}

/// The elements that the `/`-separated names lead to from `from`.
fn all<'a>(from: Node<'a, 'a>, path: &str) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
    let mut found = vec![from];
    for name in path.split('/') {
        found = found.iter().flat_map(Node::children).filter(|n| n.has_tag_name(name)).collect();
    }
    found.into_iter()
}

fn required<'a>(from: Node<'a, 'a>, name: &str) -> Result<Node<'a, 'a>> {
    all(from, name).next().with_context(|| format!("{}: it has no <{name}>", place(from)))
}

fn place(node: Node) -> String {
    let line = node.document().text_pos_at(node.range().start).row;
    format!("{SETTINGS}, line {line}, <{}>", node.tag_name().name())
}

fn number<T: FromStr>(from: Node, name: &str) -> Result<Option<T>> {
    let Some(node) = all(from, name).next() else { return Ok(None) };
    let text = node.text().unwrap_or("").trim();
    let parsed = text.parse().ok().map(Some);
    parsed.with_context(|| format!("{}: expected a number, found `{text}`", place(node)))
}

fn add_tests(package: &Package, testset: Node, problem: &mut Imported) -> Result<()> {
    let count = number(testset, "test-count")?.unwrap_or(all(testset, "tests/test").count());
    ensure!(count > 0, "{}: it has no tests", place(testset));
    let inputs = required(testset, "input-path-pattern")?;
    let answers = all(testset, "answer-path-pattern").next();
    let missing = |path: &str| {
        format!("{path} is missing; download the full package for Linux, or run its doall.sh")
    };
    for number in 1..=count {
        let path = numbered(inputs, number)?;
        let input = package.get(&path).with_context(|| missing(&path))?.clone();
        let mut answer = None;
        if let Some(answers) = answers {
            let path = numbered(answers, number)?;
            answer = package.get(&path).cloned();
            ensure!(answer.is_some() || problem.config.is_interactive(), missing(&path));
        }
        problem.cases.push(Case { name: format!("{number:02}"), input, answer });
    }
    Ok(())
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: Node, number: usize) -> Result<String> {
    let text = pattern.text().unwrap_or("").trim().replace('\\', "/");
    if let Some((head, rest)) = text.split_once('%')
        && let Some((width, tail)) = rest.split_once('d')
        && let Ok(width) = format!("0{width}").parse::<u8>()
    {
        return Ok(format!("{head}{number:0width$}{tail}", width = usize::from(width)));
    }
    bail!("{}: expected a pattern such as tests/%02d, found `{text}`", place(pattern))
}

/// The headers and modules that Polygon puts beside each program of the jury's.
fn resources<'a>(package: &'a Package, root: Node) -> Vec<(&'a str, &'a Content)> {
    let listed: Vec<_> =
        all(root, "files/resources/file").filter_map(|file| file.attribute("path")).collect();
    let is_wanted = |path: &str| match listed.contains(&path) {
        true => is_header(path) || path.ends_with(".py"),
        false => is_header(path) && path.strip_prefix("files/").unwrap_or(path) == last_part(path),
    };
    let found = package.under("").filter(|(path, _)| is_wanted(path));
    let by_name: BTreeMap<_, _> = found.map(|(path, content)| (last_part(path), content)).collect();
    by_name.into_iter().collect()
}

fn checker(
    package: &Package,
    root: Node,
    role: &str,
    problem: &mut Imported,
) -> Result<Option<CheckerConfig>> {
    let Some(asset) = all(root, &format!("assets/{role}")).next() else { return Ok(None) };
    let sources = all(asset, "source").chain(all(asset, "copy"));
    let paths: Vec<_> = sources.filter_map(|source| source.attribute("path")).collect();
    let found = paths.iter().find_map(|path| Some((last_part(path), package.get(path)?)));
    let Some((name, content)) = found else {
        bail!("{}: its source {} is missing", place(asset), paths.first().unwrap_or(&"file"));
    };
    let source = safe_path(&format!("{role}/{name}"));
    add_file(problem, source.clone(), content.clone());
    for (other, content) in resources(package, root) {
        let is_usable =
            if name.ends_with(".py") { other.ends_with(".py") } else { is_header(other) };
        if other != name && is_usable {
            add_file(problem, format!("{role}/{other}"), content.clone());
        }
    }
    Ok(Some(CheckerConfig::of_source(Convention::Testlib, &source, Vec::new())))
}

fn add_solutions(package: &Package, root: Node, problem: &mut Imported) {
    if all(root, "files/resources/file").any(|file| file.attribute("for-types").is_some()) {
        problem.note("the grader files that it adds to each solution are left out");
    }
    let (mut has_own_folder, mut rules) = (false, String::new());
    for solution in all(root, "assets/solutions/solution") {
        let tag = solution.attribute("tag").unwrap_or("");
        let path = all(solution, "source").find_map(|source| source.attribute("path"));
        let Some((path, content)) = path.and_then(|path| Some((path, package.get(path)?))) else {
            problem.note("the solutions whose source is missing are left out");
            continue;
        };
        let Some((_, folder)) = TAGS.iter().find(|(known, _)| *known == tag) else {
            problem.note(format!("the solutions with the tag `{tag}` are left out"));
            continue;
        };
        has_own_folder |= folder.contains("_or_");
        let name = format!("{folder}/{}", last_part(path));
        let kind =
            all(solution, "source").find_map(|source| source.attribute("type")).unwrap_or("");
        if kind.starts_with("python.2") || kind.starts_with("python.pypy2") {
            let key = serde_json::Value::from(globset::escape(&safe_path(&name)));
            rules += &format!("{key}:\n  language: python2\n");
        }
        add_submission_file(problem, &name, content.clone());
    }
    if has_own_folder {
        rules += &folder_rule("accepted_or_tle", &["AC", "TLE"], &[]);
        rules += &folder_rule("tle_or_mle", &["AC", "TLE", "MLE"], &["TLE", "MLE"]);
    }
    if !rules.is_empty() {
        add_submission_file(problem, submissions::SETTINGS, Content::Text(rules));
    }
}
