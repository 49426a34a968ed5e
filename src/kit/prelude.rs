//! What a solution under [`main`](crate::main) reads and prints with, from any function.
//!
//! Import the macros by name. A glob cannot replace std's `print!` and `println!`, so the
//! compiler calls them ambiguous after `use ojkit::prelude::*`.
//!
//! ```no_run
//! use ojkit::prelude::{at_end, input, marker::Usize1, print, println, read_line};
//!
//! ojkit::main(|| {
//!     input! { wanted: Usize1 }
//!     while !at_end() {
//!         println!("{}", read_line().split(' ').nth(wanted).unwrap_or(""));
//!     }
//! });
//! ```

use super::reader::Reader;
use super::writer::Writer;
use super::{stdin, stdout};
use std::{fmt, sync::atomic::Ordering::Relaxed};

#[doc(inline)]
pub use super::macros::{debug, input, input as input_interactive, print, println, read_value};
pub use super::printable::Printable;
pub use super::value::Value;
pub use proconio::marker::{self, Bytes, Chars, Isize1, Usize1};

#[cfg(not(feature = "bundled"))]
#[doc(hidden)]
pub use super::home::debug as __debug;
#[doc(hidden)]
pub use super::{kinds::ByProconio as __ByProconio, kinds::Kind as __Kind, stdin::lock as __lock};
#[doc(hidden)]
pub use proconio::{input as __proconio_input, read_value as __proconio_read_value};

#[doc(hidden)]
#[inline]
pub fn __print(arguments: fmt::Arguments, ends_line: bool) {
    with_writer(|out| {
        out.write_fmt(arguments);
        if ends_line {
            out.newline();
        }
    });
}

/// Lends `work` the [`Reader`] behind `input!`, for its methods. Inside, read only through that.
///
/// ```no_run
/// let size = ojkit::prelude::with_reader(|input| input.int_in("a size", 1..=100));
/// ```
#[inline(always)]
#[track_caller]
pub fn with_reader<T>(work: impl FnOnce(&mut Reader) -> T) -> T {
    stdin::lend(work)
}

/// Lends `work` the [`Writer`] behind `println!`, for its methods.
///
/// ```
/// ojkit::prelude::with_writer(|out| {
///     out.ints(1..4, ",").newline();
/// });
/// ```
#[inline(always)]
pub fn with_writer(work: impl FnOnce(&mut Writer)) {
    stdout::with_writer(|out| {
        work(out);
        // A solution that reads in some other way may be in a dialogue that we cannot see.
        if !stdin::WAS_READ.load(Relaxed) {
            out.pass_on();
        }
    });
}

/// Prints a number, string, tuple or list, and ends the line. See [`Printable`].
///
/// ```
/// ojkit::prelude::print_line(("Yes", &[1, 2, 3])); // Yes 1 2 3
/// ```
#[inline(always)]
pub fn print_line(value: impl Printable) {
    with_writer(|out| {
        out.print(value).newline();
    });
}

/// Whether only white space is left; see [`Reader::at_end`](crate::Reader::at_end).
#[inline]
#[track_caller]
pub fn at_end() -> bool {
    stdin::lock().reader().at_end()
}

/// proconio's name for [`at_end`].
pub use self::at_end as is_stdin_empty;

/// The next line, without its line break; see [`Reader::line`](crate::Reader::line).
#[track_caller]
pub fn read_line() -> String {
    stdin::lock().reader().line()
}

/// The next byte that is not white space.
#[track_caller]
pub fn read_byte() -> u8 {
    stdin::lock().reader().byte()
}

/// The next character that is not white space.
#[track_caller]
pub fn read_char() -> char {
    stdin::lock().reader().char()
}

/// The next [`Value`].
#[inline]
#[track_caller]
pub fn read<T: Value>() -> T {
    with_reader(|input| input.read())
}

/// The next `len` values.
#[track_caller]
pub fn read_vec<T: Value>(len: usize) -> Vec<T> {
    with_reader(|input| input.vec(len))
}
