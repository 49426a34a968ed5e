//! Naming what a program uses that C cannot have.

use crate::text;
use anyhow::{Result, bail};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;

pub const SOURCE: &str = "main.rs";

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

/// rustc's errors as text, given its JSON. If one is about a hidden item, the refusal instead.
pub fn explain(json: &str, rust: &str) -> Result<String> {
    let (mut refusals, mut errors) = (Vec::new(), String::new());
    for line in json.lines() {
        match serde_json::from_str::<Diagnostic>(line) {
            Ok(error) if error.level == DiagnosticLevel::Error => {
                refusals.extend(refusal(&error, rust));
                errors += error.rendered.as_deref().unwrap_or(&error.message);
            }
            Ok(_) => {}
            Err(_) => errors += &format!("{line}\n"),
        }
    }
    refusals.dedup();
    if !refusals.is_empty() {
        bail!(refusals.join("\n"));
    }
    Ok(text::first_errors(errors))
}

fn refusal(error: &Diagnostic, rust: &str) -> Option<String> {
    // These two say that an item is private.
    if !matches!(error.code.as_ref()?.code.as_str(), "E0603" | "E0624") {
        return None;
    }
    let name = error.message.split('`').nth(1)?;
    let place = error.spans.iter().find(|span| span.is_primary && span.file_name == SOURCE)?;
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
    // rustc has the better words for a file that does not parse.
    let Ok(file) = syn::parse_file(rust) else { return Ok(()) };
    for item in file.items {
        if !matches!(&item, syn::Item::Mod(module) if module.ident == "ojkit")
            && let Some(line) = line_of("catch_unwind", item.into_token_stream())
        {
            bail!(refused("std::panic::catch_unwind", "a panic ends the C program", rust, line));
        }
    }
    Ok(())
}

fn line_of(name: &str, tokens: TokenStream) -> Option<usize> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(word) if word == name => Some(word.span().start().line),
        TokenTree::Group(group) => line_of(name, group.stream()),
        _ => None,
    })
}
