//! The compiler that stands in for the judge's.

use super::job::{Compiled, Job};
use crate::process::{self, tool};
use crate::site::minor_version;
use crate::{files, text};
use anyhow::{Result, ensure};
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE: &str = "main.rs";

pub struct Compiler {
    pub path: PathBuf,
    /// What `rustc --version` prints.
    pub version: String,
}

pub fn printed_by(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = tool::ask(command)?;
    ensure!(output.succeeded, "{name} failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.output).trim().into())
}

/// Writes `program` into `folder`, and gives the command on which `driver` takes it as the judge's
/// rustc would, but for the edition.
pub fn command(driver: &Path, job: &Job, folder: &Path, program: &str) -> Result<Command> {
    files::replace(&folder.join(SOURCE), program)?;
    let mut command = Command::new(driver);
    command.current_dir(folder).envs(job.profile.env()).args([SOURCE, "-O"]);
    command.args(job.profile.cfg().iter().map(|name| format!("--cfg={name}")));
    command.args(job.profile.codegen.iter().map(|setting| format!("-C{setting}")));
    Ok(command)
}

impl Compiler {
    pub fn find(job: &Job) -> Result<Compiler> {
        let path = match &job.options.rustc {
            Some(path) if path.components().count() > 1 => std::path::absolute(path)?,
            Some(name) => name.into(),
            None => job
                .profile
                .rust
                .as_deref()
                .and_then(|version| super::rustup::rustc(version))
                .unwrap_or_else(process::rustc),
        };
        // From the folder where proofs run, since rustup picks a toolchain by folder.
        let version =
            printed_by(Command::new(&path).arg("--version").current_dir(env::temp_dir()))?;
        ensure!(version.starts_with("rustc "), "{} is not rustc", files::shown(&path));
        Ok(Compiler { path, version })
    }

    fn minor_version(&self) -> Option<(u64, u64)> {
        self.version.split(' ').nth(1).and_then(minor_version)
    }

    /// The judge's version, if that is older than this compiler's.
    pub fn older_version_of_judge<'a>(&self, job: &'a Job) -> Option<&'a String> {
        job.profile.rust.as_deref().filter(|theirs| minor_version(theirs) < self.minor_version())
    }

    /// `linked` are the arguments that give it the judge's crates.
    pub fn build(
        &self,
        job: &Job,
        folder: &Path,
        program: &str,
        linked: &[String],
    ) -> Result<Compiled<PathBuf>> {
        let mut rustc = command(&self.path, job, folder, program)?;
        // Warnings would bury the errors.
        rustc.args(linked).arg("-Awarnings").arg(format!("--edition={}", job.edition()));
        let finished = tool::output(&mut rustc)?;
        if !finished.succeeded {
            return Ok(Err(text::first_errors(finished.stderr)));
        }
        Ok(Ok(folder.join(format!("main{EXE_SUFFIX}"))))
    }
}
