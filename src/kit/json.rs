//! Nested JSON arrays of integers, as interview sites print them.

use super::failure::{mismatch, quote};
use super::grid::Grid;
use super::integer::{Integer, digits_at, fold_digits, non_digits, out_of_range, parse};
use super::reader::{Reader, ends_token};
use super::writer::Writer;
use std::ops::RangeInclusive;

fn is_mark(byte: u8) -> bool {
    matches!(byte, b'[' | b']' | b',' | b':' | b'=')
}

fn ends_value(byte: u8) -> bool {
    is_mark(byte) || ends_token(byte)
}

impl Reader<'_> {
    /// Reads an array of at most `max` elements and returns its length. `element` reads each
    /// one, given its index; call `json_array` there to nest.
    ///
    /// ```
    /// let mut sum = 0;
    /// let rows = ojkit::Reader::new(&b"[[1, 2], [], [3]]"[..]).json_array(9, |input, _| {
    ///     input.json_array(9, |input, _| sum += input.json_int("a digit", 0..=9));
    /// });
    /// assert_eq!((rows, sum), (3, 6));
    /// ```
    #[inline(always)]
    pub fn json_array(&mut self, max: usize, mut element: impl FnMut(&mut Self, usize)) -> usize {
        if !self.skip_mark(b'[') {
            self.unexpected("`[`");
        }
        if self.skip_mark(b']') {
            return 0;
        }
        for index in 0..max {
            element(self, index);
            if self.skip_mark(b',') {
                continue;
            }
            if !self.skip_mark(b']') {
                self.unexpected("`,` or `]`");
            }
            return index + 1;
        }
        self.unexpected(&format!("an array of length at most {} to end", max))
    }

    /// Reads an integer inside an array. It must lie in `range`; an error calls it `what`.
    ///
    /// ```
    /// assert_eq!(ojkit::Reader::new(&b"-4,5]"[..]).json_int("a step", -9..=9), -4);
    /// ```
    #[inline(always)]
    pub fn json_int<T: Integer>(&mut self, what: &str, range: RangeInclusive<T>) -> T {
        let first = self.peek();
        let digits = digits_at(&self.buffer, self.pos);
        let len = non_digits(digits).trailing_zeros() as usize / 8;
        if len > 0 && ends_value(self.buffer[self.pos + len]) {
            match T::try_from(fold_digits(digits << (64 - 8 * len)) as i64) {
                Ok(value) if range.contains(&value) => {
                    self.pos += len;
                    return value;
                }
                _ => {}
            }
        }
        match first {
            Some(mark) if is_mark(mark) => out_of_range(what, range, &[mark]),
            _ => parse(self.any_token(ends_value), what, range),
        }
    }

    /// Reads a rectangular array of arrays, with at least one cell, and sizes `grid` to it.
    ///
    /// ```
    /// let mut grid = ojkit::Grid::<u8, 9, 9>::new(0);
    /// ojkit::Reader::new(&b"[[1,2,3],[4,5,6]]"[..]).json_grid(&mut grid, "a digit", 0..=9);
    /// assert_eq!((grid.height(), &grid[1]), (2, &[4, 5, 6][..]));
    /// ```
    pub fn json_grid<T: Integer, const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        grid: &mut Grid<T, ROWS, COLUMNS>,
        what: &str,
        range: RangeInclusive<T>,
    ) {
        let mut width = 0;
        let height = self.json_array(ROWS, |input, r| {
            let row = &mut grid.cells[r];
            let len = input.json_array(COLUMNS, |input, c| {
                row[c] = input.json_int(what, range.clone());
            });
            if len == 0 {
                input.fail("a row with at least one value", "`[]`");
            }
            if r > 0 && len != width {
                let expected = format!("a row of length {} like the first", width);
                input.fail(expected, format!("one of length {}", len));
            }
            width = len;
        });
        if height == 0 {
            self.fail("at least one row", "`[]`");
        }
        grid.resize(height, width);
    }

    /// Skips what may stand before an array pasted from a problem page: a comma, then
    /// `name:` or `name =`. Each is optional.
    ///
    /// ```
    /// let mut input = ojkit::Reader::new(&b", moves = []"[..]);
    /// input.json_label("moves");
    /// assert_eq!(input.json_array(0, |_, _| {}), 0);
    /// ```
    pub fn json_label(&mut self, name: &str) {
        self.skip_mark(b',');
        if !matches!(self.peek(), Some(byte) if !is_mark(byte)) {
            return;
        }
        let label = self.any_token(ends_value);
        if label != name.as_bytes() {
            mismatch(&format!("`[` or the label `{}`", name), &quote(label));
        }
        if !self.skip_mark(b':') && !self.skip_mark(b'=') {
            self.unexpected("`:` or `=`");
        }
    }

    #[inline(always)]
    fn skip_mark(&mut self, mark: u8) -> bool {
        let here = self.buffer[self.pos] == mark;
        let found = here || self.peek() == Some(mark);
        if found {
            self.pos += 1;
        }
        found
    }

    #[cold]
    fn unexpected(&mut self, expected: &str) -> ! {
        match self.peek() {
            Some(mark) if is_mark(mark) => mismatch(&expected, &quote(&[mark])),
            _ => mismatch(&expected, &quote(self.any_token(ends_value))),
        }
    }
}

impl Writer<'_> {
    /// Writes a grid as a JSON array of arrays, one row a line.
    ///
    /// ```
    /// let grid = ojkit::Grid::<u8, 2, 2>::new(7);
    /// let text = ojkit::run_on("", |_, out| drop(out.json_grid(&grid))).unwrap();
    /// assert_eq!(text, "[[7,7],\n [7,7]]\n");
    /// ```
    pub fn json_grid<T: Integer, const ROWS: usize, const COLUMNS: usize>(
        &mut self,
        grid: &Grid<T, ROWS, COLUMNS>,
    ) -> &mut Self {
        self.text("[");
        for (r, row) in grid.rows().enumerate() {
            self.text(if r == 0 { "[" } else { ",\n [" });
            self.ints(row.iter().copied(), ",").text("]");
        }
        self.text("]\n")
    }
}
