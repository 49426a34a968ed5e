//! How reading and writing give up. `input!` has no error channel, so everything unwinds to
//! `run`, which knows these messages by their first words and adds the line number.

use std::fmt::Display;
use std::io;

pub const BAD_INPUT: &str = "bad input: ";
pub const BAD_OUTPUT: &str = "cannot write the output: ";
pub const CLOSED_PIPE: &str = "the output pipe is closed";
pub const END: &str = "the end of the input";

#[cold]
pub fn mismatch(expected: &dyn Display, found: &dyn Display) -> ! {
    panic!("{}expected {}, found {}", BAD_INPUT, expected, found)
}

#[cold]
pub fn write_failed(error: io::Error) -> ! {
    if error.kind() == io::ErrorKind::BrokenPipe {
        panic!("{}", CLOSED_PIPE)
    }
    panic!("{}{}", BAD_OUTPUT, error)
}

/// A token as a message shows it: short, and with nothing that a terminal would obey.
#[cold]
pub fn quote(token: &[u8]) -> String {
    match token {
        [] => END.to_string(),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16 text (save it as UTF-8)".to_string(),
        _ if token.len() > 40 => format!("`{}...`", token[..40].escape_ascii()),
        _ => format!("`{}`", token.escape_ascii()),
    }
}
