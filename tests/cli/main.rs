//! The real `ojkit` binary, run in temporary folders.
#![cfg(unix)]

mod bundle;
mod bundle_crates;
mod comparison;
mod import;
mod judge;
mod listen;
mod manual;
mod planted_bugs;
mod referees;
mod release;
mod reports;
mod snapshots;
mod stress;
mod support;
mod workspace;
