//! One try: how the file is made for this judge, and what the routes to Rust and to C share.

use super::{
    Cause, Decision, FileLanguage, Minify, Request, Submission, c, library, own_stack, rust, size,
};
use crate::engine::build::{build_scripts, wanted_crates};
use crate::model::note::{Note, Place};
use crate::model::problem::Problem;
use crate::model::profile::{COMMON_STACK_MIB, Profile};
use crate::model::workspace::Workspace;
use crate::os::text::visible;
use crate::rust::bundle::{self, Bundle, Crate, Entry, Keep, Provision, SOLUTION};
use crate::rust::{function, mixed_io};
use crate::sites::Language;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;

#[derive(Clone)]
pub struct Setup<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub request: &'a Request,
    pub profile: Profile,
    pub language: FileLanguage,
    pub minify: Minify,
    pub crates: Vec<Crate>,
    /// The file gets a `main` that makes a stack of this size.
    pub own_stack_mib: Option<u64>,
}

impl Setup<'_> {
    pub fn prove(&self, bundle: &Bundle) -> Result<Decision> {
        let mixes = self.mixed_io(bundle);
        if !mixes.is_empty() && !self.request.skips_proof {
            return Ok(self.submission(bundle, String::new()).refused(Cause::Other, mixes));
        }
        if self.language == FileLanguage::C {
            c::prove(self, bundle)
        } else {
            rust::prove(self, bundle)
        }
    }

    /// Two writers print out of order, perhaps only on a line that no case reaches.
    fn mixed_io(&self, bundle: &Bundle) -> Vec<Note> {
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
        let mut notes = Vec::new();
        for mix in mixed_io::find_among(&sources, is_kept) {
            let place = Place { file: texts[mix.source].0.clone(), line: mix.line };
            notes.push(Note::error(mix.message).at(place));
        }
        notes
    }

    /// Gives the file a stack of its own, for the sake of `input`. `None` if that is no remedy.
    pub fn bring_stack(&mut self, input: &str) -> Option<Note> {
        let has_main = self.language == FileLanguage::Rust && self.function().is_none();
        if !has_main || self.profile.stack_size.is_some() || self.own_stack_mib.is_some() {
            return None;
        }
        let mib = own_stack::size_mib(self.problem.config.memory_mib());
        self.own_stack_mib = Some(mib);
        Some(Note::info(format!(
            "`{}` needs a stack of more than {COMMON_STACK_MIB} MiB, and that of {} is not known, so the file brings one of {mib} MiB",
            visible(input),
            self.profile.name,
        )))
    }

    /// How far the file is folded where the user has not said. Rules that ask for addresses also
    /// ban code that is hard to read, so the user's own stays as it is there.
    pub fn unasked_folding(profile: &Profile) -> Minify {
        if profile.needs_addresses() { Minify::OthersCode } else { Minify::Libraries }
    }

    /// What the judge calls in place of `main`.
    pub fn function(&self) -> Option<&str> {
        self.problem.config.function.as_deref().or(self.profile.function())
    }

    /// The edition that the bundle is compiled in. On the way to C we may choose it.
    pub fn edition(&self) -> u16 {
        match self.language {
            FileLanguage::C => self.crates[SOLUTION].edition.max(2018),
            _ => self.profile.edition(),
        }
    }

    pub fn bundle(&self, keep: Keep) -> Result<Bundle> {
        let entry = match (&self.problem.config.function, self.profile.function()) {
            (Some(_), _) => Entry::AllButMain,
            (None, Some(function)) => Entry::Function(function.into()),
            (None, None) => Entry::Program,
        };
        let is_for_wasm = self.language == FileLanguage::C;
        library::bundle(
            &self.crates,
            &bundle::Options { entry, keep, edition: self.edition(), is_for_wasm },
        )
    }

    /// Runs the build scripts of the crates that the solution needs, for the `cfg`s that they set.
    pub fn run_build_scripts(&mut self) -> Result<()> {
        let has_script = |it: &Crate| it.script.is_some() && it.provision == Provision::Bundled;
        if !self.crates.iter().any(has_script) {
            return Ok(());
        }
        // With those `cfg`s still open, this has all the code that may be needed.
        let trial = self.bundle(Keep::Needed { also: BTreeSet::new() });
        for (id, krate) in self.crates.iter_mut().enumerate().filter(|(_, it)| has_script(it)) {
            if trial.as_ref().is_ok_and(|it| it.parts.iter().all(|part| part.krate != id)) {
                continue;
            }
            match build_scripts::cfgs_of(
                krate.script.as_deref().unwrap_or(""),
                self.workspace.cargo()?,
            ) {
                Ok(cfgs) => krate.cfgs = cfgs,
                Err(why) => krate.provision = Provision::Impossible(why.to_string()),
            }
        }
        Ok(())
    }

    /// Those of the package's default features that the solution or its libraries ask about.
    pub fn features_tested(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.crates[SOLUTION].features.iter().map(String::as_str));
        names.retain(|name| *name != "default");
        if !names.is_empty()
            && let Ok(bundle) = self.bundle(Keep::Needed { also: BTreeSet::new() })
        {
            names.retain(|name| bundle.mentions(&format!("\"{name}\"")));
        }
        names
    }

    /// The Rust text to hand in.
    pub fn text(&self, bundle: &Bundle, minify: Minify) -> Result<String> {
        let text = bundle.text(minify)?;
        match (self.function(), self.own_stack_mib) {
            (Some(name), _) => function::without_supplied_types(&text, name),
            (None, Some(mib)) => own_stack::add(&text, mib),
            (None, None) => Ok(text),
        }
    }

    /// `text`, with what the judge puts around it.
    pub fn program(&self, text: &str) -> Result<String> {
        self.function().map_or(Ok(text.into()), |name| function::as_the_site_would(text, name))
    }

    /// The file, not yet proved.
    pub fn submission(&self, bundle: &Bundle, text: String) -> Submission {
        let mut notes = bundle.warnings.clone();
        if let (Some(package), Some((_, source))) = (&self.workspace.cargo, bundle.texts().first())
        {
            notes.extend(wanted_crates::other_versions(package, &self.profile, source));
        }
        notes.extend(library::missing_address(self, bundle));
        let (name, extension, edition) = match self.language {
            FileLanguage::C => ("c".into(), "c".into(), None),
            _ => ("rust".into(), "rs".into(), Some(self.edition())),
        };
        Submission {
            summary: size::describe(text.len(), &self.profile),
            text,
            language: Language { name, extension, edition, ..Language::default() },
            sources: bundle.sources.clone(),
            notes,
            large: None,
        }
    }
}
