//! Hearing of files as they are saved.

use crate::os::files::{self, Stamp};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// An editor saves in several steps; they are over when nothing happens for this long.
const SETTLE: Duration = Duration::from_millis(20);
/// A file that is written without pause, such as a log, must not hide a save.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
const SHORTEST_SCAN_INTERVAL: Duration = Duration::from_millis(500);
/// Scans take at most one part in this many of the time.
const SCAN_SHARE: u32 = 50;

/// The system's events are quick, but there are none for Windows' drives under WSL or on some
/// network drives, and they end when a folder is made anew. So the files are also scanned.
pub struct Watcher {
    _events: Option<RecommendedWatcher>,
    /// `None` stops the scans.
    changes: Sender<Option<PathBuf>>,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.changes.send(None);
    }
}

type Folders = Vec<(PathBuf, RecursiveMode)>;

/// Until the watcher is dropped, `on_save` hears the real paths of whatever changes inside the
/// folders among `paths`, or beside the other paths. Editors replace a file rather than write to
/// it, so a file is watched through its folder.
pub fn watch(paths: &[PathBuf], on_save: impl Fn(BTreeSet<PathBuf>) + Send + 'static) -> Watcher {
    let (folders, (sender, changes)) = (folders_of(paths), mpsc::channel());
    let events = sender.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
        for path in event.paths {
            if !files::is_stray(&files::file_name(&path)) {
                let _ = events.send(Some(path));
            }
        }
    })
    .ok();
    if let Some(watcher) = &mut watcher {
        // Where that fails, the scans do the work.
        folders.iter().for_each(|(folder, mode)| _ = watcher.watch(folder, *mode));
    }
    let known = scan(&folders);
    std::thread::spawn(move || report(&folders, known, &changes, on_save));
    Watcher { _events: watcher, changes: sender }
}

fn folders_of(paths: &[PathBuf]) -> Folders {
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
    let flat = folders.into_iter().map(|folder| (folder, RecursiveMode::NonRecursive));
    flat.chain(trees.into_iter().map(|tree| (tree, RecursiveMode::Recursive))).collect()
}

/// A folder counts only by being there.
fn state(path: &Path) -> Option<Stamp> {
    let about = path.metadata().ok()?;
    Some(if about.is_dir() { (0, None) } else { (about.len(), about.modified().ok()) })
}

fn scan(folders: &Folders) -> BTreeMap<PathBuf, Stamp> {
    let mut found = BTreeMap::new();
    for (folder, mode) in folders {
        let depth = if *mode == RecursiveMode::Recursive { usize::MAX } else { 1 };
        let walk = walkdir::WalkDir::new(folder).min_depth(1).max_depth(depth).into_iter();
        for entry in
            walk.filter_entry(|it| !files::is_stray(&files::file_name(it.path()))).flatten()
        {
            found.extend(state(entry.path()).map(|state| (entry.into_path(), state)));
        }
    }
    found
}

/// Tells of each change once, whether an event or a scan finds it.
fn report(
    folders: &Folders,
    mut scanned: BTreeMap<PathBuf, Stamp>,
    events: &Receiver<Option<PathBuf>>,
    on_save: impl Fn(BTreeSet<PathBuf>),
) {
    let (mut told, mut is_stopped) = (BTreeMap::new(), false);
    let mut next_scan = Instant::now() + SHORTEST_SCAN_INTERVAL;
    while !is_stopped {
        let mut paths = BTreeSet::new();
        if let Ok(event) = events.recv_timeout(next_scan.saturating_duration_since(Instant::now()))
        {
            is_stopped = event.is_none();
            paths.extend(event);
        }
        // The last scan closes the gap to the next watcher's first.
        if is_stopped || Instant::now() >= next_scan {
            let (started, now) = (Instant::now(), scan(folders));
            for path in now.keys().chain(scanned.keys()) {
                let last = told.get(path).map_or(scanned.get(path), Option::as_ref);
                paths.extend((now.get(path) != last).then(|| path.clone()));
            }
            next_scan = started + SHORTEST_SCAN_INTERVAL.max(started.elapsed() * SCAN_SHARE);
            (scanned, told) = (now, BTreeMap::new());
        }
        if paths.is_empty() {
            continue;
        }
        let started = Instant::now();
        while started.elapsed() < LONGEST_WAIT
            && let Ok(event) = events.recv_timeout(SETTLE)
        {
            is_stopped |= event.is_none();
            paths.extend(event);
        }
        told.extend(paths.iter().map(|path| (path.clone(), state(path))));
        on_save(paths);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_is_heard_in_a_folder_that_was_made_anew() {
        let top = tempfile::tempdir().unwrap();
        let folder = top.path().canonicalize().unwrap().join("cases");
        std::fs::create_dir(&folder).unwrap();
        let (sender, saves) = mpsc::channel();
        let _watcher = watch(std::slice::from_ref(&folder), move |paths| _ = sender.send(paths));
        std::fs::remove_dir(&folder).unwrap();
        files::create(&folder.join("1.in"), "7").unwrap();
        let mut heard = std::iter::from_fn(|| saves.recv_timeout(Duration::from_secs(30)).ok());
        assert!(heard.any(|paths| paths.contains(&folder.join("1.in"))));
    }
}
