//! `--changed`: remembering what each problem last passed with, by content.

use crate::engine::judge::results::ProblemResult;
use crate::engine::judge::{Attempt, Prepared, Ready, SnapshotRules};
use crate::model::problem::cases::Case;
use crate::model::problem::snapshot;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::process::platform;
use crate::os::text::Hash;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A larger file is read again only once the system says that it was written or moved.
const ALWAYS_READ_BYTES: u64 = 1 << 16;

#[derive(Default, Serialize, Deserialize)]
struct Memory {
    /// By problem and solution.
    passes: HashMap<String, u64>,
    large_files: HashMap<String, (Stamp, u64)>,
}

/// A file's size, its date, and when it was put in place.
type Stamp = (u64, SystemTime, SystemTime);

/// An attempt that is about to run, as it is now.
struct Pending {
    key: String,
    samples: PathBuf,
    /// `None` if something that it depends on is unknown, as with a command.
    inputs: Option<Hash>,
    snapshots: Option<Hash>,
    /// Of its build with overflow checks, if it has one.
    checked: Option<Hash>,
}

impl Pending {
    fn hash(&self) -> Option<u64> {
        Some(self.inputs?.and(self.snapshots?).and(self.checked?).0)
    }
}

pub struct History {
    /// Passes with and without snapshots are remembered apart.
    snapshot_rules: Option<SnapshotRules>,
    path: PathBuf,
    memory: Memory,
    pending: Vec<Pending>,
}

/// Another build of ojkit may judge otherwise.
pub fn tool() -> Option<Hash> {
    let path = std::env::current_exe().ok()?;
    Some(Hash::of(format!("{:?}", (files::stamp(&path), path))))
}

impl History {
    /// Notes what the attempts are like before they run.
    pub fn open(
        workspace: &Workspace,
        snapshot_rules: Option<SnapshotRules>,
        prepared: &[Prepared],
    ) -> History {
        // Several workspaces may share one cache.
        let root = Hash::of_path(&workspace.root);
        let kind = if snapshot_rules.is_none() { "verdicts" } else { "snapshots" };
        let path = workspace.cache.join("passes").join(format!("{kind}-{root}.json"));
        let memory = files::read_cache(&path);
        let mut history = History { snapshot_rules, path, memory, pending: Vec::new() };
        let tool = tool();
        for Prepared { attempt, ready } in prepared {
            let Attempt { problem, solution } = attempt;
            let pending = Pending {
                key: format!("{}\n{}", problem.name, solution.source.name()),
                samples: problem.samples.clone(),
                inputs: ready.as_ref().ok().and_then(|ready| history.inputs(tool?, ready)),
                snapshots: history.snapshots(&problem.samples),
                checked: None,
            };
            history.pending.push(pending);
        }
        history
    }

    fn add_checked_builds(&mut self, prepared: &[Prepared]) {
        for (pending, Prepared { ready, .. }) in self.pending.iter_mut().zip(prepared) {
            pending.checked = match ready.as_ref().ok().and_then(|ready| ready.checked.as_ref()) {
                Some(checked) => checked.as_ref().ok().and_then(|own| own.built.hash),
                None => Some(Hash::EMPTY),
            };
        }
    }

    /// Takes out what is just as it was when it last passed, and returns those problems' names.
    pub fn take_unchanged(&mut self, prepared: &mut Vec<Prepared>) -> Vec<String> {
        self.add_checked_builds(prepared);
        let mut unchanged = Vec::new();
        for (pending, one) in take(&mut self.pending).into_iter().zip(take(prepared)) {
            let problem = one.attempt.problem;
            let has_snapshot = |case: &Case| snapshot::path(&problem.samples, &case.name).exists();
            let needs_all = self.snapshot_rules.is_some_and(|it| it.accepts || it.is_strict);
            let is_complete = !needs_all || problem.cases.iter().all(has_snapshot);
            let last_pass = self.memory.passes.get(&pending.key).copied();
            if last_pass.is_some() && last_pass == pending.hash() && is_complete {
                unchanged.push(problem.name.clone());
            } else {
                self.pending.push(pending);
                prepared.push(one);
            }
        }
        unchanged
    }

    pub fn save(mut self, prepared: &[Prepared], results: &[ProblemResult]) {
        self.add_checked_builds(prepared);
        if self.snapshot_rules.is_some_and(|rules| rules.accepts) {
            for index in 0..self.pending.len() {
                let samples = self.pending[index].samples.clone();
                self.pending[index].snapshots = self.snapshots(&samples);
            }
        }
        // Another run may have saved its passes meanwhile.
        let Memory { passes, .. } = files::read_cache(&self.path);
        let mut memory = Memory { passes, ..self.memory };
        let mut has_news = false;
        for (pending, result) in self.pending.iter().zip(results) {
            let hash = pending.hash().filter(|_| result.passed());
            let earlier = match hash {
                Some(hash) => memory.passes.insert(pending.key.clone(), hash),
                None => memory.passes.remove(&pending.key),
            };
            has_news |= hash.is_some() || earlier.is_some();
        }
        if has_news && let Ok(text) = serde_json::to_vec(&memory) {
            // A cache that cannot be written must not fail the run.
            let _ = files::replace(&self.path, text);
        }
    }

    /// The programs, the settings, and all files among the samples, which a checker may read.
    fn inputs(&mut self, tool: Hash, ready: &Ready) -> Option<Hash> {
        let Ready { problem, built, build, rules, .. } = ready;
        let mut all = tool.and(built.hash?).with(format!("{build:?}").as_bytes());
        for checker in rules.checker.iter().chain(&rules.interactor) {
            all = all.and(checker.built.hash?);
        }
        all = all.with(problem.config.to_toml().ok()?.as_bytes());
        for case in &problem.cases {
            all = all.with(case.name.as_bytes()).with(b"\0");
        }
        let mut listed = files::list(&problem.samples, files::is_stray).ok()?;
        let snapshots = problem.samples.join(snapshot::FOLDER);
        // A comment in problem.toml is no change, and the settings are counted above.
        listed.retain(|(name, path)| {
            !path.starts_with(&snapshots) && name != crate::model::problem::config::FILE
        });
        self.contents(all, &listed)
    }

    fn snapshots(&mut self, samples: &Path) -> Option<Hash> {
        let folder = samples.join(snapshot::FOLDER);
        if self.snapshot_rules.is_none() || !folder.exists() {
            return Some(Hash::EMPTY);
        }
        self.contents(Hash::EMPTY, &files::list(&folder, files::is_stray).ok()?)
    }

    fn contents(&mut self, start: Hash, named: &[(String, PathBuf)]) -> Option<Hash> {
        let mut all = start;
        for (name, path) in named {
            all = all.with(name.as_bytes()).and(self.content(path)?);
        }
        Some(all)
    }

    fn content(&mut self, path: &Path) -> Option<Hash> {
        let about = std::fs::metadata(path).ok()?;
        let dates = about.modified().ok().zip(platform::put_in_place(&about));
        let Some((modified, placed)) = dates.filter(|_| about.len() > ALWAYS_READ_BYTES) else {
            return files::hash(path).ok();
        };
        let (key, stamp) = (path.to_string_lossy().into_owned(), (about.len(), modified, placed));
        if let Some(&(known, hash)) = self.memory.large_files.get(&key)
            && known == stamp
        {
            return Some(Hash(hash));
        }
        let hash = files::hash(path).ok()?;
        self.memory.large_files.insert(key, (stamp, hash.0));
        Some(hash)
    }
}
