//! `ojkit run`.

use super::Status;
use super::options::BuildFlags;
use super::subject::Subject;
use crate::engine::build;
use crate::engine::judge::{NamedFiles, TempFile, clean_text};
use crate::model::problem::Problem;
use crate::model::profile::Profiles;
use crate::os::files;
use crate::os::process::{Exit, Program, platform};
use crate::ui::report;
use anyhow::{Context, Result};
use std::path::Path;
use std::process::Stdio;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    build: BuildFlags,
}

pub fn run(args: &Args) -> Result<Status> {
    let (workspace, problem, solution, case) = args.subject.find()?;
    let profile = Profiles::load(Some(&workspace.root))?.of_problem(&problem.config)?;
    let built = build::build(&workspace, &solution, &args.build.options().for_judge(&profile))?;
    report::diagnostics(&built.warnings);
    if let Some(executable) = built.executable.as_ref().filter(|_| args.build.debug) {
        report::note(format!("for a debugger, the program is {}", files::shown(executable)));
    }

    let arguments = case.iter().flat_map(|case| problem.config.arguments(&case.name));
    let program = built.program.clone().args(arguments);
    Ok(match run_on_screen(&program, &problem, case.as_ref().map(|case| &*case.input))? {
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
