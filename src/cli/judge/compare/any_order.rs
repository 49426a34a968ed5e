//! JSON answers whose arrays may come in any order.

use super::Comparison;
use crate::{files, text};
use serde_json::Value;
use std::cmp::Ordering;
use std::path::Path;

/// Sorting needs both texts in memory. Larger ones are compared in order.
const MAX_BYTES: u64 = 16 * files::MIB;

pub enum Unordered {
    Same,
    /// What one side has and the other lacks.
    Different(String),
    /// Not arrays, so the order of nothing matters.
    Unknown,
}

impl Comparison {
    pub(super) fn compare_unordered(&self, answer: &Path, output: &Path) -> Unordered {
        let (Some(expected), Some(found)) = (self.sorted(answer), self.sorted(output)) else {
            return Unordered::Unknown;
        };
        let same = |a: &Value, b: &Value| {
            self.same_token(a.to_string().as_bytes(), b.to_string().as_bytes(), false)
        };
        let Some(pair) = expected.iter().zip(&found).find(|(a, b)| !same(a, b)) else {
            return if expected.len() == found.len() {
                Unordered::Same
            } else {
                Unordered::Unknown
            };
        };
        let (Value::Array(expected), Value::Array(found)) = pair else {
            return Unordered::Unknown;
        };
        let shared = expected.iter().zip(found).take_while(|(a, b)| same(a, b)).count();
        let (verb, element) = match (expected.get(shared), found.get(shared)) {
            (Some(wanted), Some(got)) if order(got, wanted).is_lt() => ("has an extra", got),
            (Some(wanted), _) => ("lacks", wanted),
            (None, Some(got)) => ("has an extra", got),
            (None, None) => return Unordered::Unknown,
        };
        let element = text::shorten(&text::visible(element.to_string()), 60);
        Unordered::Different(format!("in any order, the output {verb} `{element}`"))
    }

    fn sorted(&self, path: &Path) -> Option<Vec<Value>> {
        let bytes = files::read_limited(files::open(path).ok()?, MAX_BYTES).ok()?;
        let stream = serde_json::Deserializer::from_slice(&bytes).into_iter();
        let mut values = stream.collect::<Result<Vec<Value>, _>>().ok()?;
        for value in &mut values {
            sort(value, self.any_order);
        }
        Some(values)
    }
}

fn sort(value: &mut Value, levels: u8) {
    if let (Value::Array(elements), 1..) = (value, levels) {
        for element in elements.iter_mut() {
            sort(element, levels - 1);
        }
        elements.sort_by(order);
    }
}

/// Numbers go by value, so that two lists that agree within a tolerance line up.
fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Number(x), Value::Number(y)) => {
            let [x, y] = [x, y].map(|n| {
                let rounded = n.as_f64().unwrap_or(0.0) + 0.0;
                (rounded, n.as_i128().unwrap_or(rounded as i128))
            });
            x.0.total_cmp(&y.0).then(x.1.cmp(&y.1))
        }
        (Value::String(x), Value::String(y)) => x.cmp(y),
        (Value::Array(x), Value::Array(y)) => {
            let first = x.iter().zip(y).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
            first.unwrap_or(x.len().cmp(&y.len()))
        }
        _ => {
            let key = |v: &Value| (v.is_number(), v.is_string(), v.is_array(), v.to_string());
            key(a).cmp(&key(b))
        }
    }
}
