//! The rustc that stands in for the judge's, with the judge's flags and crates.

use super::compiler::{self, Output};
use super::{judge_crates, rustup};
use crate::model::note::Note;
use crate::model::profile::{Profile, minor_version};
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::rust::bundle::Crate;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCE: &str = "main.rs";

pub struct JudgeRustc<'a> {
    pub path: PathBuf,
    /// What `rustc --version` prints.
    pub version: String,
    /// Says so if the judge's crates could not be had in the judge's versions.
    pub warning: Option<Note>,
    profile: &'a Profile,
    /// The arguments that give it the judge's crates.
    linked: Vec<String>,
}

impl<'a> JudgeRustc<'a> {
    /// The `named` one, or the judge's version if rustup has it, or else the usual one.
    /// `supplied` are the crates that the judge has.
    pub fn find(
        workspace: &Workspace,
        named: Option<&Path>,
        profile: &'a Profile,
        supplied: &[&Crate],
    ) -> Result<JudgeRustc<'a>> {
        let path = match (named, profile.rust.as_deref()) {
            (Some(named), _) => compiler::anchored(named)?,
            (None, Some(version)) => rustup::rustc(version).unwrap_or_else(compiler::usual_rustc),
            (None, None) => compiler::usual_rustc(),
        };
        // From the folder where proofs run, since rustup picks a toolchain by folder.
        let version =
            compiler::ask(Command::new(&path).arg("--version").current_dir(env::temp_dir()))?;
        ensure!(version.starts_with("rustc "), "{} is not rustc", files::shown(&path));
        let mut rustc = JudgeRustc { path, version, warning: None, profile, linked: Vec::new() };
        (rustc.linked, rustc.warning) = judge_crates::build(workspace, profile, &rustc, supplied)?;
        Ok(rustc)
    }

    /// The judge's version, if that is older than this compiler's.
    pub fn older_version_of_judge(&self) -> Option<&'a String> {
        let ours = self.version.split(' ').nth(1).and_then(minor_version);
        self.profile.rust.as_deref().filter(|theirs| minor_version(theirs) < ours)
    }

    /// Returns the executable, which is in `folder`.
    pub fn build(&self, folder: &Path, program: &str, edition: u16) -> Result<PathBuf> {
        // Warnings would bury the errors.
        self.run(Command::new(&self.path).arg("-Awarnings"), folder, program, edition)?;
        Ok(folder.join(format!("main{EXE_SUFFIX}")))
    }

    /// What these lints of rustc's own find. The program need not compile in this edition.
    pub fn lint(&self, program: &str, edition: u16, lints: &[&str]) -> Result<Vec<Diagnostic>> {
        let folder = files::temporary_folder(&env::temp_dir())?;
        let mut rustc = only_linting(&self.path, lints);
        match self.run(&mut rustc, folder.path(), program, edition) {
            Ok(output) => Ok(output.messages),
            Err(error) => Ok(error.downcast::<compiler::CompileError>()?.messages),
        }
    }

    /// The uses of parts of std that came after `version`. Clippy knows when each came.
    pub fn too_new_for(
        &self,
        version: &str,
        program: &str,
        edition: u16,
    ) -> Result<Vec<Diagnostic>> {
        const LINT: &str = "clippy::incompatible_msrv";
        let folder = files::temporary_folder(&env::temp_dir())?;
        files::create(&folder.path().join("clippy.toml"), format!("msrv = {version:?}"))?;
        let mut clippy = only_linting(&self.path.with_file_name("clippy-driver"), &[LINT]);
        clippy.env("CLIPPY_CONF_DIR", folder.path()).arg("-Aclippy::all");
        let mut messages = self.run(&mut clippy, folder.path(), program, edition)?.messages;
        messages.retain(|message| message.code.as_ref().is_some_and(|code| code.code == LINT));
        Ok(messages)
    }

    fn run(
        &self,
        driver: &mut Command,
        folder: &Path,
        program: &str,
        edition: u16,
    ) -> Result<Output> {
        files::replace(&folder.join(SOURCE), program)?;
        driver.current_dir(folder).envs(self.profile.env());
        driver.args([SOURCE, "-O", "--error-format=json", &format!("--edition={edition}")]);
        driver.args(self.profile.cfg().iter().map(|name| format!("--cfg={name}")));
        driver.args(self.profile.codegen.iter().map(|setting| format!("-C{setting}")));
        compiler::run(driver.args(&self.linked), "the bundle")
    }
}

fn only_linting(driver: &Path, lints: &[&str]) -> Command {
    let mut command = Command::new(driver);
    command.args(["--emit=metadata", "--cap-lints=allow"]);
    command.args(lints.iter().map(|lint| format!("--force-warn={lint}")));
    command
}
