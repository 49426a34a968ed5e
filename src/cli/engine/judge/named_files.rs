//! Problems whose judge uses files such as `input.txt` and `output.txt` in place of the streams.

use super::{Outcome, Runner, Verdict};
use crate::model::problem::config::Config;
use crate::os::files;
use crate::os::process::{Limits, Program, Stdin};
use crate::os::text::visible;
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
}

impl NamedFiles {
    /// `None` for a problem that uses both streams.
    pub fn of(config: &Config) -> Option<NamedFiles> {
        let (input, output) = (config.input_file.clone(), config.output_file.clone());
        (input.is_some() || output.is_some()).then_some(NamedFiles { input, output })
    }

    /// A folder for one run, with a copy of `input` under the judge's name for it.
    pub fn folder_with(&self, input: &Path) -> Result<files::TemporaryFolder> {
        let folder = files::temporary_folder(&std::env::temp_dir())?;
        if let Some(name) = &self.input {
            files::create_from(&folder.path().join(name), files::open(input)?)?;
        }
        Ok(folder)
    }

    /// The output file, if the run in `folder` wrote one.
    pub fn written_in(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(self.output.as_ref()?)).filter(|path| path.is_file())
    }

    /// Runs `program` as such a judge does: what it reads on stdin or prints does not count.
    pub fn run(
        &self,
        runner: &mut Runner,
        program: &Program,
        limits: Limits,
        input: &Path,
    ) -> Result<Outcome> {
        let folder = self.folder_with(input)?;
        let stdin = if self.input.is_some() { Stdin::Empty } else { Stdin::File(input.into()) };
        let (reply, output) = runner.run(program.clone().moved_to(folder.path()), limits, stdin)?;
        let mut outcome = Outcome::of_run(reply.execution, output, &limits);
        if let (Some(name), Verdict::Ran) = (&self.output, outcome.verdict) {
            let name = visible(name);
            match self.written_in(folder.path()) {
                Some(path) if files::size(&path) > limits.output_bytes => {
                    outcome.verdict = Verdict::OutputLimit;
                    outcome.message = format!("over {} MiB in {name}", limits.output_bytes >> 20);
                }
                Some(path) => _ = fs::copy(path, &*outcome.output)?,
                None => {
                    outcome.verdict = Verdict::WrongAnswer;
                    outcome.message = format!("it wrote no {name}, and this judge ignores stdout");
                }
            }
        }
        if let (Some(name), Verdict::RuntimeError) = (&self.input, outcome.verdict) {
            outcome.message += &format!("\nthe input is in {}, and stdin is empty", visible(name));
        }
        Ok(outcome)
    }
}
