//! From a solution to the file that a judge gets: bundle, shake, translate, prove.
//! Nothing here prints.

mod compiler;
mod function;
mod proof;
mod size;

pub use crate::bundle::Minify;
pub use proof::FailedCase;

use crate::bundle::{self, Bundle};
use crate::problem::Problem;
use crate::site::{self, Profile, Profiles};
use crate::text::{plural, visible};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use compiler::Compiler;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct Options {
    /// A profile's name; by default the problem's, or else the generic one.
    pub judge: Option<String>,
    /// By default Rust, or C for a judge that takes no Rust.
    pub language: Option<Language>,
    /// By default what the user's settings say.
    pub minify: Option<Minify>,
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
    pub profile: Profile,
    /// The files that it was made from.
    pub sources: Vec<PathBuf>,
    /// One line: its size, its judge, and how it was proved.
    pub summary: String,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// Why the judge would not accept the file.
pub struct Refusal {
    pub reason: String,
    pub failed_case: Option<Box<FailedCase>>,
    /// They often hold the cause.
    pub warnings: Vec<String>,
}

/// The outer error means that the work could not be done; a `Refusal`, that the proof failed.
pub fn make(
    workspace: &Workspace,
    problem: &Problem,
    options: &Options,
) -> Result<Result<Submission, Refusal>> {
    let name = options.judge.as_deref().or(problem.config.judge.as_deref());
    let profiles = Profiles::load(Some(&workspace.root))?;
    let mut profile = profiles.get(name.unwrap_or(site::DEFAULT))?.clone();
    profile.apply_compiler_arguments(&problem.config.compiler_args);
    profile.apply_compiler_arguments(&options.compiler_arguments);
    let profile = &profile;
    ensure!(
        profile.takes_rust() && options.language != Some(Language::C),
        "{} takes no Rust. For another judge, pass --judge",
        profile.name,
    );
    let usual = if workspace.settings.minify_libs { Minify::Libraries } else { Minify::Nothing };
    let minify = options.minify.unwrap_or(usual);
    let entry = function::entry(problem, profile);
    let make = |shake| {
        bundle::make(
            workspace,
            problem,
            profile,
            &bundle::Options { entry: entry.clone(), minify, shake },
        )
    };
    let finish = |bundle: Bundle, how: String, warnings| Submission {
        summary: format!("{}; {how}", size::describe(bundle.text.len(), profile)),
        text: bundle.text,
        language: Language::Rust,
        profile: profile.clone(),
        sources: bundle.sources,
        notes: Vec::new(),
        warnings,
    };
    let refuse =
        |reason, failed_case| Ok(Err(Refusal { reason, failed_case, warnings: Vec::new() }));
    let mut bundle = make(true)?;
    let excess = size::excess(bundle.text.len(), profile);
    if options.skips_proof {
        return Ok(Ok(finish(bundle, "not proved".into(), Vec::from_iter(excess))));
    }
    if let Some(excess) = excess {
        return refuse(excess, None);
    }
    let compiler = Compiler::find(options.rustc.as_deref(), profile)?;
    let used = format!("{}, edition {}", compiler.version, profile.edition());
    let folder = tempfile::TempDir::with_prefix("ojkit-proof-")?;
    let mut arguments = compiler.options(profile, &bundle.supplied, workspace)?;
    arguments.extend(profile.codegen.iter().map(|setting| format!("-C{setting}")));
    let compile = |bundle: &Bundle| {
        let program = function::as_program(&bundle.text, problem, profile)?;
        std::fs::write(folder.path().join(compiler::SOURCE), program)?;
        compiler.compile(folder.path(), &arguments)
    };
    let mut warnings = Vec::new();
    let executable = match compile(&bundle)? {
        Ok(executable) => executable,
        Err(complaints) => {
            bundle = make(false)?;
            match compile(&bundle)? {
                Ok(executable) if size::excess(bundle.text.len(), profile).is_none() => {
                    warnings.push(
                        "unused library code stays in, since the bundle did not compile without it"
                            .into(),
                    );
                    executable
                }
                _ => {
                    return refuse(
                        format!("the bundle does not compile with {used}:\n{complaints}"),
                        None,
                    );
                }
            }
        }
    };
    warnings.extend(compiler.doubts(folder.path(), &arguments, profile));
    match proof::judge(workspace, function::as_judged(problem, profile), &executable)? {
        Ok(cases) => {
            if cases == 0 {
                warnings.push(
                    "it was compiled but not run: there is no sample that can be judged".into(),
                );
            }
            let how = format!("compiled with {used}; passed {}", plural(cases, "sample"));
            Ok(Ok(finish(bundle, how, warnings)))
        }
        Err(failed) => {
            let (verdict, case) = (failed.verdict.code(), visible(&failed.case.name));
            refuse(
                format!("built with {used}, the bundle gets {verdict} on `{case}`"),
                Some(failed),
            )
        }
    }
}
