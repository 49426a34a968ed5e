//! Code that travels to a judge: Rust 1.70, editions 2018 to 2024, 32 or 64 bits, any OS.

pub mod bit_grid;
pub mod buffer;
pub mod check;
pub mod digits;
pub mod entry;
pub mod failure;
pub mod fixed_vec;
pub mod grid;
pub mod integer;
pub mod json;
mod leetcode;
pub mod lines;
pub mod macros;
pub mod markers;
pub mod os;
pub mod prelude;
pub mod printable;
pub mod reader;
pub mod rows;
pub mod simd;
pub mod stack;
pub mod stdin;
pub mod stdout;
pub mod strip;
#[cfg(feature = "trace")]
pub mod trace;
pub mod value;
pub mod writer;
