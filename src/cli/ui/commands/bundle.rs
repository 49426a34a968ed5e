//! `ojkit bundle`, and the flags and the report that `ojkit submit` shares with it.

use super::{Status, is_in_ci};
use crate::engine::build::rustup;
use crate::model::problem::Problem;
use crate::model::workspace::Workspace;
use crate::os::text::visible;
use crate::os::{files, interrupt};
use crate::tasks::submit::{self, Cause, FileLanguage, Minify, Refusal, Submission};
use crate::ui::here;
use crate::ui::report::{self, details};
use anyhow::Result;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Choice {
    /// [default: the solution saved last]
    pub problem: Option<String>,
    /// Hand in this file, in any language, in place of the problem's own solution
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// A profile from `ojkit judges` [default: the one in problem.toml, or generic]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// The file's language [default: rust, or c for a judge that takes no Rust]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    language: Option<FileLanguage>,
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
        let mut problem = super::one_problem(workspace, self.problem.as_deref())?.load()?;
        if let Some(path) = &self.solution {
            problem.default_source = Some(workspace.source_at(path)?);
        }
        Ok(problem)
    }

    pub fn request(&self) -> submit::Request {
        let minify = match (self.minify, self.minify_libs, self.no_minify) {
            (true, _, _) => Some(Minify::Everything),
            (_, true, _) => Some(Minify::Libraries),
            (_, _, true) => Some(Minify::Nothing),
            _ => None,
        };
        submit::Request {
            judge: self.judge.clone(),
            language: self.language,
            minify,
            rustc: self.rustc.clone(),
            skips_proof: self.no_verify,
            marks_solved: !is_in_ci() && self.solution.is_none(),
            ..submit::Request::default()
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
    let Some(submission) = proved(&args.choice.request(), &workspace, &problem)? else {
        return Ok(Status::Failed);
    };
    match &args.output {
        Some(path) => {
            workspace.check_output(path, &submission.language.extension, &submission.sources)?;
            files::replace(path, submission.text)?;
        }
        None => report::emit(submission.text)?,
    }
    Ok(Status::Passed)
}

/// Makes the file and reports on it. `None` once its refusal has been reported.
pub fn proved(
    request: &submit::Request,
    workspace: &Workspace,
    problem: &Problem,
) -> Result<Option<Submission>> {
    let mut decision = submit::run(workspace, problem, request)?;
    if let Some(version) = decision.as_ref().ok().and_then(Submission::lacking_rust)
        && request.rustc.is_none()
        && installs_rust(&version)?
    {
        decision = submit::run(workspace, problem, request)?;
    }
    match &decision {
        Ok(submission) => {
            report::note(format!("{}: {}", problem.name, submission.summary));
            if let Some(large) = &submission.large {
                report::diagnostics(&report::large::render(&problem.name, large).join("\n"));
            }
            submission.notes.iter().for_each(report::tell);
        }
        Err(refusal) => report_refusal(&problem.name, refusal),
    }
    Ok(decision.ok())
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

fn report_refusal(problem: &str, refusal: &Refusal) {
    let mut flag = "--no-verify";
    if let Cause::Large(large) = &refusal.cause {
        report::diagnostics(&report::large::render(problem, large).join("\n"));
        flag = "--no-large";
    }
    if let Cause::Case { case, outcome } = &refusal.cause {
        for line in details::render(case, outcome, None) {
            report::diagnostics(&format!("    {line}"));
        }
    }
    refusal.notes.iter().for_each(report::tell);
    report::diagnostics(&format!("Nothing was written; {flag} hands it in all the same."));
}
