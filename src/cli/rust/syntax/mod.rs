//! Reading Rust source. Nearly all of it is read as tokens, because that also works inside macros
//! and on what they expand to.

pub mod attribute;
pub mod cfg;
mod cfg_macros;
pub mod imports;
pub mod includes;
pub mod items;
pub mod source;
pub mod token;
