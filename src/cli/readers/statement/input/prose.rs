//! A format that is told in sentences, as on Codeforces and CSES.

use super::layout::{self, Item, Row, Turns};
use super::phrases::{Found, as_formula};
use super::sentences::Token;
use super::tex::{self, Formula, Name, Symbol};

/// Builds the layout from the phrases' effects, in their order.
#[derive(Default)]
pub struct Told {
    /// Those before the tests, if there are tests.
    outer: Vec<Row>,
    tests: Option<Name>,
    rows: Vec<Row>,
    /// Whether the line that is being told is one of the last `Repeat`, and whether it has begun.
    is_in_rows: bool,
    has_line: bool,
    /// This sentence has spoken of a line. Otherwise it only mentions its values.
    pub tells_line: bool,
    /// The values that the last effect named.
    pub named: Vec<Name>,
    told: Vec<String>,
    nameless: u8,
}

/// A slot's formulas as one.
pub fn joined(slot: &[Token]) -> Formula {
    let mut all = Vec::new();
    for token in slot {
        match token {
            Token::Math(formula) => all.extend(formula.iter().cloned().chain([Symbol::sign(",")])),
            token if token.is("…") => all.push(Symbol::Dots),
            _ => {}
        }
    }
    all
}

/// The line of a choice such as `1 $x$ $y$`. `None` unless it starts with a word of its own.
pub fn form(slot: &[Token]) -> Option<Row> {
    let mut items = Vec::new();
    for token in slot {
        match token {
            Token::Code(code) => {
                for word in code.split_whitespace() {
                    let named = layout::items(&tex::read(&word.replace('$', "")))
                        .filter(|_| !items.is_empty());
                    items.extend(named.unwrap_or(vec![Item::Word(word.into())]));
                }
            }
            Token::Math(formula) => items.extend(layout::items(formula)?),
            Token::Word(_) => return None,
        }
    }
    items.iter_mut().for_each(|item| layout::without_row_index(item, &tex::read("i"), true));
    matches!(items.first()?, Item::Word(_)).then_some(Row::Line(items))
}

impl Told {
    /// False if the effect is not about the layout.
    pub fn take(&mut self, effect: &str, found: &Found) -> bool {
        let (verb, slot) = effect.split_once(' ').unwrap_or((effect, ""));
        let slot = slot.parse::<usize>().ok().and_then(|at| found.slots.get(at - 1)).copied();
        let term = |slot: Option<&[Token]>| as_formula(slot?.first()?);
        match verb {
            "line" => (self.is_in_rows, self.has_line, self.tells_line) = (false, false, true),
            "row" => {
                self.is_in_rows = matches!(self.rows.last(), Some(Row::Repeat { .. }));
                (self.has_line, self.tells_line) = (false, true);
            }
            "tests" => self.start_tests(),
            "rows" => match term(slot) {
                Some(count)
                    if self.tests.clone().is_some_and(|tests| count == [Symbol::Name(tests)]) => {}
                Some(count) if !self.has_empty_rows() => self.start_rows(count),
                _ => {}
            },
            "values" => {
                self.add(slot.and_then(|it| layout::items(&joined(it))).unwrap_or_default())
            }
            "mention" => {
                let mut items = slot.and_then(|it| layout::items(&joined(it))).unwrap_or_default();
                let named = Vec::from_iter(items.iter().filter_map(Item::name).cloned());
                let is_new = |it: &Name| {
                    !self.told.contains(&it.base)
                        || it.indices.iter().any(|index| tex::spelled(index).parse::<u8>().is_ok())
                };
                items.retain(|item| item.name().is_some_and(is_new));
                self.add(items);
                self.named = named;
            }
            "list" => {
                let mut items = slot.and_then(|it| layout::items(&joined(it))).unwrap_or_default();
                let count = term(found.slots.first().copied());
                if slot.is_none() && self.tells_line && !self.has_line {
                    items.push(Item::Value(self.new_name('a')));
                }
                if let ([Item::Value(name)], Some(count)) = (&items[..], count)
                    && tex::spelled(&count) != "1"
                {
                    items = vec![Item::List(
                        Name { indices: Vec::new(), ..name.clone() },
                        Turns::up_to(count),
                    )];
                }
                self.add(items);
            }
            "nameless" if !self.has_empty_rows() && (self.has_line || !self.tells_line) => {}
            "nameless" => {
                (self.tells_line, self.has_line) = (true, false);
                let name = self.new_name('s');
                self.add(vec![Item::Value(name)]);
            }
            "choice" => self.add_choice(slot.and_then(form)),
            _ => return false,
        }
        true
    }

    fn new_name(&mut self, letter: char) -> Name {
        self.nameless = self.nameless.saturating_add(1);
        let stem = if letter == 's' { "text" } else { "values" };
        let number = if self.nameless > 1 { self.nameless.to_string() } else { String::new() };
        Name { base: format!("{stem}{number}"), indices: Vec::new() }
    }

    fn has_empty_rows(&self) -> bool {
        matches!(self.rows.last(), Some(Row::Repeat { body, .. }) if body.is_empty())
    }

    fn start_rows(&mut self, count: Formula) {
        self.rows.push(Row::Repeat {
            turns: Turns::up_to(count),
            body: Vec::new(),
            are_tests: false,
        });
    }

    /// The first line's one value counts them.
    fn start_tests(&mut self) {
        if let ([Row::Line(items)], None) = (&self.rows[..], &self.tests)
            && let [Item::Value(count)] = &items[..]
        {
            self.tests = Some(count.clone());
            (self.outer, self.has_line) = (std::mem::take(&mut self.rows), false);
        }
    }

    fn add(&mut self, mut items: Vec<Item>) {
        let is_in_rows = self.is_in_rows || self.has_empty_rows();
        for item in &mut items {
            ["i", "j"]
                .iter()
                .for_each(|index| layout::without_row_index(item, &tex::read(index), true));
        }
        self.named = items.iter().filter_map(Item::name).cloned().collect();
        if !self.tells_line {
            return;
        }
        self.told.extend(self.named.iter().map(|name| name.base.clone()));
        let rows = match self.rows.last_mut() {
            Some(Row::Repeat { body, .. }) if is_in_rows => body,
            _ => &mut self.rows,
        };
        match rows.last_mut() {
            Some(Row::Line(line)) if self.has_line => line.extend(items),
            _ if items.is_empty() => return,
            _ => rows.push(Row::Line(items)),
        }
        (self.is_in_rows, self.has_line) = (is_in_rows, true);
    }

    fn add_choice(&mut self, choice: Option<Row>) {
        let (Some(choice), Some(Row::Repeat { body, .. })) = (choice, self.rows.last_mut()) else {
            return;
        };
        match body.last_mut() {
            Some(Row::OneOf(choices)) => choices.push(choice),
            _ => body.push(Row::OneOf(vec![choice])),
        }
    }

    pub fn finish(mut self) -> Vec<Row> {
        let Some(count) = self.tests else { return self.rows };
        let turns = Turns::up_to(vec![Symbol::Name(count)]);
        self.outer.push(Row::Repeat { turns, body: self.rows, are_tests: true });
        self.outer
    }
}
