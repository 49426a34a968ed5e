//! The largest inputs: a handful of extreme shapes, for overflow, time, memory and stack.

mod inputs;

use super::{LargeInputs, Request};
use crate::engine::build;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::generator::HelperFailure;
use crate::engine::judge::large::{Large, LargeRun};
use crate::engine::judge::overflow::{self, CheckedBuild};
use crate::engine::judge::{Outcome, Ready, Rules, Runner, Verdict, pool};
use crate::model::note::{Fix, Note};
use crate::model::problem::cases::Case;
use crate::model::profile::COMMON_STACK_MIB;
use crate::model::workspace::Workspace;
use crate::os::text::Hash;
use crate::os::{files, interrupt};
use anyhow::Result;
use inputs::Inputs;
use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// A record of the last run, with what that was a run of.
type Record = (Option<u64>, Vec<LargeRun>);

/// Whatever keeps the inputs from being made is a note of the result, and no error.
pub fn run(
    workspace: &Workspace,
    request: &Request,
    ready: &Ready,
    observer: Observer,
) -> Result<Large> {
    let mut large = Large { time_limit: ready.rules.limits.cpu, ..Large::default() };
    let result = try_inputs(workspace, request, ready, &mut large, observer);
    interrupt::check()?;
    if let Err(error) = result {
        large.notes.push(Note::of_error(&error.context("the largest inputs were not all tried")));
    }
    Ok(large)
}

fn try_inputs(
    workspace: &Workspace,
    request: &Request,
    ready: &Ready,
    large: &mut Large,
    observer: Observer,
) -> Result<()> {
    let problem = ready.problem;
    let Some(mut inputs) = Inputs::find(workspace, ready)? else {
        let text = format!("no large input was tried, since {} has no description", problem.name);
        large
            .notes
            .push(Note::warning(text).with_fix(Fix::Describe { problem: problem.name.clone() }));
        return Ok(());
    };
    observer(Event::Stage(Stage::TryingLarge { done: 0 }));
    (large.is_from_generator, large.doubts) = (inputs.is_from_generator(), inputs.doubts(problem));

    let folder = workspace.cache.join("large").join(format!(
        "{}-{}",
        problem.name,
        Hash::of_path(&problem.samples)
    ));
    let (record, state) = (folder.join("last.json"), state(ready, &inputs));
    let (recorded, runs): Record = files::read_cache(&record);
    if request.large == LargeInputs::Reused && state.is_some() && recorded == state {
        large.runs = runs;
        return Ok(());
    }
    let _ = std::fs::remove_dir_all(&folder);
    large.notes.extend(inputs.plan()?);
    let mut rules = ready.rules.clone();
    rules.checker = None;
    let checked =
        ready.checked.as_ref().map(|it| it.as_ref().map_err(build::repeated)).transpose()?;
    let checked = checked.filter(|_| overflow::needs_check(&problem.config, &ready.build));
    let checked = checked.map(|checked| CheckedBuild::new(checked.built.clone(), &rules));
    let trial = Trial { ready, rules, checked, folder, seen: Mutex::default() };
    let work = |runner: &mut Runner, number: u64| {
        let Some((name, input)) = inputs.make(runner, number)? else { return Ok(None) };
        let run = trial.judge(runner, name, &input)?;
        Ok(run.map(|run| LargeRun {
            seed: (!inputs.is_from_generator()).then_some(number + 1),
            ..run
        }))
    };
    pool::run(request.options.jobs, inputs.count(), work, |number, run| {
        large.runs.extend(run);
        observer(Event::Stage(Stage::TryingLarge { done: number as usize + 1 }));
        Ok(if large.failure().is_some() { Break(()) } else { Continue(()) })
    })
    .map_err(|error| trial.with_input_kept(error))?;
    anyhow::ensure!(!large.runs.is_empty(), "the generator fails on each of them");
    large.notes.extend(inputs.falls_short(large));
    interrupt::check()?;
    // A cache that cannot be written must not fail the run.
    let _ = files::replace(&record, serde_json::to_vec(&(state, &large.runs))?);
    Ok(())
}

/// All that the verdicts depend on. `None` if some of it is unknown.
fn state(ready: &Ready, inputs: &Inputs) -> Option<u64> {
    let mut config = ready.problem.config.clone();
    config.unsolved = None;
    let mut hashes = vec![super::history::tool()?, ready.built.hash?, inputs.hash()?];
    for checked in ready.checked.iter().flatten() {
        hashes.push(checked.built.hash?);
    }
    if let Some(interactor) = &ready.rules.interactor {
        hashes.push(interactor.built.hash?);
    }
    let start = Hash::of(format!("{:?}{}", ready.build, config.to_toml().ok()?));
    Some(hashes.into_iter().fold(start, Hash::and).0)
}

struct Trial<'a> {
    ready: &'a Ready<'a>,
    /// With no checker, since there is no answer.
    rules: Rules,
    checked: Option<CheckedBuild>,
    folder: PathBuf,
    /// Several shapes may come to the same input.
    seen: Mutex<HashSet<Hash>>,
}

impl Trial<'_> {
    /// `None` for an input that has run already.
    fn judge(&self, runner: &mut Runner, name: String, input: &Path) -> Result<Option<LargeRun>> {
        let hash = files::hash(input)?;
        if !self.seen.lock().unwrap().insert(hash) {
            return Ok(None);
        }
        let case = Case::unnamed(input, None);
        let (mut outcome, needs_stack) = self.run_solution(runner, &case)?;
        if outcome.verdict == Verdict::JudgeError {
            let input = std::fs::read(input).ok();
            return Err(HelperFailure { message: outcome.message, input }.into());
        }
        if let (Some(checked), None) = (&self.checked, outcome.execution.exceeded)
            && let Some(panic) = checked.new_panic(runner, &case, &outcome)?
        {
            outcome.verdict = Verdict::RuntimeError;
            outcome.message = format!("with overflow checks it {panic}");
        }
        let kept = (!outcome.verdict.passes()).then(|| self.folder.join(format!("{name}.in")));
        if let Some(path) = &kept {
            files::replace(path, std::fs::read(input)?)?;
        }
        Ok(Some(LargeRun {
            name,
            seed: None,
            bytes: files::size(input),
            verdict: outcome.verdict,
            usage: outcome.execution.usage,
            message: outcome.message,
            needs_stack,
            input: kept,
        }))
    }

    /// Where the judge's stack is not known, it also tells whether a common one is too small.
    fn run_solution(&self, runner: &mut Runner, case: &Case) -> Result<(Outcome, bool)> {
        let program = &self.ready.built.program;
        if program.stack_mib.is_none() {
            let mut on_common_stack = program.clone();
            on_common_stack.stack_mib = Some(COMMON_STACK_MIB);
            let outcome = runner.judge(&on_common_stack, &self.rules, case)?;
            if !outcome.may_lack_stack() {
                return Ok((outcome, false));
            }
        }
        let outcome = runner.judge(program, &self.rules, case)?;
        let needs_stack = program.stack_mib.is_none() && outcome.verdict.passes();
        Ok((outcome, needs_stack))
    }

    fn with_input_kept(&self, error: anyhow::Error) -> anyhow::Error {
        let input = error.downcast_ref::<HelperFailure>().and_then(|failed| failed.input.as_ref());
        let path = self.folder.join("unjudged.in");
        match input.map(|input| files::replace(&path, input)) {
            Some(Ok(())) => anyhow::anyhow!("{error}\nIts input is in {}", files::shown(&path)),
            _ => error,
        }
    }
}
