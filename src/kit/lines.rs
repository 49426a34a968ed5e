//! Reading whole lines and single characters.

use super::failure::{END, mismatch, quote};
use super::reader::{CTRL_Z, Reader, is_space};

impl Reader<'_> {
    /// The next line, with its spaces and without its line break. It may be empty.
    ///
    /// After a value, it is the rest of that line from its next word on, or the next line if
    /// there is no such word.
    ///
    /// ```
    /// let mut input = ojkit::Reader::new(&b"2\r\n to be\r\n\r\n7 or not"[..]);
    /// assert_eq!((input.int::<u8>(), input.line(), input.line()), (2, " to be".into(), "".into()));
    /// assert_eq!((input.int::<u8>(), input.line()), (7, "or not".into()));
    /// ```
    pub fn line(&mut self) -> String {
        // As after a token, the last line's break is still unread, so that `fail` names that line.
        let mut gap = self.count(|byte| byte != b'\n' && is_space(byte));
        if self.buffer[self.pos + gap] == b'\n' {
            gap += 1;
        }
        if matches!(self.byte_ahead(gap), None | Some(CTRL_Z)) {
            mismatch(&"a line", &END);
        }
        self.pos += gap;
        let len = self.count(|byte| byte != b'\n' && byte != CTRL_Z);
        self.pos += len;
        let line = &self.buffer[self.pos - len..self.pos];
        match std::str::from_utf8(line) {
            Ok(text) => text.trim_end_matches('\r').to_string(),
            Err(_) => mismatch(&"UTF-8 text", &quote(line)),
        }
    }

    /// The next byte that is not white space.
    ///
    /// ```
    /// let mut input = ojkit::Reader::new(&b" +12"[..]);
    /// assert_eq!((input.byte(), input.int::<u8>()), (b'+', 12));
    /// ```
    #[inline]
    pub fn byte(&mut self) -> u8 {
        let Some(byte) = self.peek() else { mismatch(&"a character", &END) };
        self.pos += 1;
        byte
    }

    /// The next character that is not white space.
    ///
    /// ```
    /// let mut input = ojkit::Reader::new("a\né".as_bytes());
    /// assert_eq!((input.char(), input.char()), ('a', 'é'));
    /// ```
    pub fn char(&mut self) -> char {
        let mut bytes = [self.byte(), 0, 0, 0];
        let mut len = 1;
        while len < bytes[0].leading_ones().min(4) as usize {
            let Some(next) = self.byte_ahead(0) else { break };
            bytes[len] = next;
            self.pos += 1;
            len += 1;
        }
        match std::str::from_utf8(&bytes[..len]).map(str::parse) {
            Ok(Ok(character)) => character,
            _ => mismatch(&"UTF-8 text", &quote(&bytes[..len])),
        }
    }

    fn byte_ahead(&mut self, ahead: usize) -> Option<u8> {
        while self.pos + ahead >= self.end && self.refill() {}
        self.buffer[self.pos..self.end].get(ahead).copied()
    }
}
