//! What a compiler reads for one program.

use crate::engine::build::records::Hashes;
use crate::os::files;
use crate::os::text::Hash;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Serialize, Deserialize)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    /// Those that `env!` reads.
    pub variables: Vec<String>,
}

impl Inputs {
    pub fn hash(&self, hashes: &mut Hashes) -> Hash {
        let values = Vec::from_iter(self.variables.iter().map(std::env::var_os));
        hashes.of(&self.files).with(format!("{values:?}").as_bytes())
    }

    /// Changes whenever the compiler may list other files: when one of these changes, or a file
    /// comes or goes in a folder where it looks. A new header may hide one that was found before.
    pub fn listing_key(&self, searched: &[PathBuf], hashes: &mut Hashes) -> u64 {
        let parents = BTreeSet::from_iter(self.files.iter().filter_map(|file| file.parent()));
        let mut folders = Vec::from_iter(parents.iter().map(PathBuf::from));
        for folder in searched {
            folders.push(folder.clone());
            folders.extend(parents.iter().filter_map(|p| Some(folder.join(p.file_name()?))));
        }
        let dates = Vec::from_iter(folders.iter().map(|folder| files::modified(folder)));
        self.hash(hashes).with(format!("{dates:?}").as_bytes()).0
    }
}
