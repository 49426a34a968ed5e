//! What a crate's build script does. One that only sets `cfg`s leaves nothing for a judge to run.

use crate::model::workspace::cargo::{self, CargoPackage};
use crate::os::process::tool;
use anyhow::{Result, ensure};
use cargo_metadata::Message;
use std::collections::BTreeSet;

/// Has cargo run the script. A file that it writes is refused later, at its `include!`.
pub fn cfgs_of(id: &str, workspace: &CargoPackage) -> Result<BTreeSet<String>> {
    let mut cargo = cargo::command(&workspace.root);
    cargo.args(["check", "--quiet", "--message-format=json", "--package", id]);
    let finished = tool::output(cargo.arg("--target-dir").arg(workspace.cache().join("scripts")))?;
    for message in Message::parse_stream(&finished.output[..]).flatten() {
        if let Message::BuildScriptExecuted(script) = message
            && script.package_id.repr == id
        {
            ensure!(script.linked_libs.is_empty(), "its build script links another library");
            return Ok(script.cfgs.into_iter().collect());
        }
    }
    anyhow::bail!("its build script fails")
}
