//! A command line.

use super::{Ending, Exit, platform};
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// With `by_shell`, the first word is a whole command line.
    words: Vec<String>,
    by_shell: bool,
    folder: Option<PathBuf>,
    variables: Vec<(String, String)>,
    pub(super) fork_server: Option<PathBuf>,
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
            shlex::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
        Ok(Program { words, ..Program::default() })
    }

    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Program {
        self.words.push(word.as_ref().to_string_lossy().into_owned());
        self
    }

    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Program {
        self.variables.push((name.into(), value.as_ref().to_string_lossy().into_owned()));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Program {
        Program { folder: Some(folder.into()), ..self }
    }

    /// Asks for warm starts, with the library from `platform::build_fork_server`. From one run to
    /// the next only the last argument may change.
    pub fn forked_by(self, library: &Path) -> Program {
        Program { fork_server: Some(library.into()), ..self }
    }

    /// The same program, run in `folder`. Words that name files here still name them there.
    pub fn moved_to(mut self, folder: &Path) -> Program {
        let here = self.folder.take().unwrap_or_default();
        for (index, word) in self.words.iter_mut().enumerate() {
            let path = here.join(&word);
            let is_found_on_path = index == 0 && Path::new(&word).components().count() == 1;
            if let (true, Ok(whole)) =
                (path.is_file() && !is_found_on_path, std::path::absolute(path))
            {
                *word = whole.to_string_lossy().into_owned();
            }
        }
        self.in_folder(folder)
    }

    pub fn command(&self) -> Command {
        let (first, rest) = (&self.words[0], &self.words[1..]);
        let mut command = if self.by_shell {
            platform::shell(first, !rest.is_empty())
        } else {
            Command::new(first)
        };
        command.args(rest).envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// POSIX shells exit with 127 for a missing program and 126 for one they cannot run.
    pub(super) fn check_started(&self, ending: &Ending) -> Result<()> {
        if self.by_shell
            && matches!(ending.exit, Exit::Code(126 | 127))
            && !ending.stderr.is_empty()
        {
            bail!("cannot start `{self}`: {}", ending.stderr.trim_end());
        }
        Ok(())
    }
}

impl std::fmt::Display for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.words[0])
    }
}
