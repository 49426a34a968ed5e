//! Rust to C, through 64-bit WebAssembly, where `usize` is as wide as on the user's machine.
//!
//! `build::wasm` compiles the program against a stand-in for std. Here the module is read into
//! statements (`wasm`, `ir`), loses what only a panic needs (`prune`, `reach`), and is written as
//! C (`c`).

mod c;
mod ir;
mod prune;
mod reach;
pub mod refusals;
#[cfg(test)]
mod tests;
mod wasm;

use anyhow::Result;

pub fn wasm_to_c(module: &[u8], memory_limit_kib: u64) -> Result<String> {
    let mut program = wasm::read(module)?;
    reach::write_dispatchers(&mut program, |_| true);
    prune::cut_panics(&mut program);
    let functions = reach::drop_unreached(&mut program);
    c::write(&program, &functions, memory_limit_kib)
}
