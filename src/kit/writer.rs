//! The buffered writer.

use super::failure::write_failed;
use super::integer::{Integer, ZEROS};
use std::fmt;
use std::io::{self, Write};

const CAPACITY: usize = 1 << 16;
const GROUP: u64 = 100_000_000;

/// Writes through a fixed 64 KiB buffer. Calls chain, and `write!` works with no `unwrap`.
///
/// [`run`](crate::run) flushes it at the end and reports a failed write. An interactive
/// solution calls [`flush`](Self::flush) before it reads a reply.
///
/// ```
/// let text = ojkit::run_on("", |_, out| {
///     out.text("Case #").int(1).text(": ");
///     writeln!(out, "{:.2}", 0.5);
/// });
/// assert_eq!(text.unwrap(), "Case #1: 0.50\n");
/// ```
pub struct Writer<'a> {
    len: usize,
    sink: Box<dyn Write + 'a>,
    buffer: [u8; CAPACITY],
}

impl<'a> Writer<'a> {
    pub(super) fn new(sink: impl Write + 'a) -> Self {
        Writer { len: 0, sink: Box::new(sink), buffer: [0; CAPACITY] }
    }

    /// Writes a string or bytes.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| drop(out.text("a").text(b"b"))).unwrap(), "ab");
    /// ```
    #[inline(always)]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let bytes = text.as_ref();
        match self.buffer.get_mut(self.len..self.len + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            None => self.send(bytes),
        }
        self
    }

    /// Ends the line.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| drop(out.newline())).unwrap(), "\n");
    /// ```
    #[inline(always)]
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n")
    }

    /// Writes an integer, eight digits at a time.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| drop(out.int(-42))).unwrap(), "-42");
    /// ```
    #[inline(always)]
    pub fn int<T: Integer>(&mut self, value: T) -> &mut Self {
        let (is_negative, size) = value.sign_and_size();
        if is_negative {
            self.text("-");
        }
        self.unsigned(size);
        self
    }

    /// Writes integers with `separator` between them.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| drop(out.ints(1..4, " "))).unwrap(), "1 2 3");
    /// ```
    #[inline(always)]
    pub fn ints<T: Integer>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        separator: &str,
    ) -> &mut Self {
        for (i, value) in values.into_iter().enumerate() {
            if i > 0 {
                self.text(separator);
            }
            self.int(value);
        }
        self
    }

    /// What `write!` and `writeln!` call.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| write!(out, "{:03}", 7)).unwrap(), "007");
    /// ```
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        struct Adapter<'w, 'a>(&'w mut Writer<'a>);
        impl fmt::Write for Adapter<'_, '_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.text(text);
                Ok(())
            }
        }
        fmt::write(&mut Adapter(self), arguments).expect("a Display implementation failed");
    }

    /// Hands everything written so far to the judge.
    ///
    /// ```
    /// let asked = ojkit::run_on("", |_, out| out.text("? 50\n").flush());
    /// assert_eq!(asked.unwrap(), "? 50\n");
    /// ```
    pub fn flush(&mut self) {
        self.send(&[]);
    }

    #[cold]
    fn send(&mut self, more: &[u8]) {
        let held = &self.buffer[..std::mem::take(&mut self.len)];
        let sink = &mut self.sink;
        let sent: io::Result<()> = sink.write_all(held).and_then(|()| sink.write_all(more));
        if let Err(error) = sent.and_then(|()| sink.flush()) {
            write_failed(error)
        }
    }

    #[inline(always)]
    fn unsigned(&mut self, value: u128) {
        if value < GROUP as u128 { self.digits(value as u64, true) } else { self.groups(value) }
    }

    fn groups(&mut self, value: u128) {
        // A 128-bit division is many times slower.
        let high =
            if value >> 64 == 0 { (value as u64 / GROUP) as u128 } else { value / GROUP as u128 };
        self.unsigned(high);
        self.digits((value - high * GROUP as u128) as u64, false);
    }

    /// Writes a number below 10^8 by halving it into lanes of four, two and one digits.
    #[inline(always)]
    fn digits(&mut self, value: u64, drop_zeros: bool) {
        if self.len > CAPACITY - 8 {
            self.flush();
        }
        let fours = (value / 10_000) | (value % 10_000) << 32;
        let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
        let pairs = hundreds | (fours - hundreds * 100) << 16;
        let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
        let digits = tens | (pairs - tens * 10) << 8;
        let skip = drop_zeros as usize * (digits | 1 << 56).trailing_zeros() as usize / 8;
        let text = (digits | ZEROS) >> (8 * skip);
        self.buffer[self.len..self.len + 8].copy_from_slice(&text.to_le_bytes());
        self.len += 8 - skip;
    }
}
