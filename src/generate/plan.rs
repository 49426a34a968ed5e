//! Steering a generator toward large and extreme inputs, for `ojkit stress --slow`.
//!
//! A *call* is one place in the generator's source that draws. A plan gives some calls a
//! shape, such as "all lowest" or "rising". Each draw stays in its range, so the input is valid.

use std::panic::Location;

/// A generator that draws until it has different values would never end on "all lowest".
const MAX_DRAWS: u64 = 10_000_000;
/// A call's first draws can have shapes of their own, as `CALL#0` and so on. That tells a length
/// from the values after it when one helper function draws them all.
const FIRST_DRAWS: usize = 3;

/// A line and a column.
pub(super) type Place = (u32, u32);

#[track_caller]
pub(super) fn caller() -> Place {
    let location = Location::caller();
    (location.line(), location.column())
}

#[derive(Clone, Copy)]
enum Shape {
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

struct Call {
    /// That of the list or grid being filled, and that of the draw.
    places: (Option<Place>, Place),
    name: String,
    shape: Option<Shape>,
    first_shapes: [Option<Shape>; FIRST_DRAWS],
    draws: u64,
    widest_bound: u64,
}

pub(super) struct Plan {
    shapes: Vec<(String, Shape)>,
    calls: Vec<Call>,
    draws: u64,
}

impl Plan {
    /// From lines `CALL SHAPE NUMBER`.
    pub fn parse(text: &str) -> Option<Plan> {
        let mut shapes = Vec::new();
        for line in text.lines() {
            let mut words = line.split(' ');
            let (call, shape, number) = (words.next()?, words.next()?, words.next()?);
            let count = || number.parse().ok().filter(|&count: &u64| count > 0);
            let shape = match shape {
                "at" => Shape::At(number.parse().ok()?),
                "lowest" => Shape::Lowest(count()?),
                "highest" => Shape::Highest(count()?),
                "rising" => Shape::Rising(count()?),
                "falling" => Shape::Falling(count()?),
                "peak" => Shape::Peak(count()?),
                _ => return None,
            };
            shapes.push((call.to_string(), shape));
        }
        Some(Plan { shapes, calls: Vec::new(), draws: 0 })
    }

    /// How far above the low end of its range this draw lies, from 0 to `bound`. `None` leaves it
    /// to chance.
    pub fn steer(&mut self, places: (Option<Place>, Place), bound: u64, noise: u64) -> Option<u64> {
        self.draws += 1;
        assert!(self.draws <= MAX_DRAWS, "this input takes over {} draws", MAX_DRAWS);
        let call = self.call(places);
        let number = call.draws;
        call.draws += 1;
        call.widest_bound = call.widest_bound.max(bound);
        let own_shape = call.first_shapes.get(number as usize).copied().flatten();
        let part = |fraction: f64| ((bound as f64 * fraction).round() as u64).min(bound);
        let progress = |period: u64| (number % period) as f64 / (period - 1).max(1) as f64;
        let among = |count: u64| noise % count.min(bound.saturating_add(1));
        Some(match own_shape.or(call.shape)? {
            Shape::At(fraction) => part(fraction),
            Shape::Lowest(count) => among(count),
            Shape::Highest(count) => bound - among(count),
            Shape::Rising(period) => part(progress(period)),
            Shape::Falling(period) => part(1.0 - progress(period)),
            Shape::Peak(period) => part(1.0 - (2.0 * progress(period) - 1.0).abs()),
        })
    }

    fn call(&mut self, places: (Option<Place>, Place)) -> &mut Call {
        if let Some(known) = self.calls.iter().position(|call| call.places == places) {
            return &mut self.calls[known];
        }
        let (table, (line, column)) = places;
        let table = table.map_or(String::new(), |(line, column)| format!("{}:{}/", line, column));
        let name = format!("{}{}:{}", table, line, column);
        let shape_of = |name: &str| {
            self.shapes.iter().find(|(planned, _)| planned == name).map(|&(_, shape)| shape)
        };
        let shape = shape_of(&name);
        let first_shapes = std::array::from_fn(|number| shape_of(&format!("{}#{}", name, number)));
        self.calls.push(Call { places, name, shape, first_shapes, draws: 0, widest_bound: 0 });
        self.calls.last_mut().expect("a call was just added")
    }

    /// A line `CALL DRAWS BOUND` for each call that was reached.
    pub fn calls(&self) -> String {
        let line = |call: &Call| format!("{} {} {}\n", call.name, call.draws, call.widest_bound);
        self.calls.iter().map(line).collect()
    }
}
