//! What a bundle gets of our own library, and what the judge's rules ask of that.

use super::setup::Setup;
use crate::model::note::{Fix, Note};
use crate::rust::bundle::{self, Bundle, Crate, Disk, Entry, Options, Part, SOLUTION};
use crate::rust::syntax::token;
use anyhow::Result;

/// Code that has none of these words cannot start a thread.
const WAYS_TO_A_THREAD: [&str; 6] =
    ["spawn", "spawn_scoped", "spawn_unchecked", "extern", "asm", "global_asm"];
/// Nor can these, when the judge supplies them and we do not see their code.
const THREADLESS_CRATES: [&str; 3] = ["ac-library-rs", "itertools", "proconio"];

fn is_ours(crates: &[Crate], krate: usize) -> bool {
    krate != SOLUTION && crates[krate].package == "ojkit"
}

/// The library leaves out what helps only at home, and what threads need unless there may be some.
pub fn bundle(crates: &[Crate], options: &Options) -> Result<Bundle> {
    let with = |features: &[&str]| {
        let mut changed = crates.to_vec();
        for krate in (0..crates.len()).filter(|&krate| is_ours(crates, krate)) {
            changed[krate].features.extend(features.iter().map(|name| name.to_string()));
        }
        bundle::make(&changed, &Disk, options)
    };
    let lean = with(&["bundled", "one_thread"])?;
    let has_library = lean.parts.iter().any(|part| is_ours(crates, part.krate));
    // A judge that calls a function may do so from any thread.
    if has_library && (options.entry != Entry::Program || may_start_threads(crates, &lean)) {
        return with(&["bundled"]);
    }
    Ok(lean)
}

fn may_start_threads(crates: &[Crate], bundle: &Bundle) -> bool {
    let is_unseen = |&krate: &usize| !THREADLESS_CRATES.contains(&&*crates[krate].package);
    let has_a_way = |part: &Part| {
        let is_a_way = |word: &&str| WAYS_TO_A_THREAD.contains(word);
        token::read(&part.text).is_none_or(|tokens| token::words(&tokens).iter().any(is_a_way))
    };
    bundle.supplied.iter().any(is_unseen)
        || bundle.parts.iter().any(|part| !is_ours(crates, part.krate) && has_a_way(part))
}

/// A warning if the file holds our library without the address that the judge's rules ask for.
pub fn missing_address(setup: &Setup, bundle: &Bundle) -> Option<Note> {
    let lacks_it = |krate| is_ours(&setup.crates, krate) && !setup.crates[krate].has_address;
    if !setup.profile.needs_addresses() || !bundle.parts.iter().any(|part| lacks_it(part.krate)) {
        return None;
    }
    let text = format!(
        "ojkit's library is model-written, and in a contest {} allows such code only if it was public beforehand and the file holds its address",
        setup.profile.title.as_ref().unwrap_or(&setup.profile.name)
    );
    Some(Note::warning(text).with_fix(Fix::NameLibraryAddress))
}
