//! One key of problem.toml with its value, as people type it.

use anyhow::{Context, Error, Result};
use std::fmt::{self, Display, Formatter};

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: String,
    /// An empty one takes the key out.
    pub value: String,
}

impl Setting {
    pub const TOLERANCES: [&str; 2] = ["absolute_tolerance", "relative_tolerance"];

    pub fn new(key: &str, value: impl Display) -> Setting {
        Setting { key: key.into(), value: value.to_string() }
    }
}

impl std::str::FromStr for Setting {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Setting> {
        let unclear = || format!("`{typed}` is not KEY=VALUE; `{typed}=` would take the key out");
        let (key, value) = typed.split_once('=').with_context(unclear)?;
        Ok(Setting::new(key.trim(), value.trim()))
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}
