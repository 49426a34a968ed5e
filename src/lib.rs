//! The solution library: fast input and output, and containers that never touch the heap.
//!
//! It depends on std and proconio alone and builds on Rust 1.70, so `ojkit bundle` can put the
//! parts that a solution uses into the file that goes to the judge.
//!
//! ```no_run
//! use ojkit::prelude::{input, print, println};
//!
//! fn solve() {
//!     input! { n: usize, values: [i64; n] }
//!     println!("{}", values.iter().sum::<i64>());
//! }
//!
//! // This line is the bin's `main`.
//! ojkit::main(solve);
//! ```
//!
//! Start at [`main`] and the [`prelude`], which also lends its [`Reader`] and its [`Writer`].
#![warn(missing_docs)]

#[clippy::msrv = "1.70"]
mod kit;

#[clippy::msrv = "1.70"]
pub mod generate;

pub use kit::bit_grid::{BitGrid, Neighbours};
pub use kit::catch::{Error, run_on, run_with};
#[cfg(not(feature = "bundled"))]
pub use kit::check;
pub use kit::entry::{main, run};
pub use kit::fixed_vec::FixedVec;
pub use kit::grid::Grid;
pub use kit::integer::Integer;
pub use kit::markers::{Array, Int, IntIn};
pub use kit::prelude;
pub use kit::reader::Reader;
pub use kit::rows::Alphabet;
pub use kit::writer::Writer;
