//! Building a source file, or a folder of them, by the table of languages. Each build is kept in a
//! folder named after all that went into it, and that folder never changes.

use super::ledger::fingerprint_all;
use super::{Built, CompileError, Options, Progress, make_rule};
use crate::files;
use crate::process::tool::{self, Finished};
use crate::process::{Program, platform};
use crate::settings::Settings;
use crate::text::{self, Fingerprint};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use recipe::Recipe;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::TempDir;

mod recipe;

const WARNINGS: &str = "ojkit-warnings.txt";
/// An earlier build may still be running somewhere, so it stays for a while.
const KEEP_EARLIER_BUILDS: Duration = Duration::from_secs(3600);

pub fn build(
    workspace: &Workspace,
    path: &Path,
    options: &Options,
    progress: Progress,
) -> Result<Built> {
    ensure!(path.exists(), "{} does not exist", files::shown(path));
    let own_files = if path.is_dir() {
        files::list(path, files::is_stray)?.into_iter().map(|(_, file)| file).collect()
    } else {
        vec![path.to_path_buf()]
    };
    if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
        return build_by_scripts(workspace, path, &own_files, progress);
    }
    let recipe = Recipe::new(&workspace.settings, path, &own_files, options)?;
    if !recipe.is_compiled() {
        // A script may import the files beside it.
        let mut beside = files::entries(recipe.main.parent().unwrap_or(path));
        beside.retain(|other| other.extension() == recipe.main.extension());
        let print =
            fingerprint_all(&[own_files, beside].concat()).with(recipe.identity().as_bytes());
        return Ok(Built::of(recipe.program(path)?, Some(print)));
    }

    let shelf = shelf(workspace, &recipe.identity());
    let list = shelf.join("read.json");
    let last_read = files::read_cache(&list);
    let print_with = |headers: &Vec<PathBuf>| fingerprint_all(&[&own_files[..], headers].concat());
    let mut print = print_with(&last_read);
    while !kept_in(&shelf, print).is_dir() {
        progress(&files::shown(path));
        let headers = headers(&recipe, path);
        let before = print_with(&headers);
        let draft = draft_in(&shelf)?;
        let warnings = compile(&recipe, path, draft.path())?;
        print = print_with(&headers);
        // Otherwise a file was saved meanwhile, and we cannot tell which content was compiled.
        if print == before {
            fs::write(draft.path().join(WARNINGS), warnings)?;
            files::replace(&list, serde_json::to_vec(&headers).unwrap_or_default())?;
            keep(draft, &shelf, print)?;
        }
    }
    let folder = kept_in(&shelf, print);
    let fingerprint = print.with(recipe.identity().as_bytes());
    Ok(Built {
        warnings: fs::read_to_string(folder.join(WARNINGS)).unwrap_or_default(),
        executable: Some(recipe::executable_in(&folder)).filter(|path| path.exists()),
        ..Built::of(recipe.program(&folder)?, Some(fingerprint))
    })
}

/// Kattis lets a program bring the scripts `build` and `run`.
fn build_by_scripts(
    workspace: &Workspace,
    path: &Path,
    own_files: &[PathBuf],
    progress: Progress,
) -> Result<Built> {
    let (shelf, print) = (shelf(workspace, &path.to_string_lossy()), fingerprint_all(own_files));
    if !kept_in(&shelf, print).is_dir() {
        progress(&files::shown(path));
        let draft = draft_in(&shelf)?;
        for file in own_files {
            let copy = draft.path().join(file.strip_prefix(path)?);
            files::create_from(&copy, files::open(file)?)?;
            platform::make_executable(&copy)?;
        }
        if path.join("build").is_file() {
            run(&[draft.path().join("build").into()], draft.path(), path)?;
        }
        keep(draft, &shelf, print)?;
    }
    let run = kept_in(&shelf, print).join(format!("run{}", std::env::consts::EXE_SUFFIX));
    Ok(Built::of(Program::new(run), Some(print)))
}

/// The folder for all builds of one program with one set of commands.
fn shelf(workspace: &Workspace, identity: &str) -> PathBuf {
    kept_in(&workspace.cache.join("programs"), Fingerprint::of(identity))
}

fn kept_in(shelf: &Path, print: Fingerprint) -> PathBuf {
    shelf.join(print.to_string())
}

fn draft_in(shelf: &Path) -> Result<TempDir> {
    for earlier in files::entries(shelf) {
        let age = files::modified(&earlier).and_then(|at| at.elapsed().ok());
        if earlier.is_dir() && age > Some(KEEP_EARLIER_BUILDS) {
            let _ = fs::remove_dir_all(earlier);
        }
    }
    let made = fs::create_dir_all(shelf).and_then(|()| TempDir::with_prefix_in("draft-", shelf));
    made.with_context(|| format!("cannot write in {}", files::shown(shelf)))
}

/// Another run may have kept the same build first, which is as good.
fn keep(draft: TempDir, shelf: &Path, print: Fingerprint) -> Result<()> {
    let folder = kept_in(shelf, print);
    match fs::rename(draft.path(), &folder) {
        Err(error) if !folder.is_dir() => bail!("cannot write {}: {error}", files::shown(&folder)),
        _ => Ok(()),
    }
}

/// What the build reads besides the sources. If the compiler cannot say, the files beside them.
fn headers(recipe: &Recipe, path: &Path) -> Vec<PathBuf> {
    let folder = recipe.main.parent().unwrap_or(path);
    for command in recipe.header_commands() {
        if let Ok((rules, _)) = run(&command, folder, path) {
            return make_rule::prerequisites(&rules, folder);
        }
    }
    let is_part = |other: &PathBuf| {
        let is_header = ["h", "hpp"].iter().any(|ending| files::has_ending(other, ending));
        !recipe.is_self_contained() && (is_header || other.extension() == recipe.main.extension())
    };
    files::entries(folder).into_iter().filter(is_part).collect()
}

/// Returns the warnings.
fn compile(recipe: &Recipe, path: &Path, folder: &Path) -> Result<String> {
    let mut commands = recipe.build_commands(folder)?.into_iter().peekable();
    while let Some(command) = commands.next() {
        let error = match run(&command, recipe.main.parent().unwrap_or(path), path) {
            Ok((_, warnings)) => return Ok(warnings),
            Err(error) => error,
        };
        let said = error.downcast_ref::<CompileError>().map_or("", |error| &error.diagnostics);
        if said.contains("testlib.h")
            && (said.contains("No such file") || said.contains("not found"))
        {
            return Err(error.context(format!(
                "testlib.h was not found; put it beside {}, or add `include = [\"ITS_FOLDER\"]` to {}",
                files::shown(path),
                Settings::shown_path()
            )));
        }
        let rejects_standard = said.lines().next().is_some_and(|line| line.contains("-std="));
        if !rejects_standard || commands.peek().is_none() {
            return Err(error);
        }
    }
    bail!("the command that builds {} is empty", files::shown(path))
}

/// What the command printed on stdout and on stderr.
fn run(words: &[OsString], folder: &Path, source: &Path) -> Result<(String, String)> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(name);
    command.args(arguments).current_dir(folder);
    let Finished { succeeded, output, stderr } = tool::output(&mut command)?;
    if !succeeded {
        let diagnostics = text::first_errors([stderr, output].concat());
        return Err(CompileError { name: files::shown(source), diagnostics }.into());
    }
    Ok((String::from_utf8_lossy(&output).into(), text::first_errors(stderr)))
}
