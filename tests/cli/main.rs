//! The real `ojkit` binary, run in temporary folders.
#![cfg(unix)]

mod bundle;
mod comparison;
mod contest_rust;
mod import;
mod live;
mod manual;
mod packages;
mod process;
mod referees;
mod regression;
mod release;
mod reports;
mod stress;
mod support;
mod translate;
mod workspace;
