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
        let ranges = [(0, 0); 4];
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
        let ranges = self.ranges[..self.len].iter();
        ranges.fold(0, |mask, &(low, high)| mask | between(bytes, low, high))
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, &(low, high)) in self.ranges[..self.len].iter().enumerate() {
            write!(f, "{}`{}`", if i > 0 { " or " } else { "" }, low as char)?;
            if low < high {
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
        let len = row.len();
        if len == 0 {
            return;
        }
        self.peek();
        let start = self.pos;
        if start + len < self.end && is_space(self.buffer[start + len]) {
            let bytes = &self.buffer[start..start + len + 16];
            let whole = len / 16 * 16;
            let mut known = alphabet.members(block(bytes, whole)) | 0xFFFF << (len - whole);
            for at in (0..whole).step_by(16) {
                known &= alphabet.members(block(bytes, at));
            }
            if known & 0xFFFF == 0xFFFF {
                row.copy_from_slice(&bytes[..len]);
                self.pos += len;
                return;
            }
        }
        self.row_slowly(row, &alphabet);
    }

    #[cold]
    fn row_slowly(&mut self, row: &mut [u8], alphabet: &Alphabet) {
        let token = self.any_token(ends_token);
        let unknown = |&byte: &u8| alphabet.members(&[byte; 16]) == 0;
        if let Some(at) = token.iter().position(unknown) {
            let found = format!("{} at position {}", quote(&token[at..=at]), at + 1);
            mismatch(alphabet, &found);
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
