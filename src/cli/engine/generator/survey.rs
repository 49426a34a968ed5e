//! Finding out, by trying, which of a generator's draws are sizes.

use super::plan::{Call, Plan, Shape};
use super::{GeneratorCall, unless_helper_fails};
use crate::engine::judge::TempFile;
use crate::os::files;
use anyhow::Result;

pub const CANNOT_STEER: &str = "this generator cannot be asked for large or extreme inputs, so only its seeds are tried; write it on `ojkit::generate`";

/// Several seeds, to reach the calls that only some branches of the generator have.
const FIRST_SEEDS: u64 = 6;
/// How many of a call's first draws a plan can shape alone.
const FIRST_DRAWS: u64 = 3;
/// How much of a size's range is tried, until the generator can make that input.
const PARTS: [f64; 4] = [1.0, 1.0 / 8.0, 1.0 / 64.0, 1.0 / 1024.0];

pub struct Layout {
    /// Every size at its largest, and all else left to chance.
    pub largest: Plan,
    pub sizes: Vec<Call>,
    /// The other calls that draw many values.
    pub lists: Vec<Call>,
    /// And those that draw one or a few.
    pub singles: Vec<Call>,
}

/// What the generator made of a plan.
struct Made {
    bytes: u64,
    calls: Vec<Call>,
}

impl Made {
    /// Larger values alone lengthen the text too, but by less than the digits of a `u64`.
    fn is_larger_than(&self, other: &Made) -> bool {
        let [ours, theirs] =
            [self, other].map(|made| made.calls.iter().map(|s| s.draws).sum::<u64>());
        ours > theirs + theirs / 16 || self.bytes > other.bytes * 20
    }
}

struct Survey<F> {
    generate: F,
    calls: Vec<Call>,
    largest: Plan,
}

/// `None` for a generator that does not report its calls. Once `is_over`, it makes do with what
/// it knows.
pub fn survey(
    seed: u64,
    mut generate: impl FnMut(&GeneratorCall) -> Result<TempFile>,
    is_over: impl Fn() -> bool,
) -> Result<Option<Layout>> {
    let calls_file = TempFile::alone()?;
    let mut make = |plan: &Plan| {
        let _ = std::fs::remove_file(&*calls_file);
        let input = generate(&plan.generator_call().with("OJKIT_SITES", &*calls_file))?;
        let calls = std::fs::read_to_string(&*calls_file).ok().and_then(|it| Call::parse_all(&it));
        Ok(calls.map(|calls| Made { bytes: files::size(&input), calls }))
    };
    // A generator that fails even unsteered is broken.
    if make(&Plan::random(seed))?.is_none() {
        return Ok(None);
    }
    find_layout(seed, |plan| {
        if is_over() && *plan != Plan::random(seed) {
            return Ok(None);
        }
        Ok(unless_helper_fails(make(plan))?.flatten())
    })
}

/// `generate` gives `None` if the generator fails, or reports no calls.
fn find_layout(
    seed: u64,
    generate: impl FnMut(&Plan) -> Result<Option<Made>>,
) -> Result<Option<Layout>> {
    let mut survey = Survey { generate, calls: Vec::new(), largest: Plan::random(seed) };
    for offset in 0..FIRST_SEEDS {
        survey.make(&Plan::random(seed + offset))?;
    }
    let (mut sizes, mut next) = (Vec::<Call>::new(), 0);
    while let Some(call) = survey.calls.get(next).cloned() {
        next += 1;
        let mut candidates = Vec::new();
        if call.draws > 1 && !call.name.contains('/') {
            let alone = |number| Call { name: format!("{}#{number}", call.name), ..call.clone() };
            candidates.extend((0..call.draws.min(FIRST_DRAWS)).map(alone));
        }
        candidates.push(call);
        for candidate in candidates {
            if survey.enlarge(&candidate)? {
                sizes.push(candidate);
            }
        }
    }
    let Survey { mut calls, largest, .. } = survey;
    if calls.is_empty() {
        return Ok(None);
    }
    calls.retain(|call| sizes.iter().all(|size| size.name != call.name));
    let (lists, singles) = calls.into_iter().partition(|call| call.draws > FIRST_DRAWS);
    Ok(Some(Layout { largest, sizes, lists, singles }))
}

impl<F: FnMut(&Plan) -> Result<Option<Made>>> Survey<F> {
    fn make(&mut self, plan: &Plan) -> Result<Option<Made>> {
        let made = (self.generate)(plan)?;
        for call in made.iter().flat_map(|made| &made.calls).filter(|call| call.bound > 0) {
            match self.calls.iter_mut().find(|known| known.name == call.name) {
                Some(known) => {
                    known.draws = known.draws.max(call.draws);
                    known.bound = known.bound.max(call.bound);
                }
                None => self.calls.push(call.clone()),
            }
        }
        Ok(made)
    }

    /// If `call` is a size, makes it as large as it can be and returns true.
    fn enlarge(&mut self, call: &Call) -> Result<bool> {
        let Some(low) = self.make(&self.largest.clone().with(call, Shape::At(0.0)))? else {
            return Ok(false);
        };
        for part in PARTS {
            let plan = self.largest.clone().with(call, Shape::At(part));
            if let Some(high) = self.make(&plan)? {
                let is_size = high.is_larger_than(&low);
                if is_size {
                    self.largest = plan;
                }
                return Ok(is_size);
            }
        }
        Ok(false)
    }
}
