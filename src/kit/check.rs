//! Checkers and interactors, as `ojkit new --checker` and `--interactor` start them.
//!
//! A failed `assert!`, or any other panic, rejects the solution with that message. So does output
//! that a read does not fit, and for a checker output that is left over. Both follow testlib's convention.

use super::catch::catch;
use super::failure::Failure;
use super::reader::Reader;
use super::{stdin, stdout};
use std::fs::File;
use std::{env, panic, process};

const REJECTED: i32 = 1;
const BROKEN: i32 = 3;

/// A checker's `main`. `check` gets the case's input, the solution's output and the answer.
///
/// Read the output last: a read that fails before it is begun counts as the checker's own fault.
///
/// ```no_run
/// ojkit::check::checker(|input, output, _answer| {
///     let product: i64 = input.int();
///     let (a, b): (i64, i64) = output.read();
///     assert!(a * b == product, "{} * {} is not {}", a, b, product);
/// });
/// ```
pub fn checker(check: impl FnOnce(&mut Reader, &mut Reader, &mut Reader)) {
    let (mut input, mut output, mut answer) = (argument(1), argument(2), argument(3));
    let failure = attempt(|| check(&mut input, &mut output, &mut answer));
    conclude(failure, &mut output);
}

/// An interactor's `main`. `interact` gets the case's input, and talks to the solution with the
/// [`prelude`](crate::prelude)'s `input!` and `println!`.
///
/// ```no_run
/// use ojkit::prelude::{input, print, println};
///
/// ojkit::check::interactor(|case| {
///     let n: i64 = case.int();
///     println!("{}", n);
///     input! { reply: i64 }
///     assert_eq!(reply, 2 * n);
/// });
/// ```
pub fn interactor(interact: impl FnOnce(&mut Reader)) {
    let mut case = argument(1);
    let failure = attempt(|| interact(&mut case));
    // The solution may have ended, and then it needs no last message.
    let _ = stdout::flush();
    match failure {
        // Waiting for the end of its output could hang a solution that waits for ours.
        None => {}
        Some(Failure::Output(_)) => end(REJECTED, "wrong answer: the solution ended too early"),
        failure => conclude(failure, &mut stdin::lock().take_reader()),
    }
}

fn argument(index: usize) -> Reader<'static> {
    match env::args_os().nth(index).map(File::open) {
        Some(Ok(file)) => Reader::new(file),
        Some(Err(error)) => end(BROKEN, &format!("FAIL argument {}: {}", index, error)),
        None => end(BROKEN, "FAIL expected the arguments INPUT OUTPUT ANSWER"),
    }
}

/// Ends the process at a panic.
fn attempt(work: impl FnOnce()) -> Option<Failure> {
    panic::set_hook(Box::new(|info| {
        let owned = info.payload().downcast_ref::<String>().map(String::as_str);
        let message = owned.or(info.payload().downcast_ref::<&str>().copied());
        let line = info.location().map_or(0, |place| place.line());
        let file = info.location().and_then(|place| place.file().rsplit(['/', '\\']).next());
        eprintln!("wrong answer: {} ({}:{})", message.unwrap_or(""), file.unwrap_or(""), line);
    }));
    catch(work).unwrap_or_else(|_| process::exit(REJECTED))
}

fn conclude(failure: Option<Failure>, output: &mut Reader) {
    match failure {
        None if output.at_end() => {}
        None => {
            output.pos += output.gap().unwrap_or(0);
            let line = output.line_number();
            end(REJECTED, &format!("wrong answer: line {}: more output than expected", line))
        }
        Some(Failure::Input(text)) if output.started => {
            end(REJECTED, &format!("wrong answer: line {}: {}", output.line_number(), text))
        }
        Some(Failure::Input(text)) => end(BROKEN, &format!("FAIL reading the case: {}", text)),
        Some(Failure::Output(error)) => end(BROKEN, &format!("FAIL {}", error)),
    }
}

fn end(code: i32, message: &str) -> ! {
    eprintln!("{}", message);
    process::exit(code)
}
