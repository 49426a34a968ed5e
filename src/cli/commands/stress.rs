//! `ojkit stress`.

use super::Status;
use super::options::{Overrides, Workers};
use crate::build::{self, Built};
use crate::judge::Rules;
use crate::problem::Problem;
use crate::problem::cases::{self, Case};
use crate::report::{self, BAD, GOOD, details, say};
use crate::solution::{Solution, Source};
use crate::stress::{Culprit, Failure, Programs, Run};
use crate::text::plural;
use crate::workspace::{ProblemPaths, Workspace};
use crate::{files, interrupt, judge};
use anyhow::{Context, Result, anyhow};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const DEFAULT_DURATION: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[arg(required_unless_present_all = ["command", "generator"])]
    problem: Option<String>,
    /// The solution, in any language, instead of the bin
    #[arg(short, long, value_name = "CMD")]
    command: Option<String>,
    /// Prints an input; it gets a seed as its last argument
    #[arg(short, long, value_name = "CMD")]
    generator: Option<String>,
    /// Prints the right answer
    #[arg(short, long, value_name = "CMD")]
    reference: Option<String>,
    /// Where problem.toml is and the failing case goes [default: the problem's folder, or samples]
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,
    /// Stop after this long [default: 30 without --count]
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
    #[command(flatten)]
    overrides: Overrides,
}

fn duration(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.strip_suffix('s').unwrap_or(text).parse()?)?)
}

pub fn run(args: &Args) -> Result<Status> {
    let (workspace, mut paths) = match &args.problem {
        Some(name) => {
            let workspace = Workspace::find()?;
            let paths = workspace.problem(name)?;
            (workspace, paths)
        }
        None => {
            let paths =
                ProblemPaths { name: String::new(), samples: "samples".into(), source: None };
            (Workspace::without_cargo(Path::new("."))?, paths)
        }
    };
    paths.samples = std::path::absolute(args.samples.as_ref().unwrap_or(&paths.samples))?;
    let mut problem = paths.load()?;
    problem.config = args.overrides.apply(problem.config);
    let (samples, jobs) = (&problem.samples, args.workers.count());

    let rules = Rules::new(&workspace, &problem, build::Mode::Release)?;
    rules.warnings.iter().for_each(report::warn);
    let built = build_programs(args, &workspace, &problem, &rules)?;
    let programs = Programs {
        solution: built[0].program.clone(),
        generator: built[1].program.clone(),
        reference: built.get(2).map(|reference| reference.program.clone()),
    };
    let seed = args.seed.unwrap_or_else(|| std::hash::RandomState::new().hash_one(0) % 1_000_000);
    let mut run = Run { programs, rules, seed, jobs };

    let duration = args.duration.unwrap_or(args.count.map_or(DEFAULT_DURATION, |_| Duration::MAX));
    let (bar, started) = (report::progress("{pos} inputs pass ({elapsed})", 0), Instant::now());
    let search =
        run.search(args.count.unwrap_or(u64::MAX), duration, |tried| bar.set_position(tried));
    drop(bar);
    let search = search.map_err(|error| with_input(error, seed))?;
    if let Some(number) = search.unrepeated {
        report::warn(format!(
            "input {number} failed, then passed when tried again; a program may depend on chance"
        ));
    }
    let effort = format!("{:.2} s, --seed {seed}", started.elapsed().as_secs_f64());
    let Some(mut failure) = search.failure else {
        say!("{GOOD}No failure{GOOD:#} in {} ({effort})", plural(search.tried as usize, "input"));
        return Ok(if interrupt::requested() {
            Status::Code(interrupt::EXIT_CODE)
        } else {
            Status::Passed
        });
    };

    let (verdict, size) = (failure.outcome.verdict.code(), failure.size());
    say!("{BAD}{verdict}{BAD:#} on input {} ({effort}), which has {size} bytes", search.tried);
    let bar = report::progress("shrinking: {pos} bytes ({elapsed}); Ctrl-C keeps this one", 0);
    bar.set_position(size);
    bar.enable_steady_tick(Duration::from_millis(200));
    let shrunk = run.shrink(&mut failure, search.tried - 1, args.shrink_time, |best| {
        bar.set_position(best.size())
    });
    drop(bar);
    if let Err(error) = shrunk {
        report::warn(format!("shrinking stopped early: {error:#}"));
    }
    if failure.size() < size {
        say!("shrunk to {} bytes", failure.size());
    }
    show_and_save(&failure, samples)?;
    Ok(Status::Failed)
}

/// The solution, the generator, and the reference if there is one.
fn build_programs(
    args: &Args,
    workspace: &Workspace,
    problem: &Problem,
    rules: &Rules,
) -> Result<Vec<Built>> {
    let name = &problem.name;
    let helper = |flag: &Option<String>, role: &str| {
        let own = || workspace.example(&format!("{name}-{role}"));
        flag.as_deref().map(Source::command).or_else(own).map(Solution::program)
    };
    let solution = match &args.command {
        Some(line) => problem.solution(Source::command(line)),
        None => problem.default_solution()?,
    };
    let generator = helper(&args.generator, "generator").with_context(|| {
        format!("`{name}` has no generator; add one with `ojkit new {name} --stress`, or pass --generator CMD")
    })?;
    // An interactor knows the answer by itself, and a reference would have nobody to talk to.
    let reference = helper(&args.reference, "reference").filter(|_| rules.interactor.is_none());
    if reference.is_none() && rules.interactor.is_none() {
        report::note(match rules.checker {
            Some(_) => "there is no reference, so the checker gets an empty answer",
            None => "there is no reference, so only crashes and broken limits are found",
        });
    }
    let all: Vec<_> = [&solution, &generator].into_iter().chain(&reference).collect();
    let mode = if args.debug { build::Mode::Checked } else { build::Mode::Release };
    let options = build::Options { mode, features: Vec::new() };
    build::build_all(workspace, &all, &options, &mut |_| {})?.into_iter().collect()
}

/// Keeps the input that the reference or the checker failed on, outside the samples.
fn with_input(error: anyhow::Error, seed: u64) -> anyhow::Error {
    let input = error.downcast_ref::<Culprit>().and_then(|culprit| culprit.input.as_deref());
    let kept = input.and_then(|input| {
        let file = tempfile::Builder::new().prefix("ojkit-input-").suffix(".in").tempfile().ok()?;
        std::fs::copy(input, &file).ok().and(file.keep().ok())
    });
    match kept {
        Some((_, path)) => {
            anyhow!("{error}\nIts input, from --seed {seed}, is in {}", files::shown(&path))
        }
        None => error,
    }
}

fn show_and_save(failure: &Failure, samples: &Path) -> Result<()> {
    let is_twin = |case: &Case| {
        let answers = case.answer.as_deref().zip(failure.answer.as_deref());
        let is_same = |a: &Path, b: &Path| judge::compare::identical(a, b).unwrap_or(false);
        is_same(&case.input, &failure.input)
            && answers.map_or(failure.answer.is_none(), |(a, b)| is_same(a, b))
    };
    let twin = cases::find(samples).unwrap_or_default().all.into_iter().find(is_twin);
    let saved = match &twin {
        Some(case) => Ok(case.input.clone()),
        None => {
            let answer = failure.answer.as_deref().map(std::fs::read).transpose()?;
            let name = cases::free_name(samples, "stress-");
            cases::save(samples, &name, &std::fs::read(&*failure.input)?, answer.as_deref())
        }
    };
    // If it could not be saved, the screen is all that the user has.
    let input = saved.as_ref().map_or(failure.input.to_path_buf(), PathBuf::clone);
    let case = Case { name: String::new(), input, answer: None };
    details::render(&case, &failure.outcome, None)?.iter().for_each(|line| say!("    {line}"));
    say!(
        "{} {}",
        if twin.is_some() { "already saved as" } else { "saved as" },
        files::shown(&saved?)
    );
    Ok(())
}
