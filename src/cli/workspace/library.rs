//! The solution library, carried inside the tool and written out as a path crate.

use super::Draft;
use anyhow::Result;
use std::path::Path;

pub const FOLDER: &str = "src/ojkit";

macro_rules! sources {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = sources! {
    "lib.rs" "generate/choices.rs" "generate/mod.rs" "generate/protocol.rs" "generate/shapes.rs"
    "kit/bit_grid.rs" "kit/entry.rs" "kit/failure.rs" "kit/fixed_vec.rs" "kit/grid.rs"
    "kit/integer.rs" "kit/json.rs" "kit/markers.rs" "kit/mod.rs" "kit/reader.rs" "kit/rows.rs"
    "kit/simd.rs" "kit/strip.rs" "kit/writer.rs"
};

pub fn write(root: &Path, draft: &mut Draft) -> Result<()> {
    let manifest =
        include_str!("../templates/library.toml").replace("VERSION", env!("CARGO_PKG_VERSION"));
    let others = [("Cargo.toml", &*manifest), ("LICENSE", include_str!("../../../LICENSE"))];
    for (name, text) in SOURCES.iter().chain(&others) {
        draft.create(&root.join(FOLDER).join(name), text.as_bytes())?;
    }
    Ok(())
}
