//! The streaming reader: its buffer, white space and tokens.

use super::failure::{END, Failure, mismatch, quote};
use super::integer::{Integer, Private, fold_last, parse};
use super::simd::{between, block};
use std::fmt::Display;
use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};

pub const CAPACITY: usize = 1 << 16;
/// Room for vector loads that start near the end of the data.
pub const SLACK: usize = 64;
const MAX_TOKEN: usize = 1 << 24;
pub const CTRL_Z: u8 = 0x1A;

/// Reads tokens through a fixed 64 KiB buffer, and is a proconio `Source`.
///
/// It asks its source for more only when the value at hand needs it, so it suits interactive
/// problems. A BOM, CRLF, any white space and a last Ctrl-Z are skipped. Only a token longer
/// than the buffer goes to the heap; one over 16 MiB is refused.
///
/// Methods do not return errors. On bad input they unwind to [`run`](crate::run) or
/// [`main`](crate::main), which prints the line, what was expected and what was found. Outside
/// them that is a plain panic.
///
/// ```
/// let mut input = ojkit::Reader::new(&b"2\n7 8\n"[..]);
/// proconio::input! { from &mut input, n: usize, values: [u32; n] }
/// assert_eq!(values, [7, 8]);
/// ```
pub struct Reader<'a> {
    pub(super) pos: usize,
    pub(super) end: usize,
    pub(super) line: u64,
    pub(super) started: bool,
    finished: bool,
    /// How many bytes of the input lie before the buffer.
    pub(super) dropped: u64,
    /// The white space that `at_end` last skipped, which `line` gives back.
    pub(super) skipped: Range<u64>,
    pub(super) gave_a_line: bool,
    /// It is the prelude's own, whose source may move between threads.
    pub(super) is_shared: bool,
    source: Box<dyn Read + 'a>,
    long_token: Vec<u8>,
    pub(super) buffer: [u8; CAPACITY + SLACK],
}

#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    const SPACES: [bool; 256] = {
        let (mut all, mut byte) = ([false; 256], 0);
        while byte < 256 {
            all[byte] = matches!(byte as u8, b'\t'..=b'\r' | b' ');
            byte += 1;
        }
        all
    };
    SPACES[byte as usize]
}

#[inline(always)]
pub fn ends_token(byte: u8) -> bool {
    is_space(byte) || byte == CTRL_Z
}

impl<'a> Reader<'a> {
    /// A reader of `source`, which needs no buffering of its own.
    ///
    /// ```
    /// assert!(ojkit::Reader::new(std::io::empty()).at_end());
    /// ```
    pub fn new(source: impl Read + 'a) -> Self {
        Reader {
            pos: 0,
            end: 0,
            line: 1,
            started: false,
            finished: false,
            dropped: 0,
            skipped: 0..0,
            gave_a_line: false,
            is_shared: false,
            source: Box::new(source),
            long_token: Vec::new(),
            buffer: [0; CAPACITY + SLACK],
        }
    }

    /// Whether only white space is left. It waits for the next token or the end.
    ///
    /// ```
    /// let mut input = ojkit::Reader::new(&b"5 \r\n"[..]);
    /// assert!(!input.at_end());
    /// input.word();
    /// assert!(input.at_end());
    /// ```
    #[inline]
    pub fn at_end(&mut self) -> bool {
        if self.skipped.end != self.offset() {
            self.skipped.start = self.offset();
        }
        let is_at_end = self.peek().is_none();
        self.skipped.end = self.offset();
        is_at_end
    }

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
        if let Some((value, stop)) = self.short_int() {
            match T::try_from(value) {
                Ok(value) if range.contains(&value) => {
                    self.line += (self.buffer[self.pos] == b'\n') as u64;
                    self.pos = stop;
                    return value;
                }
                _ => {}
            }
        }
        self.any_int(what, range)
    }

    /// The value and end of the next token, if it is one gap, an optional minus and a few digits.
    #[inline(always)]
    fn short_int(&self) -> Option<(i64, usize)> {
        // 16 bytes before the gap, the gap, 16 bytes for the token, and one after it.
        let around: &[u8; 34] = block(self.buffer.get(self.pos.checked_sub(16)?..)?.get(..34)?, 0);
        let minus = (around[17] == b'-') as usize;
        let digits = between(block(around, 17), b'0', b'9');
        let len = (digits | minus as u32).trailing_ones().min(16) as usize;
        let stop = self.pos + 1 + len;
        if len <= minus || stop >= self.end || !is_space(around[16]) || !is_space(around[17 + len])
        {
            return None;
        }
        let size = fold_last(block(around, len + 1), len - minus) as i64;
        Some((size * (1 - 2 * minus as i64), stop))
    }

    #[inline(never)]
    fn any_int<T: Integer>(&mut self, what: &str, range: RangeInclusive<T>) -> T {
        parse(self.token(), what, range)
    }

    /// The next finite number, in decimal or exponent form.
    ///
    /// ```
    /// assert_eq!(ojkit::Reader::new(&b"2.5e-1"[..]).float(), 0.25);
    /// ```
    pub fn float(&mut self) -> f64 {
        let token = self.token();
        match std::str::from_utf8(token).map(str::parse::<f64>) {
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

    /// Refuses the input at the current line, for a rule that only the solution knows.
    ///
    /// ```
    /// let error = ojkit::run_on("4 4", |input, _| {
    ///     if input.int::<u32>() == input.int() {
    ///         input.fail("two different nodes", "a loop");
    ///     }
    /// });
    /// assert_eq!(error.unwrap_err().to_string(), "line 1: expected two different nodes, found a loop");
    /// ```
    pub fn fail(&self, expected: impl Display, found: impl Display) -> ! {
        mismatch(&expected, &found)
    }

    /// How many bytes of the input have been consumed.
    #[inline(always)]
    pub(super) fn offset(&self) -> u64 {
        self.dropped + self.pos as u64
    }

    /// Moves the unread bytes, and `kept` bytes before them, to the front and reads once.
    /// False at the end of the input.
    #[cold]
    pub(super) fn refill(&mut self, kept: usize) -> bool {
        let gone = self.pos - kept;
        self.buffer.copy_within(gone..self.end, 0);
        self.dropped += gone as u64;
        self.end -= gone;
        self.pos = kept;
        while !self.finished {
            match self.source.read(&mut self.buffer[self.end..CAPACITY]) {
                Ok(0) => self.finished = true,
                Ok(count) => {
                    self.end += count.min(CAPACITY - self.end);
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => Failure::Input(format!("cannot read it: {}", error)).raise(),
            }
        }
        false
    }

    /// Skips white space and shows the next byte.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        if self.pos + 1 < self.end {
            let first = self.buffer[self.pos];
            let gap = (first == b' ') | (first == b'\n');
            let next = self.buffer[self.pos + gap as usize];
            if next > b' ' {
                self.line += (first == b'\n') as u64;
                self.pos += gap as usize;
                return Some(next);
            }
        }
        self.peek_far()
    }

    /// Drops a byte order mark.
    pub(super) fn start(&mut self) {
        if !self.started {
            self.started = true;
            let bom = b"\xEF\xBB\xBF";
            while self.end < 3 && bom.starts_with(&self.buffer[..self.end]) && self.refill(0) {}
            if self.buffer[..self.end].starts_with(bom) {
                self.buffer.copy_within(3..self.end, 0);
                self.end -= 3;
            }
        }
    }

    #[inline(never)]
    fn peek_far(&mut self) -> Option<u8> {
        self.start();
        let (first, last_line, mut closed) = (self.offset(), self.line, false);
        loop {
            if self.pos == self.end {
                // The white space stays in the buffer, for `line` to go back to.
                let skipped = self.offset() - first;
                if !self.refill(if skipped < CAPACITY as u64 { skipped as usize } else { 0 }) {
                    break;
                }
            }
            match self.buffer[self.pos] {
                b'\n' => self.line += 1,
                CTRL_Z => closed = true,
                byte if is_space(byte) => {}
                _ if closed => mismatch(&"nothing after Ctrl-Z", &"more input"),
                byte => return Some(byte),
            }
            self.pos += 1;
        }
        // Blank lines at the end must not move an error away from the last token.
        self.line = last_line;
        None
    }

    /// Where the next token lies in the buffer, if it is short and plain ASCII.
    #[inline(always)]
    fn short_token(&mut self) -> Option<(usize, usize)> {
        if self.pos >= CAPACITY {
            return None;
        }
        let (gap, second) = (self.buffer[self.pos], self.pos + 1);
        // The token ends after the first byte either way, so the search can start at the second.
        let stop =
            second + between(block(&self.buffer, second), b'!', b'~').trailing_ones() as usize;
        let start = match gap {
            _ if is_space(gap) && stop > second => second,
            b'!'..=b'~' => self.pos,
            _ => return None,
        };
        if stop >= self.end || !is_space(self.buffer[stop]) {
            return None;
        }
        self.line += (gap == b'\n') as u64;
        self.pos = stop;
        Some((start, stop))
    }

    /// The next token; empty at the end of the input.
    #[inline(always)]
    pub(super) fn token(&mut self) -> &[u8] {
        match self.short_token() {
            Some((start, stop)) => &self.buffer[start..stop],
            None => self.any_token(ends_token),
        }
    }

    #[inline(never)]
    pub(super) fn any_token(&mut self, is_end: impl Fn(u8) -> bool) -> &[u8] {
        self.peek();
        self.take_until(is_end, "a token of at most 16 MiB")
    }

    /// The bytes up to the first that `is_end`, or up to the end of the input.
    pub(super) fn take_until(&mut self, is_end: impl Fn(u8) -> bool, limit: &str) -> &[u8] {
        self.long_token.clear();
        let mut len = 0;
        loop {
            let rest = &self.buffer[self.pos + len..self.end];
            if let Some(more) = rest.iter().position(|&byte| is_end(byte)) {
                len += more;
                break;
            }
            len = self.end - self.pos;
            if len == CAPACITY {
                self.long_token.extend_from_slice(&self.buffer[..len]);
                (self.pos, len) = (self.end, 0);
            }
            if self.long_token.len() + len > MAX_TOKEN {
                mismatch(&limit, &"a longer one");
            }
            if !self.refill(0) {
                break;
            }
        }
        let token = &self.buffer[self.pos..self.pos + len];
        self.pos += len;
        if self.long_token.is_empty() {
            return token;
        }
        self.long_token.extend_from_slice(token);
        &self.long_token
    }
}

// `Source` never uses its `BufRead` parameter.
impl proconio::source::Source<io::Empty> for Reader<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        if let Some((start, stop)) = self.short_token() {
            // SAFETY: `short_token` saw only bytes from `!` to `~` there.
            return Some(unsafe { std::str::from_utf8_unchecked(&self.buffer[start..stop]) });
        }
        let token = self.any_token(ends_token);
        match std::str::from_utf8(token) {
            Ok("") => None,
            Ok(text) => Some(text),
            Err(_) => mismatch(&"UTF-8 text", &quote(token)),
        }
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
