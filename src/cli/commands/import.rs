//! `ojkit import`, and the part of `ojkit listen` that adds a problem.

use super::Status;
use crate::files;
use crate::import::{self, Imported};
use crate::report::{self, STRONG, say};
use crate::scaffold::Draft;
use crate::text::plural;
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A Kattis package, a folder or zip of samples, a Competitive Companion, CPH or
    /// cargo-compete file, or a statement as text or HTML; `-` reads standard input
    path: PathBuf,
    /// The bin's name [default: made from the file's name or the title]
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    workspace.cargo()?;
    let attempt = || {
        let problems = import::read(&args.path)?;
        ensure!(
            args.name.is_none() || problems.len() == 1,
            "it holds {} problems, and --name can name only one",
            problems.len()
        );
        add(&workspace, problems, args.name.as_deref())
    };
    let source = if args.path == *"-" { "standard input".into() } else { files::shown(&args.path) };
    attempt().with_context(|| format!("cannot import {source}"))?;
    Ok(Status::Passed)
}

/// Adds all of `problems`, or none.
pub fn add(workspace: &Workspace, problems: Vec<Imported>, name: Option<&str>) -> Result<()> {
    let mut draft = Draft::new();
    let install = |problem| import::install(workspace, problem, name, &mut draft);
    let installed = problems.into_iter().map(install).collect::<Result<Vec<_>>>()?;
    draft.keep();
    for problem in installed {
        let known = match problem.known_cases {
            0 => String::new(),
            count => format!(", {count} there already"),
        };
        say!(
            "{STRONG}{}{STRONG:#}: {}{known}; solve it in {}",
            problem.name,
            plural(problem.new_cases, "new case"),
            files::shown(&problem.source)
        );
        problem.notes.iter().for_each(report::note);
    }
    Ok(())
}
