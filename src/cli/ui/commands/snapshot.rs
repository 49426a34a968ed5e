//! `ojkit snapshot`.

use super::options::Workers;
use super::{Status, is_in_ci, with_error_kept};
use crate::engine::edit;
use crate::engine::judge::SnapshotRules;
use crate::os::files;
use crate::tasks::snapshot;
use crate::ui::here;
use crate::ui::report::printer::{Lines, Printer};
use crate::ui::report::{self, json, junit, say, snapshots};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to check [default: all but the unsolved ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write new and changed snapshots and delete orphaned ones; a wrong answer or a crash still fails
    #[arg(long)]
    accept: bool,
    /// With --accept, also pin a crash on a case that has no answer
    #[arg(long, requires = "accept")]
    pin_crashes: bool,
    /// Only the problems whose program, cases or settings differ from their last pass
    #[arg(long)]
    changed: bool,
    /// Print one JSON document instead of the report
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut workspace = here::workspace()?;
    if let Some(path) = &args.junit {
        workspace.check_output(path, "xml", &[])?;
    }
    if args.accept {
        edit::stress::drop_deleted(&mut workspace)?.iter().for_each(report::tell);
    }
    let is_strict = is_in_ci();
    let request = snapshot::Request {
        names: args.problems.clone(),
        rules: SnapshotRules { accepts: args.accept, pins_crashes: args.pin_crashes, is_strict },
        only_changed: args.changed,
        jobs: args.workers.count(),
    };
    let mut printer = Printer::new(if args.json { Lines::Nothing } else { Lines::Snapshots });
    printer.shows_compiler_warnings = false;
    let done = snapshot::run(&workspace, &request, &mut |event| printer.show(event));
    drop(printer);
    let results = with_error_kept(done)?;
    match results.error {
        None if args.json => report::emit(json::of_snapshots(&results, is_strict)?)?,
        None => say!("{}", snapshots::summary(&results, args.accept)),
        Some(_) => {}
    }
    if let Some(path) = &args.junit {
        files::replace(path, junit::render(&results)?)?;
    }
    Ok(Status::from(&results))
}
