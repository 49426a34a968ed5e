//! A grid whose storage is an array.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Index, IndexMut};

/// A grid of up to `ROWS` by `COLUMNS` cells with no heap behind it, indexed as `grid[r][c]`.
/// Indexing outside the current size panics. `==`, `Hash` and `Debug` see only that size.
///
/// ```
/// let mut grid = ojkit::Grid::<u8, 100, 100>::new(0);
/// grid.resize(2, 3);
/// grid[1][2] = 9;
/// assert_eq!(grid[1], [0, 0, 9]);
/// ```
#[derive(Clone)]
pub struct Grid<T, const ROWS: usize, const COLUMNS: usize> {
    height: usize,
    width: usize,
    pub(super) cells: [[T; COLUMNS]; ROWS],
}

impl<T: Copy, const ROWS: usize, const COLUMNS: usize> Grid<T, ROWS, COLUMNS> {
    /// A grid of the full size with `value` in every cell.
    ///
    /// ```
    /// assert_eq!(ojkit::Grid::<char, 1, 2>::new('.')[0], ['.', '.']);
    /// ```
    pub fn new(value: T) -> Self {
        Grid { height: ROWS, width: COLUMNS, cells: [[value; COLUMNS]; ROWS] }
    }

    /// Sets the size in O(1); cells keep what they last held. Panics past the capacity.
    ///
    /// ```
    /// let mut grid = ojkit::Grid::<u8, 9, 9>::new(1);
    /// grid.resize(1, 2);
    /// assert_eq!(grid[0], [1, 1]);
    /// ```
    #[track_caller]
    pub fn resize(&mut self, height: usize, width: usize) {
        assert!(height <= ROWS && width <= COLUMNS, "the Grid is too small");
        (self.height, self.width) = (height, width);
    }

    /// The current number of rows.
    ///
    /// ```
    /// assert_eq!(ojkit::Grid::<u8, 2, 3>::new(0).height(), 2);
    /// ```
    pub fn height(&self) -> usize {
        self.height
    }

    /// The current number of columns.
    ///
    /// ```
    /// assert_eq!(ojkit::Grid::<u8, 2, 3>::new(0).width(), 3);
    /// ```
    pub fn width(&self) -> usize {
        self.width
    }

    /// The cell, if it is inside. `r.wrapping_sub(1)` in row 0 is outside too.
    ///
    /// ```
    /// let grid = ojkit::Grid::<u8, 2, 2>::new(5);
    /// assert_eq!((grid.get(1, 1), grid.get(0usize.wrapping_sub(1), 0)), (Some(5), None));
    /// ```
    pub fn get(&self, row: usize, column: usize) -> Option<T> {
        (row < self.height && column < self.width).then(|| self.cells[row][column])
    }

    /// Puts `value` in every cell of the current size.
    ///
    /// ```
    /// let mut grid = ojkit::Grid::<u8, 2, 2>::new(5);
    /// grid.fill(0);
    /// assert_eq!(grid[1], [0, 0]);
    /// ```
    pub fn fill(&mut self, value: T) {
        (0..self.height).for_each(|r| self[r].fill(value));
    }

    /// The rows, from the top.
    ///
    /// ```
    /// assert_eq!(ojkit::Grid::<u8, 2, 3>::new(1).rows().flatten().sum::<u8>(), 6);
    /// ```
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.height).map(move |r| &self[r])
    }
}

impl<T, const ROWS: usize, const COLUMNS: usize> Index<usize> for Grid<T, ROWS, COLUMNS> {
    type Output = [T];

    #[track_caller]
    fn index(&self, row: usize) -> &[T] {
        &self.cells[..self.height][row][..self.width]
    }
}

impl<T, const ROWS: usize, const COLUMNS: usize> IndexMut<usize> for Grid<T, ROWS, COLUMNS> {
    #[track_caller]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[..self.height][row][..self.width]
    }
}

impl<T: PartialEq, const ROWS: usize, const COLUMNS: usize> PartialEq for Grid<T, ROWS, COLUMNS> {
    fn eq(&self, other: &Self) -> bool {
        (self.height, self.width) == (other.height, other.width)
            && (0..self.height).all(|r| self[r] == other[r])
    }
}

impl<T: Eq, const ROWS: usize, const COLUMNS: usize> Eq for Grid<T, ROWS, COLUMNS> {}

impl<T: Hash, const ROWS: usize, const COLUMNS: usize> Hash for Grid<T, ROWS, COLUMNS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.height.hash(state);
        (0..self.height).for_each(|r| self[r].hash(state));
    }
}

impl<T: fmt::Debug, const ROWS: usize, const COLUMNS: usize> fmt::Debug for Grid<T, ROWS, COLUMNS> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut list = f.debug_list();
        for r in 0..self.height {
            // `dbg!` then shows a row on one line, not a cell.
            list.entry(&format_args!("{:?}", &self[r]));
        }
        list.finish()
    }
}
