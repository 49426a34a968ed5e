//! The crates that a solution names, where the workspace lacks them or the judge's version of them.

use super::CompileError;
use crate::model::note::{Fix, Note};
use crate::model::profile::{JudgeCrate, Profile, Profiles};
use crate::model::workspace::cargo::CargoPackage;
use crate::rust::syntax::token;
use cargo_metadata::DependencyKind;
use cargo_metadata::semver::Version;

/// Its crates are those that people know, so its versions serve where a judge has none.
const BEST_STOCKED: &str = "atcoder";
/// The series that our library is built on.
const PROCONIO: &str = "0.5.0";
/// An import, a path or an `extern crate` that starts at an unknown name.
const UNRESOLVED: [&str; 3] = ["[E0432]", "[E0433]", "[E0463]"];

/// A warning if `source` uses a crate of the judge's in another version.
pub fn other_versions(package: &CargoPackage, profile: &Profile, source: &str) -> Option<Note> {
    let mut crates = Vec::from_iter(profile.crates.as_deref()?.clone());
    crates.retain(|(name, theirs)| has_other_version(package, name, theirs));
    if !crates.is_empty() {
        let tokens = token::read(source)?;
        let words = token::words(&tokens);
        crates.retain(|(name, _)| words.contains(&&*name_in_code(name)));
    }
    let text = format!("{} has {}, and the workspace another version", profile.name, list(&crates));
    (!crates.is_empty()).then(|| Note::warning(text).with_fix(Fix::UseCrates(crates)))
}

/// Gives a compile error its cause and its fix, if crates are to blame.
pub fn explain(
    error: anyhow::Error,
    package: &CargoPackage,
    profiles: &Profiles,
    profile: &Profile,
) -> anyhow::Error {
    let Some(failed) = error.downcast_ref::<CompileError>() else { return error };
    let unresolved =
        failed.diagnostics.lines().filter(|it| UNRESOLVED.iter().any(|c| it.contains(c)));
    let paths = unresolved.flat_map(|line| line.split('`').skip(1).step_by(2));
    let names = Vec::from_iter(paths.filter_map(|path| path.split("::").next()));
    let mut known = std::collections::BTreeMap::new();
    for source in profiles.get(BEST_STOCKED).into_iter().chain([profile]) {
        known.extend(source.crates.as_deref().cloned().unwrap_or_default());
    }
    let mut crates = Vec::from_iter(known);
    crates.retain(|(name, _)| !package.depends_on(name) && names.contains(&&*name_in_code(name)));
    let mut text = format!("the workspace lacks {}", list(&crates));
    if crates.is_empty() {
        let ours = JudgeCrate::Version(PROCONIO.into());
        let is_at_odds = package.ojkit().is_some() && has_other_version(package, "proconio", &ours);
        if !is_at_odds || !failed.diagnostics.contains("proconio") {
            return error;
        }
        crates.push(("proconio".into(), ours));
        text = format!("ojkit is built on {}, and the workspace has another", list(&crates));
    }
    anyhow::Error::new(Note::error(text).with_fix(Fix::UseCrates(crates))).context(failed.clone())
}

fn has_other_version(package: &CargoPackage, name: &str, theirs: &JudgeCrate) -> bool {
    package.package.dependencies.iter().any(|own| {
        let is_it = own.name == name && own.kind == DependencyKind::Normal && own.path.is_none();
        let least = own.req.comparators.first().filter(|_| is_it);
        least.is_some_and(|it| {
            !theirs.is_compatible_with(&Version::new(it.major, it.minor.unwrap_or(0), 0))
        })
    })
}

fn name_in_code(package: &str) -> String {
    package.trim_end_matches("-rs").replace('-', "_")
}

pub fn list(crates: &[(String, JudgeCrate)]) -> String {
    let one = |(name, theirs): &(String, JudgeCrate)| format!("{name} {}", theirs.version());
    Vec::from_iter(crates.iter().map(one)).join(" and ")
}
