//! A program as its author wrote it. Checkers, generators and references are described alike.

use crate::os::files;
use std::path::{Path, PathBuf};

/// CodeSignal's function. Where there is none of this name, it stands for what LeetCode would call.
pub const ANY_STUB: &str = "solution";

#[derive(Clone, PartialEq)]
pub struct Solution {
    pub source: Source,
    pub entry: Entry,
}

#[derive(Clone, PartialEq)]
pub enum Source {
    /// A bin of the workspace's cargo package.
    Bin { name: String, path: PathBuf },
    /// An example of that package.
    Example { name: String, path: PathBuf },
    /// A source file, or a folder of them. The file's extension tells the language.
    File(PathBuf),
    /// A program that is built already.
    Executable(PathBuf),
    /// The description of an input, as a generator.
    Description(PathBuf),
    /// A command line, which runs in `folder` or else in the current one.
    Command { line: String, folder: Option<PathBuf> },
}

/// How the judge gives a solution its input.
#[derive(Clone, PartialEq)]
pub enum Entry {
    Program,
    /// It calls `name` or `Type::name` with a case's JSON values, or drives the class `Type`.
    Function(String),
}

impl Solution {
    pub fn program(source: Source) -> Solution {
        Solution { source, entry: Entry::Program }
    }
}

impl Source {
    pub fn command(line: &str) -> Source {
        Source::Command { line: line.into(), folder: None }
    }

    /// The file that its author edits.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Source::Bin { path, .. } | Source::Example { path, .. } | Source::File(path) => {
                Some(path)
            }
            Source::Executable(_) | Source::Description(_) | Source::Command { .. } => None,
        }
    }

    pub fn rust_file(&self) -> Option<&Path> {
        self.path().filter(|path| files::has_extension(path, "rs"))
    }

    pub fn rust_text(&self) -> Option<String> {
        files::read_text(self.rust_file()?).ok()
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Source::Bin { name, .. } | Source::Example { name, .. } => name.clone(),
            Source::File(path) | Source::Executable(path) | Source::Description(path) => {
                files::shown(path)
            }
            Source::Command { line, .. } => crate::os::text::visible(line),
        }
    }
}
