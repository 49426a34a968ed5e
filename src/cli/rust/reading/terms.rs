//! A description's numbers and terms in Rust.

use super::Writer;
use crate::model::description::expr::{Expr, Operator};
use crate::model::description::{Description, Id, Kind};

pub fn bytes(scalar: &str) -> i128 {
    match scalar {
        "u8" => 1,
        "char" => 4,
        "i128" => 16,
        _ => 8,
    }
}

/// `200_000`.
pub fn grouped(number: i128) -> String {
    match number {
        ..10_000 => number.to_string(),
        _ => format!("{}_{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `N` for `N - 1`: a plain term that is no smaller.
pub fn minuend<'a>(description: &Description, expr: &'a Expr) -> &'a Expr {
    match expr {
        Expr::Binary(Operator::Subtract, a, b) if description.range_of(b).low >= 0 => a,
        _ => expr,
    }
}

impl Writer<'_> {
    /// `None` for a string.
    pub(super) fn scalar_type(&self, id: Id) -> Option<&'static str> {
        let variable = &self.description.variables[id];
        let is_within =
            |low: i128, high: i128| variable.range.low >= low && variable.range.high <= high;
        let counts =
            variable.is_size || variable.is_position || matches!(variable.kind, Kind::Index);
        Some(match &variable.kind {
            Kind::Text(pattern) => {
                return (pattern.length == Some(Expr::Number(1))).then_some("char");
            }
            Kind::Words(all) => return all.iter().all(|word| word.len() == 1).then_some("char"),
            Kind::Decimal { .. } => "f64",
            // Some judges have 32 bits.
            _ if counts && is_within(0, u32::MAX.into()) => "usize",
            _ if !variable.is_bounded() => {
                if variable.is_size {
                    "usize"
                } else {
                    "i64"
                }
            }
            _ if is_within(i64::MIN.into(), i64::MAX.into()) => "i64",
            _ if is_within(0, u64::MAX.into()) => "u64",
            _ => "i128",
        })
    }

    pub(super) fn most(&self, length: &Expr) -> i128 {
        self.description.range_of(minuend(self.description, length)).high.max(0)
    }

    /// A constant that is no less than `length`. It is named after that, or else after `array`.
    pub(super) fn capacity(&mut self, length: &Expr, array: &str) -> String {
        let most = self.most(length);
        let subject = match minuend(self.description, length) {
            Expr::Number(_) => return grouped(most),
            Expr::Value(id) => self.description.variables[*id].name.trim_matches('|'),
            _ => array,
        };
        let mut name = format!("MAX_{}", subject.to_uppercase());
        while self.constants.iter().any(|(own, value)| *own == name && *value != most) {
            name += "2";
        }
        if !self.constants.iter().any(|(own, _)| *own == name) {
            self.constants.push((name.clone(), most));
        }
        name
    }

    /// As a `usize`.
    pub(super) fn length(&self, expr: &Expr) -> String {
        match self.stays_unsigned(expr, true) {
            true => self.term(expr, "usize", 0),
            false => format!("({} as usize)", self.term(expr, "i128", 3)),
        }
    }

    pub(super) fn counter_range(&self, id: Id, first: &Expr, count: &Expr) -> String {
        let own = self.scalar_type(id).unwrap_or("i64");
        if own == "usize" && *first == Expr::Number(1) {
            return format!("1..={}", self.length(count));
        }
        let first = self.term(first, "i128", 1);
        format!("(0..{}).map(|turn| ({first} + turn as i128) as {own})", self.length(count))
    }

    /// A whole length is never below zero, but a part of it may be.
    fn stays_unsigned(&self, expr: &Expr, is_whole: bool) -> bool {
        match expr {
            Expr::Value(id) => {
                self.description.variables[*id].is_text() || self.type_in_term(*id) == "usize"
            }
            Expr::Binary(_, a, b) => {
                (is_whole || self.description.range_of(expr).low >= 0)
                    && self.stays_unsigned(a, false)
                    && self.stays_unsigned(b, false)
            }
            _ => self.description.range_of(expr).low >= 0,
        }
    }

    fn type_in_term(&self, id: Id) -> &'static str {
        match self.description.variables[id].kind {
            Kind::Length => "usize",
            _ => self.scalar_type(id).unwrap_or("usize"),
        }
    }

    /// It gets brackets if it binds less than `outer`: 1 is a sum, 2 a product, 3 a cast.
    fn term(&self, expr: &Expr, integer: &str, outer: u8) -> String {
        let (text, binding) = match expr {
            Expr::Number(number) if integer == "usize" => (grouped(*number), 4),
            Expr::Number(number) => (format!("{number}{integer}"), 3),
            Expr::Value(id) => {
                let name = match self.description.variables[*id].kind {
                    Kind::Length if self.scalar_type(id + 1).is_some() => "1".into(),
                    Kind::Length => format!("{}.len()", self.names[id + 1]),
                    _ => self.names[*id].clone(),
                };
                let is_cast = self.type_in_term(*id) != integer;
                if is_cast { (format!("{name} as {integer}"), 3) } else { (name, 4) }
            }
            Expr::Item { .. } => unreachable!("the parser allows no item in a length"),
            Expr::Binary(operator, a, b) => {
                let infix = |sign: &str, binding: u8| {
                    let (a, b) =
                        (self.term(a, integer, binding), self.term(b, integer, binding + 1));
                    (format!("{a} {sign} {b}"), binding)
                };
                let call = |name: &str, b: String| {
                    (format!("{integer}::{name}({}, {b})", self.term(a, integer, 0)), 4)
                };
                match operator {
                    Operator::Add => infix("+", 1),
                    Operator::Subtract => infix("-", 1),
                    Operator::Multiply => infix("*", 2),
                    Operator::Divide if integer == "usize" => infix("/", 2),
                    Operator::Remainder if integer == "usize" => infix("%", 2),
                    Operator::Divide => call("div_euclid", self.term(b, integer, 0)),
                    Operator::Remainder => call("rem_euclid", self.term(b, integer, 0)),
                    Operator::Min => call("min", self.term(b, integer, 0)),
                    Operator::Max => call("max", self.term(b, integer, 0)),
                    Operator::Power => match **b {
                        Expr::Number(power) => call("pow", power.to_string()),
                        _ => call("pow", format!("{} as u32", self.term(b, integer, 3))),
                    },
                }
            }
        };
        if binding < outer { format!("({text})") } else { text }
    }
}
