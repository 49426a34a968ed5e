//! Sets of cells, one word a row, with a word-parallel flood fill.

use super::grid::Grid;
use super::simd::row_between;
use std::ops::RangeInclusive;

/// Which cells touch. All kinds join left and right.
///
/// ```
/// use ojkit::{BitGrid, Neighbours};
/// let mut diagonal = BitGrid::<2>::new();
/// diagonal.insert(0, 0);
/// diagonal.insert(1, 1);
/// let mut reached = BitGrid::new();
/// reached.insert(0, 0);
/// reached.flood(&diagonal, Neighbours::Four);
/// assert_eq!(reached.count(), 1);
/// reached.flood(&diagonal, Neighbours::Eight);
/// assert_eq!(reached.count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbours {
    /// Squares that share a side.
    Four,
    /// Squares that share a side or a corner.
    Eight,
    /// A honeycomb whose rows 1, 3, 5, ... sit half a cell to the right.
    Hex,
}

impl Neighbours {
    /// The columns that `cells` of row `r` touch in the rows above and below.
    #[inline(always)]
    fn spread(self, cells: u128, r: usize) -> u128 {
        match self {
            Neighbours::Four => cells,
            Neighbours::Eight => cells | cells << 1 | cells >> 1,
            Neighbours::Hex if r % 2 == 0 => cells | cells >> 1,
            Neighbours::Hex => cells | cells << 1,
        }
    }
}

/// A set of cells in `ROWS` rows (at most 128) of 128 columns. Operations cost O(rows in use).
///
/// ```
/// use ojkit::{BitGrid, Grid, Neighbours};
/// let mut maze = Grid::<u8, 2, 3>::new(b'.');
/// maze[0][1] = b'#';
/// let (mut open, mut reached) = (BitGrid::new(), BitGrid::new());
/// open.select(&maze, b'.'..=b'.');
/// reached.insert(0, 0);
/// reached.flood(&open, Neighbours::Four);
/// assert!(reached.contains(0, 2));
/// ```
#[derive(Clone)]
pub struct BitGrid<const ROWS: usize> {
    /// Rows from here on are empty.
    used: usize,
    rows: [u128; ROWS],
}

impl<const ROWS: usize> BitGrid<ROWS> {
    /// The empty set. Panics if `ROWS` is over 128.
    ///
    /// ```
    /// assert_eq!(ojkit::BitGrid::<100>::new().count(), 0);
    /// ```
    pub fn new() -> Self {
        assert!(ROWS <= 128, "a BitGrid has at most 128 rows");
        let rows = [0; ROWS];
        BitGrid { used: 0, rows }
    }

    /// Empties the set.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(3, 3);
    /// cells.clear();
    /// assert!(!cells.contains(3, 3));
    /// ```
    pub fn clear(&mut self) {
        self.rows[..std::mem::take(&mut self.used)].fill(0);
    }

    /// Adds a cell. Panics outside the capacity.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(1, 127);
    /// assert!(cells.contains(1, 127));
    /// ```
    #[track_caller]
    pub fn insert(&mut self, row: usize, column: usize) {
        assert!(column < 128, "a BitGrid has 128 columns");
        self.rows[row] |= 1 << column;
        self.used = self.used.max(row + 1);
    }

    /// Adds all cells of a row, as seeds for [`flood`](Self::flood).
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert_row(0);
    /// assert_eq!(cells.count(), 128);
    /// ```
    #[track_caller]
    pub fn insert_row(&mut self, row: usize) {
        self.rows[row] = u128::MAX;
        self.used = self.used.max(row + 1);
    }

    /// Whether the cell is in the set; false outside the capacity.
    ///
    /// ```
    /// assert!(!ojkit::BitGrid::<4>::new().contains(9, 999));
    /// ```
    pub fn contains(&self, row: usize, column: usize) -> bool {
        row < self.used && column < 128 && self.rows[row] >> column & 1 != 0
    }

    /// The number of cells.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(2, 5);
    /// assert_eq!(cells.count(), 1);
    /// ```
    pub fn count(&self) -> usize {
        let counts = self.rows[..self.used].iter().map(|row| row.count_ones());
        counts.sum::<u32>() as usize
    }

    /// Becomes the set of `grid`'s cells that lie in `values`. Panics if `COLUMNS` is over 128.
    ///
    /// ```
    /// let mut letters = ojkit::BitGrid::new();
    /// letters.select(&ojkit::Grid::<u8, 2, 3>::new(b'q'), b'a'..=b'z');
    /// assert_eq!(letters.count(), 6);
    /// ```
    #[inline]
    pub fn select<const COLUMNS: usize>(
        &mut self,
        grid: &Grid<u8, ROWS, COLUMNS>,
        values: RangeInclusive<u8>,
    ) {
        assert!(COLUMNS <= 128, "a BitGrid has 128 columns");
        let height = if values.is_empty() { 0 } else { grid.height() };
        self.rows[height..self.used.max(height)].fill(0);
        self.used = height;
        for (row, cells) in self.rows[..height].iter_mut().zip(&grid.cells) {
            *row = row_between(cells, grid.width(), *values.start(), *values.end());
        }
    }

    /// Takes out the cells of `other`.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(0, 0);
    /// cells.subtract(&cells.clone());
    /// assert_eq!(cells.count(), 0);
    /// ```
    pub fn subtract(&mut self, other: &Self) {
        for (row, gone) in self.rows.iter_mut().zip(&other.rows[..other.used]) {
            *row &= !gone;
        }
    }

    /// Becomes all cells of `within` that the present cells reach through `within`. Present
    /// cells outside `within` are dropped first.
    ///
    /// Each step fills whole runs of a row, and only rows that gained cells are visited again.
    ///
    /// ```
    /// let (mut all, mut reached) = (ojkit::BitGrid::<2>::new(), ojkit::BitGrid::new());
    /// all.insert_row(0);
    /// reached.insert(0, 64);
    /// reached.flood(&all, ojkit::Neighbours::Hex);
    /// assert_eq!(reached.count(), 128);
    /// ```
    #[inline(always)]
    pub fn flood(&mut self, within: &Self, neighbours: Neighbours) {
        let height = within.used;
        let mut waiting = 0u128;
        for (r, row) in self.rows[..self.used].iter_mut().enumerate() {
            *row &= within.rows[r];
            waiting |= ((*row != 0) as u128) << r;
        }
        self.used = height;
        let (reached, open) = (&mut self.rows[..height], &within.rows[..height]);
        while waiting != 0 {
            // Follow new cells down for as long as there are any, else up.
            let mut r = waiting.trailing_zeros() as usize;
            let (mut cells, mut step) = (reached[r], 1usize);
            loop {
                waiting &= !(1 << r);
                cells = fill_runs(cells, open[r]);
                reached[r] = cells;
                let touched = neighbours.spread(cells, r);
                let gain = |r: usize| open.get(r).map_or(0, |o| touched & o & !reached[r]);
                let (ahead, behind) = (r.wrapping_add(step), r.wrapping_sub(step));
                let (gain_ahead, gain_behind) = (gain(ahead), gain(behind));
                if gain_ahead != 0 {
                    if gain_behind != 0 {
                        reached[behind] |= gain_behind;
                        waiting |= 1 << behind;
                    }
                    (r, cells) = (ahead, reached[ahead] | gain_ahead);
                } else if gain_behind != 0 {
                    step = step.wrapping_neg();
                    (r, cells) = (behind, reached[behind] | gain_behind);
                } else {
                    break;
                }
            }
        }
    }
}

impl<const ROWS: usize> Default for BitGrid<ROWS> {
    fn default() -> Self {
        Self::new()
    }
}

/// The runs of ones in `open` that hold a seed. Seeds must be part of `open`.
#[inline(always)]
fn fill_runs(seeds: u128, open: u128) -> u128 {
    // Adding a seed carries through the rest of its run.
    let mut filled = seeds | (open.wrapping_add(seeds) ^ open) & open;
    // Carries only go up, so the way down doubles its stride.
    let (mut bridge, mut stride) = (open, 1);
    while filled >> 1 & open & !filled != 0 {
        filled |= filled >> stride & bridge;
        bridge &= bridge >> stride;
        stride *= 2;
    }
    filled
}
