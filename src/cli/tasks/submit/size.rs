//! A file's size against the judge's limit.

use super::Minify;
use super::setup::Setup;
use crate::model::note::{Fix, Note};
use crate::model::profile::Profile;
use crate::rust::bundle::{Bundle, CrateId, SOLUTION};
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// 62787 gives "62,787".
fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "62,787 of 64,000 bytes for codeforces".
pub fn describe(size: usize, profile: &Profile) -> String {
    match profile.size_limit.as_deref() {
        Some(&limit) => {
            format!("{} of {} bytes for {}", grouped(size), grouped(limit), profile.name)
        }
        None => format!("{} bytes for {}", grouped(size), profile.name),
    }
}

pub fn excess(size: usize, profile: &Profile) -> Option<String> {
    let &limit = profile.size_limit.as_deref()?;
    (size > limit).then(|| format!("the file is over the size limit: {}", describe(size, profile)))
}

/// The same, with what takes the room and what would help.
pub fn excess_of_rust(size: usize, setup: &Setup, bundle: &Bundle) -> Result<Option<Note>> {
    let Some(mut text) = excess(size, &setup.profile) else {
        return Ok(None);
    };
    let mut by_crate: BTreeMap<CrateId, usize> = BTreeMap::new();
    for part in bundle.minified_parts(setup.minify)? {
        *by_crate.entry(part.krate).or_default() += part.with_notice().len();
    }
    let mut largest_first = Vec::from_iter(by_crate);
    largest_first.sort_by_key(|&(_, size)| Reverse(size));
    for (krate, size) in largest_first {
        let name = if krate == SOLUTION { "the solution" } else { &setup.crates[krate].package };
        text += &format!("\n{:>9}  {name}", grouped(size));
        let modules = bundle.largest_modules(krate);
        if !modules.is_empty() {
            text += &format!(", most in {}", modules.join(", "));
        }
    }
    for (minify, how) in
        [(Minify::Libraries, "With its libraries folded"), (Minify::Everything, "Minified")]
    {
        let size = setup.text(bundle, minify)?.len();
        let is_banned = minify == Minify::Everything && setup.profile.needs_addresses();
        if !is_banned && excess(size, &setup.profile).is_none() {
            let note = Note::error(format!("{text}\n{how} it fits, in {} bytes", grouped(size)));
            return Ok(Some(
                note.with_fix(Fix::Minify { only_libraries: minify == Minify::Libraries }),
            ));
        }
    }
    Ok(Some(Note::error(text + "\nEven minified it does not fit; use less library code.")))
}
