//! `ojkit remove`.

use super::Status;
use crate::engine::edit::moves;
use crate::os::files;
use crate::os::text::visible;
use crate::ui::here;
use crate::ui::report::say;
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
