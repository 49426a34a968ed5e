//! The second half of judging: running the cases, and gathering each attempt's result.

use super::results::{CaseResult, ProblemResult};
use super::saved_outputs::SavedOutputs;
use super::scores::BestScores;
use super::snapshots::Snapshots;
use super::{Options, Outcome, Prepared, Ready, Runner, isolate, pool};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::note::Note;
use crate::model::problem::cases::Case;
use crate::model::workspace::Workspace;
use crate::os::interrupt;
use anyhow::Result;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A case of the attempt at `index`. An attempt with nothing to run has one step, with no case.
struct Step<'a> {
    index: usize,
    case: Option<(&'a Ready<'a>, &'a Case)>,
    is_last_of_attempt: bool,
}

/// The cases of all attempts share one pool, and an attempt that fails stops no other.
pub fn run(
    workspace: &Workspace,
    prepared: &[Prepared],
    options: &Options,
    observer: Observer,
) -> Result<Vec<ProblemResult>> {
    let steps = steps(prepared);
    let cases = steps.iter().filter(|step| step.case.is_some()).count();
    observer(Event::Stage(Stage::Judging { cases }));
    let snapshots = options.snapshots.map(|rules| Snapshots::new(workspace, rules));
    let given_up: Vec<_> = prepared.iter().map(|_| AtomicBool::new(false)).collect();
    let work = |runner: &mut Runner, number: u64| {
        let Step { index, case, .. } = steps[number as usize];
        let Some((ready, case)) = case.filter(|_| !given_up[index].load(Ordering::Relaxed)) else {
            return Ok(None);
        };
        runner.records_dialogues = options.records_dialogues;
        let outcome = runner.judge(&ready.built.program, &ready.rules, case);
        interrupt::check()?;
        if outcome.is_err() {
            // Its launcher may be what failed.
            *runner = Runner::new()?;
        }
        Ok(Some(outcome))
    };
    let (mut results, mut unfinished) = (Vec::new(), None);
    pool::run(options.jobs, steps.len() as u64, work, |number, outcome| {
        let Step { index, case, is_last_of_attempt } = steps[number as usize];
        let start = || Gathering::start(workspace, &prepared[index], options, observer);
        let mut gathering = unfinished.take().unwrap_or_else(start);
        if let (Some((ready, case)), Some(outcome), None) = (case, outcome, &gathering.result.error)
            && let Err(error) =
                outcome.and_then(|it| gathering.add(ready, case, it, snapshots.as_ref(), observer))
        {
            gathering.result.fail(&error);
            given_up[index].store(true, Ordering::Relaxed);
        }
        interrupt::check()?;
        if is_last_of_attempt {
            results.push(gathering.finish(workspace, &prepared[index], observer));
        } else {
            unfinished = Some(gathering);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(results)
}

fn steps<'a>(prepared: &'a [Prepared]) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    for (index, Prepared { ready, .. }) in prepared.iter().enumerate() {
        let Some(ready) = ready.as_ref().ok().filter(|it| !it.problem.cases.is_empty()) else {
            steps.push(Step { index, case: None, is_last_of_attempt: true });
            continue;
        };
        let cases = &ready.problem.cases;
        for (number, case) in cases.iter().enumerate() {
            let is_last_of_attempt = number + 1 == cases.len();
            steps.push(Step { index, case: Some((ready, case)), is_last_of_attempt });
        }
    }
    steps
}

/// One attempt's result while its cases come in, with the records that the run keeps of it.
struct Gathering {
    result: ProblemResult,
    saved_outputs: Option<SavedOutputs>,
    best_scores: Option<BestScores>,
    explains_failures: bool,
}

impl Gathering {
    fn start(
        workspace: &Workspace,
        Prepared { attempt, ready }: &Prepared,
        options: &Options,
        observer: Observer,
    ) -> Gathering {
        let (name, solution) = (attempt.problem.name.clone(), attempt.solution.source.name());
        let mut gathering = Gathering {
            result: ProblemResult { name, solution, ..ProblemResult::default() },
            saved_outputs: options.keeps_records.then(|| SavedOutputs::new(workspace, attempt)),
            best_scores: None,
            explains_failures: options.explains_failures,
        };
        match ready {
            Ok(ready) => {
                ready.warnings.iter().for_each(|note| observer(Event::Note(note.clone())));
                observer(Event::Started(ready));
                if let (Some(objective), true) =
                    (ready.rules.scoring.objective(), options.keeps_records)
                {
                    gathering.best_scores =
                        Some(BestScores::new(&ready.problem.samples, objective));
                }
            }
            Err(error) => gathering.result.fail(error),
        }
        gathering
    }

    fn add(
        &mut self,
        ready: &Ready,
        case: &Case,
        outcome: Outcome,
        snapshots: Option<&Snapshots>,
        observer: Observer,
    ) -> Result<()> {
        let mut result = CaseResult::new(&case.name, &outcome);
        result.awaits_search = self.explains_failures
            && result.is_worth_a_rerun()
            && !self.result.cases.iter().any(CaseResult::is_worth_a_rerun)
            && isolate::is_worth_a_search(ready, case, &result);
        if let Some(best_scores) = &mut self.best_scores {
            result.standing = best_scores.enter(case, &outcome)?;
        }
        if let Some(outputs) = &mut self.saved_outputs {
            result.output_file = outputs.save(&case.name, &outcome)?;
        }
        if let Some(snapshots) = snapshots {
            result.snapshot = Some(snapshots.compare(ready, case, &outcome)?);
        }
        let (problem, outcome) = (&ready.problem.name, &Arc::new(outcome));
        observer(Event::Case { problem, case, outcome, result: &result });
        self.result.cases.push(result);
        Ok(())
    }

    fn finish(
        self,
        workspace: &Workspace,
        prepared: &Prepared,
        observer: Observer,
    ) -> ProblemResult {
        let Gathering { mut result, best_scores, .. } = self;
        if let (Ok(ready), None) = (&prepared.ready, &result.error) {
            ready.rules.scoring.tally(&mut result);
        }
        let lock = workspace.cache.join("best-scores.lock");
        if let Some(Err(error)) = best_scores.map(|best| best.save(&lock)) {
            let text = format!("{}: the best scores are not kept: {error:#}", result.name);
            observer(Event::Note(Note::warning(text)));
        }
        observer(Event::Finished(&result));
        result
    }
}
