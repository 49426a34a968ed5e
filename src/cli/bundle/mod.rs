//! One file for the judge. The crates' sources are parsed into a tree (`load`), the items that
//! the solution reaches are marked (`shake`), and the original text is cut and pasted (`emit`),
//! so that what remains reads as it was written.

mod crates;
mod emit;
mod input_rules;
mod load;
mod proconio;
mod shake;
mod syntax;
mod tree;

use crate::problem::Problem;
use crate::site::Profile;
use crate::workspace::Workspace;
use anyhow::Result;
pub use crates::Supplied;
use std::path::PathBuf;

/// Where the judge enters the solution, and so what stays of its own file.
#[derive(Clone, PartialEq)]
pub enum Entry {
    /// All of it.
    Program,
    /// This function and what it needs.
    Function(String),
    /// All but `fn main` and the line `ojkit::leetcode!();`, whose items the judge supplies.
    AllButMain,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Minify {
    Nothing,
    /// All but the solution's own file.
    Libraries,
    Everything,
}

pub struct Options {
    pub entry: Entry,
    pub minify: Minify,
    /// Off, every item of every crate that the solution names stays in.
    pub shake: bool,
}

pub struct Bundle {
    pub text: String,
    /// The judge's own crates that the bundle uses.
    pub supplied: Vec<Supplied>,
    pub sources: Vec<PathBuf>,
}

pub fn make(
    workspace: &Workspace,
    problem: &Problem,
    profile: &Profile,
    options: &Options,
) -> Result<Bundle> {
    let tree = load::load(crates::of_solution(workspace, problem, profile)?, options.shake)?;
    let live = shake::mark(&tree, &options.entry, options.shake)?;
    let supplied = live.crates.iter().filter_map(|&id| match &tree.crates[id].fate {
        crates::Fate::Supplied(supplied) => Some(supplied.clone()),
        _ => None,
    });
    Ok(Bundle {
        text: emit::render(&tree, &live, options.minify)?,
        supplied: supplied.collect(),
        sources: tree.files.iter().map(|file| file.path.clone()).collect(),
    })
}
