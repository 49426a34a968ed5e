//! The plans to try: first the known extremes, then small edits to the slowest so far.

use super::plan::{Call, Plan, Shape};
use super::survey::Layout;
use ojkit::generate::Gen;

/// For a tree's parents, all lowest is a star and all highest is a path. For a permutation, all
/// lowest is the sorted one.
const EXTREMES: [fn(&Call) -> Shape; 8] = [
    |_| Shape::Random,
    |_| Shape::Lowest(1),
    |_| Shape::Highest(1),
    |call| Shape::Rising(call.draws),
    |call| Shape::Falling(call.draws),
    |_| Shape::Lowest(2),
    |_| Shape::Rising(2),
    |call| Shape::Peak(call.draws),
];

/// The names of the first of those.
const NAMES: [&str; 5] = ["random", "lowest", "highest", "rising", "falling"];

/// The few that are worth trying on every solution, with their names.
pub fn handful(layout: &Layout) -> Vec<(String, Plan)> {
    let Layout { largest, sizes, lists, singles } = layout;
    let [low, high] =
        [Shape::Lowest(1), Shape::Highest(1)].map(|it| largest.clone().with_each(singles, |_| it));
    let mut plans = Vec::new();
    for (name, shape) in NAMES.into_iter().zip(EXTREMES) {
        plans.push((name.into(), high.clone().with_each(lists, shape)));
    }
    plans.push(("all-lowest".into(), low.with_each(lists, |_| Shape::Lowest(1))));
    for (size, number) in sizes.iter().zip(1..=3).filter(|_| sizes.len() > 1) {
        let alone = only_large(layout, &high, size).with_each(lists, |_| Shape::Highest(1));
        plans.push((format!("one-size-{number}"), alone));
    }
    plans
}

/// One long test in place of many, or a grid of one row.
fn only_large(layout: &Layout, plan: &Plan, size: &Call) -> Plan {
    plan.clone().with_each(&layout.sizes, |_| Shape::At(0.0)).with(size, Shape::At(1.0))
}

pub fn extremes(layout: &Layout) -> Vec<Plan> {
    let Layout { largest, sizes, lists, singles } = layout;
    let with_singles = |shape| largest.clone().with_each(singles, |_| shape);
    let high = with_singles(Shape::Highest(1));
    let mut starts = vec![high.clone(), with_singles(Shape::Lowest(1)), largest.clone()];
    starts.extend(sizes.iter().map(|size| only_large(layout, &high, size)));
    let mut plans = Vec::new();
    let mut add = |plan: Plan| {
        if !plans.contains(&plan) {
            plans.push(plan);
        }
    };
    for start in starts {
        for shape in EXTREMES {
            add(start.clone().with_each(lists, shape));
        }
    }
    for list in lists {
        for shape in EXTREMES {
            add(high.clone().with(list, shape(list)));
        }
    }
    plans
}

pub fn edited(layout: &Layout, mut plan: Plan, seed: u64) -> Plan {
    let mut g = Gen::new(seed);
    // Lists count twice, since their shapes matter most.
    let calls: Vec<_> = [&layout.lists, &layout.lists, &layout.singles, &layout.sizes]
        .into_iter()
        .flatten()
        .collect();
    if g.chance(0.3) {
        plan.seed = seed;
    }
    for _ in 0..g.range(1..=2) {
        let call = g.choose(&calls);
        let fraction = Shape::At(g.range(0..=1000) as f64 / 1000.0);
        let shape = if layout.sizes.iter().any(|size| size.name == call.name) {
            g.choose(&[Shape::At(1.0), Shape::At(0.0), fraction])
        } else if g.chance(0.5) {
            g.choose(&EXTREMES)(call)
        } else {
            let values = any_magnitude(&mut g, call.bound);
            let period = any_magnitude(&mut g, call.draws);
            let few = [Shape::Lowest(values), Shape::Highest(values), fraction];
            let runs = [Shape::Rising(period), Shape::Falling(period), Shape::Peak(period)];
            g.choose(&[few, runs].concat())
        };
        plan = plan.with(call, shape);
    }
    plan
}

/// From 1 to `most`, with each number of digits about as likely as another.
fn any_magnitude(g: &mut Gen, most: u64) -> u64 {
    let limit = most.max(1) >> g.range(0..=most.max(1).ilog2());
    g.range(limit.div_ceil(2)..=limit)
}
