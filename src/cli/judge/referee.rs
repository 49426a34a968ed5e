//! Checkers and interactors: how each convention calls them, and what their exit codes mean.

use super::{Outcome, Runner, Scratch, Verdict};
use crate::build::{self, Built};
use crate::files::{self, MIB};
use crate::problem::config::{Convention, RefereeConfig};
use crate::process::{Ending, Exit, Limits, Program, Stdin};
use crate::solution::{Solution, Source};
use crate::text;
use crate::workspace::Workspace;
use anyhow::{Result, bail};
use std::path::{MAIN_SEPARATOR, Path};
use std::time::Duration;
use tempfile::TempDir;

const CHECKER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(20),
    wall: Duration::from_secs(30),
    memory_kib: 2048 * 1024,
    output_bytes: 64 * MIB,
};

pub struct Referee {
    role: &'static str,
    convention: Convention,
    pub built: Built,
    args: Vec<String>,
}

pub enum Ruling {
    Accepted,
    Rejected(String),
    Failed(String),
}

impl Ruling {
    pub fn apply(self, outcome: Outcome) -> Outcome {
        let (verdict, message) = match self {
            Ruling::Accepted => (Verdict::Accepted, String::new()),
            Ruling::Rejected(why) => (Verdict::WrongAnswer, why),
            Ruling::Failed(why) => (Verdict::JudgeError, why),
        };
        Outcome { verdict, message, ..outcome }
    }
}

/// One use of a referee.
pub struct Call<'a> {
    referee: &'a Referee,
    pub program: Program,
    /// The file that a testlib interactor leaves for the checker.
    pub written: Option<Scratch>,
    feedback: Option<TempDir>,
}

impl Referee {
    pub fn new(
        workspace: &Workspace,
        config: &RefereeConfig,
        role: &'static str,
        samples: &Path,
    ) -> Result<Referee> {
        let source = match (&config.source, &config.command) {
            (Some(source), None) => Source::File(std::path::absolute(samples.join(source))?),
            (None, Some(line)) => {
                let folder = (!config.from_flag).then(|| samples.into());
                Source::Command { line: line.clone(), folder }
            }
            _ => bail!("give it either `source` or `command`"),
        };
        let built = build::build(workspace, &Solution::program(source), &Default::default())?;
        Ok(Referee { role, convention: config.convention, built, args: config.args.clone() })
    }

    pub fn check(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &Path,
        answer: &Path,
    ) -> Result<Ruling> {
        let call = self.call(input, output, answer)?;
        let stdin = match self.convention {
            Convention::Testlib => Stdin::Empty,
            Convention::Kattis => Stdin::File(output.into()),
        };
        let (mut reply, printed) = runner.run(call.program.clone(), CHECKER_LIMITS, stdin)?;
        reply.ending.stderr += &text::visible_lines(files::read_part(&printed, 0, 1024)?);
        Ok(call.ruling(&reply.ending))
    }

    pub fn interactor_call(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: &Path,
    ) -> Result<Call<'_>> {
        let written = runner.empty_file()?;
        let call = self.call(input, &written, answer)?;
        Ok(Call { written: (self.convention == Convention::Testlib).then_some(written), ..call })
    }

    fn accepting_code(&self) -> i32 {
        match self.convention {
            Convention::Testlib => 0,
            Convention::Kattis => 42,
        }
    }

    fn call(&self, input: &Path, output: &Path, answer: &Path) -> Result<Call<'_>> {
        let program = self.built.program.clone().arg(input);
        let (program, feedback) = match self.convention {
            Convention::Testlib => (program.arg(output).arg(answer), None),
            Convention::Kattis => {
                let feedback = TempDir::with_prefix("ojkit-feedback-")?;
                let folder = format!("{}{MAIN_SEPARATOR}", feedback.path().display());
                (program.arg(answer).arg(folder), Some(feedback))
            }
        };
        let program = self.args.iter().fold(program, Program::arg);
        let program = program.accepting_with(self.accepting_code());
        Ok(Call { referee: self, program, written: None, feedback })
    }
}

impl Call<'_> {
    pub fn ruling(&self, ending: &Ending) -> Ruling {
        let Referee { role, convention, .. } = *self.referee;
        let feedback = |name| self.feedback.as_ref().map(|folder| folder.path().join(name));
        let mut said = String::new();
        for path in ["judgemessage.txt", "teammessage.txt"].into_iter().filter_map(feedback) {
            let tail = files::read_part(&path, files::size(&path).saturating_sub(1024), 1024);
            said += &text::visible_lines(tail.unwrap_or_default());
        }
        said += &ending.stderr;
        let with_words = |what: String| match said.trim_end() {
            "" => what,
            said if said.contains('\n') => format!("{what}:\n{said}"),
            said => format!("{what}: {said}"),
        };
        let failed = |how: &str| Ruling::Failed(with_words(format!("the {role} failed ({how})")));
        match (convention, ending.exit) {
            _ if ending.exceeded.is_some() => failed("it ran out of time, memory or output"),
            _ if feedback("nextpass.in").is_some_and(|path| path.exists()) => {
                failed("multi-pass problems are not supported")
            }
            (_, Exit::Code(code)) if code == self.referee.accepting_code() => Ruling::Accepted,
            (Convention::Testlib, Exit::Code(1 | 2)) if is_crash_report(&ending.stderr) => {
                failed("it crashed")
            }
            // 7 is a partial score, which is not a pass.
            (Convention::Testlib, Exit::Code(1 | 2 | 4 | 7 | 8))
            | (Convention::Kattis, Exit::Code(43)) => {
                Ruling::Rejected(with_words(format!("rejected by the {role}")))
            }
            (Convention::Kattis, exit) => failed(&format!("{exit}; 42 accepts and 43 rejects")),
            (Convention::Testlib, exit) => failed(&exit.to_string()),
        }
    }
}

/// Python, Java and the shell die with the same exit codes by which testlib rejects.
fn is_crash_report(stderr: &str) -> bool {
    let starts = [
        "Traceback (most recent call last)",
        "Exception in thread ",
        "SyntaxError: ",
        "IndentationError: ",
    ];
    stderr.lines().any(|line| {
        starts.iter().any(|start| line.starts_with(start))
            || line.contains(": can't open file ")
            || line.contains(": cannot open ")
    })
}
