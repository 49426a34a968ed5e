//! Reading within limits, and writing without ever leaving half a file.

mod temporary;

pub use temporary::{TemporaryFolder, is_temporary, sweep, temporary_folder};

use crate::os::text::{self, Hash};
use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{BaseStrategy, Xdg, choose_base_strategy};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

pub const MIB: u64 = 1 << 20;
pub const MAX_TEXT: u64 = 64 * MIB;

/// An input's extension, and the two of an answer.
pub const CASE_EXTENSIONS: [&str; 3] = ["in", "out", "ans"];

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", shown(path)))
}

/// All of `source`, or an error once it passes `limit` bytes.
pub fn read_limited(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {} MiB", limit / MIB);
    Ok(bytes)
}

pub fn decode(source: impl Read) -> Result<String> {
    text::decode(&read_limited(source, MAX_TEXT)?)
}

pub fn read_text(path: &Path) -> Result<String> {
    decode(open(path)?).with_context(|| format!("cannot read {}", shown(path)))
}

/// A JSON file of ours that can be made again. One that is missing or damaged counts as empty.
pub fn read_cache<T: serde::de::DeserializeOwned + Default>(path: &Path) -> T {
    serde_json::from_slice(&fs::read(path).unwrap_or_default()).unwrap_or_default()
}

/// Up to `len` bytes from `offset` on.
pub fn read_part(path: &Path, offset: u64, len: u64) -> Result<Vec<u8>> {
    let mut file = open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(len).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn size(path: &Path) -> u64 {
    fs::metadata(path).map_or(0, |about| about.len())
}

pub fn hash(path: &Path) -> Result<Hash> {
    let (mut file, mut hash) = (BufReader::new(open(path)?), Hash::EMPTY);
    while let chunk @ [_, ..] = file.fill_buf()? {
        let len = chunk.len();
        hash = hash.with(chunk);
        file.consume(len);
    }
    Ok(hash)
}

/// Writes a file that is ours to replace, or that the user asked us to write.
pub fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write(path, content.as_ref(), true)
}

/// For generated source: an unchanged file keeps its date, so cargo does not build it again.
pub fn replace_if_changed(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|stored| stored == text.as_bytes()) {
        return Ok(());
    }
    replace(path, text)
}

/// Writes a file that must not exist yet.
pub fn create(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    write(path, content.as_ref(), false)
}

pub fn create_from(path: &Path, content: impl Read) -> Result<()> {
    write(path, content, false)
}

fn write(path: &Path, mut content: impl Read, replace: bool) -> Result<()> {
    let mut attempt = || -> std::io::Result<()> {
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&target).ok();
        if replace && existing.as_ref().is_some_and(|about| !about.is_file()) {
            // A rename would put a plain file in the place of /dev/null or of a pipe.
            return std::io::copy(&mut content, &mut File::create(&target)?).map(drop);
        }
        let mut draft = temporary::temporary_file(target.parent().unwrap_or(&target))?;
        std::io::copy(&mut content, draft.as_file_mut())?;
        if let Some(about) = existing {
            draft.as_file().set_permissions(about.permissions())?;
        }
        let moved = if replace { draft.persist(&target) } else { draft.persist_noclobber(&target) };
        moved.map(drop).map_err(|failure| failure.error)
    };
    attempt().with_context(|| format!("cannot write {}", shown(path)))
}

/// The files under `folder`, in a fixed order, with their `/`-separated relative names.
pub fn list(folder: &Path, skip: impl Fn(&str) -> bool) -> Result<Vec<(String, PathBuf)>> {
    let walk = walkdir::WalkDir::new(folder).min_depth(1).follow_links(true);
    let mut found = Vec::new();
    for entry in walk.into_iter().filter_entry(|e| !skip(&e.file_name().to_string_lossy())) {
        let entry = match entry {
            Ok(entry) => entry,
            // A link to nowhere fails before the filter sees it. Emacs locks files with those.
            Err(error) if error.path().is_some_and(|p| skip(&file_name(p)) || is_idle_link(p)) => {
                continue;
            }
            Err(error) => return Err(error).context(format!("cannot read {}", shown(folder))),
        };
        if entry.file_type().is_file() {
            found.push((slashed(entry.path().strip_prefix(folder)?), entry.into_path()));
        }
    }
    found.sort_by(|a, b| text::natural_order(&a.0, &b.0));
    Ok(found)
}

/// A link that leads nowhere, and whose name does not promise a case.
fn is_idle_link(path: &Path) -> bool {
    let is_case = CASE_EXTENSIONS.iter().any(|extension| has_extension(path, extension));
    path.is_symlink() && !path.exists() && !is_case
}

/// What `folder` holds directly, but for stray files, in natural order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let listed = folder.read_dir().into_iter().flatten().flatten();
    let mut named: Vec<_> = listed.map(|entry| (file_name(&entry.path()), entry.path())).collect();
    named.retain(|(name, _)| !is_stray(name));
    named.sort_by(|a, b| text::natural_order(&a.0, &b.0));
    named.into_iter().map(|(_, path)| path).collect()
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// A file's size and date.
pub type Stamp = (u64, Option<SystemTime>);

pub fn stamp(path: &Path) -> Stamp {
    (size(path), modified(path))
}

/// Whether both paths lead to one file or folder that exists.
pub fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Waits until no other run holds the lock at `path`, and holds it until the file is dropped.
pub fn lock(path: &Path) -> Result<File> {
    let attempt = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let file = File::options().create(true).append(true).read(true).open(path)?;
        file.lock().map(|()| file)
    };
    attempt().with_context(|| format!("cannot lock {}", shown(path)))
}

/// Where builds are kept when there is no cargo package.
pub fn cache_folder() -> PathBuf {
    choose_base_strategy().map_or(std::env::temp_dir(), |base| base.cache_dir()).join("ojkit")
}

/// Where the user's own settings, template and judges are. XDG's variable counts on Windows too.
pub fn settings_folder() -> Option<PathBuf> {
    let folder = match std::env::var_os("XDG_CONFIG_HOME") {
        Some(_) => Xdg::new().ok()?.config_dir(),
        None => choose_base_strategy().ok()?.config_dir(),
    };
    Some(folder.join("ojkit"))
}

/// Hidden files, and what editors and archivers leave behind.
pub fn is_stray(name: &str) -> bool {
    name.starts_with(['.', '#', '~'])
        || name.ends_with('~')
        || matches!(name, "__MACOSX" | "__pycache__")
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Bytes that are not UTF-8 are spelled out, so that two such names stay apart.
pub fn slashed(relative: &Path) -> String {
    let mut parts = Vec::new();
    for part in relative {
        let chunks = part.as_encoded_bytes().utf8_chunks();
        let spelled = chunks.map(|c| {
            format!("{}{}", c.valid(), c.invalid().escape_ascii().to_string().replace("\\x", "%"))
        });
        parts.push(spelled.collect::<String>());
    }
    parts.join("/")
}

static SHOWN_FROM: OnceLock<PathBuf> = OnceLock::new();

pub fn show_paths_from(folder: PathBuf) {
    let _ = SHOWN_FROM.set(folder);
}

/// A path for a message: short, if it lies in the folder that `show_paths_from` was given.
pub fn shown(path: &Path) -> String {
    let inside = SHOWN_FROM.get().and_then(|folder| path.strip_prefix(folder).ok());
    let short = inside.filter(|rest| rest.iter().next().is_some());
    text::visible(&*short.unwrap_or(path).to_string_lossy())
}
