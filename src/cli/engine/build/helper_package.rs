//! The cargo packages that we write into the cache.

use crate::os::process::tool;
use crate::os::{files, text};
use anyhow::{Result, ensure};
use cargo_metadata::{Artifact, Message};
use std::path::Path;
use std::process::Command;
use toml_edit::{DocumentMut, Table};

/// Of a package that belongs to no cargo workspace around it.
pub fn manifest(edition: &str) -> DocumentMut {
    let mut manifest = DocumentMut::new();
    let about = [("name", "ojkit-side"), ("version", "0.0.0"), ("edition", edition)];
    manifest["package"] = Table::from_iter(about).into();
    manifest["workspace"] = Table::new().into();
    manifest
}

/// Builds an empty library in `folder`, for the sake of what `cargo` builds before it.
pub fn build_dependencies(
    cargo: &mut Command,
    folder: &Path,
    manifest: &DocumentMut,
) -> Result<Vec<Artifact>> {
    files::replace(&folder.join("Cargo.toml"), manifest.to_string())?;
    files::replace_if_changed(&folder.join("src/lib.rs"), "")?;
    cargo.args([
        "--release",
        "--quiet",
        "--color=never",
        "--message-format=json-render-diagnostics",
    ]);
    let finished = tool::output(cargo.current_dir(folder))?;
    ensure!(finished.succeeded, "{}", text::first_errors(finished.stderr).trim());
    let mut artifacts = Vec::new();
    for message in Message::parse_stream(&finished.output[..]) {
        if let Message::CompilerArtifact(artifact) = message? {
            artifacts.push(artifact);
        }
    }
    Ok(artifacts)
}
