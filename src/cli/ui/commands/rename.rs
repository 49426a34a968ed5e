//! `ojkit rename`.

use super::Status;
use crate::engine::edit::moves;
use crate::os::files;
use crate::os::text::visible;
use crate::ui::here;
use crate::ui::report::say;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Args {
    problem: String,
    new_name: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let problem = workspace.problem(&args.problem)?;
    for (from, to) in moves::rename(&workspace, &problem, &args.new_name)? {
        say!("moved {} to {}", files::shown(&from), files::shown(&to));
    }
    say!("{} is now {}.", visible(&problem.name), args.new_name);
    Ok(Status::Passed)
}
