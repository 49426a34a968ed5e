//! From a solution to the file that a judge gets: bundle and shake (`job`), translate (`c`), and
//! prove (`rust` or `c`, then `proof`). Nothing here prints.

mod c;
mod compiler;
mod job;
mod judge_crates;
mod lints;
mod own_stack;
mod proof;
mod rust;
pub mod rustup;
mod size;

pub use crate::bundle::Minify;
pub use proof::FailedCase;

use crate::bundle::{self, Crate, SOLUTION};
use crate::files;
use crate::problem::Problem;
use crate::site::{Profile, Profiles};
use crate::workspace::Workspace;
use anyhow::{Context, Result, ensure};
use job::Job;
use std::collections::BTreeSet;
use std::path::PathBuf;

/// Of a Rust file outside any package, as `ojkit test` builds it.
const LOOSE_FILES_EDITION: u16 = 2021;

#[derive(Clone, Default)]
pub struct Options {
    /// A profile's name; by default the problem's, or else the generic one.
    pub judge: Option<String>,
    /// By default Rust, or C for a judge that takes no Rust.
    pub language: Option<Language>,
    /// By default what the user's settings say.
    pub minify: Option<Minify>,
    /// Fold the libraries if only that makes it fit, for a caller that takes no flags.
    pub folds_to_fit: bool,
    pub rustc: Option<PathBuf>,
    /// What a site passes to rustc itself. An `--edition` among them replaces the profile's.
    pub compiler_arguments: Vec<String>,
    pub skips_proof: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Language {
    Rust,
    C,
}

impl Language {
    pub fn ending(self) -> &'static str {
        match self {
            Language::Rust => "rs",
            Language::C => "c",
        }
    }
}

/// A file that is ready to hand in.
pub struct Submission {
    pub text: String,
    pub language: Language,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// One line: its size, its judge, and how it was proved.
    pub summary: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// The judge's version of Rust, if the proof had to do with a newer one.
    pub lacking_rust: Option<String>,
}

fn saved_path(workspace: &Workspace, problem: &Problem, language: Language) -> PathBuf {
    workspace.cache.join("submit").join(format!("{}.{}", problem.name, language.ending()))
}

impl Submission {
    /// Writes it where the user, or their command for sending, finds it.
    pub fn save(&self, workspace: &Workspace, problem: &Problem) -> Result<PathBuf> {
        let path = saved_path(workspace, problem, self.language);
        files::replace(&path, &self.text)?;
        Ok(path)
    }
}

/// Why the judge would not accept the file.
pub struct Refusal {
    pub reason: String,
    pub failed_case: Option<FailedCase>,
    /// They often hold the cause.
    pub warnings: Vec<String>,
}

pub type Decision = Result<Submission, Refusal>;

/// The outer error means that the work could not be done; a `Refusal`, that the proof failed.
/// Either way the file that was saved before is gone, so that nobody takes it for today's.
pub fn make(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Decision> {
    let decision = decide(workspace, problem, options);
    if !matches!(decision, Ok(Ok(_))) {
        for language in [Language::Rust, Language::C] {
            let _ = std::fs::remove_file(saved_path(workspace, problem, language));
        }
    }
    decision
}

fn decide(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Decision> {
    let mut profile = profile_for(workspace, problem, options)?;
    let language =
        options.language.unwrap_or(if profile.takes_rust() { Language::Rust } else { Language::C });
    if language == Language::C {
        // A judge's crates are of no use to C.
        profile.crates = None;
    } else {
        let note = profile.note.as_deref().unwrap_or("");
        ensure!(
            profile.takes_rust(),
            "{} takes no Rust. {note} Leave out --language to get C",
            profile.name
        );
    }
    let usual = if workspace.settings.minify_libs { Minify::Libraries } else { Minify::Nothing };
    let crates = crates(workspace, problem, &profile)?;
    let minify = options.minify.unwrap_or(usual);
    let job =
        Job { workspace, problem, options, profile, language, minify, crates, brings_stack: false };
    if job.crates[SOLUTION].features.is_empty() { job.run() } else { without_own_features(job) }
}

fn profile_for(workspace: &Workspace, problem: &Problem, options: &Options) -> Result<Profile> {
    let mut config = problem.config.clone();
    config.judge = options.judge.clone().or(config.judge);
    // What the server says now replaces what it said at the import.
    if !options.compiler_arguments.is_empty() {
        config.compiler_args = options.compiler_arguments.clone();
    }
    Profiles::load(Some(&workspace.root))?.of_problem(&config)
}

fn crates(workspace: &Workspace, problem: &Problem, profile: &Profile) -> Result<Vec<Crate>> {
    let source = problem.default_solution().with_context(|| problem.name.clone())?.source;
    let path = source.rust_file();
    let path =
        path.with_context(|| format!("only Rust is bundled; hand in {} as it is", source.name()))?;
    match &workspace.cargo {
        Some(package) => bundle::crates_of(path, package, profile),
        None => Ok(vec![Crate {
            root_file: path.into(),
            edition: LOOSE_FILES_EDITION,
            is_users_own: true,
            ..Crate::default()
        }]),
    }
}

/// A file that is pasted as it is has no features, and people count on that: `local` is the usual
/// switch for debugging. So the package's default features are on only if it fails without them.
fn without_own_features(job: Job) -> Result<Decision> {
    let own = job.crates[SOLUTION].clone();
    let mut plain = job.clone();
    for krate in
        plain.crates.iter_mut().filter(|krate| krate.package == own.package && krate.is_users_own)
    {
        krate.features = BTreeSet::new();
    }
    let tested = job.features_tested(&own.features);
    if tested.is_empty() {
        return plain.run();
    }
    let tested = tested.join("`, `");
    let mut first = plain.run();
    if let Ok(Ok(submission)) = &mut first {
        submission
            .notes
            .push(format!("the package's default feature `{tested}` is off in the bundle"));
    } else if let Ok(Ok(mut submission)) = job.run() {
        submission.warnings.push(format!(
            "the package's default feature `{tested}` is on in the bundle, which fails without it"
        ));
        return Ok(Ok(submission));
    }
    first
}
