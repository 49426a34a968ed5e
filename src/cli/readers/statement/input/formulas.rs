//! From a statement's formulas to rules.

use super::draft::Draft;
use super::terms::Term;
use super::tex::{self, Formula, Name, Symbol, names};

/// Terms with a sign between each two groups.
struct Chain<'a> {
    groups: Vec<Vec<&'a [Symbol]>>,
    signs: Vec<String>,
}

fn is_comma(symbol: &Symbol) -> bool {
    symbol.is(",")
}

/// A comma joins names, as in `1 ≤ n, m ≤ 9`, or parts two chains, as in `1 ≤ n ≤ 9, a ≠ b`.
fn chains(formula: &[Symbol]) -> Vec<Formula> {
    let mut all: Vec<Formula> = Vec::new();
    let relations = |part: &[Symbol]| tex::split(part, Symbol::is_relation).len() - 1;
    for part in tex::split(formula, |it| it.is(";")) {
        let mut is_first = true;
        for piece in tex::split(part, is_comma).into_iter().filter(|piece| !piece.is_empty()) {
            let is_number = |term: Option<&&[Symbol]>| {
                term.is_some_and(|it| names(it).next().is_none() && !it.contains(&Symbol::Dots))
            };
            let continues = |last: &&mut Formula| {
                let (before, own) = (relations(last), relations(piece));
                let is_closed = is_number(tex::split(last, Symbol::is_relation).last());
                let starts_anew =
                    own > 0 && is_number(tex::split(piece, Symbol::is_relation).first());
                let is_apart = before >= 2 || last.iter().any(|it| it.is("!=") || it.is("in"));
                !is_first && (before == 0 || !(is_closed || starts_anew || is_apart))
            };
            match all.last_mut().filter(continues) {
                Some(last) => last.extend([&[Symbol::sign(",")], piece].concat()),
                None => all.push(piece.to_vec()),
            }
            is_first = false;
        }
    }
    all
}

impl Draft {
    /// Such as `1 ≤ i < j ≤ N`, which only says which turns are meant.
    pub fn is_about_turns(&self, formula: &[Symbol]) -> bool {
        chains(formula).iter().all(|chain| {
            let is_counter = |name: &&Name| {
                ["i", "j", "k"].contains(&&*name.whole()) && !self.values.contains_key(&name.base)
            };
            let counters = Vec::from_iter(names(chain).filter(is_counter));
            let is_counted = |name: &Name| {
                name.indices.iter().flat_map(|it| names(it)).any(|it| counters.contains(&it))
            };
            let is_each = |name: &Name| {
                name.indices.is_empty()
                    && self.values.get(&name.base).is_some_and(|it| it.depth > 0 && it.is_list)
            };
            !counters.is_empty() && !names(chain).any(|name| is_counted(name) || is_each(name))
        })
    }

    pub fn add_formula(&mut self, mut formula: &[Symbol]) -> Option<()> {
        if let [premise, conclusion] = tex::split(formula, |it| it.is("implies"))[..] {
            formula = Some(conclusion).filter(|_| self.is_about_turns(premise))?;
        }
        for chain in chains(formula) {
            let terms = tex::split(&chain, Symbol::is_relation);
            let groups = Vec::from_iter(terms.iter().map(|group| tex::split(group, is_comma)));
            let relations = chain.chunks(1).filter(|it| it[0].is_relation());
            let signs = Vec::from_iter(relations.map(tex::spelled));
            if signs.len() + 1 != groups.len() || signs.is_empty() {
                return None;
            }
            if self.is_about_turns(&chain) {
                continue;
            }
            let has_sum = chain.iter().any(|it| it.is("sum"));
            let chain = Chain { groups, signs };
            let dots = chain.groups.iter().position(|group| group[..] == [&[Symbol::Dots]]);
            match (dots, &chain.groups[..]) {
                _ if has_sum => self.add_sum(&chain)?,
                (Some(dots), _) => self.add_series(&chain, dots)?,
                (None, [left, right]) if chain.signs[0] == "in" => self.add_set(left, right[0])?,
                (None, [left, right]) => self.add_comparison(&chain, left[0], right[0])?,
                _ => self.add_chain(&chain)?,
            }
        }
        Some(())
    }

    fn add_sum(&mut self, chain: &Chain) -> Option<()> {
        let (mut text, mut names) = (String::new(), Vec::new());
        for (at, group) in chain.groups.iter().enumerate() {
            let [formula] = group[..] else { return None };
            let start = formula.iter().take_while(|it| it.is("sum")).count();
            let term = self.term(&formula[start..])?;
            let sign = chain.signs.get(at).map_or(String::new(), |sign| format!(" {sign} "));
            text += &format!("{}{}{sign}", if start > 0 { "sum " } else { "" }, term.text);
            names.extend(term.names);
        }
        self.add_over_all(text, &names)
    }

    /// `1 ≤ a_1 < … < a_n ≤ 9` is an order, and the bounds of each value.
    fn add_series(&mut self, chain: &Chain, dots: usize) -> Option<()> {
        let Chain { groups, signs } = chain;
        let lone = |group: &Vec<&[Symbol]>| match group[..] {
            [[Symbol::Name(name)]] => Some(name.base.clone()),
            _ => None,
        };
        let base = lone(groups.get(dots.checked_sub(1)?)?)?;
        let is_member = |group: &Vec<&[Symbol]>| lone(group).as_ref() == Some(&base);
        let (first, last) =
            (groups.iter().position(is_member)?, groups.iter().rposition(is_member)?);
        let sign = &signs[dots - 1];
        let is_even = |at: usize| signs[at] == *sign && (at == dots || is_member(&groups[at]));
        if last <= dots || !(first..last).all(is_even) {
            return None;
        }
        self.add_order(&base, sign)?;
        let each = [Symbol::Name(Name { base, indices: Vec::new() })];
        let groups = [&groups[..first], &[vec![&each[..]]], &groups[last + 1..]].concat();
        let signs = [&signs[..first], &signs[last..]].concat();
        if signs.is_empty() { Some(()) } else { self.add_chain(&Chain { groups, signs }) }
    }

    fn add_set(&mut self, members: &[&[Symbol]], set: &[Symbol]) -> Option<()> {
        let set = set.strip_prefix(&[Symbol::sign("{")])?.strip_suffix(&[Symbol::sign("}")])?;
        let words = Vec::from_iter(tex::split(set, is_comma).into_iter().map(tex::spelled));
        members.iter().flat_map(|it| names(it)).try_for_each(|name| self.add_choice(name, &words))
    }

    /// A chain of one sign may compare two turns of the same lists, or two points.
    fn add_comparison(&mut self, chain: &Chain, left: &[Symbol], right: &[Symbol]) -> Option<()> {
        let sign = &chain.signs[0];
        let [ours, theirs] = [left, right].map(|side| Vec::from_iter(names(side)));
        let is_same_list = |(a, b): (&&Name, &&Name)| {
            let is_list = self.values.get(&a.base).is_some_and(|it| it.depth == 1);
            a.base == b.base && a != b && is_list && a.indices.len() == 1 && b.indices.len() == 1
        };
        let is_pair = ours.len() == theirs.len() && ours.iter().zip(&theirs).all(is_same_list);
        if is_pair && !ours.is_empty() && left.iter().chain(right).all(Symbol::only_lists) {
            let indices = [ours[0], theirs[0]].map(|name| tex::spelled(&name.indices[0]));
            let is_generic = |name: &&Name| self.values_of(name).len() == 1;
            if sign == "!=" && ours.iter().chain(&theirs).all(is_generic) {
                return self.add_distinct(&Vec::from_iter(ours.iter().map(|it| it.base.clone())));
            }
            if ours.len() == 1 && [["i", "i+1"], ["i-1", "i"]].iter().any(|it| indices == *it) {
                return self.add_order(&ours[0].base, sign);
            }
        }
        if sign == "!=" && left.first()?.is("(") && left.iter().any(is_comma) {
            return self.add_different_points(left, right);
        }
        self.add_chain(chain)
    }

    /// Their distance is at least 1.
    fn add_different_points(&mut self, left: &[Symbol], right: &[Symbol]) -> Option<()> {
        let [left, right] = [left, right].map(|it| it.get(1..it.len().saturating_sub(1)));
        let mut distance = Vec::new();
        for (a, b) in tex::split(left?, is_comma).into_iter().zip(tex::split(right?, is_comma)) {
            distance.extend([&tex::read("+|"), a, &tex::read("-("), b, &tex::read(")|")].concat());
        }
        let one = tex::read("1");
        let groups = vec![vec![&one[..]], vec![distance.get(1..)?]];
        self.add_chain(&Chain { groups, signs: vec!["<=".into()] })
    }

    fn add_order(&mut self, name: &str, sign: &str) -> Option<()> {
        let orders =
            [("<", "increasing"), ("<=", "sorted"), (">", "decreasing"), (">=", "nonincreasing")];
        self.add_rule(
            format!("{} {name}", orders.iter().find(|it| it.0 == sign)?.1),
            &[name.into()],
        )
    }

    pub fn add_distinct(&mut self, names: &[String]) -> Option<()> {
        let members =
            if let [only] = names { only.clone() } else { format!("({})", names.join(", ")) };
        self.add_over_all(format!("distinct {members}"), names)
    }

    fn add_chain(&mut self, chain: &Chain) -> Option<()> {
        // `a_i ≠ b_j` is about all pairs, which no rule of one line can say.
        let all_names = chain.groups.iter().flatten().flat_map(|it| names(it));
        let rows = all_names
            .filter(|it| self.values_of(it).len() == 1 && !self.values.contains_key(&it.whole()));
        let counter =
            |name: &Name| Some(tex::spelled(name.indices.first()?.get(..1)?).chars().next());
        let mut counters = Vec::from_iter(rows.filter_map(counter));
        counters.dedup();
        let has_index = |group: &&Vec<&[Symbol]>| {
            group.iter().flat_map(|it| names(it)).any(|it| !it.indices.is_empty())
        };
        if counters.len() > 1 && chain.groups.iter().filter(has_index).count() > 1 {
            return None;
        }
        let mut groups = Vec::new();
        for group in &chain.groups {
            let members = group
                .iter()
                .filter(|it| **it != [Symbol::Dots])
                .map(|it| self.member(it, group.len()));
            let mut terms = members.collect::<Option<Vec<_>>>()?.concat();
            terms.dedup_by(|a, b| a.text == b.text);
            groups.push(terms);
        }
        self.place_chain(&groups, &chain.signs)
    }

    /// In `a_1, a_2, …, a_n ≤ 9` each member stands for the whole list.
    fn member(&self, formula: &[Symbol], members: usize) -> Option<Vec<Term>> {
        match formula {
            [Symbol::Name(name)]
                if members > 2 && self.values.get(&name.base).is_some_and(|it| it.depth > 0) =>
            {
                Some(vec![Term {
                    text: name.base.clone(),
                    names: vec![name.base.clone()],
                    lists: Vec::new(),
                }])
            }
            _ => self.terms(formula),
        }
    }
}
