//! Asking cargo for the graph of crates, and the profile for what becomes of each on this judge.

use super::{compiler, licence};
use crate::model::profile::Profile;
use crate::model::workspace::Workspace;
use crate::model::workspace::cargo::{self, CargoPackage};
use crate::rust::bundle::{Crate, Provision};
use anyhow::{Context, Result};
use cargo_metadata::{DependencyKind, Metadata, Package, PackageId, Target, TargetKind};
use std::path::Path;
use std::process::Command;

/// The solution at `source` first, then all that it depends on.
pub fn crates_of(source: &Path, workspace: &Workspace, profile: &Profile) -> Result<Vec<Crate>> {
    let package = workspace.cargo()?;
    let metadata = resolve(package)?;
    let nodes = &metadata.resolve.as_ref().context("cargo resolved no dependencies")?.nodes;
    let own = &package.package.id;
    // The package's own library is a second crate of the same package.
    let mut ids: Vec<&PackageId> = vec![own];
    ids.extend(library(&metadata[own]).map(|_| own));
    let mut crates: Vec<Crate> = Vec::new();
    while let Some(&id) = ids.get(crates.len()) {
        let package = &metadata[id];
        let node =
            nodes.iter().find(|node| node.id == *id).context("cargo left a package unresolved")?;
        let mut krate = Crate {
            package: package.name.to_string(),
            version: package.version.to_string(),
            edition: package.edition.as_str().parse()?,
            features: node.features.iter().map(|feature| feature.to_string()).collect(),
            is_users_own: package.source.is_none() && package.name != "ojkit",
            ..Crate::default()
        };
        // What a procedural macro depends on never gets into a bundle.
        let is_macro = package.targets.iter().any(Target::is_proc_macro);
        for dependency in node.deps.iter().filter(|_| !is_macro) {
            if dependency.dep_kinds.iter().any(|about| about.kind == DependencyKind::Normal) {
                let known = (1..ids.len()).find(|&at| *ids[at] == dependency.pkg);
                krate.dependencies.insert(dependency.name.clone(), known.unwrap_or(ids.len()));
                if known.is_none() {
                    ids.push(&dependency.pkg);
                }
            }
        }
        let name_of = |target: &Target| target.name.replace('-', "_");
        if crates.is_empty() {
            krate.dependencies.extend(library(package).map(|target| (name_of(target), 1)));
            krate.root_file = source.into();
        } else {
            let target =
                library(package).with_context(|| format!("{} has no library", package.name))?;
            (krate.name, krate.root_file) = (name_of(target), target.src_path.clone().into());
        }
        if id != own {
            krate.provision = provision(package, profile);
            krate.script =
                package.targets.iter().any(Target::is_custom_build).then(|| id.repr.clone());
        }
        if krate.provision == Provision::Bundled {
            let address = address(package, workspace);
            krate.has_address = address.is_some();
            // ojkit's own licence asks for no notice in a bundle.
            krate.notice = licence::notice(package, address, id == own || package.name == "ojkit");
        }
        crates.push(krate);
    }
    Ok(crates)
}

/// Asks the network only if a crate is not on disk yet.
fn resolve(package: &CargoPackage) -> Result<Metadata> {
    let mut rustc = Command::new(compiler::usual_rustc());
    let about = compiler::ask(rustc.arg("-vV").current_dir(&package.root))?;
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

/// Where the public can see it. The workspace's own repository holds the crates inside it.
fn address<'a>(package: &'a Package, workspace: &'a Workspace) -> Option<&'a str> {
    let own = workspace.cargo.as_ref()?;
    let is_inside =
        package.source.is_none() && package.manifest_path.starts_with(&own.workspace_root);
    let candidates = [
        package.repository.as_deref(),
        workspace.settings.library_url.as_deref().filter(|_| package.name == "ojkit"),
        own.package.repository.as_deref().filter(|_| is_inside),
        package.homepage.as_deref(),
    ];
    candidates.into_iter().flatten().find(|address| address.starts_with("http"))
}

fn provision(package: &Package, profile: &Profile) -> Provision {
    let is_published = package.source.as_ref().is_some_and(|source| source.is_crates_io());
    let theirs = profile.judge_crate(&package.name).filter(|_| is_published);
    let why = if theirs.is_some_and(|theirs| theirs.is_compatible_with(&package.version)) {
        return Provision::Supplied;
    } else if package.targets.iter().any(Target::is_proc_macro) {
        "it is a procedural macro, which runs inside the compiler"
    } else {
        return Provision::Bundled;
    };
    Provision::Impossible(match theirs {
        Some(theirs) => format!(
            "{why}. {} has version {}, and you have {}; ask for the judge's in Cargo.toml",
            profile.name,
            theirs.version(),
            package.version
        ),
        None => format!("{why}. Write that part by hand, or pick a judge that has the crate"),
    })
}
