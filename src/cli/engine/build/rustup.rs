//! The judge's own version of Rust, through rustup.

use super::compiler::ask;
use crate::model::profile::minor_version;
use crate::os::files;
use crate::os::process::tool;
use anyhow::{Result, ensure};
use std::path::PathBuf;
use std::process::Command;

/// `None` if there is no rustup.
fn toolchains() -> Option<String> {
    ask(Command::new("rustup").args(["toolchain", "list"])).ok()
}

/// The compiler of this version, if rustup has it.
pub fn rustc(version: &str) -> Option<PathBuf> {
    let all = toolchains()?;
    let name = all.split_whitespace().find(|name| minor_version(name) == minor_version(version))?;
    let path = ask(Command::new("rustup").args(["which", "rustc", "--toolchain", name]));
    path.ok().map(PathBuf::from)
}

/// True only the first time that it is asked for a version, and only if there is a rustup.
pub fn take_offer(version: &str) -> bool {
    let mark = files::cache_folder().join("offered").join(toolchain_name(version));
    !mark.exists() && toolchains().is_some() && files::create(&mark, "").is_ok()
}

pub fn install(version: &str) -> Result<()> {
    let mut rustup = Command::new("rustup");
    rustup.args(["toolchain", "install", &toolchain_name(version)]);
    let finished = tool::output(rustup.args(["--profile", "minimal", "--no-self-update"]))?;
    let said = String::from_utf8_lossy(&finished.stderr);
    ensure!(finished.succeeded, "rustup could not install Rust {version}:\n{}", said.trim());
    Ok(())
}

fn toolchain_name(version: &str) -> String {
    let (major, minor) = minor_version(version).unwrap_or_default();
    format!("{major}.{minor}")
}
