//! Running one program on one case, and giving the verdict.

use super::clean_text::{self, Clean};
use super::compare::{self, Agreement};
use super::passes::CheckedCase;
use super::{Outcome, Rules, Verdict, long_dialogue, near_miss};
use crate::model::problem::cases::Case;
use crate::model::problem::config::CompareMode;
use crate::os::files;
use crate::os::process::{Exit, Launch, Launched, Launcher, Limits, Program, Stdin};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A temporary file, which keeps its folder alive and is deleted when dropped.
pub struct TempFile {
    path: PathBuf,
    _folder: Arc<files::TemporaryFolder>,
}

impl TempFile {
    /// A fresh path, for a caller that has no runner.
    pub fn alone() -> Result<TempFile> {
        let folder = Arc::new(files::temporary_folder(&std::env::temp_dir())?);
        Ok(TempFile { path: folder.path().join("1"), _folder: folder })
    }
}

impl std::ops::Deref for TempFile {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

pub struct Runner {
    /// Keep the transcript of a long dialogue that passes, at the cost of another run.
    pub records_dialogues: bool,
    pub(super) launcher: Launcher,
    folder: Arc<files::TemporaryFolder>,
    files_made: u64,
}

impl Runner {
    pub fn new() -> Result<Runner> {
        Ok(Runner {
            records_dialogues: false,
            launcher: Launcher::start()?,
            folder: Arc::new(files::temporary_folder(&std::env::temp_dir())?),
            files_made: 0,
        })
    }

    /// A fresh path with no file yet.
    pub fn temp_file(&mut self) -> TempFile {
        self.files_made += 1;
        TempFile {
            path: self.folder.path().join(self.files_made.to_string()),
            _folder: self.folder.clone(),
        }
    }

    pub fn temp_file_with(&mut self, content: impl AsRef<[u8]>) -> Result<TempFile> {
        let file = self.temp_file();
        std::fs::write(&*file, content).context("cannot write a temporary file")?;
        Ok(file)
    }

    pub fn run(
        &mut self,
        program: Program,
        limits: Limits,
        stdin: Stdin,
    ) -> Result<(Launched, TempFile)> {
        let output = self.temp_file();
        let request = Launch { program, limits, stdin, output: output.as_os_str().into() };
        Ok((self.launcher.run(&request)?, output))
    }

    pub fn judge(&mut self, program: &Program, rules: &Rules, case: &Case) -> Result<Outcome> {
        let input = clean_text::clean(&case.input, self.temp_file())?;
        let answer = case
            .answer
            .as_ref()
            .map(|path| clean_text::clean(path, self.temp_file()))
            .transpose()?;
        let config = &rules.config;
        let mut program = program.clone().args(config.arguments(&case.name));
        if let (Some(_), Some(answer)) = (&config.function, &answer) {
            // A function that returns a length is otherwise judged by the elements that it left.
            if files::read_part(answer, 0, 1)?.first().is_some_and(|byte| *byte != b'[') {
                program = program.env("OJKIT_ANSWER_IS_NUMBER", "1");
            }
        }
        let is_interactive = rules.interactor.is_some();
        let mut outcome = if answer.is_none() && !is_interactive && config.is_bad_input(&case.name)
        {
            expect_refusal(self.run_solution(&program, rules, &input)?)
        } else if is_interactive || rules.checker.is_some() {
            let checker_args =
                config.case_settings(&case.name).find_map(|own| own.checker_args.as_deref());
            let checked =
                CheckedCase { solution: &program, rules, checker_args, answer: answer.as_deref() };
            if is_interactive {
                long_dialogue::judge(self, rules, |runner| checked.run(runner, &input))?
            } else {
                checked.run(self, &input)?
            }
        } else {
            let mut outcome = self.run_solution(&program, rules, &input)?;
            if let (Verdict::Ran, Some(answer)) = (outcome.verdict, &answer) {
                compare_output(&mut outcome, rules, case, answer)?;
            }
            outcome
        };
        if let (Some(mib), true) = (program.stack_mib, outcome.may_lack_stack()) {
            outcome.message += &format!(", with a stack of {mib} MiB");
        }
        let role = if is_interactive { "interactor" } else { "checker" };
        rules.scoring.apply(case, &mut outcome, role);
        Ok(outcome)
    }

    /// One run with no interactor. The verdict is RAN if the output is still to be judged.
    pub(super) fn run_solution(
        &mut self,
        program: &Program,
        rules: &Rules,
        input: &Path,
    ) -> Result<Outcome> {
        if let Some(named_files) = &rules.named_files {
            return named_files.run(self, program, rules.limits, input);
        }
        let (reply, output) = self.run(program.clone(), rules.limits, Stdin::File(input.into()))?;
        let printed = files::size(&output);
        let mut outcome = Outcome::of_run(reply.execution, output, &rules.limits);
        rules.count_stderr(&mut outcome, printed);
        Ok(outcome)
    }
}

fn compare_output(outcome: &mut Outcome, rules: &Rules, case: &Case, answer: &Clean) -> Result<()> {
    let comparison = rules.comparison_for(&case.name);
    if comparison.mode == CompareMode::Any {
        outcome.message = "several answers are right, and there is no checker".into();
        return Ok(());
    }
    let mut agreement = comparison.compare(answer, &outcome.output)?;
    if let (Agreement::Different(_), Clean::Copy(_), Some(raw)) = (&agreement, answer, &case.answer)
        && compare::identical(raw, &outcome.output)?
    {
        agreement = Agreement::Same;
    }
    outcome.verdict = Verdict::Accepted;
    match agreement {
        Agreement::Same => {}
        Agreement::OtherLineBreaks => {
            outcome.message = "the line breaks differ from the answer's".into()
        }
        Agreement::OtherInteger(what) => {
            outcome.message = format!("an integer passes only by the tolerance: {what}")
        }
        Agreement::Different(difference) => {
            (outcome.verdict, outcome.message) = (Verdict::WrongAnswer, difference.summary.clone());
            outcome.difference = Some(difference);
            near_miss::explain(outcome, rules, case, answer)?;
        }
    }
    Ok(())
}

/// A case listed under `bad_inputs` passes by being refused.
fn expect_refusal(mut outcome: Outcome) -> Outcome {
    match (outcome.verdict, outcome.execution.exit) {
        (Verdict::RuntimeError, Exit::Code(1)) => {
            outcome.verdict = Verdict::Refused;
            outcome.message = outcome.execution.stderr.lines().last().unwrap_or("").into();
        }
        (Verdict::Ran, _) => {
            outcome.verdict = Verdict::WrongAnswer;
            outcome.message = "expected this bad input to be refused with exit code 1".into();
        }
        _ => {}
    }
    outcome
}
