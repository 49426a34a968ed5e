//! The one way to start a compiler, and the one form of "it does not compile".

use crate::os::process::tool;
use crate::os::text;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::Diagnostic;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Debug, thiserror::Error)]
#[error("`{name}` does not compile")]
pub struct CompileError {
    pub name: String,
    /// Safe to show, with colours.
    pub diagnostics: String,
    /// The same as data, from a rustc that got `--error-format=json`.
    pub messages: Vec<Diagnostic>,
}

/// What a compiler said as it succeeded.
#[derive(Default)]
pub struct Output {
    pub stdout: String,
    /// Safe to show.
    pub warnings: String,
    pub messages: Vec<Diagnostic>,
}

/// `name` is what a `CompileError` calls the source.
pub fn run(command: &mut Command, name: &str) -> Result<Output> {
    let finished = tool::output(command)?;
    let (mut said, mut messages) = (String::new(), Vec::new());
    for line in String::from_utf8_lossy(&finished.stderr).split_inclusive('\n') {
        match serde_json::from_str::<Diagnostic>(line) {
            Ok(message) => {
                said += message.rendered.as_deref().unwrap_or("");
                messages.push(message);
            }
            Err(_) => said += line,
        }
    }
    let stdout = String::from_utf8_lossy(&finished.output).into_owned();
    if finished.succeeded {
        return Ok(Output { stdout, warnings: text::first_errors(said), messages });
    }
    let diagnostics = text::first_errors(said + &stdout);
    Err(CompileError { name: name.into(), diagnostics, messages }.into())
}

/// The answer to a short question, such as `--version`.
pub fn ask(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let finished = tool::ask(command)?;
    ensure!(finished.succeeded, "{name} failed: {}", text::first_errors(finished.stderr).trim());
    Ok(String::from_utf8_lossy(&finished.output).trim().into())
}

/// The one that `RUSTC` names, or else the usual one.
pub fn usual_rustc() -> PathBuf {
    std::env::var_os("RUSTC").unwrap_or("rustc".into()).into()
}

/// So that it is the same program in any folder. A bare name is left to `PATH`.
pub fn anchored(program: &Path) -> Result<PathBuf> {
    Ok(if program.components().count() > 1 {
        std::path::absolute(program)?
    } else {
        program.into()
    })
}

/// The same error once more, for each of several who need it.
pub fn repeated(error: &anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<CompileError>() {
        Some(cause) => anyhow::Error::new(cause.clone()).context(error.to_string()),
        None => anyhow::anyhow!("{error:#}"),
    }
}
