//! `ojkit new`.

use super::Status;
use super::here;
use crate::files;
use crate::problem::config::{self, Config};
use crate::report::{self, say};
use crate::scaffold::referee::{self, Role};
use crate::scaffold::{Draft, names, problem, stress};
use crate::workspace::{Workspace, cargo};
use anyhow::{Result, ensure};
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    /// With no Cargo.toml, a name such as a.cpp also makes that file
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Also add a generator and a reference for `ojkit stress`; the problem may exist already
    #[arg(long)]
    stress: bool,
    /// Also add a Rust checker, for a problem with several right answers
    #[arg(long)]
    checker: bool,
    /// Also add a Rust interactor, which talks with the solution
    #[arg(long)]
    interactor: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = here::workspace()?;
    let mut draft = Draft::locking(&workspace.root)?;
    let (mut names, mut added) = (Vec::new(), Vec::new());
    let adds_helpers = args.stress || args.checker || args.interactor;
    for typed in &args.names {
        let existing = if adds_helpers { workspace.problem_unless_new(typed)? } else { None };
        let typed = existing.as_ref().map_or(typed, |problem| &problem.name);
        let (typed, ending) = split_ending(&workspace, typed);
        let name = names::from_typed(typed);
        ensure!(!names.contains(&name), "two of these names come out as `{name}`");
        if name != typed {
            report::note(format!("`{typed}` cannot name a bin, so it is `{name}`"));
        }
        if workspace.cargo.is_none() {
            match ending.map(|ending| workspace.root.join(format!("{name}.{ending}"))) {
                Some(source) if !source.exists() => {
                    problem::add_lone_source(&source, &mut draft)?;
                    added.push(source);
                }
                None if workspace.problem(&name).is_err() => report::note(format!(
                    "there is no Cargo.toml, so the solution is a file such as {name}.cpp or {name}.py beside `samples`; `ojkit init` makes a Rust workspace"
                )),
                _ => {}
            }
        } else if problem::existing_source(&workspace, &name).is_none() {
            added.push(problem::add_bin(&workspace, &name, &Config::default(), &mut draft)?);
        } else if !adds_helpers && workspace.samples(&name).exists() {
            report::note(format!("`{name}` exists, and stays as it is"));
        }
        if !workspace.samples(&name).exists() {
            let settings = workspace.samples(&name).join(config::FILE);
            draft.create(&settings, &include_bytes!("../templates/problem.toml")[..])?;
            added.push(settings);
        }
        names.push(name);
    }
    if args.stress {
        added.extend(stress::add(&workspace, &names, &mut draft)?);
    }
    for name in &names {
        for (is_wanted, role) in
            [(args.checker, Role::Checker), (args.interactor, Role::Interactor)]
        {
            if is_wanted {
                added.extend(referee::add(&workspace, name, role, &mut draft)?);
            }
        }
    }
    ensure!(!draft.is_empty(), "nothing was added, since it all exists already");
    draft.keep()?;
    // The helpers have brought the library along.
    if adds_helpers && workspace.cargo.as_ref().is_some_and(|cargo| cargo.ojkit().is_none()) {
        cargo::refresh_lockfile(&workspace.root);
    }
    added.iter().for_each(|path| say!("added {}", files::shown(path)));
    Ok(Status::Passed)
}

/// With no cargo package, the ending of `a.cpp` chooses the language.
fn split_ending<'a>(workspace: &Workspace, typed: &'a str) -> (&'a str, Option<&'a str>) {
    let is_source = workspace.settings.language_of(Path::new(typed)).is_some();
    match typed.rsplit_once('.') {
        Some((stem, ending)) if is_source && workspace.cargo.is_none() => (stem, Some(ending)),
        _ => (typed, None),
    }
}
