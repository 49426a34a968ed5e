//! Checkers and interactors: how they are built, and how each convention calls them.

use super::ruling::{self, Ruling, Traces};
use super::{Outcome, Rules, Runner, Verdict};
use crate::engine::build::{self, Built};
use crate::model::problem::Problem;
use crate::model::problem::config::{CheckerConfig, Convention};
use crate::model::solution::{Solution, Source};
use crate::model::workspace::Workspace;
use crate::os::files::{self, MIB};
use crate::os::process::{Execution, Limits, Program, Stdin};
use crate::os::text;
use anyhow::{Context, Result, bail};
use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;

const CHECKER_SECONDS: f64 = 20.0;

#[derive(Clone)]
pub struct Checker {
    role: &'static str,
    convention: Convention,
    pub built: Built,
    args: Vec<String>,
    /// A case's `checker_args` are meant for the problem's own checker, and not for this one.
    is_from_flag: bool,
    limits: Limits,
}

impl Checker {
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        config: &CheckerConfig,
        role: &'static str,
    ) -> Result<Checker> {
        let source = source(workspace, config, &problem.samples)?;
        let built = build::build(workspace, &Solution::program(source), &Default::default())?;
        let seconds = problem.config.checker_time_limit.unwrap_or(CHECKER_SECONDS);
        let cpu = Duration::from_secs_f64(seconds);
        let wall = cpu + Duration::from_secs(10);
        let limits = Limits { cpu, wall, memory_kib: 2048 * 1024, output_bytes: 64 * MIB };
        Ok(Checker {
            role,
            convention: config.convention,
            built,
            args: config.args.clone(),
            is_from_flag: config.from_flag,
            limits,
        })
    }

    /// Starts work on one case. `args` replace the checker's own.
    pub fn session<'a>(&'a self, args: Option<&'a [String]>) -> Result<Session<'a>> {
        let folder = match self.convention {
            Convention::Testlib => None,
            Convention::Kattis | Convention::Atcoder => {
                Some(files::temporary_folder(&std::env::temp_dir())?)
            }
        };
        let args = args.filter(|_| !self.is_from_flag).unwrap_or(&self.args);
        Ok(Session { checker: self, args, folder })
    }
}

fn source(workspace: &Workspace, config: &CheckerConfig, samples: &Path) -> Result<Source> {
    Ok(match (&config.source, &config.command) {
        (Some(source), None) => {
            Source::File(std::path::absolute(workspace.checker_source(samples, source))?)
        }
        (None, Some(line)) if !config.from_flag => {
            Source::Command { line: line.clone(), folder: Some(samples.into()) }
        }
        (None, Some(line)) if workspace.settings.is_source_to_build(Path::new(line)) => {
            Source::File(std::path::absolute(line)?)
        }
        (None, Some(line)) => Source::command(line),
        _ => bail!("give it either `source` or `command`"),
    })
}

/// A checker at work on one case, through all its passes.
pub struct Session<'a> {
    checker: &'a Checker,
    args: &'a [String],
    /// Kattis's feedback folder, or the one in which AtCoder's tools leave their pictures.
    folder: Option<files::TemporaryFolder>,
}

/// The files of one pass.
#[derive(Clone, Copy)]
pub struct PassFiles<'a> {
    pub input: &'a Path,
    /// An empty file for a case that has none.
    pub answer: &'a Path,
}

impl Session<'_> {
    pub fn role(&self) -> &'static str {
        self.checker.role
    }

    pub fn feedback(&self) -> Option<&Path> {
        let folder = self.folder.as_ref().map(files::TemporaryFolder::path);
        folder.filter(|_| self.checker.convention == Convention::Kattis)
    }

    pub fn check(
        &self,
        runner: &mut Runner,
        pass_files: PassFiles,
        output: &Path,
    ) -> Result<Ruling> {
        let stdin = match self.checker.convention {
            Convention::Kattis => Stdin::File(output.into()),
            Convention::Testlib | Convention::Atcoder => Stdin::Empty,
        };
        let (reply, printed) =
            runner.run(self.call(pass_files, output), self.checker.limits, stdin)?;
        Ok(self.ruling(&reply.execution, &text::visible_lines(ruling::last_bytes(&printed)?)))
    }

    /// Runs `solution` with this interactor. `checker` judges what a testlib interactor wrote.
    pub fn interact(
        &self,
        runner: &mut Runner,
        solution: &Program,
        rules: &Rules,
        pass_files: PassFiles,
        checker: Option<&Session>,
    ) -> Result<Outcome> {
        if self.checker.convention == Convention::Atcoder {
            return self.run_tester(runner, solution, rules, pass_files.input);
        }
        let written = runner.temp_file_with("")?;
        let mut limits = rules.helper_limits();
        if let Some(stated) = rules.config.checker_time_limit.map(Duration::from_secs_f64) {
            (limits.cpu, limits.wall) = (stated, rules.limits.wall + stated);
        }
        // Where testlib's points may be a pass, the solution must be left to finish.
        let may_pass_by_points =
            self.checker.convention == Convention::Testlib && rules.scoring.is_stated();
        let mut interactor = self.call(pass_files, &written);
        if !may_pass_by_points {
            let is_kattis = self.checker.convention == Convention::Kattis;
            interactor = interactor.accepting_with(if is_kattis { 42 } else { 0 });
        }
        let stdin = Stdin::Interactor(interactor, limits);
        let (reply, transcript) = runner.run(solution.clone(), rules.limits, stdin)?;
        let its_execution = reply.interactor.context("the interactor did not run")?;
        let mut ruling = self.ruling(&its_execution, "");
        if let Some(checker) = checker
            && ruling.accepts()
            && self.checker.convention == Convention::Testlib
        {
            let checked = checker.check(runner, pass_files, &written)?;
            ruling = Ruling { raw_score: checked.raw_score.or(ruling.raw_score), ..checked };
        }
        let mut outcome = Outcome::of_run(reply.execution, transcript, &rules.limits);
        outcome.is_transcript = true;
        rules.count_stderr(&mut outcome, reply.bytes_relayed);
        // A solution's failure stands unless the interactor had ruled by itself, or hung.
        let on_its_own = reply.interactor_decided_alone || its_execution.exceeded.is_some();
        let is_content = ruling.accepts() || (may_pass_by_points && ruling.raw_score.is_some());
        if outcome.verdict == Verdict::Ran || (on_its_own && !is_content) {
            outcome = ruling.apply(outcome);
        }
        Ok(outcome)
    }

    /// AtCoder's tester starts the solution itself, so the limits hold for both together.
    fn run_tester(
        &self,
        runner: &mut Runner,
        solution: &Program,
        rules: &Rules,
        input: &Path,
    ) -> Result<Outcome> {
        let command = solution.command();
        let tester = self.checker.built.program.clone().args(self.args);
        let both = tester.arg(command.get_program()).args(command.get_args());
        let (reply, output) = runner.run(both, rules.limits, Stdin::File(input.into()))?;
        let outcome = Outcome::of_run(reply.execution, output, &rules.limits);
        if outcome.verdict != Verdict::Ran {
            return Ok(outcome);
        }
        // Its stderr is the solution's too, so only the last line is its own for sure.
        let last_line = outcome.execution.stderr.lines().last().unwrap_or("");
        let mut ruling = self.ruling(&outcome.execution, "");
        if ruling.accepts() {
            ruling.message = last_line.into();
        }
        Ok(ruling.apply(outcome))
    }

    fn call(&self, pass_files: PassFiles, output: &Path) -> Program {
        let program = self.checker.built.program.clone().arg(pass_files.input);
        let program = match (self.checker.convention, &self.folder) {
            (Convention::Kattis, Some(feedback)) => program
                .arg(pass_files.answer)
                .arg(format!("{}{MAIN_SEPARATOR}", feedback.path().display())),
            (Convention::Atcoder, Some(folder)) => program.arg(output).moved_to(folder.path()),
            _ => program.arg(output).arg(pass_files.answer),
        };
        program.args(self.args)
    }

    fn ruling(&self, execution: &Execution, printed: &str) -> Ruling {
        let Checker { role, convention, .. } = *self.checker;
        let call = self.checker.built.program.command();
        let words = std::iter::once(call.get_program()).chain(call.get_args());
        let command = &Vec::from_iter(words.map(|word| word.to_string_lossy().into_owned()));
        Traces { role, convention, command, execution, printed, feedback: self.feedback() }.ruling()
    }
}
