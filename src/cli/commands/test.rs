//! `ojkit test`.

use super::options::{Overrides, Workers};
use super::{Status, watch};
use crate::judge::{Rules, pool};
use crate::process::Program;
use crate::project::cases::{self, Case, Cases};
use crate::project::{Problem, Project};
use crate::report::results::{CaseResult, ProblemResult, Results};
use crate::report::{self, junit, screen::Screen};
use crate::{files, interrupt};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge [default: all]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the cases with this name, matching this glob, or holding this text
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Judge this program, in any language, instead of a bin
    #[arg(short, long, value_name = "CMD", conflicts_with = "debug")]
    command: Option<String>,
    /// Take the cases and problem.toml from this folder
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Judge again whenever a source or a sample is saved
    #[arg(short, long, conflicts_with = "json")]
    watch: bool,
    #[command(flatten)]
    workers: Workers,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Print one JSON document instead of the report
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(args: &Args) -> Result<Status> {
    if !args.watch {
        return judge_once(args);
    }
    let (project, problems) = select(args)?;
    let mut paths: Vec<_> = problems.into_iter().map(|problem| problem.samples).collect();
    match (&args.command, project) {
        (None, Some(project)) => paths.extend(project.watched_paths()),
        (line, _) => paths.extend(watch::files_named_in(line.as_deref().unwrap_or(""))),
    }
    watch::repeat(&paths, || judge_once(args))
}

fn select(args: &Args) -> Result<(Option<Project>, Vec<Problem>)> {
    let samples = args.samples.as_deref().map(std::path::absolute).transpose()?;
    if let (Some(_), Some(samples)) = (&args.command, &samples) {
        ensure!(args.problems.len() <= 1, "--samples holds the cases of one problem");
        let folder = files::file_name(&samples.canonicalize().unwrap_or(samples.clone()));
        let name = args.problems.first().cloned().unwrap_or(folder);
        return Ok((
            None,
            vec![Problem { name, source: PathBuf::new(), samples: samples.clone() }],
        ));
    }
    if args.problems.len() != 1 {
        ensure!(
            args.command.is_none(),
            "--command needs --samples DIR, or the name of one problem"
        );
        ensure!(samples.is_none(), "--samples needs --command CMD, or the name of one problem");
    }
    let project = Project::find()?;
    let mut problems = project.select(&args.problems)?;
    if let Some(samples) = samples {
        problems[0].samples = samples;
    }
    Ok((Some(project), problems))
}

fn judge_once(args: &Args) -> Result<Status> {
    let mut results = Results::default();
    let mut screen = Screen::new(!args.json);
    if let Err(error) = judge_all(args, &mut results, &mut screen) {
        ensure!(!interrupt::requested(), "interrupted");
        results.error = Some(report::error(&error));
    }
    screen.summary(&results);
    if args.json {
        report::emit(serde_json::to_string_pretty(&results)? + "\n")?;
    }
    if let Some(path) = &args.junit {
        files::replace(path, junit::render(&results))?;
    }
    let worst = results.cases().map(|case| case.verdict.into()).max();
    Ok(worst.filter(|_| results.errors() == 0).unwrap_or(Status::CouldNotJudge))
}

fn judge_all(args: &Args, results: &mut Results, screen: &mut Screen) -> Result<()> {
    let (project, problems) = select(args)?;
    let pick = |found: Cases| Cases { all: cases::filter(found.all, &args.case), ..found };
    let mut work: Vec<_> =
        problems.iter().map(|p| (p, cases::find(&p.samples).map(pick))).collect();
    if !args.case.is_empty() {
        // A folder that cannot be read stays in, so that its fault is reported.
        work.retain(|(_, found)| !found.as_ref().is_ok_and(|found| found.all.is_empty()));
        ensure!(!work.is_empty(), "no case matches --case {}", args.case.join(" or "));
    }
    let work: Vec<_> = work
        .into_iter()
        .map(|(p, found)| (p, found.and_then(|found| runnable(p, found))))
        .collect();
    let bins: Vec<_> =
        work.iter().filter(|(_, cases)| cases.is_ok()).map(|(problem, _)| &*problem.name).collect();
    let built = match &project {
        Some(project) if args.command.is_none() && !bins.is_empty() => {
            Some(project.build(&bins, &[], args.debug)?)
        }
        _ => None,
    };
    let cache = project.as_ref().map(|project| &*project.cache);
    for (problem, cases) in work {
        let mut result = ProblemResult::new(&problem.name);
        let judged = cases.and_then(|cases| {
            let program = match &built {
                Some(built) => Program::new(built.get(&problem.name)?),
                None => Program::parse(args.command.as_deref().context("there is no program")?)?,
            };
            judge_problem(args, problem, &program, &cases, cache, &mut result, screen)
        });
        screen.end_problem();
        if let Err(error) = judged {
            ensure!(!interrupt::requested(), "interrupted");
            result.error = Some(report::error(&error.context(problem.name.clone())));
        }
        results.problems.push(result);
    }
    Ok(())
}

/// A problem's cases; at least one.
fn runnable(problem: &Problem, found: Cases) -> Result<Vec<Case>> {
    for answer in &found.lone_answers {
        report::warn(format!("{} has no .in file beside it", files::shown(answer)));
    }
    if found.all.is_empty() {
        bail!(
            "no cases in {}; a case is NAME.in with NAME.out or NAME.ans",
            files::shown(&problem.samples)
        );
    }
    Ok(found.all)
}

fn judge_problem(
    args: &Args,
    problem: &Problem,
    program: &Program,
    cases: &[Case],
    cache: Option<&Path>,
    result: &mut ProblemResult,
    screen: &mut Screen,
) -> Result<()> {
    let jobs = args.workers.count();
    let rules =
        Rules::new(&args.overrides.load(Some(&problem.samples))?, &problem.samples, cache, jobs)?;
    rules.warnings.iter().for_each(report::warn);
    screen.begin_problem(&problem.name, &rules.limits, cases);
    let mut keeper = report::Keeper::new(cache, &problem.name);
    pool::judge_all(jobs, program, &rules, cases, |case, outcome| {
        let kept = keeper.keep(&case.name, &outcome)?;
        screen.case(case, &outcome, kept.as_deref())?;
        result.cases.push(CaseResult::new(&case.name, &outcome, kept));
        Ok(())
    })
}
