//! The second half of judging: running the cases, and gathering each attempt's result.

use super::results::{CaseResult, ProblemResult};
use super::saved_outputs::SavedOutputs;
use super::scores::BestScores;
use super::{Event, Observer, Options, Outcome, Prepared, Ready, Runner, pool};
use crate::interrupt;
use crate::problem::cases::Case;
use crate::workspace::Workspace;
use anyhow::Result;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A case of the attempt at `index`. An attempt that could not be built has one step, with no case.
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
        let mut gathering = match unfinished.take() {
            Some(gathering) => gathering,
            None => Gathering::start(workspace, index, &prepared[index], options, observer)?,
        };
        if let (Some((ready, case)), Some(outcome), None) = (case, outcome, &gathering.result.error)
        {
            gathering.add(ready, case, outcome, observer)?;
            given_up[index].store(gathering.result.error.is_some(), Ordering::Relaxed);
        }
        if is_last_of_attempt {
            results.push(gathering.finish(workspace, &prepared[index], observer)?);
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
        let Ok(ready) = ready else {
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
    index: usize,
    result: ProblemResult,
    saved_outputs: Option<SavedOutputs>,
    best_scores: Option<BestScores>,
}

impl Gathering {
    fn start(
        workspace: &Workspace,
        index: usize,
        Prepared { attempt, ready }: &Prepared,
        options: &Options,
        observer: Observer,
    ) -> Result<Gathering> {
        let mut gathering = Gathering {
            index,
            result: ProblemResult::of(*attempt),
            saved_outputs: options.keeps_records.then(|| SavedOutputs::new(workspace, *attempt)),
            best_scores: None,
        };
        match ready {
            Ok(ready) => {
                for warning in &ready.warnings {
                    observer(Event::Warning(warning))?;
                }
                observer(Event::Started { ready })?;
                if let Some(objective) = ready.rules.scoring.objective()
                    && options.keeps_records
                {
                    gathering.best_scores =
                        Some(BestScores::new(&ready.problem.samples, objective));
                }
            }
            Err(error) => gathering.result.fail(error),
        }
        Ok(gathering)
    }

    fn add(
        &mut self,
        ready: &Ready,
        case: &Case,
        outcome: Result<Outcome>,
        observer: Observer,
    ) -> Result<()> {
        let outcome = match outcome.and_then(|outcome| self.with_standing(case, outcome)) {
            Ok(outcome) => Arc::new(outcome),
            Err(error) => {
                self.result.fail(&error);
                return Ok(());
            }
        };
        let saved = match &mut self.saved_outputs {
            Some(outputs) => outputs.save(&case.name, &outcome)?,
            None => None,
        };
        observer(Event::Case {
            index: self.index,
            ready,
            case,
            outcome: &outcome,
            saved: saved.as_deref(),
        })?;
        self.result.add(CaseResult::new(&case.name, &outcome, saved), &outcome);
        Ok(())
    }

    fn with_standing(&mut self, case: &Case, mut outcome: Outcome) -> Result<Outcome> {
        if let Some(best_scores) = &mut self.best_scores {
            outcome.standing = best_scores.enter(case, &outcome)?;
        }
        Ok(outcome)
    }

    fn finish(
        self,
        workspace: &Workspace,
        prepared: &Prepared,
        observer: Observer,
    ) -> Result<ProblemResult> {
        let Gathering { index, mut result, best_scores, .. } = self;
        if let (Ok(ready), None) = (&prepared.ready, &result.error) {
            ready.rules.scoring.tally(&mut result);
        }
        let lock = workspace.cache.join("best-scores.lock");
        if let Some(Err(error)) = best_scores.map(|best| best.save(&lock)) {
            observer(Event::Warning(&format!(
                "{}: the best scores are not kept: {error:#}",
                result.name
            )))?;
        }
        observer(Event::Finished { index, result: &result })?;
        Ok(result)
    }
}
