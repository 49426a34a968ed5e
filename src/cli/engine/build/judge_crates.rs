//! Building the crates that the judge has, in its versions and with its features.

use super::{JudgeRustc, helper_package};
use crate::model::note::Note;
use crate::model::profile::{JudgeCrate, Profile};
use crate::model::workspace::{Workspace, cargo};
use crate::os::text::Hash;
use crate::os::{files, interrupt};
use crate::rust::bundle::Crate;
use anyhow::{Context, Result};
use cargo_metadata::Artifact;
use toml_edit::{Array, DocumentMut, InlineTable, value};

#[derive(Clone, Copy, PartialEq)]
enum Versions {
    JudgesOnDisk,
    JudgesDownloaded,
    UsersOnDisk,
}

/// The arguments that give `rustc` these crates, and a warning if they are not quite the judge's.
pub fn build(
    workspace: &Workspace,
    profile: &Profile,
    rustc: &JudgeRustc,
    supplied: &[&Crate],
) -> Result<(Vec<String>, Option<Note>)> {
    let mut crates = Vec::new();
    for &ours in supplied {
        crates.extend(profile.judge_crate(&ours.package).map(|theirs| (ours, theirs)));
    }
    if crates.is_empty() {
        return Ok((Vec::new(), None));
    }
    let attempt = |versions| build_versions(workspace, rustc, &crates, versions);
    // The network is asked only for what is not on disk. Without it, the user's versions must do.
    let error =
        match attempt(Versions::JudgesOnDisk).or_else(|_| attempt(Versions::JudgesDownloaded)) {
            Ok(arguments) => return Ok((arguments, None)),
            Err(error) => format!("{error:#}"),
        };
    interrupt::check()?;
    let failure = || format!("cannot build the judge's crates with {}:\n{error}", rustc.version);
    let arguments = attempt(Versions::UsersOnDisk).ok().with_context(failure)?;
    let warning = format!(
        "the judge's versions of its crates could not be built, so the proof used yours ({})",
        error.lines().next().unwrap_or("")
    );
    Ok((arguments, Some(Note::warning(warning))))
}

fn build_versions(
    workspace: &Workspace,
    rustc: &JudgeRustc,
    crates: &[(&Crate, &JudgeCrate)],
    versions: Versions,
) -> Result<Vec<String>> {
    let manifest = manifest(crates, versions);
    let root = workspace.cache.join(format!("judge-crates/{}", Hash::of(&rustc.version)));
    let folder = root.join(Hash::of(manifest.to_string()).to_string());
    if !folder.join("Cargo.lock").exists() {
        let locked = files::read_text(&workspace.cargo()?.lockfile())?;
        files::replace(&folder.join("Cargo.lock"), locked)?;
    }
    let mut cargo = cargo::command(&folder);
    cargo.arg("build").arg("--target-dir").arg(root.join("target"));
    if versions != Versions::JudgesDownloaded {
        cargo.arg("--offline");
    }
    cargo.env("RUSTC", &rustc.path).env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
    // With no network, cargo's retries would take half a minute.
    cargo.env("CARGO_NET_RETRY", "0");
    link(crates, &helper_package::build_dependencies(&mut cargo, &folder, &manifest)?)
}

fn manifest(crates: &[(&Crate, &JudgeCrate)], versions: Versions) -> DocumentMut {
    let mut manifest = helper_package::manifest("2021");
    for (ours, theirs) in crates {
        let version =
            if versions == Versions::UsersOnDisk { &ours.version } else { theirs.version() };
        // `=0.8` stands for any 0.8.x.
        let mut requirement = InlineTable::from_iter([("version", format!("={version}"))]);
        requirement.insert("features", Array::from_iter(theirs.features()).into());
        manifest["dependencies"][&ours.package] = value(requirement);
    }
    manifest
}

fn link(crates: &[(&Crate, &JudgeCrate)], artifacts: &[Artifact]) -> Result<Vec<String>> {
    let mut arguments = Vec::new();
    for (ours, theirs) in crates {
        // Another of the crates may bring along an older series of this one.
        let is_wanted = |artifact: &&Artifact| {
            let version = artifact
                .package_id
                .repr
                .rsplit(['@', '#'])
                .next()
                .and_then(|text| text.parse().ok());
            artifact.target.name == ours.name
                && version.is_none_or(|version| theirs.is_compatible_with(&version))
        };
        // A build script's copy of a crate is not optimised.
        let artifact = artifacts
            .iter()
            .filter(is_wanted)
            .max_by_key(|artifact| artifact.profile.opt_level != "0");
        let library = artifact.and_then(|artifact| {
            artifact.filenames.iter().find(|file| file.extension() != Some("rmeta"))
        });
        let library = library.with_context(|| format!("cargo built no library {}", ours.name))?;
        arguments.push(format!("--extern={}={library}", ours.name));
        arguments.extend(library.parent().map(|folder| format!("-Ldependency={folder}")));
    }
    Ok(arguments)
}
