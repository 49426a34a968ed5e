//! The regression run: judging many problems, and comparing each case with its snapshot.

mod findings;
mod orphans;
mod paths;
mod record;

pub use findings::{Broken, Finding, Findings, State};
pub use record::file_text;

use crate::judge::{self, Attempt, Outcome, Ready};
use crate::problem::Problem;
use crate::problem::cases::{self, Case};
use crate::problem::config::Config;
use crate::scaffold::set::mark_solved;
use crate::solution::Solution;
use crate::test::{self, Check, Tested};
use crate::workspace::{Draft, ProblemPaths, Workspace};
use crate::{files, text};
use anyhow::{Result, ensure};
use paths::MachinePaths;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy)]
pub struct Options {
    /// Write new and changed snapshots, and delete orphaned ones.
    pub accept: bool,
    /// Accept also a crash on a case with no answer.
    pub pins_crashes: bool,
    /// No solution may be missing, and no snapshot missing or orphaned.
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

pub fn is_in_ci() -> bool {
    std::env::var("CI").is_ok_and(|value| !["", "0", "false"].contains(&&*value))
}

/// Takes the problems that are marked `unsolved` out of a whole-workspace run, and returns their
/// names. One whose settings cannot be read stays, so that its fault is reported.
pub fn take_unsolved(problems: &mut Vec<ProblemPaths>) -> Vec<String> {
    let unsolved = problems.extract_if(.., |problem| is_unsolved(&problem.samples));
    unsolved.map(|problem| problem.name).collect()
}

fn is_unsolved(samples: &Path) -> bool {
    Config::load(samples).is_ok_and(|config| config.unsolved == Some(true))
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
    let attempts = loaded.iter().map(|(problem, solution)| Attempt { problem, solution });
    let attempts = Vec::from_iter(attempts);
    let (mut tested, passed) = run.judge(&attempts)?;
    if options.accept {
        run.delete_orphans()?;
        run.mark_solved(&loaded)?;
        tested.reread_snapshots();
    }
    tested.remember(&passed);
    run.findings.unchanged = tested.unchanged;
    Ok(run.findings)
}

struct Run<'a> {
    workspace: &'a Workspace,
    options: Options,
    observer: Observer<'a>,
    findings: Findings,
}

impl Run<'_> {
    /// Folders of samples with no solution are not judged, which a strict run does not let pass.
    /// Their snapshots can be orphaned too.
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
            let found = cases::find(folder);
            if let Ok(found) = &found {
                suspects.extend(orphans::suspects(folder, &found.all));
            }
            let is_problem = !found.is_ok_and(|found| found.all.is_empty());
            let (name, why) = (files::file_name(folder), why_unjudged(self.workspace, folder));
            let is_left_out = is_unsolved(folder) || needs_features(self.workspace, &name);
            if self.options.strict && is_problem && !is_left_out {
                let why = format!("{why}; add its solution, or set `unsolved = true`");
                self.add_broken(&name, &why, None)?;
            } else {
                (self.observer)(Event::Warning(why))?;
            }
        }
        Ok(())
    }

    fn delete_orphans(&mut self) -> Result<()> {
        let mut draft = Draft::locking(&self.workspace.root)?;
        // Cases may have come, and problems gone, while the run lasted.
        let suspects = std::mem::take(&mut self.findings.orphans);
        self.findings.orphans = orphans::confirm(self.workspace, suspects);
        for orphan in &self.findings.orphans {
            draft.delete(orphan)?;
        }
        draft.keep()
    }

    fn mark_solved(&mut self, loaded: &[(Problem, Solution)]) -> Result<()> {
        let Findings { cases, broken, solved, .. } = &mut self.findings;
        let mut failed: HashSet<_> = broken.iter().map(|broken| &broken.problem).collect();
        failed.extend(cases.iter().filter(|case| !case.passed).map(|case| &case.problem));
        for (problem, solution) in loaded {
            if !failed.contains(&problem.name) && mark_solved(self.workspace, problem, solution)? {
                solved.push(problem.name.clone());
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
    fn judge<'a>(&mut self, attempts: &'a [Attempt<'a>]) -> Result<(Tested<'a>, Vec<bool>)> {
        let (workspace, Options { accept, strict, only_changed, jobs, .. }) =
            (self.workspace, self.options);
        let request = test::Request {
            attempts,
            options: judge::Options { jobs, ..Default::default() },
            check: Some(Check::Snapshots { complete: accept || strict }),
            only_changed,
            ..test::Request::default()
        };
        (self.observer)(Event::Building { problems: attempts.len() })?;
        let paths = MachinePaths::of(workspace);
        let mut passed = vec![true; attempts.len()];
        let tested = test::run(workspace, &request, &mut |event| match event {
            judge::Event::Compiling(name) => (self.observer)(Event::Compiling(name)),
            judge::Event::Judging { cases } => (self.observer)(Event::Judging { cases }),
            judge::Event::Warning(text) => (self.observer)(Event::Warning(text.into())),
            judge::Event::Case { index, ready, case, outcome, .. } => {
                let finding = compare(workspace, &paths, ready, case, outcome, self.options)?;
                passed[index] &= finding.passed;
                (self.observer)(Event::Checked { finding: &finding, case, outcome })?;
                self.findings.cases.push(finding);
                Ok(())
            }
            judge::Event::Finished { index, result } => {
                let Some(why) = result.why_not_judged() else { return Ok(()) };
                passed[index] = false;
                self.add_broken(&result.name, why, result.diagnostics.clone())
            }
            _ => Ok(()),
        })?;
        Ok((tested, passed))
    }
}

fn why_unjudged(workspace: &Workspace, folder: &Path) -> String {
    let shown = files::shown(folder);
    if workspace.cargo.is_none() {
        format!("{shown} has no solution")
    } else if needs_features(workspace, &files::file_name(folder)) {
        format!("{shown} is not judged, since its bin has `required-features`")
    } else {
        format!("{shown} belongs to no bin")
    }
}

/// Whether a bin that is no problem has this name, and its file.
fn needs_features(workspace: &Workspace, name: &str) -> bool {
    let mut targets = workspace.cargo.iter().flat_map(|cargo| &cargo.package.targets);
    targets.any(|target| target.is_bin() && target.name == name && target.src_path.exists())
}

/// Compares one run with its snapshot, and writes the snapshot if the options say so.
fn compare(
    workspace: &Workspace,
    paths: &MachinePaths,
    ready: &Ready,
    case: &Case,
    outcome: &Outcome,
    options: Options,
) -> Result<Finding> {
    let path = crate::problem::snapshot_path(&ready.problem.samples, &case.name);
    let mut record = record::of_run(case, outcome, &ready.rules, paths)?;
    let stored = record::read(&path);
    let is_pinned = stored.as_ref().is_ok_and(|stored| *stored == record);
    if !outcome.verdict.passes() && !is_pinned && !options.pins_crashes {
        record = None;
    }
    let state = match (&record, &stored) {
        (None, _) => State::Failed,
        (Some(_), _) if is_pinned => State::Same,
        (Some(record), _) if options.accept => {
            let mut draft = workspace.draft_for(&ready.problem.samples)?;
            ensure!(case.input.exists(), "{} was moved meanwhile", files::shown(&case.input));
            draft.replace(&path, record::file_text(record).as_bytes())?;
            draft.keep()?;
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
