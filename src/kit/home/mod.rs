//! What helps only at the user's desk. A bundle has neither this nor the lines that call it.

pub mod debug;
pub mod entry;
pub mod position;
#[cfg(feature = "trace")]
pub mod trace;

use super::failure::{END, mismatch, quote};

/// The failure of `input!` for an integer, worded like proconio's for any other type.
pub fn no_value_of<T>(token: &[u8]) -> ! {
    if token.is_empty() {
        mismatch(&"another value", &END);
    }
    mismatch(&format!("a value of type {}", std::any::type_name::<T>()), &quote(token))
}
