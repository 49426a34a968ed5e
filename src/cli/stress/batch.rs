//! Inputs made ahead, many in one run of a generator that uses our library.

use super::Run;
use crate::judge::{Runner, Scratch};
use ojkit::generate::join;
use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

const SIZE: u64 = 64;

#[derive(Default)]
pub struct Batches {
    ready: Mutex<HashMap<u64, Scratch>>,
    /// The generator failed on a batch, or ignored it.
    given_up: AtomicBool,
}

impl Batches {
    /// Input number `index`, if it is ready. Whoever takes the first of a batch makes the next
    /// batch, so nobody waits.
    pub fn take(&self, run: &Run, runner: &mut Runner, index: u64) -> Option<Scratch> {
        if index.is_multiple_of(SIZE) && !self.given_up.load(Ordering::Relaxed) {
            let made = make(run, runner, index);
            self.given_up.fetch_or(made.is_empty(), Ordering::Relaxed);
            let mut ready = self.ready.lock().unwrap();
            // Those that came too late for their turn.
            ready.retain(|&number, _| number + SIZE >= index);
            ready.extend(made);
        }
        self.ready.lock().unwrap().remove(&index)
    }
}

fn make(run: &Run, runner: &mut Runner, index: u64) -> Vec<(u64, Scratch)> {
    let numbers = index + SIZE..index + 2 * SIZE;
    let mut inputs: Vec<_> = numbers.map(|number| (number, runner.scratch())).collect();
    let line = |(number, path): &(u64, Scratch)| {
        format!("{} {}", run.generator_seed(*number), path.display())
    };
    let orders = join(inputs.iter().map(line), "\n");
    let is_done =
        run.programs.generate_batch(runner, &run.rules, run.generator_seed(index), &orders);
    inputs.retain(|(_, path)| is_done && path.exists());
    inputs
}
