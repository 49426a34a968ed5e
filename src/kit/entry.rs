//! A solution's entry points.

use super::{reader::Reader, stack, stdin, stdout, writer::Writer};
use std::process::{ExitCode, Termination};

/// Runs `solve`, which reads and prints through the [`prelude`](crate::prelude), on a large stack.
///
/// `solve` may return whatever a `main` may. Nothing that it prints is lost, even at
/// `std::process::exit` or a panic. Bad input ends the process as under [`run`].
///
/// ```no_run
/// use ojkit::prelude::{input, print, println};
///
/// fn main() {
///     ojkit::main(solve);
/// }
///
/// fn solve() {
///     input! { n: usize, values: [i64; n] }
///     println!("{}", values.iter().sum::<i64>());
/// }
/// ```
#[allow(clippy::needless_doctest_main)]
pub fn main<T: Termination>(solve: impl FnOnce() -> T + Send + 'static) {
    stack::run_on_large(|| {
        on_standard_streams(|| {
            let code = solve().report();
            // Rust 1.70 cannot compare two exit codes.
            let text = |code| format!("{:?}", code);
            if std::mem::size_of::<T>() > 0 && text(code) != text(ExitCode::SUCCESS) {
                std::process::exit(1);
            }
        })
    });
}

fn on_standard_streams(work: impl FnOnce()) {
    stdout::flush_at_the_end();
    #[cfg(not(feature = "bundled"))]
    let work = || super::home::entry::with_plain_errors(work);
    work();
    stdout::flush_or_fail();
}

/// Runs `solve` with the prelude's reader and writer.
///
/// Bad input, in the reader's methods or in `input!`, ends the process with one line on stderr
/// and exit code 1, after the answers so far are printed. So does a failed write, except to a
/// closed pipe, which ends the run quietly. Any other panic stays a panic.
///
/// `solve` stays on the calling thread. For a large stack on every judge, call `run` inside
/// [`main`].
///
/// ```no_run
/// ojkit::run(|input, out| {
///     let (a, b): (i64, i64) = (input.int(), input.int());
///     out.int(a + b).newline();
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer)) {
    stack::grow_in_place();
    on_standard_streams(|| stdin::lend(|input| stdout::with_writer(|out| call(solve, input, out))));
}

/// Inlined, the arrays of `solve` would need their room before the stack has grown.
#[inline(never)]
fn call(solve: impl FnOnce(&mut Reader, &mut Writer), input: &mut Reader, out: &mut Writer) {
    solve(input, out)
}
