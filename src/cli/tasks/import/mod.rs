//! The import task: problems from a file, a contest server or the browser, into the workspace.

mod bin;
mod contest_server;
mod identity;
mod install;
pub mod listen;

pub use install::Installed;

use crate::model::workspace::Workspace;
use crate::readers;
use crate::readers::Imported;
use anyhow::Result;
use std::path::Path;

pub enum Supplier<'a> {
    /// A file or a folder; `-` is standard input.
    Path(&'a Path),
    /// The address of a contest server.
    Server(&'a str),
    /// What `listen` received.
    Browser(Box<Imported>),
}

#[derive(Default)]
pub struct Request<'a> {
    /// The name that the user typed, for a single problem.
    pub name: Option<&'a str>,
    /// Name new problems by contest and letter, where those are known.
    pub contest_names: bool,
    /// Mark new problems as `unsolved`.
    pub unsolved: bool,
}

/// Adds all the problems, or none.
pub fn run(workspace: &Workspace, supplier: Supplier, request: &Request) -> Result<Vec<Installed>> {
    let problems = match supplier {
        Supplier::Path(path) => readers::read(path)?,
        Supplier::Server(address) => contest_server::read(workspace, address)?,
        Supplier::Browser(problem) => vec![*problem],
    };
    install::all(workspace, problems, request)
}
