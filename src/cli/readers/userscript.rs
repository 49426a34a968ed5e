//! The pages that our userscript sends. It knows no site: it tells where the user is, and fetches
//! the pages that it is asked for.

use super::origin::Batch;
use super::{Imported, statement};
use crate::os::text::Hash;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::HashMap;
use url::Url;

/// Each is a request to the judge.
const MAX_PAGES: usize = 30;

pub enum Step {
    /// The paths of the pages that are still needed.
    Fetch(Vec<String>),
    Done(Vec<Imported>),
}

#[derive(Deserialize)]
struct Visit {
    address: String,
    /// Their HTML by their paths.
    pages: HashMap<String, String>,
}

pub fn script(port: u16) -> String {
    include_str!("../assets/ojkit.user.js").replace("{port}", &port.to_string())
}

pub fn read(json: &str) -> Result<Step> {
    let Visit { address, pages } = serde_json::from_str(json).context("it holds no pages")?;
    let address = Url::parse(&address).context("its address is no URL")?;
    let (statements, index) = paths(&address, &pages)?;
    ensure!(statements.len() <= MAX_PAGES, "it lists more than {MAX_PAGES} problems; open one");
    let missing = statements.iter().chain(&index).filter(|path| !pages.contains_key(*path));
    let missing = Vec::from_iter(missing.cloned());
    if !missing.is_empty() {
        return Ok(Step::Fetch(missing));
    }
    let mut problems = Vec::new();
    for path in &statements {
        let read = statement::read_served(&pages[path], address.join(path)?.as_str());
        problems.extend(read.with_context(|| format!("cannot read {path}"))?);
    }
    ensure!(!problems.is_empty(), "it lists no problems");
    // AtCoder's page for printing does not tell each problem's own address.
    let own = index.map_or(Vec::new(), |index| links_below(&pages[&index], &index));
    let (id, size) = (Hash::of(json).to_string(), problems.len());
    for (at, problem) in problems.iter_mut().enumerate() {
        if own.len() == size {
            problem.config.url = Some(address.join(&own[at])?.into());
        }
        problem.follows_samples = true;
        let batch = Batch { id: id.clone(), size: size as u64, position: None };
        problem.hints.batch = Some(batch).filter(|_| size > 1);
    }
    Ok(Step::Done(problems))
}

/// Those of the statements, and of the page that links to each problem.
fn paths(address: &Url, pages: &HashMap<String, String>) -> Result<(Vec<String>, Option<String>)> {
    let parts = Vec::from_iter(address.path().split('/').filter(|part| !part.is_empty()));
    let start = |len: usize| format!("/{}", parts[..len].join("/"));
    let whole = |len: usize| (vec![start(len) + "/problems"], None);
    Ok(match parts[..] {
        ["contests", _, "tasks", _]
        | [.., "contest" | "gym", _, "problem", _]
        | ["problemset", "problem" | "gymProblem", _, _]
        | [_, "task", _] => (vec![start(parts.len())], None),
        ["contests", _, ..] => (vec![start(2) + "/tasks_print"], Some(start(2) + "/tasks")),
        ["contest" | "gym", _, ..] => whole(2),
        ["group", _, "contest", _, ..] => whole(4),
        // CSES has no page with all statements.
        [_, "list"] => match pages.get(&start(2)) {
            Some(list) => (links_below(list, &(start(1) + "/task")), None),
            None => (vec![start(2)], None),
        },
        _ => bail!("this is no page of a problem or a contest"),
    })
}

/// The paths one step below `folder` that the page links to, in its order.
fn links_below(html: &str, folder: &str) -> Vec<String> {
    let mut all = Vec::new();
    for link in statement::links(html) {
        let link = link.split(['?', '#']).next().unwrap_or("").trim_end_matches('/').to_string();
        let is_below = link.rsplit_once('/').is_some_and(|(parent, _)| parent == folder);
        if is_below && all.len() <= MAX_PAGES && !all.contains(&link) {
            all.push(link);
        }
    }
    all
}
