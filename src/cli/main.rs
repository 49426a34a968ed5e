//! The `ojkit` tool. Its layers are drawn in docs/architecture.md; an import never runs upward.

mod engine;
mod model;
mod os;
mod readers;
mod rust;
mod sites;
mod tasks;
mod ui;

use clap::Parser;
use engine::{build, generator};
use os::{interrupt, process};
use std::process::ExitCode;
use ui::commands::{self, Status};
use ui::report;

fn main() -> ExitCode {
    let result = match std::env::args_os().nth(1) {
        Some(first) if first == process::launcher::ARGUMENT => {
            // The runner reports a launcher's end itself.
            return process::launcher::serve().map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
        }
        Some(first) if first == generator::ARGUMENT => {
            let path = std::env::args_os().nth(2).unwrap_or_default();
            generator::serve(path.as_ref()).map(|()| ExitCode::SUCCESS)
        }
        _ if build::wrapper::was_started_by_cargo() => build::wrapper::run(),
        _ => commands::Cli::parse().run().map(ExitCode::from),
    };
    match result {
        Ok(code) => code,
        Err(_) if interrupt::requested() => interrupt::EXIT_CODE.into(),
        Err(error) => {
            report::error(&error);
            Status::CouldNotJudge.into()
        }
    }
}

/// For a seeded test. `OJKIT_FUZZ_ROUNDS` makes them all run longer.
#[cfg(test)]
fn fuzz_rounds(usual: u64) -> u64 {
    std::env::var("OJKIT_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}
