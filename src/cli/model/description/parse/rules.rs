//! The rules after `where`: chains of comparisons, sums, and properties of a whole list.

use super::super::expr::{Expr, Operator};
use super::super::{Comparison, Graph, Id, Kind, Property, Relation, Rule, Series, Step, Sum};
use super::Parser;
use super::cursor::{Cursor, split_outside};
use super::terms::Term;
use anyhow::{Context, Result, bail, ensure};

const MAX_COMPARISONS: usize = 2000;

/// With whether it descends, and whether it is strict.
const ORDERS: [(&str, bool, bool); 5] = [
    ("sorted", false, false),
    ("nondecreasing", false, false),
    ("increasing", false, true),
    ("nonincreasing", true, false),
    ("decreasing", true, true),
];

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// By at least this much.
    Less(i128),
    Greater(i128),
    Equal,
    Unequal,
}

fn sign(cursor: &mut Cursor) -> Option<Sign> {
    let all = [
        ("<=", Sign::Less(0)),
        ("<", Sign::Less(1)),
        (">=", Sign::Greater(0)),
        (">", Sign::Greater(1)),
        ("==", Sign::Equal),
        ("=", Sign::Equal),
        ("!=", Sign::Unequal),
    ];
    all.into_iter().find(|(text, _)| cursor.eat(text)).map(|(_, sign)| sign)
}

impl Parser<'_> {
    /// `own` are the variables of the line that the rules stand on.
    pub fn rules(&mut self, mut rules: &str, own: &[Id], steps: &mut Vec<Step>) -> Result<()> {
        while !rules.trim().is_empty() {
            let text;
            (text, rules) = split_outside(rules, ";").unwrap_or((rules, ""));
            let (rule, first) = (self.rule(text), self.made.comparisons.len());
            let (text, is_overall) = match split_outside(text, "overall") {
                Some((text, rest)) if rest.trim().is_empty() => (text, true),
                _ => (text, false),
            };
            ensure!(split_outside(text, "is").is_none(), "`is` belongs on the line of its name");
            let mut cursor = Cursor::new(text);
            if split_outside(text, "sum").is_some() && self.variable("sum").is_err() {
                self.sum(&mut cursor, &rule, is_overall)?;
            } else if !self.series(&mut cursor, own, &rule, is_overall)? {
                ensure!(!is_overall, "`overall` follows a sum, or `distinct`");
                self.chain(&mut cursor, &rule)?;
            }
            cursor.finish()?;
            for (at, comparison) in self.made.comparisons.iter().enumerate().skip(first) {
                if comparison.rule.is_some() && comparison.owner().is_none() {
                    steps.push(Step::Require(at));
                }
            }
        }
        Ok(())
    }

    pub fn compare(
        &mut self,
        left: Expr,
        relation: Relation,
        right: Expr,
        rule: Option<&Rule>,
    ) -> Result<()> {
        // `|x| <= 9` becomes two plain bounds.
        if let (Expr::Binary(Operator::Max, a, b), Relation::Below(_)) = (&left, relation) {
            self.compare((**a).clone(), relation, right.clone(), rule)?;
            return self.compare((**b).clone(), relation, right, rule);
        }
        if let Expr::Binary(Operator::Subtract, zero, negated) = &left
            && **zero == Expr::Number(0)
            && negated.variables().into_iter().max() > right.variables().into_iter().max()
        {
            let left = Expr::Number(0).with(Operator::Subtract, right);
            let comparison =
                Comparison { left, relation, right: (**negated).clone(), rule: rule.cloned() };
            return self.add(comparison);
        }
        self.add(Comparison { left, relation, right, rule: rule.cloned() })
    }

    fn add(&mut self, comparison: Comparison) -> Result<()> {
        ensure!(self.made.comparisons.len() < MAX_COMPARISONS, "it has too many comparisons");
        let mut lists =
            Vec::from_iter(comparison.variables().iter().filter_map(|&id| self.list_of(id)));
        lists.dedup();
        if lists.len() > 1 {
            ensure!(
                comparison.rule.is_none(),
                "to compare two lists, write `B[i in 1..N] where A[i] <= B`"
            );
            return Ok(());
        }
        if let (Some(&list), Some(last)) = (lists.first(), comparison.variables().into_iter().max())
            && self.list_of(last) != Some(list)
        {
            ensure!(comparison.rule.is_none(), "a list's bounds must be read before the list");
            return Ok(());
        }
        self.made.comparisons.push(comparison);
        Ok(())
    }

    /// The loop of a variable that is a list on the line being read.
    fn list_of(&self, id: Id) -> Option<usize> {
        self.made.variables[id].within.filter(|at| !self.open_loops.contains(at))
    }

    /// As in `1 <= l, r < N`.
    fn chain(&mut self, cursor: &mut Cursor, rule: &Rule) -> Result<()> {
        let (mut groups, mut signs) = (vec![self.group(cursor)?], Vec::new());
        while let Some(sign) = sign(cursor) {
            signs.push(sign);
            groups.push(self.group(cursor)?);
        }
        ensure!(!signs.is_empty(), cursor.unexpected("a comparison such as `<=`"));
        let terms = || groups.iter().flatten();
        let is_decimal = |id: &Id| self.made.variables[*id].places() > 0;
        ensure!(
            terms().all(|term| term.places == 0)
                || terms().any(|term| term.expr.variables().iter().any(is_decimal)),
            "a bound has a fraction, and the value is an integer; for a decimal add `x is decimal(2)`"
        );
        for (from, lefts) in groups.iter().enumerate() {
            // What follows across several signs lets a value leave room for later ones.
            let mut joined = Some(Sign::Equal);
            for (to, rights) in groups.iter().enumerate().skip(from + 1) {
                let is_stated = to == from + 1;
                joined = match (joined, signs[to - 1]) {
                    (Some(Sign::Equal), next) | (Some(next), Sign::Equal) => Some(next),
                    (Some(Sign::Less(a)), Sign::Less(b)) => Some(Sign::Less(a + b)),
                    (Some(Sign::Greater(a)), Sign::Greater(b)) => Some(Sign::Greater(a + b)),
                    _ => None,
                };
                let Some(sign) = joined else { break };
                for left in lefts {
                    for right in rights {
                        self.relate(left, sign, right, is_stated.then_some(rule))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn group(&mut self, cursor: &mut Cursor) -> Result<Vec<Term>> {
        let mut group = vec![self.term(cursor, 0)?];
        while cursor.eat(",") {
            group.push(self.term(cursor, 0)?);
        }
        let has_number = group.iter().any(|term| matches!(term.expr, Expr::Number(_)));
        ensure!(group.len() == 1 || !has_number, "a `;` stands between two rules, not a comma");
        Ok(group)
    }

    fn relate(&mut self, left: &Term, sign: Sign, right: &Term, rule: Option<&Rule>) -> Result<()> {
        ensure!(left.is_text == right.is_text, "a string is no number; its length is `|S|`");
        let is_order = matches!(sign, Sign::Less(_) | Sign::Greater(_));
        ensure!(!left.is_text || !is_order, "strings are compared by `=` and `!=` only");
        let places = left.places.max(right.places);
        let (left, right) = (left.clone().scaled(places)?, right.clone().scaled(places)?);
        // Between the steps of a decimal, a gap of one unit says too much.
        let most = if places > 0 { 1 } else { i128::MAX };
        match sign {
            Sign::Less(gap) => self.compare(left, Relation::Below(gap.min(most)), right, rule),
            Sign::Greater(gap) => self.compare(right, Relation::Below(gap.min(most)), left, rule),
            Sign::Unequal => self.compare(left, Relation::Differs, right, rule),
            Sign::Equal => {
                self.compare(left.clone(), Relation::Below(0), right.clone(), rule)?;
                self.compare(right, Relation::Below(0), left, rule)
            }
        }
    }

    /// The loops that a rule about `id` runs over, from the outermost.
    fn loops_over(&self, id: Id, is_overall: bool) -> Result<Vec<usize>> {
        let variable = &self.made.variables[id];
        let innermost = variable.within.with_context(|| {
            format!("`{}` is read only once; this rule is for a list or a loop", variable.name)
        })?;
        let outward = std::iter::successors(Some(innermost), |&at| self.made.loops[at].parent);
        let mut loops = Vec::from_iter(outward.take(if is_overall { usize::MAX } else { 1 }));
        loops.reverse();
        Ok(loops)
    }

    fn ensure_outside(&self, bound: &Expr, scope: usize) -> Result<()> {
        let inside = self.made.loops[scope].first_variable;
        let last = bound.variables().into_iter().max().max(bound.last_indexed());
        ensure!(last < Some(inside), "this rule's bounds must be read before its list or loop");
        Ok(())
    }

    /// As in `sum N*M <= 1e6` and `1 <= sum A <= K`.
    fn sum(&mut self, cursor: &mut Cursor, rule: &Rule, is_overall: bool) -> Result<()> {
        let mut bounds = Vec::new();
        if !cursor.eat("sum") {
            let bound = self.term(cursor, 0)?;
            bounds.push(match sign(cursor).ok_or_else(|| cursor.unexpected("`<=`"))? {
                Sign::Less(gap) => (Sign::Greater(gap), bound),
                Sign::Greater(gap) => (Sign::Less(gap), bound),
                other => (other, bound),
            });
            cursor.expect("sum")?;
        }
        cursor.eat("of");
        let term = self.term(cursor, 0)?;
        if let Some(sign) = sign(cursor) {
            bounds.push((sign, self.term(cursor, 0)?));
        }
        ensure!(!bounds.is_empty(), cursor.unexpected("a bound, as in `sum N <= 2e5`"));
        ensure!(!term.is_text, "a string is no number; its length is `|S|`");
        let last = term.expr.variables().into_iter().max().context("a sum needs a name")?;
        let is_apart =
            |&id: &Id| self.list_of(id).is_some() && self.list_of(id) != self.list_of(last);
        ensure!(!term.expr.variables().iter().any(is_apart), "a sum runs over one list");
        let loops = self.loops_over(last, is_overall)?;
        let (mut least, mut most) = (None, None);
        for (sign, bound) in bounds {
            ensure!(bound.places <= term.places, "the bound has more decimals than the sum");
            let bound = bound.scaled(term.places)?;
            self.ensure_outside(&bound, loops[0])?;
            match sign {
                Sign::Less(gap) => most = Some(bound.plus(-gap)),
                Sign::Greater(gap) => least = Some(bound.plus(gap)),
                Sign::Equal => (least, most) = (Some(bound.clone()), Some(bound)),
                Sign::Unequal => bail!("a sum takes `<`, `<=`, `=`, `>=` or `>`"),
            }
        }
        self.made.sums.push(Sum { term: term.expr, loops, least, most, rule: rule.clone() });
        Ok(())
    }

    /// False if the rule starts with no word for a property.
    fn series(
        &mut self,
        cursor: &mut Cursor,
        own: &[Id],
        rule: &Rule,
        is_overall: bool,
    ) -> Result<bool> {
        let mut ahead = *cursor;
        let Some(word) = ahead.name().filter(|word| self.variable(word).is_err()) else {
            return Ok(false);
        };
        let (property, members) = match word {
            "tree" | "simple" | "connected" => self.graph(word, &mut ahead, own, rule)?,
            "distinct" | "permutation" => (Property::Distinct, self.members(&mut ahead)?),
            _ => match ORDERS.iter().find(|order| order.0 == word) {
                Some(&(_, descends, is_strict)) => {
                    (Property::Sorted { descends, is_strict }, self.members(&mut ahead)?)
                }
                None => return Ok(false),
            },
        };
        *cursor = ahead;
        ensure!(word == "distinct" || !is_overall, "`overall` follows a sum, or `distinct`");
        let variables = Vec::from_iter(members.iter().map(|&id| &self.made.variables[id]));
        let is_one_row = variables.iter().all(|it| it.block == variables[0].block);
        ensure!(is_one_row, "these values are not read together");
        if word != "distinct" {
            let count = if let Property::Graph(_) = property { 2 } else { 1 };
            let are_numbers = variables.len() == count && !variables.iter().any(|it| it.is_text());
            ensure!(are_numbers, "`{word}` takes {}", ["one number", "two numbers"][count - 1]);
        }
        let scope = self.loops_over(members[0], is_overall)?[0];
        let count = self.made.loops[scope].count.clone();
        if let Property::Graph(graph) = &property {
            self.ensure_outside(&graph.nodes, scope)?;
            self.ensure_outside(&graph.first_node, scope)?;
        }
        if word == "permutation" {
            let count = count.context("a permutation needs a length")?;
            self.bound(members[0], Expr::Number(1), count, rule)?;
        }
        self.made.series.push(Series { property, members, scope, rule: rule.clone() });
        Ok(true)
    }

    fn bound(&mut self, id: Id, least: Expr, most: Expr, rule: &Rule) -> Result<()> {
        self.compare(least, Relation::Below(0), Expr::Value(id), Some(rule))?;
        self.compare(Expr::Value(id), Relation::Below(0), most, Some(rule))
    }

    /// `A`, or `(x, y)`, in the order of reading.
    fn members(&self, cursor: &mut Cursor) -> Result<Vec<Id>> {
        let (is_tuple, mut members) = (cursor.eat("("), Vec::new());
        while members.is_empty() || (is_tuple && cursor.eat(",")) {
            members.push(self.variable(cursor.name().ok_or_else(|| cursor.unexpected("a name"))?)?);
        }
        ensure!(!cursor.eat(","), "pairs are written `(x, y)`; two lists need a rule each");
        if is_tuple {
            cursor.expect(")")?;
        }
        members.sort();
        members.dedup();
        Ok(members)
    }

    /// `tree(N)`, `tree(0..N-1)`, or with the ends named, `tree(N) (u, v)`.
    fn graph(
        &mut self,
        word: &str,
        cursor: &mut Cursor,
        own: &[Id],
        rule: &Rule,
    ) -> Result<(Property, Vec<Id>)> {
        ensure!(cursor.eat("("), "expected the number of nodes, as in `{word}(N)`");
        let (mut first_node, mut last_node) = (Expr::Number(1), self.count(cursor)?);
        if cursor.eat("..") {
            first_node = std::mem::replace(&mut last_node, self.count(cursor)?);
        }
        cursor.expect(")")?;
        let is_integer = |&id: &Id| matches!(self.made.variables[id].kind, Kind::Integer);
        let ends = match cursor.rest() {
            "" => own.iter().copied().filter(is_integer).take(2).collect(),
            _ => self.members(cursor)?,
        };
        ensure!(ends.len() == 2, "`{word}` stands on the line of an edge, such as `u v`");
        for &end in &ends {
            self.bound(end, first_node.clone(), last_node.clone(), rule)?;
        }
        let graph = Graph {
            nodes: first_node.clone().count_to(last_node),
            first_node,
            is_simple: word == "simple",
            is_connected: word != "simple",
            is_tree: word == "tree",
        };
        if word != "connected" {
            self.compare(
                Expr::Value(ends[0]),
                Relation::Differs,
                Expr::Value(ends[1]),
                Some(rule),
            )?;
        }
        Ok((Property::Graph(graph), ends))
    }
}
