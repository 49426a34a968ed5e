//! Tests that build with cargo take turns in a few folders, so that the library and its dependencies
//! are not compiled for each.

use crate::support::BUILDS;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

const LIBRARY: &str = "src/ojkit";

pub struct Slot {
    folder: PathBuf,
    _lock: File,
}

impl Slot {
    /// Waits until one of those with these names is free, and empties its workspace.
    pub fn take(names: &[&str]) -> Slot {
        let slot = Slot::lock(names);
        let earlier = slot.folder.join("earlier");
        let _ = fs::remove_dir_all(&earlier);
        let _ = fs::rename(slot.workspace(), earlier);
        fs::create_dir_all(slot.workspace()).unwrap();
        // What the tool remembers of a workspace goes by its path, which is the same again.
        for memory in ["passes", "told", "submit"] {
            let _ = fs::remove_dir_all(slot.target_folder().join("ojkit").join(memory));
        }
        slot
    }

    fn lock(names: &[&str]) -> Slot {
        loop {
            for folder in names.iter().map(|name| Path::new(BUILDS).join(name)) {
                let lock = File::create(folder.with_extension("lock")).unwrap();
                if lock.try_lock().is_ok() {
                    return Slot { folder, _lock: lock };
                }
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    pub fn workspace(&self) -> PathBuf {
        self.folder.join("workspace")
    }

    pub fn target_folder(&self) -> PathBuf {
        self.folder.join("target")
    }

    /// Puts the last test's copy of the library in the place of an equal new one. Its files keep
    /// their dates, so cargo does not build it again.
    pub fn reuse_library(&self) {
        let [earlier, new] =
            [self.folder.join("earlier"), self.workspace()].map(|at| at.join(LIBRARY));
        if files_in(&earlier) == files_in(&new) {
            fs::remove_dir_all(&new).unwrap();
            fs::rename(earlier, new).unwrap();
        }
    }
}

/// Every file with its content, by its path inside `folder`.
pub fn files_in(folder: &Path) -> Vec<(PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    entries
        .map(|entry| {
            (entry.path().strip_prefix(folder).unwrap().into(), fs::read(entry.path()).ok())
        })
        .collect()
}
