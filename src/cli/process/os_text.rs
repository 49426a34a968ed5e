//! Paths and arguments in JSON, for `#[serde(with)]`. They need not be UTF-8.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ffi::{OsStr, OsString};

/// serde writes an `OsString` as an array of numbers, so that form is kept for the rare case.
#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Text(String),
    Raw(OsString),
}

pub fn serialize<S: Serializer>(text: &impl AsRef<OsStr>, to: S) -> Result<S::Ok, S::Error> {
    match text.as_ref().to_str() {
        Some(text) => to.serialize_str(text),
        None => text.as_ref().serialize(to),
    }
}

pub fn deserialize<'de, D: Deserializer<'de>, T: From<OsString>>(from: D) -> Result<T, D::Error> {
    Ok(T::from(match Written::deserialize(from)? {
        Written::Text(text) => text.into(),
        Written::Raw(raw) => raw,
    }))
}

/// The same inside a list or an option, which `with` does not reach.
#[derive(Clone, Serialize, Deserialize)]
pub struct OsText(#[serde(with = "self")] pub OsString);

impl OsText {
    pub fn new(text: impl AsRef<OsStr>) -> OsText {
        OsText(text.as_ref().into())
    }
}

impl AsRef<OsStr> for OsText {
    fn as_ref(&self) -> &OsStr {
        &self.0
    }
}
