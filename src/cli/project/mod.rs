//! Finding problems: the cargo package, its bins, their cases and their settings.

pub mod cargo;
pub mod cases;
pub mod config;
mod moved_in;

use crate::files;
use crate::text::{natural_order, suggestion};
use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use std::path::{Path, PathBuf};

pub struct Project {
    pub root: PathBuf,
    pub package: Package,
    pub lockfile: PathBuf,
    /// Where we keep what can be made again.
    pub cache: PathBuf,
}

#[derive(Clone)]
pub struct Problem {
    pub name: String,
    pub source: PathBuf,
    pub samples: PathBuf,
}

impl Project {
    /// The innermost package with bins around the current folder.
    pub fn find() -> Result<Project> {
        let here = std::env::current_dir()?;
        let mut fallback = None;
        for folder in here.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()) {
            let metadata = match cargo::metadata(folder, &["--no-deps"]) {
                Err(_) if fallback.is_some() => break,
                other => other?,
            };
            let with_bins =
                metadata.packages.iter().filter(|p| p.targets.iter().any(|t| t.is_bin()));
            let own = metadata
                .packages
                .iter()
                .find(|p| p.manifest_path.parent().is_some_and(|at| at == folder));
            let package = match (own, &with_bins.collect::<Vec<_>>()[..]) {
                (Some(package), _) | (None, &[package]) => package.clone(),
                _ if fallback.is_some() => break,
                _ => bail!(
                    "{} is a workspace of several packages; run ojkit inside one",
                    files::shown(folder)
                ),
            };
            let project = Project {
                root: package.manifest_path.parent().context("a manifest has no folder")?.into(),
                package,
                lockfile: metadata.workspace_root.join("Cargo.lock").into(),
                cache: metadata.target_directory.join("ojkit").into(),
            };
            if !project.bins().is_empty() || project.root.join("samples").is_dir() {
                return Ok(project);
            }
            fallback = fallback.or(Some(project));
        }
        fallback.context("no Cargo.toml here or above; make a workspace with `ojkit init DIR`, or judge any program with `ojkit test --command CMD --samples DIR`")
    }

    /// Every bin that needs no extra feature.
    pub fn bins(&self) -> Vec<Problem> {
        let targets = self.package.targets.iter();
        let bins = targets.filter(|t| t.is_bin() && t.required_features.is_empty());
        let mut problems: Vec<_> = bins
            .map(|bin| Problem {
                name: bin.name.clone(),
                source: bin.src_path.clone().into(),
                samples: self.samples(&bin.name),
            })
            .collect();
        problems.sort_by(|a, b| natural_order(&a.name, &b.name));
        problems
    }

    pub fn samples(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }

    /// `name` may also be the path of the solution or of its samples, as a shell completes it.
    pub fn problem(&self, name: &str) -> Result<Problem> {
        let bins = self.bins();
        let path = Path::new(name).canonicalize().ok();
        let at_path = |p: &&Problem| {
            [&p.source, &p.samples]
                .iter()
                .any(|own| path.is_some() && own.canonicalize().ok() == path)
        };
        match bins.iter().find(|p| p.name == name).or_else(|| bins.iter().find(at_path)) {
            Some(problem) => Ok(problem.clone()),
            None => {
                let hint = suggestion(name, bins.iter().map(|p| p.name.as_str()));
                let hint = if hint.is_empty() { "; `ojkit list` shows them all" } else { &hint };
                bail!("there is no problem `{name}`{hint}")
            }
        }
    }

    /// The named problems; with no names, every bin that has a samples folder.
    pub fn select(&self, names: &[String]) -> Result<Vec<Problem>> {
        if !names.is_empty() {
            return names.iter().map(|name| self.problem(name)).collect();
        }
        let problems: Vec<_> = self.bins().into_iter().filter(|p| p.samples.is_dir()).collect();
        if problems.is_empty() {
            bail!(
                "no bin has a folder in {}; add a problem with `ojkit new NAME` or `ojkit import PATH`",
                files::shown(&self.root.join("samples"))
            );
        }
        Ok(problems)
    }

    /// Folders under samples/ that no bin is named after.
    pub fn orphaned_samples(&self) -> Vec<PathBuf> {
        let bins = self.bins();
        let entries = self.root.join("samples").read_dir().into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
        folders.retain(|f| {
            f.is_dir()
                && !files::is_stray(&files::file_name(f))
                && bins.iter().all(|p| p.samples != *f)
        });
        folders.sort();
        folders
    }

    /// What a build depends on, as far as it lies in the user's own folders.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        let own = ["src", "samples", "Cargo.toml"].map(|name| self.root.join(name));
        let crates = self
            .package
            .dependencies
            .iter()
            .filter_map(|d| Some(d.path.as_ref()?.join("src").into()));
        own.into_iter().chain(crates).chain(self.bins().into_iter().map(|bin| bin.source)).collect()
    }

    pub fn has_example(&self, name: &str) -> bool {
        self.package.targets.iter().any(|t| t.is_example() && t.name == name)
    }

    pub fn depends_on(&self, name: &str) -> bool {
        let mut dependencies = self.package.dependencies.iter();
        self.package.name == name
            || dependencies
                .any(|d| d.name == name && d.kind == cargo_metadata::DependencyKind::Normal)
    }
}
