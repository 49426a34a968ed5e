//! Code that travels to a judge: Rust 1.70, editions 2018 to 2024, 32 or 64 bits, any OS.
//!
//! The bundler sets two features that cargo does not know. `bundled` leaves `home` out, and
//! `one_thread` all that shares the streams between threads, where the program can start none.

pub mod bit_grid;
pub mod buffer;
pub mod catch;
#[cfg(not(feature = "bundled"))]
pub mod check;
pub mod digits;
pub mod entry;
pub mod failure;
pub mod fixed_vec;
pub mod grid;
#[cfg(not(feature = "bundled"))]
pub mod home;
pub mod integer;
pub mod json;
pub mod kinds;
mod leetcode;
pub mod lines;
pub mod macros;
pub mod markers;
pub mod os;
pub mod prelude;
pub mod printable;
pub mod reader;
pub mod rows;
pub mod short_int;
pub mod simd;
pub mod stack;
pub mod stdin;
pub mod stdout;
pub mod strip;
pub mod tokens;
pub mod value;
pub mod writer;
