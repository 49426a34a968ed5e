//! `ojkit generate`.

use super::Status;
use crate::model::description::Style;
use crate::ui::{here, report};
use anyhow::Result;
use ojkit::generate::Gen;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the solution saved last]
    problem: Option<String>,
    /// The same seed gives the same input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// At the largest sizes; the seeds from 1 on take the shapes of `test --large` in turn
    #[arg(long)]
    large: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let problem = super::one_problem(&here::workspace()?, args.problem.as_deref())?.load()?;
    let description = super::describe::required(&problem)?;
    report::emit(match args.large {
        true => description.draw_large(args.seed)?,
        false => {
            description.draw(&mut Gen::new(args.seed), Style::Small { has_small_values: false })?
        }
    })?;
    Ok(Status::Passed)
}
