//! Rust to C, through 64-bit WebAssembly, where `usize` is as wide as on the user's machine.
//!
//! rustc compiles the program against a stand-in for std (`rustc`, `stand_in/`, `real_std`). The
//! module is read into statements (`wasm`, `ir`), loses what only a panic needs (`prune`, `reach`),
//! and is written as C (`c`).

mod c;
mod cc;
mod ir;
mod prune;
mod reach;
mod real_std;
mod refusals;
mod rustc;
#[cfg(test)]
mod tests;
mod wasm;

use anyhow::Result;
use std::path::Path;

pub use cc::compile;

/// From the fastest code to the smallest.
const OPT_LEVELS: [&str; 3] = ["3", "s", "z"];

pub struct Options<'a> {
    /// Without it, the compiler that `OJKIT_WASM_RUSTC` or `RUSTC` names, or else `rustc`.
    pub rustc: Option<&'a Path>,
    pub edition: &'a str,
    pub cfg: &'a [String],
    pub memory_limit_kib: u64,
    /// The result is the fastest C within it, or else the smallest.
    pub size_limit: Option<usize>,
}

pub struct Translation {
    pub text: String,
    pub notes: Vec<String>,
}

/// rustc's complaints, safe to show.
#[derive(Debug)]
pub struct DoesNotCompile(pub String);

impl std::fmt::Display for DoesNotCompile {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the bundle does not compile for WebAssembly, on its way to C:\n{}", self.0)
    }
}

impl std::error::Error for DoesNotCompile {}

/// `rust` is a whole program that needs no crate but std.
pub fn to_c(rust: &str, options: &Options) -> Result<Translation> {
    refusals::check_panics_are_not_caught(rust)?;
    let compiler = rustc::Compiler::new(rust, options)?;
    let mut notes = Vec::new();
    if options.memory_limit_kib >= 1 << 20 {
        notes.push("the C asks for 1 GiB; if the judge allows less, set `memory_limit`".into());
    }
    let mut made = Vec::new();
    for opt_level in OPT_LEVELS {
        let text = wasm_to_c(&compiler.module(opt_level)?, options.memory_limit_kib)?;
        // A browser sends each line end as two characters.
        let size = text.len() + text.lines().count();
        let translation = Translation { text, notes: notes.clone() };
        if options.size_limit.is_none_or(|limit| size <= limit) {
            return Ok(translation);
        }
        made.push(translation);
    }
    Ok(made.into_iter().min_by_key(|made| made.text.len()).expect("there are levels"))
}

fn wasm_to_c(module: &[u8], memory_limit_kib: u64) -> Result<String> {
    let mut program = wasm::read(module)?;
    reach::write_dispatchers(&mut program, |_| true);
    prune::cut_panics(&mut program);
    let functions = reach::drop_unreached(&mut program);
    c::write(&program, &functions, memory_limit_kib)
}
