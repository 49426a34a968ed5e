//! The files that a script or a Java program may load, found by the words in its text. A word too
//! many only costs a needless run.

use crate::os::files;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// Code with one of these may load a file from anywhere.
const ESCAPES: [&str; 5] = ["sys.path", "importlib", "__import__", "../", "..\\"];
/// A folder's file that is loaded under the folder's name.
const IMPLIED_WORDS: [&str; 2] = ["__init__", "index"];

/// Lists each folder only once, so that a thousand scripts side by side cost no more each than one.
#[derive(Default)]
pub struct Imports {
    by_stem: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl Imports {
    /// `sources`, and all that they lead to in `folders`. `None` if that cannot be told.
    pub fn of(
        &mut self,
        sources: &[PathBuf],
        folders: &[PathBuf],
        is_code: impl Fn(&Path) -> bool,
    ) -> Option<Vec<PathBuf>> {
        let mut words = BTreeSet::from(IMPLIED_WORDS.map(String::from));
        let mut folders = BTreeSet::from_iter(folders.iter().flat_map(|at| at.canonicalize()));
        let (mut found, mut waiting) = (BTreeSet::new(), sources.to_vec());
        while !waiting.is_empty() {
            for path in std::mem::take(&mut waiting) {
                if path.is_dir() {
                    folders.insert(path.canonicalize().ok()?);
                } else if is_code(&path) {
                    add_words(&files::read_text(&path).ok()?, &is_code, &mut words)?;
                }
                found.insert(path);
            }
            for folder in &folders {
                let entries = self.by_stem.entry(folder.clone()).or_insert_with(|| by_stem(folder));
                for path in words.iter().filter_map(|word| entries.get(word)).flatten() {
                    let is_loadable = is_code(path) || is_named(path, &words) || path.is_dir();
                    if is_loadable && !found.contains(path) {
                        waiting.push(path.clone());
                    }
                }
            }
        }
        Some(found.into_iter().filter(|path| path.is_file()).collect())
    }
}

fn add_words(
    code: &str,
    is_code: impl Fn(&Path) -> bool,
    words: &mut BTreeSet<String>,
) -> Option<()> {
    let mut quoted = code.split(['"', '\'', '`', ' ', '\r', '\n']).map(Path::new);
    if ESCAPES.iter().any(|escape| code.contains(escape))
        || quoted.any(|path| path.has_root() && is_code(path))
    {
        return None;
    }
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    words.extend(code.split(|c| !is_in_name(c)).map(String::from));
    words.extend(code.split(|c| !is_in_name(c) && c != '-').map(String::from));
    Some(())
}

/// A file of data, such as `table.json`, counts only if its extension is a word too.
fn is_named(path: &Path, words: &BTreeSet<String>) -> bool {
    path.extension().is_some_and(|extension| words.contains(&*extension.to_string_lossy()))
}

fn by_stem(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut entries: HashMap<_, Vec<_>> = HashMap::new();
    for path in files::entries(folder) {
        let name = files::file_name(&path);
        entries.entry(name.split('.').next().unwrap_or("").into()).or_default().push(path);
    }
    entries
}
