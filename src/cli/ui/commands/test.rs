//! `ojkit test`.

use super::options::{BuildFlags, Overrides, Workers};
use super::{Status, is_in_ci, submissions, watch, with_error_kept};
use crate::engine::judge;
use crate::engine::judge::results::Results;
use crate::model::description::Description;
use crate::model::note::{Fix, Note};
use crate::model::problem::{Problem, cases};
use crate::model::solution::Source;
use crate::model::workspace::select::take_unsolved;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use crate::tasks::test::{self, LargeInputs};
use crate::ui::here;
use crate::ui::report::printer::{Lines, Printer};
use crate::ui::report::run::summary;
use crate::ui::report::{self, json, junit, say, table};
use anyhow::{Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The problems to judge [default: all but the unsolved ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<String>,
    /// Only the cases with this name, matching this glob, or holding this text
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Build and judge this C, C++, Python, Java or Rust file; give it again to compare several
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Vec<PathBuf>,
    /// Judge this command, which needs no building
    #[arg(short, long, value_name = "CMD", conflicts_with_all = ["debug", "features"])]
    command: Option<String>,
    /// Judge the solutions that came with the package; each must get its folder's verdict
    #[arg(long, conflicts_with_all = ["case", "solution", "command", "watch", "junit", "show"])]
    submissions: bool,
    /// Take the cases and problem.toml from this folder
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Also try the largest inputs, from the problem's description or its generator
    #[arg(long, conflicts_with_all = ["submissions", "changed"])]
    large: bool,
    /// Only the problems whose program, cases or settings differ from their last pass
    #[arg(long)]
    changed: bool,
    /// Judge again whenever a source or a sample is saved
    #[arg(short, long, conflicts_with = "json")]
    watch: bool,
    /// Show the output, stderr and dialogue of passing cases too
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    workers: Workers,
    #[command(flatten)]
    build: BuildFlags,
    /// Do not run a failed case again to find where it goes wrong
    #[arg(long)]
    no_rerun: bool,
    /// Save the first failing test of a case that holds many as a case of its own
    #[arg(long, conflicts_with_all = ["submissions", "watch", "no_rerun"])]
    isolate: bool,
    /// Print one JSON document instead of the report
    #[arg(long)]
    json: bool,
    /// Also write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

/// What the flags name.
struct Selection {
    workspace: Workspace,
    problems: Vec<ProblemPaths>,
    /// Empty for each problem's own solution.
    sources: Vec<Source>,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.submissions {
        let Selection { workspace, problems, .. } = select(args)?;
        let (build, jobs) = (args.build.options(), args.workers.count());
        let options = judge::Options { build, jobs, ..judge::Options::default() };
        return submissions::run(&workspace, &problems, &args.overrides, &options, args.json);
    }
    if let Some(path) = &args.junit {
        let workspace = here::workspace_or_folder()?;
        let mut inputs = watch::files_named_in(args.command.as_deref().unwrap_or(""));
        inputs.extend(args.solution.iter().cloned());
        workspace.check_output(path, "xml", &inputs)?;
    }
    if !args.watch {
        return judge_once(args);
    }
    let Selection { workspace, problems, sources } = select(args)?;
    let mut paths: Vec<_> = problems.into_iter().map(|problem| problem.samples).collect();
    match &args.command {
        Some(line) => paths.extend(watch::files_named_in(line)),
        None => paths.extend(workspace.watched_paths()),
    }
    paths.extend(sources.iter().filter_map(|source| Some(source.path()?.into())));
    watch::repeat(&paths, || judge_once(args))
}

fn select(args: &Args) -> Result<Selection> {
    let names_solution = args.command.is_some() || !args.solution.is_empty();
    let samples = args.samples.as_deref().map(std::path::absolute).transpose()?;
    let (workspace, problems) = match samples {
        Some(samples) if names_solution || args.submissions => {
            ensure!(args.problems.len() <= 1, "--samples holds the cases of one problem");
            let folder = files::file_name(&samples.canonicalize().unwrap_or(samples.clone()));
            let name = args.problems.first().cloned().unwrap_or(folder);
            let problem = ProblemPaths { name, samples, source: None };
            (here::folder()?, vec![problem])
        }
        _ => {
            if args.problems.len() != 1 {
                let flag = if args.command.is_some() { "--command" } else { "--solution" };
                ensure!(!names_solution, "{flag} needs --samples DIR, or the name of one problem");
                ensure!(
                    samples.is_none(),
                    "--samples needs --solution FILE, --command CMD, or the name of one problem"
                );
            }
            let workspace = here::workspace()?;
            let mut problems = workspace.select(&args.problems)?;
            if names_solution || samples.is_some() {
                ensure!(problems.len() == 1, "`{}` names several problems", args.problems[0]);
            }
            if let Some(samples) = samples {
                problems[0].samples = samples;
            }
            (workspace, problems)
        }
    };
    let mut sources = Vec::from_iter(args.command.as_deref().map(Source::command));
    for path in &args.solution {
        sources.push(workspace.source_at(path)?);
    }
    Ok(Selection { workspace, problems, sources })
}

fn judge_once(args: &Args) -> Result<Status> {
    let (results, caveat) = match judge(args) {
        Ok(judged) => judged,
        Err(error) => (with_error_kept(Err(error))?, None),
    };
    crate::os::interrupt::check()?;
    if args.json {
        report::emit(json::of_test(&results)?)?;
    } else if let Some(line) = summary(&results) {
        say!("{line}");
    }
    caveat.iter().for_each(report::tell);
    if let Some(path) = &args.junit {
        files::replace(path, junit::render(&results)?)?;
    }
    Ok(Status::from(&results))
}

/// Also a note to end the report with.
fn judge(args: &Args) -> Result<(Results, Option<Note>)> {
    let Selection { workspace, mut problems, sources } = select(args)?;
    let mut unsolved = Vec::new();
    if args.problems.is_empty() && sources.is_empty() {
        unsolved = take_unsolved(&mut problems);
    }
    let lines = match sources.len() {
        _ if args.json => Lines::Nothing,
        0 | 1 => Lines::Verdicts,
        _ => Lines::Reruns,
    };
    let request = test::Request {
        problems: load(args, &problems)?,
        sources,
        built_from: None,
        options: judge::Options {
            build: args.build.options(),
            jobs: args.workers.count(),
            keeps_records: true,
            records_dialogues: args.show,
            explains_failures: args.isolate
                || (!args.json && !args.no_rerun && workspace.settings.rerun != Some(false)),
            allows_no_case: args.large,
            ..judge::Options::default()
        },
        checks_overflow: true,
        isolates: args.isolate,
        marks_solved: args.case.is_empty() && !is_in_ci(),
        remembers_passes: true,
        only_changed: args.changed,
        large: if args.large { LargeInputs::Run } else { LargeInputs::Skipped },
    };
    let mut printer = Printer::new(lines);
    printer.report.explains_passes = args.show;
    printer.report.waits_for_tests = lines == Lines::Verdicts && !args.show;
    printer.offers_isolating = !args.isolate && lines != Lines::Nothing;
    let results = test::run(&workspace, &request, &mut |event| printer.show(event))?;
    drop(printer);
    if let (Lines::Reruns, [(_, Ok(problem))]) = (lines, &request.problems[..]) {
        say!("{}", table::render(&problem.cases, &results.problems).join("\n"));
    }
    let is_plain = !args.large && !args.json && args.samples.is_none();
    let caveat = match (&request.problems[..], &results.problems[..]) {
        ([(_, Ok(problem))], [result]) if is_plain && result.passed() => Some(untried(problem)),
        _ => None,
    };
    Ok((Results { unsolved, ..results }, caveat))
}

/// So that a pass claims no more than it checked.
fn untried(problem: &Problem) -> Note {
    // A description cannot tell of JSON.
    if problem.config.function.is_some() {
        return Note::info("only the cases ran");
    }
    if !matches!(Description::load(&problem.samples), Ok(None)) {
        return Note::info("only the cases ran").with_fix(Fix::TryLarge);
    }
    let name = problem.name.clone();
    Note::info(format!("only the cases ran, and {name} has no description of its constraints"))
        .with_fix(Fix::Describe { problem: name })
}

/// The problems under this run's flags, but for those of which `--case` leaves nothing.
fn load(args: &Args, all: &[ProblemPaths]) -> Result<Vec<(String, Result<Problem>)>> {
    let mut loaded = Vec::new();
    for paths in all {
        let problem = paths.load().map(|problem| Problem {
            config: args.overrides.apply(problem.config),
            cases: cases::filter(problem.cases, &args.case),
            ..problem
        });
        if args.case.is_empty() || !problem.as_ref().is_ok_and(|it| it.cases.is_empty()) {
            loaded.push((paths.name.clone(), problem));
        }
    }
    let wanted = args.case.join(" or ");
    ensure!(!loaded.is_empty() || args.case.is_empty(), "no case matches --case {wanted}");
    Ok(loaded)
}
