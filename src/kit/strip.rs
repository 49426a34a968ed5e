//! A bit grid one machine word wide, and its flood fill.

use super::bit_grid::Neighbours;

/// A set of rows, one bit each.
pub type Rows = u128;

#[derive(Clone)]
pub struct Strip<const ROWS: usize> {
    /// Rows from here on are empty.
    pub used: usize,
    pub rows: [u64; ROWS],
}

impl<const ROWS: usize> Strip<ROWS> {
    #[inline(always)]
    pub fn resize(&mut self, used: usize) {
        if used < self.used {
            self.rows[used..self.used].fill(0);
        }
        self.used = used;
    }

    #[track_caller]
    pub fn add(&mut self, row: usize, cells: u64) {
        self.rows[row] |= cells;
        self.used = self.used.max(row + 1);
    }

    /// One pass from the top, which is most of the work on a dense board and has few branches.
    /// Returns the rows that touch unreached cells above them.
    #[inline(always)]
    pub fn sweep(&mut self, open: &Self, neighbours: Neighbours) -> Rows {
        let seeded = self.used;
        self.resize(open.used);
        let first = self.rows[..open.used].iter().take(seeded).take_while(|row| **row == 0).count();
        let (mut unfinished, mut touched, mut missed) =
            (0, 0, open.rows.get(first.wrapping_sub(1)).map_or(0, |row| *row));
        let rows = self.rows[first..open.used].iter_mut().zip(&open.rows[first..]);
        for (r, (row, &open)) in (first..).zip(rows) {
            if touched == 0 && r >= seeded {
                break;
            }
            // Asking first whether the row needs it would be mispredicted too often.
            *row = fill_runs((*row | touched) & open, open);
            touched = neighbours.spread(*row, r);
            if touched & missed != 0 {
                unfinished |= 1 << r;
            }
            missed = open ^ *row;
        }
        unfinished
    }

    /// Finishes the fill from the `waiting` rows. It follows new cells up or down for as long
    /// as there are any, so a winding path costs a few instructions a row.
    #[inline(always)]
    pub fn follow(&mut self, open: &Self, neighbours: Neighbours, mut waiting: Rows) {
        let (reached, open) = (&mut self.rows[..open.used], &open.rows[..open.used]);
        while waiting != 0 {
            let mut r = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            let (mut cells, mut step) = (reached[r], usize::MAX);
            while cells != 0 {
                if (cells << 1 | cells >> 1) & open[r] & !reached[r] & !cells != 0 {
                    cells = fill_runs(cells, open[r]);
                }
                reached[r] |= cells;
                let touched = neighbours.spread(cells, r);
                let gain = |r: usize| open.get(r).map_or(0, |open| touched & open & !reached[r]);
                let (ahead, behind) = (gain(r.wrapping_add(step)), gain(r.wrapping_sub(step)));
                cells = ahead;
                if behind != 0 && ahead != 0 {
                    waiting |= 1 << r;
                } else if behind != 0 {
                    (cells, step) = (behind, step.wrapping_neg());
                }
                r = r.wrapping_add(step);
            }
        }
    }
}

/// The runs of ones in `open` that hold a seed. Seeds must be part of `open`.
#[inline(always)]
fn fill_runs(seeds: u64, open: u64) -> u64 {
    // Adding a seed carries through the rest of its run.
    let mut filled = seeds | (open.wrapping_add(seeds) ^ open) & open;
    // Carries only go up, so the way down doubles its stride.
    let mut bridge = open;
    for stride in [1, 2, 4, 8, 16, 32] {
        if matches!(stride, 4 | 16) && filled >> 1 & open & !filled == 0 {
            break;
        }
        filled |= filled >> stride & bridge;
        bridge &= bridge >> stride;
    }
    filled
}
