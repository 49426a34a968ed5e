//! The terms of a description, with their values and the spans that those can lie in.

use super::Id;

#[derive(Clone, PartialEq)]
pub enum Expr {
    Number(i128),
    Value(Id),
    /// Of a finished list, of a string, or of a list of strings. Both count from 1.
    Item {
        of: Id,
        row: Option<Box<Expr>>,
        letter: Option<Box<Expr>>,
    },
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// It rounds down.
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// Both ends belong to it. Arithmetic saturates, so the ends of `i128` stand for no bound.
#[derive(Clone, Copy, PartialEq)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

impl Operator {
    /// `None` for a division by zero and a negative exponent.
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        Some(match self {
            Operator::Add => a.saturating_add(b),
            Operator::Subtract => a.saturating_sub(b),
            Operator::Multiply => a.saturating_mul(b),
            Operator::Divide => a.checked_div_euclid(b)?,
            Operator::Remainder => a.checked_rem_euclid(b)?,
            // Past 128 only the exponent's parity matters.
            Operator::Power => a.saturating_pow(u32::try_from(b.min(128 + b % 2)).ok()?),
            Operator::Min => a.min(b),
            Operator::Max => a.max(b),
        })
    }

    fn span(self, a: Span, b: Span) -> Span {
        match self {
            _ if a.low == a.high && b.low == b.high => {
                return self.apply(a.low, b.low).map_or(Span::ALL, Span::of);
            }
            Operator::Remainder if b.low > 0 => return Span { low: 0, high: b.high - 1 },
            Operator::Remainder => return Span::ALL,
            Operator::Divide if b.low <= 0 => return Span::ALL,
            Operator::Power if a.low < 0 && b == Span::of(2) => {
                return Span { low: 0, ..Operator::Multiply.span(a, a) };
            }
            Operator::Power if a.low < 0 || b.low < 0 => return Span::ALL,
            _ => {}
        }
        let mut all = Span { low: i128::MAX, high: i128::MIN };
        for (a, b) in [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)] {
            let Some(corner) = self.apply(a, b) else { return Span::ALL };
            all = Span { low: all.low.min(corner), high: all.high.max(corner) };
        }
        all
    }
}

impl Expr {
    /// Numbers are worked out at once, and what changes nothing is left out.
    pub fn with(self, operator: Operator, other: Expr) -> Expr {
        use {Expr::*, Operator::*};
        if let (Number(a), Number(b)) = (&self, &other)
            && let Some(value) = operator.apply(*a, *b)
        {
            return Number(value);
        }
        match (self, operator, other) {
            (same, Add | Subtract, Number(0)) | (same, Multiply, Number(1)) => same,
            (a, _, b) => Binary(operator, a.into(), b.into()),
        }
    }

    pub fn plus(self, number: i128) -> Expr {
        let operator = if number < 0 { Operator::Subtract } else { Operator::Add };
        self.with(operator, Expr::Number(number.saturating_abs()))
    }

    /// How many integers there are from this to `last`.
    pub fn count_to(self, last: Expr) -> Expr {
        match (self, last) {
            (Expr::Number(0), Expr::Binary(Operator::Subtract, count, one))
                if *one == Expr::Number(1) =>
            {
                *count
            }
            (Expr::Number(first), last) => last.plus(1i128.saturating_sub(first)),
            (first, last) => last.with(Operator::Subtract, first).plus(1),
        }
    }

    /// Those whose current value it needs.
    pub fn variables(&self) -> Vec<Id> {
        match self {
            Expr::Number(_) => Vec::new(),
            Expr::Value(id) => vec![*id],
            Expr::Item { row, letter, .. } => {
                row.iter().chain(letter).flat_map(|index| index.variables()).collect()
            }
            Expr::Binary(_, a, b) => [a.variables(), b.variables()].concat(),
        }
    }

    /// The last variable that it looks into.
    pub fn last_indexed(&self) -> Option<Id> {
        match self {
            Expr::Number(_) | Expr::Value(_) => None,
            Expr::Item { of, row, letter } => {
                row.iter().chain(letter).flat_map(|it| it.last_indexed()).chain([*of]).max()
            }
            Expr::Binary(_, a, b) => a.last_indexed().max(b.last_indexed()),
        }
    }

    /// `leaf` gives the span of each `Value` and `Item`.
    pub fn span(&self, leaf: &impl Fn(&Expr) -> Span) -> Span {
        match self {
            Expr::Number(number) => Span::of(*number),
            Expr::Binary(operator, a, b) => operator.span(a.span(leaf), b.span(leaf)),
            _ => leaf(self),
        }
    }
}

impl Default for Span {
    fn default() -> Span {
        Span::ALL
    }
}

impl Span {
    pub const ALL: Span = Span { low: i128::MIN, high: i128::MAX };

    pub fn of(value: i128) -> Span {
        Span { low: value, high: value }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn within(self, other: Span) -> Span {
        Span { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn width(self) -> u128 {
        self.high.abs_diff(self.low)
    }

    /// The value this far above its low end, or else its high end.
    pub fn at(self, offset: u128) -> i128 {
        self.low.saturating_add_unsigned(offset).min(self.high)
    }

    pub fn plus(self, other: Span) -> Span {
        Operator::Add.span(self, other)
    }

    pub fn times(self, other: Span) -> Span {
        Operator::Multiply.span(self, other)
    }

    /// Without the values at either end that `may_hold` rules out. `None` if it rules out all.
    pub fn trimmed(self, may_hold: impl Fn(Span) -> bool) -> Option<Span> {
        if self.is_empty() || !may_hold(self) {
            return None;
        }
        let high =
            self.at(furthest(self.width(), |cut| may_hold(Span { low: self.at(cut), ..self })));
        let below = |cut| high.saturating_sub_unsigned(cut);
        let room = high.abs_diff(self.low);
        let low = below(furthest(room, |cut| may_hold(Span { high: below(cut), ..self })));
        Some(Span { low, high })
    }
}

/// The largest number up to `most` for which `holds`, given that it does for all smaller ones.
/// It is quick where that is `most`, or small.
pub fn furthest(most: u128, holds: impl Fn(u128) -> bool) -> u128 {
    if holds(most) {
        return most;
    }
    let (mut good, mut bad) = (0, most);
    while bad - good > 1 {
        let next = good.midpoint(bad).min(good.saturating_mul(4).max(1));
        if holds(next) { good = next } else { bad = next }
    }
    good
}
