//! Finding and building a run's solution, generator and reference.

use super::{Event, Observer, Options};
use crate::build::{self, Built};
use crate::judge::{Rules, Runner};
use crate::problem::Problem;
use crate::solution::{Entry, Solution, Source};
use crate::workspace::Workspace;
use crate::{files, scaffold};
use anyhow::{Context, Result};
use std::path::Path;

const SCAFFOLDS: [&str; 2] =
    [include_str!("../templates/reference.rs"), include_str!("../templates/reference_prelude.rs")];

pub struct Programs {
    pub solution: Member,
    pub generator: Member,
    pub reference: Option<Member>,
}

/// One of the three programs.
pub struct Member {
    pub written: Solution,
    /// A Rust file's text from before the build, since the file may be saved again during the run.
    pub rust_text: Option<String>,
    pub built: Built,
}

/// What the value of `--generator` or `--reference` names: a source file to build, or a command.
pub fn helper_source(workspace: &Workspace, value: &str) -> Result<Source> {
    let path = Path::new(value);
    if workspace.settings.is_source_to_build(path) {
        return workspace.source_at(path);
    }
    Ok(Source::command(value))
}

impl Programs {
    pub fn prepare(
        workspace: &Workspace,
        problem: &Problem,
        options: &Options,
        observer: Observer,
    ) -> Result<(Programs, Rules)> {
        let name = &problem.name;
        let solution = match &options.solution {
            Some(source) => problem.solution(source.clone()),
            None => problem.default_solution().with_context(|| name.clone())?,
        };
        let own = |role| own_helper(workspace, name, role);
        let generator = options.generator.clone().or_else(|| own("generator")).with_context(|| {
            format!("`{name}` has no generator; add one with `ojkit new {name} --stress`, or pass --generator FILE")
        })?;
        let mut rules = Rules::new(workspace, problem, build::Mode::Release)?;
        if options.slow {
            rules.checker = None;
        }
        rules.warnings.iter().for_each(|warning| observer(Event::Warning(warning)));
        // An interactor knows the answer by itself, and a reference would have nobody to talk to.
        let wants_reference = !options.slow && !options.no_reference && rules.interactor.is_none();
        let mut all = vec![solution, Solution::program(generator)];
        if wants_reference {
            let source = options.reference.clone().or_else(|| own("reference"));
            all.extend(source.map(|source| as_reference(problem, source)));
        }

        let mut programs = Programs::build(workspace, all, &options.build)?;
        programs.check_scaffold(problem, &rules, observer)?;
        if wants_reference && programs.reference.is_none() {
            observer(Event::Note(match rules.checker {
                Some(_) => "there is no reference, so the checker gets an empty answer",
                None => "there is no reference, so only crashes and broken limits are found",
            }));
        }
        Ok((programs, rules))
    }

    fn build(workspace: &Workspace, all: Vec<Solution>, how: &build::Options) -> Result<Programs> {
        let texts: Vec<_> = all.iter().map(|written| rust_text(&written.source)).collect();
        let builds = build::build_all(workspace, &Vec::from_iter(&all), how, &mut |_| {})?;
        let mut members = Vec::new();
        for ((written, rust_text), built) in all.into_iter().zip(texts).zip(builds) {
            members.push(Member { written, rust_text, built: built? });
        }
        let (solution, generator) = (members.remove(0), members.remove(0));
        Ok(Programs { solution, generator, reference: members.pop() })
    }

    /// Whether there is a reference that somebody wrote.
    pub fn has_true_answers(&self) -> bool {
        self.reference.as_ref().is_some_and(|own| !is_scaffold(own.rust_text.as_deref()))
    }

    /// Leaves out an untouched scaffold that gets a sample wrong.
    fn check_scaffold(
        &mut self,
        problem: &Problem,
        rules: &Rules,
        observer: Observer,
    ) -> Result<()> {
        let Some(scaffold) = self.reference.as_ref().filter(|_| !self.has_true_answers()) else {
            return Ok(());
        };
        let source = &scaffold.written.source;
        let name = source.path().map_or(source.name(), files::shown);
        let mut runner = Runner::new()?;
        for case in problem.cases.iter().filter(|case| case.answer.is_some()) {
            if !runner.judge(&scaffold.built.program, rules, case)?.verdict.passes() {
                observer(Event::Note(&format!("{name} is still the scaffold, and is left out")));
                self.reference = None;
                return Ok(());
            }
        }
        observer(Event::Note(&format!(
            "{name} is still the scaffold, so its output is never saved as an answer; write it, or pass --no-reference"
        )));
        Ok(())
    }
}

/// The problem's generator or reference. Of several, one that was written beats a scaffold, and
/// then the one saved last wins.
fn own_helper(workspace: &Workspace, problem: &str, role: &str) -> Option<Source> {
    let mut found = Vec::new();
    for path in files::entries(&workspace.root.join(scaffold::stress::FOLDER).join(problem)) {
        let has_name = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(role));
        if has_name && workspace.settings.language_of(&path).is_some() {
            found.push(Source::File(path));
        }
    }
    // Last, so that it wins against itself as a plain file.
    found.extend(workspace.example(&format!("{problem}-{role}")));
    found.retain(|source| source.path().is_some_and(Path::is_file));
    found.into_iter().max_by_key(|source| {
        (!is_scaffold(rust_text(source).as_deref()), source.path().and_then(files::modified))
    })
}

/// In a function problem, a reference with no `main` is called as the solution is.
fn as_reference(problem: &Problem, source: Source) -> Solution {
    let file = rust_text(&source).and_then(|text| syn::parse_file(&text).ok());
    let is_main = |item: &syn::Item| matches!(item, syn::Item::Fn(f) if f.sig.ident == "main");
    let mut reference = problem.solution(source);
    if file.is_some_and(|file| file.items.iter().any(is_main)) {
        reference.entry = Entry::Program;
    }
    reference
}

fn rust_text(source: &Source) -> Option<String> {
    files::read_text(source.rust_file()?).ok()
}

/// Comments and layout do not count.
fn is_scaffold(rust_text: Option<&str>) -> bool {
    let code = |text: &str| {
        let tokens: proc_macro2::TokenStream = text.parse().ok()?;
        Some(tokens.to_string().replace(' ', ""))
    };
    rust_text.is_some_and(|text| SCAFFOLDS.iter().any(|scaffold| code(scaffold) == code(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scaffold_stays_one_until_its_code_changes() {
        for text in SCAFFOLDS {
            assert!(is_scaffold(Some(&format!("// mine\n{}", text.replace("    ", "\t")))));
            assert!(!is_scaffold(Some(&text.replace(", n)", ", n + 1)"))));
        }
    }
}
