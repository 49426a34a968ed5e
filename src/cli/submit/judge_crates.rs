//! Building the crates that the judge has, in its versions and with its features.

use super::compiler::Compiler;
use super::job::Job;
use crate::bundle::{Crate, CrateId};
use crate::process::tool;
use crate::site::JudgeCrate;
use crate::text::Fingerprint;
use crate::workspace::cargo;
use crate::{files, interrupt};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, Message};
use std::path::Path;

#[derive(Default)]
pub struct Linked {
    /// For rustc.
    pub arguments: Vec<String>,
    pub warning: Option<String>,
}

pub fn build(job: &Job, compiler: &Compiler, used: &[CrateId]) -> Result<Linked> {
    let mut crates: Vec<(&Crate, &JudgeCrate)> = Vec::new();
    for krate in used.iter().map(|&id| &job.crates[id]) {
        crates.extend(job.profile.judge_crate(&krate.package).map(|theirs| (krate, theirs)));
    }
    if crates.is_empty() {
        return Ok(Linked::default());
    }
    let root = job
        .workspace
        .cache
        .join("judge-crates")
        .join(Fingerprint::of(&compiler.version).to_string());
    let mut errors = Vec::new();
    // The network is asked only for what is not on disk. Without it, the user's versions must do.
    for (takes_ours, is_offline) in [(false, true), (false, false), (true, true)] {
        let manifest = manifest(&crates, takes_ours);
        let folder = root.join(Fingerprint::of(&manifest).to_string());
        files::replace(&folder.join("Cargo.toml"), manifest)?;
        if !folder.join("Cargo.lock").exists() {
            files::replace(&folder.join("lib.rs"), "")?;
            files::replace(
                &folder.join("Cargo.lock"),
                files::read_text(&job.workspace.cargo()?.lockfile())?,
            )?;
        }
        match run_cargo(&folder, &root.join("target"), compiler, is_offline) {
            Ok(artifacts) => {
                let warning = takes_ours.then(|| {
                    let cause = errors.last().map_or("", |error: &String| error.lines().next().unwrap_or(""));
                    format!("the judge's versions of its crates could not be built, so the proof used yours ({cause})")
                });
                return Ok(Linked { arguments: link(&crates, &artifacts)?, warning });
            }
            Err(error) => errors.push(format!("{error:#}")),
        }
        interrupt::check()?;
    }
    bail!("cannot build the judge's crates with {}:\n{}", compiler.version, errors[1])
}

fn manifest(crates: &[(&Crate, &JudgeCrate)], takes_ours: bool) -> String {
    let mut text = String::from(
        "[package]\nname = \"judge\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n[workspace]\n\n[lib]\npath = \"lib.rs\"\n\n[dependencies]\n",
    );
    for (ours, theirs) in crates {
        // `=0.8` stands for any 0.8.x.
        let version = if takes_ours { &ours.version } else { theirs.version() };
        text += &format!(
            "{} = {{ version = \"={version}\", features = {:?} }}\n",
            ours.package,
            theirs.features()
        );
    }
    text
}

fn run_cargo(
    folder: &Path,
    target: &Path,
    compiler: &Compiler,
    is_offline: bool,
) -> Result<Vec<Artifact>> {
    let mut build = cargo::command(folder);
    build.args([
        "build",
        "--release",
        "--quiet",
        "--color=never",
        "--message-format=json-render-diagnostics",
    ]);
    build.arg("--target-dir").arg(target).args(is_offline.then_some("--offline"));
    build.env("RUSTC", &compiler.path).env("CARGO_RESOLVER_INCOMPATIBLE_RUST_VERSIONS", "fallback");
    // With no network, cargo's retries would take half a minute.
    let finished = tool::output(build.env("CARGO_NET_RETRY", "0"))?;
    if !finished.succeeded {
        bail!("{}", String::from_utf8_lossy(&finished.stderr).trim());
    }
    let artifact = |message| {
        if let Message::CompilerArtifact(artifact) = message { Some(artifact) } else { None }
    };
    Ok(Message::parse_stream(&finished.output[..]).flatten().filter_map(artifact).collect())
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
