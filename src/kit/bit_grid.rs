//! Sets of cells, two words a row, with a word-parallel flood fill.

use super::grid::Grid;
use super::simd::row_between;
use super::strip::Strip;
use std::fmt;
use std::hash::{Hash, Hasher};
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    pub(super) fn spread(self, cells: u64, r: usize) -> u64 {
        match self {
            Neighbours::Four => cells,
            Neighbours::Eight => cells | cells << 1 | cells >> 1,
            Neighbours::Hex if r % 2 == 0 => cells | cells >> 1,
            Neighbours::Hex => cells | cells << 1,
        }
    }
}

/// A set of cells in `ROWS` rows (at most 128) of 127 columns. Operations cost O(rows in use).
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
pub struct BitGrid<const ROWS: usize>([Strip<ROWS>; 2]);

/// Both strips hold this column, so any two neighbours lie in one strip together.
const SHARED: usize = 63;
const MAX_COLUMNS: usize = 127;

impl<const ROWS: usize> BitGrid<ROWS> {
    /// The empty set. Panics if `ROWS` is over 128.
    ///
    /// ```
    /// assert_eq!(ojkit::BitGrid::<100>::new().count(), 0);
    /// ```
    pub fn new() -> Self {
        assert!(ROWS <= 128, "a BitGrid has at most 128 rows");
        BitGrid([(); 2].map(|()| Strip { used: 0, rows: [0; ROWS] }))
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
        self.0.iter_mut().for_each(|strip| strip.resize(0));
    }

    /// Adds a cell. Panics outside the capacity.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(1, 126);
    /// assert!(cells.contains(1, 126));
    /// ```
    #[track_caller]
    pub fn insert(&mut self, row: usize, column: usize) {
        assert!(column < MAX_COLUMNS, "a BitGrid has 127 columns");
        if column <= SHARED {
            self.0[0].add(row, 1 << column);
        }
        if column >= SHARED {
            self.0[1].add(row, 1 << (column - SHARED));
        }
    }

    /// Adds all cells of a row, as seeds for [`flood`](Self::flood).
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert_row(0);
    /// assert_eq!(cells.count(), 127);
    /// ```
    #[track_caller]
    pub fn insert_row(&mut self, row: usize) {
        self.0.iter_mut().for_each(|strip| strip.add(row, !0));
    }

    /// Whether the cell is in the set; false outside the capacity.
    ///
    /// ```
    /// assert!(!ojkit::BitGrid::<4>::new().contains(9, 999));
    /// ```
    pub fn contains(&self, row: usize, column: usize) -> bool {
        let side = (column > SHARED) as usize;
        row < ROWS
            && column < MAX_COLUMNS
            && self.0[side].rows[row] >> (column - side * SHARED) & 1 != 0
    }

    /// The number of cells.
    ///
    /// ```
    /// let mut cells = ojkit::BitGrid::<4>::new();
    /// cells.insert(2, 5);
    /// assert_eq!(cells.count(), 1);
    /// ```
    pub fn count(&self) -> usize {
        let count = |strip: &Strip<ROWS>, skipped: u32| -> u64 {
            strip.rows[..strip.used].iter().map(|row| (row >> skipped).count_ones() as u64).sum()
        };
        (count(&self.0[0], 0) + count(&self.0[1], 1)) as usize
    }

    /// Becomes the set of `grid`'s cells that lie in `values`. Panics if `COLUMNS` is over 127.
    ///
    /// ```
    /// let mut letters = ojkit::BitGrid::new();
    /// letters.select(&ojkit::Grid::<u8, 2, 3>::new(b'q'), b'a'..=b'z');
    /// assert_eq!(letters.count(), 6);
    /// ```
    #[inline(always)]
    pub fn select<const COLUMNS: usize>(
        &mut self,
        grid: &Grid<u8, ROWS, COLUMNS>,
        values: RangeInclusive<u8>,
    ) {
        assert!(COLUMNS <= MAX_COLUMNS, "a BitGrid has 127 columns");
        for (side, first) in [(0, 0), (1, SHARED)] {
            let strip = &mut self.0[side];
            let is_used = first < grid.width() && !values.is_empty();
            strip.resize(if is_used { grid.height() } else { 0 });
            for (row, cells) in strip.rows[..strip.used].iter_mut().zip(&grid.cells) {
                *row = row_between(cells, first..grid.width(), *values.start(), *values.end());
            }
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
        for (strip, other) in self.0.iter_mut().zip(&other.0) {
            strip
                .rows
                .iter_mut()
                .zip(&other.rows[..other.used])
                .for_each(|(row, gone)| *row &= !gone);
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
    /// assert_eq!(reached.count(), 127);
    /// ```
    #[inline(always)]
    pub fn flood(&mut self, within: &Self, neighbours: Neighbours) {
        let [left, right] = &mut self.0;
        let mut waiting =
            [left.sweep(&within.0[0], neighbours), right.sweep(&within.0[1], neighbours)];
        loop {
            left.follow(&within.0[0], neighbours, std::mem::take(&mut waiting[0]));
            right.follow(&within.0[1], neighbours, std::mem::take(&mut waiting[1]));
            // A cell of the shared column that one strip has reached is a seed for the other.
            for (r, (left, right)) in
                left.rows.iter_mut().zip(&mut right.rows[..right.used]).enumerate()
            {
                if *left >> SHARED != *right & 1 {
                    waiting[(*left >> SHARED) as usize] |= 1 << r;
                    *left |= 1 << SHARED;
                    *right |= 1;
                }
            }
            if waiting == [0; 2] {
                return;
            }
        }
    }
}

impl<const ROWS: usize> Default for BitGrid<ROWS> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const ROWS: usize> PartialEq for BitGrid<ROWS> {
    fn eq(&self, other: &Self) -> bool {
        self.0[0].rows == other.0[0].rows && self.0[1].rows == other.0[1].rows
    }
}

impl<const ROWS: usize> Eq for BitGrid<ROWS> {}

impl<const ROWS: usize> Hash for BitGrid<ROWS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.0[0].rows, &self.0[1].rows).hash(state);
    }
}

/// Lists the cells as `(row, column)`.
impl<const ROWS: usize> fmt::Debug for BitGrid<ROWS> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let places = (0..ROWS).flat_map(|r| (0..MAX_COLUMNS).map(move |c| (r, c)));
        f.debug_set().entries(places.filter(|&(r, c)| self.contains(r, c))).finish()
    }
}
