//! From a solution in any language to a program that is built from today's sources, and that no
//! other run can change.

pub mod build_scripts;
mod cargo;
mod compile;
pub mod compiler;
mod crate_graph;
mod helper_package;
pub mod java;
mod judge_crates;
mod judge_rustc;
mod licence;
mod make_rule;
mod options;
mod records;
pub mod rustup;
mod side_package;
mod units;
pub mod wanted_crates;
pub mod wasm;
pub mod wrapper;

pub use compiler::{CompileError, repeated};
pub use crate_graph::crates_of;
pub use judge_rustc::JudgeRustc;
pub use options::{Mode, Options};
pub use records::Hashes;

use crate::engine::event::Observer;
use crate::engine::generator;
use crate::model::solution::{Entry, Solution, Source};
use crate::model::workspace::Workspace;
use crate::model::workspace::cargo::CargoPackage;
use crate::os::process::Program;
use crate::os::text::Hash;
use crate::os::{files, interrupt};
use crate::rust::function;
use anyhow::{Context, Result};
use cargo::Target;
use side_package::SideBin;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone)]
pub struct Built {
    pub program: Program,
    /// Changes whenever the program does. `None` if what it is made of is unknown.
    pub hash: Option<Hash>,
    /// The compiler's, safe to show, with colours.
    pub warnings: String,
    /// Where a debugger finds it, after this run too.
    pub executable: Option<PathBuf>,
    _private_folder: Option<Arc<files::TemporaryFolder>>,
    _cache: Option<compile::Cache>,
}

impl Built {
    fn of(program: Program, hash: Option<Hash>) -> Built {
        let warnings = String::new();
        Built { program, hash, warnings, executable: None, _private_folder: None, _cache: None }
    }

    fn running_as_on(mut self, judge: &options::JudgeSetup) -> Built {
        for (name, value) in &judge.variables {
            self.program = self.program.env(name, value);
        }
        self.program.stack_mib = judge.stack_mib;
        self
    }
}

pub fn build(workspace: &Workspace, solution: &Solution, options: &Options) -> Result<Built> {
    build_all(workspace, &[(solution, options)], &mut |_| {})?.remove(0)
}

/// One result for each solution, in order. Those with the same options share cargo's runs.
pub fn build_all(
    workspace: &Workspace,
    orders: &[(&Solution, &Options)],
    observer: Observer,
) -> Result<Vec<Result<Built>>> {
    let mut all = BTreeMap::new();
    for (first, &(_, options)) in orders.iter().enumerate() {
        if all.contains_key(&first) {
            continue;
        }
        let alike = Vec::from_iter((first..orders.len()).filter(|&at| orders[at].1 == options));
        let routes = alike.iter().map(|&at| route(workspace, orders[at].0)).collect();
        all.extend(alike.into_iter().zip(build_routes(workspace, routes, options, observer)?));
    }
    for (&(solution, _), built) in orders.iter().zip(all.values_mut()) {
        point_at_source(workspace, solution, built);
    }
    Ok(all.into_values().collect())
}

/// Where the program around a function is written.
fn function_program(workspace: &Workspace, source: &Path, name: &str) -> PathBuf {
    let folder = format!("functions/{}", Hash::of_path(source).with(name.as_bytes()));
    workspace.cache.join(folder).join(files::file_name(source))
}

/// That program may hold a copy of the solution, line for line, which the user must not edit.
fn point_at_source(workspace: &Workspace, solution: &Solution, built: &mut Result<Built>) {
    let (Entry::Function(name), Some(source)) = (&solution.entry, solution.source.path()) else {
        return;
    };
    let said = match built {
        Ok(built) => Some(&mut built.warnings),
        Err(error) => error.downcast_mut::<CompileError>().map(|it| &mut it.diagnostics),
    };
    let program = function_program(workspace, source, name).display().to_string();
    let Some(said) = said.filter(|said| said.contains(&program)) else { return };
    let shown = files::shown(source);
    // The lines after those are ours.
    for line in 1..=files::read_text(source).unwrap_or_default().lines().count() {
        *said = said.replace(&format!("{program}:{line}:"), &format!("{shown}:{line}:"));
    }
}

/// Builds generated Rust files, each with the crates, edition and flags of the source beside it.
pub fn build_in_place_of(
    workspace: &Workspace,
    programs: &[(&Source, PathBuf)],
    options: &Options,
) -> Result<Vec<Result<Built>>> {
    let routes = programs.iter().map(|(source, file)| route_rust(workspace, source, file.clone()));
    build_routes(workspace, routes.collect(), options, &mut |_| {})
}

fn build_routes(
    workspace: &Workspace,
    routes: Vec<Result<Route>>,
    options: &Options,
    observer: Observer,
) -> Result<Vec<Result<Built>>> {
    let (mut targets, mut side_bins) = (Vec::new(), Vec::new());
    for route in routes.iter().flatten() {
        match route {
            Route::Target(target) => targets.push(target.clone()),
            Route::SideBin(bin) => side_bins.push(bin.clone()),
            _ => {}
        }
    }
    let (mut of_targets, mut of_side_bins) = (Vec::new(), Vec::new());
    if !targets.is_empty() {
        of_targets = cargo::build(workspace.cargo()?, None, &targets, options, observer)?;
    }
    if !side_bins.is_empty() {
        of_side_bins = side_package::build(workspace.cargo()?, &side_bins, options, observer)?;
    }
    let (mut of_targets, mut of_side_bins) = (of_targets.into_iter(), of_side_bins.into_iter());
    let (mut all, mut builder) = (Vec::new(), compile::Builder::new(workspace, options));
    for route in routes {
        interrupt::check()?;
        let built = route.and_then(|route| match route {
            Route::Ready(built) => Ok(built),
            Route::Target(_) => of_targets.next().context("cargo built nothing")?,
            Route::SideBin(_) => of_side_bins.next().context("cargo built nothing")?,
            Route::OtherPackage(package, bin) => {
                side_package::build(&package, &[bin], options, observer)?.remove(0)
            }
            Route::Compiler(path) => builder.build(&path, observer),
        });
        all.push(built.map(|built| built.running_as_on(&options.judge)));
    }
    interrupt::check()?;
    Ok(all)
}

enum Route {
    Ready(Built),
    Target(Target),
    /// A Rust file that needs the crates of the workspace's package.
    SideBin(SideBin),
    /// The same, in a run that has not looked for a package.
    OtherPackage(Box<CargoPackage>, SideBin),
    Compiler(PathBuf),
}

fn route(workspace: &Workspace, solution: &Solution) -> Result<Route> {
    let path = match (&solution.source, &solution.entry) {
        (Source::Command { line, folder }, _) => {
            let program = Program::parse(line)?;
            let program = folder.iter().fold(program, |program, folder| program.in_folder(folder));
            return Ok(Route::Ready(Built::of(program, None)));
        }
        (Source::Executable(path), _) => {
            return Ok(Route::Ready(Built::of(Program::new(path), Some(files::hash(path)?))));
        }
        (Source::Description(path), _) => {
            return Ok(Route::Ready(Built::of(generator::of_description(path)?, None)));
        }
        (Source::Bin { name, .. }, Entry::Program) => return Ok(Route::Target(Target::bin(name))),
        (Source::Example { name, path }, Entry::Program)
            if side_package::must_stay_an_example(
                workspace.cargo()?,
                name,
                &files::read_text(path)?,
            ) =>
        {
            return Ok(Route::Target(Target::example(name)));
        }
        (Source::File(path) | Source::Bin { path, .. } | Source::Example { path, .. }, _) => path,
    };
    if !files::has_extension(path, "rs") || !path.is_file() {
        return Ok(Route::Compiler(path.clone()));
    }
    let program = match &solution.entry {
        Entry::Function(name) => {
            let program = function_program(workspace, path, name);
            let text = function::program(path, &files::read_text(path)?, name)?;
            files::replace_if_changed(&program, &text)?;
            program
        }
        Entry::Program => path.clone(),
    };
    route_rust(workspace, &solution.source, program)
}

/// `program` is the file of `source`, or one that was generated from it.
fn route_rust(workspace: &Workspace, source: &Source, program: PathBuf) -> Result<Route> {
    let path = source.path().context("a command has no source to build")?;
    let is_own_target = !matches!(source, Source::File(_));
    let text = files::read_text(path)?;
    let mut bin = SideBin { source: program, shown: source.name(), dev_dependencies: Vec::new() };
    if let Source::Example { .. } = source {
        bin.dev_dependencies = side_package::dev_dependencies_for(workspace.cargo()?, &text);
    }
    let needs = |package: &CargoPackage| is_own_target || side_package::is_needed(package, &text);
    Ok(match &workspace.cargo {
        Some(package) if needs(package) => Route::SideBin(bin),
        Some(_) => Route::Compiler(bin.source),
        None => match CargoPackage::around(path).ok().flatten().filter(needs) {
            Some(package) => Route::OtherPackage(Box::new(package), bin),
            None => Route::Compiler(bin.source),
        },
    })
}
