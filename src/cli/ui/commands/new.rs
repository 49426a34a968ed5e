//! `ojkit new`.

use super::Status;
use crate::engine::edit::new::{self, Helpers};
use crate::os::files;
use crate::ui::here;
use crate::ui::report::{self, say};
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    /// With no Cargo.toml, a name such as a.cpp also makes that file
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Also add a generator and a reference for `ojkit stress`; the problem may exist already
    #[arg(long)]
    stress: bool,
    /// Also add a Rust checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Also add a Rust interactor, which talks with the solution
    #[arg(long)]
    interactor: bool,
    /// Start a function that the judge calls, as on CodeSignal and LeetCode
    #[arg(long, conflicts_with = "interactor")]
    function: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let Args { stress, checker, interactor, function, .. } = *args;
    let helpers = Helpers { stress, checker, interactor, function };
    let added = new::add(&here::workspace()?, &args.names, helpers)?;
    added.notes.iter().for_each(report::tell);
    ensure!(!added.files.is_empty(), "nothing was added, since it all exists already");
    added.files.iter().for_each(|path| say!("added {}", files::shown(path)));
    Ok(Status::Passed)
}
