//! The regression run: judging many problems, and comparing each case with its snapshot.

pub mod changes;
mod findings;
mod orphans;
mod record;

pub use findings::{Broken, Finding, Findings, State};
pub use record::file_text;

use crate::build::CompileError;
use crate::judge::{self, Attempt, Outcome, Prepared, Ready};
use crate::problem::Problem;
use crate::problem::cases::{self, Case};
use crate::problem::config::Config;
use crate::solution::Solution;
use crate::workspace::{ProblemPaths, Workspace};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use changes::{Changes, Check};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Options {
    /// Write new and changed snapshots, and delete orphaned ones.
    pub accept: bool,
    /// No snapshot may be missing or orphaned.
    pub strict: bool,
    pub only_changed: bool,
    pub jobs: usize,
}

pub enum Event<'a> {
    Warning(String),
    Building { problems: usize },
    Compiling(&'a str),
    Judging { cases: usize },
    Checked { finding: &'a Finding, case: &'a Case, outcome: &'a Outcome },
    Broken(&'a Broken),
}

pub type Observer<'a> = &'a mut dyn FnMut(Event) -> Result<()>;

/// Takes the problems that are marked `unsolved` out of a whole-workspace run, and returns their
/// names. One whose settings cannot be read stays, so that its fault is reported.
pub fn take_unsolved(problems: &mut Vec<ProblemPaths>) -> Vec<String> {
    let is_unsolved = |problem: &mut ProblemPaths| {
        Config::load(&problem.samples).is_ok_and(|config| config.unsolved == Some(true))
    };
    problems.extract_if(.., is_unsolved).map(|problem| problem.name).collect()
}

/// Checks the problems that `names` stand for, or with no names the whole workspace.
pub fn run(
    workspace: &Workspace,
    names: &[String],
    options: Options,
    observer: Observer,
) -> Result<Findings> {
    let mut run = Run { workspace, options, observer, findings: Findings::default() };
    let mut problems = workspace.select(names)?;
    let mut suspects = Vec::new();
    if names.is_empty() {
        run.findings.unsolved = take_unsolved(&mut problems);
        let mut folders = workspace.orphaned_samples();
        folders.extend(problems.extract_if(.., |p| p.source.is_none()).map(|p| p.samples));
        run.look_at_unjudged(&folders, &mut suspects)?;
    }
    let loaded = run.load(&problems, &mut suspects)?;
    ensure!(
        !loaded.is_empty() || !run.findings.broken.is_empty() || !run.findings.unsolved.is_empty(),
        "there are no cases; add one with `ojkit add-case PROBLEM`"
    );
    run.findings.orphans = orphans::confirm(workspace, suspects);
    let (mut changes, passed) = run.judge(&loaded)?;
    if options.accept {
        for orphan in &run.findings.orphans {
            std::fs::remove_file(orphan)
                .with_context(|| format!("cannot delete {}", files::shown(orphan)))?;
        }
        changes.reread_snapshots();
    }
    run.findings.unchanged = std::mem::take(&mut changes.unchanged);
    changes.after_run(passed);
    Ok(run.findings)
}

struct Run<'a> {
    workspace: &'a Workspace,
    options: Options,
    observer: Observer<'a>,
    findings: Findings,
}

impl Run<'_> {
    /// Folders of samples with no solution are not judged, but their snapshots can be orphaned too.
    fn look_at_unjudged(&mut self, folders: &[PathBuf], suspects: &mut Vec<PathBuf>) -> Result<()> {
        if folders.is_empty() {
            return Ok(());
        }
        let listed = self.workspace.problems().iter().filter(|p| p.source.is_some());
        let linked: HashSet<_> = listed.flat_map(|p| p.samples.canonicalize()).collect();
        for folder in folders {
            if folder.canonicalize().is_ok_and(|real| linked.contains(&real)) {
                continue;
            }
            (self.observer)(Event::Warning(why_unjudged(self.workspace, folder)))?;
            if let Ok(found) = cases::find(folder) {
                suspects.extend(orphans::suspects(folder, &found.all));
            }
        }
        Ok(())
    }

    fn load(
        &mut self,
        problems: &[ProblemPaths],
        suspects: &mut Vec<PathBuf>,
    ) -> Result<Vec<(Problem, Solution)>> {
        let mut loaded = Vec::new();
        for paths in problems {
            let problem = match paths.load() {
                Ok(problem) => problem,
                Err(error) => {
                    self.add_broken(&paths.name, &format!("{error:#}"), None)?;
                    continue;
                }
            };
            suspects.extend(orphans::suspects(&problem.samples, &problem.cases));
            match problem.default_solution() {
                _ if problem.cases.is_empty() => {
                    (self.observer)(Event::Warning(format!("{} has no cases", problem.name)))?
                }
                Ok(solution) => loaded.push((problem, solution)),
                Err(error) => self.add_broken(&paths.name, &format!("{error:#}"), None)?,
            }
        }
        Ok(loaded)
    }

    fn add_broken(&mut self, problem: &str, why: &str, diagnostics: Option<String>) -> Result<()> {
        let broken = Broken { problem: problem.into(), why: text::visible_lines(why), diagnostics };
        (self.observer)(Event::Broken(&broken))?;
        self.findings.broken.push(broken);
        Ok(())
    }

    /// Also returns, for each problem that was judged, whether it passed.
    fn judge(&mut self, loaded: &[(Problem, Solution)]) -> Result<(Changes, Vec<bool>)> {
        let (workspace, Options { accept, strict, only_changed, jobs }) =
            (self.workspace, self.options);
        let options = judge::Options { jobs, ..Default::default() };
        let attempts: Vec<_> =
            loaded.iter().map(|(problem, solution)| Attempt { problem, solution }).collect();
        (self.observer)(Event::Building { problems: attempts.len() })?;
        let mut prepared =
            judge::prepare(workspace, &attempts, &options, &mut |event| match event {
                judge::Event::Compiling(name) => (self.observer)(Event::Compiling(name)),
                _ => Ok(()),
            })?;
        let check = Check::Snapshots { complete: accept || strict };
        let changes = Changes::before_run(workspace, check, &mut prepared, only_changed);

        let ready = prepared.iter().flat_map(|prepared| &prepared.ready);
        (self.observer)(Event::Judging { cases: ready.map(|r| r.problem.cases.len()).sum() })?;
        let mut passed = vec![true; prepared.len()];
        judge::run(workspace, &prepared, &options, &mut |event| match event {
            judge::Event::Warning(text) => (self.observer)(Event::Warning(text.into())),
            judge::Event::Case { index, ready, case, outcome, .. } => {
                let finding = compare(ready, case, outcome, self.options)?;
                passed[index] &= finding.passed;
                (self.observer)(Event::Checked { finding: &finding, case, outcome })?;
                self.findings.cases.push(finding);
                Ok(())
            }
            judge::Event::Finished { index, result } => {
                let Some(why) = result.why_not_judged() else { return Ok(()) };
                passed[index] = false;
                self.add_broken(&result.name, why, diagnostics(&prepared[index]))
            }
            _ => Ok(()),
        })?;
        Ok((changes, passed))
    }
}

fn why_unjudged(workspace: &Workspace, folder: &Path) -> String {
    let (name, shown) = (files::file_name(folder), files::shown(folder));
    let Some(cargo) = &workspace.cargo else { return format!("{shown} has no solution") };
    if cargo.package.targets.iter().any(|target| target.is_bin() && target.name == name) {
        format!("{shown} is not judged, since its bin has `required-features`")
    } else {
        format!("{shown} belongs to no bin")
    }
}

fn diagnostics(prepared: &Prepared) -> Option<String> {
    let error = prepared.ready.as_ref().err()?.downcast_ref::<CompileError>()?;
    Some(error.diagnostics.clone())
}

/// Compares one run with its snapshot, and writes the snapshot if the options say so.
fn compare(ready: &Ready, case: &Case, outcome: &Outcome, options: Options) -> Result<Finding> {
    let path = record::path(&ready.problem.samples, &case.name);
    let record = record::of_run(case, outcome, &ready.rules)?;
    let stored = record::read(&path);
    let state = match (&record, &stored) {
        (None, _) => State::Failed,
        (Some(record), Ok(Some(stored))) if record == stored => State::Same,
        (Some(record), _) if options.accept => {
            record::write(&path, record)?;
            State::Accepted
        }
        (Some(_), Ok(None)) => State::Missing,
        (Some(_), _) => State::Changed,
    };
    // Until a case gets its snapshot, its answer or its interactor is check enough.
    let is_judged = case.answer.is_some() || outcome.is_transcript;
    let passed = match state {
        State::Same | State::Accepted => true,
        State::Missing => is_judged && !options.strict,
        State::Changed | State::Failed => false,
    };
    let (stored, damage) = match stored {
        _ if state != State::Changed => (None, None),
        Ok(stored) => (stored, None),
        Err(error) => (None, Some(text::visible(format!("{error:#}")))),
    };
    Ok(Finding {
        problem: ready.problem.name.clone(),
        name: case.name.clone(),
        verdict: outcome.verdict,
        message: outcome.message.clone(),
        wall: outcome.ending.usage.wall,
        snapshot: path,
        record,
        stored,
        damage,
        state,
        passed,
    })
}
