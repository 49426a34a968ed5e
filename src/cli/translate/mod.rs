//! Rust to C, through WebAssembly.
