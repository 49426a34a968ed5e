//! The crates that a solution can name, and what becomes of each on this judge.

use crate::problem::Problem;
use crate::site::Profile;
use crate::workspace::Workspace;
use crate::workspace::cargo::{self, CargoPackage};
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target, TargetKind};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

pub type CrateId = usize;
pub const SOLUTION: CrateId = 0;

pub struct Crate {
    pub package: Package,
    /// As code spells it.
    pub name: String,
    pub root_file: PathBuf,
    pub features: BTreeSet<String>,
    pub dependencies: BTreeMap<String, CrateId>,
    pub fate: Fate,
}

pub enum Fate {
    Bundled,
    Supplied(Supplied),
    /// Completes "cannot be bundled: it ...".
    Refused(&'static str),
}

#[derive(Clone)]
pub struct Supplied {
    pub package: String,
    pub name: String,
    pub version: String,
    pub features: Vec<String>,
}

/// The solution first, then all that it depends on.
pub fn of_solution(
    workspace: &Workspace,
    problem: &Problem,
    profile: &Profile,
) -> Result<Vec<Crate>> {
    let cargo = workspace.cargo()?;
    let source = problem.default_solution()?.source;
    let source = source.path().context("the solution has no source file")?;
    let metadata = resolve(cargo)?;
    let nodes = &metadata.resolve.as_ref().context("cargo resolved no dependencies")?.nodes;
    let own = &cargo.package.id;
    let own_library = library(&metadata[own]).map(|_| own);
    let mut ids: Vec<&PackageId> = [own].into_iter().chain(own_library).collect();
    let mut crates = Vec::new();
    while let Some(&id) = ids.get(crates.len()) {
        let (package, is_solution) = (&metadata[id], crates.is_empty());
        let node =
            nodes.iter().find(|node| node.id == *id).context("cargo left a package unresolved")?;
        let mut dependencies = BTreeMap::new();
        for dependency in node
            .deps
            .iter()
            .filter(|d| d.dep_kinds.iter().any(|k| k.kind == DependencyKind::Normal))
        {
            let known = ids.iter().skip(1).position(|id| **id == dependency.pkg).map(|at| at + 1);
            dependencies.insert(dependency.name.clone(), known.unwrap_or(ids.len()));
            ids.extend(known.is_none().then_some(&dependency.pkg));
        }
        let (name, root_file) = match library(package) {
            own_library if is_solution => {
                dependencies.extend(own_library.map(|target| (target.name.replace('-', "_"), 1)));
                (problem.name.clone(), source.into())
            }
            target => {
                let target = target.with_context(|| format!("{} has no library", package.name))?;
                (target.name.replace('-', "_"), target.src_path.clone().into())
            }
        };
        let mut features: BTreeSet<_> =
            node.features.iter().map(|feature| feature.to_string()).collect();
        let fate = if id == own { Fate::Bundled } else { fate(package, &name, &features, profile) };
        if package.name == "proconio" {
            // Its two attributes are expanded by `bundle::proconio` instead.
            features.remove("derive");
        }
        crates.push(Crate {
            package: package.clone(),
            name,
            root_file,
            features,
            dependencies,
            fate,
        });
    }
    Ok(crates)
}

/// Asks the network only if a crate is not on disk yet.
fn resolve(package: &CargoPackage) -> Result<Metadata> {
    let mut rustc = std::process::Command::new(crate::process::rustc());
    let about =
        rustc.arg("-vV").current_dir(&package.root).output().context("cannot start rustc")?;
    let about = String::from_utf8_lossy(&about.stdout);
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    let platform = format!("--filter-platform={}", host.context("rustc names no host")?);
    let options = [&[&*platform], package.feature_options()].concat();
    let offline = cargo::metadata(&package.root, &[&options[..], &["--offline"]].concat());
    offline.or_else(|_| cargo::metadata(&package.root, &options))
}

fn library(package: &Package) -> Option<&Target> {
    let kinds = [TargetKind::Lib, TargetKind::RLib, TargetKind::ProcMacro];
    package.targets.iter().find(|target| target.kind.iter().any(|kind| kinds.contains(kind)))
}

fn fate(package: &Package, name: &str, features: &BTreeSet<String>, profile: &Profile) -> Fate {
    let compatible = profile
        .judge_crate(&package.name)
        .is_some_and(|theirs| theirs.is_compatible_with(&package.version));
    if compatible && package.source.as_ref().is_some_and(|source| source.is_crates_io()) {
        Fate::Supplied(Supplied {
            package: package.name.to_string(),
            name: name.into(),
            version: package.version.to_string(),
            features: features.iter().cloned().collect(),
        })
    } else if package.targets.iter().any(Target::is_proc_macro) {
        Fate::Refused("is a procedural macro, which runs inside the compiler")
    } else if package.targets.iter().any(Target::is_custom_build) {
        Fate::Refused("has a build script, which no judge would run")
    } else {
        Fate::Bundled
    }
}
