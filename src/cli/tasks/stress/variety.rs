//! Whether a run's inputs differ. A thousand passes of one input show no more than one does.

use crate::os::text::Hash;
use anyhow::{Result, ensure};
use std::collections::HashSet;

/// More are not counted, since nobody would call them few.
const MOST_COUNTED: usize = 10_000;
/// In fewer inputs, a generator with a handful of choices may repeat itself by chance.
const ENOUGH_TO_TELL: u64 = 20;
/// A generator that uses its seed seldom makes one input this many times in a row.
const LONGEST_AVERAGE_RUN: u64 = 8;

#[derive(Default)]
pub struct Variety {
    inputs: u64,
    distinct: HashSet<Hash>,
    /// How many inputs differ from the one before.
    changes: u64,
    last: Option<Hash>,
}

impl Variety {
    /// Inputs must come in their order.
    pub(super) fn add(&mut self, input: Hash) {
        self.inputs += 1;
        self.changes += u64::from(self.last.replace(input) != Some(input));
        if self.distinct.len() < MOST_COUNTED {
            self.distinct.insert(input);
        }
    }

    /// How many different inputs there were, if at least half of all were repeats.
    pub fn few(&self) -> Option<usize> {
        let distinct = self.distinct.len();
        (distinct < MOST_COUNTED && 2 * distinct as u64 <= self.inputs).then_some(distinct)
    }

    /// Fails for a generator with a fixed seed, and for one that takes its seed from the clock.
    pub(super) fn check(&self) -> Result<()> {
        ensure!(
            self.inputs < ENOUGH_TO_TELL || self.changes * LONGEST_AVERAGE_RUN > self.inputs,
            "the generator keeps repeating its input: {} calls gave only {}; seed it with its last argument",
            self.inputs,
            crate::os::text::plural(self.distinct.len(), "different one")
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(input: impl Fn(u64) -> u64) -> (bool, Option<usize>) {
        let mut variety = Variety::default();
        (0..100).for_each(|number| variety.add(Hash(input(number))));
        (variety.check().is_ok(), variety.few())
    }

    #[test]
    fn a_small_range_is_told_from_a_seed_that_stands_still() {
        assert_eq!(of(|number| number), (true, None));
        assert_eq!(of(|number| number % 3), (true, Some(3)));
        assert_eq!(of(|number| number / 34), (false, Some(3)));
        assert_eq!(of(|_| 7), (false, Some(1)));
    }
}
