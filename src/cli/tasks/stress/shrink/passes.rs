//! Edits to a choice sequence that may make its input simpler. Any sequence makes a valid input,
//! so an edit can be useless but never wrong.

use super::record::{Axis, Record};
use anyhow::Result;
use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

/// Above this many choices, the edits that take one choice at a time cost more than they gain.
const FEW_CHOICES: usize = 120;

/// Given a sequence and the best record so far: its record if it is simpler and still fails.
pub trait Oracle: FnMut(&[u64], &Record) -> Result<ControlFlow<(), Option<Record>>> {}
impl<F: FnMut(&[u64], &Record) -> Result<ControlFlow<(), Option<Record>>>> Oracle for F {}

struct Shrinker<F> {
    best: Record,
    oracle: F,
    /// Since `best` last changed.
    tried: HashSet<crate::os::text::Hash>,
    gains: u64,
}

/// Why the passes end early: `Ok` when the oracle says so.
type Step<T = ()> = ControlFlow<Result<()>, T>;

pub fn minimise(
    start: Record,
    oracle: impl FnMut(&[u64], &Record) -> Result<ControlFlow<(), Option<Record>>>,
) -> Result<()> {
    let mut shrinker = Shrinker { best: start, oracle, tried: HashSet::new(), gains: 0 };
    shrinker.run().break_value().unwrap_or(Ok(()))
}

impl<F: Oracle> Shrinker<F> {
    /// Cheap passes with large gains come first, and run again after any gain of a later one.
    fn run(&mut self) -> Step {
        let passes = [
            Self::drop_lines,
            Self::zero_blocks,
            Self::lower_each,
            Self::lower_equals,
            Self::drop_blocks,
        ];
        let mut next = 0;
        while let Some(pass) = passes.get(next) {
            let before = self.gains;
            pass(self)?;
            next = if self.gains > before { 0 } else { next + 1 };
        }
        Continue(())
    }

    fn attempt(&mut self, picks: Vec<u64>) -> Step<bool> {
        let empty = crate::os::text::Hash::EMPTY;
        let hash = picks.iter().fold(empty, |hash, pick| hash.with(&pick.to_le_bytes()));
        if picks == self.best.picks || !self.tried.insert(hash) {
            return Continue(false);
        }
        match (self.oracle)(&picks, &self.best) {
            Ok(Continue(Some(simpler))) => {
                (self.best, self.gains) = (simpler, self.gains + 1);
                self.tried.clear();
                Continue(true)
            }
            Ok(Continue(None)) => Continue(false),
            stop => Break(stop.map(drop)),
        }
    }

    /// Takes rows and columns out of each list and grid, many at once and then fewer.
    fn drop_lines(&mut self) -> Step {
        let mut table = 0;
        while table < self.best.tables.len() {
            for axis in [Axis::Rows, Axis::Columns] {
                let len = |best: &Record| best.tables.get(table).map_or(0, |t| t.len(axis));
                if axis == Axis::Columns && len(&self.best) == 1 {
                    continue;
                }
                for count in block_sizes(len(&self.best)) {
                    let mut end = len(&self.best);
                    while (count..=len(&self.best)).contains(&end) {
                        let mut edits =
                            without_lines(&self.best, table, axis, end - count..end).into_iter();
                        let mut gained = false;
                        while !gained && let Some(picks) = edits.next() {
                            gained = self.attempt(picks)?;
                        }
                        // A pattern may repeat every second line, so pairs are tried everywhere.
                        end -= if count == 2 && !gained { 1 } else { count };
                    }
                }
            }
            table += 1;
        }
        Continue(())
    }

    fn zero_blocks(&mut self) -> Step {
        for count in block_sizes(self.best.picks.len()) {
            for start in (0..self.best.picks.len()).step_by(count) {
                let mut picks = self.best.picks.clone();
                picks.iter_mut().skip(start).take(count).for_each(|pick| *pick = 0);
                self.attempt(picks)?;
            }
        }
        Continue(())
    }

    fn lower_each(&mut self) -> Step {
        (0..self.best.picks.len()).try_for_each(|at| self.lower(&[at]))
    }

    /// A failure that needs two values to be equal survives only if they go down together.
    fn lower_equals(&mut self) -> Step {
        let mut seen = HashSet::new();
        for at in 0..self.best.picks.len() {
            let kind = |at: usize| {
                self.best.picks.get(at).zip(self.best.bounds.get(at)).map(|(a, b)| (*a, *b))
            };
            if seen.insert(kind(at)) {
                let equals: Vec<_> =
                    (at..self.best.picks.len()).filter(|&other| kind(other) == kind(at)).collect();
                if equals.len() > 1 {
                    self.lower(&equals)?;
                }
            }
        }
        Continue(())
    }

    /// A binary search for the least value that all of `places` can take.
    fn lower(&mut self, places: &[usize]) -> Step {
        let (mut low, mut high) = (0, self.best.picks.get(places[0]).copied().unwrap_or(0));
        let mut guess = 0;
        while low < high {
            let mut picks = self.best.picks.clone();
            places.iter().for_each(|&at| _ = picks.get_mut(at).map(|pick| *pick = guess));
            match self.attempt(picks)? {
                true => high = guess,
                false => low = guess + 1,
            }
            guess = low.midpoint(high);
        }
        Continue(())
    }

    /// For a generator that loops by itself: a few choices go, and some earlier count goes down.
    fn drop_blocks(&mut self) -> Step {
        for count in [4, 3, 2, 1] {
            for start in (0..self.best.picks.len()).rev() {
                let len = self.best.picks.len();
                if start + count > len || len > FEW_CHOICES {
                    continue;
                }
                let mut picks = self.best.picks.clone();
                picks.drain(start..start + count);
                for counter in (0..start.min(3)).filter(|&at| picks[at] > 0) {
                    let mut fewer = picks.clone();
                    fewer[counter] -= 1;
                    self.attempt(fewer)?;
                }
                self.attempt(picks)?;
            }
        }
        Continue(())
    }
}

/// The powers of two up to `len`, from the largest.
fn block_sizes(len: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).rev().map(|power| 1 << power).filter(move |&size| size <= len)
}

/// Sequences that lack some lines of a table. We can only guess which earlier choice is its
/// length, which other tables share that length, and which later choices index into it.
fn without_lines(record: &Record, index: usize, axis: Axis, lines: Range<usize>) -> Vec<Vec<u64>> {
    let table = &record.tables[index];
    let (len, count, start) = (table.len(axis), lines.len() as u64, table.span().start);
    // A list may be one shorter or longer than the number that it was sized by.
    let sizes = [0, 1, -1].into_iter().flat_map(|off| {
        let is_size = move |&at: &usize| {
            record.meanings[at] == len as i128 + off && record.picks[at] >= count
        };
        let is_cell = |at: &usize| {
            record.tables[..index].iter().any(|t| t.span().contains(at) && t.span().end <= start)
        };
        (0..start).rev().filter(is_size).filter(move |at| !is_cell(at))
    });
    let alone = table.choices(axis, &lines);
    let later =
        record.tables[index + 1..].iter().filter(|other| other.span().start >= table.span().end);
    let siblings = later.flat_map(|other| [Axis::Rows, Axis::Columns].map(|axis| (other, axis)));
    let siblings = siblings.filter(|(other, axis)| other.len(*axis) == len && len > 1);
    let together =
        [alone.clone(), siblings.flat_map(|(other, axis)| other.choices(axis, &lines)).collect()]
            .concat();

    let mut edits = Vec::new();
    for size in sizes.take(2) {
        let indices: Vec<_> = (size + 1..record.picks.len())
            .filter(|&at| record.bounds[at] == len as u64 - 1 && !table.span().contains(&at))
            .collect();
        // In a square grid, rows and columns have the same bound, and come in turn.
        let is_square = table.len(Axis::Rows) == table.len(Axis::Columns);
        let own_axis =
            indices.iter().copied().skip(usize::from(axis == Axis::Columns)).step_by(2).collect();
        for moved in [if is_square { own_axis } else { indices }, Vec::new()] {
            for gone in [&together, &alone] {
                let mut picks: Vec<_> = record.picks.iter().copied().map(Some).collect();
                picks[size] = Some(record.picks[size] - count);
                for &at in moved.iter().filter(|&&at| record.picks[at] > lines.start as u64) {
                    picks[at] =
                        Some(record.picks[at].saturating_sub(count).max(lines.start as u64));
                }
                gone.iter().for_each(|choices| picks[choices.clone()].fill(None));
                edits.push(picks.into_iter().flatten().collect());
            }
        }
    }
    edits
}
