//! A folder or a zip archive, as a list of files with stated limits.

use crate::os::files::{self, MIB};
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_FILES: usize = 20_000;
pub const MAX_BYTES: u64 = 1024 * MIB;

#[derive(Clone)]
pub enum Content {
    Text(String),
    /// An unpacked file keeps its temporary folder alive.
    File {
        path: PathBuf,
        _folder: Option<Arc<files::TemporaryFolder>>,
    },
}

impl Content {
    pub fn open(&self) -> Result<Box<dyn Read + '_>> {
        Ok(match self {
            Content::Text(text) => Box::new(text.as_bytes()),
            Content::File { path, .. } => Box::new(files::open(path)?),
        })
    }

    /// Its first `len` bytes, or all of it.
    pub fn start(&self, len: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open()?.take(len).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether the file at `path` holds exactly this.
    pub fn is_in(&self, path: &Path) -> bool {
        let (Ok(ours), Ok(theirs)) = (self.open(), files::open(path)) else { return false };
        let ours = BufReader::new(ours).bytes().map(Result::ok);
        files::size(path) == self.size() && ours.eq(BufReader::new(theirs).bytes().map(Result::ok))
    }

    pub fn size(&self) -> u64 {
        match self {
            Content::Text(text) => text.len() as u64,
            Content::File { path, .. } => files::size(path),
        }
    }
}

/// By `/`-separated relative name.
pub struct Package(BTreeMap<String, Content>);

fn is_skipped(name: &str) -> bool {
    files::is_stray(name) && name != ".timelimit"
}

/// The real place of `path`, which someone else's file names. `None` if it is missing or hidden,
/// or if it or a link on its way leads out of `folder`.
pub fn within(folder: &Path, path: &Path) -> Option<PathBuf> {
    let (folder, real) = (folder.canonicalize().ok()?, folder.join(path).canonicalize().ok()?);
    let is_hidden = |part: &std::ffi::OsStr| files::is_stray(&part.to_string_lossy());
    let is_in_sight = !real.strip_prefix(folder).ok()?.iter().any(is_hidden);
    is_in_sight.then_some(real)
}

fn check_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
    Ok(())
}

impl Package {
    pub fn of_folder(folder: &Path) -> Result<Package> {
        let root = folder.canonicalize()?;
        let is_wanted = |entry: &walkdir::DirEntry| {
            let is_build_output =
                entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            !is_skipped(&entry.file_name().to_string_lossy()) && !is_build_output
        };
        let (mut package, mut links) = (Package(BTreeMap::new()), Vec::new());
        let walk = walkdir::WalkDir::new(&root).min_depth(1).into_iter().filter_entry(is_wanted);
        for (count, entry) in walk.enumerate() {
            check_count(count)?;
            let entry = entry?;
            let name = files::slashed(entry.path().strip_prefix(&root)?);
            if entry.path_is_symlink() {
                let target = entry.path().canonicalize().ok();
                let inside = target.as_deref().and_then(|target| target.strip_prefix(&root).ok());
                links.push((name, inside.map(files::slashed)));
            } else if entry.file_type().is_file() {
                package.0.insert(name, Content::File { path: entry.into_path(), _folder: None });
            }
        }
        package.with_links(links)
    }

    /// Files are unpacked under numbers, so no name from the archive reaches the file system here.
    pub fn of_zip(path: &Path) -> Result<Package> {
        let mut archive = zip::ZipArchive::new(BufReader::new(files::open(path)?))?;
        check_count(archive.len())?;
        let mut total = 0u64;
        for index in 0..archive.len() {
            total = total.saturating_add(archive.by_index_raw(index)?.size());
        }
        ensure!(total <= MAX_BYTES, "it unpacks to more than the limit of {} MiB", MAX_BYTES / MIB);
        let folder = Arc::new(files::temporary_folder(&std::env::temp_dir())?);
        let (mut package, mut links) = (Package(BTreeMap::new()), Vec::new());
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            let written = entry.name()?.into_owned();
            let name = resolve("", &written)
                .with_context(|| format!("`{written}` leads out of the archive"))?;
            if entry.is_dir() || name.split('/').any(is_skipped) {
                continue;
            }
            if entry.is_symlink() {
                let target = io::read_to_string(entry.take(4096))?;
                let target =
                    resolve(name.rsplit_once('/').map_or("", |(parent, _)| parent), &target);
                links.push((name, target));
                continue;
            }
            let (path, size) = (folder.path().join(index.to_string()), entry.size());
            let copied = io::copy(&mut entry.by_ref().take(size + 1), &mut File::create(&path)?);
            let copied = copied.with_context(|| format!("cannot unpack `{name}`"))?;
            ensure!(copied == size, "`{name}` is not of the size that the archive states");
            package.0.insert(name, Content::File { path, _folder: Some(folder.clone()) });
        }
        package.with_links(links)
    }

    /// Test groups often share files through links. One that leads outside could copy any file
    /// of the user's into a case, so it is refused where it might be taken.
    fn with_links(mut self, mut links: Vec<(String, Option<String>)>) -> Result<Package> {
        const MAX_CHAIN: usize = 4;
        for _ in 0..MAX_CHAIN {
            for (name, target) in &links {
                let Some(target) =
                    target.as_ref().filter(|target| !name.starts_with(&format!("{target}/")))
                else {
                    continue;
                };
                let inner =
                    self.under(target).map(|(rest, content)| (format!("{name}/{rest}"), content));
                let all = inner.chain(self.0.get(target).map(|content| (name.clone(), content)));
                let copies: Vec<_> = all.map(|(name, content)| (name, content.clone())).collect();
                self.0.extend(copies);
                check_count(self.0.len())?;
            }
        }
        links.retain(|(name, _)| !self.0.contains_key(name) && self.under(name).next().is_none());
        let matters = |name: &str| {
            let is_case =
                files::CASE_EXTENSIONS.iter().any(|end| files::has_extension(name.as_ref(), end));
            let holds_cases = |part: &str| {
                ["data", "tests", "in", "input", "out", "output", "ans"].contains(&part)
            };
            let is_validator = |part: &str| part.starts_with("output_validator");
            is_case || name.split('/').any(|part| holds_cases(part) || is_validator(part))
        };
        if let Some((name, _)) = links.iter().find(|(name, _)| matters(name)) {
            bail!("`{name}` is a link that leads outside, or nowhere; replace it with a copy");
        }
        Ok(self)
    }

    /// The files below `folder`, by their names inside it. The top is `""`.
    pub fn under<'a>(
        &'a self,
        folder: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Content)> + use<'a> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from_there = self.0.range(prefix.clone()..);
        from_there.map_while(move |(name, content)| Some((name.strip_prefix(&prefix)?, content)))
    }

    pub fn inside(&self, folder: &str) -> Package {
        Package(self.under(folder).map(|(name, content)| (name.into(), content.clone())).collect())
    }

    pub fn filtered(&self, keep: impl Fn(&str) -> bool) -> Package {
        let kept = self.0.iter().filter(|(name, _)| keep(name));
        Package(kept.map(|(name, content)| (name.clone(), content.clone())).collect())
    }

    pub fn get(&self, name: &str) -> Option<&Content> {
        self.0.get(name)
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        let text = self.get(name).map(|content| files::decode(content.open()?));
        text.transpose().with_context(|| name.to_string())
    }
}

/// `path` as seen from `folder`, or `None` if it is absolute or climbs above the top.
fn resolve(folder: &str, path: &str) -> Option<String> {
    if path.starts_with(['/', '\\'])
        || path.get(1..).is_some_and(|rest| rest.starts_with(":/") || rest.starts_with(":\\"))
    {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
