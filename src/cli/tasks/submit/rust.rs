//! One try for a judge that takes Rust.

use super::setup::Setup;
use super::{Cause, Decision, lints, proof, size};
use crate::engine::build::{CompileError, JudgeRustc};
use crate::model::note::{Fix, Note};
use crate::model::solution::Source;
use crate::os::{files, interrupt};
use crate::rust::bundle::{Bundle, SOLUTION};
use anyhow::Result;

pub fn prove(setup: &Setup, bundle: &Bundle) -> Result<Decision> {
    let mut submission = setup.submission(bundle, setup.text(bundle, setup.minify)?);
    let excess = size::excess_of_rust(submission.text.len(), setup, bundle)?;
    if setup.request.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(excess) = excess {
        return Ok(submission.refused(Cause::TooLarge, vec![excess]));
    }

    let supplied = Vec::from_iter(bundle.supplied.iter().map(|&krate| &setup.crates[krate]));
    let named = setup.request.rustc.as_deref();
    let rustc = JudgeRustc::find(setup.workspace, named, &setup.profile, &supplied)?;
    let (folder, edition) = (files::temporary_folder(&std::env::temp_dir())?, setup.edition());
    let program = setup.program(&submission.text)?;
    let (compiled, lints) = std::thread::scope(|scope| {
        let linting = scope.spawn(|| lints::check(setup, &rustc, bundle).unwrap_or_default());
        (rustc.build(folder.path(), &program, edition), linting.join().unwrap_or_default())
    });
    interrupt::check()?;
    submission.notes.extend(rustc.warning.clone().into_iter().chain(lints.changes_of_edition));

    let used = format!("{} ({}), edition {edition}", rustc.version, files::shown(&rustc.path));
    let executable = match compiled {
        Ok(executable) => executable,
        Err(error) => {
            let error = error.downcast::<CompileError>()?;
            let text = format!("the bundle does not compile with {used}:\n{}", error.diagnostics);
            let reasons = [vec![Note::error(text)], differences(setup, bundle)].concat();
            return Ok(submission.refused(Cause::of(&error), reasons));
        }
    };
    if let Some(theirs) = rustc.older_version_of_judge() {
        let unchecked = match lints.too_new {
            Some(lines) if !lines.is_empty() => return Ok(submission.refused(Cause::Other, lines)),
            Some(_) => "newer syntax was not checked",
            None => "neither newer syntax nor newer parts of std were checked",
        };
        let text = format!("the judge has Rust {theirs}, which is older, so {unchecked}");
        let fix = Fix::NameCompiler { version: theirs.clone() };
        submission.notes.push(Note::warning(text).with_fix(fix));
    }
    proof::run(setup, submission, Source::Executable(executable), Some(&used))
}

/// How the judge differs from the workspace, where that may be why code does not compile.
fn differences(setup: &Setup, bundle: &Bundle) -> Vec<Note> {
    let (ours, theirs, judge) =
        (setup.crates[SOLUTION].edition, setup.edition(), &setup.profile.name);
    let mut notes = Vec::new();
    if ours != theirs {
        notes.push(Note::info(format!(
            "the solution is in edition {ours}, and {judge} compiles edition {theirs}; to see such errors while you write, set `edition` in Cargo.toml"
        )));
    }
    if !bundle.supplied.is_empty() {
        let names =
            Vec::from_iter(bundle.supplied.iter().map(|&krate| &*setup.crates[krate].package));
        let text =
            format!("it was built with the judge's version and features of {}", names.join(", "));
        notes.push(Note::info(text).with_fix(Fix::ShowJudge(judge.clone())));
    }
    notes
}
