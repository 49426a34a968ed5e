//! Rust source in, source out. It starts no process.

pub mod bundle;
pub mod function;
pub mod mixed_io;
pub mod reading;
pub mod syntax;
pub mod to_c;
