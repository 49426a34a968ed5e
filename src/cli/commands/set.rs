//! `ojkit set`.

use super::Status;
use crate::report::say;
use crate::scaffold::set::set;
use crate::text::visible;
use crate::workspace::Workspace;
use anyhow::Result;

#[derive(clap::Args)]
#[command(
    after_help = "Examples: `ojkit set a compare=float`, `ojkit set a ignore_case=true time_limit=3`"
)]
pub struct Args {
    problem: String,
    /// A key of problem.toml, such as time_limit or checker.source; `KEY=` takes it out
    #[arg(value_name = "KEY=VALUE", required = true)]
    assignments: Vec<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    for problem in workspace.select(std::slice::from_ref(&args.problem))? {
        for change in set(&workspace, &problem.samples, &args.assignments)? {
            say!("{}: {}", visible(&problem.name), visible(change));
        }
    }
    Ok(Status::Passed)
}
