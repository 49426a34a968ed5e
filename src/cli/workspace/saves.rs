//! Hearing of files as they are saved.

use crate::files;
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Until the watcher is dropped, `on_change` hears the real path of whatever changes inside the
/// folders among `paths`, or beside the other paths. Editors replace a file rather than write to
/// it, so a file is watched through its folder.
pub fn watch(
    paths: &[PathBuf],
    on_change: impl Fn(PathBuf) + Send + 'static,
) -> Result<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        for path in event.paths {
            if !files::is_stray(&files::file_name(&path)) {
                on_change(path);
            }
        }
    })?;
    let (mut trees, mut folders) = (BTreeSet::new(), BTreeSet::new());
    for path in paths {
        let real = path.canonicalize().unwrap_or(path.clone());
        if real.is_dir() {
            trees.insert(real);
        } else {
            folders.extend(real.parent().and_then(|folder| folder.canonicalize().ok()));
        }
    }
    folders.retain(|folder| !folder.ancestors().any(|outer| trees.contains(outer)));
    for (all, mode) in [(folders, RecursiveMode::NonRecursive), (trees, RecursiveMode::Recursive)] {
        for folder in all {
            let context = || format!("cannot watch {}", files::shown(&folder));
            watcher.watch(&folder, mode).with_context(context)?;
        }
    }
    Ok(watcher)
}
