//! Making things in the user's folder: a workspace, a problem, a stress test.

mod draft;
mod library;
mod manifest;
pub mod names;
pub mod problem;

pub use draft::Draft;

use crate::process::platform;
use crate::{files, snapshot};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const FILES: [(&str, &str); 8] = [
    ("README.md", include_str!("../templates/README.md")),
    (".gitignore", "/target\n*.snap.new\n"),
    ("scripts/check.sh", include_str!("../templates/check.sh")),
    ("tests/samples.rs", include_str!("../../../tests/samples.rs")),
    ("src/bin/a_plus_b.rs", include_str!("../templates/a_plus_b.rs")),
    ("samples/a_plus_b/problem.toml", "format = 1\ntitle = \"A + B\"\n"),
    ("samples/a_plus_b/1.in", "1 2\n"),
    ("samples/a_plus_b/1.out", "3\n"),
];

const EXAMPLE_RECORD: &str = "exit code 0\n--- stdout\n3\n--- end";

/// Makes a workspace in `root`, and returns the files that were there already and stay.
pub fn init(root: &Path) -> Result<Vec<PathBuf>> {
    let manifest = root.join("Cargo.toml");
    ensure!(
        !manifest.exists(),
        "{} exists; ojkit's other commands work in a cargo project as it is",
        files::shown(&manifest)
    );
    let made = [
        ("Cargo.lock", manifest::lockfile()?),
        (problem::TEMPLATE, problem::personal_template()?.unwrap_or(problem::SOLUTION.into())),
        ("samples/a_plus_b/snapshots/1.snap", snapshot::file_text(EXAMPLE_RECORD)),
    ];
    let (mut draft, mut kept) = (Draft::new(), Vec::new());
    for (name, text) in FILES.into_iter().chain(made.iter().map(|(name, text)| (*name, &**text))) {
        let path = root.join(name);
        if path.exists() {
            kept.push(path);
            continue;
        }
        draft.create(&path, text.as_bytes())?;
        if name.ends_with(".sh") {
            platform::make_executable(&path)?;
        }
    }
    library::write(root, &mut draft)?;
    draft.create(&manifest, &include_bytes!("../templates/workspace.toml")[..])?;
    draft.keep();
    Ok(kept)
}
