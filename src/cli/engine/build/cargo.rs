//! Building with cargo, and checking by content that it reused nothing stale.

use super::records::BuildRecords;
use super::units::{self, Finder, Unit};
use super::{Built, CompileError, Mode, Options, wrapper};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::workspace::cargo::{self, CargoPackage};
use crate::os::process::{Program, tool};
use crate::os::text::{self, Hash};
use crate::os::{files, interrupt};
use anyhow::{Context, Result, bail};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, PackageId};
use std::collections::HashMap;
use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;

/// Stale outputs are deleted one by one first, and only then with their whole package.
const ATTEMPTS_BEFORE_CLEANING: usize = 2;
/// Enough for a backtrace to name lines.
const LINE_TABLES: &str = "debug='line-tables-only'";
const ASSERTIONS: &str = "debug-assertions=true";

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Target {
    is_example: bool,
    name: String,
}

impl Target {
    pub fn bin(name: &str) -> Target {
        Target { is_example: false, name: name.into() }
    }

    pub fn example(name: &str) -> Target {
        Target { is_example: true, name: name.into() }
    }

    fn of(target: &cargo_metadata::Target) -> Option<Target> {
        let is_program = target.is_bin() || target.is_example();
        is_program.then(|| Target { is_example: target.is_example(), name: target.name.clone() })
    }
}

/// What one run of cargo said. The key `None` stands for all libraries.
#[derive(Default)]
struct Run {
    units: Vec<Unit>,
    executables: HashMap<Target, PathBuf>,
    warnings: HashMap<Option<Target>, String>,
    errors: HashMap<Option<Target>, String>,
    stderr: String,
}

struct Cargo<'a> {
    package: &'a CargoPackage,
    side_package: Option<&'a Path>,
    options: &'a Options,
}

/// Builds targets of `package`, or of the package in the folder `side_package` that shares its
/// target folder.
pub fn build(
    package: &CargoPackage,
    side_package: Option<&Path>,
    targets: &[Target],
    options: &Options,
    observer: Observer,
) -> Result<Vec<Result<Built>>> {
    // Held until the executables are set aside, since another package may use the same names.
    let _lock = files::lock(&package.cache().join("build.lock"))?;
    let cargo = Cargo { package, side_package, options };
    let (mut run, hashes) = cargo.run_until_current(targets, observer)?;
    let folder = Arc::new(files::temporary_folder(&package.cache())?);
    let mut all = Vec::new();
    for target in targets {
        let key = Some(target.clone());
        let Some(executable) = run.executables.get(target) else {
            let diagnostics = run.errors.get(&key).or(run.errors.get(&None)).unwrap_or(&run.stderr);
            let (name, diagnostics) = (target.name.clone(), diagnostics.clone());
            all.push(Err(CompileError { name, diagnostics, messages: Vec::new() }.into()));
            continue;
        };
        let private = set_aside(executable, target, folder.path())?;
        let warnings = [None, key].map(|key| run.warnings.remove(&key).unwrap_or_default());
        all.push(Ok(Built {
            warnings: warnings.concat(),
            executable: Some(executable.clone()),
            _private_folder: Some(folder.clone()),
            ..Built::of(Program::new(private), hashes.get(executable).copied())
        }));
    }
    Ok(all)
}

/// A build replaces an executable and never writes into it, so a link is as good as a copy.
fn set_aside(executable: &Path, target: &Target, folder: &Path) -> Result<PathBuf> {
    let prefix = if target.is_example { "example." } else { "" };
    let private = folder.join(format!("{prefix}{}", files::file_name(executable)));
    if !private.exists() && fs::hard_link(executable, &private).is_err() {
        fs::copy(executable, &private)
            .with_context(|| format!("cannot copy {}", files::shown(executable)))?;
    }
    Ok(private)
}

impl Cargo<'_> {
    fn root(&self) -> &Path {
        self.side_package.unwrap_or(&self.package.root)
    }

    /// Returns the last run, and the hash of each of its outputs.
    fn run_until_current(
        &self,
        targets: &[Target],
        observer: Observer,
    ) -> Result<(Run, HashMap<PathBuf, Hash>)> {
        let Options { mode, features, judge } = self.options;
        let variant = format!("{:?}", (self.root(), mode, features, &judge.cfg));
        let name = format!("{}.json", Hash::of(variant));
        let mut records = BuildRecords::open(self.package.cache().join("records").join(name));
        let base = self.side_package.unwrap_or(&self.package.workspace_root);
        for attempt in 0..ATTEMPTS_BEFORE_CLEANING + 2 {
            let started = SystemTime::now();
            let run = self.run(targets, started, observer)?;
            let mut finder = Finder::new(self.package, base);
            let (mut hashes, mut stale) = (HashMap::new(), Vec::new());
            for unit in &run.units {
                let key = unit.output.to_string_lossy();
                let hash = if unit.reused {
                    records.vouch(&key, &unit.output)
                } else {
                    Some(records.note(&key, &unit.output, finder.sources(unit), started)?)
                };
                match hash {
                    Some(hash) => _ = hashes.insert(unit.output.clone(), hash),
                    None => stale.push(unit),
                }
            }
            records.save()?;
            interrupt::check()?;
            if stale.is_empty() {
                return Ok((run, hashes));
            }
            for unit in stale {
                if attempt < ATTEMPTS_BEFORE_CLEANING {
                    let _ = fs::remove_file(finder.original(unit));
                } else {
                    self.clean(&unit.package)?;
                }
            }
        }
        bail!("cargo keeps an output that may be stale; try again after `cargo clean`")
    }

    fn command(&self, verb: &str) -> Command {
        let mut cargo = cargo::command(&self.package.root);
        cargo.args([verb, "--quiet"]);
        if let Some(folder) = self.side_package {
            cargo.arg("--manifest-path").arg(folder.join("Cargo.toml"));
            cargo.arg("--target-dir").arg(&self.package.target_folder);
        }
        // Profiles of their own, so that switching rebuilds nothing.
        let (profile, own_settings): (_, &[_]) = match self.options.mode {
            Mode::Release => {
                cargo.arg("--release");
                return cargo;
            }
            Mode::OverflowChecks => ("overflow", &["opt-level=2", LINE_TABLES]),
            Mode::Assertions => ("checked-fast", &["opt-level=2", LINE_TABLES, ASSERTIONS]),
            Mode::Debug => ("checked", &["opt-level=0", "debug=2", ASSERTIONS]),
        };
        let checks = ["overflow-checks=true", "strip=false", "lto=false"];
        cargo.arg(format!("--profile={profile}"));
        for setting in ["inherits='release'"].iter().chain(&checks).chain(own_settings) {
            cargo.arg(format!("--config=profile.{profile}.{setting}"));
        }
        cargo
    }

    fn clean(&self, package: &PackageId) -> Result<()> {
        let mut cargo = self.command("clean");
        tool::output(cargo.args(["--package", &package.repr]))?;
        Ok(())
    }

    fn run(&self, targets: &[Target], started: SystemTime, observer: Observer) -> Result<Run> {
        let mut cargo = self.command("build");
        cargo.args(["--keep-going", "--message-format=json-diagnostic-rendered-ansi"]);
        cargo.args(self.package.feature_options());
        cargo.args(self.options.features.iter().map(|name| format!("--features={name}")));
        cargo.envs(self.options.judge.variables.iter().cloned());
        wrapper::install(&mut cargo, &self.options.judge.cfg)?;
        for Target { is_example, name } in targets {
            cargo.arg(format!("--{}={name}", if *is_example { "example" } else { "bin" }));
        }
        let finished = tool::run(&mut cargo, |messages| Run::read(messages, started, observer))?;
        Ok(Run { stderr: text::visible_lines(finished.stderr), ..finished.output })
    }
}

impl Run {
    fn read(messages: impl Read, started: SystemTime, observer: Observer) -> Run {
        let mut run = Run::default();
        let mut package_folders = HashMap::new();
        for message in Message::parse_stream(BufReader::new(messages)).flatten() {
            match message {
                Message::CompilerArtifact(artifact) => {
                    if !artifact.fresh {
                        observer(Event::Stage(Stage::Compiling(&artifact.target.name)));
                    }
                    if units::is_local(&artifact.package_id) {
                        run.units.extend(Unit::of_artifact(&artifact));
                        let folder = PathBuf::from(artifact.manifest_path.with_file_name(""));
                        package_folders.insert(artifact.package_id, folder);
                    }
                    let built = Target::of(&artifact.target).zip(artifact.executable);
                    run.executables.extend(built.map(|(target, path)| (target, path.into())));
                }
                Message::BuildScriptExecuted(script) => {
                    if let Some(folder) = package_folders.get(&script.package_id) {
                        let unit = Unit::of_script_run(&script, folder, started);
                        run.units.extend(unit.output.exists().then_some(unit));
                    }
                }
                Message::CompilerMessage(said) => {
                    let kind = match said.message.level {
                        DiagnosticLevel::Warning => &mut run.warnings,
                        _ => &mut run.errors,
                    };
                    let text = said.message.rendered.unwrap_or(said.message.message);
                    *kind.entry(Target::of(&said.target)).or_default() += &text;
                }
                _ => {}
            }
        }
        run
    }
}
