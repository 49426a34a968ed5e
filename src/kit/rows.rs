//! Rows of characters, checked and copied 16 at a time.

use super::failure::{mismatch, quote};
use super::reader::{Reader, ends_token, is_space};
use super::simd::{between, block};
use std::fmt;
use std::ops::RangeInclusive;

/// The characters that a row may hold: up to four ranges of printable ASCII.
///
/// ```
/// use ojkit::Alphabet;
/// const MAZE: Alphabet = Alphabet::of(b'.'..=b'.').or(b'#'..=b'#').or(b'a'..=b'z');
/// assert_eq!(MAZE.to_string(), "`.` or `#` or `a` to `z`");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Alphabet {
    /// Unused ranges repeat the first, so that checking all four costs nothing more.
    ranges: [(u8, u8); 4],
    len: usize,
}

impl Alphabet {
    /// One range. Panics if it is empty or reaches outside `!` to `~`.
    ///
    /// ```
    /// assert_eq!(ojkit::Alphabet::of(b'0'..=b'9').to_string(), "`0` to `9`");
    /// ```
    pub const fn of(range: RangeInclusive<u8>) -> Self {
        let ranges = [(*range.start(), *range.end()); 4];
        Alphabet { ranges, len: 0 }.or(range)
    }

    /// One more range. Panics on a fifth.
    ///
    /// ```
    /// let letters = ojkit::Alphabet::of(b'a'..=b'z').or(b'A'..=b'Z');
    /// assert_eq!(letters.to_string(), "`a` to `z` or `A` to `Z`");
    /// ```
    pub const fn or(mut self, range: RangeInclusive<u8>) -> Self {
        let (low, high) = (*range.start(), *range.end());
        assert!(b'!' <= low && low <= high && high <= b'~' && self.len < 4);
        self.ranges[self.len] = (low, high);
        self.len += 1;
        self
    }

    #[inline(always)]
    fn members(&self, bytes: &[u8; 16]) -> u32 {
        let of = |i: usize| between(bytes, self.ranges[i].0, self.ranges[i].1);
        of(0) | of(1) | of(2) | of(3)
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, &(low, high)) in self.ranges[..self.len].iter().enumerate() {
            write!(f, "{}`{}`", if i == 0 { "" } else { " or " }, low as char)?;
            if low != high {
                write!(f, " to `{}`", high as char)?;
            }
        }
        Ok(())
    }
}

impl Reader<'_> {
    /// Fills `row` from the next token, which must be exactly as long and within `alphabet`.
    /// An empty `row` reads nothing.
    ///
    /// ```
    /// let mut row = [0; 3];
    /// ojkit::Reader::new(&b"101\n"[..]).row(&mut row, ojkit::Alphabet::of(b'0'..=b'1'));
    /// assert_eq!(&row, b"101");
    /// ```
    #[inline(always)]
    pub fn row(&mut self, row: &mut [u8], alphabet: Alphabet) {
        if row.is_empty() {
            return;
        }
        let mut start = self.pos + 1;
        if self.buffer[self.pos] != b'\n' {
            self.peek();
            start = self.pos;
        }
        let stop = start + row.len();
        if stop < self.end && is_space(self.buffer[stop]) {
            let mut at = start;
            while at + 16 <= stop && alphabet.members(block(&self.buffer, at)) == 0xFFFF {
                at += 16;
            }
            if at + alphabet.members(block(&self.buffer, at)).trailing_ones() as usize == stop {
                self.pos = stop;
                return row.copy_from_slice(&self.buffer[start..stop]);
            }
        }
        self.row_slowly(row, alphabet);
    }

    #[cold]
    fn row_slowly(&mut self, row: &mut [u8], alphabet: Alphabet) {
        let token = self.any_token(ends_token);
        let unknown = |&byte: &u8| alphabet.members(&[byte; 16]) == 0;
        if let Some(at) = token.iter().position(unknown) {
            let found = format!("{} at position {}", quote(&token[at..=at]), at + 1);
            mismatch(&alphabet, &found);
        }
        if token.len() != row.len() {
            let expected = format!("a row of length {}", row.len());
            match token.len() {
                0 => mismatch(&expected, &quote(token)),
                len => mismatch(&expected, &format!("{} of length {}", quote(token), len)),
            }
        }
        row.copy_from_slice(token);
    }
}
