//! The command line. Each module holds one command's flags and ties its steps together.

mod add_case;
mod bundle;
mod completions;
mod debug;
mod describe;
mod generate;
mod import;
mod init;
mod judges;
mod list;
mod listen;
mod live;
mod new;
mod options;
mod remove;
mod rename;
mod run;
mod set;
mod snapshot;
mod stress;
mod subject;
mod submissions;
mod submit;
mod template;
mod test;
mod update;
mod validate;
mod watch;

use crate::engine::judge::Verdict;
use crate::engine::judge::results::{CaseResult, ProblemResult, Results};
use crate::engine::judge::snapshots::State;
use crate::model::note::{Level, Note};
use crate::model::workspace::select::SAVED_LAST;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::ui::report;
use anyhow::Result;
use clap::Parser;
use std::process::ExitCode;

/// Write, judge, stress-test and bundle solutions to online-judge problems
#[derive(Parser)]
#[command(name = "ojkit", version)]
pub enum Cli {
    /// Make a workspace with the solution library, snapshot tests and the runner script
    Init(init::Args),
    /// Bring the library, the runner script and the snapshot test up to date
    Update,
    /// Play a whole round on one screen: receive its problems, judge each save, and submit
    Live(live::Args),
    /// Add problems: a bin from the template, and a samples folder
    New(new::Args),
    /// Start new solutions on our library, on plain proconio, or on std alone
    Template { name: crate::engine::edit::problem::Template },
    /// Add a problem from a package, a folder of samples, another tool's file or a statement
    Import(import::Args),
    /// Receive problems from the browser: from our userscript, or Competitive Companion
    Listen(listen::Args),
    /// Add a pasted or piped case
    AddCase(add_case::Args),
    /// Show the problems by contest, with their cases and limits
    List(list::Args),
    /// Change a problem's settings in its problem.toml
    Set(set::Args),
    /// Rename a problem with its solution, samples and stress programs
    Rename(rename::Args),
    /// Take problems out of the workspace, and keep a copy in samples/.removed
    Remove(remove::Args),
    /// Show the description of a problem's input and its constraints
    Describe(describe::Args),
    /// Check inputs against the description
    Validate(validate::Args),
    /// Print an input that meets the description
    Generate(generate::Args),
    /// Build, run every case under the limits, and show what is wrong
    #[command(visible_alias = "t")]
    Test(Box<test::Args>),
    /// Run a solution on one case, or on standard input
    Run(run::Args),
    /// Open gdb or lldb on one case, or on the first that fails
    Debug(subject::Subject),
    /// Judge every case and compare it with its snapshot
    Snapshot(snapshot::Args),
    /// Find an input on which a solution fails, shrink it, and save it as a case
    Stress(Box<stress::Args>),
    /// Print one self-contained file that the judge's compiler accepts
    Bundle(bundle::Args),
    /// Bundle, then copy to the clipboard and open the problem's page, or send
    #[command(visible_alias = "s")]
    Submit(submit::Args),
    /// List the judge profiles
    Judges(judges::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        crate::os::files::show_paths_from(std::env::current_dir().unwrap_or_default());
        match self {
            Cli::Init(args) => init::run(&args),
            Cli::Update => update::run(),
            Cli::Live(args) => live::run(&args),
            Cli::New(args) => new::run(&args),
            Cli::Template { name } => template::run(name),
            Cli::Import(args) => import::run(&args),
            Cli::Listen(args) => listen::run(&args),
            Cli::AddCase(args) => add_case::run(&args),
            Cli::List(args) => list::run(&args),
            Cli::Set(args) => set::run(&args),
            Cli::Rename(args) => rename::run(&args),
            Cli::Remove(args) => remove::run(&args),
            Cli::Describe(args) => describe::run(&args),
            Cli::Validate(args) => validate::run(&args),
            Cli::Generate(args) => generate::run(&args),
            Cli::Test(args) => test::run(&args),
            Cli::Run(args) => run::run(&args),
            Cli::Debug(subject) => debug::run(&subject),
            Cli::Snapshot(args) => snapshot::run(&args),
            Cli::Stress(args) => stress::run(&args),
            Cli::Bundle(args) => bundle::run(&args),
            Cli::Submit(args) => submit::run(&args),
            Cli::Judges(args) => judges::run(&args),
            Cli::Completions { shell } => completions::run(shell),
        }
    }
}

/// The problem of a command that works on one. Unless it was named in full, says which it is.
fn one_problem(workspace: &Workspace, name: Option<&str>) -> Result<ProblemPaths> {
    let name = name.unwrap_or(SAVED_LAST);
    let problem = workspace.problem(name)?;
    if name == SAVED_LAST && !crate::os::files::is_same(&problem.samples, name.as_ref()) {
        report::note(format!("taking {}, the solution saved last", problem.name));
    } else if name != problem.name {
        report::note(format!("taking {}", problem.name));
    }
    Ok(problem)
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

impl From<&Results> for Status {
    fn from(results: &Results) -> Status {
        let is_unjudged = |case: &CaseResult| {
            let state = case.snapshot.as_ref().map(|snapshot| &snapshot.state);
            case.verdict == Verdict::JudgeError || matches!(state, Some(State::Damaged(_)))
        };
        let large = Vec::from_iter(results.problems.iter().flat_map(|problem| &problem.large));
        let lacks_large = large.iter().flat_map(|it| &it.notes).any(|it| it.level == Level::Error)
            || (!large.is_empty() && large.iter().all(|it| it.runs.is_empty()));
        if results.has_error() || results.cases().any(is_unjudged) {
            Status::CouldNotJudge
        } else if results.orphans_fail || !results.problems.iter().all(ProblemResult::passed) {
            Status::Failed
        } else if lacks_large {
            Status::CouldNotJudge
        } else {
            Status::Passed
        }
    }
}

/// Reports an error, and keeps it for the JSON and the JUnit file.
fn with_error_kept(done: Result<Results>) -> Result<Results> {
    crate::os::interrupt::check()?;
    Ok(done.unwrap_or_else(|error| {
        report::error(&error);
        Results { error: Some(Note::of_error(&error)), ..Results::default() }
    }))
}

/// A check there is strict, and changes no file.
fn is_in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !matches!(&*value, "" | "0" | "false"))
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

/// The answer is read by a thread, so that Ctrl-C ends the wait.
fn agrees(question: &str) -> Result<bool> {
    Ok(crate::os::text::is_yes(&ask(&format!("{question} [y/N]"))?))
}

fn ask(question: &str) -> Result<String> {
    let _ = std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{question} "));
    let reading = std::thread::spawn(|| std::io::stdin().lines().next());
    while !reading.is_finished() {
        crate::os::interrupt::check()?;
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    let answer = reading.join().ok().flatten().transpose()?.unwrap_or_default();
    Ok(answer.trim().into())
}
