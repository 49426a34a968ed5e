//! From changed files to the problems that must be judged.

use super::Message;
use crate::engine::build::Hashes;
use crate::engine::edit::stress;
use crate::model::description;
use crate::model::problem::snapshot;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files::{self, Stamp, stamp};
use crate::os::saves;
use crate::os::text::Hash;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

/// Sources that are not built by themselves.
const INCLUDED_EXTENSIONS: [&str; 2] = ["h", "hpp"];

pub struct Changes {
    messages: Sender<Message>,
    _watcher: Option<saves::Watcher>,
    /// The real path of each solution, and the name of its problem.
    solutions: HashMap<PathBuf, String>,
    /// The state of the sources that were dealt with, so that none counts twice. The content is
    /// part of it, since some file systems keep dates only to the second.
    seen: HashMap<PathBuf, (Stamp, Option<Hash>)>,
    waiting: BTreeSet<PathBuf>,
    /// Kept, since finding it walks all sources, and each save needs it.
    shared: Hash,
}

/// What a group of changed files means.
#[derive(Default)]
pub struct Meaning {
    /// Problems whose solution was saved, the latest first.
    pub saved: Vec<ProblemPaths>,
    /// A library, a manifest or the judges' file was saved or deleted.
    pub is_shared: bool,
    pub touches_samples: bool,
    /// Problems whose description was saved or deleted.
    pub described: Vec<ProblemPaths>,
}

impl Changes {
    pub fn new(workspace: &Workspace, messages: Sender<Message>) -> Changes {
        let mut changes = Changes {
            messages,
            _watcher: None,
            solutions: HashMap::new(),
            seen: HashMap::new(),
            waiting: BTreeSet::new(),
            shared: Hash::EMPTY,
        };
        changes.watch(workspace);
        changes
    }

    /// Call it again whenever the workspace was read anew.
    pub fn watch(&mut self, workspace: &Workspace) {
        self.solutions.clear();
        for problem in workspace.problems() {
            let real = problem.own_sources().and_then(|own| own.canonicalize().ok());
            self.solutions.extend(real.map(|real| (real, problem.name.clone())));
        }
        let messages = self.messages.clone();
        let tell = move |paths| _ = messages.send(Message::Changed(paths));
        // The old watcher stays until the new one runs, so that no save falls between them.
        self._watcher = Some(saves::watch(&workspace.watched_paths(), tell));
        self.shared = self.shared_code(workspace);
    }

    pub fn note(&mut self, paths: BTreeSet<PathBuf>) {
        self.waiting.extend(paths);
    }

    /// For a file that we wrote ourselves, which is no save.
    pub fn skip(&mut self, path: &Path) {
        if let Ok(real) = path.canonicalize() {
            self.seen.insert(real.clone(), state(&real));
        }
    }

    /// The paths that changed since the last call.
    pub fn take(&mut self) -> Vec<PathBuf> {
        let mut paths = Vec::from_iter(std::mem::take(&mut self.waiting));
        paths.retain(|path| self.seen.get(path).is_none_or(|seen| *seen != state(path)));
        paths
    }

    /// Whether problems may have come or gone, so that the workspace must be read anew.
    pub fn needs_rereading(&self, workspace: &Workspace, paths: &[PathBuf]) -> bool {
        let root = real_root(workspace);
        paths.iter().any(|path| {
            if self.problem_of(path).is_some() {
                return !path.exists();
            }
            let inside = path.strip_prefix(&root).unwrap_or(path);
            let is_at = |folder: &str| inside.parent() == Some(Path::new(folder));
            match workspace.cargo {
                Some(_) => {
                    ["Cargo.toml", "src", "samples"].iter().any(|name| inside == Path::new(name))
                        || (inside.starts_with("src/bin")
                            && (path.is_dir() || files::has_extension(path, "rs")))
                }
                None => {
                    inside == Path::new("samples")
                        || is_at("samples")
                        || (is_at("") && workspace.settings.language_of(path).is_some())
                }
            }
        })
    }

    pub fn meaning(&mut self, workspace: &Workspace, mut paths: Vec<PathBuf>) -> Meaning {
        let (root, mut meaning) = (real_root(workspace), Meaning::default());
        let mut touches_other_code = false;
        paths.sort_by_cached_key(|path| std::cmp::Reverse(files::modified(path)));
        for path in paths {
            let inside = path.strip_prefix(&root).unwrap_or(&path);
            let problem = self.problem_of(&path).and_then(|name| workspace.named(name));
            if problem.is_none() && inside.starts_with("samples") {
                meaning.touches_samples = true;
                if inside.ends_with(description::FILE) {
                    let name = files::file_name(inside.parent().unwrap_or(inside));
                    meaning.described.extend(workspace.named(&name).cloned());
                }
                continue;
            }
            if !is_code(workspace, inside) || path.is_dir() {
                continue;
            }
            touches_other_code |= problem.is_none();
            match problem {
                // The solution of a problem that is gone.
                None if !path.exists()
                    && (workspace.cargo.is_none() || inside.starts_with("src/bin")) => {}
                Some(problem) if meaning.saved.iter().any(|known| known.name == problem.name) => {}
                Some(problem) => meaning.saved.push(problem.clone()),
                None => meaning.is_shared |= !inside.starts_with(stress::FOLDER),
            }
            self.skip(&path);
        }
        if touches_other_code {
            self.shared = self.shared_code(workspace);
        }
        meaning
    }

    /// Changes whenever the problem's solution or the shared code does.
    pub fn code_state(&self, problem: &ProblemPaths) -> Hash {
        self.shared.and(Hashes::default().of(&problem.own_sources().map_or(Vec::new(), files_at)))
    }

    /// Of the code that any solution may depend on.
    fn shared_code(&self, workspace: &Workspace) -> Hash {
        let root = real_root(workspace);
        let mut paths = if workspace.cargo.is_some() { Vec::new() } else { files::entries(&root) };
        paths.retain(|path| path.is_file());
        for watched in workspace.watched_paths() {
            if !watched.ends_with("samples") {
                paths.extend(files_at(&watched.canonicalize().unwrap_or(watched)));
            }
        }
        paths.retain(|path| {
            let inside = path.strip_prefix(&root).unwrap_or(path);
            is_code(workspace, inside)
                && self.problem_of(path).is_none()
                && !inside.starts_with(stress::FOLDER)
        });
        Hashes::default().of(&paths)
    }

    fn problem_of(&self, path: &Path) -> Option<&String> {
        path.ancestors().find_map(|place| self.solutions.get(place))
    }
}

fn real_root(workspace: &Workspace) -> PathBuf {
    workspace.root.canonicalize().unwrap_or(workspace.root.clone())
}

fn state(path: &Path) -> (Stamp, Option<Hash>) {
    (stamp(path), files::hash(path).ok())
}

/// A source, a manifest or the judges' file. `path` starts at the root, if it lies there.
fn is_code(workspace: &Workspace, path: &Path) -> bool {
    workspace.settings.language_of(path).is_some()
        || INCLUDED_EXTENSIONS.iter().any(|extension| files::has_extension(path, extension))
        || ["Cargo.toml", "judges.toml"].iter().any(|name| path == Path::new(name))
}

fn files_at(path: &Path) -> Vec<PathBuf> {
    match path.is_dir() {
        true => files::list(path, files::is_stray).into_iter().flatten().map(|it| it.1).collect(),
        false => vec![path.into()],
    }
}

/// Changes whenever a case, a setting or a checker in `samples` does.
pub fn samples_state(samples: &Path) -> Hash {
    let listed = files::list(samples, |name| files::is_stray(name) || name == snapshot::FOLDER);
    let stamps = listed.into_iter().flatten().map(|(name, path)| (name, stamp(&path)));
    Hash::of(format!("{:?}", Vec::from_iter(stamps)))
}
