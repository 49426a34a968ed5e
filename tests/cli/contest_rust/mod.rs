//! Ordinary contest Rust on the prelude, and what the entry points promise of a whole process.

mod editorials;
mod entry_points;
