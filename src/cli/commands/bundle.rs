//! `ojkit bundle`, and the flags and the report that `ojkit submit` shares with it.

use super::Status;
use super::here;
use crate::problem::Problem;
use crate::report::{self, details};
use crate::scaffold::set::mark_solved;
use crate::submit::{self, Language, Minify, Refusal, Submission, rustup};
use crate::text::visible;
use crate::workspace::Workspace;
use crate::{files, interrupt, snapshot};
use anyhow::{Result, anyhow};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Choice {
    /// [default: the solution saved last]
    pub problem: Option<String>,
    /// A profile from `ojkit judges` [default: the one in problem.toml, or generic]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The file's language [default: rust, or c for a judge that takes no Rust]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    language: Option<Language>,
    /// Drop comments and white space, for tight size limits
    #[arg(long)]
    minify: bool,
    /// Leave the solution as written, and fold the rest into a few lines
    #[arg(long, conflicts_with = "minify")]
    minify_libs: bool,
    /// Fold nothing, though settings.toml has `minify_libs = true`
    #[arg(long, conflicts_with_all = ["minify", "minify_libs"])]
    no_minify: bool,
    /// The compiler for the proof [default: the judge's version if rustup has it, or rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Skip the proof: do not compile it, run it or hold it to the size limit
    #[arg(long)]
    no_verify: bool,
}

impl Choice {
    pub fn problem(&self, workspace: &Workspace) -> Result<Problem> {
        super::one_problem(workspace, self.problem.as_deref())?.load()
    }

    pub fn options(&self) -> submit::Options {
        let minify = match (self.minify, self.minify_libs, self.no_minify) {
            (true, _, _) => Some(Minify::Everything),
            (_, true, _) => Some(Minify::Libraries),
            (_, _, true) => Some(Minify::Nothing),
            _ => None,
        };
        submit::Options {
            judge: self.judge.clone(),
            language: self.language,
            minify,
            folds_to_fit: false,
            rustc: self.rustc.clone(),
            compiler_arguments: Vec::new(),
            skips_proof: self.no_verify,
        }
    }
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    choice: Choice,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let problem = args.choice.problem(&workspace)?;
    let Some(submission) = proved(&args.choice.options(), &workspace, &problem)? else {
        return Ok(Status::Failed);
    };
    match &args.output {
        Some(path) => {
            workspace.check_output(path, submission.language.ending(), &submission.sources)?;
            files::replace(path, submission.text)?;
        }
        None => report::emit(submission.text)?,
    }
    Ok(Status::Passed)
}

/// Makes the file and reports on it. `None` once its refusal has been reported.
pub fn proved(
    options: &submit::Options,
    workspace: &Workspace,
    problem: &Problem,
) -> Result<Option<Submission>> {
    let mut decision = submit::make(workspace, problem, options)?;
    if let Ok(Submission { lacking_rust: Some(version), .. }) = &decision
        && options.rustc.is_none()
        && installs_rust(version)?
    {
        decision = submit::make(workspace, problem, options)?;
    }
    match decision {
        Ok(submission) => {
            report::note(format!("{}: {}", problem.name, submission.summary));
            submission.notes.iter().for_each(report::note);
            submission.warnings.iter().for_each(report::warn);
            if !options.skips_proof && !snapshot::is_in_ci() {
                mark_solved(workspace, problem, &problem.default_solution()?)?;
            }
            Ok(Some(submission))
        }
        Err(refusal) => report_refusal(&refusal).map(|()| None),
    }
}

/// Offers it once, and only to someone who can answer.
fn installs_rust(version: &str) -> Result<bool> {
    let can_answer = std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    let question = format!(
        "The judge has Rust {}. Install it with rustup, and prove with that from now on?",
        visible(version)
    );
    if !can_answer || !rustup::take_offer(version) || !super::agrees(&question)? {
        return Ok(false);
    }
    let bar = report::progress("installing ({elapsed})", 0);
    bar.enable_steady_tick(Duration::from_millis(200));
    let installed = rustup::install(version);
    drop(bar);
    interrupt::check()?;
    Ok(installed.map_err(|error| report::warn(format!("{error:#}"))).is_ok())
}

fn report_refusal(refusal: &Refusal) -> Result<()> {
    if let Some(failed) = &refusal.failed_case {
        for line in details::render(&failed.case, &failed.outcome, None)? {
            report::diagnostics(&format!("    {line}"));
        }
    }
    refusal.warnings.iter().for_each(report::warn);
    report::error(&anyhow!(
        "{}\nNothing was written; --no-verify hands it in all the same.",
        refusal.reason
    ));
    Ok(())
}
