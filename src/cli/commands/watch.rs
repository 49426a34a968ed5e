//! `ojkit test --watch`.

use super::Status;
use crate::report::{self, say};
use crate::{files, interrupt};
use anyhow::{Context, Result};
use notify::{Event, RecursiveMode, Watcher};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

/// An editor saves in several steps; they are over when nothing happens for this long.
const SETTLE: Duration = Duration::from_millis(100);

/// The scripts and programs that a command line mentions, but for those that it writes itself.
pub fn files_named_in(line: &str) -> Vec<PathBuf> {
    let words = shlex::split(line).unwrap_or_default();
    let whole = |word: &str| PathBuf::from(word.trim_end_matches(';')).canonicalize().ok();
    let mut written: Vec<_> = words
        .windows(2)
        .filter(|w| w[0] == "-o" || w[0].ends_with('>'))
        .map(|w| whole(&w[1]))
        .collect();
    if words.iter().any(|word| word == "&&" || word.ends_with(';')) {
        written.extend(words.iter().filter(|word| word.starts_with("./")).map(|word| whole(word)));
    }
    let named = words.iter().map(|word| whole(word)).filter(|path| !written.contains(path));
    named.flatten().filter(|path| path.is_file()).collect()
}

/// Runs `round` now and after each change under `paths`, until Ctrl-C.
pub fn repeat(paths: &[PathBuf], round: impl Fn() -> Result<Status>) -> Result<Status> {
    let paths: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let (sender, changes) = mpsc::channel();
    let watched = paths.clone();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let matters = |path: &PathBuf| {
            !files::is_stray(&files::file_name(path)) && watched.iter().any(|w| path.starts_with(w))
        };
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(matters)) {
            let _ = sender.send(());
        }
    })?;
    // Editors replace a file rather than write to it, so a file is watched through its folder.
    let parents = paths.iter().filter(|path| path.is_file()).filter_map(|path| path.parent());
    let parents = parents.map(|folder| (folder, RecursiveMode::NonRecursive));
    let folders =
        paths.iter().filter(|path| path.is_dir()).map(|path| (&**path, RecursiveMode::Recursive));
    for (folder, mode) in parents.chain(folders) {
        watcher
            .watch(folder, mode)
            .with_context(|| format!("cannot watch {}", files::shown(folder)))?;
    }
    interrupt::listen();
    while !interrupt::requested() {
        match round() {
            Err(_) if interrupt::requested() => break,
            Err(error) => drop(report::error(&error)),
            Ok(_) => {}
        }
        say!("Waiting for a save; Ctrl-C stops.\n");
        while !interrupt::requested() && changes.recv_timeout(SETTLE).is_err() {}
        while !interrupt::requested() && changes.recv_timeout(SETTLE).is_ok() {}
    }
    Ok(Status::Code(interrupt::EXIT_CODE))
}
