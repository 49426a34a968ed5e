//! A solution's entry points.

use super::failure::{Failure, catch};
use super::reader::Reader;
use super::writer::Writer;
use super::{stack, stdin, stdout};
use std::io::{self, Read, Write};
use std::process::{self, ExitCode, Termination};
use std::{mem, panic, thread};

/// Why a solution stopped early: bad input, or output that could not be written.
///
/// ```
/// let error = ojkit::run_on("\nseven", |input, _| drop(input.int::<u8>())).unwrap_err();
/// assert_eq!(error.to_string(), "line 2: expected an integer from 0 to 255, found `seven`");
/// ```
#[derive(Debug)]
pub struct Error(String);

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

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
        let mut is_success = true;
        on_standard_streams(|| is_success = succeeded(solve()));
        if !is_success {
            process::exit(1);
        }
    });
}

fn succeeded<T: Termination>(result: T) -> bool {
    let code = result.report();
    // Rust 1.70 cannot compare two exit codes.
    mem::size_of::<T>() == 0 || format!("{:?}", code) == format!("{:?}", ExitCode::SUCCESS)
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

/// Runs `solve` on a string and returns what it wrote; for tests.
///
/// ```
/// let echo = ojkit::run_on("hello", |input, out| drop(out.text(input.word())));
/// assert_eq!(echo.unwrap(), "hello");
/// ```
pub fn run_on(input: &str, solve: impl FnOnce(&mut Reader, &mut Writer)) -> Result<String, Error> {
    let mut output = Vec::new();
    run_with(input.as_bytes(), &mut output, solve)?;
    Ok(String::from_utf8_lossy(&output).into_owned())
}

/// Like [`run`] on any source and sink, and returns the error instead of exiting.
///
/// ```
/// let mut output = Vec::new();
/// let result = ojkit::run_with(&b"1 x"[..], &mut output, |input, out| loop {
///     out.int(input.int::<i32>());
/// });
/// assert!(result.is_err());
/// assert_eq!(output, b"1");
/// ```
pub fn run_with(
    source: impl Read,
    mut sink: impl Write,
    solve: impl FnOnce(&mut Reader, &mut Writer),
) -> Result<(), Error> {
    let mut input = Reader::new(source);
    let outcome = Writer::lend(&mut sink, |out| {
        let solved = catch(|| solve(&mut input, out));
        first_trouble(solved, catch(|| out.flush()))
    });
    explain(outcome, &input)
}

/// A panic, a failure or neither.
type Outcome = thread::Result<Option<Failure>>;

fn first_trouble(solved: Outcome, flushed: Outcome) -> Outcome {
    if matches!(solved, Ok(None)) { flushed } else { solved }
}

/// Ends the process at bad input or a failed write.
fn on_standard_streams(work: impl FnOnce()) {
    #[cfg(feature = "trace")]
    super::trace::start();
    stdout::flush_when_exiting();
    let was_owner = stdout::is_owner();
    let solved = catch(work);
    if !was_owner {
        // SAFETY: every writer over the shared buffer on this thread began and ended in `work`.
        unsafe { stdout::give_up_ownership() };
    }
    let outcome = first_trouble(solved, Ok(stdout::flush().err().map(Failure::Output)));
    let input = stdin::lock().take_reader();
    if let Err(error) = explain(outcome, &input) {
        let _ = io::stderr().write_all(format!("error: {}\n", error).as_bytes());
        process::exit(1);
    }
}

fn explain(outcome: Outcome, input: &Reader) -> Result<(), Error> {
    let text = match outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)) {
        None => return Ok(()),
        Some(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
        Some(Failure::Output(error)) => format!("cannot write the output: {}", error),
        Some(Failure::Input(text)) if input.started => format!("line {}: {}", input.line, text),
        Some(Failure::Input(text)) => text,
    };
    Err(Error(text))
}
