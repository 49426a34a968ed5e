//! Problem packages as contests publish them.

mod kattis;

use super::Imported;
use super::archive::Package;
use anyhow::Result;

/// Whether a file of this name stands for the package in its folder.
pub fn is_manifest(name: &str) -> bool {
    name == kattis::SETTINGS
}

/// The problems in `package`; none if it is in no format that we know.
pub fn read(package: &Package, name: &str) -> Result<Vec<Imported>> {
    kattis::roots(package).iter().map(|root| kattis::read(package, root, name)).collect()
}
