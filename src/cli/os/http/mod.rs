//! Talking to a judge's server, and to extensions in the user's browser.

mod address;
mod client;
pub mod form;
pub mod netrc;
mod request;
mod server;
mod tls;
mod words;

pub use address::{Address, escaped};
pub use client::{Client, NotSent, Response};
pub use request::{Refusal, Request};
pub use server::{Connection, Server};
