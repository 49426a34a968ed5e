//! Hearing of files as they are saved.

use crate::os::files;
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// An editor saves in several steps; they are over when nothing happens for this long.
const SETTLE: Duration = Duration::from_millis(20);
/// A file that is written without pause, such as a log, must not hide a save.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Until the watcher is dropped, `on_save` hears the real paths of whatever changes inside the
/// folders among `paths`, or beside the other paths. Editors replace a file rather than write to
/// it, so a file is watched through its folder.
pub fn watch(
    paths: &[PathBuf],
    on_save: impl Fn(BTreeSet<PathBuf>) + Send + 'static,
) -> Result<RecommendedWatcher> {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        for path in event.paths {
            if !files::is_stray(&files::file_name(&path)) {
                let _ = sender.send(path);
            }
        }
    })?;
    std::thread::spawn(move || std::iter::from_fn(|| next_save(&changes)).for_each(on_save));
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

/// `None` once the watcher is gone.
fn next_save(changes: &Receiver<PathBuf>) -> Option<BTreeSet<PathBuf>> {
    let mut paths = BTreeSet::from([changes.recv().ok()?]);
    let started = Instant::now();
    while started.elapsed() < LONGEST_WAIT
        && let Ok(path) = changes.recv_timeout(SETTLE)
    {
        paths.insert(path);
    }
    Some(paths)
}
