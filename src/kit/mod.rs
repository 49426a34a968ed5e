//! Code that travels to a judge: Rust 1.70, editions 2018 to 2024, 32 or 64 bits, any OS.

pub mod bit_grid;
pub mod entry;
pub mod failure;
pub mod fixed_vec;
pub mod grid;
pub mod integer;
pub mod json;
mod leetcode;
pub mod markers;
pub mod reader;
pub mod rows;
pub mod simd;
pub mod strip;
pub mod writer;
