//! Naming what a program uses that C cannot have.

use crate::os::text;
use crate::rust::syntax::token;
use anyhow::{Result, bail, ensure};
use cargo_metadata::diagnostic::Diagnostic;

const FILES: &str = "the C file has only standard input and output";
const CLOCKS: &str = "the C file has no clock";
const THREADS: &str = "the C file has one thread";
const PROCESSES: &str = "the C file cannot see or start processes";

/// The items that the stand-in for std hides, and why.
const HIDDEN: [(&str, &str); 20] = [
    ("fs::File::open", FILES),
    ("fs::File::create", FILES),
    ("fs::OpenOptions::new", FILES),
    ("fs::read", FILES),
    ("fs::read_to_string", FILES),
    ("fs::write", FILES),
    ("net", FILES),
    ("time::Instant::now", CLOCKS),
    ("time::SystemTime::now", CLOCKS),
    ("thread::sleep", CLOCKS),
    ("thread::available_parallelism", THREADS),
    ("thread::current", THREADS),
    ("thread::park", THREADS),
    ("thread::scope", THREADS),
    ("thread::spawn", THREADS),
    ("sync::mpsc", THREADS),
    ("sync::Barrier", THREADS),
    ("sync::Condvar", THREADS),
    ("process::Command", PROCESSES),
    ("process::id", PROCESSES),
];

/// Fails if one of rustc's `errors` is about a hidden item.
pub fn check_errors(errors: &[Diagnostic], rust: &str) -> Result<()> {
    let mut refusals = Vec::from_iter(errors.iter().filter_map(|error| refusal(error, rust)));
    refusals.dedup();
    ensure!(refusals.is_empty(), refusals.join("\n"));
    Ok(())
}

fn refusal(error: &Diagnostic, rust: &str) -> Option<String> {
    // These two say that an item is private.
    if !matches!(error.code.as_ref()?.code.as_str(), "E0603" | "E0624") {
        return None;
    }
    let name = error.message.split('`').nth(1)?;
    let place = error.spans.iter().find(|span| span.is_primary && span.file_name == "main.rs")?;
    let line = &place.text.first()?.text;
    // rustc gives only the last name, and two items are called `now`.
    let named = HIDDEN.iter().filter(|(path, _)| path.rsplit("::").next() == Some(name));
    let (path, reason) = named
        .max_by_key(|(path, _)| path.split("::").filter(|part| line.contains(part)).count())?;
    Some(refused(&format!("std::{path}"), reason, rust, place.line_start))
}

fn refused(name: &str, reason: &str, rust: &str, line: usize) -> String {
    let code = rust.lines().nth(line.saturating_sub(1)).unwrap_or("").trim();
    let code = text::visible(text::shorten(code, 100));
    format!("`{name}` cannot be translated to C, since {reason}:\n    {code}")
}

/// The library catches a panic only to word it, so it alone may keep `catch_unwind`.
pub fn check_panics_are_not_caught(rust: &str) -> Result<()> {
    let mut tokens = token::read(rust).unwrap_or_default();
    if let Some(at) = tokens.windows(2).position(|pair| pair[0].is("mod") && pair[1].is("ojkit")) {
        tokens.drain(at..tokens.len().min(at + 3));
    }
    let mut uses = Vec::new();
    token::walk(&tokens, &mut |list, at| {
        uses.extend(Some(&list[at]).filter(|it| it.is("catch_unwind")))
    });
    if let Some(first) = uses.first() {
        let line = first.line_in(rust);
        bail!(refused("std::panic::catch_unwind", "a panic ends the C program", rust, line));
    }
    Ok(())
}
