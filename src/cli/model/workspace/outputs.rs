//! What a flag such as `-o` or `--junit` may replace.

use super::Workspace;
use crate::os::files;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

const SETTINGS_FILES: [&str; 5] =
    ["Cargo.toml", "Cargo.lock", "problem.toml", "judges.toml", "settings.toml"];
const OWN_FOLDERS: [&str; 6] = ["src", "samples", "tests", "examples", "benches", "scripts"];

impl Workspace {
    /// Fails if writing `path` would replace a source, a manifest or a case. `extension` is that of
    /// what is written, and `inputs` are further files and folders that this run reads.
    pub fn check_output(&self, path: &Path, extension: &str, inputs: &[PathBuf]) -> Result<()> {
        let Some(real) = path.canonicalize().ok().filter(|real| real.is_file()) else {
            return Ok(());
        };
        if let Some(what) = self.role_of(&real, extension, inputs) {
            bail!("{} is {what}, and would be replaced; choose another file", files::shown(path));
        }
        Ok(())
    }

    fn role_of(&self, real: &Path, extension: &str, inputs: &[PathBuf]) -> Option<&'static str> {
        let name = files::file_name(real);
        if SETTINGS_FILES.iter().any(|known| known.eq_ignore_ascii_case(&name)) {
            return Some("a manifest or a settings file");
        }
        let is_answer = files::has_extension(real, "out") && real.with_extension("in").exists();
        if is_answer || ["in", "ans", "snap"].iter().any(|end| files::has_extension(real, end)) {
            return Some("a case");
        }
        if !files::has_extension(real, extension) && self.settings.language_of(real).is_some() {
            return Some("a source file");
        }
        if inputs.iter().any(|input| files::is_same(input, real)) {
            return Some("one of this run's sources");
        }
        // The file may belong to another package than ours.
        let mut roots: Vec<_> = real.ancestors().map(Path::to_path_buf).collect();
        roots.retain(|folder| folder.join("Cargo.toml").is_file());
        roots.push(self.root.clone());
        let mut owned = Vec::new();
        for root in roots {
            owned.extend(OWN_FOLDERS.map(|folder| root.join(folder)));
        }
        for problem in &self.problems {
            owned.push(problem.samples.clone());
            owned.extend(problem.source_path().map(Path::to_path_buf));
        }
        if let Some(cargo) = &self.cargo {
            owned.extend(cargo.package.targets.iter().map(|target| target.src_path.clone().into()));
        }
        // A report that was written among them earlier may be written again.
        let is_report = extension == "xml" && files::has_extension(real, extension);
        let is_owned = owned.iter().flat_map(|own| own.canonicalize()).any(|o| real.starts_with(o));
        (is_owned && !is_report).then_some("one of the workspace's sources or cases")
    }
}
