//! `ojkit snapshot`.

use super::Status;
use super::here;
use super::options::Workers;
use crate::report::regression::{self, Printer};
use crate::report::{self, junit, say};
use crate::snapshot::{self, Findings, Options};
use crate::{files, interrupt, scaffold};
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
        scaffold::stress::drop_deleted(&mut workspace)?.into_iter().for_each(report::note);
    }
    let options = Options {
        accept: args.accept,
        pins_crashes: args.pin_crashes,
        strict: snapshot::is_in_ci(),
        only_changed: args.changed,
        jobs: args.workers.count(),
    };
    let mut printer = Printer::new(!args.json);
    let found = snapshot::run(&workspace, &args.problems, options, &mut |e| printer.show(&e));
    drop(printer);
    interrupt::check()?;
    match &found {
        Ok(findings) if args.json => report::emit(regression::json(findings, options)?)?,
        Ok(findings) => say!("{}", regression::summary(findings, options).join("\n")),
        Err(_) => {}
    }
    if let Some(path) = &args.junit {
        let xml = match &found {
            Ok(findings) => junit::of_findings(findings, options),
            Err(error) => junit::of_error(&format!("{error:#}")),
        };
        files::replace(path, xml)?;
    }
    Ok(status(&found?, options))
}

fn status(findings: &Findings, options: Options) -> Status {
    if !findings.broken.is_empty() || findings.cases.iter().any(|case| case.damage.is_some()) {
        return Status::CouldNotJudge;
    }
    let mut status = if findings.orphans_fail(options) { Status::Failed } else { Status::Passed };
    for case in findings.cases.iter().filter(|case| !case.passed) {
        status = status.max(Status::Failed).max(case.verdict.into());
    }
    status
}
