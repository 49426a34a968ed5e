//! Asking cargo.

use super::{Project, moved_in};
use anyhow::{Context, Result, bail};
use cargo_metadata::{Artifact, Message, Metadata};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn command(folder: &Path) -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    // `cargo run` and `cargo test` set these for us. Build scripts that watch them would rerun.
    for (name, _) in std::env::vars_os() {
        if name
            .to_str()
            .is_some_and(|n| n.starts_with("CARGO_PKG_") || n.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

pub fn metadata(folder: &Path, options: &[&str]) -> Result<Metadata> {
    let mut cargo = command(folder);
    cargo.args(["metadata", "--format-version=1"]).args(options);
    let output = cargo.output().context("cannot start cargo")?;
    if !output.status.success() {
        bail!(
            "cargo cannot read the project:\n{}",
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    serde_json::from_slice(&output.stdout).context("cannot read the output of `cargo metadata`")
}

/// Runs a `cargo build`, which shows its own diagnostics, and returns all that did build.
pub fn artifacts(cargo: &mut Command) -> Result<Vec<Artifact>> {
    cargo.args(["--quiet", "--keep-going", "--message-format=json-render-diagnostics"]);
    let output = cargo.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
    let messages = Message::parse_stream(&output.stdout[..]).flatten();
    let artifacts = messages.filter_map(|message| match message {
        Message::CompilerArtifact(artifact) => Some(artifact),
        _ => None,
    });
    Ok(artifacts.collect())
}

/// The executables of one build, by target name.
pub struct Built(HashMap<String, PathBuf>);

impl Built {
    pub fn get(&self, name: &str) -> Result<&Path> {
        let path = self.0.get(name).with_context(|| format!("`{name}` does not compile"))?;
        Ok(path)
    }
}

impl Project {
    /// From `default-features = false` under `[package.metadata.ojkit]`.
    pub fn feature_options(&self) -> &'static [&'static str] {
        match self.package.metadata["ojkit"]["default-features"].as_bool() {
            Some(false) => &["--no-default-features"],
            _ => &[],
        }
    }

    /// An optimised build; `checked` adds overflow checks and debug assertions.
    pub fn build(&self, bins: &[&str], examples: &[&str], checked: bool) -> Result<Built> {
        let folder = self.cache.with_file_name(if checked { "checked" } else { "release" });
        let built_examples = examples.iter().map(|name| folder.join("examples").join(name));
        for executable in bins.iter().map(|name| folder.join(name)).chain(built_examples) {
            moved_in::redate_sources(&self.root, &executable);
        }
        let mut cargo = command(&self.root);
        cargo.arg("build").args(self.feature_options());
        if checked {
            // A profile of its own, so that switching does not rebuild the other one.
            cargo.arg("--profile=checked");
            for setting in
                ["inherits='release'", "overflow-checks=true", "debug-assertions=true", "debug=1"]
            {
                cargo.arg(format!("--config=profile.checked.{setting}"));
            }
        } else {
            cargo.arg("--release");
        }
        cargo.args(bins.iter().map(|name| format!("--bin={name}")));
        cargo.args(examples.iter().map(|name| format!("--example={name}")));
        let built = artifacts(&mut cargo)?.into_iter();
        Ok(Built(built.filter_map(|a| Some((a.target.name, a.executable?.into()))).collect()))
    }
}
