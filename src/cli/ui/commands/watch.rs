//! `ojkit test --watch`.

use super::Status;
use crate::os::{interrupt, saves};
use crate::ui::report::{self, say};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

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
    let _watcher = saves::watch(&paths, move |saved| {
        if saved.iter().any(|path| watched.iter().any(|watched| path.starts_with(watched))) {
            let _ = sender.send(());
        }
    });
    interrupt::listen();
    while !interrupt::requested() {
        match round() {
            Err(_) if interrupt::requested() => break,
            Err(error) => report::error(&error),
            Ok(_) => {}
        }
        say!("Waiting for a save; Ctrl-C stops.\n");
        while !interrupt::requested() && changes.recv_timeout(Duration::from_millis(50)).is_err() {}
        changes.try_iter().count();
    }
    Ok(Status::Code(interrupt::EXIT_CODE))
}
