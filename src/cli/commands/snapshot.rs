//! `ojkit snapshot`.

use super::Status;
use super::options::Workers;
use crate::files;
use crate::judge::{self, Attempt, Event, Outcome, Rules};
use crate::problem::Problem;
use crate::problem::cases::Case;
use crate::report::run::Printer;
use crate::report::{self, BAD, GOOD, say};
use crate::snapshot::{self, State};
use crate::text::{plural, visible};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to check [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Write new and changed snapshots and delete orphaned ones; a wrong answer still fails
    #[arg(long)]
    accept: bool,
    /// Print one JSON document instead of the report
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    workers: Workers,
}

#[derive(Default, Serialize)]
struct Findings {
    cases: Vec<Finding>,
    orphans: Vec<PathBuf>,
    /// `CI` is set, so nothing may be missing or orphaned.
    strict: bool,
}

#[derive(Serialize)]
struct Finding {
    problem: String,
    name: String,
    verdict: &'static str,
    message: String,
    snapshot: PathBuf,
    record: Option<String>,
    state: State,
    passed: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problems = workspace.select(&args.problems)?;
    let strict = std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value));
    let mut findings = Findings { strict, ..Findings::default() };
    let mut status = Status::Passed;
    let mut loaded = Vec::new();
    for paths in &problems {
        let problem = paths.load()?;
        findings.orphans.extend(snapshot::orphans(&problem.samples, &problem.cases)?);
        if problem.cases.is_empty() {
            report::warn(format!("{} has no cases", problem.name));
        } else {
            loaded.push((problem.default_solution()?, problem));
        }
    }
    let attempts: Vec<_> =
        loaded.iter().map(|(solution, problem)| Attempt { problem, solution }).collect();
    let options = judge::Options { jobs: args.workers.count(), ..Default::default() };
    let mut printer = Printer::new(false);
    let results = judge::judge_all(&workspace, &attempts, &options, &mut |event| {
        printer.show(&event)?;
        if let Event::Case { ready, case, outcome, .. } = event {
            let finding = check(args, ready.problem, case, outcome, &ready.rules, strict)?;
            if !finding.passed {
                status = status.max(Status::Failed).max(outcome.verdict.into());
            }
            findings.cases.push(finding);
        }
        Ok(())
    })?;
    if results.iter().any(|result| result.error.is_some()) {
        return Ok(Status::CouldNotJudge);
    }
    ensure!(
        !findings.cases.is_empty(),
        "there are no cases; add one with `ojkit add-case PROBLEM`"
    );
    for folder in workspace.orphaned_samples().iter().filter(|_| args.problems.is_empty()) {
        report::warn(format!("{} belongs to no bin", files::shown(folder)));
        findings.orphans.extend(snapshot::orphans(folder, &[])?);
    }
    for orphan in &findings.orphans {
        if args.accept {
            std::fs::remove_file(orphan)
                .with_context(|| format!("cannot delete {}", files::shown(orphan)))?;
        } else if strict {
            status = status.max(Status::Failed);
        }
        if !args.json {
            say!(
                "{} {}: its case is gone",
                if args.accept { "deleted " } else { "orphaned" },
                files::shown(orphan)
            );
        }
    }
    match args.json {
        true => report::emit(serde_json::to_string_pretty(&findings)? + "\n")?,
        false => summarise(&findings, args.accept),
    }
    Ok(status)
}

fn check(
    args: &Args,
    problem: &Problem,
    case: &Case,
    outcome: &Outcome,
    rules: &Rules,
    strict: bool,
) -> Result<Finding> {
    let path = snapshot::path(&problem.samples, &case.name);
    let record = snapshot::record(case, outcome, rules)?;
    let stored =
        snapshot::read(&path).or_else(|error| if args.accept { Ok(None) } else { Err(error) })?;
    let state = match &record {
        None => State::Failed,
        Some(_) if record == stored => State::Same,
        Some(record) if args.accept => snapshot::write(&path, record).map(|()| State::Accepted)?,
        Some(_) if stored.is_none() => State::Missing,
        Some(_) => State::Changed,
    };
    // An answer vouches for a case until it gets its snapshot.
    let vouched =
        state == State::Missing && !strict && (case.answer.is_some() || outcome.is_transcript);
    let passed = vouched || matches!(state, State::Same | State::Accepted);
    if !args.json {
        let word = match state {
            State::Same => "ok",
            State::Missing if passed => "new",
            State::Missing => "missing",
            State::Changed => "changed",
            State::Accepted => "accepted",
            State::Failed => outcome.verdict.code(),
        };
        let style = if passed { GOOD } else { BAD };
        say!("{style}{word:8}{style:#} {}/{}", problem.name, visible(&case.name));
        let details = match &record {
            None => report::details::render(case, outcome, None)?,
            Some(record) if !passed => {
                report::diff::of_texts(stored.as_deref().unwrap_or(""), record)
            }
            Some(_) => Vec::new(),
        };
        details.iter().for_each(|line| say!("    {line}"));
    }
    Ok(Finding {
        problem: problem.name.clone(),
        name: case.name.clone(),
        verdict: outcome.verdict.code(),
        message: outcome.message.clone(),
        snapshot: path,
        record,
        state,
        passed,
    })
}

fn summarise(findings: &Findings, accepted: bool) {
    let failed = findings.cases.iter().filter(|case| !case.passed).count();
    say!(
        "\n{}: {} ok, {failed} failed",
        plural(findings.cases.len(), "case"),
        findings.cases.len() - failed
    );
    let stale =
        findings.cases.iter().any(|case| matches!(case.state, State::Missing | State::Changed));
    if !accepted && (stale || !findings.orphans.is_empty()) {
        say!("If the new output is right, run again with --accept.");
    }
}
