//! Sending through a command of the user's own.

use super::{File, SiteVerdict};
use crate::os::http::Address;
use crate::os::process::Program;
use crate::os::text;
use anyhow::{Context, Result, bail, ensure};
use std::process::Stdio;

pub struct OwnCommand {
    pub line: String,
    page: Option<String>,
}

impl OwnCommand {
    /// `page` comes from the workspace, so it must not pass for a flag or for shell syntax.
    pub fn new(line: &str, page: Option<&str>) -> Result<OwnCommand> {
        let page = page.map(Address::parse).transpose().context("`url` in problem.toml")?;
        let page = page.map(|address| address.to_string());
        let is_syntax =
            |page: &String| cfg!(windows) && page.contains(['"', '&', '|', '^', '<', '>']);
        ensure!(
            !page.as_ref().is_some_and(is_syntax),
            "`url` in problem.toml holds a character that cmd would act on"
        );
        Ok(OwnCommand { line: line.into(), page })
    }

    /// With `on_terminal` it may talk to the user; otherwise what it prints is in the result.
    pub fn run(&self, file: &File, on_terminal: bool) -> Result<SiteVerdict> {
        let mut command = Program::parse(&self.line)?.arg(&file.path).command();
        command.args(&self.page);
        if on_terminal {
            command.stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit());
        }
        let output = command.output().context("cannot start your command for sending")?;
        let details = text::visible_lines([output.stdout, output.stderr].concat().trim_ascii());
        let name = match output.status.code() {
            Some(0) => "Your command succeeded",
            Some(1) => "Your command says that it was not accepted",
            _ => bail!("your command for sending failed ({})\n{details}", output.status),
        };
        Ok(SiteVerdict {
            is_accepted: output.status.success(),
            name: name.into(),
            facts: Vec::new(),
            details,
        })
    }
}
