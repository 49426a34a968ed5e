//! The recorded sequence, and single values drawn from it.

use super::plan::{self, Place, Plan};
use std::convert::{TryFrom, TryInto};
use std::ops::RangeInclusive;

/// One decision: a number from 0, the simplest, to `bound`.
pub(super) struct Choice {
    pub picked: u64,
    pub bound: u64,
    /// The value that the generator saw, by which the shrinker recognises a length.
    pub meaning: i128,
}

/// The choices behind a grid's cells, row by row. A list is a grid of width 1.
pub(super) struct Table {
    pub width: usize,
    /// Cell `i` made the choices from `edges[i]` up to `edges[i + 1]`.
    pub edges: Vec<usize>,
}

/// The source of a generator's random decisions.
///
/// ```
/// let die = ojkit::generate::Gen::new(1).range(1..=6);
/// assert!((1..=6).contains(&die));
/// ```
pub struct Gen {
    state: u64,
    /// How far above its minimum a size may go in this input.
    size_cap: u64,
    pub(super) replay: Option<Vec<u64>>,
    pub(super) plan: Option<Plan>,
    /// Where the innermost list or grid that is being filled was asked for.
    pub(super) open_table: Option<Place>,
    /// What the next draw or list is known by, in place of its line and column in the source.
    next_place: Option<Place>,
    pub(super) choices: Vec<Choice>,
    pub(super) tables: Vec<Table>,
}

impl Gen {
    /// The same seed gives the same decisions on every machine.
    ///
    /// ```
    /// use ojkit::generate::Gen;
    /// assert_eq!(Gen::new(3).range(0..=u64::MAX), Gen::new(3).range(0..=u64::MAX));
    /// ```
    pub fn new(seed: u64) -> Gen {
        let mut made = Gen {
            state: seed,
            size_cap: 0,
            replay: None,
            plan: None,
            open_table: None,
            next_place: None,
            choices: Vec::new(),
            tables: Vec::new(),
        };
        made.size_cap = [2, 3, 4, 6, 10, 30, 300, u64::MAX][made.up_to(7) as usize];
        made
    }

    /// An integer in `range`, with a slight taste for both ends. It shrinks toward zero.
    /// Panics if the range is empty or holds more than 2^64 values.
    ///
    /// ```
    /// let value: i64 = ojkit::generate::Gen::new(1).range(-5..=5);
    /// assert!(value.abs() <= 5);
    /// ```
    #[track_caller]
    pub fn range<T>(&mut self, range: RangeInclusive<T>) -> T
    where
        T: Copy + TryInto<i128> + TryFrom<i128>,
    {
        let wide = |end: &T| (*end).try_into().ok().expect("the range is too wide");
        let (low, high): (i128, i128) = (wide(range.start()), wide(range.end()));
        assert!(low <= high, "the range is empty");
        let bound = high.checked_sub(low).and_then(|n| u64::try_from(n).ok());
        let bound = bound.expect("the range is too wide");
        // Choices count up from the simplest value to `high`, then down from it to `low`.
        let simplest = 0.clamp(low, high);
        let above = (high - simplest) as u64;
        let meaning = |picked: u64| match picked.checked_sub(above) {
            Some(below) if below > 0 => simplest - below as i128,
            _ => simplest + picked as i128,
        };
        let fresh = match self.up_to(63) {
            0 => 0,
            1 => above,
            2 => bound,
            _ => self.up_to(bound),
        };
        let fresh = match self.planned(bound).map(|offset| low + offset as i128) {
            Some(value) if value >= simplest => (value - simplest) as u64,
            Some(value) => above + (simplest - value) as u64,
            None => fresh,
        };
        let value = T::try_from(self.record(fresh, bound, meaning));
        value.ok().expect("a value between two Ts is a T")
    }

    /// A length or count in `range`. Most inputs get small sizes, which are quick to run and
    /// find most bugs; one in eight may use the whole range.
    ///
    /// ```
    /// assert!(ojkit::generate::Gen::new(1).size(2..=100) >= 2);
    /// ```
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        assert!(!range.is_empty(), "the range is empty");
        let bound = (range.end() - range.start()) as u64;
        let most = bound.min(self.size_cap);
        let fresh = if self.up_to(7) == 0 { most } else { self.up_to(most) };
        let fresh = self.planned(bound).unwrap_or(fresh);
        self.record(fresh, bound, |picked| *range.start() as i128 + picked as i128) as usize
    }

    /// Whether this is `ojkit test --large` or `ojkit stress --slow`. There no reference runs, so
    /// sizes may be as large as the statement allows.
    ///
    /// ```
    /// let mut g = ojkit::generate::Gen::new(1);
    /// let most = if g.wants_large() { 200_000 } else { 100 };
    /// assert!(g.size(1..=most) <= 100);
    /// ```
    pub fn wants_large(&self) -> bool {
        self.plan.is_some()
    }

    /// True with the given probability. It shrinks to false.
    ///
    /// ```
    /// assert!(ojkit::generate::Gen::new(1).chance(1.0));
    /// ```
    #[track_caller]
    pub fn chance(&mut self, probability: f64) -> bool {
        let fresh = ((self.next() >> 11) as f64) < probability * (1u64 << 53) as f64;
        let fresh = self.planned(1).unwrap_or(fresh as u64);
        let picked = self.record(fresh, 1, i128::from) == 1;
        // A certain outcome stays certain, whatever the shrinker tries.
        probability >= 1.0 || (probability > 0.0 && picked)
    }

    /// One of `options`. It shrinks toward the first. Panics if there are none.
    ///
    /// ```
    /// assert_eq!(ojkit::generate::Gen::new(1).choose(&["add", "sub"]).len(), 3);
    /// ```
    #[track_caller]
    pub fn choose<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to choose from");
        options[self.range(0..=options.len() - 1)].clone()
    }

    /// For the tool's own generator, whose draws all come from a few lines of its source.
    #[doc(hidden)]
    pub fn at(&mut self, line: u32, column: u32) -> &mut Gen {
        self.next_place = Some((line, column));
        self
    }

    #[track_caller]
    pub(super) fn place(&mut self) -> Place {
        self.next_place.take().unwrap_or(plan::caller())
    }

    /// What the plan, if there is one, wants of this draw: an offset from the range's low end.
    #[track_caller]
    #[inline]
    fn planned(&mut self, bound: u64) -> Option<u64> {
        // Without a plan no number is used up, so each seed keeps its sequence.
        self.plan.as_ref()?;
        let (places, noise) = ((self.open_table, self.place()), self.next());
        self.plan.as_mut()?.steer(places, bound, noise)
    }

    #[inline]
    fn record(&mut self, fresh: u64, bound: u64, meaning: impl Fn(u64) -> i128) -> i128 {
        let picked = match &self.replay {
            Some(replay) => replay.get(self.choices.len()).map_or(0, |&n| n.min(bound)),
            None => fresh,
        };
        let meaning = meaning(picked);
        self.choices.push(Choice { picked, bound, meaning });
        meaning
    }

    #[inline]
    fn up_to(&mut self, bound: u64) -> u64 {
        ((self.next() as u128 * (bound as u128 + 1)) >> 64) as u64
    }

    /// SplitMix64.
    #[inline]
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ (bits >> 31)
    }
}
