//! Turning a checker's or interactor's source, a file or a folder, into a program.

use crate::files;
use crate::process::{self, Program, platform};
use crate::text::Fingerprint;
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;

/// The program, and the folder that it lives in if there is no `cache` to keep it.
pub fn build(source: &Path, cache: Option<&Path>) -> Result<(Program, Option<TempDir>)> {
    ensure!(source.exists(), "{} does not exist", files::shown(source));
    let sources = match source.is_dir() {
        true => files::list(source, files::is_stray)?,
        false => vec![(files::file_name(source), source.to_path_buf())],
    };
    let top_level = |endings: &[&str]| -> Vec<&Path> {
        let fits =
            |name: &str| !name.contains('/') && endings.iter().any(|end| name.ends_with(end));
        sources.iter().filter(|(name, _)| fits(name)).map(|(_, path)| &**path).collect()
    };
    let has = |file: &str| sources.iter().any(|(name, _)| name == file);
    let tool = |variable, usual| Command::new(process::compiler(variable, usual));
    let (cpp, c) = (top_level(&[".cc", ".cpp", ".cxx", ".c++", ".C"]), top_level(&[".c"]));
    let run = format!("run{}", env::consts::EXE_SUFFIX);

    let mut compiler = tool("CXX", "c++");
    let scripted = has("build") || has("run");
    if scripted {
        // The scripts know best.
    } else if !cpp.is_empty() {
        compiler.args(["-O2", "-std=gnu++20", "-o", &run]).args(cpp);
    } else if !c.is_empty() {
        compiler = tool("CC", "cc");
        compiler.args(["-O2", "-o", &run]).args(c).arg("-lm");
    } else if let Some(main) = entry_point(top_level(&[".rs"]))? {
        compiler = Command::new(process::rustc());
        compiler.args(["-O", "--edition=2021", "--crate-name=referee", "-o", &run]).arg(main);
    } else if let Some(main) = entry_point(top_level(&[".py"]))? {
        return Ok((Program::new(platform::PYTHON).arg("-B").arg(main), None));
    } else {
        bail!(
            "{} holds no C++, C, Rust or Python source and no `run` script; use `command` instead",
            files::shown(source)
        );
    }

    let kept = cache
        .map(|cache| anyhow::Ok(cache.join("referees").join(fingerprint(source, &sources)?)))
        .transpose()?;
    if let Some(kept) = kept.as_ref().filter(|kept| kept.join(&run).exists()) {
        return Ok((Program::new(kept.join(run)), None));
    }
    let parent =
        kept.as_deref().and_then(Path::parent).map_or_else(env::temp_dir, Path::to_path_buf);
    fs::create_dir_all(&parent)?;
    let folder = TempDir::with_prefix_in("ojkit-referee-", parent)?;
    if scripted {
        for (name, path) in &sources {
            files::create(&folder.path().join(name), fs::read(path)?)?;
            platform::make_executable(&folder.path().join(name))?;
        }
        compiler = Command::new(folder.path().join("build"));
    }
    if !scripted || has("build") {
        let output = compiler.current_dir(folder.path()).stdin(Stdio::null()).output();
        let output =
            output.with_context(|| format!("cannot start {}", compiler.get_program().display()))?;
        ensure!(
            output.status.success(),
            "{} does not build:\n{}",
            files::shown(source),
            String::from_utf8_lossy(&output.stderr).trim_end()
        );
    }
    // If another run got there first, this copy serves for now.
    Ok(match kept.filter(|kept| fs::rename(folder.path(), kept).is_ok()) {
        Some(kept) => (Program::new(kept.join(run)), None),
        None => (Program::new(folder.path().join(run)), Some(folder)),
    })
}

fn entry_point(candidates: Vec<&Path>) -> Result<Option<&Path>> {
    let is_main =
        |path: &&Path| path.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__");
    match candidates[..] {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        _ => candidates
            .into_iter()
            .find(is_main)
            .map(Some)
            .context("it has several source files and none is called `main`"),
    }
}

/// Covers the headers beside a lone source file too, such as testlib.h.
fn fingerprint(source: &Path, sources: &[(String, PathBuf)]) -> Result<String> {
    let beside =
        source.parent().filter(|_| source.is_file()).and_then(|folder| folder.read_dir().ok());
    let mut paths: Vec<_> =
        beside.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| {
        path.extension().is_some_and(|end| end == "h" || end == "hpp" || end == "rs")
    });
    paths.sort();
    let mut hash = Fingerprint::EMPTY;
    for path in paths.iter().chain(sources.iter().map(|(_, path)| path)) {
        hash = hash.with(files::file_name(path).as_bytes()).with(&fs::read(path)?);
    }
    Ok(format!("{:016x}", hash.0))
}
