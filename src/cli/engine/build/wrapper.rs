//! The tool as cargo's wrapper around rustc, to add the judge's `cfg`s. RUSTFLAGS would override
//! the user's own flags, and build every registry crate once more.

use anyhow::{Context, Result};
use std::env;
use std::process::{Command, ExitCode};

/// One `cfg` on each line.
const CFG: &str = "OJKIT_JUDGE_CFG";

pub(super) fn install(cargo: &mut Command, cfg: &[String]) -> Result<()> {
    if !cfg.is_empty() {
        cargo.env("RUSTC_WORKSPACE_WRAPPER", env::current_exe()?).env(CFG, cfg.join("\n"));
    }
    Ok(())
}

pub fn was_started_by_cargo() -> bool {
    env::var_os(CFG).is_some()
}

pub fn run() -> Result<ExitCode> {
    let mut words = env::args_os().skip(1);
    let mut rustc = Command::new(words.next().context("cargo named no compiler")?);
    rustc.args(words).args(env::var(CFG)?.lines().map(|name| format!("--cfg={name}")));
    let status = rustc.env_remove(CFG).status().context("cannot start rustc")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
