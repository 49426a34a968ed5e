//! What the prelude's `debug!` prints with.

use crate::kit::stdout;
use std::fmt::Debug;
use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// The judge will not print at all, so a large input must not time out over it here.
const MOST_BYTES: usize = 1 << 20;

static PRINTED: AtomicUsize = AtomicUsize::new(0);

/// Whether there is room for more.
pub fn is_wanted() -> bool {
    PRINTED.load(Relaxed) < MOST_BYTES
}

/// Prints each value after its code, which is left out for a string literal.
pub fn print(line: u32, values: &[(&str, &dyn Debug)]) {
    let mut parts = Vec::new();
    for (code, value) in values {
        let value = format!("{:?}", value);
        parts.push(if value == *code { value } else { format!("{} = {}", code, value) });
    }
    let mut text = format!("[line {}] {}\n", line, parts.join(", "));
    PRINTED.fetch_add(text.len(), Relaxed);
    if !is_wanted() {
        text += "[after 1 MiB, `debug!` prints no more]\n";
    }
    // A write that fails here fails again, and is reported, with the next output.
    let _ = stdout::flush();
    let _ = io::stderr().write_all(text.as_bytes());
}
