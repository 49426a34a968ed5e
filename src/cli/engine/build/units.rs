//! The things that cargo built from local sources, and the files that each was built from.

use super::make_rule;
use crate::model::workspace::cargo::CargoPackage;
use crate::os::files;
use cargo_metadata::{Artifact, BuildScript, PackageId};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A compiled crate, or one run of a build script.
pub struct Unit {
    pub package: PackageId,
    pub output: PathBuf,
    /// Cargo did not build it in this run.
    pub reused: bool,
    kind: Kind,
}

enum Kind {
    Library {
        root: PathBuf,
    },
    /// `output` is a link to, or a copy of, the file that the compiler wrote.
    Executable {
        root: PathBuf,
        crate_name: String,
    },
    ScriptRun {
        package_folder: PathBuf,
    },
}

pub fn is_local(package: &PackageId) -> bool {
    package.repr.starts_with("path+") || package.repr.contains("(path+")
}

impl Unit {
    pub fn of_artifact(artifact: &Artifact) -> Option<Unit> {
        let (target, root) = (&artifact.target, artifact.target.src_path.clone().into());
        let kind = if artifact.executable.is_some() || target.is_custom_build() {
            Kind::Executable { root, crate_name: target.name.replace('-', "_") }
        } else {
            Kind::Library { root }
        };
        Some(Unit {
            package: artifact.package_id.clone(),
            output: artifact.executable.as_ref().or(artifact.filenames.first())?.into(),
            reused: artifact.fresh,
            kind,
        })
    }

    pub fn of_script_run(run: &BuildScript, package_folder: &Path, started: SystemTime) -> Unit {
        let output = PathBuf::from(run.out_dir.with_file_name("output"));
        Unit {
            package: run.package_id.clone(),
            reused: files::modified(&output).is_some_and(|at| at < started),
            output,
            kind: Kind::ScriptRun { package_folder: package_folder.into() },
        }
    }
}

/// Finds the compiler's own files in cargo's folders, and lists each folder only once.
pub struct Finder<'a> {
    package: &'a CargoPackage,
    /// The folder in which cargo started the compiler.
    base: &'a Path,
    by_crate: HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>,
}

impl<'a> Finder<'a> {
    pub fn new(package: &'a CargoPackage, base: &'a Path) -> Finder<'a> {
        Finder { package, base, by_crate: HashMap::new() }
    }

    /// The file whose absence makes cargo build `unit` again.
    pub fn original(&mut self, unit: &Unit) -> PathBuf {
        let Kind::Executable { crate_name, .. } = &unit.kind else {
            return unit.output.clone();
        };
        let folder = unit.output.parent().unwrap_or(&unit.output);
        let folder = match folder.strip_prefix(&self.package.target_folder) {
            Ok(inside) if !folder.starts_with(&self.package.build_folder) => {
                self.package.build_folder.join(inside)
            }
            _ => folder.into(),
        };
        let mut candidates = Vec::new();
        for folder in [folder.join("deps"), folder] {
            let listed = self.by_crate.entry(folder).or_insert_with_key(|folder| by_crate(folder));
            candidates.extend(listed.get(crate_name).into_iter().flatten().cloned());
        }
        candidates
            .retain(|path| *path != unit.output && files::size(path) == files::size(&unit.output));
        let content = |path: &Path| files::hash(path).ok();
        let linked =
            candidates.iter().find(|p| files::modified(p) == files::modified(&unit.output));
        let copied = || candidates.iter().find(|path| content(path) == content(&unit.output));
        linked.or_else(copied).unwrap_or(&unit.output).clone()
    }

    pub fn sources(&mut self, unit: &Unit) -> Vec<PathBuf> {
        let (root, list) = match &unit.kind {
            Kind::ScriptRun { package_folder } => return watched_by(&unit.output, package_folder),
            Kind::Executable { root, .. } => (root, self.original(unit).with_extension("d")),
            Kind::Library { root } => {
                let name = files::file_name(&unit.output.with_extension("d"));
                (root, unit.output.with_file_name(name.strip_prefix("lib").unwrap_or(&name)))
            }
        };
        let rules = std::fs::read_to_string(list).unwrap_or_default();
        let mut sources = make_rule::prerequisites(&rules, self.base);
        if !sources.contains(root) {
            sources.push(root.clone());
        }
        sources
    }
}

/// The compiler names its files `CRATE-HASH`, or just `CRATE`, and an extension.
fn by_crate(folder: &Path) -> HashMap<String, Vec<PathBuf>> {
    let mut listed: HashMap<_, Vec<_>> = HashMap::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let crate_name = name.split(['-', '.']).next().unwrap_or(&name);
        listed.entry(crate_name.into()).or_default().push(entry.path());
    }
    listed
}

/// The files that a build script asked cargo to watch.
fn watched_by(printed: &Path, package_folder: &Path) -> Vec<PathBuf> {
    let mut watched = Vec::new();
    for line in std::fs::read_to_string(printed).unwrap_or_default().lines() {
        let Some((_, name)) = line.split_once(":rerun-if-changed=") else { continue };
        let path = package_folder.join(name);
        if path.is_dir() {
            let inside = files::list(&path, |name| name == "target" || files::is_stray(name));
            watched.extend(inside.into_iter().flatten().map(|(_, path)| path));
        } else {
            watched.push(path);
        }
    }
    watched
}
