//! `ojkit live`.

use super::Status;
use crate::os::interrupt;
use crate::tasks::import::listen;
use crate::ui::here;
use crate::ui::live::{self, Stop};
use anyhow::Result;

#[derive(clap::Args)]
#[command(after_help = "On the screen, `?` lists the keys. Off a terminal it prints plain lines.")]
pub struct Args {
    /// Where to listen for the browser; 0 picks a free port
    #[arg(long, value_name = "N", default_value_t = listen::DEFAULT_PORT)]
    port: u16,
}

pub fn run(args: &Args) -> Result<Status> {
    Ok(match live::run(here::workspace()?, args.port)? {
        Stop::Quit => Status::Passed,
        Stop::Interrupted => Status::Code(interrupt::EXIT_CODE),
    })
}
