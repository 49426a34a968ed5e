//! The solution library, carried inside the tool and written out as a path crate.

use super::Draft;
use crate::files;
use anyhow::Result;
use include_dir::{Dir, include_dir};
use std::path::Path;

pub const FOLDER: &str = "src/ojkit";

static KIT: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/kit");
static GENERATE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/generate");

/// Each file's name inside `FOLDER`, and its content.
pub fn files() -> Vec<(String, Vec<u8>)> {
    let manifest =
        include_str!("../templates/library.toml").replace("VERSION", env!("CARGO_PKG_VERSION"));
    let mut all = vec![
        ("Cargo.toml".to_string(), manifest.into_bytes()),
        ("LICENSE".into(), include_bytes!("../../../LICENSE").into()),
        ("lib.rs".into(), include_bytes!("../../lib.rs").into()),
    ];
    let mut folders = vec![("kit", &KIT), ("generate", &GENERATE)];
    while let Some((top, folder)) = folders.pop() {
        folders.extend(folder.dirs().map(|inner| (top, inner)));
        for file in folder.files().filter(|file| files::has_ending(file.path(), "rs")) {
            all.push((format!("{top}/{}", files::slashed(file.path())), file.contents().into()));
        }
    }
    all
}

pub fn write(root: &Path, draft: &mut Draft) -> Result<()> {
    for (name, content) in files() {
        draft.create(&root.join(FOLDER).join(name), &content[..])?;
    }
    Ok(())
}
