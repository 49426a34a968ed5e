//! What a workspace holds, as data that is read from its files.

pub mod description;
pub mod names;
pub mod note;
pub mod problem;
pub mod profile;
pub mod settings;
pub mod solution;
pub mod workspace;
