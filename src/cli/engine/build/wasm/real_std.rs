//! The real std for 64-bit WebAssembly. Rust ships none, so cargo builds it from `rust-src`, once
//! for each compiler, and the cache keeps it.

use crate::engine::build::{compiler, helper_package};
use crate::os::files;
use crate::os::text::Hash;
use anyhow::{Context, Result, ensure};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const TARGET: &str = "wasm64-unknown-unknown";

/// The places of panics would put paths in the user's home into the C.
pub const NO_PATHS: &str = "-Zlocation-detail=none";

/// These win over the user's settings for cargo.
const FLAGS: [&str; 8] = [
    NO_PATHS,
    "-Copt-level=3",
    "-Cdebuginfo=0",
    "-Cdebug-assertions=off",
    "-Coverflow-checks=off",
    "-Cpanic=abort",
    "-Cembed-bitcode=yes",
    "-Clinker-plugin-lto=no",
];

/// The folder of std's libraries for `rustc`, as that runs in `workplace`.
pub fn folder(rustc: &Path, workplace: &Path) -> Result<PathBuf> {
    let ask = |question| compiler::ask(Command::new(rustc).arg(question).current_dir(workplace));
    let hash = Hash::of(ask("-vV")? + &FLAGS.concat());
    let cache = files::cache_folder().join(format!("wasm-std/{hash}"));
    let libraries = cache.join("lib");
    let _lock = files::lock(&cache.join("lock"))?;
    if !libraries.is_dir() {
        let package = cache.join("package");
        let built = build(rustc, Path::new(&ask("--print=sysroot")?), &package)?;
        keep(&built, &package, &libraries)
            .with_context(|| format!("cannot write in {}", files::shown(&cache)))?;
    }
    Ok(libraries)
}

/// Builds an empty package with its own std, and returns all libraries.
fn build(rustc: &Path, sysroot: &Path, package: &Path) -> Result<Vec<PathBuf>> {
    ensure!(
        sysroot.join("lib/rustlib/src/rust/library/std").is_dir(),
        "translating to C needs the source of Rust's standard library, which {} lacks; install it \
         with `rustup component add rust-src`, or without rustup as the package `rust-src`",
        files::shown(rustc)
    );
    // Only the cargo of the same release is sure to know how this std is laid out.
    let own_cargo = sysroot.join(format!("bin/cargo{EXE_SUFFIX}"));
    let mut cargo = Command::new(if own_cargo.is_file() { own_cargo } else { "cargo".into() });
    cargo
        .args(["build", "--target", TARGET, "--target-dir=target"])
        .args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="])
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTC", rustc)
        // Otherwise rustup would choose a compiler anew in each crate's folder.
        .env("RUSTUP_TOOLCHAIN", sysroot)
        .env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f"));
    let manifest = helper_package::manifest("2021");
    let artifacts = helper_package::build_dependencies(&mut cargo, package, &manifest).context(
        "cannot build Rust's standard library for the translation to C, which is done once for \
         each compiler and fetches a few crates",
    )?;
    let mut built = Vec::new();
    for artifact in artifacts.into_iter().filter(|artifact| !artifact.target.is_custom_build()) {
        built.extend(artifact.filenames.into_iter().map(PathBuf::from));
    }
    Ok(built)
}

/// `libraries` appears whole or not at all.
fn keep(built: &[PathBuf], package: &Path, libraries: &Path) -> std::io::Result<()> {
    let draft = package.join("lib");
    fs::create_dir_all(&draft)?;
    for file in built {
        fs::copy(file, draft.join(files::file_name(file)))?;
    }
    fs::rename(draft, libraries)?;
    fs::remove_dir_all(package)
}
