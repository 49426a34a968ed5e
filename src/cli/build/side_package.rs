//! Building a Rust file that is no target of the package, with the package's crates. It becomes
//! the bin of a package that we write in the cache.

use super::cargo::{self, Target};
use super::{Built, CompileError, Options, Progress};
use crate::files;
use crate::text::Fingerprint;
use crate::workspace::cargo::CargoPackage;
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind};
use std::path::Path;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, value};

/// Whether `source` names a crate that the package has.
pub fn is_needed(package: &CargoPackage, source: &str) -> bool {
    let mut names: Vec<_> = dependencies(package).map(|d| key(d).replace('-', "_")).collect();
    names.extend(library(package).map(|library| library.name.replace('-', "_")));
    let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| names.iter().any(|name| name == word))
}

/// `shown` is what a compile error calls it.
pub fn build(
    package: &CargoPackage,
    source: &Path,
    shown: &str,
    options: &Options,
    progress: Progress,
) -> Result<Built> {
    let print = |path: &Path| Fingerprint::EMPTY.with(path.as_os_str().as_encoded_bytes()).0;
    let folder = package.cache().join("side").join(format!("{:016x}", print(&package.root)));
    let bin = format!("ojkit-side-{:016x}", print(source));
    let _lock = files::lock(&folder.join("lock"))?;
    files::replace(&folder.join("Cargo.toml"), manifest(package, &bin, source)?.to_string())?;
    if let Ok(locked) = std::fs::read(package.lockfile()) {
        files::replace(&folder.join("Cargo.lock"), locked)?;
    }
    let mut heard = |name: &str| progress(if name == bin { shown } else { name });
    let mut built =
        cargo::build(package, Some(&folder), &[Target::bin(&bin)], options, &mut heard)?;
    built.remove(0).map_err(|error| match error.downcast::<CompileError>() {
        Ok(error) => CompileError { name: shown.into(), ..error }.into(),
        Err(other) => other,
    })
}

/// The normal ones, and our library where only generators have it.
fn dependencies(package: &CargoPackage) -> impl Iterator<Item = &Dependency> {
    let all = package.package.dependencies.iter();
    all.filter(|d| d.kind == DependencyKind::Normal || d.name == "ojkit")
}

fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

fn library(package: &CargoPackage) -> Option<&cargo_metadata::Target> {
    package.package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

fn manifest(package: &CargoPackage, bin: &str, source: &Path) -> Result<DocumentMut> {
    let mut manifest = DocumentMut::new();
    let edition = package.package.edition.as_str();
    let about = [("name", "ojkit-side"), ("version", "0.0.0"), ("edition", edition)];
    manifest["package"] = Table::from_iter(about).into();
    manifest["workspace"] = Table::new().into();
    let target = InlineTable::from_iter([("name", bin), ("path", &source.to_string_lossy())]);
    manifest["bin"] = value(Array::from_iter([target]));
    manifest["lints"]["rust"]["unexpected_cfgs"] = value("allow");

    for dependency in dependencies(package) {
        let table = match &dependency.target {
            Some(platform) => &mut manifest["target"][platform.to_string()]["dependencies"],
            None => &mut manifest["dependencies"],
        };
        table[key(dependency)] = value(requirement(dependency));
    }
    let own_name = &*package.package.name;
    if library(package).is_some() {
        let mut own = InlineTable::from_iter([("path", &*package.root.to_string_lossy())]);
        own.insert("default-features", false.into());
        manifest["dependencies"][own_name] = value(own);
    }
    for (feature, implied) in &package.package.features {
        let mut implied = Array::from_iter(implied);
        if library(package).is_some() {
            implied.push(format!("{own_name}/{feature}"));
        }
        manifest["features"][feature] = value(implied);
    }

    let outer: DocumentMut =
        files::read_text(&package.workspace_root.join("Cargo.toml"))?.parse()?;
    if let Some(profiles) = outer.get("profile") {
        manifest["profile"] = profiles.clone();
    }
    if let Some(patches) = outer.get("patch") {
        manifest["patch"] = patches.clone();
        anchor_paths(&mut manifest["patch"], &package.workspace_root);
    }
    Ok(manifest)
}

fn requirement(dependency: &Dependency) -> InlineTable {
    let mut table = InlineTable::from_iter([("package", &dependency.name)]);
    let source = dependency.source.as_ref().map_or("", |source| &source.repr);
    if let Some(path) = &dependency.path {
        table.insert("path", path.as_str().into());
    } else if let Some(git) = source.strip_prefix("git+") {
        let (address, query) = git.split_once('?').unwrap_or((git, ""));
        table.insert("git", address.into());
        if let Some((kind, name)) = query.split_once('=') {
            table.insert(kind, name.replace("%2F", "/").into());
        }
    } else {
        table.insert("version", dependency.req.to_string().into());
        if let Some(registry) = &dependency.registry {
            table.insert("registry-index", registry.into());
        }
    }
    table.insert("default-features", dependency.uses_default_features.into());
    table.insert("features", Array::from_iter(&dependency.features).into());
    table.insert("optional", dependency.optional.into());
    table
}

fn anchor_paths(item: &mut Item, root: &Path) {
    for (key, inner) in item.as_table_like_mut().into_iter().flat_map(|table| table.iter_mut()) {
        match inner.as_str() {
            Some(path) if key.get() == "path" => {
                *inner = value(&*root.join(path).to_string_lossy())
            }
            _ => anchor_paths(inner, root),
        }
    }
}
