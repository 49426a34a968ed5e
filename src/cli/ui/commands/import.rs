//! `ojkit import`, and the part of `ojkit listen` that adds a problem.

use super::Status;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::http::Address;
use crate::os::text::plural;
use crate::tasks::import::{self, Installed, Request, Supplier};
use crate::ui::here;
use crate::ui::report::{self, STRONG, say};
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// A problem package, a folder or zip of samples, a Competitive Companion, CPH or
    /// cargo-compete file, or a statement as text or HTML; `-` reads standard input, and the
    /// address of a DOMjudge takes its contest
    path: PathBuf,
    /// The bin's name [default: made from the file's name or the title]
    #[arg(long)]
    name: Option<String>,
    /// Name problems by contest and letter, such as abc300_a or cf2051_d1
    #[arg(long, conflicts_with = "name")]
    contest_names: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let name = args.name.as_deref();
    let request = Request { name, contest_names: args.contest_names, unsolved: false };
    let source = if args.path == *"-" { "standard input".into() } else { files::shown(&args.path) };
    let supplier = match args.path.to_str() {
        Some(address) if address.starts_with("https://") || address.starts_with("http://") => {
            // It would be repeated below, with any password in it.
            Address::parse(address)?;
            Supplier::Server(address)
        }
        _ => Supplier::Path(&args.path),
    };
    add(&workspace, supplier, &request).with_context(|| format!("cannot import {source}"))?;
    Ok(Status::Passed)
}

pub fn add(workspace: &Workspace, supplier: Supplier, request: &Request) -> Result<()> {
    for problem in import::run(workspace, supplier, request)? {
        show(workspace, &problem);
    }
    Ok(())
}

fn show(workspace: &Workspace, problem: &Installed) {
    let name = &problem.name;
    let mut cases = plural(problem.new_cases, "new case");
    if problem.known_cases > 0 {
        cases += &format!(", {} there already", problem.known_cases);
    }
    if let Some(source) = &problem.source {
        say!("{STRONG}{name}{STRONG:#}: {cases}; solve it in {}", files::shown(source));
    } else {
        say!("{STRONG}{name}{STRONG:#}: {cases} in {}", files::shown(&workspace.samples(name)));
        if problem.is_new {
            report::note(format!(
                "there is no Cargo.toml here, so it has no bin; judge a file in any language with `ojkit test {name} --solution FILE`"
            ));
        }
    }
    problem.notes.iter().for_each(report::tell);
}
