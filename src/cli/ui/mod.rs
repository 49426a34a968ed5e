//! Commands, the live screen and reports. It alone knows flags, keys, the current folder and JSON.

pub mod commands;
pub mod here;
pub mod live;
pub mod report;
