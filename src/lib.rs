//! The solution library: fast input and output, and containers that never touch the heap.
//!
//! It depends on std and proconio alone and builds on Rust 1.70, so `ojkit bundle` can put the
//! parts that a solution uses into the file that goes to the judge.
//!
//! ```
//! use ojkit::{Reader, Writer};
//!
//! fn solve(input: &mut Reader, out: &mut Writer) {
//!     let count: usize = input.int_in("a count", 1..=200_000);
//!     let sum: i64 = (0..count).map(|_| input.int::<i64>()).sum();
//!     out.int(sum).newline();
//! }
//!
//! // A bin's `main` is `ojkit::run(solve)`.
//! assert_eq!(ojkit::run_on("3\n10 20 -5\n", solve).unwrap(), "25\n");
//! ```
#![warn(missing_docs)]

#[clippy::msrv = "1.70"]
mod kit;

#[clippy::msrv = "1.70"]
pub mod generate;

pub use kit::bit_grid::{BitGrid, Neighbours};
pub use kit::entry::{Error, run, run_on, run_with};
pub use kit::fixed_vec::FixedVec;
pub use kit::grid::Grid;
pub use kit::integer::Integer;
pub use kit::markers::{Array, Int, IntIn};
pub use kit::reader::Reader;
pub use kit::rows::Alphabet;
pub use kit::writer::Writer;
