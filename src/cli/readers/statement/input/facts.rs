//! What a phrase says of the values: its effects on the draft.

use super::draft::{self, Draft, Kind};
use super::phrases::{self, Found, TABLE, as_formula};
use super::prose::joined;
use super::sentences::Token;
use super::strings::letters;
use super::terms::Term;
use super::tex::{self, Name, Symbol};

/// Kinds come first, since rules depend on them; what needs all rules comes last.
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Kinds,
    Rules,
    Graphs,
    Promises,
}

pub const PASSES: [Pass; 4] = [Pass::Kinds, Pass::Rules, Pass::Graphs, Pass::Promises];

/// One effect of a phrase.
pub struct Fact<'a> {
    pub effect: &'static str,
    pub found: Found<'a>,
    /// The values that the sentence speaks of at this point.
    pub subject: Subject,
}

#[derive(Clone, Default)]
pub struct Subject {
    pub names: Vec<Name>,
    /// They are one point or pair, as in `(x, y)`.
    pub is_tuple: bool,
    /// They stand for all their turns, as in `a_1, …, a_n`.
    is_series: bool,
    /// It is no value but something made of them, as `A + B`. Empty if that was said in words.
    term: Option<tex::Formula>,
}

impl Subject {
    pub fn named(names: Vec<Name>) -> Subject {
        Subject { names, ..Subject::default() }
    }

    pub fn unknown() -> Subject {
        Subject { term: Some(Vec::new()), ..Subject::default() }
    }

    pub fn of(slot: &[Token]) -> Subject {
        let mut formula = joined(slot);
        formula.pop_if(|last| last.is(","));
        if !formula.iter().all(|it| it.only_lists() || *it == Symbol::Dots) {
            return Subject { term: Some(formula), ..Subject::default() };
        }
        let has_dots = formula.contains(&Symbol::Dots);
        let mut names = Vec::new();
        for name in tex::names(&formula) {
            let indices = if has_dots { Vec::new() } else { name.indices.clone() };
            let name = Name { indices, base: name.base.clone() };
            names.extend((!names.contains(&name)).then_some(name));
        }
        Subject {
            names,
            is_tuple: formula.first().is_some_and(|it| it.is("(")),
            is_series: has_dots,
            term: None,
        }
    }
}

impl Fact<'_> {
    pub fn pass(&self) -> Pass {
        match self.effect.split(' ').next() {
            Some("text" | "letters" | "length" | "letter" | "one-of" | "decimal") => Pass::Kinds,
            Some("graph") => Pass::Graphs,
            Some("needs" | "remark" | "doubt") => Pass::Promises,
            _ => Pass::Rules,
        }
    }

    fn slot(&self, number: &str) -> Option<&[Token]> {
        self.found.slots.get(number.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }

    /// With no subject, a sentence may still have only one value that it can mean.
    fn values(
        &self,
        draft: &Draft,
        is_candidate: fn(&draft::Value) -> bool,
    ) -> Option<Vec<String>> {
        if self.subject.term.is_some() {
            return None;
        }
        let mut all = Vec::new();
        for name in &self.subject.names {
            all.extend(Some(draft.values_of(name)).filter(|found| !found.is_empty())?);
        }
        if self.subject.names.is_empty() {
            all.extend(
                draft
                    .values
                    .iter()
                    .filter(|(_, it)| is_candidate(it))
                    .map(|(name, _)| name.clone()),
            );
            return Some(all).filter(|all| all.len() == 1);
        }
        Some(all)
    }

    /// `None` if it means nothing here.
    pub fn apply(&self, draft: &mut Draft, is_directed: bool) -> Option<()> {
        let (verb, rest) = self.effect.split_once(' ').unwrap_or((self.effect, ""));
        let strings = |draft: &Draft| self.values(draft, |it| matches!(it.kind, Kind::Text { .. }));
        let lists = |draft: &Draft| self.values(draft, |it| it.depth > 0);
        match verb {
            // Its slot may be an optional one.
            "formula" | "bounds" => {
                self.slot(rest).map_or(Some(()), |it| draft.add_formula(&as_formula(&it[0])?))
            }
            "turns" => draft.is_about_turns(&as_formula(self.slot(rest)?.first()?)?).then_some(()),
            "either" => draft.add_formula(&self.as_tuples()?),
            "letter" => {
                for (name, value) in self.subject.names.iter().zip(strings(draft)?) {
                    let is_inside =
                        name.indices.len() > draft.values[&value].depth && name.whole() != value;
                    let (_, length) = draft.as_text(&value)?;
                    *length = length.take().or((!is_inside).then(|| "1".into()));
                }
                Some(())
            }
            "text" => strings(draft)?.iter().try_for_each(|name| draft.as_text(name).map(drop)),
            "letters" => {
                let more =
                    self.slot(rest).map_or(Some(rest.into()), |slot| letters(&words(slot)))?;
                strings(draft)?.iter().try_for_each(|name| draft.add_letters(name, &more))
            }
            "length" => self.add_length(draft, &strings(draft)?, rest),
            "one-of" if self.subject.names.is_empty() => None,
            "one-of" => self
                .subject
                .names
                .iter()
                .try_for_each(|it| draft.add_choice(it, &words(self.slot(rest)?))),
            "decimal" => {
                let places = draft.term(&as_formula(self.slot(rest)?.first()?)?)?.text;
                for name in self.values(draft, |_| false)? {
                    draft.values.get_mut(&name)?.kind = Kind::Decimal(places.clone());
                }
                Some(())
            }
            "distinct" => self.add_distinct(draft, &lists(draft)?),
            "rule" | "of-list" => self.add_rules(draft, verb == "rule", rest),
            "sum" | "sums" | "second-sum" => self.add_sums(draft, verb, rest),
            "graph" => draft.add_graph(rest, is_directed),
            "needs" => {
                let text = Draft { unchecked: Vec::new(), ..draft.clone() }.text();
                let has_no_list = draft.values.values().all(|it| it.depth == 0);
                let is_met = |sign| text.contains(sign) || (sign == "no list" && has_no_list);
                rest.split(" or ").any(is_met).then_some(())
            }
            "remark" => {
                let remark = self.slot(rest)?;
                let promises = phrases::find(&TABLE.story, remark)
                    .into_iter()
                    .chain(phrases::find(&TABLE.remark, remark));
                for found in promises
                    .filter(|it| it.effects.contains("needs") || it.effects.contains("doubt"))
                {
                    let effect = found.effects.trim();
                    Fact { effect, found, subject: Subject::default() }
                        .apply(draft, is_directed)?;
                }
                (!remark.iter().any(Token::is_comparison)).then_some(())
            }
            _ => None,
        }
    }

    /// Applies it only to a string of which this is still unknown.
    pub fn hint(&self, draft: &mut Draft) -> Option<()> {
        let [name] = &self.values(draft, |it| matches!(it.kind, Kind::Text { .. }))?[..] else {
            return None;
        };
        let Kind::Text { letters, length } = &draft.values[name].kind else { return None };
        let is_unknown =
            if self.effect.starts_with("length") { length.is_none() } else { letters.is_empty() };
        is_unknown.then(|| self.apply(draft, false))?
    }

    /// `a ≠ b or c ≠ d` as `(a, c) ≠ (b, d)`.
    fn as_tuples(&self) -> Option<tex::Formula> {
        let [first, second] =
            [0, 1].map(|at| as_formula(&self.found.slots[at][0]).unwrap_or_default());
        let [first, second] = [&first, &second].map(|it| tex::split(it, |it| it.is("!=")));
        let (&[a, b], &[c, d]) = (&first[..], &second[..]) else { return None };
        let point = |x, y| [&tex::read("(")[..], x, &tex::read(","), y, &tex::read(")")].concat();
        Some([point(a, c), tex::read("≠"), point(b, d)].concat())
    }

    /// `{2}` is the second slot as a term.
    fn filled(&self, draft: &Draft, pattern: &str, names: &mut Vec<String>) -> Option<String> {
        let mut text = pattern.to_string();
        for (slot, number) in self.found.slots.iter().zip(1..) {
            if text.contains(&format!("{{{number}}}")) {
                let term = draft.term(&as_formula(slot.first()?)?)?;
                text = text.replace(&format!("{{{number}}}"), &term.text);
                names.extend(term.names);
            }
        }
        Some(text)
    }

    fn add_length(&self, draft: &mut Draft, strings: &[String], pattern: &str) -> Option<()> {
        // "A string of length n", where no line holds n, names the length.
        if let (Some([Token::Math(formula)]), [string]) =
            (self.found.slots.last().copied(), strings)
            && let [Symbol::Name(name)] = &formula[..]
            && draft.term(formula).is_none()
            && !pattern.contains("..")
        {
            draft.lengths.insert(name.whole(), string.clone());
            return draft.as_text(string).map(drop);
        }
        let stated = self.filled(draft, pattern, &mut Vec::new())?;
        for name in strings {
            let (_, length) = draft.as_text(name)?;
            if *length.get_or_insert(stated.clone()) != stated {
                return None;
            }
        }
        Some(())
    }

    fn add_distinct(&self, draft: &mut Draft, names: &[String]) -> Option<()> {
        if self.subject.is_tuple || names.len() == 1 {
            return draft.add_distinct(names);
        }
        for (at, first) in names.iter().enumerate() {
            for second in &names[at + 1..] {
                // Of rows' values it may be meant across all rows.
                let is_plain = draft.values[first].depth == 0
                    || self.subject.names.iter().all(|it| it.indices.is_empty())
                        && !self.subject.is_series
                        && !draft.values[first].is_list;
                draft
                    .add_rule(format!("{first} != {second}"), &[first.clone(), second.clone()])
                    .filter(|()| is_plain)?;
            }
        }
        Some(())
    }

    /// `@` is each value or term of the subject.
    fn add_rules(&self, draft: &mut Draft, needs_subject: bool, pattern: &str) -> Option<()> {
        let mut subjects = Vec::new();
        if let Some(formula) = self.subject.term.as_ref().filter(|_| needs_subject) {
            for part in tex::split(formula, |it| it.is(",")) {
                let term = draft.term(part).filter(|it| it.lists.is_empty())?;
                subjects.push((format!("({})", term.text), term.names));
            }
        } else {
            let candidate: fn(&draft::Value) -> bool =
                if needs_subject { |_| false } else { |it| it.depth > 0 };
            for value in self.values(draft, candidate)? {
                subjects.push((value.clone(), vec![value]));
            }
        }
        for (text, mut names) in subjects {
            let rule = self.filled(draft, &pattern.replace('@', &text), &mut names)?;
            draft.add_rule(rule, &names)?;
        }
        Some(())
    }

    /// "The sum of n and m" may be one sum or two. One is the stricter, and so is always valid.
    fn add_sums(&self, draft: &mut Draft, verb: &str, pattern: &str) -> Option<()> {
        let formula = joined(self.found.slots.get(usize::from(verb == "second-sum"))?);
        let mut sums: Vec<Term> = Vec::new();
        for part in
            tex::split(&formula, |it| it.is(",")).into_iter().filter(|part| !part.is_empty())
        {
            let mut term = draft.term(part)?;
            if matches!(draft.values.get(&term.text).map(|it| &it.kind), Some(Kind::Text { .. })) {
                term.text = format!("|{}|", term.text);
            }
            match sums.last_mut().filter(|_| verb != "sums") {
                Some(sum) => {
                    sum.text = format!("{}+{}", sum.text, term.text);
                    sum.names.extend(term.names);
                }
                None => sums.push(term),
            }
        }
        for mut term in sums {
            let mut rest = self.filled(draft, pattern, &mut term.names)?;
            // With one loop around it, a sum runs over everything anyway.
            if term.names.iter().all(|name| draft.values[name].depth == 0) {
                rest = rest.replace(" overall", "");
            }
            draft.add_over_all(format!("sum {} {rest}", term.text), &term.names)?;
        }
        Some(())
    }
}

fn words(slot: &[Token]) -> Vec<String> {
    let mut all = Vec::new();
    for token in slot {
        match token {
            Token::Code(code) => all.push(code.clone()),
            Token::Math(formula) => {
                all.extend(tex::split(formula, |it| it.is(",")).into_iter().map(tex::spelled))
            }
            Token::Word(word) => all.extend((word == "…").then(|| word.clone())),
        }
    }
    all
}
