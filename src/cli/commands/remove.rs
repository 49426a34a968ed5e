//! `ojkit remove`.

use super::Status;
use super::here;
use crate::edit::moves;
use crate::files;
use crate::report::say;
use crate::text::visible;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "PROBLEM", required = true)]
    problems: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let problems = workspace.select(&args.problems)?;
    for (problem, copy) in problems.iter().zip(moves::remove(&workspace, &problems)?) {
        say!("removed {}; a copy is kept in {}", visible(&problem.name), files::shown(&copy));
    }
    Ok(Status::Passed)
}
