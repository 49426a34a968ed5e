//! What follows from the rules: each variable's range, which are sizes, and when each rule is due.

use super::expr::{Expr, Operator, Span};
use super::{Comparison, Description, Id, Kind, Property, Relation, Series};
use anyhow::Result;

/// Bounds travel one comparison further in each round.
const ROUNDS: usize = 32;
/// Only what stems from an end of `i128` gets this far without a stated number.
const UNBOUNDED: u128 = 1 << 126;
/// A value above this that bounds a list is a coordinate, and numbers nothing that is stored.
const LARGEST_SIZE: i128 = 10_000_000;

impl Comparison {
    /// The variable after which it is due. `None` if it has to wait for the end of a list.
    pub(super) fn owner(&self) -> Option<Id> {
        let indexed = self.left.last_indexed().max(self.right.last_indexed());
        self.variables().into_iter().max().filter(|&last| Some(last) > indexed)
    }

    /// The other side, if this is a lower bound of `id` alone, and the least gap.
    pub(super) fn as_floor_of(&self, id: Id) -> Option<(&Expr, i128)> {
        let Relation::Below(gap) = self.relation else { return None };
        (self.right == Expr::Value(id)).then_some((&self.left, gap))
    }

    pub(super) fn as_ceiling_of(&self, id: Id) -> Option<(&Expr, i128)> {
        let Relation::Below(gap) = self.relation else { return None };
        (self.left == Expr::Value(id)).then_some((&self.right, gap))
    }

    /// What it leaves of `span`, if it is a plain bound of `id`.
    pub(super) fn cut(&self, id: Id, span: Span, leaf: &impl Fn(&Expr) -> Span) -> Option<Span> {
        if let Some((floor, gap)) = self.as_floor_of(id) {
            return Some(Span {
                low: span.low.max(floor.span(leaf).low.saturating_add(gap)),
                ..span
            });
        }
        let (ceiling, gap) = self.as_ceiling_of(id)?;
        Some(Span { high: span.high.min(ceiling.span(leaf).high.saturating_sub(gap)), ..span })
    }

    pub(super) fn may_hold(&self, leaf: &impl Fn(&Expr) -> Span) -> bool {
        self.is_possible(self.left.span(leaf), self.right.span(leaf))
    }

    fn implied(left: Expr, right: Expr) -> Comparison {
        Comparison { left, relation: Relation::Below(0), right, rule: None }
    }
}

impl Description {
    /// It holds every value that a valid input can give the term.
    pub fn range_of(&self, expr: &Expr) -> Span {
        expr.span(&|leaf| match leaf {
            Expr::Value(id) | Expr::Item { of: id, letter: None, .. } => self.variables[*id].range,
            _ => Span::ALL,
        })
    }

    /// It is read once for the whole input, or once for each test.
    pub(super) fn is_single(&self, id: Id) -> bool {
        self.variables[id].within.is_none_or(|at| self.loops[at].holds_sizes)
    }
}

pub fn complete(description: &mut Description) -> Result<()> {
    narrow(description)?;
    for sum in description.sums.clone() {
        if let (Some(most), 0..) = (sum.most, description.range_of(&sum.term).low) {
            let bound = Comparison::implied(sum.term, most);
            description.comparisons.push(Comparison { rule: Some(sum.rule), ..bound });
        }
    }
    narrow(description)?;
    refuse_unseen_strings(description)?;
    find_open_ends(description);
    find_sizes(description);
    for series in description.series.clone() {
        let implied = limits_on_count(description, &series);
        description.comparisons.extend(implied);
    }
    for count in description.loops.iter().filter_map(|it| it.count.clone()) {
        description.comparisons.push(Comparison::implied(Expr::Number(0), count));
    }
    assign_rules(description);
    Ok(())
}

fn narrow(description: &mut Description) -> Result<()> {
    for _ in 0..ROUNDS {
        let before = Vec::from_iter(description.variables.iter().map(|it| it.range));
        for at in 0..description.loops.len() {
            if let (Some((id, first)), Some(count)) =
                (&description.loops[at].index, &description.loops[at].count)
            {
                let (first, count) = (description.range_of(first), description.range_of(count));
                let high = first.high.saturating_add(count.high.max(1) - 1);
                description.variables[*id].range = Span { high, ..first };
            }
        }
        for at in 0..description.comparisons.len() {
            for (id, range) in narrowed(description, &description.comparisons[at])? {
                description.variables[id].range = range;
            }
        }
        if description.variables.iter().map(|it| it.range).eq(before) {
            break;
        }
    }
    Ok(())
}

fn narrowed(description: &Description, comparison: &Comparison) -> Result<Vec<(Id, Span)>> {
    let ranges = |leaf: &Expr| description.range_of(leaf);
    let Some(rule) = &comparison.rule else { return Ok(Vec::new()) };
    if !comparison.may_hold(&ranges) {
        let text = format!("no value meets `{}` and the other rules", rule.text);
        return Err(description.mistake(rule.line, text));
    }
    let Some(owner) = comparison.owner() else { return Ok(Vec::new()) };
    let mut all = Vec::new();
    for id in comparison.variables() {
        let variable = &description.variables[id];
        // A rule in a loop says nothing of an outer value when the loop has no turn.
        let binds = variable.block == description.variables[owner].block;
        if !binds || variable.is_text() || matches!(variable.kind, Kind::Index) {
            continue;
        }
        let may_hold = |span| {
            comparison.may_hold(&|leaf| if *leaf == Expr::Value(id) { span } else { ranges(leaf) })
        };
        let range = comparison.cut(id, variable.range, &ranges);
        let range = range.or_else(|| variable.range.trimmed(may_hold));
        all.extend(range.filter(|range| !range.is_empty()).map(|range| (id, range)));
    }
    Ok(all)
}

/// An empty string leaves no trace in the input, so only a length before it can tell of it.
fn refuse_unseen_strings(description: &Description) -> Result<()> {
    for (length, text) in description.variables.iter().zip(description.variables.iter().skip(1)) {
        if matches!(&text.kind, Kind::Text(pattern) if pattern.length.is_none() && length.range.low == 0)
        {
            let why =
                format!("{} may be empty, so it needs its length, as in `[a-z]{{N}}`", text.name);
            return Err(description.mistake(text.line, why));
        }
    }
    Ok(())
}

fn find_open_ends(description: &mut Description) {
    for id in 0..description.variables.len() {
        let is_number = |bound: Option<(&Expr, i128)>| matches!(bound, Some((Expr::Number(_), _)));
        let all = &description.comparisons;
        let has_floor = all.iter().any(|it| is_number(it.as_floor_of(id)));
        let has_ceiling = all.iter().any(|it| is_number(it.as_ceiling_of(id)));
        let variable = &mut description.variables[id];
        if matches!(variable.kind, Kind::Integer | Kind::Decimal { .. } | Kind::Length) {
            let Span { low, high } = variable.range;
            variable.is_open = [(low, has_floor), (high, has_ceiling)]
                .map(|(end, is_stated)| !is_stated && end.unsigned_abs() > UNBOUNDED);
        }
    }
}

fn find_sizes(description: &mut Description) {
    let counts = description.loops.iter().flat_map(|it| &it.count);
    let mut sizes = Vec::from_iter(counts.flat_map(Expr::variables));
    for series in &description.series {
        if let Property::Graph(graph) = &series.property {
            sizes.extend(graph.nodes.variables());
        }
    }
    for (id, variable) in description.variables.iter().enumerate() {
        if let Kind::Text(pattern) = &variable.kind {
            sizes.extend(pattern.length.as_ref().map_or(vec![id - 1], Expr::variables));
        }
    }
    for id in sizes {
        let variable = &mut description.variables[id];
        variable.is_size = !matches!(variable.kind, Kind::Index);
        if let (Some(at), true) = (variable.within, variable.is_size) {
            description.loops[at].holds_sizes = true;
        }
    }
    // As N in `M times: u v where 1 <= u, v <= N`.
    for id in 0..description.variables.len() {
        for bound in ceilings(description, id) {
            let range = description.variables[bound].range;
            let is_small = range.low >= 0 && range.high <= LARGEST_SIZE;
            let is_integer = matches!(description.variables[bound].kind, Kind::Integer);
            if is_small && is_integer && description.is_single(bound) && !description.is_single(id)
            {
                description.variables[bound].is_size = true;
            }
        }
    }
    for id in 0..description.variables.len() {
        let is_size = |&bound: &Id| description.variables[bound].is_size;
        let is_list =
            description.variables[id].within.is_some_and(|at| description.loops[at].is_list);
        let is_position = !is_list && ceilings(description, id).iter().any(is_size);
        description.variables[id].is_position = is_position;
    }
}

/// The variables in the upper bounds of `id`.
fn ceilings(description: &Description, id: Id) -> Vec<Id> {
    let bounds = description.comparisons.iter().filter_map(|it| it.as_ceiling_of(id));
    bounds.flat_map(|(ceiling, _)| ceiling.variables()).collect()
}

/// So that no loop is drawn longer than its values or edges allow.
fn limits_on_count(description: &Description, series: &Series) -> Vec<Comparison> {
    let Some(count) = description.loops[series.scope].count.clone() else { return Vec::new() };
    let (mut least, mut most) = (None, None);
    match &series.property {
        Property::Graph(graph) => {
            let tree = graph.nodes.clone().plus(-1);
            let twice = graph.nodes.clone().with(Operator::Multiply, tree.clone());
            least = graph.is_connected.then(|| tree.clone());
            if graph.is_tree || graph.is_simple {
                let pairs = twice.with(Operator::Divide, Expr::Number(2));
                most = Some(if graph.is_tree { tree } else { pairs });
            }
        }
        Property::Sorted { is_strict: false, .. } => {}
        Property::Distinct | Property::Sorted { .. } => {
            let each = series.members.iter().map(|&id| choices(description, id, series.scope));
            most = each.reduce(|all, one| all.with(Operator::Multiply, one));
        }
    }
    let least = least.map(|least| Comparison::implied(least, count.clone()));
    least.into_iter().chain(most.map(|most| Comparison::implied(count, most))).collect()
}

/// At most this many values are open to a variable during one run of the loop `scope`.
fn choices(description: &Description, id: Id, scope: usize) -> Expr {
    let variable = &description.variables[id];
    match &variable.kind {
        Kind::Among(all) => return Expr::Number(all.len() as i128),
        Kind::Words(all) => return Expr::Number(all.len() as i128),
        Kind::Text(_) => return Expr::Number(i128::MAX),
        _ => {}
    }
    let is_outside = |(bound, _): &(&Expr, i128)| {
        let names = bound.variables();
        let inside = description.loops[scope].first_variable;
        !names.is_empty() && names.iter().all(|&id| id < inside) && bound.last_indexed().is_none()
    };
    let (mut low, mut high) = (Expr::Number(variable.range.low), Expr::Number(variable.range.high));
    for comparison in &description.comparisons {
        if let Some((floor, gap)) = comparison.as_floor_of(id).filter(is_outside) {
            low = low.with(Operator::Max, floor.clone().plus(gap));
        }
        if let Some((ceiling, gap)) = comparison.as_ceiling_of(id).filter(is_outside) {
            high = high.with(Operator::Min, ceiling.clone().plus(-gap));
        }
    }
    high.with(Operator::Subtract, low).plus(1)
}

fn assign_rules(description: &mut Description) {
    for (at, comparison) in description.comparisons.clone().into_iter().enumerate() {
        let Some(owner) = comparison.owner() else { continue };
        let [left, right] =
            [&comparison.left, &comparison.right].map(|it| description.range_of(it));
        // Most bounds are numbers, which the variable's range holds already.
        let is_plain = |side: &Expr| matches!(side, Expr::Number(_) | Expr::Value(_));
        let is_certain = match comparison.relation {
            Relation::Below(gap) => left.high.checked_add(gap).is_some_and(|it| it <= right.low),
            Relation::Differs => false,
        };
        if is_certain && is_plain(&comparison.left) && is_plain(&comparison.right) {
            continue;
        }
        if comparison.rule.is_some() {
            description.variables[owner].checks.push(at);
        }
        for id in unique(comparison.variables()).into_iter().filter(|_| !is_certain) {
            description.variables[id].limits.push(at);
        }
    }
    for (at, sum) in description.sums.iter().enumerate() {
        let counts = sum.loops.iter().flat_map(|&it| &description.loops[it].count);
        let terms = counts.chain(&sum.least).chain(&sum.most).chain([&sum.term]);
        let involved = unique(terms.flat_map(Expr::variables).collect());
        involved.iter().for_each(|&id| description.variables[id].budgets.push(at));
        if let Some(&last) = involved.last() {
            description.variables[last].sums.push(at);
        }
    }
    for (at, series) in description.series.iter().enumerate() {
        series.members.iter().for_each(|&id| description.variables[id].series.push(at));
    }
    let compared = Vec::from_iter(description.comparisons.iter().flat_map(Comparison::variables));
    for (id, variable) in description.variables.iter_mut().enumerate() {
        variable.is_compared =
            variable.is_indexed || !variable.series.is_empty() || compared.contains(&id);
    }
}

fn unique(mut ids: Vec<Id>) -> Vec<Id> {
    ids.sort();
    ids.dedup();
    ids
}
