//! `ojkit bundle`, and the part of `ojkit submit` that makes the file.

use super::Status;
use crate::bundle::proof::{self, Compiler, Proof};
use crate::bundle::{self, Bundle, Options};
use crate::files;
use crate::problem::Problem;
use crate::report;
use crate::site::{self, Profile, Profiles};
use crate::text::{plural, visible};
use crate::workspace::Workspace;
use anyhow::{Result, anyhow, ensure};
use std::io::Write;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Choice {
    pub problem: String,
    /// A profile from `ojkit judges` [default: the one in problem.toml, or generic]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Drop comments and white space, for tight size limits
    #[arg(long)]
    minify: bool,
    /// The compiler for the proof [default: the judge's version if rustup has it, or rustc]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Skip the proof: do not compile it, run it or hold it to the size limit
    #[arg(long)]
    no_verify: bool,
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
    let workspace = Workspace::find()?;
    let Some(bundle) =
        proved(&args.choice, &workspace, &workspace.problem(&args.choice.problem)?.load()?)?
    else {
        return Ok(Status::Failed);
    };
    match &args.output {
        Some(path) => {
            workspace.check_output(path, "rs", &bundle.sources)?;
            files::replace(path, bundle.text)?;
        }
        None => report::emit(bundle.text)?,
    }
    Ok(Status::Passed)
}

/// The bundle, or `None` once its refusal has been reported.
pub fn proved(choice: &Choice, workspace: &Workspace, problem: &Problem) -> Result<Option<Bundle>> {
    let profiles = Profiles::load(Some(&workspace.root))?;
    let config = &problem.config;
    let profile = profiles
        .get(choice.judge.as_deref().or(config.judge.as_deref()).unwrap_or(site::DEFAULT))?;
    ensure!(
        profile.takes_rust(),
        "{} takes no Rust. {} For another judge, pass --judge",
        profile.name,
        profile.note.as_deref().unwrap_or("")
    );
    let make =
        |shake| bundle::make(workspace, problem, profile, Options { minify: choice.minify, shake });
    let mut bundle = make(true)?;
    if choice.no_verify {
        excess(&bundle, profile, choice).into_iter().for_each(report::warn);
        report::note(format!("{}; not proved", describe(&bundle, profile)));
        return Ok(Some(bundle));
    }
    let refuse = |why: String| {
        report::error(&anyhow!("{why}\nNothing was written; --no-verify skips the proof."));
        Ok(None)
    };
    if let Some(excess) = excess(&bundle, profile, choice) {
        return refuse(excess);
    }
    let compiler = Compiler::find(choice.rustc.as_deref(), profile)?;
    let used = format!(
        "{} ({}), edition {}",
        compiler.version,
        files::shown(&compiler.path),
        profile.edition()
    );
    let mut proof = proof::prove(&bundle, &compiler, workspace, problem, profile)?;
    // Shaking guesses at what macros do; if a guess was wrong, the whole crates may still fit.
    if matches!(proof, Proof::DoesNotCompile(_))
        && let Some(whole) = make(false)
            .ok()
            .filter(|whole| excess(whole, profile, choice).is_none() && whole.text != bundle.text)
        && let second @ Proof::Holds { .. } =
            proof::prove(&whole, &compiler, workspace, problem, profile)?
    {
        report::warn("unused library code stays in, since the bundle did not compile without it");
        (bundle, proof) = (whole, second);
    }
    match proof {
        Proof::Holds { cases, warnings } => {
            report::note(format!(
                "{}; compiled with {used}; passed {}",
                describe(&bundle, profile),
                plural(cases, "sample")
            ));
            warnings.iter().for_each(report::warn);
            Ok(Some(bundle))
        }
        Proof::DoesNotCompile(complaints) => {
            refuse(format!("the bundle does not compile with {used}:\n{complaints}"))
        }
        Proof::Fails { case, verdict, details } => {
            for line in details {
                let _ = writeln!(anstream::stderr(), "    {line}");
            }
            refuse(format!(
                "built with {used}, the bundle gets {} on `{}`",
                verdict.code(),
                visible(&case)
            ))
        }
    }
}

fn describe(bundle: &Bundle, profile: &Profile) -> String {
    format!("{:.1} KiB for {}", bundle.text.len() as f64 / 1024.0, profile.name)
}

fn excess(bundle: &Bundle, profile: &Profile, choice: &Choice) -> Option<String> {
    let (size, &limit) = (bundle.text.len(), profile.size_limit.as_deref()?);
    let hint = if choice.minify { "" } else { "; try --minify" };
    (size > limit).then(|| {
        format!(
            "the bundle has {size} bytes, over the size limit of {limit} for {}{hint}",
            profile.name
        )
    })
}
