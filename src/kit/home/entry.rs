//! A run on the standard streams that words its failure.

use crate::kit::catch::{catch, explain, first_trouble};
use crate::kit::failure::Failure;
use crate::kit::{stdin, stdout};
use std::io::{self, Write};

/// Ends the process with one line at bad input or a failed write.
pub fn with_plain_errors(work: impl FnOnce()) {
    #[cfg(feature = "trace")]
    super::trace::start();
    let solved = catch(work);
    let outcome = first_trouble(solved, Ok(stdout::flush().err().map(Failure::Output)));
    let input = stdin::lock().take_reader();
    if let Err(error) = explain(outcome, &input) {
        let _ = io::stderr().write_all(format!("error: {}\n", error).as_bytes());
        std::process::exit(1);
    }
}
