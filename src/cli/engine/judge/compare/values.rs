//! When two tokens count as the same.

use super::Comparison;
use crate::model::problem::config::CompareMode;
use serde_json::value::RawValue;
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// An `f64` holds every integer of this many digits.
const EXACT_DIGITS: usize = 15;
const MAX_JSON_DEPTH: u32 = 128;

#[derive(Clone, Copy, PartialEq)]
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
            (Ok(expected), Ok(found)) if self.mode == CompareMode::Json => {
                self.same_json(expected, found, 0)
            }
            (Ok(expected), Ok(found)) if !is_piece => self.is_within_tolerance(expected, found),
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
        } else if self.tolerance.is_some() {
            self.is_within_tolerance(expected, found)
        } else {
            decimal(expected).is_some_and(|value| Some(value) == decimal(found))
        }
    }

    fn is_within_tolerance(&self, expected: &str, found: &str) -> bool {
        let (Some(tolerance), Some(wanted), Some(got)) =
            (self.tolerance, decimal(expected), decimal(found))
        else {
            return false;
        };
        if wanted == got {
            return true;
        }
        if self.kattis_floats {
            return tolerance.accepts_floats(expected, found);
        }
        if !is_long_integer(expected, &wanted) && !is_long_integer(found, &got) {
            return tolerance.accepts_floats(expected, found)
                || tolerance.accepts_exactly(&wanted, &got);
        }
        if is_integer(expected) && is_integer(found) {
            return false;
        }
        // Rounding to `f64` can hide any absolute error here, but hardly changes a relative one.
        let relative = Tolerance { absolute: 0.0, ..tolerance };
        tolerance.accepts_exactly(&wanted, &got)
            || (relative.relative > f64::EPSILON && relative.accepts_floats(expected, found))
    }

    /// For two tokens that count as the same: whether they are two different whole numbers.
    pub(super) fn is_other_integer(&self, expected: &[u8], found: &[u8]) -> bool {
        if self.tolerance.is_none() || expected == found || expected.contains(&b'.') {
            return false;
        }
        let whole = |token| decimal(std::str::from_utf8(token).ok()?).filter(|value| value.2 >= 0);
        whole(expected).zip(whole(found)).is_some_and(|(wanted, got)| wanted != got)
    }
}

fn is_integer(number: &str) -> bool {
    !number.contains(['.', 'e', 'E'])
}

fn is_long_integer(text: &str, (_, digits, power): &Decimal) -> bool {
    is_integer(text) && digits.len() as i64 + power > EXACT_DIGITS as i64
}

/// By their exact values, however many digits they have.
pub(super) fn order_of_numbers(a: &str, b: &str) -> Ordering {
    if a == b {
        return Ordering::Equal;
    }
    let key = |text| {
        let (is_negative, digits, power) = decimal(text)?;
        let sign = if is_negative { -1 } else { i8::from(!digits.is_empty()) };
        Some((sign, digits.len() as i64 + power, digits))
    };
    match (key(a), key(b)) {
        (Some(a), Some(b)) if a.0 < 0 && b.0 < 0 => b.cmp(&a),
        (a, b) => a.cmp(&b),
    }
}

impl Tolerance {
    fn accepts_floats(self, expected: &str, found: &str) -> bool {
        let (Ok(wanted), Ok(got)) = (expected.parse::<f64>(), found.parse::<f64>()) else {
            return false;
        };
        let error = (got - wanted).abs();
        error.is_finite() && (error <= self.absolute || error <= self.relative * wanted.abs())
    }

    /// In `f64`, 0.100001 - 0.1 is a little more than 0.000001. This counts in decimals, as far
    /// as 128 bits hold them.
    fn accepts_exactly(self, wanted: &Decimal, got: &Decimal) -> bool {
        let is_within = |tolerance: f64, is_relative: bool| {
            let (wanted, got) = (scaled(wanted)?, scaled(got)?);
            let mut bound = scaled(&decimal(&format!("{tolerance:e}"))?)?;
            if is_relative {
                bound = (bound.0.checked_mul(wanted.0.abs())?, bound.1 + wanted.1);
            }
            let unit = wanted.1.min(got.1).min(bound.1);
            let in_units = |(digits, power): (i128, i64)| {
                digits.checked_mul(10i128.checked_pow(u32::try_from(power - unit).ok()?)?)
            };
            Some(in_units(got)?.abs_diff(in_units(wanted)?) <= in_units(bound)?.unsigned_abs())
        };
        is_within(self.absolute, false) == Some(true)
            || is_within(self.relative, true) == Some(true)
    }
}

/// The signed digits as a number, and the power of ten.
fn scaled((is_negative, digits, power): &Decimal) -> Option<(i128, i64)> {
    let size: i128 = if digits.is_empty() { 0 } else { digits.parse().ok()? };
    Some((if *is_negative { -size } else { size }, *power))
}

/// A number exactly: whether it is negative, its significant digits, and a power of ten.
type Decimal = (bool, String, i64);

/// `nan` and `inf` are words.
fn decimal(text: &str) -> Option<Decimal> {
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
