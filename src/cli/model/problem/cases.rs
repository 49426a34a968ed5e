//! The cases in a samples folder.

use crate::os::files;
use crate::os::text::{glob, is_glob, natural_order};
use anyhow::{Result, bail};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

/// How the name of a case starts that was cut from another. It runs first, since it is the smallest.
pub const ISOLATED: &str = "isolated-";

#[derive(Clone)]
pub struct Case {
    /// The path inside the folder, without `.in`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl Case {
    /// For files that are in no samples folder.
    pub fn unnamed(input: &Path, answer: Option<&Path>) -> Case {
        Case { name: String::new(), input: input.into(), answer: answer.map(Into::into) }
    }
}

#[derive(Default)]
pub struct Cases {
    pub all: Vec<Case>,
    /// Answers with no input beside them, each after its case's name.
    pub(super) lone_answers: Vec<(String, PathBuf)>,
    /// All other files, each after its path inside the folder.
    pub(super) others: Vec<(String, PathBuf)>,
}

pub fn find(folder: &Path) -> Result<Cases> {
    if !folder.is_dir() {
        return Ok(Cases::default());
    }
    let (mut inputs, mut answers, mut others) = (HashMap::new(), HashMap::new(), Vec::new());
    for (name, path) in files::list(folder, files::is_stray)? {
        let Some((stem, is_input)) = part_of_case(&name) else {
            others.push((name, path));
            continue;
        };
        let kind = if is_input { &mut inputs } else { &mut answers };
        if let Some(twin) = kind.insert(stem.to_string(), path.clone())
            && files::read_text(&twin)? != files::read_text(&path)?
        {
            bail!(
                "{} and {} differ; keep the one that is right",
                files::shown(&twin),
                files::shown(&path)
            );
        }
    }
    let pair = |(name, input): (String, _)| Case { answer: answers.remove(&name), name, input };
    let mut all: Vec<_> = inputs.into_iter().map(pair).collect();
    all.sort_by(|a, b| natural_order(&a.name, &b.name));
    all.sort_by_key(|case| !case.name.starts_with(ISOLATED));
    let mut lone_answers: Vec<_> = answers.into_iter().collect();
    lone_answers.sort();
    Ok(Cases { all, lone_answers, others })
}

/// The case that a file belongs to, and whether as its input. Some editors add `.txt` unseen.
fn part_of_case(file: &str) -> Option<(&str, bool)> {
    let (mut stem, mut extension) = file.rsplit_once('.')?;
    if extension.eq_ignore_ascii_case("txt") {
        (stem, extension) = stem.rsplit_once('.')?;
    }
    let extension = extension.to_ascii_lowercase();
    files::CASE_EXTENSIONS.contains(&&*extension).then_some((stem, extension == "in"))
}

pub fn matches(pattern: &str, name: &str) -> bool {
    pattern == name || (is_glob(pattern) && glob(pattern).is_ok_and(|glob| glob.is_match(name)))
}

/// The cases that any filter picks: by whole name or glob, or else by a part of the name.
pub fn filter(mut cases: Vec<Case>, filters: &[String]) -> Vec<Case> {
    let mut picked = HashSet::new();
    for filter in filters {
        let filter = part_of_case(filter).map_or(&**filter, |(name, _)| name);
        let pattern = glob(filter).ok();
        let is_match =
            |name: &&String| *name == filter || pattern.iter().any(|it| it.is_match(name));
        let names = cases.iter().map(|case| &case.name);
        let mut found = Vec::from_iter(names.clone().filter(is_match));
        if found.is_empty() {
            found.extend(names.filter(|name| name.contains(filter)));
        }
        picked.extend(found.into_iter().cloned());
    }
    cases.retain(|case| filters.is_empty() || picked.contains(&case.name));
    cases
}

/// The first of `PREFIX1`, `PREFIX2`, ... that no file in `folder` uses.
pub fn free_name(folder: &Path, prefix: &str) -> String {
    let mut names = (1u64..).map(|n| format!("{prefix}{n}"));
    names.find(|name| !is_taken(folder, name)).unwrap_or_default()
}

pub fn is_taken(folder: &Path, name: &str) -> bool {
    let spellings = |end: &&str| [end.to_string(), end.to_uppercase(), format!("{end}.txt")];
    let mut extensions = files::CASE_EXTENSIONS.iter().flat_map(spellings);
    extensions.any(|end| folder.join(format!("{name}.{end}")).exists())
}
