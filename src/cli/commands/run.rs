//! `ojkit run`.

use super::Status;
use crate::judge::{Judge, sample};
use crate::process::{Exit, platform};
use crate::project::config::{Config, DEFAULT_MEMORY_MIB};
use crate::project::{Project, cases};
use crate::{files, report, text};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;

#[derive(clap::Args)]
pub struct Args {
    problem: String,
    /// A case's name or an input file [default: standard input]
    case: Option<String>,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let project = Project::find()?;
    let problem = project.problem(&args.problem)?;
    let memory = Config::load(&problem.samples)?.memory_limit.unwrap_or(DEFAULT_MEMORY_MIB);
    let input = args.case.as_ref().map(|case| input_of(case, &problem.samples)).transpose()?;
    let mut command =
        Command::new(project.build(&[&problem.name], &[], args.debug)?.get(&problem.name)?);
    platform::set_stack(&mut command, memory * 1024);
    let input = input.map(|path| sample::clean(&path, Judge::new()?.scratch())).transpose()?;
    if let Some(input) = &input {
        command.stdin(files::open(input)?);
    }
    Ok(match platform::exit_of(command.status().context("cannot start the solution")?) {
        Exit::Code(code) => Status::Code(u8::try_from(code).unwrap_or(1)),
        exit @ Exit::Signal(signal) => {
            report::warn(format!("ended by {exit}"));
            Status::Code(128 + signal as u8)
        }
    })
}

fn input_of(name: &str, samples: &Path) -> Result<PathBuf> {
    let all = cases::find(samples)?.all;
    match all.iter().find(|case| case.name == name.strip_suffix(".in").unwrap_or(name)) {
        Some(case) => Ok(case.input.clone()),
        None if Path::new(name).is_file() => Ok(name.into()),
        None => {
            let hint = text::suggestion(name, all.iter().map(|case| &*case.name));
            bail!("{} has no case `{name}`{hint}", files::shown(samples))
        }
    }
}
