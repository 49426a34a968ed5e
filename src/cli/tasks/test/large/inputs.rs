//! Where the largest inputs come from: the user's own generator, or else the description.

use crate::engine::build::{self, Built};
use crate::engine::generator::plan::Plan;
use crate::engine::generator::{self, GeneratorCall, candidates, survey, unless_helper_fails};
use crate::engine::judge::large::Large;
use crate::engine::judge::{Ready, Runner, TempFile};
use crate::model::description::Description;
use crate::model::note::Note;
use crate::model::problem::Problem;
use crate::model::solution::Solution;
use crate::model::workspace::Workspace;
use crate::os::process::Limits;
use crate::os::text::Hash;
use anyhow::Result;

/// For a generator that cannot be steered.
const SEEDS: u64 = 8;

// There is only ever one.
#[allow(clippy::large_enum_variant)]
pub enum Inputs {
    Described(Description),
    Generated {
        built: Built,
        limits: Limits,
        /// Its inputs must meet this.
        description: Option<Description>,
        calls: Vec<(String, GeneratorCall)>,
    },
}

impl Inputs {
    /// `None` if the problem has neither.
    pub fn find(workspace: &Workspace, ready: &Ready) -> Result<Option<Inputs>> {
        let description = Description::load(&ready.problem.samples)?;
        let own = generator::own_helper(workspace, &ready.problem.name, "generator");
        let Some(source) = own.filter(generator::is_written) else {
            return Ok(description.map(Inputs::Described));
        };
        let options = ready.build.clone().with_large_stack();
        let built = build::build(workspace, &Solution::program(source), &options)?;
        let limits = ready.rules.helper_limits();
        Ok(Some(Inputs::Generated { built, limits, description, calls: Vec::new() }))
    }

    pub fn is_from_generator(&self) -> bool {
        matches!(self, Inputs::Generated { .. })
    }

    /// A generator is the user's own word on what is valid.
    pub fn doubts(&self, problem: &Problem) -> Vec<Note> {
        match self {
            Inputs::Described(description) => description.doubts(problem),
            Inputs::Generated { .. } => Vec::new(),
        }
    }

    pub fn hash(&self) -> Option<Hash> {
        let (start, description) = match self {
            Inputs::Described(description) => (Hash::EMPTY, Some(description)),
            Inputs::Generated { built, description, .. } => (built.hash?, description.as_ref()),
        };
        Some(start.with(description.map_or("", |it| &it.text).as_bytes()))
    }

    /// Finds out how to steer a generator. The note tells of one that cannot be.
    pub fn plan(&mut self) -> Result<Option<Note>> {
        let Inputs::Generated { built, limits, calls, .. } = self else { return Ok(None) };
        let mut runner = Runner::new()?;
        let generate = |call: &GeneratorCall| Ok(call.run(&mut runner, &built.program, *limits)?.0);
        let Some(layout) = survey::survey(1, generate, || false)? else {
            calls.extend(
                (1..=SEEDS)
                    .map(|seed| (format!("seed-{seed}"), Plan::random(seed).generator_call())),
            );
            return Ok(Some(Note::warning(survey::CANNOT_STEER)));
        };
        let plans = candidates::handful(&layout).into_iter();
        calls.extend(plans.map(|(name, plan)| (name, plan.generator_call())));
        Ok(None)
    }

    pub fn count(&self) -> u64 {
        match self {
            Inputs::Described(description) => description.shapes().len() as u64,
            Inputs::Generated { calls, .. } => calls.len() as u64,
        }
    }

    /// With its name. `None` if the generator cannot make this one.
    pub fn make(&self, runner: &mut Runner, number: u64) -> Result<Option<(String, TempFile)>> {
        match self {
            Inputs::Described(description) => {
                let input = runner.temp_file_with(description.draw_large(number + 1)?)?;
                Ok(Some((description.shapes()[number as usize].1.into(), input)))
            }
            Inputs::Generated { built, limits, description, calls } => {
                let (name, call) = &calls[number as usize];
                let made = unless_helper_fails(call.run(runner, &built.program, *limits))?;
                let Some((input, _)) = made else { return Ok(None) };
                generator::check_input(description.as_ref(), &std::fs::read(&*input)?)?;
                Ok(Some((name.clone(), input)))
            }
        }
    }

    /// A generator that was written for a brute force stays far below the constraints.
    pub fn falls_short(&self, large: &Large) -> Option<Note> {
        let Inputs::Generated { description: Some(description), .. } = self else { return None };
        let largest = large.runs.iter().map(|run| run.bytes).max()?;
        let allowed = description.draw_large(1).ok()?.len() as u64;
        (largest < allowed / 4 && large.failure().is_none()).then(|| {
            Note::warning(format!(
                "the generator's largest input has {largest} bytes, and the description's has {allowed}; let its sizes grow under `g.wants_large()`, or delete it"
            ))
        })
    }
}
