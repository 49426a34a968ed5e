//! Judge profiles: ours, and the user's own on top.

mod facts;
#[cfg(test)]
mod tests;

pub use facts::{Fact, JudgeCrate, Profile, UNLIMITED_STACK_MIB, minor_version};

use crate::model::note::{Fix, Note};
use crate::model::problem::config::Config;
use crate::os::formats::parse_toml;
use crate::os::{files, text};
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

pub const DEFAULT: &str = "generic";
/// What a program gets from a shell on Linux, and so on a judge that does not raise it.
pub const COMMON_STACK_MIB: u32 = 8;
const FILE: &str = "judges.toml";

pub struct Profiles(pub BTreeMap<String, Profile>);

impl Profiles {
    /// Later files win: ours, the user's, the workspace's.
    pub fn load(workspace: Option<&Path>) -> Result<Profiles> {
        let mut profiles = Profiles::built_in()?;
        let personal = files::settings_folder();
        for folder in personal.as_deref().into_iter().chain(workspace) {
            let path = folder.join(FILE);
            if path.exists() {
                profiles.add(&files::read_text(&path)?).with_context(|| files::shown(&path))?;
            }
        }
        Ok(profiles)
    }

    fn built_in() -> Result<Profiles> {
        let mut profiles = Profiles(BTreeMap::new());
        profiles.add(include_str!("judges.toml"))?;
        profiles.0.values_mut().for_each(|profile| profile.is_built_in = true);
        Ok(profiles)
    }

    fn add(&mut self, toml: &str) -> Result<()> {
        let mut waiting: BTreeMap<String, Profile> = parse_toml(toml)?;
        // A table may extend another of the same file, which must then be complete first.
        while let Some(first) = waiting.keys().next() {
            let is_ready = |(name, profile): &(&String, &Profile)| match &profile.extends {
                Some(base) => base == *name || !waiting.contains_key(base),
                None => true,
            };
            let Some((name, profile)) = waiting.iter().find(is_ready) else {
                bail!("[{first}]: its chain of `extends` runs in a circle");
            };
            let mut profile = profile.clone();
            profile.name = name.clone();
            profile.check().with_context(|| format!("[{name}]"))?;
            if let Some(base) = &profile.extends {
                let base = self.get(base).with_context(|| format!("[{name}]: extends"))?;
                profile = profile.on_top_of(base.clone());
            }
            waiting.remove(&profile.name);
            self.0.insert(profile.name.clone(), profile);
        }
        Ok(())
    }

    pub fn get(&self, name: &str) -> Result<&Profile> {
        self.0.get(name).with_context(|| {
            let hint = text::suggestion(name, self.0.keys().map(String::as_str));
            let fix = hint.is_empty().then_some(Fix::ListJudges);
            Note { fix, ..Note::error(format!("there is no judge `{name}`{hint}")) }
        })
    }

    /// The judge of a problem with these settings.
    pub fn of_problem(&self, config: &Config) -> Result<Profile> {
        let is_for_leetcode =
            config.function.as_deref().is_some_and(|name| name.starts_with("Solution::"));
        let usual = if is_for_leetcode { "leetcode" } else { DEFAULT };
        let mut profile = self.get(config.judge.as_deref().unwrap_or(usual))?.clone();
        profile.apply_compiler_arguments(&config.compiler_args);
        if let Some(version) = &config.compiler_version {
            profile.rust = Some(Fact::Bare(version.clone()));
            profile.check().context("`compiler_version` in problem.toml")?;
        }
        Ok(profile)
    }

    /// Our own name for the site at this address, whatever the user's profiles say.
    pub fn site_of(url: &str) -> Option<String> {
        static BUILT_IN: LazyLock<Option<Profiles>> = LazyLock::new(|| Profiles::built_in().ok());
        Some(BUILT_IN.as_ref()?.for_url(url)?.name.clone())
    }

    /// Where several profiles name the address's host, the user's own wins.
    pub fn for_url(&self, url: &str) -> Option<&Profile> {
        let host = url::Url::parse(url).ok()?.host_str()?.to_string();
        let serves = |known: &String| host == *known || host.ends_with(&format!(".{known}"));
        let serving = self.0.values().filter(|profile| profile.hosts.iter().any(serves));
        serving.min_by_key(|profile| profile.is_built_in)
    }
}
