//! What the routes to Rust and to C share: making the bundle, and putting back what it misses.

use super::proof::{self, Failure};
use super::{Decision, Language, Minify, Options, Refusal, Submission, c, own_stack, rust, size};
use crate::build::function;
use crate::bundle::{self, Bundle, Crate, Disk, Entry, Keep};
use crate::files;
use crate::judge::mixed_io;
use crate::problem::Problem;
use crate::site::Profile;
use crate::text::visible;
use crate::workspace::Workspace;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;

/// How often the names in the compiler's errors are put back, before everything is.
const ROUNDS_OF_PUTTING_BACK: usize = 3;

#[derive(Clone)]
pub struct Job<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub profile: Profile,
    pub language: Language,
    pub minify: Minify,
    pub crates: Vec<Crate>,
    /// The file gets a `main` that makes a large stack.
    pub brings_stack: bool,
}

/// A compiler's product, or its errors.
pub type Compiled<T> = Result<T, String>;

impl Job<'_> {
    pub fn run(&self) -> Result<Decision> {
        let bundle = self.bundle(Keep::Needed { also: BTreeSet::new() })?;
        if let Some(reason) = self.mixed_io(&bundle).filter(|_| !self.options.skips_proof) {
            return Ok(self.submission(&bundle, String::new()).refused(reason));
        }
        match self.language {
            Language::Rust => rust::finish(self, bundle),
            Language::C => c::finish(self, bundle),
        }
    }

    /// Two writers print out of order, perhaps only on a line that no case reaches.
    fn mixed_io(&self, bundle: &Bundle) -> Option<String> {
        let is_users = |path: &Path| {
            let mut others = self.crates.iter().filter(|own| !own.is_users_own);
            !others.any(|other| other.root_file.parent().is_some_and(|at| path.starts_with(at)))
        };
        let mut texts = Vec::from_iter(bundle.texts());
        texts.retain(|text| text == &&bundle.texts()[0] || is_users(&text.0));
        let sources = Vec::from_iter(texts.iter().map(|(_, text)| text.as_str()));
        // The bundler drops what is not used, and may add to a path.
        let kept = String::from_iter(bundle.parts.iter().map(|part| &*part.text));
        let is_kept = |source: usize, line: usize| {
            let line = sources[source].lines().nth(line - 1).unwrap_or("");
            let mut pieces =
                line.split("::").map(|at| at.trim().trim_matches(char::is_alphanumeric));
            source == 0 || pieces.all(|piece| kept.contains(piece))
        };
        let mut lines = Vec::new();
        for mix in mixed_io::find_among(&sources, is_kept) {
            lines.push(format!(
                "{}:{}: {}",
                files::shown(&texts[mix.source].0),
                mix.line,
                mix.message
            ));
        }
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    /// What the judge calls in place of `main`.
    pub fn function(&self) -> Option<&str> {
        self.problem.config.function.as_deref().or(self.profile.function())
    }

    /// The edition that the bundle is compiled in. On the way to C we may choose it.
    pub fn edition(&self) -> u16 {
        match self.language {
            Language::Rust => self.profile.edition(),
            Language::C => self.crates[bundle::SOLUTION].edition.max(2018),
        }
    }

    fn bundle(&self, keep: Keep) -> Result<Bundle> {
        let entry = match (&self.problem.config.function, self.profile.function()) {
            (Some(_), _) => Entry::AllButMain,
            (None, Some(function)) => Entry::Function(function.into()),
            (None, None) => Entry::Program,
        };
        let is_for_wasm = self.language == Language::C;
        bundle::make(
            &self.crates,
            &Disk,
            &bundle::Options { entry, keep, edition: self.edition(), is_for_wasm },
        )
    }

    /// Those of `features` that the solution or its libraries ask about.
    pub fn features_tested<'f>(&self, features: &'f BTreeSet<String>) -> Vec<&'f str> {
        let bundle = self.bundle(Keep::Needed { also: BTreeSet::new() });
        let is_tested = |name: &&str| {
            bundle.as_ref().ok().is_none_or(|bundle| bundle.mentions(&format!("\"{name}\"")))
        };
        features
            .iter()
            .map(String::as_str)
            .filter(|name| *name != "default")
            .filter(is_tested)
            .collect()
    }

    /// The Rust text to hand in.
    pub fn text(&self, bundle: &Bundle, minify: Minify) -> Result<String> {
        let text = bundle.text(minify)?;
        match self.function() {
            Some(name) => function::without_supplied_types(&text, name),
            None if self.brings_stack => own_stack::add(&text, self.own_stack_mib()),
            None => Ok(text),
        }
    }

    pub fn own_stack_mib(&self) -> u64 {
        own_stack::size_mib(self.problem.config.memory_mib())
    }

    /// `text`, with what the judge puts around it.
    pub fn program(&self, text: &str) -> Result<String> {
        self.function().map_or(Ok(text.into()), |name| function::as_the_site_would(text, name))
    }

    /// Compiles `bundle`. If that fails, the shaker may have dropped too much: then `bundle` becomes
    /// a fuller one that compiles, if there is one. The errors are those of the first.
    pub fn compile<T>(
        &self,
        bundle: &mut Bundle,
        compile: impl Fn(&Bundle) -> Result<Compiled<T>>,
    ) -> Result<Compiled<T>> {
        let first_errors = match compile(bundle)? {
            Ok(product) => return Ok(Ok(product)),
            Err(errors) => errors,
        };
        let (mut missed, mut last_text) = (names_in(&first_errors), bundle.text(Minify::Nothing)?);
        for round in 0..=ROUNDS_OF_PUTTING_BACK {
            let (keep, warning) = match round {
                ROUNDS_OF_PUTTING_BACK => (
                    Keep::Everything,
                    Some(
                        "unused library code stays in, since the bundle did not compile without it",
                    ),
                ),
                _ => (Keep::Needed { also: missed.clone() }, None),
            };
            // Code that the solution does not need may well be unfit for a bundle.
            let Ok(mut fuller) = self.bundle(keep) else { continue };
            let text = fuller.text(Minify::Nothing)?;
            if text == last_text {
                continue;
            }
            last_text = text;
            match compile(&fuller) {
                Ok(Ok(product)) => {
                    fuller.warnings.extend(warning.map(String::from));
                    *bundle = fuller;
                    return Ok(Ok(product));
                }
                Ok(Err(errors)) => missed.extend(names_in(&errors)),
                Err(_) => crate::interrupt::check()?,
            }
        }
        Ok(Err(first_errors))
    }

    /// The file, not yet proved.
    pub fn submission(&self, bundle: &Bundle, text: String) -> Submission {
        Submission {
            summary: size::describe(text.len(), &self.profile),
            text,
            language: self.language,
            sources: bundle.sources.clone(),
            notes: Vec::new(),
            warnings: bundle.warnings.clone(),
            lacking_rust: None,
        }
    }

    /// The proof's last step. `compiler` completes "compiled with ...".
    pub fn judge(
        &self,
        mut submission: Submission,
        executable: &Path,
        compiler: &str,
    ) -> Result<Decision> {
        let proof = proof::run(self, executable)?;
        submission.warnings.extend(proof.warnings);
        let (reason, failed_case) = match proof.failure {
            None => {
                submission.summary += &format!("; compiled with {compiler}; {}", proof.counts);
                submission.notes.extend(proof.notes);
                return Ok(Ok(submission));
            }
            Some(Failure::NeverRan(why)) => {
                (format!("it compiles, but was never run: {why}"), None)
            }
            Some(Failure::Overflow(case, what)) => {
                (format!("the solution overflows on `{}`: {what}", visible(case)), None)
            }
            Some(Failure::Case(failed)) => {
                let (verdict, case) = (failed.outcome.verdict.code(), visible(&failed.case.name));
                let mut reason =
                    format!("built with {compiler}, the bundle gets {verdict} on `{case}`");
                if failed.outcome.may_lack_stack() {
                    reason += &match self.profile.stack_size.as_deref() {
                        Some(mib) => format!(", with the judge's stack of {mib} MiB"),
                        None => format!(", and the stack of {} is not known", self.profile.name),
                    };
                }
                (reason, Some(failed))
            }
        };
        Ok(Err(Refusal { reason, failed_case, warnings: submission.warnings }))
    }
}

impl Submission {
    /// For `--no-verify`, under which a file that is too large is only warned of.
    pub(super) fn unproved(mut self, excess: Option<String>) -> Decision {
        self.summary += "; not proved";
        self.warnings.extend(excess);
        Ok(self)
    }

    pub(super) fn refused(self, reason: String) -> Decision {
        Err(Refusal { reason, failed_case: None, warnings: self.warnings })
    }
}

/// The words between backticks in the first lines of rustc's errors.
fn names_in(errors: &str) -> BTreeSet<String> {
    let headlines = errors.lines().filter(|line| line.starts_with("error"));
    let quoted = headlines.flat_map(|line| line.split('`').skip(1).step_by(2));
    let words = quoted.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
