//! The files that a release puts into a workspace and later updates: the solution library, the
//! runner script and the snapshot test.

use super::Draft;
use super::manifest::Manifest;
use crate::model::workspace::cargo::CargoPackage;
use crate::os::files;
use crate::os::process::platform;
use crate::os::text::{self, Hash};
use anyhow::{Result, ensure};
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};

pub const LIBRARY: &str = "src/ojkit";
/// Lists what the last `init` or `update` wrote, so that the next can tell the user's changes.
pub const CHECKSUMS: &str = "src/ojkit/.checksums";

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kit");
static GENERATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/generate");

/// A path inside the workspace, and the content.
pub type File = (String, Vec<u8>);

pub fn runner_files() -> Vec<File> {
    vec![
        ("scripts/check.sh".into(), include_bytes!("../../assets/templates/check.sh").into()),
        ("scripts/check.cmd".into(), include_bytes!("../../assets/templates/check.cmd").into()),
        ("tests/samples.rs".into(), include_bytes!("../../../../tests/samples.rs").into()),
    ]
}

pub fn library_files() -> Vec<File> {
    let manifest = include_str!("../../assets/templates/library.toml")
        .replace("VERSION", env!("CARGO_PKG_VERSION"));
    let mut all = vec![
        (format!("{LIBRARY}/Cargo.toml"), manifest.into_bytes()),
        (format!("{LIBRARY}/LICENSE"), include_bytes!("../../../../LICENSE").into()),
        (format!("{LIBRARY}/lib.rs"), include_bytes!("../../../lib.rs").into()),
    ];
    let mut folders = vec![("kit", &KIT), ("generate", &GENERATE)];
    while let Some((top, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (top, inner)));
        for file in folder.files().filter(|file| files::has_extension(file.path(), "rs")) {
            let name = format!("{LIBRARY}/{top}/{}", files::slashed(file.path()));
            all.push((name, file.contents().into()));
        }
    }
    all.sort();
    all
}

pub fn write_library(root: &Path, draft: &mut Draft) -> Result<()> {
    for (name, content) in library_files() {
        draft.create(&root.join(name), &content[..])?;
    }
    draft.create(&root.join(CHECKSUMS), checksums().as_bytes())
}

pub fn write_file(path: &Path, content: &[u8], draft: &mut Draft) -> Result<()> {
    draft.replace(path, content)?;
    if files::has_extension(path, "sh") {
        platform::make_executable(path)?;
    }
    Ok(())
}

/// The line of a checksum list for this file. Line ends and a BOM make no difference, since git
/// and editors change those unasked.
pub fn checksum_line(name: &str, content: &[u8]) -> String {
    let text = text::decode(content);
    let plain = text.as_ref().map_or(content, |text| text.trim_end_matches('\n').as_bytes());
    format!("{} {name}", Hash::of(plain))
}

pub fn checksums() -> String {
    let mut list = String::from("# What ojkit wrote. An update finds your changes by it.\n");
    for (name, content) in runner_files().into_iter().chain(library_files()) {
        list += &checksum_line(&name, &content);
        list.push('\n');
    }
    list
}

/// The checksum lines of what the last `init` or `update` wrote at `root`.
pub fn earlier_checksums(root: &Path) -> Vec<String> {
    let noted = files::read_text(&root.join(CHECKSUMS)).unwrap_or_default();
    noted.lines().map(str::trim).filter(|line| !line.starts_with('#')).map(String::from).collect()
}

/// Gives a package that lacks our library a copy for its generators and checkers, and returns the
/// copy's folder.
pub fn add_library_for_helpers(
    cargo: &CargoPackage,
    manifest: &mut Manifest,
    draft: &mut Draft,
) -> Result<Option<PathBuf>> {
    let has_library = cargo.package.name == "ojkit"
        || cargo.ojkit().is_some()
        || manifest.dependency("dev-dependencies", "ojkit").is_some();
    if has_library {
        return Ok(None);
    }
    let folder = cargo.root.join(LIBRARY);
    ensure!(!folder.exists(), "the library cannot go to {}, which exists", files::shown(&folder));
    write_library(&cargo.root, draft)?;
    manifest.add_dev_dependency("ojkit", LIBRARY);
    Ok(Some(folder))
}
