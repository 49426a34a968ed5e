//! Whether an input meets its description. Blank lines and extra blanks do not matter.

use super::expr::{Expr, Span};
use super::values::{Values, fingerprint};
use super::{Description, FILE, Graph, Id, Kind, Pattern, Property, Rule, Step};
use crate::model::note::{Note, Place};
use crate::os::text::{count_lines, plural, shorten, visible};
use foldhash::HashSet;
use std::path::Path;

/// Turns of a loop that read nothing, in one input.
const MAX_IDLE_TURNS: usize = 10_000_000;

#[derive(Debug)]
pub struct Fault {
    /// Of the input.
    pub line: usize,
    pub text: String,
    /// Of the description.
    pub(super) rule_line: usize,
}

impl Fault {
    pub fn in_file(self, file: &Path) -> Note {
        Note::error(self.text).at(Place { file: file.into(), line: self.line })
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

/// Boxed, since every value's check returns it.
type Checked<T = ()> = Result<T, Box<Fault>>;

struct Checker<'a> {
    description: &'a Description,
    input: &'a [u8],
    at: usize,
    /// The last token that was read, and whether its line is still being read.
    token: &'a [u8],
    is_inside_line: bool,
    values: Values,
    totals: Vec<i128>,
    memories: Vec<Memory>,
    idle_turns: usize,
    /// Where each turn of the first loop starts, if that is asked for.
    turn_starts: Option<Vec<usize>>,
}

/// What a series needs to know of its earlier turns.
#[derive(Clone, Default)]
struct Memory {
    seen: HashSet<i128>,
    previous: Option<i128>,
    /// For each node, another of its component, or itself.
    leaders: Vec<u32>,
    components: usize,
}

impl Description {
    pub fn check(&self, input: &[u8]) -> Result<(), Fault> {
        self.check_noting(input, None).map(drop)
    }

    /// Checks it too. `None` unless the input is a series of tests.
    pub fn test_starts(&self, input: &[u8]) -> Result<Option<Vec<usize>>, Fault> {
        self.check_noting(input, self.is_one_loop().then(Vec::new))
    }

    /// With nothing else but its count. One that chooses among kinds of lines holds queries.
    fn is_one_loop(&self) -> bool {
        let Some(first) = self.loops.first() else { return false };
        let body = match (&self.steps[..], &first.count) {
            ([Step::Read(id), Step::EndLine, Step::Repeat(0, body)], Some(Expr::Value(count)))
                if id == count =>
            {
                body
            }
            ([Step::Repeat(0, body)], None) => body,
            _ => return false,
        };
        !first.is_list && !matches!(body.first(), Some(Step::OneOf(..)))
    }

    /// Whether its first loop holds tests by its looks alone, and not just rows.
    pub fn looks_like_tests(&self) -> bool {
        let is_counted_by_t =
            self.variables.first().is_some_and(|it| it.name.starts_with(['t', 'T']));
        self.loops.first().is_some_and(|it| it.holds_sizes || it.count.is_none() || is_counted_by_t)
    }

    pub fn has_count_of_tests(&self) -> bool {
        matches!(self.steps.first(), Some(Step::Read(_)))
    }

    fn check_noting(
        &self,
        input: &[u8],
        turn_starts: Option<Vec<usize>>,
    ) -> Result<Option<Vec<usize>>, Fault> {
        let mut checker = Checker {
            description: self,
            input,
            at: 0,
            token: &[],
            is_inside_line: false,
            values: Values::new(self),
            totals: vec![0; self.sums.len()],
            memories: vec![Memory::default(); self.series.len()],
            idle_turns: 0,
            turn_starts,
        };
        checker.steps(&self.steps).map_err(|fault| *fault)?;
        match checker.next_token() {
            [] => Ok(checker.turn_starts),
            _ => Err(*checker.unexpected("the end of the input")),
        }
    }
}

impl<'a> Checker<'a> {
    fn steps(&mut self, steps: &[Step]) -> Checked {
        for step in steps {
            match step {
                Step::Read(id) => self.read(*id)?,
                Step::Word(word) if self.next_token() == word.as_bytes() => {}
                Step::Word(word) => return Err(self.unexpected(&format!("`{word}`"))),
                Step::EndLine => {
                    if self.is_inside_line && !self.next_token().is_empty() {
                        return Err(self.unexpected("the end of the line"));
                    }
                    self.is_inside_line = false;
                }
                Step::Repeat(at, body) => self.repeat(*at, body)?,
                Step::OneOf(_, branches) => {
                    let token = self.next_token();
                    let tags = branches.iter().map(|branch| branch[0].word());
                    let Some(chosen) = tags.clone().position(|tag| tag.as_bytes() == token) else {
                        return Err(self.unexpected(&format!("one of {}", listed(tags))));
                    };
                    self.steps(&branches[chosen][1..])?;
                }
                Step::Require(at) => self.compare(*at, None)?,
            }
        }
        Ok(())
    }

    /// Empty at the end of a line that has begun, and at the end of the input.
    #[inline(always)]
    fn next_token(&mut self) -> &'a [u8] {
        self.skip_blanks();
        let start = self.at;
        while self.input.get(self.at).is_some_and(|byte| !byte.is_ascii_whitespace()) {
            self.at += 1;
        }
        (self.token, self.is_inside_line) = (&self.input[start..self.at], true);
        self.token
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        while let Some(byte) = self.input.get(self.at)
            && byte.is_ascii_whitespace()
            && (*byte != b'\n' || !self.is_inside_line)
        {
            self.at += 1;
        }
    }

    fn repeat(&mut self, at: usize, body: &[Step]) -> Checked {
        let description = self.description;
        let own = &description.loops[at];
        let mut count = usize::MAX;
        if let Some(stated) = &own.count {
            let Some(stated @ 0..) = self.values.get(stated) else {
                return Err(self.fault(format!("a length is below zero ({FILE}:{})", own.line)));
            };
            count = stated.try_into().unwrap_or(usize::MAX);
        }
        self.start_loop(at, count)?;
        if let (&[Step::Read(id)], None) = (body, &own.index)
            && !description.variables[id].is_text()
        {
            return self.list(at, id, count);
        }
        for turn in 0..count {
            if own.count.is_none() {
                self.skip_blanks();
                if self.at == self.input.len() {
                    break;
                }
            }
            self.values.turns[at] = Some((turn, count));
            if let Some((id, first)) = &own.index {
                self.accept(*id, self.values.get(first).unwrap_or(0).saturating_add(turn as i128))?;
            }
            let before = self.at;
            if let (0, Some(starts)) = (at, &mut self.turn_starts) {
                starts.push(before);
            }
            self.steps(body)?;
            self.idle_turns += usize::from(self.at == before);
            if self.idle_turns > MAX_IDLE_TURNS {
                return Err(self.fault(format!("a loop reads nothing ({FILE}:{})", own.line)));
            }
        }
        self.values.turns[at] = None;
        self.end_loop(at)
    }

    /// Most of a large input is in such lists.
    fn list(&mut self, at: usize, id: Id, count: usize) -> Checked {
        for turn in 0..count {
            self.values.turns[at] = Some((turn, count));
            self.read(id)?;
        }
        self.values.turns[at] = None;
        self.end_loop(at)
    }

    fn start_loop(&mut self, at: usize, count: usize) -> Checked {
        self.values.start_loop(self.description, at);
        for (index, sum) in self.description.sums.iter().enumerate() {
            if sum.loops[0] == at {
                self.totals[index] = 0;
            }
        }
        for (index, series) in self.description.series.iter().enumerate() {
            if series.scope != at {
                continue;
            }
            self.memories[index] = Memory::default();
            if let Property::Distinct | Property::Graph(Graph { is_simple: true, .. }) =
                series.property
            {
                self.memories[index].seen.reserve(count.min(self.input.len() / 2).min(1 << 20));
            }
            if let Property::Graph(graph @ Graph { is_connected: true, .. }) = &series.property {
                let nodes = self.values.get(&graph.nodes).unwrap_or(0).max(0);
                // A claim of more nodes than the input has bytes must not take the memory.
                let edges = count.min(self.input.len()) as i128;
                if edges < nodes - 1 || (graph.is_tree && edges >= nodes.max(1)) {
                    let what = format!("{nodes} nodes have {}", plural(edges as usize, "edge"));
                    return Err(self.broken(what, &series.rule, &[]));
                }
                let memory = &mut self.memories[index];
                (memory.leaders, memory.components) = ((0..nodes as u32).collect(), nodes as usize);
            }
        }
        Ok(())
    }

    fn end_loop(&mut self, at: usize) -> Checked {
        for (index, sum) in self.description.sums.iter().enumerate() {
            if sum.loops[0] == at {
                self.check_sum(index, true)?;
            }
        }
        for (series, memory) in self.description.series.iter().zip(&self.memories) {
            if series.scope == at && memory.components > 1 {
                let what = format!("the graph has {} components", memory.components);
                return Err(self.broken(what, &series.rule, &[]));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn read(&mut self, id: Id) -> Checked {
        let variable = &self.description.variables[id];
        let value = match &variable.kind {
            Kind::Text(pattern) => self.text(id, pattern)?,
            Kind::Integer => match self.short_integer() {
                Some(value) => value.into(),
                None => self.other_value(id)?,
            },
            _ => self.other_value(id)?,
        };
        self.accept(id, value)
    }

    /// Takes the next token if it is an integer of up to 18 digits, written in the usual way.
    #[inline(always)]
    fn short_integer(&mut self) -> Option<i64> {
        self.skip_blanks();
        let rest = &self.input[self.at..];
        let start = usize::from(rest.first() == Some(&b'-'));
        let (mut size, mut end) = (0i64, start);
        while let Some(digit @ 0..=9) = rest.get(end).map(|byte| byte.wrapping_sub(b'0')) {
            (size, end) = (size.wrapping_mul(10).wrapping_add(digit.into()), end + 1);
        }
        let is_whole = rest.get(end).is_none_or(u8::is_ascii_whitespace);
        if !is_whole || !(1..=18).contains(&(end - start)) || (rest[start] == b'0' && end > 1) {
            return None;
        }
        (self.token, self.at, self.is_inside_line) = (&rest[..end], self.at + end, true);
        Some(if start == 1 { -size } else { size })
    }

    fn other_value(&mut self, id: Id) -> Checked<i128> {
        let (variable, token) = (&self.description.variables[id], self.next_token());
        let number = number(token, variable.places());
        let value = match &variable.kind {
            Kind::Words(all) => all
                .iter()
                .find(|word| word.as_bytes() == token)
                .map(|word| fingerprint(word.bytes())),
            Kind::Among(all) => number.filter(|number| all.contains(number)),
            _ => number,
        };
        value.ok_or_else(|| {
            let wanted = match &variable.kind {
                Kind::Words(all) => format!("one of {}", listed(all)),
                Kind::Among(all) => format!("one of {}", listed(all)),
                Kind::Decimal { places } => format!("a decimal with at most {places} places"),
                _ => "an integer".into(),
            };
            self.unexpected(&format!("{}, {wanted} ({FILE}:{})", self.name(id), variable.line))
        })
    }

    fn text(&mut self, id: Id, pattern: &Pattern) -> Checked<i128> {
        let variable = &self.description.variables[id];
        let is_empty = pattern.length.as_ref().is_some_and(|it| self.values.get(it) == Some(0));
        let token = if is_empty { &[] } else { self.next_token() };
        if token.is_empty() && !is_empty {
            let wanted = format!("{}, a string ({FILE}:{})", self.name(id), variable.line);
            return Err(self.unexpected(&wanted));
        }
        let first = (pattern.alphabets.len() - 1).min(token.len());
        let rest = pattern.alphabet(first);
        let stray = (0..first)
            .find(|&at| !pattern.alphabet(at).has[usize::from(token[at])])
            .or_else(|| {
                Some(first + token[first..].iter().position(|&byte| !rest.has[usize::from(byte)])?)
            });
        if let Some(at) = stray {
            let what =
                format!("letter {} of {} is `{}`", at + 1, self.name(id), visible([token[at]]));
            return Err(self.broken(what, &pattern.rule, &[]));
        }
        self.token = token;
        self.accept(id - 1, token.len() as i128)?;
        Ok(if variable.is_compared { fingerprint(token.iter().copied()) } else { 0 })
    }

    #[inline(always)]
    fn accept(&mut self, id: Id, value: i128) -> Checked {
        let variable = &self.description.variables[id];
        self.values.latest[id] = value;
        if !variable.range.contains(value) {
            self.find_broken_bound(id)?;
        }
        if variable.is_indexed {
            self.values.keep(self.description, id, self.token);
        }
        for &at in &variable.checks {
            self.compare(at, Some(id))?;
        }
        for &at in &variable.sums {
            let term = self.values.get(&self.description.sums[at].term).unwrap_or(0);
            self.totals[at] = self.totals[at].saturating_add(term);
            self.check_sum(at, false)?;
        }
        for &at in &variable.series {
            self.extend_series(at, id)?;
        }
        Ok(())
    }

    /// If none is broken yet, the value leaves no room for a later one.
    #[cold]
    fn find_broken_bound(&self, id: Id) -> Checked {
        let ranges = |leaf: &Expr| match leaf {
            Expr::Value(own) if *own <= id => Span::of(self.values.latest[*own]),
            _ => self.description.range_of(leaf),
        };
        let all = self.description.comparisons.iter().filter(|it| it.variables().contains(&id));
        let mut stated = Vec::from_iter(all.filter_map(|it| Some((it, it.rule.as_ref()?))));
        stated.sort_by_key(|(comparison, _)| comparison.owner() != Some(id));
        let rule = match stated.into_iter().find(|(comparison, _)| !comparison.may_hold(&ranges)) {
            Some((comparison, _)) if comparison.owner() == Some(id) => {
                return Err(self.broken_comparison(comparison, Some(id)));
            }
            Some((_, rule)) => rule.clone(),
            None => Rule { line: self.description.variables[id].line, text: "its bounds".into() },
        };
        Err(self.broken(self.stated(id), &rule, &[]))
    }

    #[inline(always)]
    fn compare(&self, at: usize, subject: Option<Id>) -> Checked {
        let comparison = &self.description.comparisons[at];
        match self.values.meets(comparison) {
            true => Ok(()),
            false => Err(self.broken_comparison(comparison, subject)),
        }
    }

    fn check_sum(&self, at: usize, is_final: bool) -> Checked {
        let (sum, total) = (&self.description.sums[at], self.totals[at]);
        let bound = |bound: &Option<Expr>| self.values.get(bound.as_ref()?);
        let is_over = bound(&sum.most).is_some_and(|most| total > most)
            && (is_final || self.description.range_of(&sum.term).low >= 0);
        if is_over || (is_final && bound(&sum.least).is_some_and(|least| total < least)) {
            let names = Vec::from_iter(sum.least.iter().chain(&sum.most).flat_map(Expr::variables));
            let last = sum.term.variables().into_iter().max().unwrap_or(0);
            let total = self.description.variables[last].spell(total);
            return Err(self.broken(format!("the sum comes to {total}"), &sum.rule, &names));
        }
        Ok(())
    }

    fn extend_series(&mut self, at: usize, id: Id) -> Checked {
        let (series, memory) = (&self.description.series[at], &mut self.memories[at]);
        if series.members.last() != Some(&id) {
            return Ok(());
        }
        let (first, last) = (self.values.latest[series.members[0]], self.values.latest[id]);
        let offence = match &series.property {
            Property::Distinct
                if memory.seen.insert(self.values.fingerprint_of(&series.members)) =>
            {
                return Ok(());
            }
            Property::Distinct => " once more",
            Property::Sorted { descends, is_strict } => match memory.previous.replace(last) {
                Some(previous) if previous == last && *is_strict => " once more",
                Some(previous) if previous > last && !descends => ", after a larger one",
                Some(previous) if previous < last && *descends => ", after a smaller one",
                _ => return Ok(()),
            },
            Property::Graph(graph) if graph.is_simple => {
                if memory.seen.insert(fingerprint([first.min(last), first.max(last)])) {
                    return Ok(());
                }
                ", a second edge between them"
            }
            Property::Graph(graph) => {
                let base = self.values.get(&graph.first_node).unwrap_or(0);
                if memory.join((first - base) as usize, (last - base) as usize) || !graph.is_tree {
                    return Ok(());
                }
                ", closing a cycle"
            }
        };
        let members = Vec::from_iter(series.members.iter().map(|&id| self.stated(id)));
        Err(self.broken(members.join(" and ") + offence, &series.rule, &[]))
    }

    /// As `A`, or `A[3]` in a list.
    fn name(&self, id: Id) -> String {
        let variable = &self.description.variables[id];
        let (name, turn) = (&variable.name, self.values.turn_of(self.description, id).0 + 1);
        let is_on_one_line = variable.within.is_some_and(|at| self.description.loops[at].is_list);
        match name.strip_prefix('|').map(|it| it.trim_end_matches('|')) {
            Some(text) if is_on_one_line => format!("the length of {text}[{turn}]"),
            Some(text) => format!("the length of {text}"),
            None if is_on_one_line => format!("{name}[{turn}]"),
            None => name.clone(),
        }
    }

    fn stated(&self, id: Id) -> String {
        let variable = &self.description.variables[id];
        match variable.is_text() {
            true => format!("{} is {}", self.name(id), quoted(self.token)),
            false => format!("{} is {}", self.name(id), variable.spell(self.values.latest[id])),
        }
    }

    #[cold]
    fn broken_comparison(&self, comparison: &super::Comparison, subject: Option<Id>) -> Box<Fault> {
        let mut others = comparison.variables();
        others.retain(|&id| Some(id) != subject);
        let what = subject.map_or("it ends here".into(), |id| self.stated(id));
        self.broken(what, &comparison.rule.clone().unwrap_or_default(), &others)
    }

    #[cold]
    fn broken(&self, what: String, rule: &Rule, others: &[Id]) -> Box<Fault> {
        let numbers = others.iter().filter(|&&id| !self.description.variables[id].is_text());
        let mut others = Vec::from_iter(numbers.map(|&id| self.stated(id)));
        others.dedup();
        let others =
            if others.is_empty() { String::new() } else { format!("; {}", others.join(", ")) };
        let text = format!("{what}, which breaks `{}` ({FILE}:{}){others}", rule.text, rule.line);
        Box::new(Fault { rule_line: rule.line, ..*self.fault(text) })
    }

    #[cold]
    fn unexpected(&self, wanted: &str) -> Box<Fault> {
        let found = match self.token {
            [] if self.input[self.at..].trim_ascii().is_empty() => "the end of the input".into(),
            [] => "the end of the line".into(),
            token => quoted(token),
        };
        self.fault(format!("expected {wanted}, found {found}"))
    }

    fn fault(&self, text: String) -> Box<Fault> {
        let line = count_lines(self.input[..self.at].trim_ascii_end()) as usize + 1;
        Box::new(Fault { line, text, rule_line: 1 })
    }
}

impl Memory {
    /// False if the two were connected already.
    fn join(&mut self, a: usize, b: usize) -> bool {
        let [a, b] = [a, b].map(|mut node| {
            while self.leaders[node] as usize != node {
                self.leaders[node] = self.leaders[self.leaders[node] as usize];
                node = self.leaders[node] as usize;
            }
            node
        });
        self.leaders[a.max(b)] = a.min(b) as u32;
        self.components -= usize::from(a != b);
        a != b
    }
}

/// Times ten to the power `places`. A plus sign, a leading zero and `-0` make it no number.
fn number(token: &[u8], places: u32) -> Option<i128> {
    let text = std::str::from_utf8(token).ok()?;
    let (whole, fraction) = text.split_once('.').filter(|_| places > 0).unwrap_or((text, "0"));
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_plain = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let has_needless_zero = (digits.len() > 1 && digits.starts_with('0')) || text == "-0";
    if !is_plain(digits) || !is_plain(fraction) || has_needless_zero {
        return None;
    }
    let (fraction, places) = (fraction.trim_end_matches('0'), places as usize);
    format!("{whole}{fraction:0<places$}").parse().ok().filter(|_| fraction.len() <= places)
}

fn quoted(token: &[u8]) -> String {
    format!("`{}`", shorten(&visible(&token[..token.len().min(200)]), 40))
}

fn listed(all: impl IntoIterator<Item: ToString>) -> String {
    ojkit::generate::join(all, " ")
}
