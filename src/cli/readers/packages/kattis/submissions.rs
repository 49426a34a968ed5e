//! A Kattis package's own solutions.

use super::KattisPackage;
use crate::model::problem::submissions::{FOLDER, SETTINGS, is_program};
use crate::readers::Imported;
use crate::readers::archive::Content;
use crate::readers::packages::{add_submission_file, folder_rule, last_part};
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};

/// Kattis's code for a language, and the extensions of its files.
const LANGUAGES: [(&str, &[&str]); 7] = [
    ("c", &["c"]),
    ("cpp", &["cc", "cpp", "cxx", "c++", "C"]),
    ("java", &["java"]),
    ("javascript", &["js"]),
    ("php", &["php"]),
    ("python3", &["py", "py3"]),
    ("rust", &["rs"]),
];

pub fn add(source: &KattisPackage, problem: &mut Imported) -> Result<()> {
    let mut programs: BTreeMap<String, BTreeMap<&str, &Content>> = BTreeMap::new();
    let mut single_files = BTreeSet::new();
    for (path, content) in source.package.under(FOLDER) {
        match path.splitn(3, '/').collect::<Vec<_>>()[..] {
            [SETTINGS] => add_submission_file(problem, SETTINGS, content.clone()),
            [_, name] if !is_program(name) => add_submission_file(problem, path, content.clone()),
            [_, name] => {
                single_files.insert(path);
                programs.entry(path.into()).or_default().insert(name, content);
            }
            [verdict, name, rest] => {
                programs.entry(format!("{verdict}/{name}")).or_default().insert(rest, content);
            }
            _ => {}
        }
    }
    let has_settings = source.package.get(&format!("{FOLDER}/{SETTINGS}")).is_some();
    if source.is_legacy && !has_settings && !programs.is_empty() {
        // The legacy format permits these two folders more than its successor does.
        let rules = folder_rule("time_limit_exceeded", &["AC", "WA", "TLE"], &["TLE"])
            + &folder_rule("run_time_error", &["AC", "WA", "TLE", "RTE"], &["RTE"]);
        add_submission_file(problem, SETTINGS, Content::Text(rules));
    }
    for (program, mut files) in programs {
        let included = included(source, &files);
        let stays_a_file = included.is_empty() && single_files.contains(&*program);
        files.extend(included);
        for (name, content) in files {
            let path = if stays_a_file { program.clone() } else { format!("{program}/{name}") };
            let content = source.constants.fill_file(content);
            let content = content.with_context(|| format!("{FOLDER}/{path}"))?;
            add_submission_file(problem, &path, content);
        }
    }
    Ok(())
}

/// The files that the judge adds to a submission in this one's language.
fn included<'a>(
    source: &KattisPackage<'a>,
    files: &BTreeMap<&str, &Content>,
) -> Vec<(&'a str, &'a Content)> {
    let extensions: Vec<_> =
        files.keys().filter_map(|name| last_part(name).rsplit('.').next()).collect();
    let own =
        LANGUAGES.iter().filter(|(_, known)| known.iter().any(|end| extensions.contains(end)));
    let mut folders = own.map(|(code, _)| *code).chain(["default"]);
    let files = folders.find_map(|code| {
        let files: Vec<_> = source.package.under(&format!("include/{code}")).collect();
        Some(files).filter(|files| !files.is_empty())
    });
    files.unwrap_or_default()
}
