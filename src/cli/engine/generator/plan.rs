//! A plan tells a generator on our library which shape the draws at each call of its source take.
//! `src/generate/plan.rs` is the side that follows it.

use super::GeneratorCall;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Random,
    /// This far through the range, from 0 to 1.
    At(f64),
    /// Any of this many values at one end of the range.
    Lowest(u64),
    Highest(u64),
    /// Through the whole range, and again after this many draws.
    Rising(u64),
    Falling(u64),
    Peak(u64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub seed: u64,
    shapes: BTreeMap<String, Shape>,
}

/// The draws that one place of the generator's source made for one input.
#[derive(Clone)]
pub struct Call {
    /// `LINE:COLUMN`; inside a list or grid, after that one's `LINE:COLUMN/`.
    pub name: String,
    pub draws: u64,
    /// The widest of their ranges, less one.
    pub bound: u64,
}

impl Call {
    pub fn parse_all(text: &str) -> Option<Vec<Call>> {
        let parse = |line: &str| {
            let mut words = line.split(' ');
            let name = words.next()?.into();
            Some(Call {
                name,
                draws: words.next()?.parse().ok()?,
                bound: words.next()?.parse().ok()?,
            })
        };
        text.lines().map(parse).collect()
    }
}

impl Plan {
    pub fn random(seed: u64) -> Plan {
        Plan { seed, shapes: BTreeMap::new() }
    }

    pub fn shape(&self, call: &Call) -> Shape {
        self.shapes.get(&call.name).copied().unwrap_or(Shape::Random)
    }

    pub fn with(mut self, call: &Call, shape: Shape) -> Plan {
        match shape {
            Shape::Random => self.shapes.remove(&call.name),
            _ => self.shapes.insert(call.name.clone(), shape),
        };
        self
    }

    pub fn with_each(self, calls: &[Call], shape: impl Fn(&Call) -> Shape) -> Plan {
        calls.iter().fold(self, |plan, call| plan.with(call, shape(call)))
    }

    pub fn generator_call(&self) -> GeneratorCall {
        let mut text = String::new();
        for (call, shape) in &self.shapes {
            text += &match shape {
                Shape::Random => continue,
                Shape::At(fraction) => format!("{call} at {fraction}\n"),
                Shape::Lowest(count) => format!("{call} lowest {count}\n"),
                Shape::Highest(count) => format!("{call} highest {count}\n"),
                Shape::Rising(period) => format!("{call} rising {period}\n"),
                Shape::Falling(period) => format!("{call} falling {period}\n"),
                Shape::Peak(period) => format!("{call} peak {period}\n"),
            };
        }
        GeneratorCall { seed: self.seed, variables: vec![("OJKIT_PLAN", text)] }
    }

    /// Such as "rising on line 12". `None` if the call is left to chance.
    pub fn describe(&self, call: &Call) -> Option<String> {
        let in_runs = |word: &str, period: u64| match period < call.draws {
            true => format!("{word} in runs of {period}"),
            false => word.into(),
        };
        let words = match self.shape(call) {
            Shape::Random => return None,
            Shape::Lowest(1) => "all lowest".into(),
            Shape::Highest(1) => "all highest".into(),
            Shape::At(fraction) => format!("all at {:.0}% of their range", fraction * 100.0),
            Shape::Lowest(count) => format!("among the {count} lowest"),
            Shape::Highest(count) => format!("among the {count} highest"),
            Shape::Rising(period) => in_runs("rising", period),
            Shape::Falling(period) => in_runs("falling", period),
            Shape::Peak(period) => in_runs("rising and falling", period),
        };
        Some(format!("{words} on line {}", call.name.split(':').next()?))
    }
}
