//! Building the C, as a judge would.

use crate::process::{self, tool};
use crate::{files, text};
use anyhow::{Context, Result};
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Gives the executable in `folder`, or the compiler's errors.
pub fn compile(c: &str, folder: &Path) -> Result<Result<PathBuf, String>> {
    let (source, executable) = (folder.join("main.c"), folder.join(format!("main{EXE_SUFFIX}")));
    files::replace(&source, c)?;
    let mut cc = Command::new(process::compiler("CC", if cfg!(windows) { "gcc" } else { "cc" }));
    cc.args(["-O2", "-w", "-DONLINE_JUDGE", "-o"]).args([&executable, &source]).arg("-lm");
    let finished = tool::output(&mut cc)
        .context("the proof needs a C compiler; install one, or name one in CC")?;
    Ok(if finished.succeeded { Ok(executable) } else { Err(text::first_errors(finished.stderr)) })
}
