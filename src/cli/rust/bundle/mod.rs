//! One Rust file out of a solution and the crates that it uses.
//!
//! | Step | Module | Gives |
//! |---|---|---|
//! | Read | `syntax`, `proconio` | tokens, with `cfg` settled and `include!` pasted in |
//! | Build the tree | `tree`, `macros` | every item, also those that macros make; what paths mean |
//! | Shake | `shake` | the items and the macro rules that the solution needs |
//! | Write | `emit` | the original text, cut and pasted, as `Part`s |
//!
//! The input is `graph`: the crates, and what the judge has of them. So tests need no disk.
//! To keep something that the shaker misses, see `shake::implicit`; to change kept code, see
//! `emit::rewrite`.

mod emit;
mod graph;
mod macros;
mod output;
mod proconio;
mod shake;
#[cfg(test)]
mod tests;
mod tree;

pub use graph::{Crate, CrateId, Disk, Files, Provision, SOLUTION};
pub use output::{Bundle, Minify, Origin, Part};

use crate::model::note::Note;
use anyhow::{Context, Result, anyhow};
use std::collections::BTreeSet;

/// The parser and the walks over tokens are recursive. Only what they touch takes memory.
const STACK_BYTES: usize = 256 << 20;

/// Where the judge enters the solution, and so what stays of its own file.
#[derive(Clone, Default, PartialEq)]
pub enum Entry {
    /// All of it.
    #[default]
    Program,
    /// This function and what it needs.
    Function(String),
    /// All but `fn main` and the line `ojkit::leetcode!();`, whose items the judge supplies.
    AllButMain,
}

/// What stays of the other files.
#[derive(Clone, PartialEq)]
pub enum Keep {
    /// What the solution needs, and the items with these names.
    Needed {
        also: BTreeSet<String>,
    },
    Everything,
}

#[derive(Clone)]
pub struct Options {
    pub entry: Entry,
    pub keep: Keep,
    /// The judge's.
    pub edition: u16,
    /// It will be compiled to WebAssembly, so code for that target stays.
    pub is_for_wasm: bool,
}

/// `crates` starts with the solution.
pub fn make(crates: &[Crate], files: &dyn Files, options: &Options) -> Result<Bundle> {
    on_a_large_stack(|| {
        let tree = tree::load(crates, files, options)?;
        let live = shake::mark(&tree, options)?;
        let (parts, mut warnings) = emit::render(&tree, &live, options)?;
        let weights = live.weights(&tree);
        warnings
            .extend(live.warnings.into_iter().map(|(place, text)| Note::warning(text).at(place)));
        let is_supplied = |&krate: &CrateId| crates[krate].provision == Provision::Supplied;
        Ok(Bundle {
            parts,
            weights,
            supplied: live.crates.into_iter().filter(is_supplied).collect(),
            warnings,
            texts: tree.files.into_iter().map(|file| (file.path, file.text)).collect(),
            sources: tree.paths,
        })
    })
}

fn on_a_large_stack<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let result = thread.context("cannot start a thread")?.join();
        result.map_err(|_| anyhow!("the bundler crashed; this is a bug in ojkit"))?
    })
}
