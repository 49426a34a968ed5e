//! The `ojkit` tool. Data flows one way: find the problem, build, run, compare, report.

mod bundle;
mod commands;
mod desktop;
mod files;
mod import;
mod interrupt;
mod judge;
mod listen;
mod process;
mod project;
mod report;
mod snapshot;
mod stress;
mod text;
mod workspace;

use clap::Parser;
use commands::Status;
use std::process::ExitCode;

fn main() -> ExitCode {
    let result = match std::env::args_os().nth(1) {
        Some(first) if first == process::launcher::ARGUMENT => {
            // The judge reports a launcher's end itself.
            return process::launcher::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
        }
        _ => commands::Cli::parse().run(),
    };
    match result {
        Ok(status) => status.into(),
        Err(_) if interrupt::requested() => interrupt::EXIT_CODE.into(),
        Err(error) => {
            report::error(&error);
            Status::CouldNotJudge.into()
        }
    }
}
