//! Reading Rust source. syn finds the items; what is inside them is read as tokens, because
//! that also works inside macros, where syn sees nothing.

pub mod cfg;
mod cfg_macros;
pub mod imports;
pub mod macro_call;
pub mod mentions;
pub mod source;
pub mod token;
