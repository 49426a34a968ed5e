//! Running one program on one case, and giving the verdict.

use super::compare::{self, Agreement};
use super::referee::{self, Ruling};
use super::{Outcome, Rules, Verdict, clean_text, long_dialogue, near_miss};
use crate::files;
use crate::problem::cases::Case;
use crate::problem::config::Mode;
use crate::process::{Exit, Launcher, Limits, Program, Reply, Request, Stdin};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tempfile::TempDir;

/// A temporary file, which keeps its folder alive and is deleted when dropped.
pub struct Scratch {
    path: PathBuf,
    _folder: Arc<TempDir>,
}

fn temporary_folder() -> Result<Arc<TempDir>> {
    Ok(Arc::new(TempDir::with_prefix("ojkit-").context("cannot make a temporary folder")?))
}

impl Scratch {
    /// A fresh path, for a caller that has no runner.
    pub fn alone() -> Result<Scratch> {
        let folder = temporary_folder()?;
        Ok(Scratch { path: folder.path().join("1"), _folder: folder })
    }
}

impl std::ops::Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.path
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.path);
    }
}

pub struct Runner {
    /// Keep the transcript of a long dialogue that passes, at the cost of another run.
    pub records_dialogues: bool,
    pub(super) launcher: Launcher,
    folder: Arc<TempDir>,
    files_made: u64,
}

impl Runner {
    pub fn new() -> Result<Runner> {
        Ok(Runner {
            records_dialogues: false,
            launcher: Launcher::start()?,
            folder: temporary_folder()?,
            files_made: 0,
        })
    }

    /// A fresh path with no file yet.
    pub fn scratch(&mut self) -> Scratch {
        self.files_made += 1;
        Scratch {
            path: self.folder.path().join(self.files_made.to_string()),
            _folder: self.folder.clone(),
        }
    }

    pub fn empty_file(&mut self) -> Result<Scratch> {
        let file = self.scratch();
        std::fs::write(&*file, "")?;
        Ok(file)
    }

    pub fn run(
        &mut self,
        program: Program,
        limits: Limits,
        stdin: Stdin,
    ) -> Result<(Reply, Scratch)> {
        let output = self.scratch();
        let request = Request { program, limits, stdin, output: output.to_path_buf() };
        Ok((self.launcher.run(&request)?, output))
    }

    pub fn judge(&mut self, program: &Program, rules: &Rules, case: &Case) -> Result<Outcome> {
        let input = clean_text::clean(&case.input, self.scratch())?;
        let answer =
            case.answer.as_ref().map(|path| clean_text::clean(path, self.scratch())).transpose()?;
        if let Some(interactor) = &rules.interactor {
            return long_dialogue::judge(self, |runner| {
                runner.interact(program, rules, interactor, &input, answer.as_deref())
            });
        }
        let mut program = program.clone();
        if let (true, Some(answer)) = (rules.calls_function, &answer) {
            // A function that returns a length is otherwise judged by the elements that it left.
            if files::read_part(answer, 0, 1)?.first().is_some_and(|byte| *byte != b'[') {
                program = program.env("OJKIT_ANSWER_IS_NUMBER", "1");
            }
        }
        let mut outcome = match &rules.named_files {
            Some(named_files) => named_files.run(self, &program, rules.limits, &input)?,
            None => {
                let stdin = Stdin::File(input.to_path_buf());
                let (reply, output) = self.run(program, rules.limits, stdin)?;
                Outcome::of_run(reply.ending, output, &rules.limits)
            }
        };
        let Some(answer) = answer else {
            return Ok(if rules.is_bad_input(&case.name) {
                expect_refusal(outcome)
            } else {
                outcome
            });
        };
        if outcome.verdict != Verdict::Ran {
            return Ok(outcome);
        }
        if let Some(checker) = &rules.checker {
            let ruling = checker.check(self, &input, &outcome.output, &answer)?;
            return Ok(ruling.apply(outcome));
        }
        if rules.comparison.mode == Mode::Any {
            outcome.message = "several answers are right, and there is no checker".into();
            return Ok(outcome);
        }
        let mut agreement = rules.comparison.compare(&answer, &outcome.output)?;
        if let (Agreement::Different(_), clean_text::Clean::Copy(_), Some(raw)) =
            (&agreement, &answer, &case.answer)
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
            Agreement::Different(difference) => {
                (outcome.verdict, outcome.message) =
                    (Verdict::WrongAnswer, difference.summary.clone());
                outcome.difference = Some(difference);
                let problem = rules.problem_name.as_deref();
                near_miss::explain(&mut outcome, &rules.comparison, &answer, problem)?;
            }
        }
        Ok(outcome)
    }

    fn interact(
        &mut self,
        program: &Program,
        rules: &Rules,
        interactor: &referee::Referee,
        input: &Path,
        answer: Option<&Path>,
    ) -> Result<Outcome> {
        let blank = self.empty_file()?;
        let answer = answer.unwrap_or(&blank);
        let call = interactor.interactor_call(self, input, answer)?;
        let stdin = Stdin::Interactor(call.program.clone(), rules.helper_limits());
        let (reply, transcript) = self.run(program.clone(), rules.limits, stdin)?;
        let its_ending = reply.interactor.context("the interactor did not run")?;
        let mut ruling = call.ruling(&its_ending);
        if let (Ruling::Accepted, Some(checker), Some(written)) =
            (&ruling, &rules.checker, &call.written)
        {
            ruling = checker.check(self, input, written, answer)?;
        }
        let mut outcome = Outcome::of_run(reply.ending, transcript, &rules.limits);
        outcome.is_transcript = true;
        // A solution's failure stands unless the interactor had ruled by itself, or hung.
        let on_its_own = reply.interactor_decided_alone || its_ending.exceeded.is_some();
        let ruled_first = on_its_own && !matches!(ruling, Ruling::Accepted);
        Ok(if ruled_first || outcome.verdict == Verdict::Ran {
            ruling.apply(outcome)
        } else {
            outcome
        })
    }
}

/// A case listed under `bad_inputs` passes by being refused.
fn expect_refusal(mut outcome: Outcome) -> Outcome {
    match (outcome.verdict, outcome.ending.exit) {
        (Verdict::RuntimeError, Exit::Code(1)) => {
            outcome.verdict = Verdict::Refused;
            outcome.message = outcome.ending.stderr.lines().last().unwrap_or("").into();
        }
        (Verdict::Ran, _) => {
            outcome.verdict = Verdict::WrongAnswer;
            outcome.message = "expected this bad input to be refused with exit code 1".into();
        }
        _ => {}
    }
    outcome
}
