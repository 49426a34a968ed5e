//! The values that a variable may take now, so that the later ones are not left without any.

use super::super::expr::{Expr, Span, furthest};
use super::super::{Description, Id, Property, Sum};
use super::{Drawer, Shape};

/// What stands in for a bound that the description lacks.
const OPEN_SIZE: i128 = 1000;
const OPEN_VALUE: i128 = 1_000_000_000;

/// A guess at the rest of the input.
#[derive(Clone, Copy)]
struct Outlook {
    /// The variables before it have their values, and those after it have none.
    current: Id,
    /// What that one is tried with.
    span: Span,
    /// Later sizes are to reach this, or else their own largest value.
    least_size: i128,
}

impl Description {
    /// Whether it is the number of turns of a loop whose turns have sizes of their own.
    pub(super) fn counts_tests(&self, id: Id) -> bool {
        self.loops.iter().any(|it| it.holds_sizes && it.count == Some(Expr::Value(id)))
    }
}

impl Drawer<'_> {
    pub(super) fn room(&self, id: Id) -> Option<Span> {
        let variable = &self.description.variables[id];
        let mut outlook = Outlook { current: id, span: self.in_order(id), least_size: i128::MIN };
        let own = self.cut_by(&variable.checks, outlook);
        if own.is_empty() {
            return None;
        }
        outlook.span = self.closed(id, own);
        if variable.limits.is_empty() && variable.budgets.is_empty() {
            return Some(outlook.span);
        }
        let roomy = self.cut_by(&variable.limits, outlook);
        let roomy = roomy.trimmed(|span| self.may_go_on(Outlook { span, ..outlook }));
        // Later loops may have no turn, and then their rules ask for nothing.
        Some(roomy.unwrap_or(outlook.span))
    }

    /// The largest that leaves as much to the sizes after it, as for `H * W <= 1e6`.
    pub(super) fn largest_size(
        &self,
        id: Id,
        room: Span,
        shape: Shape,
        counts_tests: bool,
    ) -> i128 {
        room.at(furthest(room.width(), |offset| {
            let size = room.at(offset);
            let least_size = match shape {
                Shape::ManyTests if counts_tests => i128::MIN,
                _ if counts_tests => i128::MAX,
                Shape::Rising => i128::MIN,
                _ => size,
            };
            let span = Span { low: size, ..room };
            self.may_go_on(Outlook { current: id, span, least_size })
        }))
    }

    /// Its range, as far as it is in order with the values before it and leaves room for the rest.
    fn in_order(&self, id: Id) -> Span {
        let variable = &self.description.variables[id];
        let mut span = variable.range;
        for &at in &variable.series {
            let Property::Sorted { descends, is_strict } = self.description.series[at].property
            else {
                continue;
            };
            let own = self.cut_by(&variable.checks, Outlook { current: id, span, least_size: 0 });
            let (turn, turns) = self.values.turn_of(self.description, id);
            let gap = i128::from(is_strict || variable.series.len() > 1);
            let (kept, previous) = (gap * (turns - turn - 1) as i128, self.previous[at]);
            span = own.within(match descends {
                true => Span {
                    low: own.low.saturating_add(kept),
                    high: previous.map_or(i128::MAX, |it| it.saturating_sub(gap)),
                },
                false => Span {
                    low: previous.map_or(i128::MIN, |it| it.saturating_add(gap)),
                    high: own.high.saturating_sub(kept),
                },
            });
        }
        span
    }

    fn closed(&self, id: Id, mut span: Span) -> Span {
        let variable = &self.description.variables[id];
        let width = if variable.is_size { OPEN_SIZE } else { OPEN_VALUE };
        if variable.is_open[0] {
            span.low =
                span.low.max(if span.high >= 1 { 1 } else { span.high.saturating_sub(width) });
        }
        if variable.is_open[1] {
            span.high = span.high.min(span.low.max(0).saturating_add(width));
        }
        span
    }

    /// By those of `comparisons` that are plain bounds of the current variable.
    fn cut_by(&self, comparisons: &[usize], outlook: Outlook) -> Span {
        let mut span = outlook.span;
        for &at in comparisons {
            let leaf = |leaf: &Expr| self.span_of(leaf, outlook, true);
            span =
                self.description.comparisons[at].cut(outlook.current, span, &leaf).unwrap_or(span);
        }
        span
    }

    fn may_go_on(&self, outlook: Outlook) -> bool {
        let (description, leaf) =
            (self.description, |leaf: &Expr| self.span_of(leaf, outlook, true));
        let variable = &description.variables[outlook.current];
        variable.limits.iter().all(|&at| description.comparisons[at].may_hold(&leaf))
            && variable.budgets.iter().all(|&at| {
                let (sum, total) = (&description.sums[at], self.final_total(at, outlook));
                sum.most.as_ref().is_none_or(|most| total.low <= most.span(&leaf).high)
                    && sum.least.as_ref().is_none_or(|least| total.high >= least.span(&leaf).low)
            })
    }

    /// With `looks_ahead`, a later variable is held to its own bounds, and not just to its range.
    fn span_of(&self, leaf: &Expr, outlook: Outlook, looks_ahead: bool) -> Span {
        let &Expr::Value(id) = leaf else {
            let last = leaf.variables().into_iter().max().max(leaf.last_indexed());
            let known = self.values.get(leaf).filter(|_| last < Some(outlook.current));
            return known.map_or_else(|| self.description.range_of(leaf), Span::of);
        };
        if id <= outlook.current {
            return if id == outlook.current {
                outlook.span
            } else {
                Span::of(self.values.latest[id])
            };
        }
        let variable = &self.description.variables[id];
        let mut span = variable.range;
        for &at in variable.checks.iter().filter(|_| looks_ahead) {
            let leaf = |leaf: &Expr| self.span_of(leaf, outlook, false);
            let cut = self.description.comparisons[at].cut(id, span, &leaf);
            span = cut.filter(|cut| !cut.is_empty()).unwrap_or(span);
        }
        if variable.is_size {
            span.low = outlook.least_size.clamp(span.low, span.high);
        }
        span
    }

    /// What a sum can still come to.
    fn final_total(&self, at: usize, outlook: Outlook) -> Span {
        let sum = &self.description.sums[at];
        let mut rest = sum.term.span(&|leaf| self.span_of(leaf, outlook, true));
        for (depth, &own) in sum.loops.iter().enumerate().rev() {
            rest = match self.values.turns[own] {
                None => self.count_of(own, outlook).times(rest),
                Some((turn, turns)) => {
                    let later = Span::of((turns - turn - 1) as i128);
                    rest.plus(later.times(self.one_more_turn(sum, depth, outlook)))
                }
            };
        }
        let has_begun = self.values.turns[sum.loops[0]].is_some();
        if has_begun { rest.plus(Span::of(self.totals[at])) } else { rest }
    }

    /// What a later turn of the sum's loop at `depth` adds.
    fn one_more_turn(&self, sum: &Sum, depth: usize, outlook: Outlook) -> Span {
        let first = self.description.loops[sum.loops[depth]].first_variable;
        let mut span = self.description.variables[first].range;
        if self.description.variables[first].is_size {
            span.low = outlook.least_size.clamp(span.low, span.high);
        }
        let mut afresh = Outlook { current: first, span, ..outlook };
        let cut = self.cut_by(&self.description.variables[first].checks, afresh);
        afresh.span = if cut.is_empty() { Span::of(cut.high) } else { cut };
        let term = sum.term.span(&|leaf| self.span_of(leaf, afresh, true));
        sum.loops[depth + 1..].iter().fold(term, |all, &at| all.times(self.count_of(at, afresh)))
    }

    fn count_of(&self, at: usize, outlook: Outlook) -> Span {
        let count = self.description.loops[at].count.as_ref();
        let span = count.map(|count| count.span(&|leaf| self.span_of(leaf, outlook, true)));
        span.map_or(Span::of(1), |span| Span { low: span.low.max(0), high: span.high.max(0) })
    }
}
