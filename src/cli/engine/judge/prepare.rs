//! The first half of judging: building the programs of many attempts at once.

use super::overflow::CheckedBuild;
use super::{Attempt, Options, Rules};
use crate::engine::build::{self, Built, CompileError, wanted_crates};
use crate::engine::event::{Event, Observer};
use crate::model::note::{Note, Place};
use crate::model::problem::Problem;
use crate::model::profile::{Profile, Profiles};
use crate::model::workspace::Workspace;
use crate::os::{files, interrupt};
use crate::rust::mixed_io;
use anyhow::{Context, Result, ensure};

/// An attempt whose solution, checker and interactor are built.
pub struct Ready<'a> {
    pub problem: &'a Problem,
    pub built: Built,
    /// How it was built.
    pub build: build::Options,
    /// Once it is asked for.
    pub checked: Option<Result<CheckedBuild>>,
    pub rules: Rules,
    /// It seems to read through our library, which can tell how far it got.
    pub(super) can_be_traced: bool,
    /// About its cases, its settings and its source.
    pub(super) warnings: Vec<Note>,
}

pub struct Prepared<'a> {
    pub attempt: &'a Attempt<'a>,
    pub ready: Result<Ready<'a>>,
}

pub fn prepare<'a>(
    workspace: &Workspace,
    attempts: &'a [Attempt<'a>],
    options: &Options,
    observer: Observer,
) -> Result<Vec<Prepared<'a>>> {
    let profiles = Profiles::load(Some(&workspace.root))?;
    let mut ways = Vec::new();
    for Attempt { problem, .. } in attempts {
        let profile =
            options.profile.clone().map_or_else(|| profiles.of_problem(&problem.config), Ok);
        ways.push(profile.map(|profile| (options.build.for_judge(&profile), profile)));
    }
    let mut orders = Vec::new();
    for (attempt, way) in attempts.iter().zip(&ways) {
        orders.extend(way.iter().map(|(way, _)| (&attempt.solution, way)));
    }
    let mut builds = build::build_all(workspace, &orders, observer)?.into_iter();
    let (mut all, mut last_diagnostics) = (Vec::new(), String::new());
    for (attempt, way) in attempts.iter().zip(ways) {
        let ready = way.and_then(|(way, profile)| {
            let mut built = builds.next().context("nothing was built")?;
            if let (Some(package), Some(_)) =
                (&workspace.cargo, attempt.solution.source.rust_file())
            {
                built =
                    built.map_err(|it| wanted_crates::explain(it, package, &profiles, &profile));
            }
            make_ready(workspace, attempt, built?, way, &profile, options)
        });
        let diagnostics = match &ready {
            Ok(ready) => &ready.built.warnings,
            Err(error) => error.downcast_ref::<CompileError>().map_or("", |e| &e.diagnostics),
        };
        // A library that does not compile gives every solution the same errors.
        if !diagnostics.is_empty() && diagnostics != last_diagnostics {
            observer(Event::Diagnostics { text: diagnostics, are_errors: ready.is_err() });
            last_diagnostics = diagnostics.into();
        }
        interrupt::check()?;
        all.push(Prepared { attempt, ready });
    }
    Ok(all)
}

fn make_ready<'a>(
    workspace: &Workspace,
    Attempt { problem, solution }: &Attempt<'a>,
    mut built: Built,
    build: build::Options,
    profile: &Profile,
    options: &Options,
) -> Result<Ready<'a>> {
    if let Some(folder) = &options.folder {
        built.program = built.program.moved_to(folder);
    }
    // Other builds get RUST_BACKTRACE=0, since a backtrace's memory could turn a panic into an MLE.
    if let (build::Mode::Debug, Some(style)) =
        (options.build.mode, std::env::var_os("RUST_BACKTRACE"))
    {
        built.program = built.program.env("RUST_BACKTRACE", style);
    }
    let rules = Rules::new(workspace, problem, options.build.mode)?;
    ensure!(
        !problem.cases.is_empty() || options.allows_no_case,
        "no cases in {}; a case is NAME.in with NAME.out or NAME.ans",
        files::shown(&problem.samples)
    );
    let mut warnings = problem.unjudged_files.clone();
    warnings.extend_from_slice(&rules.warnings);
    let mut can_be_traced = false;
    if let Some(path) = solution.source.rust_file() {
        let text = files::read_text(path).unwrap_or_default();
        can_be_traced = text.contains("ojkit");
        let package = workspace.cargo.as_ref();
        warnings.extend(package.and_then(|it| wanted_crates::other_versions(it, profile, &text)));
        for mix in mixed_io::find(&[&text]) {
            warnings
                .push(Note::warning(mix.message).at(Place { file: path.into(), line: mix.line }));
        }
    }
    Ok(Ready { problem, built, build, checked: None, rules, can_be_traced, warnings })
}
