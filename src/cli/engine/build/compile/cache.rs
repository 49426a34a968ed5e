//! The builds that are kept: a folder for each program and set of commands, and in it one folder
//! for each build, which never changes.

use crate::os::files::{self, TemporaryFolder};
use crate::os::text::Hash;
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Holds an empty file for each program that may have builds besides its latest.
const TO_SWEEP: &str = "to-sweep";
/// Holds the name of a program's latest build.
const LATEST: &str = "latest";

/// While a clone of it lives, no run deletes a build.
#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    _shared_lock: Arc<File>,
}

impl Cache {
    pub fn open(folder: PathBuf) -> Result<Cache> {
        let attempt = || {
            fs::create_dir_all(folder.join(TO_SWEEP))?;
            let lock =
                File::options().create(true).append(true).read(true).open(folder.join("lock"))?;
            if lock.try_lock().is_ok() {
                delete_earlier_builds(&folder);
                lock.unlock()?;
            }
            lock.lock_shared().map(|()| lock)
        };
        let lock =
            attempt().with_context(|| format!("cannot write in {}", files::shown(&folder)))?;
        Ok(Cache { folder, _shared_lock: Arc::new(lock) })
    }

    pub fn folder_of(&self, program: Hash) -> PathBuf {
        self.folder.join(program.to_string())
    }

    /// The folder of the build from these inputs. `None` stands for inputs that are unknown.
    pub fn get_or_build(
        &self,
        program: Hash,
        inputs: Option<Hash>,
        build_in: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let builds = self.folder_of(program);
        if let Some(kept) = inputs.map(|inputs| builds.join(inputs.to_string()))
            && kept.is_dir()
        {
            return Ok(kept);
        }
        let draft = files::temporary_folder(&builds)?;
        build_in(draft.path())?;
        let name = inputs.unwrap_or(Hash::of_path(draft.path())).to_string();
        keep(draft, &builds.join(&name))?;
        files::replace(&builds.join(LATEST), &name)?;
        files::replace(&self.folder.join(TO_SWEEP).join(program.to_string()), "")?;
        Ok(builds.join(name))
    }
}

/// Another run may have kept the same build first, which is as good.
fn keep(draft: TemporaryFolder, folder: &Path) -> Result<()> {
    match fs::rename(draft.path(), folder) {
        Err(error) if !folder.is_dir() => bail!("cannot write {}: {error}", files::shown(folder)),
        _ => Ok(()),
    }
}

fn delete_earlier_builds(cache: &Path) {
    for mark in files::entries(&cache.join(TO_SWEEP)) {
        let builds = cache.join(files::file_name(&mark));
        let latest = fs::read_to_string(builds.join(LATEST)).unwrap_or_default();
        for build in files::entries(&builds) {
            // Renamed first, so that a kill leaves no half of a build under its name.
            if build.is_dir()
                && files::file_name(&build) != latest
                && let Ok(bin) = files::temporary_folder(&builds)
            {
                let _ = fs::rename(build, bin.path().join("build"));
            }
        }
        let _ = fs::remove_file(mark);
    }
}
