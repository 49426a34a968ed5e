//! The folder that a user works in: its problems, and its cargo package if it has one.

pub mod cargo;
pub mod contests;
mod names;
mod outputs;
pub mod select;

use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::settings::Settings;
use crate::model::solution::Source;
use crate::os::files;
use crate::os::text::natural_order;
use anyhow::{Context, Result};
use cargo::CargoPackage;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct Workspace {
    pub root: PathBuf,
    /// The folder from which it was found, and in which typed paths start.
    pub start: PathBuf,
    /// Where we keep what can be made again.
    pub cache: PathBuf,
    pub cargo: Option<CargoPackage>,
    pub settings: Settings,
    problems: Vec<ProblemPaths>,
}

/// Where a problem's files are. Listing these reads none of them.
#[derive(Clone)]
pub struct ProblemPaths {
    pub name: String,
    pub samples: PathBuf,
    pub source: Option<Source>,
}

impl ProblemPaths {
    pub fn load(&self) -> Result<Problem> {
        Problem::load(&self.name, &self.samples, self.source.clone())
    }

    pub fn source_path(&self) -> Option<&Path> {
        self.source.as_ref()?.path()
    }
}

impl Workspace {
    /// The cargo package around `start`. With none, the nearest folder that has `samples`, or else
    /// `start` itself.
    pub fn around(start: &Path) -> Result<Workspace> {
        let Some(cargo) = CargoPackage::around(start)? else {
            let root = start.ancestors().find(|folder| folder.join("samples").is_dir());
            let workspace = Workspace::of_folders(root.unwrap_or(start), Settings::load()?);
            return Ok(Workspace { start: start.into(), ..workspace });
        };
        let mut workspace = Workspace::without_cargo(&cargo.root)?;
        for bin in cargo.bins() {
            let (name, path) = (bin.name.clone(), bin.src_path.clone().into());
            let (samples, source) = (workspace.samples(&name), Source::Bin { name, path });
            let name = bin.name.clone();
            workspace.problems.push(ProblemPaths { name, samples, source: Some(source) });
        }
        workspace.problems.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(Workspace { cache: cargo.cache(), cargo: Some(cargo), start: start.into(), ..workspace })
    }

    /// One with no cargo package, whose problems are the folders in `samples`.
    pub fn of_folders(root: &Path, settings: Settings) -> Workspace {
        let workspace = Workspace::empty(root, settings);
        Workspace { problems: workspace.problems_by_folder(), ..workspace }
    }

    /// For a run whose flags name all that it needs. It lists no problem, and never asks cargo.
    pub fn without_cargo(root: &Path) -> Result<Workspace> {
        Ok(Workspace::empty(root, Settings::load()?))
    }

    fn empty(root: &Path, settings: Settings) -> Workspace {
        let cache = files::cache_folder();
        Workspace {
            root: root.into(),
            start: root.into(),
            cache,
            cargo: None,
            settings,
            problems: Vec::new(),
        }
    }

    /// The package, for work that cannot do without one.
    pub fn cargo(&self) -> Result<&CargoPackage> {
        let missing = || Note::error("no Cargo.toml here or above").with_fix(Fix::Init);
        self.cargo.as_ref().with_context(missing)
    }

    /// In natural order: the package's bins, or with no package the folders in `samples`.
    pub fn problems(&self) -> &[ProblemPaths] {
        &self.problems
    }

    pub fn samples(&self, name: &str) -> PathBuf {
        self.root.join("samples").join(name)
    }

    /// A checker's or interactor's `source`: in the samples folder, or else at the workspace's top.
    pub fn checker_source(&self, samples: &Path, source: &str) -> PathBuf {
        let (beside, at_top) = (samples.join(source), self.root.join(source));
        if !beside.exists() && at_top.exists() { at_top } else { beside }
    }

    fn sample_folders(&self) -> Vec<PathBuf> {
        let mut folders = files::entries(&self.root.join("samples"));
        folders.retain(|folder| folder.is_dir());
        folders
    }

    /// A source file named after a problem, such as `a.cpp`, is its solution.
    fn problems_by_folder(&self) -> Vec<ProblemPaths> {
        let mut sources = files::entries(&self.root);
        sources.retain(|path| path.is_file() && self.settings.language_of(path).is_some());
        // Of several with one name, the one saved last comes last, and stays.
        sources.sort_by_cached_key(|path| files::modified(path));
        let by_stem: HashMap<_, _> = sources.iter().map(|path| (path.file_stem(), path)).collect();
        let mut problems = Vec::new();
        for samples in self.sample_folders() {
            let source = by_stem.get(&samples.file_name()).map(|&path| Source::File(path.clone()));
            problems.push(ProblemPaths { name: files::file_name(&samples), samples, source });
        }
        problems
    }

    /// Folders under `samples` that no problem is named after.
    pub fn orphaned_samples(&self) -> Vec<PathBuf> {
        let known: std::collections::HashSet<_> =
            self.problems.iter().map(|p| &p.samples).collect();
        let mut folders = self.sample_folders();
        folders.retain(|folder| !known.contains(folder));
        folders
    }

    /// What a build depends on, as far as it lies in the user's own folders.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        let mut paths = Vec::from(
            ["src", "samples", "Cargo.toml", "judges.toml"].map(|name| self.root.join(name)),
        );
        if let Some(cargo) = &self.cargo {
            paths.extend(cargo.local_crates().map(|folder| folder.join("src")));
        }
        paths.extend(self.problems.iter().filter_map(|p| Some(p.source_path()?.into())));
        paths
    }

    pub fn example(&self, name: &str) -> Option<Source> {
        let mut targets = self.cargo.as_ref()?.package.targets.iter();
        let example = targets.find(|target| target.is_example() && target.name == name)?;
        Some(Source::Example { name: name.into(), path: example.src_path.clone().into() })
    }

    /// The source at `path`: one of the package's bins, or else a file of its own.
    pub fn source_at(&self, path: &Path) -> Result<Source> {
        let real = path.canonicalize().with_context(|| files::shown(path))?;
        for problem in &self.problems {
            if let Some(bin @ Source::Bin { path, .. }) = &problem.source
                && path.file_name() == real.file_name()
                && files::is_same(path, &real)
            {
                return Ok(bin.clone());
            }
        }
        Ok(Source::File(std::path::absolute(path)?))
    }
}
