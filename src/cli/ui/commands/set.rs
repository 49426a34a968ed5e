//! `ojkit set`.

use super::Status;
use crate::engine::edit::set::set_all;
use crate::model::problem::Setting;
use crate::os::text::visible;
use crate::ui::here;
use crate::ui::report::say;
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
    let settings: Vec<Setting> =
        args.assignments.iter().map(|it| it.parse()).collect::<Result<_>>()?;
    for line in set_all(&workspace, &problems, &settings)? {
        say!("{}", visible(line));
    }
    Ok(Status::Passed)
}
