//! What a user asks for, one `run` each: a request in, an outcome out, events on the way.
//! A task prints nothing, and of the others it calls only `test`.

pub mod debug;
pub mod import;
pub mod snapshot;
pub mod stress;
pub mod submit;
pub mod test;
