//! A solution's entry point.

use super::failure::{BAD_INPUT, BAD_OUTPUT, CLOSED_PIPE, END, quote};
use super::reader::Reader;
use super::writer::Writer;
use std::any::Any;
use std::cell::Cell;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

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

/// Runs `solve` on standard input and output.
///
/// Bad input, in the reader's methods or in `input!`, ends the process with one line on stderr
/// and exit code 1, after the answers so far are printed. So does a failed write, except to a
/// closed pipe, which ends the run quietly. Any other panic stays a panic.
///
/// ```no_run
/// ojkit::run(|input, out| {
///     let (a, b): (i64, i64) = (input.int(), input.int());
///     out.int(a + b).newline();
/// });
/// ```
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer)) {
    if let Err(error) = run_with(io::stdin(), io::stdout(), solve) {
        let _ = io::stderr().write_all(format!("error: {}\n", error).as_bytes());
        std::process::exit(1);
    }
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
    sink: impl Write,
    solve: impl FnOnce(&mut Reader, &mut Writer),
) -> Result<(), Error> {
    let mut input = Reader::new(source);
    let mut out = Writer::new(sink);
    let solved = catch(|| solve(&mut input, &mut out));
    let flushed = catch(|| out.flush());
    let payload = match solved.and(flushed) {
        Ok(()) => return Ok(()),
        Err(payload) => payload,
    };
    match explain(&*payload) {
        None => panic::resume_unwind(payload),
        Some(text) if text == CLOSED_PIPE => Ok(()),
        Some(text) if text.starts_with(BAD_OUTPUT) || !input.started => Err(Error(text)),
        Some(text) => Err(Error(format!("line {}: {}", input.line, text))),
    }
}

thread_local!(static CATCHING: Cell<bool> = const { Cell::new(false) });

/// Runs `work`, keeping the panics that `explain` knows off the screen.
fn catch(work: impl FnOnce()) -> std::thread::Result<()> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let caught = cfg!(panic = "unwind") && CATCHING.with(|flag| flag.get());
            if !caught || explain(info.payload()).is_none() {
                usual(info)
            }
        }));
    });
    let outer = CATCHING.with(|flag| flag.replace(true));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.with(|flag| flag.set(outer));
    result
}

/// Our wording for a panic of ours or of proconio 0.5; `None` for a bug in the solution.
fn explain(payload: &(dyn Any + Send)) -> Option<String> {
    let text = payload.downcast_ref::<String>()?;
    if text == CLOSED_PIPE || text.starts_with(BAD_OUTPUT) {
        Some(text.clone())
    } else if text.starts_with("failed to get the next token") {
        Some(format!("expected another value, found {}", END))
    } else if let Some(rest) = text.strip_prefix("failed to parse the input `") {
        let (token, rest) = rest.split_once("` to the value of type `")?;
        let (kind, found) = (rest.split('`').next()?, quote(token.as_bytes()));
        Some(format!("expected a value of type {}, found {}", kind, found))
    } else if let Some(rest) = text.strip_prefix("attempted to read the value ") {
        let found = rest.split(' ').next()?;
        Some(format!("expected an index from 1, found `{}`", found))
    } else {
        text.strip_prefix(BAD_INPUT).map(String::from)
    }
}
