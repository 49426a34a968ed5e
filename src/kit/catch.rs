//! Runs that end with their failure as a value.

use super::failure::{END, Failure, IS_CAUGHT, quote, will_be_caught};
use super::reader::Reader;
use super::writer::Writer;
use std::any::Any;
use std::io::{self, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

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

/// Like [`run`](crate::run) on any source and sink, and returns the error instead of exiting.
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

pub fn first_trouble(solved: Outcome, flushed: Outcome) -> Outcome {
    if matches!(solved, Ok(None)) { flushed } else { solved }
}

#[cfg_attr(feature = "bundled", allow(unused_variables))]
pub fn explain(outcome: Outcome, input: &Reader) -> Result<(), Error> {
    let text = match outcome.unwrap_or_else(|payload| panic::resume_unwind(payload)) {
        None => return Ok(()),
        Some(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return Ok(()),
        Some(Failure::Output(error)) => format!("cannot write the output: {}", error),
        #[cfg(not(feature = "bundled"))]
        Some(Failure::Input(text)) if input.started => {
            format!("line {}: {}", input.line_number(), text)
        }
        Some(Failure::Input(text)) => text,
    };
    Err(Error(text))
}

/// Runs `work`. The outer error is a bug in the solution, and has been shown as a panic.
pub fn catch(work: impl FnOnce()) -> Outcome {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !will_be_caught() || proconio_failure(info.payload()).is_none() {
                usual(info);
            }
        }));
    });
    let outer = IS_CAUGHT.with(|flag| flag.replace(true));
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_CAUGHT.with(|flag| flag.set(outer));
    match result.map_err(|payload| payload.downcast::<Failure>()) {
        Ok(()) => Ok(None),
        Err(Ok(failure)) => Ok(Some(*failure)),
        Err(Err(payload)) => {
            proconio_failure(&*payload).map(Failure::Input).map(Some).ok_or(payload)
        }
    }
}

/// proconio 0.5 reports bad input by a plain panic, which only its wording tells from others.
fn proconio_failure(payload: &(dyn Any + Send)) -> Option<String> {
    let text = payload.downcast_ref::<String>()?;
    if text.starts_with("failed to get the next token; maybe reader reached an end") {
        return Some(format!("expected another value, found {}", END));
    }
    if text == "attempted to read the value 0 as a Usize1" {
        return Some("expected an index from 1, found `0`".to_string());
    }
    if text.ends_with("Isize1: the value is isize::MIN and cannot be decremented") {
        return Some(format!("expected an index from 1, found `{}`", isize::MIN));
    }
    let rest = text.strip_prefix("failed to parse the input `")?;
    let rest = rest.strip_suffix("the input value must handle specified type.")?;
    let (token, rest) = rest.split_once("` to the value of type `")?;
    let (kind, _) = rest.split_once('`')?;
    Some(format!("expected a value of type {}, found {}", kind, quote(token.as_bytes())))
}
