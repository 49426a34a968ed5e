//! `ojkit listen`.

use super::{Status, import};
use crate::interrupt;
use crate::listen::{self, Arrival};
use crate::report::{self, say};
use crate::workspace::Workspace;
use anyhow::Result;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    /// The default is one that the extension sends to unasked; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
    /// Stop after one problem or one whole contest
    #[arg(long)]
    once: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    Workspace::find()?;
    interrupt::listen();
    let (address, arrivals) = listen::start(args.port)?;
    say!("Listening on {address}; click Competitive Companion's button. Ctrl-C stops.");
    let (mut status, mut received) = (Status::Passed, 0);
    while !interrupt::requested() {
        match arrivals.recv_timeout(Duration::from_millis(50)) {
            Ok(Arrival::Problem { problem, batch_size }) => {
                let title = problem.title.clone();
                // The project is read anew, since bins come and go while we wait.
                let added = Workspace::find().and_then(|at| import::add(&at, vec![*problem], None));
                if let Err(error) = added {
                    report::error(&error.context(format!("cannot add `{title}`")));
                    status = Status::CouldNotJudge;
                }
                received += 1;
                if args.once && received >= batch_size {
                    return Ok(status);
                }
            }
            Ok(Arrival::Refused(why)) => report::warn(format!("refused a request: {why}")),
            Err(_) => {}
        }
    }
    Ok(Status::Code(interrupt::EXIT_CODE))
}
