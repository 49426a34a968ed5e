//! Generators: finding a problem's own, calling it, and steering it toward large inputs.
//! A description stands in for one, as this tool started with `ARGUMENT`.

pub mod candidates;
pub mod plan;
mod scaffolds;
pub mod survey;

pub use scaffolds::is_scaffold;

use crate::engine::edit;
use crate::engine::judge::{Outcome, Runner, TempFile, Verdict, panic_place};
use crate::model::description::{Description, Style};
use crate::model::solution::Source;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::process::{Limits, Program, Stdin, platform};
use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

pub const ARGUMENT: &str = "__draw";
const SMALL_VALUES: &str = "OJKIT_SMALL_VALUES";

/// How a generator is called for one input.
#[derive(Clone)]
pub struct GeneratorCall {
    pub seed: u64,
    /// Those that `ojkit::generate` reads.
    pub variables: Vec<(&'static str, String)>,
}

/// The generator, the reference or the checker failed, so the solution could not be judged.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct HelperFailure {
    pub message: String,
    pub input: Option<Vec<u8>>,
}

/// `None` for an input that a helper cannot handle, where any other input will do as well.
pub fn unless_helper_fails<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is::<HelperFailure>() => Ok(None),
        Err(error) => Err(error),
    }
}

impl GeneratorCall {
    pub fn with(mut self, variable: &'static str, value: impl AsRef<OsStr>) -> GeneratorCall {
        self.variables.push((variable, value.as_ref().to_string_lossy().into_owned()));
        self
    }

    /// The input, and the CPU time that it took.
    pub fn run(
        &self,
        runner: &mut Runner,
        generator: &Program,
        limits: Limits,
    ) -> Result<(TempFile, Duration)> {
        let mut program = generator.clone().arg(self.seed.to_string());
        for (name, value) in &self.variables {
            program = program.env(name, value);
        }
        let (reply, output) = runner.run(program, limits, Stdin::Empty).context("the generator")?;
        let cpu = reply.execution.usage.cpu;
        let outcome = Outcome::of_run(reply.execution, output, &limits);
        let blame = format!("the generator failed on the seed {}", self.seed);
        Ok((output_of(outcome, &blame, None)?, cpu))
    }
}

/// What a helper printed, or else an error that starts with `blame`.
pub fn output_of(outcome: Outcome, blame: &str, input: Option<&Path>) -> Result<TempFile> {
    if outcome.verdict == Verdict::Ran {
        return Ok(outcome.output);
    }
    let mut message = format!("{blame}: {}", outcome.message);
    if panic_place(&outcome.message).is_none() {
        message = format!("{message}\n{}", outcome.execution.stderr).trim_end().into();
    }
    Err(HelperFailure { message, input: input.and_then(|path| std::fs::read(path).ok()) }.into())
}

/// Holds what the user's own generator made against the description.
pub fn check_input(description: Option<&Description>, input: &[u8]) -> Result<()> {
    let Some(Err(fault)) = description.map(|it| it.check(input)) else { return Ok(()) };
    let message = format!("the generator made an input that the description refuses: {fault}");
    Err(HelperFailure { message, input: Some(input.into()) }.into())
}

/// The problem's generator or reference. Of several, one that was written beats a scaffold, and
/// then the one saved last wins.
pub fn own_helper(workspace: &Workspace, problem: &str, role: &str) -> Option<Source> {
    let mut found = Vec::new();
    for path in files::entries(&workspace.root.join(edit::stress::FOLDER).join(problem)) {
        let has_name = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role));
        if has_name && workspace.settings.language_of(&path).is_some() {
            found.push(Source::File(path));
        }
    }
    // Last, so that it wins against itself as a plain file.
    found.extend(workspace.example(&format!("{problem}-{role}")));
    found.retain(|source| source.path().is_some_and(Path::is_file));
    found
        .into_iter()
        .max_by_key(|source| (is_written(source), source.path().and_then(files::modified)))
}

/// It is no scaffold.
pub fn is_written(source: &Source) -> bool {
    !is_scaffold(source.rust_text().as_deref())
}

/// The generator that draws from a description.
pub fn of_description(path: &Path) -> Result<Program> {
    Ok(Program::new(platform::own_executable()?).arg(ARGUMENT).arg(path))
}

/// For a reference that cannot bear the largest values.
pub fn with_small_values(generator: Program) -> Program {
    generator.env(SMALL_VALUES, "1")
}

/// That generator's `main`.
pub fn serve(path: &Path) -> Result<()> {
    let description = Description::parse(&files::read_text(path)?, path)?;
    let style = Style::Small { has_small_values: std::env::var_os(SMALL_VALUES).is_some() };
    ojkit::generate::run(|g| {
        description.draw(g, style).unwrap_or_else(|mistake| {
            eprintln!("{mistake}");
            std::process::exit(1)
        })
    });
    Ok(())
}
