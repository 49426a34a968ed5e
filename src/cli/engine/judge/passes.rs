//! A case under a checker or interactor. One of Kattis's kind may ask for further runs, by
//! leaving each next input in its feedback folder.

use super::checker::{PassFiles, Session};
use super::ruling::Ruling;
use super::{Outcome, Rules, Runner, TempFile, Verdict};
use crate::model::problem::config::DEFAULT_PASSES;
use crate::os::process::{Program, Usage};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

const NEXT_INPUT: &str = "nextpass.in";

pub struct CheckedCase<'a> {
    pub solution: &'a Program,
    pub rules: &'a Rules,
    pub checker_args: Option<&'a [String]>,
    pub answer: Option<&'a Path>,
}

impl CheckedCase<'_> {
    pub fn run(&self, runner: &mut Runner, first_input: &Path) -> Result<Outcome> {
        let [checker, interactor] = [&self.rules.checker, &self.rules.interactor]
            .map(|checker| checker.as_ref().map(|checker| checker.session(self.checker_args)));
        let (checker, interactor) = (checker.transpose()?, interactor.transpose()?);
        let leader = interactor.as_ref().or(checker.as_ref()).context("there is no checker")?;
        let blank = if self.answer.is_none() { Some(runner.temp_file_with("")?) } else { None };
        let answer = self.answer.or(blank.as_deref()).unwrap_or(first_input);

        let (mut later_input, mut most, mut pass) = (None::<TempFile>, Usage::default(), 1);
        loop {
            let pass_files =
                PassFiles { input: later_input.as_deref().unwrap_or(first_input), answer };
            let mut outcome = match &interactor {
                Some(interactor) => interactor.interact(
                    runner,
                    self.solution,
                    self.rules,
                    pass_files,
                    checker.as_ref(),
                ),
                None => self.run_and_check(runner, leader, pass_files, pass),
            }?;
            // The limits hold for each pass, so the figures are those of the heaviest.
            let usage = &mut outcome.execution.usage;
            usage.cpu = usage.cpu.max(most.cpu);
            usage.wall = usage.wall.max(most.wall);
            usage.memory_kib = usage.memory_kib.max(most.memory_kib);
            most = *usage;

            let next = leader.feedback().map(|folder| folder.join(NEXT_INPUT));
            if let Some(next) = next.filter(|path| path.exists()) {
                let passes = self.rules.config.passes.unwrap_or(DEFAULT_PASSES);
                match outcome.verdict {
                    Verdict::Accepted if pass < passes => {
                        let moved = runner.temp_file();
                        fs::rename(next, &*moved).context("cannot move nextpass.in")?;
                        (later_input, pass) = (Some(moved), pass + 1);
                        continue;
                    }
                    Verdict::Accepted => outcome.blame_checker(
                        leader.role(),
                        &format!("it asked for pass {}, and `passes` is {passes}", pass + 1),
                    ),
                    Verdict::WrongAnswer => outcome
                        .blame_checker(leader.role(), "it rejected, and yet wrote nextpass.in"),
                    _ => {}
                }
            }
            if pass > 1 && !outcome.verdict.passes() {
                outcome.message = format!("pass {pass}: {}", outcome.message);
            }
            return Ok(outcome);
        }
    }

    fn run_and_check(
        &self,
        runner: &mut Runner,
        checker: &Session,
        pass_files: PassFiles,
        pass: u32,
    ) -> Result<Outcome> {
        let outcome = runner.run_solution(self.solution, self.rules, pass_files.input)?;
        if outcome.verdict != Verdict::Ran {
            return Ok(outcome);
        }
        let mut ruling = checker.check(runner, pass_files, &outcome.output)?;
        if self.answer.is_none() && pass == 1 && !ruling.accepts() && ruling.raw_score.is_none() {
            ruling = self.second_opinion(runner, pass_files.input, &outcome.output, ruling)?;
        }
        Ok(ruling.apply(outcome))
    }

    /// A checker that compares with the answer objects to an empty one, whatever the output. Given
    /// the output as the answer too, it shows whether that was its reason.
    fn second_opinion(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        first: Ruling,
    ) -> Result<Ruling> {
        let Some(checker) = &self.rules.checker else { return Ok(first) };
        let pass_files = PassFiles { input, answer: output };
        let second = checker.session(self.checker_args)?.check(runner, pass_files, output)?;
        Ok(match second.verdict {
            Verdict::JudgeError => first,
            Verdict::WrongAnswer if second.raw_score.is_none() => second,
            _ => {
                let message = "the checker needs an answer, and this case has none".into();
                Ruling { verdict: Verdict::Ran, message, ..Ruling::default() }
            }
        })
    }
}
