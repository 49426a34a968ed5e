//! When two tokens count as the same.

use super::Comparison;
use crate::problem::config::Mode;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

/// An `f64` holds every integer of this many digits.
const EXACT_DIGITS: usize = 15;
const MAX_JSON_DEPTH: u32 = 128;

#[derive(Clone, Copy)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl Comparison {
    /// `is_piece`: they are parts of longer words, and so no numbers.
    pub(super) fn same_token(&self, expected: &[u8], found: &[u8], is_piece: bool) -> bool {
        if expected == found || (self.ignore_case && expected.eq_ignore_ascii_case(found)) {
            return true;
        }
        match (std::str::from_utf8(expected), std::str::from_utf8(found)) {
            (Ok(expected), Ok(found)) if self.mode == Mode::Json => {
                self.same_json(expected, found, 0)
            }
            (Ok(expected), Ok(found)) if !is_piece => {
                self.tolerance.is_some_and(|t| t.accepts(expected, found))
            }
            _ => false,
        }
    }

    fn same_json(&self, expected: &str, found: &str, depth: u32) -> bool {
        fn both<'a, T: serde::Deserialize<'a>>(a: &'a str, b: &'a str) -> Option<(T, T)> {
            serde_json::from_str(a).ok().zip(serde_json::from_str(b).ok())
        }
        let same = |a: &RawValue, b: &RawValue| {
            depth < MAX_JSON_DEPTH && self.same_json(a.get(), b.get(), depth + 1)
        };
        if expected == found {
            true
        } else if let Some((a, b)) = both::<BTreeMap<String, &RawValue>>(expected, found) {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
        } else if let Some((a, b)) = both::<Vec<&RawValue>>(expected, found) {
            a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| same(a, b))
        } else if let Some((a, b)) = both::<String>(expected, found) {
            a == b || (self.ignore_case && a.eq_ignore_ascii_case(&b))
        } else if both::<&RawValue>(expected, found).is_none() {
            false
        } else if let Some(tolerance) = self.tolerance {
            tolerance.accepts(expected, found)
        } else {
            decimal(expected).is_some_and(|value| Some(value) == decimal(found))
        }
    }
}

impl Tolerance {
    fn accepts(self, expected: &str, found: &str) -> bool {
        let (Some(wanted), Some(got)) = (decimal(expected), decimal(found)) else {
            return false;
        };
        let is_integer = |text: &str| !text.contains(['.', 'e', 'E']);
        let is_long = wanted.1.len() as i64 + wanted.2 > EXACT_DIGITS as i64;
        if wanted == got || (is_long && is_integer(expected) && is_integer(found)) {
            return wanted == got;
        }
        let (Ok(wanted), Ok(got)) = (expected.parse::<f64>(), found.parse::<f64>()) else {
            return false;
        };
        let error = (got - wanted).abs();
        error.is_finite() && (error <= self.absolute || error <= self.relative * wanted.abs())
    }
}

/// A decimal number exactly: its sign, its significant digits, and a power of ten.
/// `nan` and `inf` are words.
fn decimal(text: &str) -> Option<(bool, String, i64)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let trimmed = digits.trim_end_matches('0');
    let power =
        i64::from(exponent.parse::<i32>().ok()?) + whole.len() as i64 - trimmed.len() as i64;
    Some(match trimmed.trim_start_matches('0') {
        "" => (false, String::new(), 0),
        significant => (mantissa.starts_with('-'), significant.into(), power),
    })
}
