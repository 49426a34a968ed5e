//! What no sample need show: lines that mean something else in the judge's edition, and parts of
//! std that its Rust lacks. The compiler's own lints find them.

use super::Minify;
use super::setup::Setup;
use crate::engine::build::JudgeRustc;
use crate::model::note::Note;
use crate::os::text::shorten;
use crate::rust::bundle::{Bundle, CrateId, Origin};
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

/// The lints for code that compiles both before an edition and in it, and runs otherwise.
const CHANGES: [(u16, &str, &str); 7] = [
    (
        2021,
        "array_into_iter",
        "an array's `into_iter` gives references before 2021, and values since",
    ),
    (
        2021,
        "rust_2021_incompatible_closure_captures",
        "a closure takes whole variables before 2021, and drops them with itself",
    ),
    (2021, "rust_2021_prelude_collisions", "this may call std's method of that name since 2021"),
    (2021, "non_fmt_panics", "a panic's only argument is no format string before 2021"),
    (
        2024,
        "if_let_rescope",
        "the temporaries of an `if let` live through its `else` before 2024, and not since",
    ),
    (
        2024,
        "tail_expr_drop_order",
        "the temporaries of a block's last expression outlive its variables before 2024, and not since",
    ),
    (
        2024,
        "boxed_slice_into_iter",
        "a boxed slice's `into_iter` gives references before 2024, and values since",
    ),
];
/// Our own tests hold these to one meaning in every edition.
const KNOWN_TO_BE_PORTABLE: [&str; 2] = ["ojkit", "proconio"];
const MOST_OF_A_KIND: usize = 10;

#[derive(Default)]
pub struct Lints {
    /// Lines that may mean something else in the judge's edition.
    pub changes_of_edition: Vec<Note>,
    /// Lines that would not compile there. `None` without clippy.
    pub too_new: Option<Vec<Note>>,
}

pub fn check(setup: &Setup, rustc: &JudgeRustc, bundle: &Bundle) -> Result<Lints> {
    let program = setup.program(&bundle.text(Minify::Nothing)?)?;
    Ok(Lints {
        changes_of_edition: changes_of_edition(setup, rustc, bundle, &program).unwrap_or_default(),
        too_new: too_new(setup, rustc, bundle, &program).ok(),
    })
}

/// The lints speak only in the older of two editions, whichever of them is the judge's.
fn changes_of_edition(
    setup: &Setup,
    rustc: &JudgeRustc,
    bundle: &Bundle,
    program: &str,
) -> Result<Vec<Note>> {
    let (crates, theirs) = (&setup.crates, setup.edition());
    let is_checked = |krate: CrateId| {
        crates[krate].is_users_own || !KNOWN_TO_BE_PORTABLE.contains(&&*crates[krate].package)
    };
    let checked = bundle.parts.iter().map(|part| part.krate).filter(|&krate| is_checked(krate));
    let mut notes = Vec::new();
    for ours in BTreeSet::from_iter(checked.map(|krate| crates[krate].edition)) {
        let (older, newer) = (ours.min(theirs), ours.max(theirs));
        let changes = CHANGES.iter().filter(|(since, ..)| older < *since && *since <= newer);
        let lints = Vec::from_iter(changes.clone().map(|(_, lint, _)| *lint));
        if lints.is_empty() {
            continue;
        }
        // A bundle for edition 2018 or later is not valid in 2015.
        for message in rustc.lint(program, older.max(theirs.min(2018)), &lints)? {
            if let (Some(code), Some(origin)) = (&message.code, origin(bundle, &message))
                && let Some((.., what)) = changes.clone().find(|(_, lint, _)| *lint == code.code)
                && is_checked(origin.krate)
                && crates[origin.krate].edition == ours
            {
                let text = format!(
                    "this is written in edition {ours}, and may mean something else in the judge's edition {theirs}: {what}"
                );
                notes.push(quoting(origin, Note::warning(text)));
            }
        }
    }
    Ok(first_few(notes))
}

fn too_new(setup: &Setup, rustc: &JudgeRustc, bundle: &Bundle, program: &str) -> Result<Vec<Note>> {
    let Some(theirs) = rustc.older_version_of_judge() else { return Ok(Vec::new()) };
    let mut notes = Vec::new();
    for message in rustc.too_new_for(theirs, program, setup.edition())? {
        let since = message.message.rsplit('`').nth(1).unwrap_or("of a later version");
        let text =
            format!("this needs Rust {since}, and would not compile with the judge's {theirs}");
        notes.extend(origin(bundle, &message).map(|origin| quoting(origin, Note::error(text))));
    }
    Ok(first_few(notes))
}

fn origin(bundle: &Bundle, message: &Diagnostic) -> Option<Origin> {
    bundle.origin(message.spans.iter().find(|span| span.is_primary)?.line_start)
}

fn quoting(origin: Origin, note: Note) -> Note {
    let text = format!("{}\n    {}", note.text, shorten(&origin.code, 100));
    Note { text, place: origin.place, ..note }
}

fn first_few(mut notes: Vec<Note>) -> Vec<Note> {
    notes.dedup();
    if notes.len() > MOST_OF_A_KIND {
        let more = notes.drain(MOST_OF_A_KIND..).count();
        notes.push(Note::info(format!("and {more} more such lines")));
    }
    notes
}
