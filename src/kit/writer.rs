//! The buffered writer.

use super::buffer::Buffer;
use super::digits::{ROOM, write_decimal};
use super::failure::Failure;
use super::integer::{IntegerOrRef, Private};
use std::{fmt, io};

/// Writes through a fixed 64 KiB buffer. Calls chain, and `write!` works with no `unwrap`.
///
/// [`run`](crate::run) flushes it before each wait for input and at the end, also at
/// `std::process::exit` or a panic, and reports a failed write. It is an `io::Write` too.
///
/// ```
/// let text = ojkit::run_on("", |_, out| {
///     out.text("Case #").int(1).text(": ");
///     writeln!(out, "{:.2}", 0.5);
/// });
/// assert_eq!(text.unwrap(), "Case #1: 0.50\n");
/// ```
pub struct Writer<'a> {
    buffer: &'a Buffer,
    /// It also keeps the writer on its thread.
    sink: &'a mut dyn io::Write,
}

impl<'a> Writer<'a> {
    /// # Safety
    /// While the writer lives, no other thread may have one over `buffer`.
    #[inline(always)]
    pub(super) unsafe fn over(buffer: &'a Buffer, sink: &'a mut dyn io::Write) -> Self {
        Writer { buffer, sink }
    }

    /// Lends `work` a writer with a buffer of its own.
    pub(super) fn lend<T>(sink: &mut dyn io::Write, work: impl FnOnce(&mut Writer) -> T) -> T {
        work(&mut Writer { buffer: &Buffer::new(), sink })
    }

    /// Writes a string or bytes.
    ///
    /// ```
    /// let text = ojkit::run_on("", |_, out| {
    ///     out.text("a").text(b"b");
    /// });
    /// assert_eq!(text.unwrap(), "ab");
    /// ```
    #[inline(always)]
    pub fn text(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        let bytes = text.as_ref();
        let copy = |room: &mut [u8]| {
            room.copy_from_slice(bytes);
            bytes.len()
        };
        // SAFETY: the buffer is this thread's, and `copy` only copies.
        if !unsafe { self.buffer.append(bytes.len(), copy) } {
            send(self.buffer, self.sink, bytes, true);
        }
        self
    }

    /// Ends the line.
    ///
    /// ```
    /// let text = ojkit::run_on("", |_, out| {
    ///     out.newline();
    /// });
    /// assert_eq!(text.unwrap(), "\n");
    /// ```
    #[inline(always)]
    pub fn newline(&mut self) -> &mut Self {
        self.text("\n")
    }

    /// Writes an integer of any width, or one behind a reference.
    ///
    /// ```
    /// let text = ojkit::run_on("", |_, out| {
    ///     out.int(-42);
    /// });
    /// assert_eq!(text.unwrap(), "-42");
    /// ```
    #[inline(always)]
    pub fn int<T: IntegerOrRef>(&mut self, value: T) -> &mut Self {
        let (is_negative, size) = value.split_off_sign(Private);
        // SAFETY: the buffer is this thread's, and `write_decimal` only fills its room.
        while !unsafe { self.buffer.append(ROOM, |room| write_decimal(room, is_negative, size)) } {
            self.flush();
        }
        self
    }

    /// Writes integers with `separator` between them.
    ///
    /// ```
    /// let text = ojkit::run_on("", |_, out| {
    ///     out.ints(1..4, " ").newline().ints(&vec![4, 5], "+");
    /// });
    /// assert_eq!(text.unwrap(), "1 2 3\n4+5");
    /// ```
    #[inline(always)]
    pub fn ints<T: IntegerOrRef>(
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

    /// What `write!` and `writeln!` call. It returns nothing to unwrap.
    ///
    /// ```
    /// assert_eq!(ojkit::run_on("", |_, out| write!(out, "{:03}", 7)).unwrap(), "007");
    /// ```
    #[inline]
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        io::Write::write_fmt(self, arguments).expect("a Display implementation failed");
    }

    /// Hands everything written so far to the judge.
    ///
    /// ```
    /// let asked = ojkit::run_on("", |_, out| out.text("? 50\n").flush());
    /// assert_eq!(asked.unwrap(), "? 50\n");
    /// ```
    #[inline(always)]
    pub fn flush(&mut self) {
        send(self.buffer, self.sink, &[], true);
    }

    /// Like `flush`, but leaves an unfinished line to the sink's own buffer.
    #[inline(always)]
    pub(super) fn pass_on(&mut self) {
        send(self.buffer, self.sink, &[], false);
    }
}

/// Empties a writer's buffer into its sink, and then writes `more` there. It takes the parts, so
/// that the writer itself can stay in registers.
#[cold]
fn send(buffer: &Buffer, sink: &mut dyn io::Write, more: &[u8], flushes: bool) {
    let sent = buffer.send(sink).and_then(|()| sink.write_all(more));
    // SAFETY: a writer's buffer is its thread's.
    #[cfg(not(feature = "one_thread"))]
    unsafe {
        buffer.clear()
    };
    if let Err(error) = sent.and_then(|()| if flushes { sink.flush() } else { Ok(()) }) {
        Failure::Output(error).raise()
    }
}

/// A failed write ends the run, so these never return an error.
impl io::Write for Writer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.text(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Writer::flush(self);
        Ok(())
    }
}
