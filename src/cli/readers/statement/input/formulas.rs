//! From a statement's formulas to rules, and placing each on its line.

use super::draft::{Draft, Kind};
use super::tex::{self, Formula, Name, Symbol};

/// In the description's grammar.
#[derive(Clone, Default)]
pub struct Term {
    pub text: String,
    /// The values that it needs, and the lists that it looks into.
    pub names: Vec<String>,
    pub lists: Vec<String>,
}

/// Terms with a sign between each two groups.
struct Chain<'a> {
    groups: Vec<Vec<&'a [Symbol]>>,
    signs: Vec<String>,
}

fn is_comma(symbol: &Symbol) -> bool {
    symbol.is(",")
}

fn names(formula: &[Symbol]) -> impl Iterator<Item = &Name> {
    formula
        .iter()
        .filter_map(|symbol| if let Symbol::Name(name) = symbol { Some(name) } else { None })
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
    /// `None` if it has a name or a sign that means nothing here.
    pub fn term(&self, formula: &[Symbol]) -> Option<Term> {
        let mut term = Term::default();
        for symbol in formula {
            let mut follows_value =
                term.text.ends_with(|c: char| c.is_alphanumeric() || ")]".contains(c));
            let parts = match symbol {
                Symbol::Sign(sign) if ["min", "max"].contains(&&**sign) => vec![sign.clone()],
                Symbol::Sign(sign) if "+-*/^(),|{}".contains(&**sign) => {
                    term.text += &sign.replace('{', "(").replace('}', ")");
                    continue;
                }
                Symbol::Number(digits) => vec![digits.clone()],
                Symbol::Name(name) => self.factors(name, &mut term)?,
                _ => return None,
            };
            for part in parts {
                term.text += if std::mem::replace(&mut follows_value, true) { "*" } else { "" };
                term.text += &part;
            }
        }
        Some(term).filter(|term| !term.text.is_empty())
    }

    /// A value, an item of a list, the counter `i`, or a product such as `HW`.
    fn factors(&self, name: &Name, term: &mut Term) -> Option<Vec<String>> {
        if let Some(string) = self.lengths.get(&name.whole()) {
            term.names.push(string.clone());
            return Some(vec![format!("|{string}|")]);
        }
        if let [only] = &self.values_of(name)[..] {
            let is_letter = matches!(self.values[only].kind, Kind::Text { .. })
                && name.indices.len() > self.values[only].depth;
            term.names.push(only.clone());
            return (!is_letter || *only == name.whole()).then(|| vec![only.clone()]);
        }
        if let (Some(_), [_, ..]) = (self.values.get(&name.base), &name.indices[..]) {
            let mut starts = self.first_turns(&name.base).into_iter();
            let mut text = name.base.clone();
            for index in &name.indices {
                let index = self.term(index).filter(|it| {
                    !it.text.contains('i') && starts.next().is_none_or(|it| it == "1")
                })?;
                text += &format!("[{}]", index.text);
                term.names.extend(index.names);
            }
            term.lists.push(name.base.clone());
            return Some(vec![text]);
        }
        if name.whole() == "i" {
            return Some(vec!["i".into()]);
        }
        let letters = Vec::from_iter(name.base.chars().map(String::from));
        let is_product =
            name.indices.is_empty() && letters.iter().all(|it| self.values.contains_key(it));
        term.names.extend(letters.iter().cloned());
        is_product.then_some(letters)
    }

    /// Where the loop and the list of a value start to count.
    fn first_turns(&self, name: &str) -> Vec<String> {
        let Some(line) = self.lines.iter().find(|line| line.own.iter().any(|own| own == name))
        else {
            return Vec::new();
        };
        let around = line
            .parent
            .map(|at| &self.lines[at])
            .filter(|it| !it.are_tests)
            .and_then(|it| it.turns.as_ref());
        let own =
            line.items.iter().find(|(own, _)| own == name).and_then(|(_, turns)| turns.as_ref());
        around.into_iter().chain(own).map(|[first, _]| first.clone()).collect()
    }

    /// One for each value that its only name stands for.
    fn terms(&self, formula: &[Symbol]) -> Option<Vec<Term>> {
        let several = names(formula).find(|name| self.values_of(name).len() > 1);
        let Some(name) = several else { return Some(vec![self.term(formula)?]) };
        let with = |value: String| {
            let own = Symbol::Name(Name { base: value, indices: Vec::new() });
            let is_it = |symbol: &Symbol| matches!(symbol, Symbol::Name(it) if it == name);
            self.term(&Vec::from_iter(
                formula.iter().map(|it| if is_it(it) { own.clone() } else { it.clone() }),
            ))
        };
        self.values_of(name).into_iter().map(with).collect()
    }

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
            let mut signs = Vec::from_iter(
                chain
                    .iter()
                    .filter(|it| it.is_relation())
                    .map(|it| tex::spelled(std::slice::from_ref(it))),
            );
            signs.truncate(groups.len());
            if signs.len() + 1 != groups.len() || signs.is_empty() {
                return None;
            }
            if self.is_about_turns(&chain) {
                continue;
            }
            let has_sum = chain.iter().any(|it| it.is("sum"));
            let mut chain = Chain { groups, signs };
            if has_sum {
                self.add_sum(&chain)?;
            } else if !self.add_series(&mut chain)? {
                self.add_chain(&chain)?;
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

    /// A sum or `distinct` over a table runs over all of it, and not over each row.
    pub fn add_over_all(&mut self, rule: String, names: &[String]) -> Option<()> {
        let is_table = names.iter().any(|name| self.values[name].depth > 1);
        self.add_rule(
            if is_table && !rule.ends_with("overall") { rule + " overall" } else { rule },
            names,
        )
    }

    /// Whether the chain spoke only of different turns. Of `1 ≤ a_1 < … < a_n ≤ 9` it leaves the bounds.
    fn add_series(&mut self, chain: &mut Chain) -> Option<bool> {
        let lone = |group: &Vec<&[Symbol]>| match group[..] {
            [[Symbol::Name(name)]] => Some(name.clone()),
            _ => None,
        };
        if let Some(dots) = chain.groups.iter().position(|group| group[..] == [&[Symbol::Dots]]) {
            let base = lone(chain.groups.get(dots.checked_sub(1)?)?)?.base;
            let is_member = |group: &Vec<&[Symbol]>| lone(group).is_some_and(|it| it.base == base);
            let (first, last) = (
                chain.groups.iter().position(is_member)?,
                chain.groups.iter().rposition(is_member)?,
            );
            let sign = chain.signs[dots - 1].clone();
            let is_even = last > dots && chain.signs[first..last].iter().all(|it| *it == sign);
            if !is_even
                || !chain.groups[first..last]
                    .iter()
                    .enumerate()
                    .all(|(at, it)| is_member(it) || first + at == dots)
            {
                return None;
            }
            self.add_order(&base, &sign)?;
            let each = [Symbol::Name(Name { base, indices: Vec::new() })];
            let groups =
                [&chain.groups[..first], &[vec![&each[..]]], &chain.groups[last + 1..]].concat();
            let signs = [&chain.signs[..first], &chain.signs[last..]].concat();
            return if signs.is_empty() {
                Some(true)
            } else {
                self.add_chain(&Chain { groups, signs }).map(|()| true)
            };
        }
        let ([left, right], [sign]) = (&chain.groups[..], &chain.signs[..]) else {
            return Some(false);
        };
        if sign == "in" {
            let set =
                right[0].strip_prefix(&[Symbol::sign("{")])?.strip_suffix(&[Symbol::sign("}")])?;
            let words = Vec::from_iter(tex::split(set, is_comma).into_iter().map(tex::spelled));
            for name in left.iter().flat_map(|it| names(it)) {
                self.add_choice(name, &words)?;
            }
            return Some(true);
        }
        let [ours, theirs] = [left, right].map(|group| Vec::from_iter(names(group[0])));
        let is_same_list = |(a, b): (&&Name, &&Name)| {
            a.base == b.base
                && a != b
                && self.values.get(&a.base).is_some_and(|it| it.depth == 1 && a.indices.len() == 1)
        };
        let is_generic = |name: &&Name| self.values_of(name).len() == 1;
        let is_bare = |formula: &[Symbol]| {
            formula.iter().all(|it| {
                matches!(it, Symbol::Name(_)) || ["(", ",", ")"].iter().any(|sign| it.is(sign))
            })
        };
        let is_pair = ours.len() == theirs.len()
            && ours.iter().zip(&theirs).all(is_same_list)
            && !ours.is_empty();
        if is_pair && is_bare(left[0]) && is_bare(right[0]) {
            let indices = [ours[0], theirs[0]].map(|name| tex::spelled(&name.indices[0]));
            if sign == "!=" && ours.iter().chain(&theirs).all(is_generic) {
                return self
                    .add_distinct(&Vec::from_iter(ours.iter().map(|it| it.base.clone())))
                    .map(|()| true);
            }
            if ours.len() == 1 && [["i", "i+1"], ["i-1", "i"]].iter().any(|it| indices == *it) {
                return self.add_order(&ours[0].base, sign).map(|()| true);
            }
        }
        // Two points that differ.
        if sign == "!=" && left[0].first()?.is("(") && left[0].iter().any(is_comma) {
            let inside = |formula: &[Symbol]| {
                Some(Vec::from_iter(
                    tex::split(formula.get(1..formula.len().checked_sub(1)?)?, is_comma)
                        .into_iter()
                        .map(<[_]>::to_vec),
                ))
            };
            let mut distance = Vec::new();
            for (a, b) in inside(left[0])?.into_iter().zip(inside(right[0])?) {
                distance.extend([tex::read("+|"), a, tex::read("-("), b, tex::read(")|")].concat());
            }
            let one = tex::read("1");
            let groups = vec![vec![&one[..]], vec![distance.get(1..)?]];
            return self.add_chain(&Chain { groups, signs: vec!["<=".into()] }).map(|()| true);
        }
        Some(false)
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

    /// `name` is one of `words`, or each of its letters is.
    pub fn add_choice(&mut self, name: &Name, words: &[String]) -> Option<()> {
        let all = self.values_of(name);
        for own in &all {
            let value = self.values.get_mut(own)?;
            let is_letter = name.indices.len() > value.depth && *own != name.whole();
            if is_letter || matches!(&value.kind, Kind::Text { length: Some(_), .. }) {
                self.add_letters(own, &letters(words)?)?;
            } else {
                let quoted = words.iter().map(|it| {
                    if it.chars().all(|c| c.is_alphanumeric() || c == '-') {
                        it.clone()
                    } else {
                        format!("\"{it}\"")
                    }
                });
                value.kind = Kind::OneOf(Vec::from_iter(quoted).join(" "));
            }
        }
        (!all.is_empty() && !words.contains(&"…".into())).then_some(())
    }

    pub fn add_letters(&mut self, name: &str, more: &str) -> Option<()> {
        let (letters, _) = self.as_text(name)?;
        *letters += if letters.contains(more) { "" } else { more };
        Some(())
    }

    /// Makes it a string, and gives its letters and its length.
    pub fn as_text(&mut self, name: &str) -> Option<(&mut String, &mut Option<String>)> {
        let kind = &mut self.values.get_mut(name)?.kind;
        if *kind == Kind::Integer {
            *kind = Kind::ANY_TEXT;
        }
        let Kind::Text { letters, length } = kind else { return None };
        Some((letters, length))
    }

    fn add_chain(&mut self, chain: &Chain) -> Option<()> {
        // `a_i ≠ b_j` is about all pairs, which no rule of one line can say.
        let all_names = chain.groups.iter().flatten().flat_map(|it| names(it));
        let rows = all_names
            .filter(|it| self.values_of(it).len() == 1 && !self.values.contains_key(&it.whole()));
        let mut counters = Vec::from_iter(rows.filter_map(|name| {
            name.indices
                .first()?
                .first()
                .map(|it| tex::spelled(std::slice::from_ref(it)).chars().next())
        }));
        counters.dedup();
        if counters.len() > 1
            && chain
                .groups
                .iter()
                .filter(|group| group.iter().any(|it| names(it).any(|it| !it.indices.is_empty())))
                .count()
                > 1
        {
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

    /// On each line that reads its last value, with the members of a group that are known there.
    fn place_chain(&mut self, groups: &[Vec<Term>], signs: &[String]) -> Option<()> {
        let mut unplaced = Vec::from_iter(groups.iter().flatten().map(|term| &term.text));
        for at in 0..self.lines.len() {
            let line = &self.lines[at];
            let is_own = |term: &Term| {
                term.names.iter().chain(&term.lists).any(|name| line.own.contains(name))
            };
            let own_groups = groups.iter().filter(|group| group.iter().any(is_own)).count();
            let mut kept = Vec::new();
            for group in groups {
                let only_own = own_groups == 1 && group.iter().any(is_own);
                let wanted = group.iter().filter(|term| is_own(term) || !only_own);
                kept.push(Vec::from_iter(
                    wanted.filter_map(|term| Some((term, self.on_line(term, at)?))),
                ));
            }
            // Of `1 ≤ A ≤ B ≤ 9`, the earlier list gets `1 ≤ A ≤ 9`.
            let mut signs = signs.to_vec();
            let is_list = kept.iter().flatten().any(|(term, _)| {
                is_own(term) && self.values.get(&term.text).is_some_and(|it| it.is_list)
            });
            let gap = kept.iter().position(Vec::is_empty).filter(|&at| at > 0 && at < signs.len());
            if let Some(gap) = gap.filter(|_| is_list && signs.iter().all(|it| it.starts_with('<')))
            {
                (_, _) = (kept.remove(gap), signs.remove(gap));
            }
            if own_groups == 0 || kept.iter().any(Vec::is_empty) {
                continue;
            }
            unplaced.retain(|text| !kept.iter().flatten().any(|(term, _)| term.text == **text));
            let mut rule = String::new();
            for (group, sign) in kept
                .into_iter()
                .zip(signs.iter().map(|it| format!(" {it} ")).chain([String::new()]))
            {
                rule +=
                    &(Vec::from_iter(group.into_iter().map(|(_, text)| text)).join(", ") + &sign);
            }
            let looks_back = groups.iter().flatten().any(|term| {
                term.lists.iter().any(|it| self.values[it].depth > 0 && !self.values[it].is_list)
            });
            match looks_back {
                true => {
                    let opener = self.lines[at].parent?;
                    self.lines[opener].closing_rules.push(rule);
                }
                false => self.lines[at].rules.push(rule),
            }
        }
        unplaced.is_empty().then_some(())
    }

    /// Its text there. A list that is finished is taken at the same turn.
    fn on_line(&self, term: &Term, at: usize) -> Option<String> {
        let line = &self.lines[at];
        let is_earlier =
            |name: &String| self.lines[..=at].iter().any(|line| line.own.contains(name));
        let mut absent = term
            .names
            .iter()
            .filter(|name| !line.own.contains(name) && !line.visible.contains(name));
        match absent.next() {
            None => term.lists.iter().all(is_earlier).then(|| term.text.clone()),
            Some(name) => {
                let turns = |line: &super::draft::Line| {
                    line.items.iter().find_map(|(_, turns)| turns.clone())
                };
                let source = self.lines[..at]
                    .iter()
                    .find(|it| it.own.contains(name) && it.parent == line.parent)?;
                let is_twin =
                    turns(source).is_some_and(|it| it[0] == "1" && Some(it) == turns(line));
                (is_twin && term.text == *name).then(|| format!("{name}[i]"))
            }
        }
    }

    /// On each line that reads the last of `names`.
    pub fn add_rule(&mut self, rule: String, names: &[String]) -> Option<()> {
        let mut placed = None;
        for line in &mut self.lines {
            let is_known = |name: &String| line.own.contains(name) || line.visible.contains(name);
            if names.iter().all(is_known) && names.iter().any(|name| line.own.contains(name)) {
                line.rules.extend((!line.rules.contains(&rule)).then(|| rule.clone()));
                placed = Some(());
            }
        }
        placed
    }
}

/// As they stand between brackets. `None` if one is a longer word.
pub fn letters(words: &[String]) -> Option<String> {
    let mut all = String::new();
    for (at, word) in words.iter().enumerate() {
        all += &match &**word {
            "…" if at > 0 => "-".into(),
            "-" | "]" | "^" | "\\" => format!("\\{word}"),
            _ if word.len() == 1 => word.clone(),
            _ => return None,
        };
    }
    Some(all)
}
