//! The search for slow inputs: the largest sizes, extreme shapes, then a climb from the slowest.

mod growth;

pub use growth::Growth;

use super::clock::Clock;
use super::keep::KeptInputs;
use super::results::{Report, SlowInput, Timing};
use super::trial::{Found, Tester, Trial};
use super::{Budget, unless_interrupted};
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::generator::plan::Plan;
use crate::engine::generator::survey::{CANNOT_STEER, Layout, survey};
use crate::engine::generator::{candidates, unless_helper_fails};
use crate::engine::judge::{Runner, Verdict, pool};
use crate::model::note::Note;
use crate::os::files;
use anyhow::Result;
use growth::Point;
use std::fs;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

/// The slowest input so far, or the one that failed.
struct Best {
    number: u64,
    plan: Plan,
    trial: Trial,
}

pub fn search(
    tester: &Tester,
    budget: Budget,
    kept_inputs: &KeptInputs,
    report: &mut Report,
    observer: Observer,
) -> Result<Option<Found>> {
    let (clock, mut runner) = (Clock::start(budget.duration), Runner::new()?);
    observer(report.progress());
    let seed = tester.generator_call(1).seed;
    let layout = survey(seed, |call| tester.generate(&mut runner, call), || clock.is_over())?;
    if layout.is_none() {
        observer(Event::Note(Note::info(CANNOT_STEER)));
    }
    let best = climb(tester, layout.as_ref(), budget.count, &clock, report, observer)?;
    report.elapsed = clock.elapsed();
    let Some(Best { number, plan, trial }) = best else { return Ok(None) };
    if trial.fails() {
        kept_inputs.announce_failure(number, &trial, observer);
    }

    let is_about_time = !trial.fails() || trial.outcome.verdict == Verdict::TimeLimit;
    let mut slow_input = SlowInput { shapes: Vec::new(), growth: Growth::default(), kept: None };
    if let Some(layout) = &layout {
        slow_input.shapes = layout.lists.iter().filter_map(|list| plan.describe(list)).collect();
        slow_input.shapes.dedup();
        if is_about_time {
            observer(Event::Stage(Stage::MeasuringGrowth));
            let plans = growth::smaller_plans(layout, &plan);
            unless_interrupted(measure(
                tester,
                &mut runner,
                &plans,
                &trial,
                &mut slow_input.growth,
            ))?;
        }
    }
    if !trial.fails() {
        slow_input.kept = Some(kept_inputs.keep("slowest", &fs::read(&*trial.input)?)?);
    }
    report.slow_input = Some(slow_input).filter(|_| is_about_time);
    Ok(trial.fails().then_some(Found { number, call: plan.generator_call(), trial }))
}

/// `None` if the generator cannot make this plan's input.
fn judge(tester: &Tester, runner: &mut Runner, plan: &Plan) -> Result<Option<Trial>> {
    let made = unless_helper_fails(tester.generate(runner, &plan.generator_call()))?;
    made.map(|input| tester.judge(runner, input)).transpose()
}

fn climb(
    tester: &Tester,
    layout: Option<&Layout>,
    count: u64,
    clock: &Clock,
    report: &mut Report,
    observer: Observer,
) -> Result<Option<Best>> {
    let extremes = layout.map_or(Vec::new(), candidates::extremes);
    let slowest_plan = Mutex::new(layout.map(|layout| layout.largest.clone()));
    let work = |runner: &mut Runner, index: u64| {
        let seed = tester.generator_call(index + 1).seed;
        let slowest = slowest_plan.lock().unwrap().clone();
        let Some((layout, slowest)) = layout.zip(slowest) else {
            let input = tester.generate(runner, &tester.generator_call(index + 1))?;
            return Ok(Some((Plan::random(seed), tester.judge(runner, input)?)));
        };
        let plan = match extremes.get(index as usize) {
            Some(extreme) => extreme.clone(),
            None => candidates::edited(layout, slowest, seed),
        };
        Ok(judge(tester, runner, &plan)?.map(|trial| (plan, trial)))
    };
    let mut best = None;
    let result = pool::run(tester.jobs, count, work, |_, judged| {
        if let Some((plan, trial)) = judged {
            report.tried += 1;
            report.variety.add(files::hash(&trial.input)?);
            let (number, fails) = (report.tried, trial.fails());
            if Timing::of(number, &trial).replaces(&mut report.slowest) || fails {
                *slowest_plan.lock().unwrap() = Some(plan.clone());
                best = Some(Best { number, plan, trial });
            }
            observer(report.progress());
            if fails {
                return Ok(Break(()));
            }
        }
        Ok(if clock.is_over() { Break(()) } else { Continue(()) })
    });
    unless_interrupted(result).map(|()| best)
}

/// Times `plans` in order, and ends with `largest` unless one before it fails.
fn measure(
    tester: &Tester,
    runner: &mut Runner,
    plans: &[Plan],
    largest: &Trial,
    growth: &mut Growth,
) -> Result<()> {
    let point = |trial: &Trial| Point {
        bytes: trial.size(),
        cpu: trial.outcome.execution.usage.cpu,
        finished: !trial.fails(),
    };
    for plan in plans {
        let Some(trial) = judge(tester, runner, plan)? else { continue };
        let last_size = growth.points.last().map_or(0, |last| last.bytes);
        if trial.size() > last_size && trial.size() < largest.size() {
            growth.points.push(point(&trial));
        }
        if trial.fails() {
            return Ok(());
        }
    }
    growth.points.push(point(largest));
    Ok(())
}
