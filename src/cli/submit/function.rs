//! A `main` for a judge that calls a function: it reads the arguments from a sample as JSON,
//! and prints what the function returns.

use crate::bundle::Entry;
use crate::problem::Problem;
use crate::problem::config::Mode;
use crate::site::Profile;
use anyhow::{Context, Result};

const JSON: &str = include_str!("../templates/caller_json.rs");

/// What the bundle keeps of the solution's own file.
pub fn entry(problem: &Problem, profile: &Profile) -> Entry {
    match (&problem.config.function, profile.function()) {
        (Some(_), _) => Entry::AllButMain,
        (None, Some(function)) => Entry::Function(function.into()),
        (None, None) => Entry::Program,
    }
}

/// The bundle, followed by what the judge adds to it.
pub fn as_program(bundle: &str, problem: &Problem, profile: &Profile) -> Result<String> {
    match problem.config.function.as_deref().or(profile.function()) {
        Some(function) => Ok(format!("{bundle}{}", main_for(bundle, function)?)),
        None => Ok(bundle.into()),
    }
}

/// The problem as the proof judges it.
pub fn as_judged(problem: &Problem, profile: &Profile) -> Problem {
    let mut problem = problem.clone();
    if profile.function().is_some() {
        problem.config.compare = Some(Mode::Json);
    }
    problem
}

fn main_for(bundle: &str, function: &str) -> Result<String> {
    let file = syn::parse_file(bundle).context("the bundle is not valid Rust")?;
    let signature = file.items.iter().find_map(|item| match item {
        syn::Item::Fn(found) if found.sig.ident == function => Some(&found.sig),
        _ => None,
    });
    let count =
        signature.with_context(|| format!("the bundle has no `fn {function}`"))?.inputs.len();
    let arguments = "rest.argument(), ".repeat(count);
    Ok(format!(
        "\n#[allow(warnings)]\nmod ojkit_caller {{\n{JSON}}}\nfn main() {{\n    ojkit_caller::serve(|rest| {function}({arguments}));\n}}\n"
    ))
}
