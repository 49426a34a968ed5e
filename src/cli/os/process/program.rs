//! A command line.

use super::{Execution, Exit, platform};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// With `by_shell`, the first word is a whole command line.
    words: Vec<OsString>,
    by_shell: bool,
    folder: Option<OsString>,
    variables: Vec<(String, OsString)>,
    pub(super) accepting_code: Option<i32>,
    /// By default the stack may take all of the memory limit.
    pub stack_mib: Option<u32>,
    /// Its stderr is kept long enough for a backtrace.
    pub(super) prints_backtrace: bool,
}

impl Program {
    pub fn new(executable: impl AsRef<OsStr>) -> Program {
        Program::default().arg(executable)
    }

    /// A command as the user typed it. Only one that needs a shell gets one, so that the
    /// shell's time and memory stay out of the figures.
    pub fn parse(line: &str) -> Result<Program> {
        ensure!(!line.trim().is_empty(), "the command is empty");
        if Path::new(line).is_file() && Path::new(line).components().count() > 1 {
            return Ok(Program::new(line));
        }
        if platform::needs_shell(line) {
            return Ok(Program { by_shell: true, ..Program::new(line.trim()) });
        }
        let words =
            platform::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
        ensure!(!words.is_empty(), "`{line}` names no program");
        Ok(Program::default().args(words))
    }

    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Program {
        self.words.push(OsString::from(&word));
        self
    }

    pub fn args(self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Program {
        words.into_iter().fold(self, Program::arg)
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Program {
        self.variables.push((name.into(), OsString::from(&value)));
        self
    }

    pub fn with_backtrace(self) -> Program {
        Program { prints_backtrace: true, ..self.env("RUST_BACKTRACE", "1") }
    }

    pub fn in_folder(self, folder: &Path) -> Program {
        Program { folder: Some(folder.into()), ..self }
    }

    /// For an interactor. Once it has ended in any other way, the solution is stopped.
    pub fn accepting_with(self, exit_code: i32) -> Program {
        Program { accepting_code: Some(exit_code), ..self }
    }

    /// The same program, run in `folder`. Words that name files here still name them there.
    pub fn moved_to(mut self, folder: &Path) -> Program {
        let here = self.folder.take().map_or_else(PathBuf::new, PathBuf::from);
        for (index, word) in self.words.iter_mut().enumerate() {
            let path = here.join(&word);
            let is_found_on_path = index == 0 && Path::new(&word).components().count() == 1;
            if path.is_file()
                && !is_found_on_path
                && let Ok(whole) = std::path::absolute(path)
            {
                *word = whole.into();
            }
        }
        self.in_folder(folder)
    }

    /// The same run, as the last words of `wrapper`.
    pub fn under(self, wrapper: Program) -> Program {
        Program { words: [wrapper.words, self.words].concat(), ..self }
    }

    pub fn arguments(&self) -> Vec<Cow<'_, str>> {
        self.words[1..].iter().map(|word| word.to_string_lossy()).collect()
    }

    pub fn command(&self) -> Command {
        let (first, rest) = (&self.words[0], &self.words[1..]);
        let mut command;
        if self.by_shell {
            command = platform::shell(first.as_ref(), rest);
        } else {
            command = Command::new(first);
            command.args(rest);
        }
        command.envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// The command, with the stack that the program gets under this memory limit.
    pub fn command_within(&self, memory_kib: u64) -> Command {
        let mut command = self.command();
        let stack_kib = self.stack_mib.map_or(memory_kib, |mib| u64::from(mib) * 1024);
        platform::set_stack(&mut command, stack_kib.min(memory_kib));
        command
    }

    /// POSIX shells exit with 127 for a missing program and 126 for one they cannot run.
    pub(super) fn check_started(&self, execution: &Execution) -> Result<()> {
        if self.by_shell
            && matches!(execution.exit, Exit::Code(126 | 127))
            && !execution.stderr.is_empty()
        {
            bail!("cannot start `{self}`: {}", execution.stderr.trim_end());
        }
        Ok(())
    }
}

impl std::fmt::Display for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.words[0].display().fmt(f)
    }
}
