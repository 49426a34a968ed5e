//! Getting a solution ready for a debugger, on the case that fails.

use super::test;
use crate::engine::build::{self, Built};
use crate::engine::debugger::Debugger;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::judge::clean_text::{self, Clean};
use crate::engine::judge::{NamedFiles, Rules, Runner, TempFile, Verdict};
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::problem::cases::Case;
use crate::model::profile::Profiles;
use crate::model::solution::Solution;
use crate::model::workspace::Workspace;
use crate::os::files::{self, TemporaryFolder};
use crate::os::process::Program;
use anyhow::Result;
use std::process::Command;

/// A debugger that is yet to start. It must outlive the process, whose files it holds.
pub struct Session {
    debugger: Program,
    memory_kib: u64,
    _files: (Built, Option<Clean>, TemporaryFolder),
}

impl Session {
    pub fn command(&self) -> Command {
        self.debugger.command_within(self.memory_kib)
    }
}

pub fn run(
    workspace: &Workspace,
    problem: &Problem,
    solution: &Solution,
    case: Option<Case>,
    observer: Observer,
) -> Result<Session> {
    let (debugger, config) =
        (Debugger::for_solution(solution, &workspace.settings)?, &problem.config);
    observer(Event::Stage(Stage::Building { programs: 1 }));
    let profile = Profiles::load(Some(&workspace.root))?.of_problem(config)?;
    let options = build::Options { mode: build::Mode::Debug, ..Default::default() };
    let built = build::build(workspace, solution, &options.for_judge(&profile))?;

    let (mut program, mut input, mut crashes) = (built.program.clone(), None, false);
    let mut folder = files::temporary_folder(&std::env::temp_dir())?;
    if config.is_interactive() {
        observer(Event::Note(Note::info("it is interactive, so you type the judge's side")));
    } else {
        let case =
            case.map_or_else(|| first_failing(workspace, problem, solution, observer), Ok)?;
        // The judge's own time limit, so that an endless loop does not keep the user waiting.
        let rules = Rules::new(workspace, problem, build::Mode::Release)?;
        crashes = Runner::new()?.judge(&program, &rules, &case)?.verdict == Verdict::RuntimeError;
        program = program.args(config.arguments(&case.name));
        let clean = input.insert(clean_text::clean(&case.input, TempFile::alone()?)?);
        if let Some(named) = NamedFiles::of(config) {
            folder = named.folder_with(clean)?;
            program = program.moved_to(folder.path());
        }
    }
    let stdin = input.as_deref().map(std::path::absolute).transpose()?;
    let debugger = debugger.around(&program, stdin.as_deref(), !crashes, folder.path())?;
    Ok(Session { debugger, memory_kib: config.memory_mib() * 1024, _files: (built, input, folder) })
}

/// Or else the first case.
fn first_failing(
    workspace: &Workspace,
    problem: &Problem,
    solution: &Solution,
    observer: Observer,
) -> Result<Case> {
    let name = &problem.name;
    if problem.cases.is_empty() {
        let lack = Note::error(format!("{name} has no case"));
        return Err(lack.with_fix(Fix::AddCase { problem: name.clone() }).into());
    }
    let sources = vec![solution.source.clone()];
    let request =
        test::Request { sources, checks_overflow: true, ..test::Request::of(problem.clone()) };
    let result = test::run_one(workspace, &request, &mut |_| {})?;
    if let Some(error) = result.error {
        return Err(error.into());
    }
    let failed = result.cases.iter().position(|case| !case.passed());
    let case = &problem.cases[failed.unwrap_or(0)];
    observer(Event::Note(Note::info(match failed {
        Some(at) => {
            format!("taking the case {}, which is {}", case.name, result.cases[at].verdict.code())
        }
        None => format!("no case fails; taking {}", case.name),
    })));
    Ok(case.clone())
}
