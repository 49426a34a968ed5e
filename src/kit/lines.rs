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
        self.start();
        self.give_back_white_space();
        let last_line = self.line;
        // As after a token, the last line's break is still unread, so that `fail` names that line.
        if self.gave_a_line || self.offset() > 0 {
            while let Some(byte) = self.next_byte().filter(|&byte| is_space(byte)) {
                self.pos += 1;
                if byte == b'\n' {
                    self.line += 1;
                    break;
                }
            }
        }
        if matches!(self.next_byte(), None | Some(CTRL_Z)) {
            self.line = last_line;
            mismatch(&"a line", &END);
        }
        self.gave_a_line = true;
        let is_end = |byte| byte == b'\n' || byte == CTRL_Z;
        let line = self.take_until(is_end, "a line of at most 16 MiB");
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
            let Some(next) = self.next_byte() else { break };
            bytes[len] = next;
            self.pos += 1;
            len += 1;
        }
        match std::str::from_utf8(&bytes[..len]).map(str::parse) {
            Ok(Ok(character)) => character,
            _ => mismatch(&"UTF-8 text", &quote(&bytes[..len])),
        }
    }

    fn next_byte(&mut self) -> Option<u8> {
        (self.pos < self.end || self.refill(0)).then(|| self.buffer[self.pos])
    }

    /// Undoes `at_end`, which has skipped any blank lines and the next line's indent.
    fn give_back_white_space(&mut self) {
        let skipped = std::mem::take(&mut self.skipped);
        if skipped.end != self.offset() {
            return;
        }
        if skipped.start < self.dropped {
            mismatch(&"less than 64 KiB of white space before a line", &"more");
        }
        let start = (skipped.start - self.dropped) as usize;
        // At the end of the input, the skipped lines were not counted.
        if self.pos < self.end {
            let breaks = self.buffer[start..self.pos].iter().filter(|&&byte| byte == b'\n');
            self.line -= breaks.count() as u64;
        }
        self.pos = start;
    }
}
