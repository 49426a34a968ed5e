//! `ojkit submit`. Judges guard their forms against scripts, so the last step is the user's.

use super::Status;
use super::bundle::{Choice, proved};
use crate::desktop::{self, Copied};
use crate::report::{self, say};
use crate::site::Profiles;
use crate::workspace::Workspace;
use crate::{files, text};
use anyhow::Result;

pub fn run(choice: &Choice) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = choice.problem(&workspace)?;
    let Some(bundle) = proved(&choice.options(), &workspace, &problem)? else {
        return Ok(Status::Failed);
    };
    let path = workspace.cache.join("submit").join(format!("{}.rs", problem.name));
    files::replace(&path, &bundle.text)?;
    say!("File: {}", text::visible(&*path.to_string_lossy()));
    match desktop::copy(&bundle.text) {
        Copied::Yes => say!("It is on the clipboard."),
        Copied::AskedTerminal => {
            say!("The terminal was asked to put it on the clipboard; some terminals ignore that.")
        }
        Copied::No => say!("There is no clipboard here."),
    }
    match problem.config.url {
        Some(url) => {
            say!(
                "{} {}",
                if desktop::open(&url) { "Opening" } else { "Page:" },
                text::visible(&url)
            );
            if let Some(judge) = Profiles::load(Some(&workspace.root))?
                .for_url(&url)
                .filter(|judge| !judge.takes_rust())
            {
                report::warn(format!("{} takes no Rust", judge.name));
            }
        }
        None => say!("The problem's page is unknown; set `url` in its problem.toml."),
    }
    say!("Paste the file into the judge's form yourself; ojkit sends nothing.");
    Ok(Status::Passed)
}
