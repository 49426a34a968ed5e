//! `problem.toml`.

use super::groups::{self, CaseSettings, Group};
pub use super::limits::{check_mebibytes, check_seconds};
use super::{cases, limits};
use crate::os::files;
use crate::os::formats::parse_toml;
use anyhow::{Context, Result, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

pub const FILE: &str = "problem.toml";
pub const FORMAT: u32 = 1;
pub const DEFAULT_SECONDS: f64 = 2.0;
pub const DEFAULT_MEMORY_MIB: u64 = 1024;
pub const DEFAULT_OUTPUT_MIB: u64 = 256;
pub const DEFAULT_PASSES: u32 = 2;
const MAX_PASSES: u32 = 1000;
/// From here on, a tolerance is an exponent that has lost its minus sign.
const ABSURD_TOLERANCE: f64 = 100.0;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    pub format: Option<u32>,
    pub title: Option<String>,
    pub url: Option<String>,
    pub judge: Option<String>,
    /// What the judge passes to rustc, where its server tells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub compiler_args: Vec<String>,
    /// The version of that rustc.
    pub compiler_version: Option<String>,
    pub contest: Option<String>,
    pub letter: Option<String>,
    /// Keeps the problem out of runs over the whole workspace.
    pub unsolved: Option<bool>,
    /// The judge calls this in place of `main`.
    pub function: Option<String>,
    /// The judge gives the input in this file, and not on stdin.
    #[serde(deserialize_with = "file_name")]
    pub input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    pub output_file: Option<String>,
    #[serde(deserialize_with = "limits::read_seconds", serialize_with = "limits::write_seconds")]
    pub time_limit: Option<f64>,
    #[serde(
        deserialize_with = "limits::read_mebibytes",
        serialize_with = "limits::write_mebibytes"
    )]
    pub memory_limit: Option<u64>,
    #[serde(
        deserialize_with = "limits::read_mebibytes",
        serialize_with = "limits::write_mebibytes"
    )]
    pub output_limit: Option<u64>,
    /// Stderr counts toward `output_limit`.
    pub stderr_counts: Option<bool>,
    pub compare: Option<CompareMode>,
    #[serde(deserialize_with = "tolerance")]
    pub absolute_tolerance: Option<f64>,
    #[serde(deserialize_with = "tolerance")]
    pub relative_tolerance: Option<f64>,
    pub ignore_case: Option<bool>,
    /// Every line break counts, and under `lines` so do the blanks at line ends.
    pub strict_lines: Option<bool>,
    /// Under a tolerance, all numbers are compared as `f64`, with no regard for its rounding.
    pub kattis_floats: Option<bool>,
    /// Under `compare = "json"`, how many levels of arrays may come in any order.
    pub any_order: Option<u8>,
    /// A Rust solution's arithmetic may wrap.
    pub allow_overflow: Option<bool>,
    /// In place of the user's setting.
    pub arrays: Option<Arrays>,
    pub interactive: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bad_inputs: Vec<String>,
    /// Of the checker or interactor, for one pass.
    #[serde(deserialize_with = "limits::read_seconds", serialize_with = "limits::write_seconds")]
    pub checker_time_limit: Option<f64>,
    /// The most runs that a checker or interactor may ask for on one case.
    #[serde(deserialize_with = "passes")]
    pub passes: Option<u32>,
    pub objective: Option<Objective>,
    /// The checker's score that stands for all of a case's points.
    #[serde(deserialize_with = "full_score")]
    pub full_score: Option<f64>,
    pub checker: Option<CheckerConfig>,
    pub interactor: Option<CheckerConfig>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Group>,
    /// By a case's name, a folder or a glob.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub cases: BTreeMap<String, CaseSettings>,
}

/// What the reading code of a new solution keeps its lists in.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrays {
    Vec,
    Fixed,
}

/// Which scores are the better ones.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Max,
    Min,
}

/// What decides a problem's verdicts.
#[derive(Clone, Copy, PartialEq)]
pub enum Judging {
    Interactor,
    Checker,
    Comparison(CompareMode),
}

impl Judging {
    pub fn name(self) -> &'static str {
        match self {
            Judging::Interactor => "interactor",
            Judging::Checker => "checker",
            Judging::Comparison(CompareMode::Tokens) => "tokens",
            Judging::Comparison(CompareMode::Lines) => "lines",
            Judging::Comparison(CompareMode::Exact) => "exact",
            Judging::Comparison(CompareMode::Json) => "json",
            Judging::Comparison(CompareMode::Float) => "float",
            Judging::Comparison(CompareMode::Any) => "any",
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CompareMode {
    /// The same words, with any white space between them
    #[default]
    Tokens,
    /// The same lines, but for white space at their ends and blank lines at the end
    Lines,
    /// The same bytes
    Exact,
    /// The same JSON values
    Json,
    /// Tokens, with numbers within a tolerance (1e-6 unless given)
    Float,
    /// Any output, where several are right and there is no checker yet
    Any,
}

/// A checker or an interactor.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CheckerConfig {
    #[serde(default)]
    pub convention: Convention,
    pub source: Option<String>,
    pub command: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<String>,
    /// A command from a flag runs where it was typed, not in the samples folder.
    #[serde(skip)]
    pub from_flag: bool,
}

impl CheckerConfig {
    pub fn of_source(convention: Convention, source: &str, args: Vec<String>) -> CheckerConfig {
        CheckerConfig {
            convention,
            source: Some(source.into()),
            command: None,
            args,
            from_flag: false,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    /// `INPUT OUTPUT ANSWER`; exit code 0 accepts
    #[default]
    Testlib,
    /// `INPUT ANSWER FEEDBACK_DIR < OUTPUT`; exit code 42 accepts, 43 rejects
    Kattis,
    /// `INPUT OUTPUT`; it prints `Score = N`, and 0 rejects
    Atcoder,
}

pub fn check_tolerance(value: f64) -> Result<f64> {
    ensure!(value.is_finite() && value >= 0.0, "expected a tolerance of 0 or more, found {value}");
    ensure!(
        value < ABSURD_TOLERANCE,
        "a tolerance of {value:e} accepts nearly any number; did you mean {:.0e}?",
        1.0 / value
    );
    Ok(value)
}

pub(super) fn tolerance<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    check_tolerance(f64::deserialize(from)?).map(Some).map_err(Error::custom)
}

pub fn check_passes(value: u32) -> Result<u32> {
    ensure!((1..=MAX_PASSES).contains(&value), "expected 1 to {MAX_PASSES} passes, found {value}");
    Ok(value)
}

fn passes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u32>, D::Error> {
    check_passes(u32::deserialize(from)?).map(Some).map_err(Error::custom)
}

fn full_score<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    match f64::deserialize(from)? {
        value if value.is_finite() && value > 0.0 => Ok(Some(value)),
        value => Err(Error::custom(format!("expected a score above 0, found {value}"))),
    }
}

fn file_name<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    let name = String::deserialize(from)?;
    if ["", ".", ".."].contains(&&*name) || name.contains(['/', '\\', ':', '\0']) {
        return Err(Error::custom("expected a file's name with no folder, such as input.txt"));
    }
    Ok(Some(name))
}

/// False if its settings cannot be read, so that it is judged and the fault is reported.
pub fn is_unsolved(samples: &Path) -> bool {
    Config::load(samples).is_ok_and(|config| config.unsolved == Some(true))
}

impl Config {
    /// The settings in `samples`; the defaults if it has no file.
    pub fn load(samples: &Path) -> Result<Config> {
        #[derive(Deserialize)]
        struct Version {
            format: Option<u32>,
        }
        let path = samples.join(FILE);
        if !path.exists() {
            return Ok(Config::default());
        }
        let text = files::read_text(&path)?;
        let read = || match parse_toml::<Version>(&text)?.format {
            None | Some(FORMAT) => {
                let config: Config = parse_toml(&text)?;
                groups::check_needs(&config.groups).map(|()| config)
            }
            Some(other) => {
                bail!("it has format {other}, and this ojkit reads format {FORMAT}; update ojkit")
            }
        };
        read().with_context(|| files::shown(&path))
    }

    pub fn to_toml(&self) -> Result<String> {
        Ok(toml_edit::ser::to_string_pretty(&Config { format: Some(FORMAT), ..self.clone() })?)
    }

    pub fn judging(&self) -> Judging {
        let has_tolerance = self.absolute_tolerance.or(self.relative_tolerance).is_some();
        match self.mode() {
            _ if self.is_interactive() => Judging::Interactor,
            _ if self.checker.is_some() => Judging::Checker,
            CompareMode::Tokens | CompareMode::Lines | CompareMode::Exact if has_tolerance => {
                Judging::Comparison(CompareMode::Float)
            }
            mode => Judging::Comparison(mode),
        }
    }

    /// `compare`, or what the other keys imply.
    pub fn mode(&self) -> CompareMode {
        let takes_json = self.function.is_some() || self.any_order > Some(0);
        match self.compare {
            None | Some(CompareMode::Float) if takes_json => CompareMode::Json,
            stated => stated.unwrap_or_default(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.time_limit.unwrap_or(DEFAULT_SECONDS)
    }

    pub fn memory_mib(&self) -> u64 {
        self.memory_limit.unwrap_or(DEFAULT_MEMORY_MIB)
    }

    pub fn is_bad_input(&self, case: &str) -> bool {
        self.bad_inputs.iter().any(|pattern| cases::matches(pattern, case))
    }

    /// The entries of `[cases]` that apply to this case, the nearest first.
    pub fn case_settings<'a>(&'a self, case: &'a str) -> impl Iterator<Item = &'a CaseSettings> {
        groups::nearest_first(&self.cases, case).map(|(_, settings)| settings)
    }

    /// The entry of `[cases]` whose comparison replaces the problem's in this case, with its key.
    pub fn own_comparison<'a>(&'a self, case: &'a str) -> Option<(&'a String, &'a CaseSettings)> {
        groups::nearest_first(&self.cases, case).find(|(_, own)| own.has_comparison())
    }

    /// What the solution gets on its command line in this case.
    pub fn arguments<'a>(&'a self, case: &'a str) -> &'a [String] {
        self.case_settings(case).find_map(|own| own.args.as_deref()).unwrap_or_default()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some() || self.interactive == Some(true)
    }
}
