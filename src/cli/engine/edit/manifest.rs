//! Cargo's own files: edits to the user's manifest, and a first lockfile.

use super::Draft;
use crate::model::profile::JudgeCrate;
use crate::os::files;
use anyhow::{Context, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use toml_edit::{
    Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value, value,
};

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

    /// The `[[bin]]` or `[[example]]` entries.
    fn targets(&mut self, kind: &str) -> Vec<&mut dyn TableLike> {
        let mut targets: Vec<&mut dyn TableLike> = Vec::new();
        match self.document.as_table_mut().get_mut(kind) {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().for_each(|t| targets.push(t)),
            Some(Item::Value(Value::Array(values))) => {
                let tables = values.iter_mut().filter_map(Value::as_inline_table_mut);
                tables.for_each(|table| targets.push(table));
            }
            _ => {}
        }
        targets
    }

    pub fn has_target(&mut self, kind: &str, name: &str) -> bool {
        self.targets(kind).iter().any(|target| text_of(&**target, "name") == Some(name))
    }

    /// Changes only what the manifest states: cargo finds the rest by itself.
    pub fn rename_target(&mut self, kind: &str, old: &str, new: &str, path: &str) {
        for target in self.targets(kind) {
            if text_of(target, "name") == Some(old) {
                change_text(target, "name", new);
                change_text(target, "path", path);
            }
        }
        if let Some(package) = self.package_that_runs(kind, old) {
            change_text(package, "default-run", new);
        }
    }

    pub fn remove_target(&mut self, kind: &str, name: &str) {
        let is_other = |target: &dyn TableLike| text_of(target, "name") != Some(name);
        match self.document.as_table_mut().get_mut(kind) {
            Some(Item::ArrayOfTables(tables)) => tables.retain(|table| is_other(table)),
            Some(Item::Value(Value::Array(values))) => {
                values.retain(|value| value.as_inline_table().is_none_or(|table| is_other(table)))
            }
            _ => {}
        }
        if let Some(package) = self.package_that_runs(kind, name) {
            package.remove("default-run");
        }
    }

    /// `[package]`, if its `default-run` is this target.
    fn package_that_runs(&mut self, kind: &str, name: &str) -> Option<&mut dyn TableLike> {
        let package = self.document.as_table_mut().get_mut("package")?.as_table_like_mut()?;
        (kind == "bin" && text_of(package, "default-run") == Some(name)).then_some(package)
    }

    /// `table` is `dependencies` or `dev-dependencies`.
    pub fn dependency(&self, table: &str, name: &str) -> Option<&Item> {
        self.document.get(table)?.get(name)
    }

    pub fn add_dev_dependency(&mut self, name: &str, folder: &str) {
        let table = self.document.entry("dev-dependencies").or_insert(toml_edit::table());
        table[name] = value(InlineTable::from_iter([("path", folder)]));
    }

    /// Keeps what else an entry says, such as its own features.
    pub fn pin_dependency(&mut self, name: &str, theirs: &JudgeCrate) {
        let version = format!("={}", theirs.version());
        let entry = &mut self.document.entry("dependencies").or_insert(toml_edit::table())[name];
        if !entry.is_table_like() && theirs.features().is_empty() {
            *entry = value(version);
            return;
        }
        if !entry.is_table_like() {
            *entry = value(InlineTable::new());
        }
        entry["version"] = value(version);
        let mut features =
            entry.get("features").and_then(Item::as_array).cloned().unwrap_or_default();
        features.retain(|own| !theirs.features().iter().any(|it| own.as_str() == Some(it)));
        features.extend(theirs.features());
        if !features.is_empty() {
            entry["features"] = value(features);
        }
    }

    pub fn save(self, draft: &mut Draft) -> Result<()> {
        let text = self.document.to_string();
        if text.trim_end() == files::read_text(&self.path)?.trim_end() {
            return Ok(());
        }
        draft.edit(&self.path, &text)
    }
}

fn text_of<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

/// Keeps the comment beside the value.
fn change_text(table: &mut dyn TableLike, key: &str, text: &str) {
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        let decor = old.decor().clone();
        *old = text.into();
        *old.decor_mut() = decor;
    }
}

/// Pins a new workspace to the versions that this tool was tested with. They are on disk after
/// an install, so the first build needs no network.
pub fn lockfile() -> Result<String> {
    const ROOTS: [&str; 3] = ["insta", "proconio", "serde_json"];
    let mut lock: DocumentMut = include_str!("../../../../Cargo.lock").parse()?;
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
