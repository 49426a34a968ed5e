//! What is known about one judge.

use anyhow::{Result, bail, ensure};
use cargo_metadata::semver::{Version, VersionReq};
use serde::Deserialize;
use std::collections::BTreeMap;

const EDITIONS: [&str; 4] = ["2015", "2018", "2021", "2024"];
/// A `stack_size` that only the memory limit bounds.
pub const UNLIMITED_STACK_MIB: u32 = 1 << 20;
const USUAL_EDITION: u16 = 2021;

#[derive(Clone, Deserialize)]
#[serde(untagged, expecting = "expected a value of this key's type, or { value, source, date }")]
pub enum Fact<T> {
    Sourced { value: T, source: String, date: String },
    Bare(T),
}

impl<T> std::ops::Deref for Fact<T> {
    type Target = T;

    fn deref(&self) -> &T {
        let (Fact::Sourced { value, .. } | Fact::Bare(value)) = self;
        value
    }
}

impl<T> Fact<T> {
    pub fn origin(&self) -> String {
        match self {
            Fact::Sourced { source, date, .. } => format!("{source} ({date})"),
            Fact::Bare(_) => "no source given".into(),
        }
    }
}

/// A crate that the judge has, written as in Cargo.toml.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum JudgeCrate {
    Version(String),
    Detailed {
        version: String,
        #[serde(default)]
        features: Vec<String>,
    },
}

impl JudgeCrate {
    pub fn version(&self) -> &str {
        let (JudgeCrate::Version(version) | JudgeCrate::Detailed { version, .. }) = self;
        version.trim_start_matches(['=', '^'])
    }

    /// Those beside its default ones.
    pub fn features(&self) -> &[String] {
        match self {
            JudgeCrate::Version(_) => &[],
            JudgeCrate::Detailed { features, .. } => features,
        }
    }

    /// Cargo's rule: versions are compatible if they agree up to the first part that is not 0.
    pub fn is_compatible_with(&self, other: &Version) -> bool {
        let series = match self.version().split('.').collect::<Vec<_>>()[..] {
            ["0", minor, ..] => format!("0.{minor}"),
            [major, ..] => major.into(),
            [] => return false,
        };
        VersionReq::parse(&series).is_ok_and(|series| series.matches(other))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Profile {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub(super) is_built_in: bool,
    /// The profile that gives what this one leaves out.
    pub extends: Option<String>,
    pub title: Option<String>,
    pub note: Option<String>,
    pub(super) hosts: Vec<String>,
    pub takes_rust: Option<Fact<bool>>,
    pub rust: Option<Fact<String>>,
    pub edition: Option<Fact<String>>,
    /// The profile of the same judge, with another edition chosen in its form.
    pub other_edition: Option<String>,
    /// Its rules allow model-written code only with the public address of that code.
    pub needs_addresses: Option<Fact<bool>>,
    pub crates: Option<Fact<BTreeMap<String, JudgeCrate>>>,
    pub cfg: Option<Fact<Vec<String>>>,
    /// Macros in C and C++, and properties in Java.
    pub defines: Option<Fact<Vec<String>>>,
    /// Variables that are set while it compiles and runs a solution.
    pub env: Option<Fact<BTreeMap<String, String>>>,
    /// In bytes.
    pub size_limit: Option<Fact<usize>>,
    /// Of the main thread, in MiB.
    pub stack_size: Option<Fact<u32>>,
    /// The judge calls this function, and supplies `main` itself.
    pub function: Option<Fact<String>>,
    /// The class that it starts in Java, if it asks for a certain one.
    pub java_class: Option<Fact<String>>,
    /// Settings for `rustc -C`, from a server's own compiler arguments.
    #[serde(skip)]
    pub codegen: Vec<String>,
}

impl Profile {
    pub fn takes_rust(&self) -> bool {
        self.takes_rust.as_deref() != Some(&false)
    }

    pub fn needs_addresses(&self) -> bool {
        self.needs_addresses.as_deref() == Some(&true)
    }

    pub fn edition(&self) -> u16 {
        self.edition.as_deref().and_then(|year| year.parse().ok()).unwrap_or(USUAL_EDITION)
    }

    pub fn function(&self) -> Option<&str> {
        self.function.as_deref().map(String::as_str)
    }

    pub fn cfg(&self) -> &[String] {
        self.cfg.as_deref().map_or(&[], Vec::as_slice)
    }

    /// A judge that sets a `cfg` for Rust is taken to define that name in other languages too.
    pub fn defines(&self) -> &[String] {
        self.defines.as_deref().map_or(self.cfg(), Vec::as_slice)
    }

    pub fn env(&self) -> impl Iterator<Item = (&String, &String)> {
        self.env.as_deref().into_iter().flatten()
    }

    pub fn judge_crate(&self, package: &str) -> Option<&JudgeCrate> {
        self.crates.as_deref()?.get(package)
    }

    pub(super) fn check(&self) -> Result<()> {
        if let Some(edition) = self.edition.as_deref()
            && !EDITIONS.contains(&edition.as_str())
        {
            bail!("expected the edition 2015, 2018, 2021 or 2024, found `{edition}`");
        }
        if let Some(rust) = self.rust.as_deref()
            && minor_version(rust).is_none()
        {
            bail!("expected a Rust version such as 1.70, found `{rust}`");
        }
        for (name, theirs) in self.crates.as_deref().into_iter().flatten() {
            let version = theirs.version();
            ensure!(
                VersionReq::parse(version).is_ok(),
                "expected a version such as 0.5.0 for the crate {name}, found `{version}`"
            );
        }
        for (name, value) in self.env() {
            let is_usable =
                !name.is_empty() && !name.contains(['=', '\0']) && !value.contains('\0');
            ensure!(is_usable, "`{name}` in `env` cannot be set as a variable");
        }
        ensure!(self.stack_size.as_deref() != Some(&0), "expected a `stack_size` of 1 MiB or more");
        Ok(())
    }

    /// This profile, with what it leaves out taken from `base`. Their crates add up.
    pub(super) fn on_top_of(mut self, base: Profile) -> Profile {
        if self.name == base.name {
            self.hosts.extend(base.hosts);
            self.title = self.title.or(base.title);
            self.other_edition = self.other_edition.or(base.other_edition);
        }
        let crates = match (self.crates, base.crates) {
            (Some(own), Some(inherited)) => {
                let mut value = (*inherited).clone();
                value.extend((*own).clone());
                let source = format!("the profile {}, and more from judges.toml", base.name);
                Some(match inherited {
                    Fact::Sourced { date, .. } => Fact::Sourced { value, source, date },
                    Fact::Bare(_) => Fact::Bare(value),
                })
            }
            (own, inherited) => own.or(inherited),
        };
        Profile {
            note: self.note.or(base.note),
            takes_rust: self.takes_rust.or(base.takes_rust),
            rust: self.rust.or(base.rust),
            edition: self.edition.or(base.edition),
            needs_addresses: self.needs_addresses.or(base.needs_addresses),
            crates,
            cfg: self.cfg.or(base.cfg),
            defines: self.defines.or(base.defines),
            env: self.env.or(base.env),
            size_limit: self.size_limit.or(base.size_limit),
            stack_size: self.stack_size.or(base.stack_size),
            function: self.function.or(base.function),
            java_class: self.java_class.or(base.java_class),
            ..self
        }
    }

    /// Takes in what a server says that it passes to rustc. Only words that change what a program
    /// means count: others, such as `-C linker=..`, would let the server run commands here.
    pub fn apply_compiler_arguments(&mut self, arguments: &[String]) {
        let mut cfg = self.cfg().to_vec();
        let mut words = arguments.iter();
        while let Some(word) = words.next() {
            let flags = ["--edition", "--cfg", "--codegen", "-C"];
            let Some(flag) = flags.into_iter().find(|flag| word.starts_with(flag)) else {
                continue;
            };
            let value = match &word[flag.len()..] {
                "" => words.next().map_or("", String::as_str),
                joined => joined.trim_start_matches('='),
            };
            let setting = value.split('=').next().unwrap_or(value);
            match flag {
                "--edition" if EDITIONS.contains(&value) => {
                    self.edition = Some(Fact::Bare(value.into()))
                }
                "--cfg" => cfg.push(value.into()),
                "-C" | "--codegen"
                    if ["overflow-checks", "debug-assertions", "panic"].contains(&setting) =>
                {
                    self.codegen.push(value.into())
                }
                _ => {}
            }
        }
        if !cfg.is_empty() {
            self.cfg = Some(Fact::Bare(cfg));
        }
    }
}

/// "1.70.0" gives (1, 70).
pub fn minor_version(version: &str) -> Option<(u64, u64)> {
    let mut parts = version.split(['.', '-']).map(str::parse);
    Some((parts.next()?.ok()?, parts.next()?.ok()?))
}
