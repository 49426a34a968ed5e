//! Talking to a judge's server. Only `submit --send` and the import of a contest come here.

mod address;
pub mod clics;
pub mod form;
mod http;
mod netrc;
mod words;

pub use address::{Address, escaped};
pub use http::{Client, NotSent, Response};
