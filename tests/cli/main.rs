//! The real `ojkit` binary, run in temporary folders.
#![cfg(unix)]

mod bundle;
mod case_files;
mod checkers;
mod comparison;
mod constraints;
mod contest_rust;
mod debugger;
mod failing_test;
mod functions;
mod import;
mod judge_setup;
mod kills;
mod languages;
mod live;
mod manual;
mod near_misses;
mod overflow;
mod packages;
mod process;
mod regression;
mod release;
mod reports;
mod scaffolded_checkers;
mod send;
mod server;
mod slot;
mod stale_builds;
mod stale_files;
mod stress;
mod support;
mod to_c;
mod workspace;
