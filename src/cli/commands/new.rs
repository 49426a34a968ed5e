//! `ojkit new`.

use super::Status;
use crate::files;
use crate::problem::config::{self, Config};
use crate::report::{self, say};
use crate::scaffold::{Draft, names, problem};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Also add a generator and a reference for `ojkit stress`; the problem may exist already
    #[arg(long)]
    stress: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let workspace = Workspace::find()?;
    workspace.cargo()?;
    let (mut draft, mut names, mut added) = (Draft::new(), Vec::new(), Vec::new());
    for typed in &args.names {
        let name = names::from_typed(typed);
        ensure!(!names.contains(&name), "two of these names come out as `{name}`");
        if name != *typed {
            report::note(format!("`{typed}` cannot name a bin, so it is `{name}`"));
        }
        if problem::existing_source(&workspace, &name).is_none() {
            added.push(problem::add_bin(&workspace, &name, &Config::default(), &mut draft)?);
        } else if !args.stress && workspace.samples(&name).exists() {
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
        added.extend(problem::add_stress(&workspace, &names, &mut draft)?);
    }
    ensure!(!draft.is_empty(), "nothing was added, since it all exists already");
    draft.keep();
    added.iter().for_each(|path| say!("added {}", files::shown(path)));
    Ok(Status::Passed)
}
