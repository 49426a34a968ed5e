//! Cargo's own files: edits to the user's manifest, and a first lockfile.

use super::Draft;
use crate::files;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, value};

pub struct Manifest {
    path: PathBuf,
    document: DocumentMut,
}

impl Manifest {
    pub fn open(root: &Path) -> Result<Manifest> {
        let path = root.join("Cargo.toml");
        let document = files::read_text(&path)?.parse().with_context(|| files::shown(&path))?;
        Ok(Manifest { path, document })
    }

    /// Whether cargo finds a file in src/bin by itself.
    pub fn discovers_bins(&self) -> bool {
        let setting = |key| self.document.get("package").and_then(|package| package.get(key));
        let is_2015 = setting("edition").is_none_or(|edition| edition.as_str() == Some("2015"));
        let by_default = !is_2015 || !self.document.contains_key("bin");
        setting("autobins").and_then(Item::as_bool).unwrap_or(by_default)
    }

    /// `kind` is `bin` or `example`.
    pub fn add_target(&mut self, kind: &str, name: &str, path: &str) -> Result<()> {
        let target = Table::from_iter([("name", name), ("path", path)]);
        match self.document.entry(kind).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(targets) => targets.push(target),
            other => other
                .as_array_mut()
                .with_context(|| format!("{}: `{kind}` is not a list", files::shown(&self.path)))?
                .push(target.into_inline_table()),
        }
        Ok(())
    }

    pub fn add_dev_dependency(&mut self, name: &str, folder: &str) {
        let table = self.document.entry("dev-dependencies").or_insert(toml_edit::table());
        table[name] = value(InlineTable::from_iter([("path", folder)]));
    }

    pub fn save(self, draft: &mut Draft) -> Result<()> {
        draft.edit(&self.path, &self.document.to_string())
    }
}

/// Pins a new workspace to the versions that this tool was tested with. They are on disk after
/// an install, so the first build needs no network.
pub fn lockfile() -> Result<String> {
    const ROOTS: [&str; 3] = ["insta", "proconio", "serde_json"];
    let mut lock: DocumentMut = include_str!("../../../Cargo.lock").parse()?;
    let packages = lock["package"].as_array_of_tables_mut().context("the lockfile is damaged")?;
    // A dependency is "NAME", or "NAME VERSION" where several versions are locked.
    let spellings = |package: &Table| {
        let text = |key| package.get(key).and_then(Item::as_str).unwrap_or("");
        [text("name").to_string(), format!("{} {}", text("name"), text("version"))]
    };
    let (mut needed, mut todo) = (BTreeSet::new(), Vec::from(ROOTS.map(String::from)));
    while let Some(wanted) = todo.pop() {
        let package = packages.iter().find(|package| spellings(package).contains(&wanted));
        if needed.insert(wanted) {
            let dependencies = package.and_then(|package| package.get("dependencies")?.as_array());
            todo.extend(
                dependencies.into_iter().flatten().filter_map(|d| Some(d.as_str()?.into())),
            );
        }
    }
    packages.retain(|package| spellings(package).iter().any(|name| needed.contains(name)));
    for (name, version, dependencies) in [
        ("ojkit", env!("CARGO_PKG_VERSION"), &["proconio"][..]),
        ("solutions", "0.1.0", &["insta", "ojkit", "proconio", "serde_json"]),
    ] {
        let mut package = Table::from_iter([("name", name), ("version", version)]);
        package["dependencies"] = value(Array::from_iter(dependencies.iter().copied()));
        packages.push(package);
    }
    Ok(lock.to_string())
}
