//! Changing the user's folder: making a workspace, and adding, moving and setting up problems.

pub mod case;
pub mod checker;
mod draft;
mod manifest;
pub mod moves;
pub mod new;
pub mod problem;
pub mod reading;
mod release;
pub mod set;
pub mod stress;
pub mod update;

pub use draft::{Draft, settle};

use crate::model::problem::snapshot;
use crate::model::profile::JudgeCrate;
use crate::model::settings::Settings;
use crate::model::workspace::cargo;
use crate::os::files;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub const WORKFLOW: &str = ".github/workflows/check.yml";

const FILES: [(&str, &str); 6] = [
    ("README.md", include_str!("../../assets/templates/README.md")),
    (".gitignore", "/target\n*.snap.new\n"),
    ("src/bin/a_plus_b.rs", include_str!("../../assets/templates/a_plus_b.rs")),
    ("samples/a_plus_b/problem.toml", "format = 1\ntitle = \"A + B\"\n"),
    ("samples/a_plus_b/1.in", "1 2\n"),
    ("samples/a_plus_b/1.out", "3\n"),
];

const EXAMPLE_RECORD: &str = "exit code 0\n--- stdout\n3\n--- end";

/// Makes a workspace in `root`, and returns the files that were there already and stay.
pub fn init(root: &Path) -> Result<Vec<PathBuf>> {
    let template = problem::personal_template()?.unwrap_or(problem::SOLUTION.into());
    std::fs::create_dir_all(root)
        .with_context(|| format!("cannot make the folder {}", files::shown(root)))?;
    let mut draft = Draft::locking(root)?;
    let manifest = root.join("Cargo.toml");
    ensure!(
        !manifest.exists(),
        "{} exists; ojkit's other commands work in a cargo project as it is",
        files::shown(&manifest)
    );
    let made = [
        ("Cargo.lock", manifest::lockfile()?),
        (problem::TEMPLATE, template),
        ("samples/a_plus_b/snapshots/1.snap", snapshot::file_text(EXAMPLE_RECORD)),
    ];
    let mut all = release::runner_files();
    for (name, text) in FILES.into_iter().chain(made.iter().map(|(name, text)| (*name, &**text))) {
        all.push((name.into(), text.into()));
    }
    let mut kept = Vec::new();
    for (name, content) in all {
        let path = root.join(name);
        if path.exists() {
            kept.push(path);
        } else {
            release::write_file(&path, &content, &mut draft)?;
        }
    }
    release::write_library(root, &mut draft)?;
    draft.create(&manifest, &include_bytes!("../../assets/templates/workspace.toml")[..])?;
    draft.keep()?;
    cargo::refresh_lockfile(root);
    Ok(kept)
}

/// Writes the workflow for GitHub Actions. False if the very same one is there already.
pub fn add_workflow(root: &Path) -> Result<bool> {
    let (path, text) = (root.join(WORKFLOW), include_str!("../../assets/templates/check.yml"));
    let mut draft = Draft::locking(root)?;
    if !path.exists() {
        draft.create(&path, text.as_bytes())?;
        draft.keep()?;
        return Ok(true);
    }
    ensure!(
        files::read_text(&path)? == text,
        "{} exists, and stays as it is; move it away to get ours",
        files::shown(&path)
    );
    Ok(false)
}

pub fn use_crates(root: &Path, crates: &[(String, JudgeCrate)]) -> Result<()> {
    let mut draft = Draft::locking(root)?;
    let mut manifest = manifest::Manifest::open(root)?;
    for (name, theirs) in crates {
        manifest.pin_dependency(name, theirs);
    }
    manifest.save(&mut draft)?;
    draft.keep()
}

/// Puts the public address of our library into the user's settings.toml.
pub fn set_library_url(address: &str) -> Result<()> {
    let is_web = url::Url::parse(address).is_ok_and(|it| ["http", "https"].contains(&it.scheme()));
    ensure!(is_web, "expected an address that starts with https://, found `{address}`");
    let path = Settings::path().context("there is no settings folder")?;
    // The file may be a link into the user's dotfiles.
    let path = path.canonicalize().unwrap_or(path);
    let text = if path.exists() { files::read_text(&path)? } else { String::new() };
    let mut settings: toml_edit::DocumentMut = text.parse().with_context(|| files::shown(&path))?;
    settings["library_url"] = toml_edit::value(address);
    files::replace(&path, settings.to_string())
}

/// `path`, or else the first of `path.2`, `path.3`, ... that does not exist.
fn free_path(path: &Path) -> PathBuf {
    let (mut free, mut number) = (path.to_path_buf(), 1);
    while free.symlink_metadata().is_ok() {
        number += 1;
        free.set_file_name(format!("{}.{number}", files::file_name(path)));
    }
    free
}
