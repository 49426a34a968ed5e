//! From a statement's terms to those of the description.

use super::draft::{Draft, Kind};
use super::tex::{Name, Symbol, names};

/// In the description's grammar.
#[derive(Clone, Default)]
pub struct Term {
    pub text: String,
    /// The values that it needs, and the lists that it looks into.
    pub names: Vec<String>,
    pub lists: Vec<String>,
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
    pub fn terms(&self, formula: &[Symbol]) -> Option<Vec<Term>> {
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
}
