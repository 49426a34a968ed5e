//! Limits as people write them: a number of seconds or MiB, or a number with its unit.
//!
//! Statements often give milliseconds and KB. Such a number would switch the limit off, so a bare
//! one that is too large for a judge is refused.

use anyhow::{Context, Result, bail, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

const MOST_BARE_SECONDS: f64 = 120.0;
/// Meta Hacker Cup gives this long, and nobody gives 360 ms.
const SIX_MINUTES: f64 = 360.0;
const MOST_BARE_MIB: u64 = 8192;

/// Such as `2`, `500 ms` or `5 min`.
pub fn parse_seconds(text: &str) -> Result<f64> {
    let (number, unit) = split(text)?;
    match &*unit {
        "" => check_seconds(number),
        "ms" => seconds_in_range(number / 1000.0),
        "s" => seconds_in_range(number),
        "min" => seconds_in_range(number * 60.0),
        _ => bail!("expected the unit ms, s or min, found `{text}`"),
    }
}

/// Such as `256`, `65536 KB` or `16 GiB`. As on judges, a KB has 1024 bytes.
pub fn parse_mebibytes(text: &str) -> Result<u64> {
    let (number, unit) = split(text)?;
    let mebibytes = match &*unit {
        "" => return check_mebibytes(text.trim().parse().context("expected whole MiB")?),
        "k" | "kb" | "kib" => number / 1024.0,
        "m" | "mb" | "mib" => number,
        "g" | "gb" | "gib" => number * 1024.0,
        _ => bail!("expected the unit KiB, MiB or GiB, found `{text}`"),
    };
    // Rounded down, so that what passes here passes on the judge.
    mebibytes_in_range(mebibytes as u64)
}

fn split(text: &str) -> Result<(f64, String)> {
    let text = text.trim();
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let number = digits.trim().parse().ok();
    let number = number.with_context(|| format!("expected a number, found `{text}`"))?;
    Ok((number, text[digits.len()..].to_ascii_lowercase()))
}

/// For a number with no unit.
pub fn check_seconds(value: f64) -> Result<f64> {
    ensure!(
        !(value > MOST_BARE_SECONDS && value != SIX_MINUTES),
        "{value} seconds is more than judges give; write the unit, as in \"{value}ms\" or \"{value}s\""
    );
    seconds_in_range(value)
}

/// For a number with no unit.
pub fn check_mebibytes(value: u64) -> Result<u64> {
    ensure!(
        value <= MOST_BARE_MIB,
        "{value} MiB is more than judges give; write the unit, as in \"{value}KiB\" or \"{value}MiB\""
    );
    mebibytes_in_range(value)
}

pub fn seconds_in_range(value: f64) -> Result<f64> {
    ensure!(
        (0.001..=3600.0).contains(&value),
        "expected seconds from 0.001 to 3600, found {value}"
    );
    Ok(value)
}

fn mebibytes_in_range(value: u64) -> Result<u64> {
    ensure!((1..=1 << 20).contains(&value), "expected MiB from 1 to 1048576, found {value}");
    Ok(value)
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, or one with its unit in quotes")]
enum Written {
    Whole(i64),
    Real(f64),
    Text(String),
}

fn read<'de, D: Deserializer<'de>, T>(
    from: D,
    parse: fn(&str) -> Result<T>,
) -> Result<Option<T>, D::Error> {
    let text = match Written::deserialize(from)? {
        Written::Whole(number) => number.to_string(),
        Written::Real(number) => number.to_string(),
        Written::Text(text) => text,
    };
    parse(&text).map(Some).map_err(Error::custom)
}

pub(super) fn read_seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    read(from, parse_seconds)
}

pub(super) fn read_mebibytes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    read(from, parse_mebibytes)
}

pub(super) fn write_seconds<S: Serializer>(limit: &Option<f64>, to: S) -> Result<S::Ok, S::Error> {
    match *limit {
        Some(value) if check_seconds(value).is_err() => to.serialize_str(&format!("{value}s")),
        _ => serde::Serialize::serialize(limit, to),
    }
}

pub(super) fn write_mebibytes<S: Serializer>(
    limit: &Option<u64>,
    to: S,
) -> Result<S::Ok, S::Error> {
    match *limit {
        Some(value) if value > MOST_BARE_MIB => to.serialize_str(&format!("{value}MiB")),
        _ => serde::Serialize::serialize(limit, to),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::problem::config::Config;
    use crate::os::formats::parse_toml;

    #[test]
    fn a_unit_is_converted_and_a_doubtful_bare_number_refused() {
        let seconds =
            ["2", "1e-1", "360", "2500ms", "600 s", "5 MIN", "250", "2000.0", "2 h", "nan"];
        let seconds = seconds.map(|text| parse_seconds(text).unwrap_or(0.0));
        assert_eq!(seconds, [2.0, 0.1, 360.0, 2.5, 600.0, 300.0, 0.0, 0.0, 0.0, 0.0]);
        let sizes = ["8192", "262144 KB", "10000K", "1.5GiB", "16384 MiB", "10000", "1.5", "-1 GB"];
        let sizes = sizes.map(|text| parse_mebibytes(text).unwrap_or(0));
        assert_eq!(sizes, [8192, 256, 9, 1536, 16384, 0, 0, 0]);
    }

    #[test]
    fn a_large_limit_is_written_so_that_it_reads_again() {
        let config =
            Config { time_limit: Some(600.0), memory_limit: Some(16384), ..Config::default() };
        let read: Config = parse_toml(&config.to_toml().unwrap()).unwrap();
        assert_eq!((read.time_limit, read.memory_limit), (Some(600.0), Some(16384)));
    }
}
