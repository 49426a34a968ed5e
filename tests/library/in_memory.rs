//! The library with a prelude over the streams of `run_with`, so that a solution runs in memory.

pub use ojkit::{Alphabet, BitGrid, FixedVec, Grid, IntIn, Neighbours, Reader, Writer, main};
use std::cell::Cell;
use std::ptr::null_mut;

thread_local! {
    static READER: Cell<*mut Reader<'static>> = const { Cell::new(null_mut()) };
    static WRITER: Cell<*mut Writer<'static>> = const { Cell::new(null_mut()) };
}

pub fn lend(input: &mut Reader, out: &mut Writer, solve: fn()) {
    READER.set(std::ptr::from_mut(input).cast());
    WRITER.set(std::ptr::from_mut(out).cast());
    solve();
}

pub mod prelude {
    use super::*;

    macro_rules! input {
        ($($rest:tt)*) => { proconio::input! { from crate::in_memory::prelude::reader(), $($rest)* } };
    }
    pub(crate) use input;

    pub fn reader() -> &'static mut Reader<'static> {
        // SAFETY: the solutions run only inside `lend`, and nest no reads, which the real prelude
        // would refuse.
        unsafe { &mut *READER.get() }
    }

    pub fn with_reader<T>(work: impl FnOnce(&mut Reader) -> T) -> T {
        work(reader())
    }

    pub fn with_writer(work: impl FnOnce(&mut Writer)) {
        // SAFETY: as in `reader`.
        work(unsafe { &mut *WRITER.get() })
    }

    pub fn at_end() -> bool {
        reader().at_end()
    }

    pub fn print_line(value: impl ojkit::prelude::Printable) {
        with_writer(|out| _ = out.print(value).newline())
    }
}
