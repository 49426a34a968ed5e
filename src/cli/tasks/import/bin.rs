//! The bin of an imported problem.

use crate::engine::edit::{Draft, problem, reading};
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::readers::Imported;
use crate::rust::function;
use anyhow::Result;
use std::path::PathBuf;

const NO_STUB: &str = "// Paste the Rust stub from the site's editor here.\n";

/// Adds the bin unless it exists. `None` in a folder with no cargo package.
pub fn add(
    workspace: &Workspace,
    name: &str,
    imported: &mut Imported,
    draft: &mut Draft,
) -> Result<Option<PathBuf>> {
    let Some(cargo) = &workspace.cargo else { return Ok(None) };
    let existed = problem::existing_source(workspace, name).is_some();
    let source = problem::add_bin(workspace, name, &imported.config, draft)?;
    let Some(stub) = imported.stub.clone() else {
        reading::refresh_within(workspace, &workspace.samples(name), &source, draft)?;
        return Ok(Some(source));
    };
    if existed {
        // The statement was imported once without its stub, and nothing was written since.
        let text = files::read_text(&source)?;
        if let Some(start) = text.strip_suffix(NO_STUB).filter(|_| !stub.is_empty()) {
            draft.edit(&source, &format!("{start}{stub}"))?;
        }
        return Ok(Some(source));
    }
    let needs_types = function::NODES.iter().any(|it| stub.contains(it));
    if cargo.ojkit().is_none() && needs_types {
        imported.note(
            "this package lacks `ojkit::leetcode!`, which supplies the site's types; take the stub's definitions out of their comments",
        );
    }
    let code = problem::around_stub(workspace, if stub.is_empty() { NO_STUB } else { &stub });
    draft.edit(&source, &problem::with_heading(&problem::heading(&imported.config), &code))?;
    Ok(Some(source))
}
