//! The cargo package that holds a workspace's solutions.

use crate::os::files;
use crate::os::process::tool::{self, Finished};
use anyhow::{Context, Result, bail};
use cargo_metadata::semver::Version;
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use toml_edit::DocumentMut;

const METADATA: [&str; 2] = ["metadata", "--format-version=1"];

#[derive(Clone)]
pub struct CargoPackage {
    pub package: Package,
    /// The folder of the package's Cargo.toml.
    pub root: PathBuf,
    /// The folder of Cargo.lock.
    pub workspace_root: PathBuf,
    pub target_folder: PathBuf,
    /// Where cargo keeps its intermediate files; usually `target_folder`.
    pub build_folder: PathBuf,
}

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

/// It may download crates.
pub fn metadata(folder: &Path, options: &[&str]) -> Result<Metadata> {
    read_metadata(tool::output(command(folder).args(METADATA).args(options))?)
}

/// Has cargo bring the package's Cargo.lock, if it has one, into line with a manifest that we
/// wrote. Otherwise the next build would, and that may be a check's. No locked version changes.
pub fn refresh_lockfile(root: &Path) {
    if root.join("Cargo.lock").exists() {
        // Where this needs the network, it is left to that build.
        let _ = tool::ask(command(root).args(["update", "--workspace", "--offline"]));
    }
}

fn read_metadata(Finished { succeeded, output, stderr }: Finished<Vec<u8>>) -> Result<Metadata> {
    if !succeeded {
        bail!("cargo cannot read the project:\n{}", String::from_utf8_lossy(&stderr).trim_end());
    }
    serde_json::from_slice(&output).context("cannot read the output of `cargo metadata`")
}

impl CargoPackage {
    /// The innermost package with problems around `start`, or else the innermost of any kind.
    pub fn around(start: &Path) -> Result<Option<CargoPackage>> {
        let mut innermost = None;
        for folder in start.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()) {
            let found = match CargoPackage::at(folder) {
                Err(_) if innermost.is_some() => break,
                other => other?,
            };
            if found.bins().next().is_some() || found.root.join("samples").is_dir() {
                return Ok(Some(found));
            }
            innermost = innermost.or(Some(found));
        }
        Ok(innermost)
    }

    fn at(folder: &Path) -> Result<CargoPackage> {
        let metadata = read_metadata(tool::ask(command(folder).args(METADATA).arg("--no-deps"))?)?;
        let packages = || metadata.packages.iter();
        let own = packages().find(|p| p.manifest_path.parent().is_some_and(|at| at == folder));
        let with_bins: Vec<_> =
            packages().filter(|p| p.targets.iter().any(|t| t.is_bin())).collect();
        let package = match (own, &with_bins[..]) {
            (Some(package), _) | (None, &[package]) => package.clone(),
            _ => bail!(
                "{} is a workspace of several packages; run ojkit inside one",
                files::shown(folder)
            ),
        };
        let target = metadata.target_directory;
        Ok(CargoPackage {
            root: package.manifest_path.parent().context("a manifest has no folder")?.into(),
            package,
            workspace_root: metadata.workspace_root.into(),
            build_folder: metadata.build_directory.unwrap_or(target.clone()).into(),
            target_folder: target.into(),
        })
    }

    /// Every bin that needs no extra feature.
    pub fn bins(&self) -> impl Iterator<Item = &cargo_metadata::Target> {
        self.package.targets.iter().filter(|t| t.is_bin() && t.required_features.is_empty())
    }

    pub fn lockfile(&self) -> PathBuf {
        self.workspace_root.join("Cargo.lock")
    }

    /// Where we keep what can be made again.
    pub fn cache(&self) -> PathBuf {
        self.target_folder.join("ojkit")
    }

    /// `false` after `default-features = false` under `[package.metadata.ojkit]`.
    pub fn uses_default_features(&self) -> bool {
        self.package.metadata["ojkit"]["default-features"].as_bool().unwrap_or(true)
    }

    pub fn feature_options(&self) -> &'static [&'static str] {
        if self.uses_default_features() { &[] } else { &["--no-default-features"] }
    }

    pub fn depends_on(&self, name: &str) -> bool {
        let mut dependencies = self.package.dependencies.iter();
        self.package.name == name
            || dependencies.any(|d| d.name == name && d.kind == DependencyKind::Normal)
    }

    /// Its dependency of any kind on our library.
    pub fn ojkit(&self) -> Option<&Dependency> {
        self.package.dependencies.iter().find(|dependency| dependency.name == "ojkit")
    }

    /// The version of its own copy of our library, if that is older than this tool.
    pub fn outdated_library(&self) -> Option<Version> {
        let manifest = self.ojkit()?.path.as_ref()?.join("Cargo.toml");
        let manifest: DocumentMut = files::read_text(manifest.as_ref()).ok()?.parse().ok()?;
        let version: Version = manifest.get("package")?.get("version")?.as_str()?.parse().ok()?;
        (version < env!("CARGO_PKG_VERSION").parse().ok()?).then_some(version)
    }

    /// The folders of the crates that it takes by path.
    pub fn local_crates(&self) -> impl Iterator<Item = PathBuf> {
        self.package.dependencies.iter().filter_map(|d| Some(d.path.clone()?.into()))
    }
}
