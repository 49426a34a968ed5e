//! What the user should know, as data. Only `ui` words a fix as a command or a key.

use crate::model::problem::Setting;
use crate::model::profile::JudgeCrate;
use crate::os::files;
use std::fmt::{self, Display, Formatter};
use std::path::PathBuf;

/// It is also an error, so that one with a fix can travel through `?`.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub level: Level,
    pub text: String,
    pub place: Option<Place>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Info,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fix {
    /// `when` completes "..., run this". A reader leaves `problem` empty, since the name comes later.
    Set {
        when: &'static str,
        problem: String,
        settings: Vec<Setting>,
    },
    /// A looser comparison. Cases outside the workspace have no `problem`.
    Loosen {
        problem: Option<String>,
        settings: Vec<Setting>,
    },
    /// Packages, each in the version and with the features to ask for in Cargo.toml.
    UseCrates(Vec<(String, JudgeCrate)>),
    NameLibraryAddress,
    Init,
    InitForRust,
    Update,
    AddProblem,
    AddCase {
        problem: String,
    },
    AddInteractor {
        problem: String,
    },
    AddGenerator {
        problem: String,
    },
    Describe {
        problem: String,
    },
    TryLarge,
    ListProblems,
    ListJudges,
    ShowJudge(String),
    Listen,
    NameSolution,
    NameCompiler {
        version: String,
    },
    NoReference,
    Replay {
        seed: u64,
    },
    ChoosePort(&'static [u16]),
    ChooseJudge([&'static str; 2]),
    ChooseId {
        among: String,
    },
    ChooseC,
    AskForC,
    Minify {
        only_libraries: bool,
    },
}

impl Note {
    pub fn info(text: impl Into<String>) -> Note {
        Note { level: Level::Info, text: text.into(), place: None, fix: None }
    }

    pub fn warning(text: impl Into<String>) -> Note {
        Note { level: Level::Warning, ..Note::info(text) }
    }

    pub fn error(text: impl Into<String>) -> Note {
        Note { level: Level::Error, ..Note::info(text) }
    }

    /// With all its causes, and its fix if it has one.
    pub fn of_error(error: &anyhow::Error) -> Note {
        let fix = error.downcast_ref::<Note>().and_then(|note| note.fix.clone());
        Note { fix, ..Note::error(format!("{error:#}")) }
    }

    pub fn at(self, place: Place) -> Note {
        Note { place: Some(place), ..self }
    }

    pub fn with_fix(self, fix: Fix) -> Note {
        Note { fix: Some(fix), ..self }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{place}: {}", self.text),
            None => f.write_str(&self.text),
        }
    }
}

impl std::error::Error for Note {}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}:{}", files::shown(&self.file), self.line)
    }
}
