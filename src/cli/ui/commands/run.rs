//! `ojkit run`.

use super::Status;
use super::options::BuildFlags;
use crate::engine::build;
use crate::engine::judge::{NamedFiles, TempFile, clean_text};
use crate::model::problem::{Problem, cases};
use crate::model::profile::Profiles;
use crate::os::process::{Exit, Program, platform};
use crate::os::{files, text};
use crate::ui::{here, report};
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Stdio;

#[derive(clap::Args)]
pub struct Args {
    /// [default: the solution saved last]
    problem: Option<String>,
    /// A case, picked as by `test --case`, or an input file [default: standard input]
    #[arg(value_name = "CASE")]
    input: Option<String>,
    /// The same as CASE
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    case: Option<String>,
    /// Build and run this C, C++, Python, Java or Rust file
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// Take the cases and problem.toml from this folder
    #[arg(short, long, value_name = "DIR")]
    samples: Option<PathBuf>,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut case = args.input.as_deref().or(args.case.as_deref());
    let (workspace, problem) = match (&args.solution, &args.problem, &args.samples) {
        (Some(_), lone, Some(samples)) => {
            // There is no problem to name, so one word is the case.
            case = case.or(lone.as_deref());
            (here::folder()?, Problem::load("", samples, None)?)
        }
        (Some(_), None, None) => (here::workspace()?, Problem::default()),
        (_, name, samples) => {
            let workspace = here::workspace()?;
            let mut paths = super::one_problem(&workspace, name.as_deref())?;
            paths.samples = samples.clone().unwrap_or(paths.samples);
            (workspace, paths.load()?)
        }
    };
    let solution = match &args.solution {
        Some(path) => problem.solution(workspace.source_at(path)?),
        None => problem.default_solution()?,
    };
    let input = case.map(|name| input_of(name, &problem)).transpose()?;
    let profile = Profiles::load(Some(&workspace.root))?.of_problem(&problem.config)?;
    let built = build::build(&workspace, &solution, &args.build.options().for_judge(&profile))?;
    report::diagnostics(&built.warnings);
    if let Some(executable) = built.executable.as_ref().filter(|_| args.build.debug) {
        report::note(format!("for a debugger, the program is {}", files::shown(executable)));
    }

    let mut program = built.program.clone();
    if let Some(case) = problem.cases.iter().find(|case| Some(&case.input) == input.as_ref()) {
        program = program.args(problem.config.arguments(&case.name));
    }
    Ok(match run_on_screen(&program, &problem, input.as_deref())? {
        Exit::Code(code) => Status::Code(u8::try_from(code).unwrap_or(1)),
        exit @ Exit::Signal(signal) => {
            report::warn(format!("ended by {exit}"));
            Status::Code(128 + signal as u8)
        }
    })
}

/// With no limit but the stack's. Named files are filled from the input, and printed afterwards.
fn run_on_screen(program: &Program, problem: &Problem, input: Option<&Path>) -> Result<Exit> {
    let mut input = input.map(|path| clean_text::clean(path, TempFile::alone()?)).transpose()?;
    let (mut program, mut case_folder) = (program.clone(), None);
    if let Some(named) = NamedFiles::of(&problem.config) {
        if named.input.is_some() && input.is_none() {
            let typed = TempFile::alone()?;
            files::create_from(&typed, std::io::stdin())?;
            input = Some(clean_text::Clean::Copy(typed));
        }
        let folder = named.folder_with(input.as_deref().unwrap_or(Path::new("")))?;
        program = program.moved_to(folder.path());
        case_folder = Some((named, folder));
    }
    let mut command = program.command_within(problem.config.memory_mib() * 1024);
    if problem.config.input_file.is_some() {
        command.stdin(Stdio::null());
    } else if let Some(input) = &input {
        command.stdin(files::open(input)?);
    }
    let exit = platform::exit_of(command.status().context("cannot start the solution")?);
    if let Some(written) = case_folder.as_ref().and_then(|(named, at)| named.written_in(at.path()))
    {
        report::emit(std::fs::read(written)?)?;
    }
    Ok(exit)
}

fn input_of(name: &str, problem: &Problem) -> Result<PathBuf> {
    let stem = name.strip_suffix(".in").unwrap_or(name);
    if let Some(case) = problem.case(stem) {
        return Ok(case.input.clone());
    }
    if Path::new(name).is_file() {
        return Ok(name.into());
    }
    match &cases::filter(problem.cases.clone(), &[name.into()])[..] {
        [case] => Ok(case.input.clone()),
        [] => {
            let hint = text::suggestion(name, problem.cases.iter().map(|case| &*case.name));
            bail!("{} has no case `{name}`{hint}", files::shown(&problem.samples))
        }
        several => {
            let names: Vec<_> = several.iter().map(|case| &*case.name).collect();
            bail!("`{name}` fits several cases: {}", text::shorten(&names.join(", "), 200))
        }
    }
}
