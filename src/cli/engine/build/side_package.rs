//! Building a Rust file that is no target of the package, with the package's crates. It becomes
//! the bin of a package that we write in the cache.

use super::cargo::{self, Target};
use super::{Built, CompileError, Options, helper_package};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::workspace::cargo::CargoPackage;
use crate::os::files;
use crate::os::text::Hash;
use crate::rust::syntax::token;
use anyhow::Result;
use cargo_metadata::{Dependency, DependencyKind, Package};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Item, value};

/// Cargo builds every dev-dependency before an example. These two take longer than all else, and
/// would hold up a round's first stress test.
const FOR_SNAPSHOT_TEST: [&str; 2] = ["insta", "serde_json"];

/// Whether `source` names a crate that the package has.
pub fn is_needed(package: &CargoPackage, source: &str) -> bool {
    let has_word = word_finder(source);
    let mut names =
        dependencies(package, &[]).map(key).chain(library(package).map(|own| &*own.name));
    names.any(has_word)
}

/// A generator or reference is built here only to spare it `FOR_SNAPSHOT_TEST`, and only if it
/// comes out the same.
pub fn must_stay_an_example(package: &CargoPackage, example: &str, source: &str) -> bool {
    let Package { targets, edition, .. } = &package.package;
    let spares_nothing =
        dev_dependencies_for(package, source).len() == dev_dependencies(package).count();
    // A dependency of both kinds has the features of both.
    let merges_features = dev_dependencies(package).any(|dev| package.depends_on(&dev.name));
    let has_build_script = targets.iter().any(|target| target.is_custom_build());
    let has_own_edition = targets.iter().any(|it| it.name == example && it.edition != *edition);
    let has_word = word_finder(source);
    // Other files may use any crate, and our package has another folder.
    let reads_more =
        has_word("mod") || has_word("include") || source.contains("CARGO_MANIFEST_DIR");
    spares_nothing || merges_features || has_build_script || has_own_edition || reads_more
}

/// Those that an example with this source gets here.
pub fn dev_dependencies_for(package: &CargoPackage, source: &str) -> Vec<String> {
    let has_word = word_finder(source);
    let is_wanted = |name: &&str| !FOR_SNAPSHOT_TEST.contains(name) || has_word(name);
    dev_dependencies(package).map(key).filter(is_wanted).map(String::from).collect()
}

fn word_finder(source: &str) -> impl Fn(&str) -> bool {
    let tokens = token::read(source).unwrap_or_default();
    move |name| token::words(&tokens).contains(&&*name.replace('-', "_"))
}

#[derive(Clone)]
pub struct SideBin {
    pub source: PathBuf,
    /// What messages call it.
    pub shown: String,
    pub dev_dependencies: Vec<String>,
}

impl SideBin {
    fn name(&self) -> String {
        format!("ojkit-side-{}", Hash::of_path(&self.source))
    }
}

pub fn build(
    package: &CargoPackage,
    bins: &[SideBin],
    options: &Options,
    observer: Observer,
) -> Result<Vec<Result<Built>>> {
    let folder = package.cache().join("side").join(Hash::of_path(&package.root).to_string());
    let _lock = files::lock(&folder.join("lock"))?;
    let by_name: BTreeMap<_, _> = bins.iter().map(|bin| (bin.name(), bin)).collect();
    files::replace(&folder.join("Cargo.toml"), manifest(package, &by_name)?.to_string())?;
    if let Ok(locked) = std::fs::read(package.lockfile()) {
        files::replace(&folder.join("Cargo.lock"), locked)?;
    }
    let targets: Vec<_> = bins.iter().map(|bin| Target::bin(&bin.name())).collect();
    let mut heard = |event: Event| match event {
        Event::Stage(Stage::Compiling(name)) => {
            let shown = by_name.get(name).map_or(name, |bin| &bin.shown);
            observer(Event::Stage(Stage::Compiling(shown)))
        }
        other => observer(other),
    };
    let mut all = cargo::build(package, Some(&folder), &targets, options, &mut heard)?;
    for (bin, built) in bins.iter().zip(&mut all) {
        if let Some(error) = built.as_mut().err().and_then(|e| e.downcast_mut::<CompileError>()) {
            error.name = bin.shown.clone();
        }
    }
    Ok(all)
}

/// The normal ones, those in `also`, and our library even where only generators have it.
fn dependencies<'a>(
    package: &'a CargoPackage,
    also: &'a [String],
) -> impl Iterator<Item = &'a Dependency> {
    let all = package.package.dependencies.iter();
    let usual = all.filter(|d| d.kind == DependencyKind::Normal || d.name == "ojkit");
    usual.chain(dev_dependencies(package).filter(|d| also.iter().any(|name| name == key(d))))
}

fn dev_dependencies(package: &CargoPackage) -> impl Iterator<Item = &Dependency> {
    let all = package.package.dependencies.iter();
    all.filter(|d| d.kind == DependencyKind::Development && d.name != "ojkit")
}

fn key(dependency: &Dependency) -> &str {
    dependency.rename.as_ref().unwrap_or(&dependency.name)
}

fn library(package: &CargoPackage) -> Option<&cargo_metadata::Target> {
    package.package.targets.iter().find(|target| target.is_lib() || target.is_rlib())
}

fn manifest(package: &CargoPackage, bins: &BTreeMap<String, &SideBin>) -> Result<DocumentMut> {
    let mut manifest = helper_package::manifest(package.package.edition.as_str());
    let mut targets = Array::new();
    for (name, bin) in bins {
        let path = bin.source.to_string_lossy();
        targets.push(InlineTable::from_iter([("name", name.as_str()), ("path", &path)]));
    }
    manifest["bin"] = value(targets);
    manifest["lints"]["rust"]["unexpected_cfgs"] = value("allow");

    let named = Vec::from_iter(bins.values().flat_map(|bin| bin.dev_dependencies.clone()));
    for dependency in dependencies(package, &named) {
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
