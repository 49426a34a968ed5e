//! How reading and writing give up. `input!` and `println!` cannot return an error, so a failure
//! unwinds to the entry point, which adds the line number.

use std::{cell::Cell, fmt::Display, io, panic, process};

pub const END: &str = "the end of the input";

pub enum Failure {
    Input(String),
    Output(io::Error),
}

thread_local!(pub static IS_CAUGHT: Cell<bool> = const { Cell::new(false) });

pub fn will_be_caught() -> bool {
    cfg!(panic = "unwind") && IS_CAUGHT.with(Cell::get)
}

impl Failure {
    #[cold]
    pub fn raise(self) -> ! {
        match self {
            _ if will_be_caught() => panic::resume_unwind(Box::new(self)),
            #[cfg(feature = "bundled")]
            Failure::Input(text) => {
                eprintln!("error: {}", text);
                process::exit(1)
            }
            #[cfg(not(feature = "bundled"))]
            Failure::Input(text) => panic!("bad input: {}", text),
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => process::exit(0),
            Failure::Output(error) => panic!("cannot write the output: {}", error),
        }
    }
}

#[cold]
pub fn mismatch(expected: &dyn Display, found: &dyn Display) -> ! {
    Failure::Input(format!("expected {}, found {}", expected, found)).raise()
}

/// A token as a message shows it: short, and with nothing that a terminal would obey.
#[cold]
pub fn quote(token: &[u8]) -> String {
    match token {
        [] => END.to_string(),
        #[cfg(not(feature = "bundled"))]
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16 text (save it as UTF-8)".to_string(),
        #[cfg(not(feature = "bundled"))]
        _ if token.len() > 40 => format!("`{}...`", token[..40].escape_ascii()),
        _ => format!("`{}`", token.escape_ascii()),
    }
}
