//! `ojkit stress`.

use super::Status;
use super::options::{Overrides, Workers};
use crate::engine::{build, edit};
use crate::model::solution::Source;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::{files, interrupt};
use crate::tasks::stress;
use crate::ui::here;
use crate::ui::report::printer::{Lines, Printer};
use crate::ui::report::{self, say};
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    problem: Option<String>,
    /// Build and test this C, C++, Python, Java or Rust file
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    solution: Option<PathBuf>,
    /// Test this command, which needs no building
    #[arg(short, long, value_name = "CMD")]
    command: Option<String>,
    /// A source file or a command that prints an input; its last argument is a seed
    #[arg(short, long, value_name = "PROGRAM")]
    generator: Option<String>,
    /// A source file or a command that prints the right answer
    #[arg(short, long, value_name = "PROGRAM")]
    reference: Option<String>,
    /// Use no reference, and look only for crashes and broken limits
    #[arg(long, conflicts_with = "reference")]
    no_reference: bool,
    /// Look for the slowest input, among large and extreme ones; it needs no reference
    #[arg(long)]
    slow: bool,
    /// Where problem.toml is and the failing case goes [default: the problem's folder, or samples]
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long [default without --count: 30, and 20 with --slow]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    duration: Option<Duration>,
    /// Replay the run that printed this seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The most time to spend on making a failing input smaller
    #[arg(long, value_name = "SECONDS", value_parser = duration, default_value = "20")]
    shrink_time: Duration,
    #[command(flatten)]
    workers: Workers,
    /// Build with overflow checks and debug assertions
    #[arg(long)]
    debug: bool,
    /// Cargo features to turn on; in C and C++ they are macros
    #[arg(short = 'F', long, value_name = "NAMES", value_delimiter = ',')]
    features: Vec<String>,
    #[command(flatten)]
    overrides: Overrides,
}

fn duration(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.strip_suffix('s').unwrap_or(text).parse()?)?)
}

pub fn run(args: &Args) -> Result<Status> {
    let (workspace, paths) = select(args)?;
    let mut problem = paths.load()?;
    problem.config = args.overrides.apply(problem.config);
    let request = request(args, &workspace)?;

    let mut printer = Printer::new(Lines::Nothing);
    let found = stress::run(&workspace, &problem, &request, &mut |event| printer.show(event))?;
    drop(printer);
    say!("{}", report::stress::render(&found).join("\n"));
    Ok(match found.failure {
        Some(failure) if failure.saved.is_err() => Status::CouldNotJudge,
        Some(_) => Status::Failed,
        None if interrupt::requested() => Status::Code(interrupt::EXIT_CODE),
        None => Status::Passed,
    })
}

fn select(args: &Args) -> Result<(Workspace, ProblemPaths)> {
    let names_solution = args.command.is_some() || args.solution.is_some();
    let names_all = args.problem.is_none() && args.generator.is_some();
    let samples = args.samples.as_deref().map(std::path::absolute).transpose()?;
    if !(names_solution && (names_all || samples.is_some())) {
        let mut workspace = here::workspace()?;
        edit::stress::drop_deleted(&mut workspace)?.iter().for_each(report::tell);
        let paths = super::one_problem(&workspace, args.problem.as_deref())?;
        return Ok((
            workspace,
            ProblemPaths { samples: samples.unwrap_or(paths.samples), ..paths },
        ));
    }
    // The flags name all that the run needs, so there may be no project.
    let workspace = here::workspace_or_folder()?;
    let samples = samples.map_or_else(|| std::path::absolute("samples"), Ok)?;
    let name = match &args.problem {
        Some(name) => workspace.problem(name).map_or(name.clone(), |known| known.name),
        None if names_all => String::new(),
        None => files::file_name(&samples),
    };
    Ok((workspace, ProblemPaths { name, samples, source: None }))
}

fn request(args: &Args, workspace: &Workspace) -> Result<stress::Request> {
    let helper = |flag: &Option<String>| {
        flag.as_deref().map(|value| stress::helper_source(workspace, value)).transpose()
    };
    let file = args.solution.as_deref().map(|path| workspace.source_at(path)).transpose()?;
    let mode = if args.debug { build::Mode::Assertions } else { build::Mode::Release };
    Ok(stress::Request {
        solution: file.or(args.command.as_deref().map(Source::command)),
        generator: helper(&args.generator)?,
        reference: helper(&args.reference)?,
        no_reference: args.no_reference,
        slow: args.slow,
        build: build::Options { mode, features: args.features.clone(), ..Default::default() },
        jobs: args.workers.count(),
        seed: args.seed,
        count: args.count,
        duration: args.duration,
        shrink_time: args.shrink_time,
    })
}
