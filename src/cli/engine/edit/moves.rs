//! Renaming and removing a problem, with all that belongs to it.

use super::manifest::Manifest;
use super::{Draft, stress};
use crate::model::names;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub(super) const REMOVED: &str = "samples/.removed";

/// Returns what was moved, from where to where.
pub fn rename(
    workspace: &Workspace,
    problem: &ProblemPaths,
    new: &str,
) -> Result<Vec<(PathBuf, PathBuf)>> {
    let (old, fit) = (&problem.name, names::from_typed(new));
    ensure!(fit == new, "`{new}` cannot name a problem; try `{fit}`");
    let mut draft = Draft::locking(&workspace.root)?;
    let is_taken = workspace.named(new).is_some()
        || (workspace.samples(new).exists()
            && !files::is_same(&workspace.samples(new), &problem.samples));
    ensure!(!is_taken, "there is a problem `{new}` already");

    let mut moves = Vec::new();
    for from in own_paths(workspace, problem)? {
        let Some(suffix) = files::file_name(&from).strip_prefix(old).map(String::from) else {
            continue;
        };
        let to = from.with_file_name(format!("{new}{suffix}"));
        if suffix.is_empty() || suffix.starts_with(['.', '-']) {
            draft.move_to(&from, &to)?;
            moves.push((from, to));
        }
    }
    if workspace.cargo.is_some() {
        let mut manifest = Manifest::open(&workspace.root)?;
        for Target { kind, suffix, path } in targets(workspace, problem) {
            let mut moved = path.clone();
            for (from, to) in &moves {
                if let Ok(inside) = path.strip_prefix(from) {
                    moved = to.components().chain(inside.components()).collect();
                }
            }
            let relative = files::slashed(moved.strip_prefix(&workspace.root).unwrap_or(&moved));
            let (old, new) = (format!("{old}{suffix}"), format!("{new}{suffix}"));
            ensure!(
                moved != path || manifest.has_target(kind, &old),
                "{} takes its name from the package; move it to src/bin/{old}.rs first",
                files::shown(&path)
            );
            manifest.rename_target(kind, &old, &new, &relative);
        }
        manifest.save(&mut draft)?;
    }
    draft.keep()?;
    Ok(moves)
}

/// Moves each problem's files into a folder of its own under `REMOVED`, and returns those.
pub fn remove(workspace: &Workspace, problems: &[ProblemPaths]) -> Result<Vec<PathBuf>> {
    let mut draft = Draft::locking(&workspace.root)?;
    let mut copies = Vec::new();
    for problem in problems {
        let copy = super::free_path(&workspace.root.join(REMOVED).join(&problem.name));
        for path in own_paths(workspace, problem)? {
            // A source outside the workspace is not ours to move.
            if let Ok(relative) = path.strip_prefix(&workspace.root)
                && !relative.starts_with("..")
            {
                draft.move_to(&path, &copy.join(relative))?;
            }
        }
        copies.push(copy);
    }
    if let Some(cargo) = &workspace.cargo {
        let (mut manifest, mut left) =
            (Manifest::open(&workspace.root)?, cargo.package.targets.len());
        for problem in problems {
            for Target { kind, suffix, .. } in targets(workspace, problem) {
                manifest.remove_target(kind, &format!("{}{suffix}", problem.name));
                left -= 1;
            }
        }
        ensure!(left > 0, "cargo cannot read a package with no target; add another problem first");
        manifest.save(&mut draft)?;
    }
    draft.keep()?;
    Ok(copies)
}

/// A cargo target that is named after a problem.
struct Target {
    kind: &'static str,
    /// What follows the problem's name in its own.
    suffix: String,
    path: PathBuf,
}

fn targets(workspace: &Workspace, problem: &ProblemPaths) -> Vec<Target> {
    let mut targets = Vec::new();
    if let Some(path) = problem.source_path() {
        targets.push(Target { kind: "bin", suffix: String::new(), path: path.into() });
    }
    for (role, _) in stress::ROLES {
        let example = workspace.example(&format!("{}-{role}", problem.name));
        if let Some(path) = example.as_ref().and_then(|example| example.path()) {
            targets.push(Target { kind: "example", suffix: format!("-{role}"), path: path.into() });
        }
    }
    targets
}

/// The files and folders that exist for this problem alone.
fn own_paths(workspace: &Workspace, problem: &ProblemPaths) -> Result<Vec<PathBuf>> {
    let stress_folder = workspace.root.join(stress::FOLDER).join(&problem.name);
    let mut paths = vec![problem.samples.clone(), stress_folder.clone()];
    match &workspace.cargo {
        Some(cargo) => {
            let users =
                |path: &Path| cargo.package.targets.iter().filter(|t| t.src_path == path).count();
            for target in targets(workspace, problem) {
                if users(&target.path) > 1 || target.path.starts_with(&stress_folder) {
                    continue;
                }
                let own = problem.own_sources().filter(|_| target.kind == "bin");
                paths.push(own.map_or(target.path, PathBuf::from));
            }
        }
        None => {
            let mut sources = files::entries(&workspace.root);
            sources.retain(|path| path.file_stem().is_some_and(|stem| *stem == *problem.name));
            paths.extend(
                sources.into_iter().filter(|p| workspace.settings.language_of(p).is_some()),
            );
        }
    }
    paths.retain(|path| path.symlink_metadata().is_ok());
    ensure!(!paths.is_empty(), "`{}` has no files of its own", problem.name);
    Ok(paths)
}
