//! The snapshot task: the test task under snapshot rules, and a look at what it cannot reach.

mod orphans;
#[cfg(all(test, unix))]
mod tests;

use crate::engine::edit::Draft;
use crate::engine::event::{Event, Observer};
use crate::engine::judge::results::Results;
use crate::engine::judge::{self, SnapshotRules};
use crate::model::note::{Fix, Note};
use crate::model::problem::config::is_unsolved;
use crate::model::problem::{Problem, cases};
use crate::model::workspace::Workspace;
use crate::model::workspace::select::take_unsolved;
use crate::os::files;
use crate::tasks::test;
use anyhow::{Result, anyhow, ensure};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Request {
    /// With none, the whole workspace.
    pub names: Vec<String>,
    /// Strict rules also refuse an orphaned snapshot, and cases with no solution.
    pub rules: SnapshotRules,
    pub only_changed: bool,
    pub jobs: usize,
}

pub fn run(workspace: &Workspace, request: &Request, observer: Observer) -> Result<Results> {
    let rules = request.rules;
    let mut selected = workspace.select(&request.names)?;
    let (mut unsolved, mut unjudged) = (Vec::new(), Vec::new());
    if request.names.is_empty() {
        unsolved = take_unsolved(&mut selected);
        let sourceless = selected.extract_if(.., |problem| problem.source.is_none());
        unjudged = without_solution(workspace, sourceless.map(|it| it.samples).collect());
    }

    let (mut problems, mut suspects) = (Vec::<(String, Result<Problem>)>::new(), Vec::new());
    for folder in &unjudged {
        let found = cases::find(folder);
        suspects.extend(found.iter().flat_map(|found| orphans::suspects(folder, &found.all)));
        let has_cases = !found.is_ok_and(|found| found.all.is_empty());
        let (name, why) = (files::file_name(folder), why_unjudged(workspace, folder));
        if rules.is_strict && has_cases && !is_unsolved(folder) && !needs_features(workspace, &name)
        {
            problems
                .push((name, Err(anyhow!("{why}; add its solution, or set `unsolved = true`"))));
        } else {
            observer(Event::Note(Note::warning(why)));
        }
    }
    for paths in selected {
        let problem = paths.load();
        suspects.extend(problem.iter().flat_map(|it| orphans::suspects(&it.samples, &it.cases)));
        if problem.as_ref().is_ok_and(|problem| problem.cases.is_empty()) {
            observer(Event::Note(Note::warning(format!("{} has no cases", paths.name))));
        } else {
            problems.push((paths.name, problem));
        }
    }
    ensure!(
        !problems.is_empty() || !unsolved.is_empty(),
        Note::error("there are no cases").with_fix(Fix::AddCase { problem: "PROBLEM".into() })
    );

    let orphans = match rules.accepts {
        true => delete_orphans(workspace, suspects)?,
        false => orphans::confirm(workspace, suspects),
    };
    let request = test::Request {
        problems,
        options: judge::Options {
            jobs: request.jobs,
            snapshots: Some(rules),
            ..Default::default()
        },
        marks_solved: rules.accepts,
        remembers_passes: true,
        only_changed: request.only_changed,
        ..test::Request::default()
    };
    let orphans_fail = rules.is_strict && !rules.accepts && !orphans.is_empty();
    Ok(Results { unsolved, orphans, orphans_fail, ..test::run(workspace, &request, observer)? })
}

/// `sourceless`, and the folders that no problem is named after. One that is a link to a
/// problem's folder, or the other way round, is judged with that problem.
fn without_solution(workspace: &Workspace, sourceless: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut folders = [workspace.orphaned_samples(), sourceless].concat();
    if !folders.is_empty() {
        let solved = workspace.problems().iter().filter(|problem| problem.source.is_some());
        let judged: HashSet<_> =
            solved.flat_map(|problem| problem.samples.canonicalize()).collect();
        folders.retain(|folder| !folder.canonicalize().is_ok_and(|real| judged.contains(&real)));
    }
    folders
}

fn delete_orphans(workspace: &Workspace, suspects: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let mut draft = Draft::locking(&workspace.root)?;
    let orphans = orphans::confirm(workspace, suspects);
    for orphan in &orphans {
        draft.delete(orphan)?;
    }
    draft.keep()?;
    Ok(orphans)
}

fn why_unjudged(workspace: &Workspace, folder: &Path) -> String {
    let shown = files::shown(folder);
    if workspace.cargo.is_none() {
        format!("{shown} has no solution")
    } else if needs_features(workspace, &files::file_name(folder)) {
        format!("{shown} is not judged, since its bin has `required-features`")
    } else {
        format!("{shown} belongs to no bin")
    }
}

/// Whether a bin that is no problem has this name, and its file.
fn needs_features(workspace: &Workspace, name: &str) -> bool {
    let mut targets = workspace.cargo.iter().flat_map(|cargo| &cargo.package.targets);
    targets.any(|target| target.is_bin() && target.name == name && target.src_path.exists())
}
