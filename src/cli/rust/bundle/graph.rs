//! The bundler's input, as plain data: a graph of crates, and a way to read their files.

use crate::os::files;
use anyhow::{Context, Result};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// An index into the list of crates, which starts with the solution.
pub type CrateId = usize;
pub const SOLUTION: CrateId = 0;

#[derive(Clone, Default)]
pub struct Crate {
    /// As code spells it.
    pub name: String,
    /// As Cargo.toml spells it.
    pub package: String,
    pub version: String,
    pub root_file: PathBuf,
    pub edition: u16,
    pub features: BTreeSet<String>,
    /// Cargo's id for the package, if it has a build script.
    pub script: Option<String>,
    /// What that script sets, as `name` or `name="value"`.
    pub cfgs: BTreeSet<String>,
    /// By the names that this crate knows them under.
    pub dependencies: BTreeMap<String, CrateId>,
    pub provision: Provision,
    /// Its name, its version and what its licence asks a copy to carry.
    pub notice: String,
    /// The notice says where the public can see it.
    pub has_address: bool,
    /// Its comments stay in the bundle.
    pub is_users_own: bool,
}

/// How a crate gets to the judge.
#[derive(Clone, Default, PartialEq)]
pub enum Provision {
    #[default]
    Bundled,
    /// The judge has it.
    Supplied,
    /// Completes "cannot be bundled: ...".
    Impossible(String),
}

pub trait Files: Sync {
    fn has(&self, path: &Path) -> bool;
    fn read(&self, path: &Path) -> Result<Vec<u8>>;
}

pub struct Disk;

impl Files for Disk {
    fn has(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = files::read_limited(files::open(path)?, files::MAX_TEXT);
        bytes.with_context(|| format!("cannot read {}", files::shown(path)))
    }
}
