//! Sources that `mv`, `cp -p` or an unzip put in place with their old date. Cargo takes them for
//! unchanged, and the verdict would be that of the program they replaced.

use crate::process::platform;
use std::fs::{self, File};
use std::path::Path;
use std::time::SystemTime;

/// Gives today's date to each such file under `root` that `executable` was built from.
pub fn redate_sources(root: &Path, executable: &Path) -> Option<()> {
    let built = fs::metadata(executable).ok()?.modified().ok()?;
    // Cargo writes `EXECUTABLE: SOURCE...`, with a backslash before each space in a path.
    let rule = fs::read_to_string(executable.with_extension("d")).ok()?.replace("\\ ", "\0");
    let sources = rule.split_ascii_whitespace().skip(1).map(|path| path.replace('\0', " "));
    let is_missed = |path: &String| {
        let facts = fs::metadata(path).ok()?;
        Some(facts.modified().ok()? <= built && built < platform::put_in_place(&facts)?)
    };
    for path in sources.filter(|path| Path::new(path).starts_with(root)) {
        if is_missed(&path) == Some(true) {
            let _ = File::open(path).and_then(|file| file.set_modified(SystemTime::now()));
        }
    }
    Some(())
}
