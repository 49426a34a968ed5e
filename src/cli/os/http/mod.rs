//! Talking to a judge's server. Only `submit --send` and the import of a contest come here.

mod address;
mod client;
pub mod form;
pub mod netrc;
mod words;

pub use address::{Address, escaped};
pub use client::{Client, NotSent, Response};
