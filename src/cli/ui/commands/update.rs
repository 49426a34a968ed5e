//! `ojkit update`.

use super::Status;
use crate::engine::edit::update::{self, Action};
use crate::os::files;
use crate::ui::report::{self, say};
use anyhow::Result;

pub fn run() -> Result<Status> {
    let changes = update::update(&std::env::current_dir()?)?;
    for change in &changes {
        let verb = match change.action {
            Action::Added => "added",
            Action::Updated => "updated",
            Action::Deleted => "deleted",
        };
        say!("{verb} {}", files::shown(&change.path));
    }
    for change in &changes {
        if let Some(copy) = &change.copy {
            let (path, copy) = (files::shown(&change.path), files::shown(copy));
            report::note(format!("you may have changed {path}; a copy of yours is kept as {copy}"));
        }
    }
    say!("The workspace is up to date{}.", if changes.is_empty() { " already" } else { "" });
    Ok(Status::Passed)
}
