//! How reading and writing give up. `input!` and `println!` cannot return an error, so a failure
//! unwinds to the entry point, which adds the line number.

use super::stdout;
use std::any::Any;
use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

pub const END: &str = "the end of the input";

pub enum Failure {
    Input(String),
    Output(io::Error),
}

thread_local!(static IS_CAUGHT: Cell<bool> = const { Cell::new(false) });

fn will_be_caught() -> bool {
    cfg!(panic = "unwind") && IS_CAUGHT.with(Cell::get)
}

impl Failure {
    #[cold]
    pub fn raise(self) -> ! {
        match self {
            _ if will_be_caught() => panic::resume_unwind(Box::new(self)),
            Failure::Input(text) => panic!("bad input: {}", text),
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
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "UTF-16 text (save it as UTF-8)".to_string(),
        _ if token.len() > 40 => format!("`{}...`", token[..40].escape_ascii()),
        _ => format!("`{}`", token.escape_ascii()),
    }
}

/// Runs `work`. The outer error is a bug in the solution, and has been shown as a panic.
pub fn catch(work: impl FnOnce()) -> std::thread::Result<Option<Failure>> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !will_be_caught() || proconio_failure(info.payload()).is_none() {
                stdout::flush_at_panic();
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
