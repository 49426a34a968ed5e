//! Finds where a solution mixes the library's reader or writer with another. Two readers take
//! bytes from each other, and two writers print out of order, so the input would get the blame.

mod calls;
#[cfg(test)]
mod tests;

use calls::Kind::{self, *};

#[derive(Debug, PartialEq)]
pub struct Mix {
    /// An index into the sources.
    pub source: usize,
    pub line: usize,
    /// What goes wrong there, and the cure.
    pub message: &'static str,
}

/// A call of the first kind is trouble beside one of the others. The first rule that fits counts.
const RULES: &[(Kind, &[Kind], &str)] = &[
    (
        PreludeRead,
        &[Run],
        "this reads through the prelude while `ojkit::run` holds the reader; use \
         `input! { from &mut *input, .. }` or the reader's methods, or start with `ojkit::main`",
    ),
    (
        ProconioRead,
        &[RunReads],
        "proconio reads standard input by itself here, and takes bytes from the reader of \
         `ojkit::run`; write `input! { from &mut *input, .. }`",
    ),
    (
        ProconioRead,
        &[PreludeRead],
        "proconio reads standard input by itself here, and takes bytes from ojkit's reader; import \
         `input`, `read_value` and `is_stdin_empty` from `ojkit::prelude` instead",
    ),
    (
        Stdin,
        &[RunReads],
        "`stdin()` and the reader of `ojkit::run` take bytes from each other; read lines with \
         `input.line()`, until `input.at_end()`",
    ),
    (
        Stdin,
        &[PreludeRead],
        "`stdin()` and ojkit's reader take bytes from each other; read lines with \
         `ojkit::prelude::read_line()`, until `at_end()`",
    ),
    (
        Fastout,
        &[PreludePrint, RunPrints],
        "`#[fastout]` locks standard output and keeps a second buffer, so answers may be late, lost \
         or out of order; remove it, since ojkit's writer is buffered already",
    ),
    (
        StdPrint,
        &[PreludePrint, RunPrints],
        "this is std's macro, whose text overtakes what ojkit's writer holds; add \
         `use ojkit::prelude::{print, println};` to this module",
    ),
    (
        Stdout,
        &[PreludePrint, RunPrints],
        "what is written to `stdout()` comes out of order with what ojkit's writer holds; print \
         with `print!` and `println!` from `ojkit::prelude`, which are buffered too",
    ),
];

/// Each kind of mix, at its first line. The solution's own file comes first among `sources`.
/// Text that is not Rust has none.
pub fn find(sources: &[&str]) -> Vec<Mix> {
    find_among(sources, |_, _| true)
}

/// The same, where only the lines that `is_kept` count. It gets a source's index and a line.
pub fn find_among(sources: &[&str], is_kept: impl Fn(usize, usize) -> bool) -> Vec<Mix> {
    if !sources.iter().any(|source| source.contains("ojkit")) {
        return Vec::new();
    }
    let mut calls = Vec::new();
    for (index, source) in sources.iter().enumerate() {
        let own = calls::find(source, Some(sources[0]).filter(|_| index > 0)).into_iter();
        calls.extend(own.filter(|call| is_kept(index, call.line)).map(|call| (index, call)));
    }
    let first = |kind: Kind| calls.iter().find(|(_, call)| call.kind == kind);
    let mut reported = Vec::new();
    let mut mixes = Vec::new();
    for &(kind, others, message) in RULES {
        if let Some((source, call)) = first(kind)
            && others.iter().any(|&other| first(other).is_some())
            && !reported.contains(&kind)
        {
            reported.push(kind);
            mixes.push(Mix { source: *source, line: call.line, message });
        }
    }
    mixes.sort_by_key(|mix| (mix.source, mix.line));
    mixes
}
