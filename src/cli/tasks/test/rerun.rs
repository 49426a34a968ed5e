//! The second run of a Rust solution, with overflow checks: on the cases that passed, to fail
//! those that overflow, and on the first that failed, to tell why.

use super::{MAX_EXPLAINED, Request};
use crate::engine::build;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::judge::overflow::{self, CheckedBuild};
use crate::engine::judge::results::{CaseResult, ProblemResult};
use crate::engine::judge::{Prepared, Ready, Rerun, Runner, Verdict, pool, trace};
use crate::model::note::Note;
use crate::model::workspace::Workspace;
use crate::os::interrupt;
use crate::os::text::visible;
use anyhow::{Context, Result};
use std::ops::ControlFlow;

/// One case to run again. Both numbers are indices.
struct Step {
    attempt: usize,
    case: usize,
}

/// With no `results` yet, it builds for each attempt that is checked for overflow.
pub fn build(
    workspace: &Workspace,
    request: &Request,
    prepared: &mut [Prepared],
    results: &[ProblemResult],
    observer: Observer,
) -> Result<()> {
    let mut wanted = Vec::from_iter(steps(request, prepared, results).iter().map(|at| at.attempt));
    for at in (0..prepared.len()).filter(|&at| is_checked(request, &prepared[at])) {
        // With no case, only the largest inputs need it.
        if results.get(at).is_none_or(|result| result.cases.is_empty()) {
            wanted.push(at);
        }
    }
    wanted.sort();
    let (mut orders, mut places) = (Vec::new(), Vec::new());
    for (index, Prepared { attempt, ready }) in prepared.iter_mut().enumerate() {
        if let Ok(ready) = ready
            && ready.checked.is_none()
            && wanted.binary_search(&index).is_ok()
        {
            let options = overflow::build_options(&ready.problem.config, &ready.build);
            let solution = request.written(attempt);
            orders.push((solution, trace::turned_on(workspace, options)));
            places.push(ready);
        }
    }
    if orders.is_empty() {
        return Ok(());
    }
    observer(Event::Stage(Stage::CheckingOverflow));
    let orders = Vec::from_iter(orders.iter().map(|(solution, options)| (*solution, options)));
    for (ready, built) in places.into_iter().zip(build::build_all(workspace, &orders, &mut |_| {})?)
    {
        let built = built.context("cannot build it with overflow checks");
        ready.checked = Some(built.map(|built| CheckedBuild::new(built, &ready.rules)));
    }
    Ok(())
}

fn is_rust(request: &Request, prepared: &Prepared) -> bool {
    request.written(prepared.attempt).source.rust_file().is_some()
}

fn is_checked(request: &Request, prepared: &Prepared) -> bool {
    let Ok(ready) = &prepared.ready else { return false };
    request.checks_overflow
        && is_rust(request, prepared)
        && overflow::needs_check(&ready.problem.config, &ready.build)
}

fn steps(request: &Request, prepared: &[Prepared], results: &[ProblemResult]) -> Vec<Step> {
    let (mut steps, mut explained) = (Vec::new(), 0);
    for (attempt, (prepared, result)) in prepared.iter().zip(results).enumerate() {
        if result.error.is_some() || !is_rust(request, prepared) {
            continue;
        }
        let is_checked = is_checked(request, prepared);
        // An overflow is a common cause of an endless loop, too.
        let is_telling = |case: &CaseResult| {
            case.is_worth_a_rerun() || (is_checked && case.verdict == Verdict::TimeLimit)
        };
        let mut to_explain = None;
        if request.options.explains_failures && (explained < MAX_EXPLAINED || request.isolates) {
            to_explain = result.cases.iter().position(is_telling);
            explained += usize::from(to_explain.is_some());
        }
        for (case, judged) in result.cases.iter().enumerate() {
            if Some(case) == to_explain || (is_checked && judged.verdict.passes()) {
                steps.push(Step { attempt, case });
            }
        }
    }
    steps
}

enum Finding {
    Nothing,
    Found(Box<Rerun>),
    /// Why the run with checks did not reach its end.
    Unfinished(String),
}

/// What it found, for each attempt.
pub fn run(
    request: &Request,
    prepared: &[Prepared],
    results: &mut [ProblemResult],
    observer: Observer,
) -> Result<Vec<Vec<Rerun>>> {
    let steps = steps(request, prepared, results);
    let ready = |step: &Step| prepared[step.attempt].ready.as_ref().ok().context("it is not built");
    let work = |runner: &mut Runner, number: u64| {
        let step = &steps[number as usize];
        let finding = run_case(runner, ready(step)?, step.case, &results[step.attempt]);
        interrupt::check()?;
        Ok(finding)
    };
    let mut all = Vec::new();
    pool::run(request.options.jobs, steps.len() as u64, work, |_, finding| {
        all.push(finding);
        Ok(ControlFlow::Continue(()))
    })?;

    let mut reruns = Vec::from_iter(results.iter().map(|_| Vec::new()));
    for (step, finding) in steps.iter().zip(all) {
        let result = &mut results[step.attempt];
        match finding {
            _ if result.error.is_some() => {}
            Ok(Finding::Nothing) => {}
            Ok(Finding::Found(rerun)) => {
                if let (true, Some(panic)) = (rerun.fails_case, &rerun.panic) {
                    let message = format!("with overflow checks it {panic}");
                    result.fail_case(step.case, message, &ready(step)?.rules);
                }
                reruns[step.attempt].push(*rerun);
            }
            Ok(Finding::Unfinished(why)) => {
                let [problem, case] = [&result.name, &result.cases[step.case].name].map(visible);
                let text =
                    format!("{problem}/{case} was not checked for overflow to its end: {why}");
                observer(Event::Note(Note::warning(text)));
            }
            Err(error) => {
                result.fail(&error);
                let text = result.diagnostics.as_deref().unwrap_or("");
                observer(Event::Diagnostics { text, are_errors: true });
                observer(Event::Finished(result));
            }
        }
    }
    Ok(reruns)
}

fn run_case(
    runner: &mut Runner,
    ready: &Ready,
    index: usize,
    result: &ProblemResult,
) -> Result<Finding> {
    let (case, judged) = (&ready.problem.cases[index], &result.cases[index]);
    let checked = match ready.checked.as_ref().context("it is not built")? {
        Ok(checked) => checked,
        Err(error) => return Err(build::repeated(error)),
    };
    let fails_case = judged.verdict.passes();
    let (outcome, input) = match judged.verdict {
        _ if fails_case => (checked.run(runner, case)?, None),
        Verdict::TimeLimit => (runner.judge(checked.program(), &ready.rules, case)?, None),
        _ => trace::run(runner, checked, case)?,
    };
    let mut panic = None;
    if overflow::has_new_panic(&outcome, judged.verdict, &judged.stderr) {
        panic = Some(checked.explain(runner, case, &outcome.execution.stderr)?);
    }
    if panic.is_some() || input.is_some() {
        let rerun = Rerun { case: case.name.clone(), panic, fails_case, input, test: None };
        return Ok(Finding::Found(Box::new(rerun)));
    }
    if fails_case && outcome.execution.exceeded.is_some() {
        return Ok(Finding::Unfinished(outcome.message));
    }
    Ok(Finding::Nothing)
}
