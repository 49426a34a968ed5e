//! `ojkit list`.

use super::Status;
use crate::files;
use crate::problem::cases;
use crate::problem::config::{Config, DEFAULT_MEMORY_MIB, DEFAULT_SECONDS};
use crate::report::{self, STRONG, say};
use crate::text::visible;
use crate::workspace::{ProblemPaths, Workspace};
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    /// Show these problems with the names of their cases [default: all, with counts]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let with_cases = !args.problems.is_empty();
    let problems =
        if with_cases { workspace.select(&args.problems)? } else { workspace.problems().to_vec() };
    let width = problems.iter().map(|p| p.name.len()).fold("problem".len(), usize::max);
    say!("{STRONG}{:width$}  cases     time    memory  judged by   title{STRONG:#}", "problem");
    let mut status = Status::Passed;
    for problem in &problems {
        if let Err(error) = show(problem, width, with_cases) {
            report::error(&error);
            status = Status::CouldNotJudge;
        }
    }
    for folder in workspace.orphaned_samples() {
        report::warn(format!("{} belongs to no bin", files::shown(&folder)));
    }
    Ok(status)
}

fn show(problem: &ProblemPaths, width: usize, with_cases: bool) -> Result<()> {
    let (config, cases) = (Config::load(&problem.samples)?, cases::find(&problem.samples)?.all);
    let line = format!(
        "{:width$}  {:5}  {:>5} s  {:4} MiB  {:10}  {}",
        problem.name,
        cases.len(),
        config.time_limit.unwrap_or(DEFAULT_SECONDS),
        config.memory_limit.unwrap_or(DEFAULT_MEMORY_MIB),
        config.judged_by(),
        visible(config.title.as_deref().unwrap_or("")),
    );
    say!("{}", line.trim_end());
    for case in cases.iter().filter(|_| with_cases) {
        say!(
            "  {}{}",
            visible(&case.name),
            if case.answer.is_some() { "" } else { " (no answer)" }
        );
    }
    Ok(())
}
