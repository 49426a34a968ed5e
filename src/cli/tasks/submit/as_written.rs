//! A solution in another language than Rust is handed in as it is. Its proof is that the file
//! passes alone, with none of the user's other files in reach.

use super::setup::Setup;
use super::{Cause, Decision, Submission, proof, size};
use crate::engine::build::{self, CompileError, java};
use crate::model::note::Note;
use crate::model::solution::{Solution, Source};
use crate::os::files;
use crate::sites::Language;
use anyhow::{Context, Result};
use std::path::Path;

pub fn prove(setup: &Setup, path: &Path) -> Result<Decision> {
    let text = files::read_text(path)?;
    let submission = Submission {
        summary: size::describe(text.len(), &setup.profile),
        language: language_of(setup, path, &text)?,
        text,
        sources: vec![path.into()],
        notes: Vec::new(),
        large: None,
    };
    let excess = size::excess(submission.text.len(), &setup.profile).map(Note::error);
    if setup.request.skips_proof {
        return Ok(submission.unproved(excess));
    }
    if let Some(reason) = excess.or(wrong_class(setup, &submission.language)) {
        return Ok(submission.refused(Cause::Other, vec![reason]));
    }

    // A fixed place lets an unchanged file keep its build.
    let folder = setup.workspace.cache.join("proof").join(&setup.problem.name);
    let _lock = files::lock(&folder.join(".lock"))?;
    let alone = folder.join(format!("main.{}", submission.language.extension));
    files::replace_if_changed(&alone, &submission.text)?;
    let mut workspace = setup.workspace.clone();
    workspace.settings.include = workspace.settings.include_folders();
    workspace.settings.include.retain(|folder| stands_in_for_judges(setup, folder));

    let (source, options) =
        (Source::File(alone), build::Options::default().for_judge(&setup.profile));
    if let Err(error) = build::build(&workspace, &Solution::program(source.clone()), &options) {
        let errors = error.downcast::<CompileError>()?.diagnostics;
        let text = format!("alone, as the judge gets it, the file does not compile:\n{errors}");
        return Ok(submission.refused(Cause::Other, vec![Note::error(text)]));
    }
    proof::run(&Setup { workspace: &workspace, ..setup.clone() }, submission, source, None)
}

fn language_of(setup: &Setup, path: &Path, text: &str) -> Result<Language> {
    let known = setup.workspace.settings.language_of(path);
    let known = known.with_context(|| format!("{} is in no known language", files::shown(path)))?;
    let classes = if known.name == "java" { java::classes(text) } else { Default::default() };
    Ok(Language {
        name: known.name.clone(),
        extension: path.extension().unwrap_or_default().to_string_lossy().into(),
        edition: None,
        public_class: classes.public,
        main_class: classes.main,
    })
}

fn wrong_class(setup: &Setup, language: &Language) -> Option<Note> {
    let wanted = setup.profile.java_class.as_deref()?;
    let own =
        language.main_class.iter().chain(&language.public_class).find(|own| *own != wanted)?;
    Some(Note::error(format!(
        "{} starts the class `{wanted}`, and allows no other public one; rename `{own}`",
        setup.profile.name
    )))
}

/// Whether a folder of headers holds what the judge has too: GCC's, or AtCoder's library.
fn stands_in_for_judges(setup: &Setup, folder: &Path) -> bool {
    let has_acl = setup.profile.judge_crate("ac-library-rs").is_some();
    folder.join("bits/stdc++.h").exists() || (has_acl && folder.join("atcoder").is_dir())
}
