//! Reading numbers and words.

use super::failure::{END, mismatch, quote};
use super::integer::{Integer, Private, parse};
use super::reader::{Reader, ends_token, is_space};
use super::simd::{between, block};
use std::ops::{Range, RangeInclusive};
use std::str;

impl Reader<'_> {
    /// The next integer; any value of `T` will do.
    ///
    /// ```
    /// assert_eq!(ojkit::Reader::new(&b" -12"[..]).int::<i32>(), -12);
    /// ```
    #[inline(always)]
    pub fn int<T: Integer>(&mut self) -> T {
        self.int_in("an integer", T::every_value(Private))
    }

    /// The next integer, which must lie in `range`. An error calls it `what`.
    ///
    /// ```
    /// let error = ojkit::run_on("0", |input, _| drop(input.int_in("a size", 1..=9)));
    /// assert_eq!(error.unwrap_err().to_string(), "line 1: expected a size from 1 to 9, found `0`");
    /// ```
    #[inline(always)]
    pub fn int_in<T: Integer>(&mut self, what: &str, range: RangeInclusive<T>) -> T {
        self.short_int_in(&range).unwrap_or_else(|| self.any_int(what, range))
    }

    #[inline(always)]
    fn short_int_in<T: Integer>(&mut self, range: &RangeInclusive<T>) -> Option<T> {
        self.short_int(|value| T::try_from(value).ok().filter(|value| range.contains(value)))
    }

    #[cold]
    #[inline(never)]
    fn any_int<T: Integer>(&mut self, what: &str, range: RangeInclusive<T>) -> T {
        self.skip_return();
        self.short_int_in(&range).unwrap_or_else(|| parse(self.token(), what, range))
    }

    /// The next finite number, in decimal or exponent form.
    ///
    /// ```
    /// assert_eq!(ojkit::Reader::new(&b"2.5e-1"[..]).float(), 0.25);
    /// ```
    pub fn float(&mut self) -> f64 {
        let token = self.token();
        match str::from_utf8(token).map(str::parse::<f64>) {
            Ok(Ok(value)) if value.is_finite() => value,
            _ => mismatch(&"a number", &quote(token)),
        }
    }

    /// The bytes of the next token.
    ///
    /// ```
    /// assert_eq!(ojkit::Reader::new(&b"left right"[..]).word(), b"left");
    /// ```
    pub fn word(&mut self) -> &[u8] {
        match self.token() {
            [] => mismatch(&"a word", &END),
            token => token,
        }
    }

    /// Takes the next token if it is short and plain ASCII, and says where it lies in the buffer.
    #[inline(always)]
    fn short_token(&mut self) -> Option<Range<usize>> {
        let mut start = self.pos;
        while is_space(self.buffer[start]) {
            start += 1;
        }
        let len = between(block(&self.buffer, start), b'!', b'~').trailing_ones() as usize;
        if !is_space(self.buffer[start + len]) {
            return None;
        }
        self.pos = start + len;
        Some(start..self.pos)
    }

    /// The next token; empty at the end of the input.
    #[inline(always)]
    fn token(&mut self) -> &[u8] {
        match self.short_token() {
            Some(place) => &self.buffer[place],
            None => self.any_token(ends_token),
        }
    }
}

// `Source` never uses its `BufRead` parameter.
impl proconio::source::Source<std::io::Empty> for Reader<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if let Some(place) = self.short_token() {
            // SAFETY: `short_token` saw only bytes from `!` to `~` there.
            return Some(unsafe { str::from_utf8_unchecked(&self.buffer[place]) });
        }
        let token = self.any_token(ends_token);
        match str::from_utf8(token) {
            Ok("") => None,
            Ok(text) => Some(text),
            Err(_) => mismatch(&"UTF-8 text", &quote(token)),
        }
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
