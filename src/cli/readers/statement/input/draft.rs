//! A description in the making: flat lines with their rules, and what each name stands for.

use super::layout::{Item, Row, Turns};
use super::tex::{self, Name, Symbol};
use std::collections::BTreeMap;

pub const ANY_LETTERS: &str = "[!-~]";

#[derive(Clone, Default)]
pub struct Draft {
    pub lines: Vec<Line>,
    pub values: BTreeMap<String, Value>,
    /// Names that stand for the length of a string, with that string's.
    pub lengths: BTreeMap<String, String>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Line {
    depth: usize,
    /// With the first and the last turn of those that are lists.
    pub items: Vec<(String, Option<[String; 2]>)>,
    /// The same for a line that opens a loop.
    pub turns: Option<[String; 2]>,
    opens_choices: bool,
    /// The line that opens the loop around it.
    pub parent: Option<usize>,
    pub are_tests: bool,
    /// Its names, and the earlier ones that its rules may use.
    pub own: Vec<String>,
    pub visible: Vec<String>,
    pub rules: Vec<String>,
    /// For a line that opens a loop: the rules that follow that loop.
    pub closing_rules: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Value {
    /// As the statement writes it, without indices.
    pub base: String,
    /// The loops and lists around it, but for the tests.
    pub depth: usize,
    pub is_list: bool,
    pub kind: Kind,
}

#[derive(Clone, Default, PartialEq)]
pub enum Kind {
    #[default]
    Integer,
    Decimal(String),
    OneOf(String),
    Text {
        /// As they stand between brackets. Empty while they are not known.
        letters: String,
        length: Option<String>,
    },
}

impl Kind {
    pub const ANY_TEXT: Kind = Kind::Text { letters: String::new(), length: None };
}

impl Draft {
    /// The lists in `glued` are strings. `None` if a length names no earlier value.
    pub fn of(rows: &[Row], glued: &[&str]) -> Option<Draft> {
        let mut draft = Draft::default();
        draft.add(rows, glued, Line::default(), 0).map(|()| draft)
    }

    /// `blank` has what all these lines share.
    fn add(&mut self, rows: &[Row], glued: &[&str], mut blank: Line, depth: usize) -> Option<()> {
        for row in rows {
            let inner = Line { depth: blank.depth + 1, ..blank.clone() };
            match row {
                Row::Line(items) => {
                    let line = self.line(items, glued, blank.clone(), depth)?;
                    let lasting = line
                        .items
                        .iter()
                        .filter(|(name, turns)| turns.is_none() && line.own.contains(name));
                    blank.visible.extend(lasting.map(|(name, _)| name.clone()));
                    self.lines.push(line);
                }
                Row::Repeat { turns, body, are_tests } => {
                    let (parent, turns) = (Some(self.lines.len()), Some(self.ends(turns)?));
                    self.lines.push(Line { turns, are_tests: *are_tests, ..blank.clone() });
                    self.add(
                        body,
                        glued,
                        Line { parent, ..inner },
                        depth + usize::from(!are_tests),
                    )?;
                }
                Row::OneOf(choices) => {
                    self.lines.push(Line { opens_choices: true, ..blank.clone() });
                    for choice in choices {
                        self.add(std::slice::from_ref(choice), glued, inner.clone(), depth)?;
                    }
                }
            }
        }
        Some(())
    }

    fn line(
        &mut self,
        items: &[Item],
        glued: &[&str],
        mut line: Line,
        depth: usize,
    ) -> Option<Line> {
        for item in items {
            let (name, mut turns) = match item {
                Item::Word(word) => {
                    let is_number = word.parse::<u32>().is_ok();
                    line.items
                        .push((if is_number { word.clone() } else { format!("\"{word}\"") }, None));
                    continue;
                }
                Item::Value(name) => (name, None),
                Item::List(name, turns) => (name, Some(self.ends(turns)?)),
            };
            let mut kind = Kind::Integer;
            if let Some(ends) = turns.take_if(|_| glued.contains(&&*name.base)) {
                kind = Kind::Text { letters: String::new(), length: Some(count(&ends)) };
            }
            let is_list = turns.is_some();
            let value = Value {
                base: name.base.clone(),
                depth: depth + usize::from(is_list),
                is_list,
                kind,
            };
            self.values.insert(name.whole(), value);
            line.own.push(name.whole());
            line.items.push((name.whole(), turns));
        }
        Some(line)
    }

    fn ends(&self, Turns { first, last }: &Turns) -> Option<[String; 2]> {
        Some([self.term(first)?.text, self.term(last)?.text])
    }

    /// The values that a name of the statement stands for: `x_i` may be both `x1` and `x2`.
    pub fn values_of(&self, name: &Name) -> Vec<String> {
        if self.values.contains_key(&name.whole()) {
            return vec![name.whole()];
        }
        let is_counter = |index: &tex::Formula| match &index[..] {
            [Symbol::Name(own)] => {
                own.base.chars().all(|c| "ij".contains(c))
                    || !self.values.contains_key(&own.whole())
            }
            _ => false,
        };
        let fixed = Vec::from_iter(name.indices.iter().filter(|it| !is_counter(it)).cloned());
        let partly = Name { indices: fixed.clone(), ..name.clone() }.whole();
        if self.values.contains_key(&partly) {
            return vec![partly];
        }
        let kin =
            self.values.iter().filter(|(_, value)| value.base == name.base && fixed.is_empty());
        let mut all = Vec::from_iter(kin.map(|(own, _)| own.clone()));
        // The constraints may be the first to name a list.
        if all.is_empty() && fixed.is_empty() && !name.indices.is_empty() {
            let is_only =
                self.values.contains_key("values") && !self.values.contains_key("values2");
            all.extend(is_only.then(|| "values".into()));
        }
        all
    }

    /// All terms that count something.
    pub fn lengths_text(&self) -> String {
        let mut all = Vec::new();
        for line in &self.lines {
            let lists = line.items.iter().flat_map(|(_, turns)| turns);
            all.extend(lists.chain(&line.turns).flatten().cloned());
        }
        for value in self.values.values() {
            if let Kind::Text { length: Some(length), .. } = &value.kind {
                all.push(length.clone());
            }
        }
        all.join(" ")
    }

    pub fn text(&self) -> String {
        let mut all: Vec<(String, Vec<String>)> = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let mut rules = Vec::from_iter(line.own.iter().filter_map(|name| self.kind_rule(name)));
            rules.extend(line.rules.iter().cloned());
            let is_inline = at > 0 && self.is_short_loop(at - 1);
            let text = match &line.turns {
                Some(ends) if self.needs_counter(at) => {
                    format!("for i in {}..{}:", ends[0], ends[1])
                }
                Some(ends) => format!("{} times:", count(ends)),
                None if line.opens_choices => "one of:".into(),
                None => {
                    Vec::from_iter(line.items.iter().map(|item| self.item(item, line))).join(" ")
                }
            };
            match all.last_mut().filter(|_| is_inline) {
                Some(last) => *last = (format!("{} {text}", last.0), rules),
                None => all.push(("  ".repeat(line.depth) + &text, rules)),
            }
            let ends_loop = self.lines.get(at + 1).is_none_or(|next| next.depth < line.depth);
            if let Some(opener) = line.parent.map(|at| &self.lines[at]).filter(|_| ends_loop) {
                let indent = "  ".repeat(opener.depth);
                all.extend(
                    opener
                        .closing_rules
                        .iter()
                        .map(|it| (format!("{indent}require {it}"), Vec::new())),
                );
            }
        }
        let with_rules = all.iter().filter(|(_, rules)| !rules.is_empty());
        let width = with_rules.map(|(text, _)| text.len()).max().unwrap_or(0).min(24);
        let mut text = String::new();
        for (start, rules) in all {
            text += &match rules.is_empty() {
                true => format!("{start}\n"),
                false => format!("{start:width$}  where {}\n", rules.join("; ")),
            };
        }
        text + &String::from_iter(self.unchecked.iter().map(|it| format!("unchecked \"{it}\"\n")))
    }

    /// Its one line can stand after its colon.
    fn is_short_loop(&self, at: usize) -> bool {
        let inside = self.lines.iter().filter(|line| line.parent == Some(at));
        self.lines[at].turns.is_some()
            && inside.count() == 1
            && !self.lines[at + 1].items.is_empty()
    }

    fn needs_counter(&self, at: usize) -> bool {
        self.lines.iter().filter(|line| line.parent == Some(at)).any(|line| {
            let has_list = line.items.iter().any(|(_, turns)| turns.is_some());
            let mut ends = line.items.iter().flat_map(|(_, turns)| turns.iter().flatten());
            ends.any(|end| self.has_counter(end))
                || (!has_list && line.rules.iter().any(|it| self.has_counter(it)))
        })
    }

    fn has_counter(&self, text: &str) -> bool {
        let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        !self.values.contains_key("i") && words.any(|word| word == "i")
    }

    fn item(&self, (name, turns): &(String, Option<[String; 2]>), line: &Line) -> String {
        match turns {
            Some([first, last]) if line.rules.iter().any(|it| self.has_counter(it)) => {
                format!("{name}[i in {first}..{last}]")
            }
            Some(ends) => format!("{name}[{}]", count(ends)),
            None => name.clone(),
        }
    }

    fn kind_rule(&self, name: &str) -> Option<String> {
        let kind = match &self.values[name].kind {
            Kind::Integer => return None,
            Kind::Decimal(places) => format!("decimal({places})"),
            Kind::OneOf(words) => format!("one of {words}"),
            Kind::Text { letters, length } => {
                let letters =
                    if letters.is_empty() { ANY_LETTERS.into() } else { format!("[{letters}]") };
                match length.as_deref() {
                    Some("1") => letters,
                    Some(length) => format!("{letters}{{{length}}}"),
                    None => letters + "+",
                }
            }
        };
        Some(format!("{name} is {kind}"))
    }
}

pub fn count([first, last]: &[String; 2]) -> String {
    match (&**first, last.strip_suffix("-1")) {
        ("1", _) => last.clone(),
        ("0", Some(count)) => count.into(),
        ("0", None) => format!("{last}+1"),
        ("2", _) => format!("{last}-1"),
        _ => format!("{last}-({first})+1"),
    }
}
