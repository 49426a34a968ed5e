//! Problem packages as contests publish them.

mod kattis;
mod library_checker;
mod polygon;

use super::Imported;
use super::archive::{Content, Package};
use crate::model::problem::{groups, submissions};
use crate::os::files;
use anyhow::{Context, Result};
use std::collections::BTreeMap;

const MANIFESTS: [&str; 3] = [kattis::SETTINGS, polygon::SETTINGS, library_checker::SETTINGS];

/// Whether a file of this name stands for the package in its folder.
pub fn is_manifest(name: &str) -> bool {
    MANIFESTS.contains(&name)
}

/// The problems in `package`; none if it is in no format that we know.
pub fn read(package: &Package, name: &str) -> Result<Vec<Imported>> {
    let (mut problems, mut not_generated) = (Vec::new(), None);
    for (root, manifest) in roots(package) {
        let name = root.rsplit('/').next().filter(|own| !own.is_empty()).unwrap_or(name);
        let inside = package.inside(root);
        let problem = match manifest {
            kattis::SETTINGS => kattis::read(&inside, name),
            polygon::SETTINGS => polygon::read(&inside, name),
            // Its repository holds every problem, and has cases only for those that were asked for.
            _ if !library_checker::has_cases(&inside) => {
                not_generated = not_generated.or(Some(name));
                continue;
            }
            _ => library_checker::read(&inside, package, name),
        };
        problems.push(if root.is_empty() {
            problem?
        } else {
            problem.context(root.to_string())?
        });
    }
    match not_generated {
        Some(name) if problems.is_empty() => Err(library_checker::not_generated(name)),
        _ => Ok(problems),
    }
}

/// The outermost folders that hold a problem each, with the name of its manifest.
fn roots(package: &Package) -> Vec<(&str, &'static str)> {
    let is_genuine = |path: &str, manifest: &str| match (manifest, package.text(path)) {
        (polygon::SETTINGS, Ok(Some(text))) => polygon::is_manifest(&text),
        (library_checker::SETTINGS, Ok(Some(text))) => library_checker::is_manifest(&text),
        _ => true,
    };
    let mut all = BTreeMap::new();
    for manifest in MANIFESTS {
        for (path, _) in package.under("") {
            let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
            if file == manifest && is_genuine(path, manifest) {
                all.entry(folder).or_insert(manifest);
            }
        }
    }
    let is_inner = |folder: &str| {
        let mut around = groups::folders_of(folder).chain([""]);
        !folder.is_empty() && around.any(|outer| all.contains_key(outer))
    };
    all.iter()
        .filter(|(folder, _)| !is_inner(folder))
        .map(|(&folder, &file)| (folder, file))
        .collect()
}

/// Puts a file of a checker or a submission into the samples folder.
fn add_file(problem: &mut Imported, path: String, content: Content) {
    let extension =
        path.rsplit_once('.').map_or(String::new(), |(_, end)| end.to_ascii_lowercase());
    if files::CASE_EXTENSIONS.contains(&&*extension) {
        let top = path.split('/').next().unwrap_or("");
        problem.note(format!(
            "the .{extension} files in {top}/ are left out: they would pass for cases"
        ));
    } else {
        problem.other_files.push((path, content));
    }
}

/// `name` is a path such as `accepted/a.cpp`.
fn add_submission_file(problem: &mut Imported, name: &str, content: Content) {
    add_file(problem, format!("{}/{name}", submissions::FOLDER), content);
}

/// The lines of a submissions.yaml that say which verdicts a folder permits and requires.
fn folder_rule(folder: &str, permitted: &[&str], required: &[&str]) -> String {
    let [permitted, required] = [permitted, required].map(|verdicts| verdicts.join(", "));
    format!("{folder}:\n  permitted: [{permitted}]\n  required: [{required}]\n")
}

fn is_header(name: &str) -> bool {
    [".h", ".hpp", ".hh"].iter().any(|extension| name.ends_with(extension))
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

#[cfg(test)]
mod tests;
