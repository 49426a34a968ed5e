//! Adding problems by name, and helpers to problems.

use super::checker::{self, Role};
use super::{Draft, problem, reading, stress};
use crate::model::names;
use crate::model::note::{Fix, Note};
use crate::model::problem::Setting;
use crate::model::problem::config::{self, Config};
use crate::model::solution::ANY_STUB;
use crate::model::workspace::{Workspace, cargo};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// What a problem gets besides its solution. With any of them, it may exist already.
#[derive(Clone, Copy, Default)]
pub struct Helpers {
    pub stress: bool,
    pub checker: bool,
    pub interactor: bool,
    /// The judge calls a function, so the problem must be new.
    pub function: bool,
}

#[derive(Default)]
pub struct Added {
    pub files: Vec<PathBuf>,
    pub notes: Vec<Note>,
}

impl Helpers {
    fn any(self) -> bool {
        self.stress || self.checker || self.interactor
    }
}

/// Adds all, or nothing.
pub fn add(workspace: &Workspace, typed_names: &[String], helpers: Helpers) -> Result<Added> {
    let mut draft = Draft::locking(&workspace.root)?;
    let (mut names, mut added) = (Vec::new(), Added::default());
    for typed in typed_names {
        let name = add_problem(workspace, typed, helpers, &mut added, &mut draft)?;
        ensure!(!names.contains(&name), "two of these names come out as `{name}`");
        names.push(name);
    }
    if helpers.stress {
        added.files.extend(stress::add(workspace, &names, &mut draft)?);
    }
    for name in &names {
        if helpers.checker {
            added.files.extend(checker::add(workspace, name, Role::Checker, &mut draft)?);
        }
        if helpers.interactor {
            added.files.extend(checker::add(workspace, name, Role::Interactor, &mut draft)?);
        }
    }
    draft.keep()?;
    // The helpers have brought the library along.
    if helpers.any() && workspace.cargo.as_ref().is_some_and(|cargo| cargo.ojkit().is_none()) {
        cargo::refresh_lockfile(&workspace.root);
    }
    Ok(added)
}

/// Adds what the problem lacks of a solution and a folder, and returns its name.
fn add_problem(
    workspace: &Workspace,
    typed: &str,
    helpers: Helpers,
    added: &mut Added,
    draft: &mut Draft,
) -> Result<String> {
    let existing = if helpers.any() { workspace.problem_unless_new(typed)? } else { None };
    let (typed, extension) =
        split_extension(workspace, existing.as_ref().map_or(typed, |it| &it.name));
    let name = if existing.is_some() { typed.into() } else { names::from_typed(typed) };
    if name != typed {
        added.notes.push(Note::info(format!("`{typed}` cannot name a bin, so it is `{name}`")));
    }
    let mut settings = include_str!("../../assets/templates/problem.toml").to_string();
    if helpers.function {
        let is_taken = workspace.samples(&name).exists()
            || problem::existing_source(workspace, &name).is_some();
        let setting = vec![Setting::new("function", ANY_STUB)];
        let fix = Fix::Set {
            when: "to have its function called",
            problem: name.clone(),
            settings: setting,
        };
        ensure!(!is_taken, Note::error(format!("`{name}` exists already")).with_fix(fix));
        ensure!(
            extension.is_none_or(|it| it == "rs"),
            "only a Rust solution is called as a function"
        );
        added.files.push(add_function(workspace, &name, draft)?);
        settings += &format!("function = \"{ANY_STUB}\"\n");
    } else if workspace.cargo.is_none() {
        match extension.map(|extension| workspace.root.join(format!("{name}.{extension}"))) {
            Some(source) if !source.exists() => {
                problem::add_lone_source(&source, draft)?;
                added.files.push(source);
            }
            None if workspace.problem(&name).is_err() => {
                let text = format!(
                    "there is no Cargo.toml, so the solution is a file such as {name}.cpp or {name}.py beside `samples`"
                );
                added.notes.push(Note::info(text).with_fix(Fix::InitForRust));
            }
            _ => {}
        }
    } else if let Some(source) = problem::existing_source(workspace, &name) {
        if reading::refresh_within(workspace, &workspace.samples(&name), &source, draft)? {
            added.files.push(source);
        } else if !helpers.any() && workspace.samples(&name).exists() {
            added.notes.push(Note::info(format!("`{name}` exists, and stays as it is")));
        }
    } else {
        added.files.push(problem::add_bin(workspace, &name, &Config::default(), draft)?);
    }
    if !workspace.samples(&name).exists() {
        let path = workspace.samples(&name).join(config::FILE);
        draft.create(&path, settings.as_bytes())?;
        added.files.push(path);
    }
    Ok(name)
}

fn add_function(workspace: &Workspace, name: &str, draft: &mut Draft) -> Result<PathBuf> {
    let code = problem::around_stub(workspace, include_str!("../../assets/templates/function.rs"));
    if workspace.cargo.is_none() {
        let source = workspace.root.join(format!("{name}.rs"));
        return draft.create(&source, code.as_bytes()).map(|()| source);
    }
    let source = problem::add_bin(workspace, name, &Config::default(), draft)?;
    draft.edit(&source, &code).map(|()| source)
}

/// With no cargo package, the extension of `a.cpp` chooses the language.
fn split_extension<'a>(workspace: &Workspace, typed: &'a str) -> (&'a str, Option<&'a str>) {
    let is_source = workspace.settings.language_of(Path::new(typed)).is_some();
    match typed.rsplit_once('.') {
        Some((stem, extension)) if is_source && workspace.cargo.is_none() => {
            (stem, Some(extension))
        }
        _ => (typed, None),
    }
}
