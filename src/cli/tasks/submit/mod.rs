//! The submit task. `run` makes the file that a judge gets and proves it; `tries` lists all that
//! is tried on the way. A `Destination` sends it.

mod as_written;
mod c;
mod destination;
mod large;
mod library;
mod lints;
mod own_stack;
mod proof;
mod routes;
mod rust;
mod setup;
mod size;
mod tries;

pub use crate::rust::bundle::Minify;
pub use destination::{Destination, can_send};

use crate::engine::build::{self, CompileError};
use crate::engine::judge::Outcome;
use crate::engine::judge::large::Large;
use crate::model::note::{Fix, Level, Note};
use crate::model::problem::Problem;
use crate::model::problem::cases::Case;
use crate::model::profile::{Profile, Profiles};
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::rust::bundle::Crate;
use crate::sites::{File, Language};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::diagnostic::DiagnosticLevel;
use setup::Setup;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Of a Rust file outside any package, as `ojkit test` builds it.
const LOOSE_FILES_EDITION: u16 = 2021;

#[derive(Clone, Default)]
pub struct Request {
    /// A profile's name; by default the problem's, or else the generic one.
    pub judge: Option<String>,
    /// By default Rust, or C for a judge that takes no Rust.
    pub language: Option<FileLanguage>,
    /// By default what the user's settings say.
    pub minify: Option<Minify>,
    /// Fold the libraries if only that makes it fit, for a caller that takes no flags.
    pub folds_to_fit: bool,
    pub rustc: Option<PathBuf>,
    /// What a site passes to rustc itself. An `--edition` among them replaces the profile's.
    pub compiler_arguments: Vec<String>,
    /// And the version of that rustc.
    pub compiler_version: Option<String>,
    pub skips_proof: bool,
    /// The proof includes the largest inputs.
    pub tries_large: bool,
    /// A problem whose file is proved is no longer `unsolved`.
    pub marks_solved: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FileLanguage {
    Rust,
    C,
    /// That of a solution that is not in Rust.
    #[value(skip)]
    AsWritten,
}

/// A file that is ready to hand in.
pub struct Submission {
    pub text: String,
    pub language: Language,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// One line: its size, its judge, and how it was proved.
    pub summary: String,
    pub notes: Vec<Note>,
    pub large: Option<Large>,
}

fn own_extension(problem: &Problem) -> Option<&str> {
    problem.default_source.as_ref()?.path()?.extension()?.to_str()
}

fn is_rust(problem: &Problem) -> bool {
    problem.default_source.as_ref().is_some_and(|source| source.rust_file().is_some())
}

fn saved_path(workspace: &Workspace, problem: &Problem, extension: &str) -> PathBuf {
    workspace.cache.join("submit").join(format!("{}.{extension}", problem.name))
}

impl Submission {
    /// Writes it where the user, or their command for sending, finds it.
    pub fn save(&self, workspace: &Workspace, problem: &Problem) -> Result<File> {
        let path = saved_path(workspace, problem, &self.language.extension);
        files::replace(&path, &self.text)?;
        Ok(File { path, text: self.text.clone(), language: self.language.clone() })
    }

    /// The judge's version of Rust, if the proof had to do with a newer one.
    pub fn lacking_rust(&self) -> Option<String> {
        self.notes.iter().find_map(|note| match &note.fix {
            Some(Fix::NameCompiler { version }) => Some(version.clone()),
            _ => None,
        })
    }

    /// It holds our library without the address that the judge's rules ask for.
    pub fn lacks_address(&self) -> bool {
        self.notes.iter().any(|note| note.fix == Some(Fix::NameLibraryAddress))
    }

    /// With no proof, a file that is too large is only warned of.
    fn unproved(mut self, excess: Option<Note>) -> Decision {
        self.summary += "; not proved";
        self.notes.extend(excess.map(|note| Note { level: Level::Warning, ..note }));
        Ok(self)
    }

    fn refused(mut self, cause: Cause, reasons: Vec<Note>) -> Decision {
        // The warnings often hold the cause.
        self.notes.retain(|note| note.level == Level::Warning);
        Err(Refusal { cause, notes: [self.notes, reasons].concat() })
    }
}

/// Why the judge would not accept the file.
pub struct Refusal {
    pub cause: Cause,
    /// At least one is an error.
    pub notes: Vec<Note>,
}

pub enum Cause {
    TooLarge,
    DoesNotCompile {
        /// Those that the errors quote.
        names: BTreeSet<String>,
        blames_edition: bool,
    },
    Case {
        case: Case,
        outcome: Arc<Outcome>,
    },
    Large(Large),
    Other,
}

impl Cause {
    fn of(error: &CompileError) -> Cause {
        let mut names = BTreeSet::new();
        for message in error.messages.iter().filter(|it| it.level == DiagnosticLevel::Error) {
            for quoted in message.message.split('`').skip(1).step_by(2) {
                let words = quoted.split(|c: char| !c.is_alphanumeric() && c != '_');
                names.extend(words.filter(|word| !word.is_empty()).map(String::from));
            }
        }
        Cause::DoesNotCompile { names, blames_edition: error.diagnostics.contains("edition-guide") }
    }
}

pub type Decision = Result<Submission, Refusal>;

/// The outer error means that the work could not be done; a `Refusal`, that the proof failed.
/// Either way the file that was saved before is gone, so that nobody takes it for today's.
pub fn run(workspace: &Workspace, problem: &Problem, request: &Request) -> Result<Decision> {
    let decision = decide(workspace, problem, request);
    if !matches!(decision, Ok(Ok(_))) {
        for extension in ["rs", "c"].into_iter().chain(own_extension(problem)) {
            let _ = std::fs::remove_file(saved_path(workspace, problem, extension));
        }
    }
    decision
}

fn decide(workspace: &Workspace, problem: &Problem, request: &Request) -> Result<Decision> {
    let mut profile = profile_for(workspace, problem, request)?;
    let source = problem.default_solution().with_context(|| problem.name.clone())?.source;
    let path = source.path().context("only a source file can be handed in")?;
    let language = match request.language {
        _ if !is_rust(problem) => FileLanguage::AsWritten,
        Some(language) => language,
        None if profile.takes_rust() => FileLanguage::Rust,
        None => FileLanguage::C,
    };
    ensure!(
        request.language.is_none_or(|stated| stated == language),
        "{} is not in Rust, so it is handed in as it is, and in no other language",
        source.name()
    );
    if language == FileLanguage::C {
        // A judge's crates are of no use to C.
        profile.crates = None;
    } else if language == FileLanguage::Rust && !profile.takes_rust() {
        let why = profile.note.as_deref().unwrap_or("").trim_end_matches('.');
        bail!(Note::error(format!("{} takes no Rust. {why}", profile.name)).with_fix(Fix::ChooseC));
    }
    let usual = match workspace.settings.minify_libs {
        true => Setup::unasked_folding(&profile),
        false => Minify::Nothing,
    };
    let minify = request.minify.unwrap_or(usual);
    let mut setup = Setup {
        workspace,
        problem,
        request,
        profile,
        language,
        minify,
        crates: Vec::new(),
        own_stack_mib: None,
    };
    let decision = if language == FileLanguage::AsWritten {
        as_written::prove(&setup, path)?
    } else {
        setup.crates = crates(workspace, path, &setup.profile)?;
        setup.run_build_scripts()?;
        tries::run_in_either_edition(&mut setup)?
    };
    match decision {
        Ok(submission) if request.tries_large && !request.skips_proof => {
            large::run(setup, submission)
        }
        // There is no C that the user could hand in all the same.
        Err(Refusal { cause: Cause::DoesNotCompile { .. }, mut notes })
            if language == FileLanguage::C =>
        {
            bail!(notes.pop().context("it does not compile")?)
        }
        decision => Ok(decision),
    }
}

fn profile_for(workspace: &Workspace, problem: &Problem, request: &Request) -> Result<Profile> {
    let mut config = problem.config.clone();
    config.judge = request.judge.clone().or(config.judge);
    // What the server says now replaces what it said at the import.
    if !request.compiler_arguments.is_empty() {
        config.compiler_args = request.compiler_arguments.clone();
    }
    config.compiler_version = request.compiler_version.clone().or(config.compiler_version);
    Profiles::load(Some(&workspace.root))?.of_problem(&config)
}

fn crates(workspace: &Workspace, path: &Path, profile: &Profile) -> Result<Vec<Crate>> {
    match &workspace.cargo {
        Some(_) => build::crates_of(path, workspace, profile),
        None => Ok(vec![Crate {
            root_file: path.into(),
            edition: LOOSE_FILES_EDITION,
            is_users_own: true,
            ..Crate::default()
        }]),
    }
}
