//! What CPH keeps besides Competitive Companion's JSON: a folder of such files, and a checker.

use super::archive::{self, Content};
use super::{Imported, companion};
use crate::model::problem::config::{CheckerConfig, Convention};
use crate::os::files;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const FOLDER: &str = ".cph";

/// Calls a CPH checker, which takes two files and rejects with any exit code, as a testlib one.
const ADAPTER: &str = r#"# Runs the checker that came from CPH, which takes INPUT and OUTPUT.
import os, subprocess, sys
checker = os.path.join(os.path.dirname(os.path.abspath(__file__)), "cph_checker.py")
sys.exit(1 if subprocess.call([sys.executable, checker] + sys.argv[1:3], stdout=sys.stderr) else 0)
"#;

/// The problems of the `.prob` files in `folder`, which are hidden: `.a.cpp_<md5>.prob`.
pub fn read_folder(folder: &Path) -> Result<Vec<Imported>> {
    let mut paths = Vec::from_iter(folder.read_dir()?.flatten().map(|entry| entry.path()));
    paths.retain(|path| {
        files::has_extension(path, "prob") && !files::file_name(path).starts_with("._")
    });
    paths.sort();
    let read = |path: &PathBuf| {
        let is_inside = |real: PathBuf| files::is_same(&real.with_file_name(""), folder);
        ensure!(
            path.is_file() && path.canonicalize().is_ok_and(is_inside),
            "`{}` is no file of this folder; if it is a link, replace it with a copy",
            files::file_name(path)
        );
        let problem = companion::read(&files::read_text(path)?, Some(path));
        problem.with_context(|| files::file_name(path))
    };
    paths.iter().map(read).collect()
}

/// `written` is the checker's path as the file at `prob` gives it.
pub fn add_checker(written: &str, prob: Option<&Path>, problem: &mut Imported) -> Result<()> {
    let Some(checker) = prob.and_then(|prob| find_checker(written.trim(), prob)) else {
        problem.note(format!(
            "its checker `{written}` is left out: it is no Python file in the folder around {FOLDER}"
        ));
        return Ok(());
    };
    let source = files::read_text(&checker)?;
    problem.other_files.push(("checker.py".into(), Content::Text(ADAPTER.into())));
    problem.other_files.push(("cph_checker.py".into(), Content::Text(source)));
    let config = CheckerConfig::of_source(Convention::Testlib, "checker.py", Vec::new());
    problem.config.checker = Some(config);
    Ok(())
}

/// Only inside the project, so that a file from someone else cannot name any file of the user's.
fn find_checker(written: &str, prob: &Path) -> Option<PathBuf> {
    let folder = prob.canonicalize().ok()?.parent()?.to_path_buf();
    let project = if folder.ends_with(FOLDER) { folder.parent()? } else { &folder };
    // The project may have moved since the path was stored.
    let file_name = written.rsplit(['/', '\\']).next()?;
    let places = [written, file_name].map(|path| archive::within(project, Path::new(path)));
    places.into_iter().flatten().find(|path| path.is_file() && files::has_extension(path, "py"))
}
