//! The compiler that stands in for the judge's.

use crate::bundle::Supplied;
use crate::site::{Profile, minor_version};
use crate::text::Fingerprint;
use crate::workspace::{Workspace, cargo};
use crate::{files, process};
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const SOURCE: &str = "main.rs";

pub struct Compiler {
    pub path: PathBuf,
    /// What `rustc --version` prints.
    pub version: String,
}

fn printed_by(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {name}"))?;
    ensure!(
        output.status.success(),
        "{name} failed: {}",
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// The judge's version, if rustup already has it.
fn installed_by_rustup(version: &str) -> Option<PathBuf> {
    let toolchains = printed_by(Command::new("rustup").args(["toolchain", "list"])).ok()?;
    let name =
        toolchains.split_whitespace().find(|name| minor_version(name) == minor_version(version))?;
    printed_by(Command::new("rustup").args(["which", "rustc", "--toolchain", name]))
        .ok()
        .map(PathBuf::from)
}

impl Compiler {
    pub fn find(named: Option<&Path>, profile: &Profile) -> Result<Compiler> {
        let path = match named {
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            Some(name) => name.into(),
            None => profile
                .rust
                .as_deref()
                .and_then(|version| installed_by_rustup(version))
                .unwrap_or_else(process::rustc),
        };
        // From the folder where proofs run, since rustup picks a toolchain by folder.
        let version =
            printed_by(Command::new(&path).arg("--version").current_dir(env::temp_dir()))?;
        ensure!(version.starts_with("rustc "), "{} is not rustc", files::shown(&path));
        Ok(Compiler { path, version })
    }

    pub(super) fn options(
        &self,
        profile: &Profile,
        supplied: &[Supplied],
        workspace: &Workspace,
    ) -> Result<Vec<String>> {
        let mut options =
            vec![SOURCE.into(), "-O".into(), format!("--edition={}", profile.edition())];
        options.extend(
            profile.cfg.as_deref().into_iter().flatten().map(|name| format!("--cfg={name}")),
        );
        if !supplied.is_empty() {
            options.extend(self.build_supplied(supplied, workspace)?);
        }
        Ok(options)
    }

    /// The executable, or the compiler's complaints.
    pub(super) fn compile(
        &self,
        folder: &Path,
        options: &[String],
    ) -> Result<Result<PathBuf, String>> {
        let output = Command::new(&self.path)
            .args(options)
            .current_dir(folder)
            .output()
            .context("cannot start rustc")?;
        let complaints =
            String::from_utf8_lossy(&output.stderr).lines().take(60).collect::<Vec<_>>().join("\n");
        Ok(if output.status.success() {
            Ok(folder.join(format!("main{EXE_SUFFIX}")))
        } else {
            Err(complaints)
        })
    }

    /// What a compiler newer than the judge's cannot prove. Clippy knows when each part of std came.
    pub(super) fn doubts(
        &self,
        folder: &Path,
        options: &[String],
        profile: &Profile,
    ) -> Vec<String> {
        let ours = self.version.split(' ').nth(1).and_then(minor_version);
        let Some(theirs) = profile.rust.as_deref().filter(|theirs| minor_version(theirs) < ours)
        else {
            return Vec::new();
        };
        let mut doubts = vec![format!(
            "the judge has Rust {theirs}, which is older; to prove with that, `rustup toolchain install {theirs}` or pass --rustc"
        )];
        let mut clippy = Command::new(self.path.with_file_name("clippy-driver"));
        clippy.args(options).args([
            "--emit=metadata",
            "--error-format=short",
            "--force-warn=clippy::incompatible_msrv",
        ]);
        if std::fs::write(folder.join("clippy.toml"), format!("msrv = {theirs:?}")).is_ok()
            && let Ok(output) = clippy.current_dir(folder).env("CLIPPY_CONF_DIR", folder).output()
        {
            let text = std::fs::read_to_string(folder.join(SOURCE)).unwrap_or_default();
            for line in String::from_utf8_lossy(&output.stderr)
                .lines()
                .filter(|line| line.contains("MSRV"))
                .take(5)
            {
                let number = line
                    .split(':')
                    .nth(1)
                    .and_then(|number| number.parse::<usize>().ok())
                    .unwrap_or(1);
                let code = crate::text::shorten(
                    text.lines().nth(number.saturating_sub(1)).unwrap_or("").trim(),
                    80,
                );
                let since = line.rsplit('`').nth(1).unwrap_or("a later version");
                doubts.push(format!(
                    "line {number} needs Rust {since} and would not compile on the judge: {code}"
                ));
            }
        }
        doubts
    }

    /// Builds the judge's crates with this compiler, and returns the options that link them.
    fn build_supplied(&self, supplied: &[Supplied], workspace: &Workspace) -> Result<Vec<String>> {
        let mut manifest = String::from(
            "[package]\nname = \"judge\"\nversion = \"0.0.0\"\nedition = \"2021\"\n\n[workspace]\n\n[lib]\npath = \"lib.rs\"\n\n[dependencies]\n",
        );
        for Supplied { package, version, features, .. } in supplied {
            manifest += &format!(
                "{package} = {{ version = \"={version}\", default-features = false, features = {features:?} }}\n"
            );
        }
        let folder = workspace
            .cache
            .join("judge-crates")
            .join(format!("{:016x}", Fingerprint::EMPTY.with(self.version.as_bytes()).0));
        files::replace(&folder.join("Cargo.toml"), manifest)?;
        files::replace(&folder.join("lib.rs"), "")?;
        files::replace(
            &folder.join("Cargo.lock"),
            files::read_text(&workspace.cargo()?.lockfile())?,
        )?;
        let mut build = cargo::command(&folder);
        build
            .args(["build", "--release", "--offline", "--target-dir=target"])
            .env("RUSTC", &self.path);
        build.args(["--quiet", "--message-format=json-render-diagnostics"]);
        let output = build.stderr(Stdio::inherit()).output().context("cannot start cargo")?;
        let mut artifacts = Vec::new();
        for message in Message::parse_stream(&output.stdout[..]).flatten() {
            if let Message::CompilerArtifact(artifact) = message {
                artifacts.push(artifact);
            }
        }
        let mut options =
            vec![format!("-Ldependency={}", folder.join("target/release/deps").display())];
        for Supplied { name, .. } in supplied {
            let files = artifacts
                .iter()
                .filter(|artifact| artifact.target.name == *name)
                .flat_map(|artifact| &artifact.filenames);
            let library = files.into_iter().find(|file| file.extension() != Some("rmeta"));
            let library = library.with_context(|| {
                format!("cannot build the judge's crate {name} with {}", self.version)
            })?;
            options.push(format!("--extern={name}={library}"));
        }
        Ok(options)
    }
}
