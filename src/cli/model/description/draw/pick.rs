//! Choosing among the values that are allowed: small ones by chance, large ones by a shape.

use super::super::expr::Span;
use super::super::{Description, Id, Property, Variable};
use anyhow::Result;
use ojkit::generate::Gen;

/// How far above its minimum a size goes in one small input.
const SIZE_CAPS: [u128; 6] = [2, 3, 4, 5, 7, 10];
const MOST_SMALL_TESTS: u128 = 2;
const MILD: [Spread; 5] =
    [Spread::Near(1), Spread::Near(2), Spread::Near(4), Spread::Near(9), Spread::Near(40)];
const WILD: [Spread; 2] = [Spread::Ends, Spread::Whole];
/// After this many dead ends, the sizes of a large input are left to chance too.
const FAILURES_FOR_SIZES: u32 = 4;

#[derive(Clone, Copy)]
pub enum Style {
    /// For a brute force. Some have huge values, unless `has_small_values`.
    Small {
        has_small_values: bool,
    },
    Large(Shape),
}

/// The values of an input whose sizes are the largest.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A tree is a path.
    Highest,
    /// A tree is a star.
    Lowest,
    Random,
    /// All in the middle of their range. A tree is binary.
    Equal,
    /// Of two sizes that share a bound, the first takes it all. A tree is a path.
    Rising,
    Falling,
    /// Lowest and highest in turn.
    Zigzag,
    /// This variable is lowest and the other lists are highest, or the reverse, as a gain and a cost.
    LastLowest(Id),
    LastHighest(Id),
    /// As many tests as there may be, where the others have few long ones.
    ManyTests,
}

#[derive(Clone, Copy)]
enum Spread {
    /// Within this distance of zero, or of the allowed value next to it.
    Near(i128),
    Ends,
    Whole,
}

/// A line of the description, and the variable that is drawn for.
type Site = (usize, Id);

/// The draws for one variable that a plan of `--slow` steers apart.
#[derive(Clone, Copy)]
enum Purpose {
    Value,
    Node,
    Parent,
    Flip,
    Again,
}

pub struct Picker {
    style: Style,
    /// Dead ends since the turns that are being drawn began.
    pub failures: u32,
    size_cap: u128,
    spread: Spread,
    /// For large inputs, whose draws nobody shrinks.
    random: fastrand::Rng,
}

impl Description {
    /// Those that can differ for this description, with their names.
    pub fn shapes(&self) -> Vec<(Shape, &'static str)> {
        let has_graph = self.series.iter().any(|it| matches!(it.property, Property::Graph(_)));
        let name = |plain, of_graph| if has_graph { of_graph } else { plain };
        let mut all = vec![
            (Shape::Highest, name("highest", "highest-path")),
            (Shape::Lowest, name("lowest", "lowest-star")),
            (Shape::Random, "random"),
            (Shape::Equal, "equal"),
            (Shape::Rising, name("rising", "rising-path")),
            (Shape::Falling, name("falling", "falling-path")),
            (Shape::Zigzag, "zigzag"),
        ];
        let is_amount = |it: &Variable| !(it.is_size || it.is_position || it.is_text());
        let amounts =
            Vec::from_iter((0..self.variables.len()).filter(|&id| is_amount(&self.variables[id])));
        if let [_, .., last] = amounts[..] {
            all.extend([
                (Shape::LastLowest(last), "high-low"),
                (Shape::LastHighest(last), "low-high"),
            ]);
        }
        let shares_a_sum = |&at: &usize| self.loops[at].holds_sizes;
        if self.sums.iter().any(|sum| sum.loops.iter().any(shares_a_sum)) {
            all.push((Shape::ManyTests, "many-tests"));
        }
        all
    }

    /// From seed 1 on, the shapes come in turn.
    pub fn draw_large(&self, seed: u64) -> Result<String> {
        let shapes = self.shapes();
        let (shape, _) = shapes[(seed.wrapping_sub(1) % shapes.len() as u64) as usize];
        self.draw(&mut Gen::new(seed), Style::Large(shape))
    }
}

impl Picker {
    pub fn new(g: &mut Gen, style: Style) -> Picker {
        let seed = if let Style::Large(_) = style { g.range(0..=u64::MAX / 2) } else { 0 };
        let random = fastrand::Rng::with_seed(seed);
        Picker { style, failures: 0, size_cap: u128::MAX, spread: Spread::Whole, random }
    }

    pub fn start_over(&mut self, g: &mut Gen) {
        if let (Style::Small { has_small_values }, false) = (self.style, g.wants_large()) {
            self.size_cap = g.choose(&SIZE_CAPS);
            let wild = if has_small_values { &[][..] } else { &WILD };
            self.spread = g.choose(&[&MILD, wild].concat());
        }
    }

    pub fn is_recorded(&self) -> bool {
        matches!(self.style, Style::Small { .. })
    }

    /// What led to a dead end is left to chance the next time.
    fn shape(&self) -> Option<Shape> {
        let Style::Large(shape) = self.style else { return None };
        Some(if self.failures > 0 { Shape::Random } else { shape })
    }

    pub fn shape_for_sizes(&self) -> Option<Shape> {
        let Style::Large(shape) = self.style else { return None };
        (self.failures < FAILURES_FOR_SIZES).then_some(shape)
    }

    pub fn shapes_trees(&self) -> bool {
        !matches!(self.style, Style::Small { .. } | Style::Large(Shape::Random | Shape::ManyTests))
    }

    fn at<'g>(&self, g: &'g mut Gen, (line, id): Site, purpose: Purpose) -> &'g mut Gen {
        let purpose = if self.failures > 0 { Purpose::Again } else { purpose };
        g.at(line as u32, (id as u32 + 1) * 10 + purpose as u32)
    }

    fn any(&mut self, g: &mut Gen, site: Site, purpose: Purpose, span: Span) -> i128 {
        if !self.is_recorded() {
            return self.random.i128(span.low..=span.high);
        }
        let g = self.at(g, site, purpose);
        if span.width() <= u64::MAX.into() {
            return g.range(span.low..=span.high);
        }
        span.at(((span.width() >> 63) + 1).saturating_mul(g.range(0..=1u64 << 63).into()))
    }

    pub fn size(&mut self, g: &mut Gen, site: Site, room: Span, counts_tests: bool) -> i128 {
        if g.wants_large() {
            let width = room.width().min(u32::MAX.into()) as usize;
            let least = usize::try_from(room.low).unwrap_or(0).min(usize::MAX - width);
            let size = self.at(g, site, Purpose::Value).size(least..=least + width);
            return room.at((size - least) as u128);
        }
        let is_few = counts_tests && self.is_recorded();
        let cap = if is_few { MOST_SMALL_TESTS } else { self.size_cap };
        self.any(g, site, Purpose::Value, Span { high: room.at(cap), ..room })
    }

    /// Their number is not stated, so only a single case is sure to be valid at any size.
    pub fn cases(&mut self, g: &mut Gen, line: usize) -> i128 {
        if !self.is_recorded() || g.wants_large() {
            return 1;
        }
        self.any(g, (line, 0), Purpose::Node, Span { low: 1, high: 1 + MOST_SMALL_TESTS as i128 })
    }

    /// `turn` is its place in its list and that one's length; a single value has none.
    pub fn value(
        &mut self,
        g: &mut Gen,
        site: Site,
        span: Span,
        turn: Option<(usize, usize)>,
        places: u32,
    ) -> i128 {
        let part = |(turn, turns): (usize, usize)| {
            let (width, parts) = (span.width(), turns.saturating_sub(1).max(1) as u128);
            match width.checked_add(1).and_then(|values| values.checked_mul(turn as u128)) {
                Some(scaled) if width < parts => scaled / turns as u128,
                _ => width / parts * turn as u128 + width % parts * turn as u128 / parts,
            }
        };
        match (self.shape(), turn) {
            (None, _) => self.small_value(g, site, span, places),
            (Some(Shape::Highest), _) | (Some(Shape::Rising | Shape::Zigzag), None) => span.high,
            (Some(Shape::Lowest), _) | (Some(Shape::Falling), None) => span.low,
            (Some(Shape::LastLowest(last)), _) if site.1 == last => span.low,
            (Some(Shape::LastHighest(last)), Some(_)) if site.1 != last => span.low,
            (Some(Shape::LastLowest(_) | Shape::LastHighest(_)), _) => span.high,
            (Some(Shape::Equal), _) => span.at(span.width().div_ceil(2)),
            (Some(Shape::Rising), Some(turn)) => span.at(part(turn)),
            (Some(Shape::Falling), Some(turn)) => span.at(span.width().saturating_sub(part(turn))),
            (Some(Shape::Zigzag), Some((turn, _))) if (turn + site.1).is_multiple_of(2) => {
                span.high
            }
            (Some(Shape::Zigzag), Some(_)) => span.low,
            (Some(Shape::Random | Shape::ManyTests), _) => self.any(g, site, Purpose::Value, span),
        }
    }

    fn small_value(&mut self, g: &mut Gen, site: Site, span: Span, places: u32) -> i128 {
        let middle = 0.clamp(span.low, span.high);
        match self.spread {
            Spread::Near(distance) => {
                // Decimals go in halves, and each dead end widens the choice.
                let step = (10i128.pow(places) / 2).max(1);
                let distance = distance << self.failures.min(20);
                let reach =
                    |end: i128| (end.saturating_sub(middle) / step).clamp(-distance, distance);
                let steps = Span { low: reach(span.low), high: reach(span.high) };
                if steps.width() == 0 {
                    return self.any(g, site, Purpose::Value, span);
                }
                middle + step * self.any(g, site, Purpose::Value, steps)
            }
            Spread::Ends => {
                let ends =
                    [span.low, span.high, span.at(1), span.at(span.width().max(1) - 1), middle];
                ends[self.any(g, site, Purpose::Value, Span { low: 0, high: 4 }) as usize]
            }
            Spread::Whole => self.any(g, site, Purpose::Value, span),
        }
    }

    /// For a sorted list of a large input: a step that is `usual` on average, so that the values
    /// spread over their range.
    pub fn step(&mut self, usual: u128) -> Option<u128> {
        let is_flat = matches!(self.shape()?, Shape::Highest | Shape::Lowest | Shape::Equal);
        (!is_flat).then(|| self.random.u128(0..=usual.saturating_mul(2)))
    }

    /// One kind of query alone would test little, so they are mixed, or come one after the other.
    pub fn branch(
        &mut self,
        g: &mut Gen,
        line: usize,
        count: usize,
        turn: Option<(usize, usize)>,
    ) -> usize {
        match (self.shape(), turn) {
            (Some(Shape::Rising), Some((turn, turns))) => turn * count / turns,
            (Some(Shape::Falling), Some((turn, turns))) => count - 1 - turn * count / turns,
            _ => self.any(g, (line, 0), Purpose::Node, Span { low: 0, high: count as i128 - 1 })
                as usize,
        }
    }

    /// The name of a tree's next node; one that is taken gives way to the nearest free one.
    pub fn node(&mut self, g: &mut Gen, site: Site, all: Span) -> i128 {
        match self.shape() {
            Some(Shape::Highest | Shape::Lowest | Shape::Equal | Shape::Rising) => all.low,
            Some(Shape::Falling) => all.high,
            _ => self.any(g, site, Purpose::Node, all),
        }
    }

    /// Among the nodes from 0 to `last`, in the order of joining.
    pub fn parent(&mut self, g: &mut Gen, site: Site, last: usize) -> usize {
        match self.shape() {
            Some(Shape::Highest | Shape::Rising | Shape::Falling) => last,
            Some(Shape::Lowest) => 0,
            Some(Shape::Equal) => last / 2,
            // A path with a leaf at each node.
            Some(Shape::Zigzag) => last - last % 2,
            _ => self.any(g, site, Purpose::Parent, Span { low: 0, high: last as i128 }) as usize,
        }
    }

    /// Whether an edge names the child first.
    pub fn flips(&mut self, g: &mut Gen, site: Site) -> bool {
        match self.shape() {
            Some(Shape::Rising) => true,
            Some(Shape::Highest | Shape::Lowest | Shape::Equal | Shape::Falling) => false,
            _ => self.any(g, site, Purpose::Flip, Span { low: 0, high: 1 }) == 1,
        }
    }
}
