//! The command line. Each module holds one command's flags and ties its steps together.

mod add_case;
mod bundle;
mod import;
mod init;
mod judges;
mod list;
mod listen;
mod new;
mod options;
mod run;
mod snapshot;
mod stress;
mod submit;
mod test;
mod watch;

use crate::judge::Verdict;
use crate::workspace::{ProblemPaths, Workspace};
use anyhow::{Context, Result};
use clap::{CommandFactory, Parser};
use std::process::ExitCode;

/// Write, judge, stress-test and bundle solutions to online-judge problems
#[derive(Parser)]
#[command(name = "ojkit", version)]
pub enum Cli {
    /// Make a workspace with the solution library, snapshot tests and the runner script
    Init(init::Args),
    /// Add problems: a bin from the template, and a samples folder
    New(new::Args),
    /// Add a problem from a package, a folder of samples, another tool's file or a statement
    Import(import::Args),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::Args),
    /// Add a pasted or piped case
    AddCase(add_case::Args),
    /// Show the problems, their cases and their limits
    List(list::Args),
    /// Build, run every case under the limits, and show what is wrong
    Test(Box<test::Args>),
    /// Run a solution on one case, or on standard input
    Run(run::Args),
    /// Judge every case and compare it with its snapshot
    Snapshot(snapshot::Args),
    /// Find an input on which a solution fails, shrink it, and save it as a case
    Stress(Box<stress::Args>),
    /// Print one self-contained file that the judge's compiler accepts
    Bundle(bundle::Args),
    /// Bundle, then copy to the clipboard and open the problem's page, or send
    Submit(submit::Args),
    /// List the judge profiles
    Judges(judges::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self {
            Cli::Init(args) => init::run(&args),
            Cli::New(args) => new::run(&args),
            Cli::Import(args) => import::run(&args),
            Cli::Listen(args) => listen::run(&args),
            Cli::AddCase(args) => add_case::run(&args),
            Cli::List(args) => list::run(&args),
            Cli::Test(args) => test::run(&args),
            Cli::Run(args) => run::run(&args),
            Cli::Snapshot(args) => snapshot::run(&args),
            Cli::Stress(args) => stress::run(&args),
            Cli::Bundle(args) => bundle::run(&args),
            Cli::Submit(args) => submit::run(&args),
            Cli::Judges(args) => judges::run(&args),
            Cli::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "ojkit", &mut script);
                crate::report::emit(script).map(|()| Status::Passed)
            }
        }
    }
}

/// The problem of a command that works on one.
fn one_problem(workspace: &Workspace, name: Option<&str>) -> Result<ProblemPaths> {
    workspace.problem(name.context("name a problem")?)
}

/// How a command ended, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Failed,
    CouldNotJudge,
    /// An exit code that is not ours to choose.
    Code(u8),
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::JudgeError => Status::CouldNotJudge,
            _ if verdict.passes() => Status::Passed,
            _ => Status::Failed,
        }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        ExitCode::from(match status {
            Status::Passed => 0,
            Status::Failed => 1,
            Status::CouldNotJudge => 2,
            Status::Code(code) => code,
        })
    }
}
