//! The streaming reader: its buffer, and white space.

use super::failure::{Failure, mismatch};
use std::io::{self, Read};

/// Room for wide loads that start near the end of the data.
const SLACK: usize = 32;
pub const CTRL_Z: u8 = 0x1A;

/// Reads tokens through a 64 KiB buffer, and is a proconio `Source`.
///
/// It asks its source for more only when the value at hand needs it, so it suits interactive
/// problems. A BOM, CRLF, any white space and a last Ctrl-Z are skipped. The buffer grows only
/// for a longer token; one over 16 MiB is refused.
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
    /// The unread bytes are `pos..end`. A zero follows them, which ends no token.
    pub(super) buffer: Vec<u8>,
    pub(super) pos: usize,
    pub(super) end: usize,
    pub(super) started: bool,
    finished: bool,
    /// It is the prelude's own, whose source may move between threads.
    pub(super) is_shared: bool,
    source: Box<dyn Read + 'a>,
    /// The line breaks before the buffer.
    #[cfg(not(feature = "bundled"))]
    pub(super) dropped_breaks: u64,
}

#[inline(always)]
pub fn is_space(byte: u8) -> bool {
    const SPACES: [bool; 256] = {
        let mut all = [false; 256];
        [all[9], all[10], all[11], all[12], all[13], all[32]] = [true; 6];
        all
    };
    SPACES[byte as usize]
}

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
        let mut buffer = vec![0; (1 << 16) + SLACK];
        // With this, the first line follows a line break like any other.
        buffer[0] = b'\n';
        Reader {
            buffer,
            pos: 0,
            end: 1,
            started: false,
            finished: false,
            is_shared: false,
            source: Box::new(source),
            #[cfg(not(feature = "bundled"))]
            dropped_breaks: 0,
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
        self.gap().is_none()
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
    pub fn fail(&self, expected: impl std::fmt::Display, found: impl std::fmt::Display) -> ! {
        mismatch(&expected, &found)
    }

    /// Moves the unread bytes to the front and reads once. False at the end of the input.
    #[cold]
    pub(super) fn refill(&mut self) -> bool {
        #[cfg(not(feature = "bundled"))]
        {
            self.dropped_breaks += self.breaks_before_pos();
        }
        self.buffer.copy_within(self.pos..=self.end, 0);
        (self.pos, self.end) = (0, self.end - self.pos);
        if self.end > 16 << 20 {
            mismatch(&"a token or line of at most 16 MiB", &"a longer one");
        }
        if self.end + SLACK == self.buffer.len() {
            self.buffer.resize(2 * self.end, 0);
        }
        let room = self.end..self.buffer.len() - SLACK;
        while !self.finished {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => Failure::Input(format!("cannot read it: {}", error)).raise(),
                Ok(count) => {
                    self.end += count;
                    self.buffer[self.end] = 0;
                    self.finished = count == 0;
                    break;
                }
            }
        }
        !self.finished
    }

    /// How many of the unread bytes in a row are `is_part`. It reads until it knows.
    pub(super) fn count(&mut self, is_part: impl Fn(u8) -> bool) -> usize {
        if !std::mem::replace(&mut self.started, true) {
            let bom = b"\n\xEF\xBB\xBF";
            while self.end < 4 && bom.starts_with(&self.buffer[..self.end]) && self.refill() {}
            if self.buffer.starts_with(bom) {
                self.buffer[..4].copy_from_slice(b"   \n");
            }
        }
        let mut len = 0;
        loop {
            len +=
                self.buffer[self.pos + len..self.end].iter().take_while(|&&b| is_part(b)).count();
            if self.pos + len < self.end || !self.refill() {
                return len;
            }
        }
    }

    /// The length of the white space before the next token, if there is such a token.
    pub(super) fn gap(&mut self) -> Option<usize> {
        let len = self.count(ends_token);
        (self.pos + len < self.end).then_some(len)
    }

    /// Skips white space and shows the next byte.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        if let Some(&[first, second]) = self.buffer.get(self.pos..self.pos + 2) {
            let has_gap = (first == b' ') | (first == b'\n');
            let next = if has_gap { second } else { first };
            if next > b' ' {
                self.pos += has_gap as usize;
                return Some(next);
            }
        }
        self.peek_far()
    }

    #[inline(never)]
    fn peek_far(&mut self) -> Option<u8> {
        // It skips the gap, and takes nothing.
        self.any_token(|_| true);
        Some(self.buffer[self.pos]).filter(|&byte| !ends_token(byte) && self.pos < self.end)
    }

    /// The next token; empty at the end of the input.
    #[inline(never)]
    pub(super) fn any_token(&mut self, is_end: impl Fn(u8) -> bool) -> &[u8] {
        let gap = self.count(ends_token);
        #[cfg(not(feature = "bundled"))]
        if !self.may_skip(gap) {
            return &[];
        }
        self.pos += gap;
        let len = self.count(|byte| !is_end(byte));
        self.pos += len;
        &self.buffer[self.pos - len..self.pos]
    }
}
