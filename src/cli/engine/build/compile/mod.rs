//! Building a source file, or a folder of them, by the table of languages. A build is used again
//! only if all that went into it is known and unchanged: the commands, the compiler and the files.

mod cache;
mod imports;
mod inputs;
mod recipe;

pub use cache::Cache;

use super::compiler::{self, Output};
use super::records::Hashes;
use super::{Built, CompileError, Options, make_rule};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::settings::Settings;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::process::{Program, platform};
use crate::os::text::Hash;
use anyhow::{Context, Result, bail, ensure};
use imports::Imports;
use inputs::Inputs;
use recipe::Recipe;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const WARNINGS: &str = "ojkit-warnings.txt";

/// Builds many programs, and looks only once at what they share.
pub struct Builder<'a> {
    workspace: &'a Workspace,
    options: &'a Options,
    cache: Option<Cache>,
    hashes: Hashes,
    imports: Imports,
    /// By the command and its folder, which is how rustup picks a compiler.
    versions: HashMap<(Vec<OsString>, PathBuf), String>,
}

/// A file was saved while the compiler ran, so we cannot tell which content it read.
#[derive(Debug, thiserror::Error)]
#[error("a source changed during the build")]
struct SavedMeanwhile;

impl<'a> Builder<'a> {
    pub fn new(workspace: &'a Workspace, options: &'a Options) -> Builder<'a> {
        Builder {
            workspace,
            options,
            cache: None,
            hashes: Hashes::default(),
            imports: Imports::default(),
            versions: HashMap::new(),
        }
    }

    pub fn build(&mut self, path: &Path, observer: Observer) -> Result<Built> {
        loop {
            match self.build_once(path, observer) {
                Err(error) if error.is::<SavedMeanwhile>() => self.hashes = Hashes::default(),
                other => return other,
            }
        }
    }

    fn build_once(&mut self, path: &Path, observer: Observer) -> Result<Built> {
        ensure!(path.exists(), "{} does not exist", files::shown(path));
        let own_files = if path.is_dir() {
            files::list(path, files::is_stray)?.into_iter().map(|(_, file)| file).collect()
        } else {
            vec![path.to_path_buf()]
        };
        if ["build", "run"].iter().any(|script| path.join(script).is_file()) {
            return self.build_by_scripts(path, &own_files, observer);
        }
        let recipe = Recipe::new(&self.workspace.settings, path, &own_files, self.options)?;
        let program = Hash::of(recipe.identity() + self.version(&recipe));
        let with_program = |inputs: Hash| inputs.and(program);
        if !recipe.is_compiled() {
            let inputs = self.list_inputs(&recipe, &own_files);
            let content = inputs.map(|inputs| inputs.hash(&mut self.hashes));
            return Ok(Built::of(recipe.program(path)?, content.map(with_program)));
        }

        let cache = self.cache()?;
        let inputs = self.inputs(&recipe, &own_files, &cache.folder_of(program))?;
        let content_now = |hashes: &mut Hashes| Some(inputs.as_ref()?.hash(hashes));
        let content = content_now(&mut self.hashes);
        let folder = cache.get_or_build(program, content, |draft| {
            observer(Event::Stage(Stage::Compiling(&files::shown(path))));
            fs::write(draft.join(WARNINGS), compile(&recipe, path, draft)?)?;
            ensure!(content_now(&mut Hashes::default()) == content, SavedMeanwhile);
            Ok(())
        })?;
        Ok(Built {
            warnings: fs::read_to_string(folder.join(WARNINGS)).unwrap_or_default(),
            executable: Some(recipe::executable_in(&folder)).filter(|path| path.exists()),
            _cache: Some(cache),
            ..Built::of(recipe.program(&folder)?, content.map(with_program))
        })
    }

    /// Kattis lets a program bring the scripts `build` and `run`, and all that they need.
    fn build_by_scripts(
        &mut self,
        path: &Path,
        own_files: &[PathBuf],
        observer: Observer,
    ) -> Result<Built> {
        let (cache, content) = (self.cache()?, self.hashes.of(own_files));
        let folder = cache.get_or_build(Hash::of_path(path), Some(content), |draft| {
            observer(Event::Stage(Stage::Compiling(&files::shown(path))));
            for file in own_files {
                let copy = draft.join(file.strip_prefix(path)?);
                files::create_from(&copy, files::open(file)?)?;
                platform::make_executable(&copy)?;
            }
            if path.join("build").is_file() {
                run(&[draft.join("build").into()], draft, &[], path)?;
            }
            Ok(())
        })?;
        let run = Program::new(folder.join(format!("run{}", std::env::consts::EXE_SUFFIX)));
        Ok(Built { _cache: Some(cache), ..Built::of(run, Some(content)) })
    }

    fn cache(&mut self) -> Result<Cache> {
        if let Some(cache) = &self.cache {
            return Ok(cache.clone());
        }
        Ok(self.cache.insert(Cache::open(self.workspace.cache.join("programs"))?).clone())
    }

    /// A compiler's file may be a mere switch between versions, as rustup's and pyenv's are.
    fn version(&mut self, recipe: &Recipe) -> &str {
        let Some(command) = recipe.version_command() else { return "" };
        let key = (command, recipe.folder().into());
        self.versions.entry(key).or_insert_with_key(|(command, folder)| {
            let output = run(command, folder, &[], folder).unwrap_or_default();
            output.stdout + &output.warnings
        })
    }

    /// Listing takes a run of the preprocessor, so the last list is used while it must still hold.
    fn inputs(
        &mut self,
        recipe: &Recipe,
        own_files: &[PathBuf],
        builds: &Path,
    ) -> Result<Option<Inputs>> {
        let (list, searched) = (builds.join("inputs.json"), recipe.searched_folders());
        if let Some((inputs, key)) = files::read_cache::<Option<(Inputs, u64)>>(&list)
            && inputs.listing_key(&searched, &mut self.hashes) == key
        {
            return Ok(Some(inputs));
        }
        // Hashed before they are listed, so that a save in between does not go unseen.
        self.hashes.of(own_files);
        let Some(inputs) = self.list_inputs(recipe, own_files) else { return Ok(None) };
        let key = inputs.listing_key(&searched, &mut self.hashes);
        files::replace(&list, serde_json::to_vec(&(&inputs, key)).unwrap_or_default())?;
        Ok(Some(inputs))
    }

    /// `None` if they are unknown.
    fn list_inputs(&mut self, recipe: &Recipe, own_files: &[PathBuf]) -> Option<Inputs> {
        let mut files = [own_files, &recipe.paths_in_flags()].concat();
        files.retain(|path| path.is_file());
        for command in recipe.header_commands() {
            if let Ok(Output { stdout: rules, .. }) =
                run(&command, recipe.folder(), recipe.variables, &recipe.main)
            {
                files.extend(make_rule::prerequisites(&rules, recipe.folder()));
                return Some(Inputs { files, variables: make_rule::variables(&rules) });
            }
        }
        if recipe.is_compiled() && !recipe.has_classes() {
            return None;
        }
        let files = self.imports.of(&files, &recipe.searched_folders(), |at| recipe.is_code(at))?;
        Some(Inputs { files, variables: Vec::new() })
    }
}

/// Returns the warnings.
fn compile(recipe: &Recipe, path: &Path, folder: &Path) -> Result<String> {
    let mut commands = recipe.build_commands(folder)?.into_iter().peekable();
    while let Some(command) = commands.next() {
        let error = match run(&command, recipe.folder(), recipe.variables, path) {
            Ok(output) => return Ok(output.warnings),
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

fn run(
    words: &[OsString],
    folder: &Path,
    variables: &[(String, String)],
    source: &Path,
) -> Result<Output> {
    let (name, arguments) = words.split_first().context("the command is empty")?;
    let mut command = Command::new(name);
    command.args(arguments).current_dir(folder).envs(variables.iter().cloned());
    compiler::run(&mut command, &files::shown(source))
}
