//! `ojkit init`.

use super::Status;
use crate::report::{self, say};
use crate::{files, scaffold};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The folder, which need not exist
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    for path in scaffold::init(&args.folder)? {
        report::note(format!("{} was there already, and stays as it is", files::shown(&path)));
    }
    say!("Made a workspace in {}, with the example a_plus_b.", files::shown(&args.folder));
    say!("Inside it, add a problem with `ojkit new NAME`, `ojkit import PATH` or `ojkit listen`.");
    Ok(Status::Passed)
}
