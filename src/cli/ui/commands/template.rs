//! `ojkit template`.

use super::Status;
use crate::engine::edit::problem::{self, TEMPLATE, Template};
use crate::os::files;
use crate::ui::here;
use crate::ui::report::say;
use anyhow::Result;

pub fn run(template: Template) -> Result<Status> {
    let workspace = here::workspace()?;
    if let Some(copy) = problem::choose_template(&workspace.cargo()?.root, template)? {
        say!("Your former template is now {}.", files::shown(&copy));
    }
    say!("New solutions start from {TEMPLATE}. Those that you have stay as they are.");
    Ok(Status::Passed)
}
