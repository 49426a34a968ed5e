//! All that is tried. A file that is refused gets the remedy for its cause, and is proved again:
//!
//! | Cause | Remedy |
//! |---|---|
//! | It is too large | Fold the libraries, if the request allows it |
//! | It does not compile | Put back what the errors name, up to three times; then all library code |
//! | A crash that a small stack would explain | Bring a large stack, if the judge's is unknown |
//! | None of those helps | Start over, with the package's default features on |
//! | It still does not compile | Start over in the judge's other edition, if it has one |

use super::setup::Setup;
use super::{Cause, Decision, FileLanguage, Minify, Refusal, Submission};
use crate::model::note::Note;
use crate::model::profile::Profiles;
use crate::rust::bundle::{Bundle, Keep, SOLUTION};
use anyhow::Result;
use std::collections::BTreeSet;

const ROUNDS_OF_PUTTING_BACK: usize = 3;

/// `setup` gets the other edition's profile if the file is for that.
pub fn run_in_either_edition(setup: &mut Setup) -> Result<Decision> {
    let first = run(setup.clone())?;
    let (Err(Refusal { cause: Cause::DoesNotCompile { .. }, .. }), Some(name)) =
        (&first, &setup.profile.other_edition)
    else {
        return Ok(first);
    };
    let profile = Profiles::load(Some(&setup.workspace.root))?.get(name)?.clone();
    let other = Setup { profile, ..setup.clone() };
    let mut second = match run(other.clone())? {
        Err(Refusal { cause: Cause::DoesNotCompile { .. }, .. }) => return Ok(first),
        second => second,
    };
    let note = Note::warning(format!(
        "it does not compile as edition {}, so the file is for {name}: choose Rust {} in the judge's form",
        setup.edition(),
        other.edition()
    ));
    match &mut second {
        Ok(Submission { notes, .. }) | Err(Refusal { notes, .. }) => notes.insert(0, note),
    }
    *setup = other;
    Ok(second)
}

/// A file that is pasted as it is has no features, and people count on that: `local` is the usual
/// switch for debugging. So the package's default features are on only if it fails without them.
pub fn run(setup: Setup) -> Result<Decision> {
    let tested = setup.features_tested().join("`, `");
    let mut plain = setup.clone();
    for krate in &mut plain.crates {
        if krate.is_users_own && krate.package == setup.crates[SOLUTION].package {
            krate.features.clear();
        }
    }
    let mut first = Tries::run(plain);
    if tested.is_empty() {
        return first;
    }
    let feature = format!("the package's default feature `{tested}`");
    if let Ok(Ok(submission)) = &mut first {
        submission.notes.push(Note::info(format!("{feature} is off in the bundle")));
    } else if let Ok(Ok(mut submission)) = Tries::run(setup) {
        let text = format!("{feature} is on in the bundle, which fails without it");
        submission.notes.push(Note::warning(text));
        return Ok(Ok(submission));
    }
    first
}

struct Tries<'a> {
    setup: Setup<'a>,
    bundle: Bundle,
    /// What the compiler's errors have named.
    missed: BTreeSet<String>,
    rounds_of_putting_back: usize,
    /// One for each remedy that the user should know of.
    notes: Vec<Note>,
}

impl Tries<'_> {
    fn run(setup: Setup) -> Result<Decision> {
        let bundle = setup.bundle(Keep::Needed { also: BTreeSet::new() })?;
        let mut tries = Tries {
            setup,
            bundle,
            missed: BTreeSet::new(),
            rounds_of_putting_back: 0,
            notes: Vec::new(),
        };
        let mut first_compile_error = None;
        loop {
            let refusal = match tries.setup.prove(&tries.bundle)? {
                Ok(mut submission) => {
                    submission.notes.extend(tries.notes);
                    return Ok(Ok(submission));
                }
                Err(refusal) => refusal,
            };
            let has_remedy = tries.apply_remedy(&refusal)?;
            // What a fuller bundle adds to the first errors is not the user's to mend.
            match refusal.cause {
                Cause::DoesNotCompile { .. } if has_remedy => {
                    first_compile_error.get_or_insert(refusal);
                }
                _ if has_remedy => {}
                Cause::DoesNotCompile { .. } | Cause::TooLarge => {
                    return Ok(Err(first_compile_error.unwrap_or(refusal)));
                }
                _ => return Ok(Err(refusal)),
            }
        }
    }

    /// False if none is left.
    fn apply_remedy(&mut self, refusal: &Refusal) -> Result<bool> {
        Ok(match &refusal.cause {
            Cause::TooLarge => self.fold(),
            Cause::DoesNotCompile { blames_edition: true, .. } => false,
            Cause::DoesNotCompile { names, .. } => self.put_back(names)?,
            Cause::Case { case, outcome } if outcome.may_lack_stack() => {
                self.setup.bring_stack(&case.name).map(|note| self.notes.push(note)).is_some()
            }
            Cause::Case { .. } | Cause::Large(_) | Cause::Other => false,
        })
    }

    fn fold(&mut self) -> bool {
        let setup = &mut self.setup;
        if !setup.request.folds_to_fit
            || setup.minify != Minify::Nothing
            || setup.language == FileLanguage::C
        {
            return false;
        }
        setup.minify = Setup::unasked_folding(&setup.profile);
        self.notes
            .push(Note::info("the libraries are folded into a few lines, to fit the size limit"));
        true
    }

    /// The shaker may have dropped too much.
    fn put_back(&mut self, names: &BTreeSet<String>) -> Result<bool> {
        self.missed.extend(names.iter().cloned());
        self.rounds_of_putting_back += 1;
        if self.rounds_of_putting_back <= ROUNDS_OF_PUTTING_BACK
            && self.take_fuller(Keep::Needed { also: self.missed.clone() })?
        {
            return Ok(true);
        }
        self.rounds_of_putting_back = ROUNDS_OF_PUTTING_BACK;
        let text = "unused library code stays in, since the bundle did not compile without it";
        self.notes.push(Note::warning(text));
        self.take_fuller(Keep::Everything)
    }

    /// False if that bundle is no other, or cannot be made: code that the solution does not need
    /// may well be unfit for a bundle.
    fn take_fuller(&mut self, keep: Keep) -> Result<bool> {
        let Ok(fuller) = self.setup.bundle(keep) else { return Ok(false) };
        let differs = fuller.text(Minify::Nothing)? != self.bundle.text(Minify::Nothing)?;
        self.bundle = fuller;
        Ok(differs)
    }
}
