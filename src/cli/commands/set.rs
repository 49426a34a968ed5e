//! `ojkit set`.

use super::Status;
use super::here;
use crate::report::say;
use crate::scaffold::set::set_within;
use crate::text::visible;
use crate::workspace::Draft;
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
    let workspace = here::workspace()?;
    let problems = workspace.select(std::slice::from_ref(&args.problem))?;
    let (mut draft, mut lines) = (Draft::locking(&workspace.root)?, Vec::new());
    for problem in problems {
        for change in set_within(&workspace, &problem.samples, &args.assignments, &mut draft)? {
            lines.push(visible(format!("{}: {change}", problem.name)));
        }
    }
    draft.keep()?;
    lines.iter().for_each(|line| say!("{line}"));
    Ok(Status::Passed)
}
