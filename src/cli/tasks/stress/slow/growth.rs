//! How the time grows with the size, for inputs of one shape.

use crate::engine::generator::plan::{Call, Plan, Shape};
use crate::engine::generator::survey::Layout;
use std::time::Duration;

/// The smallest input has its sizes halved this many times.
const HALVINGS: i32 = 10;
/// A time this close to that of the smallest input is mostly noise.
const NOISE: Duration = Duration::from_millis(3);

#[derive(Default)]
pub struct Growth {
    /// From small to large.
    pub points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub struct Point {
    pub bytes: u64,
    pub cpu: Duration,
    /// `false` if it was stopped, and would have taken longer.
    pub finished: bool,
}

impl Growth {
    /// The power of the size that the time follows, between the largest inputs that finished.
    pub fn exponent(&self) -> Option<f64> {
        let start_up = self.points.iter().map(|point| point.cpu).min()?;
        let is_clear = |point: &&Point| point.finished && point.cpu > start_up + NOISE;
        let clear: Vec<_> = self.points.iter().filter(is_clear).collect();
        let (small, large) = (clear.get(clear.len().saturating_sub(4))?, clear.last()?);
        let size_ratio = large.bytes as f64 / small.bytes as f64;
        let time_ratio = (large.cpu - start_up).div_duration_f64(small.cpu - start_up);
        (size_ratio >= 1.5).then(|| time_ratio.ln() / size_ratio.ln())
    }
}

/// `plan` at smaller sizes, from the smallest up to half.
pub fn smaller_plans(layout: &Layout, plan: &Plan) -> Vec<Plan> {
    // A count of tests beside a length stays as it is.
    let Some(widest) = layout.sizes.iter().map(|size| size.bound).max() else { return Vec::new() };
    let scaled = |call: &Call, factor: f64, is_size: bool| {
        let shorter = |period: u64| match period < call.draws {
            true => period,
            false => (period as f64 * factor).ceil() as u64,
        };
        match plan.shape(call) {
            Shape::At(part) if is_size && call.bound >= widest / 100 => Shape::At(part * factor),
            Shape::Rising(period) => Shape::Rising(shorter(period)),
            Shape::Falling(period) => Shape::Falling(shorter(period)),
            Shape::Peak(period) => Shape::Peak(shorter(period)),
            other => other,
        }
    };
    let mut plans = Vec::new();
    for halvings in (1..=HALVINGS).rev() {
        let factor = 0.5f64.powi(halvings);
        let smaller = plan.clone().with_each(&layout.sizes, |call| scaled(call, factor, true));
        plans.push(smaller.with_each(&layout.lists, |call| scaled(call, factor, false)));
    }
    plans
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exponent(milliseconds: &[u64], last_finished: bool) -> Option<String> {
        let point = |(at, &time): (usize, &u64)| Point {
            bytes: 1000 << at,
            cpu: Duration::from_millis(time),
            finished: last_finished || at + 1 < milliseconds.len(),
        };
        let growth = Growth { points: milliseconds.iter().enumerate().map(point).collect() };
        growth.exponent().map(|power| format!("{power:.1}"))
    }

    #[test]
    fn the_exponent_leaves_out_start_up_noise_and_a_run_that_was_stopped() {
        assert_eq!(exponent(&[50, 51, 60, 90, 210], true).unwrap(), "2.0");
        assert_eq!(exponent(&[1, 11, 21, 41, 42], false).unwrap(), "1.0");
        assert_eq!(exponent(&[1, 2, 1, 3, 9], true), None);
        assert_eq!(exponent(&[], true), None);
    }
}
