//! Snapshots whose case is gone. Only the files decide that, and never which bins there are.

use crate::model::problem::cases::{self, Case};
use crate::model::problem::snapshot;
use crate::model::workspace::Workspace;
use crate::os::files;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Each snapshot in `samples`, with the name of its case.
fn snapshots(samples: &Path) -> Vec<(String, PathBuf)> {
    let listed = files::list(&samples.join(snapshot::FOLDER), files::is_stray).unwrap_or_default();
    let named = |(name, path): (String, _)| Some((name.strip_suffix(".snap")?.to_string(), path));
    listed.into_iter().filter_map(named).collect()
}

/// The snapshots in `samples` that are named after none of its `cases`.
pub fn suspects(samples: &Path, cases: &[Case]) -> Vec<PathBuf> {
    let names: HashSet<_> = cases.iter().map(|case| &*case.name).collect();
    let mut all = snapshots(samples);
    all.retain(|(name, _)| !names.contains(&**name));
    all.into_iter().map(|(_, path)| path).collect()
}

/// The suspects that no case of any folder reaches through a link, each of them once.
pub fn confirm(workspace: &Workspace, mut suspects: Vec<PathBuf>) -> Vec<PathBuf> {
    if suspects.is_empty() {
        return suspects;
    }
    let listed = workspace.problems().iter().map(|problem| problem.samples.clone());
    let mut taken = HashSet::new();
    for samples in listed.chain(workspace.orphaned_samples()) {
        let in_use: Vec<_> = match cases::find(&samples) {
            Ok(found) => {
                found.all.iter().map(|case| snapshot::path(&samples, &case.name)).collect()
            }
            Err(_) => snapshots(&samples).into_iter().map(|(_, path)| path).collect(),
        };
        taken.extend(in_use.iter().flat_map(|path| path.canonicalize()));
    }
    suspects.retain(|path| path.canonicalize().is_ok_and(|real| taken.insert(real)));
    suspects
}
