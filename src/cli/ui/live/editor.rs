//! The user's editor.

use crate::model::settings::Settings;
use crate::os::process::{Program, platform};
use anyhow::{Context, Result};
use std::path::Path;
use std::process::{Command, Stdio};

const TERMINAL_EDITORS: &str = "vi vim nvim view nvi vis nano pico micro hx helix kak joe ne mg \
    mcedit ed edit editor sensible-editor lvim amp";

pub struct Editor(String);

impl Editor {
    /// An empty setting means none.
    pub fn of_user(settings: &Settings) -> Option<Editor> {
        let stated = |name| std::env::var(name).ok().filter(|line| !line.is_empty());
        let line =
            settings.editor.clone().or_else(|| stated("VISUAL")).or_else(|| stated("EDITOR"));
        line.filter(|line| !line.trim().is_empty()).map(Editor)
    }

    pub fn needs_terminal(&self) -> bool {
        let words = shlex::split(&self.0).unwrap_or_default();
        let program = words.first().and_then(|word| Path::new(word).file_stem()?.to_str());
        let has_flag = |flags: &[&str]| words.iter().any(|word| flags.contains(&&**word));
        if program.is_some_and(|name| name.starts_with("emacs")) {
            return has_flag(&["-nw", "-t", "--tty", "--no-window-system"]);
        }
        let is_elsewhere =
            has_flag(&["-g"]) || words.iter().any(|word| word.starts_with("--remote"));
        TERMINAL_EDITORS.split(' ').any(|known| program == Some(known)) && !is_elsewhere
    }

    pub fn command(&self, file: &Path) -> Result<Command> {
        Ok(Program::parse(&self.0).context("cannot start your editor")?.arg(file).command())
    }

    pub fn open_in_window(&self, file: &Path) -> Result<()> {
        let mut command = self.command(file)?;
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        platform::shield_from_ctrl_c(&mut command);
        let started = command.spawn();
        let mut child =
            started.with_context(|| format!("cannot start your editor, `{}`", self.0))?;
        std::thread::spawn(move || child.wait());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Editor;

    #[test]
    fn only_an_editor_that_draws_in_the_terminal_gets_it() {
        let needs_terminal = |line: &str| Editor(line.into()).needs_terminal();
        assert_eq!(["/usr/bin/vim -p", "nano", "emacsclient -t"].map(needs_terminal), [true; 3]);
        let others = ["code -r", "emacs", "nvim --server x --remote", "tmux split-window vim"];
        assert_eq!(others.map(needs_terminal), [false; 4]);
    }
}
