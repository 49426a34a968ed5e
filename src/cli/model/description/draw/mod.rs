//! Drawing a valid input, in one pass.
//!
//! `room` tells which values a variable may take so that later ones still have some, and `pick`
//! chooses among them. A turn of a loop that meets a dead end all the same is drawn again. The
//! finished input goes through the check, so a rule that is drawn badly costs only time.

mod edges;
mod pick;
mod room;
mod taken;

pub use pick::{Shape, Style};

use super::expr::Span;
use super::values::{Values, fingerprint};
use super::{Description, Id, Kind, Pattern, Property, Step};
use anyhow::Result;
use edges::Edges;
use ojkit::generate::Gen;
use pick::Picker;
use std::io::Write;
use taken::Taken;

const MAX_VALUES: u64 = 12_000_000;
const MAX_MIB: usize = 64;
/// Of one turn, and of the whole input.
const TURN_TRIES: u32 = 12;
const INPUT_TRIES: u32 = 200;
/// Drawing stops for good after this much work went into dead ends. A value counts one.
const MAX_WASTE: u64 = 5_000_000;
/// How far from its first pick a value is moved to meet a rule such as `x % 100 = 0`.
const PROBES: u128 = 2000;

/// Each names a line of the description.
enum Stop {
    DeadEnd(usize),
    /// A dead end that the next try will avoid.
    Detour,
    GivenUp(usize),
    TooLarge(usize),
}

type Drawn<T = ()> = Result<T, Stop>;

struct Drawer<'a> {
    description: &'a Description,
    picker: Picker,
    text: Vec<u8>,
    values: Values,
    totals: Vec<i128>,
    /// These three have an entry for each series.
    previous: Vec<Option<i128>>,
    taken: Vec<Taken>,
    edges: Vec<Edges>,
    work: u64,
    waste: u64,
}

impl Description {
    /// All that a small input leaves to chance is drawn from `g`, so that it can be shrunk.
    pub fn draw(&self, g: &mut Gen, style: Style) -> Result<String> {
        let mut drawer = Drawer {
            description: self,
            picker: Picker::new(g, style),
            text: Vec::new(),
            values: Values::new(self),
            totals: vec![0; self.sums.len()],
            previous: vec![None; self.series.len()],
            taken: vec![Taken::default(); self.series.len()],
            edges: vec![Edges::default(); self.series.len()],
            work: 0,
            waste: 0,
        };
        let drawn = drawer.with_tries(g, INPUT_TRIES, |drawer, g| {
            drawer.values = Values::new(self);
            drawer.picker.start_over(g);
            drawer.steps(g, &self.steps)?;
            self.check(&drawer.text).map_err(|fault| Stop::DeadEnd(fault.rule_line))
        });
        match drawn {
            Ok(()) => Ok(String::from_utf8_lossy(&drawer.text).into_owned()),
            Err(Stop::TooLarge(line)) => Err(self.mistake(
                line,
                format!(
                    "an input this large is over the limit of {} million values or {MAX_MIB} MiB; is a bound on a sum missing?",
                    MAX_VALUES / 1_000_000
                ),
            )),
            Err(Stop::DeadEnd(line) | Stop::GivenUp(line)) => Err(self.mistake(
                line,
                "no input was found that meets the rules of this line; they may contradict the others",
            )),
            Err(Stop::Detour) => unreachable!("`with_tries` takes every detour"),
        }
    }
}

impl Drawer<'_> {
    fn with_tries(
        &mut self,
        g: &mut Gen,
        most: u32,
        draw: impl Fn(&mut Self, &mut Gen) -> Drawn,
    ) -> Drawn {
        let (len, work, failures) = (self.text.len(), self.work, self.picker.failures);
        let (totals, previous) = (self.totals.clone(), self.previous.clone());
        let mut tries = 0;
        let result = loop {
            let line = match draw(self, g) {
                Err(Stop::DeadEnd(line)) => Some(line),
                Err(Stop::Detour) => None,
                other => break other,
            };
            self.text.truncate(len);
            (self.totals, self.previous) = (totals.clone(), previous.clone());
            self.waste += 10 + std::mem::replace(&mut self.work, work) - work;
            if let Some(line) = line {
                (tries, self.picker.failures) = (tries + 1, self.picker.failures + 1);
                if self.waste > MAX_WASTE {
                    break Err(Stop::GivenUp(line));
                } else if tries == most {
                    break Err(Stop::DeadEnd(line));
                }
            }
        };
        self.picker.failures = failures;
        result
    }

    fn steps(&mut self, g: &mut Gen, steps: &[Step]) -> Drawn {
        for step in steps {
            match step {
                Step::Read(id) => self.value(g, *id)?,
                Step::Word(word) => self.put(word.as_bytes()),
                Step::EndLine => self.text.push(b'\n'),
                Step::Repeat(at, body) => self.repeat(g, *at, body)?,
                Step::OneOf(line, branches) => {
                    let turn = self.values.turns.iter().flatten().next_back();
                    let chosen = self.picker.branch(g, *line, branches.len(), turn.copied());
                    self.steps(g, &branches[chosen])?;
                }
                Step::Require(at) => {
                    let comparison = &self.description.comparisons[*at];
                    if !self.values.meets(comparison) {
                        return Err(Stop::DeadEnd(
                            comparison.rule.as_ref().map_or(1, |it| it.line),
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    fn put(&mut self, word: &[u8]) {
        if self.text.last().is_some_and(|&last| last != b'\n') {
            self.text.push(b' ');
        }
        self.text.extend(word);
    }

    fn repeat(&mut self, g: &mut Gen, at: usize, body: &[Step]) -> Drawn {
        let description = self.description;
        let own = &description.loops[at];
        let count = match &own.count {
            Some(count) => self.values.get(count).filter(|count| *count >= 0),
            None => Some(self.picker.cases(g, own.line)),
        };
        let count = count.ok_or(Stop::DeadEnd(own.line))?;
        if count > MAX_VALUES.into() {
            return Err(Stop::TooLarge(own.line));
        }
        let count = count as usize;
        self.start_loop(at);
        let drawn = self.each_turn(g, own.line, count, |drawer, g, turn| {
            drawer.values.turns[at] = Some((turn, count));
            if let Some((id, first)) = &own.index {
                let first = drawer.values.get(first).ok_or(Stop::DeadEnd(own.line))?;
                drawer.values.latest[*id] = first.saturating_add(turn as i128);
            }
            drawer.work += u64::from(!own.is_list);
            if drawer.work > MAX_VALUES * 2 || drawer.text.len() > MAX_MIB << 20 {
                return Err(Stop::TooLarge(own.line));
            }
            drawer.with_tries(g, TURN_TRIES, |drawer, g| drawer.steps(g, body))
        });
        self.values.turns[at] = None;
        drawn
    }

    /// As a list of `g`, from which the shrinker can take any turn out.
    fn each_turn(
        &mut self,
        g: &mut Gen,
        line: usize,
        count: usize,
        mut draw: impl FnMut(&mut Self, &mut Gen, usize) -> Drawn,
    ) -> Drawn {
        if !self.picker.is_recorded() {
            return (0..count).try_for_each(|turn| draw(self, g, turn));
        }
        let (mut turn, mut drawn) = (0, Ok(()));
        g.at(line as u32, 0).vec(count, |g| {
            if drawn.is_ok() {
                drawn = draw(self, g, turn);
            }
            turn += 1;
        });
        drawn
    }

    fn start_loop(&mut self, at: usize) {
        self.values.start_loop(self.description, at);
        for (index, sum) in self.description.sums.iter().enumerate() {
            if sum.loops[0] == at {
                self.totals[index] = 0;
            }
        }
        for (index, series) in self.description.series.iter().enumerate() {
            if series.scope == at {
                self.previous[index] = None;
                (self.taken[index], self.edges[index]) = Default::default();
            }
        }
    }

    fn value(&mut self, g: &mut Gen, id: Id) -> Drawn {
        let variable = &self.description.variables[id];
        self.work += 1;
        let (value, word) = match &variable.kind {
            Kind::Text(pattern) => {
                let word = self.string(g, id, pattern)?;
                (if variable.is_compared { fingerprint(word.iter().copied()) } else { 0 }, word)
            }
            Kind::Words(all) => {
                let chosen = self.pick(g, id, Span { low: 0, high: all.len() as i128 - 1 });
                let word = &all[chosen as usize];
                (fingerprint(word.bytes()), word.clone().into())
            }
            _ => (self.number(g, id)?, Vec::new()),
        };
        self.put(&word);
        match variable.kind {
            Kind::Decimal { .. } => self.text.extend(variable.spell(value).bytes()),
            Kind::Integer | Kind::Among(_) => _ = write!(self.text, "{value}"),
            _ => {}
        }
        self.values.latest[id] = value;
        if variable.is_indexed {
            self.values.keep(self.description, id, &word);
        }
        if variable.is_text() && !(self.meets_checks(id) && self.is_free(id, value)) {
            return Err(Stop::DeadEnd(variable.line));
        }
        self.commit(id);
        Ok(())
    }

    fn string(&mut self, g: &mut Gen, id: Id, pattern: &Pattern) -> Drawn<Vec<u8>> {
        let line = self.description.variables[id].line;
        let len = self.number(g, id - 1)?;
        self.commit(id - 1);
        if len > (MAX_MIB << 20).saturating_sub(self.text.len()) as i128 {
            return Err(Stop::TooLarge(line));
        }
        let (len, mut word) = (len as usize, Vec::new());
        let turn_of_row = self.values.turn_of(self.description, id);
        self.work += len as u64 / 8;
        self.each_turn(g, line, len, |drawer, g, at| {
            let letters = &pattern.alphabet(at).letters;
            let all = Span { low: 0, high: letters.len() as i128 - 1 };
            let turn = if len == 1 { turn_of_row } else { (at, len) };
            word.push(letters[drawer.picker.value(g, (line, id), all, Some(turn), 0) as usize]);
            Ok(())
        })?;
        Ok(word)
    }

    /// It is also the variable's latest value now.
    fn number(&mut self, g: &mut Gen, id: Id) -> Drawn<i128> {
        let variable = &self.description.variables[id];
        let dead_end = Stop::DeadEnd(variable.line);
        if let Some(end) = self.end_of_tree_edge(g, id)? {
            self.values.latest[id] = end;
            return Ok(end);
        }
        let Some(room) = self.room(id) else { return Err(dead_end) };
        if let Kind::Among(all) = &variable.kind {
            let mut open = all.clone();
            open.retain(|&value| {
                room.contains(value) && self.fits(id, value) && self.is_free(id, value)
            });
            let last = open.len().checked_sub(1).ok_or(dead_end)?;
            self.values.latest[id] =
                open[self.pick(g, id, Span { low: 0, high: last as i128 }) as usize];
            return Ok(self.values.latest[id]);
        }
        let wanted = self.pick_number(g, id, room);
        for descends in [false, true] {
            let mut next = Some(wanted);
            for _ in 0..PROBES {
                let free = next.and_then(|value| self.first_free(id, value, descends));
                let Some(value) = free.filter(|value| room.contains(*value)) else { break };
                if self.fits(id, value) {
                    return Ok(value);
                }
                self.work += 1;
                next = value.checked_add(if descends { -1 } else { 1 });
            }
        }
        Err(if self.retire_prefix(id) { Stop::Detour } else { dead_end })
    }

    fn pick(&mut self, g: &mut Gen, id: Id, span: Span) -> i128 {
        let variable = &self.description.variables[id];
        let is_repeated = !self.description.is_single(id);
        let turn = is_repeated.then(|| self.values.turn_of(self.description, id));
        self.picker.value(g, (variable.line, id), span, turn, variable.places())
    }

    fn pick_number(&mut self, g: &mut Gen, id: Id, room: Span) -> i128 {
        let variable = &self.description.variables[id];
        if room.low == room.high {
            return room.low;
        }
        if variable.is_size {
            let counts_tests = self.description.counts_tests(id);
            return match self.picker.shape_for_sizes() {
                Some(shape) => self.largest_size(id, room, shape, counts_tests),
                None => self.picker.size(g, (variable.line, id), room, counts_tests),
            };
        }
        for &at in &variable.series {
            if let Property::Sorted { descends, .. } = self.description.series[at].property {
                let (turn, turns) = self.values.turn_of(self.description, id);
                if let Some(step) = self.picker.step(room.width() / (turns - turn) as u128) {
                    return room.at(if descends {
                        room.width().saturating_sub(step)
                    } else {
                        step
                    });
                }
            }
        }
        self.pick(g, id, room)
    }

    /// Makes `value` the variable's latest, and tells whether its own comparisons allow that.
    fn fits(&mut self, id: Id, value: i128) -> bool {
        self.values.latest[id] = value;
        self.meets_checks(id)
    }

    fn meets_checks(&self, id: Id) -> bool {
        let checks = self.description.variables[id].checks.iter();
        checks.map(|&at| &self.description.comparisons[at]).all(|it| self.values.meets(it))
    }

    fn commit(&mut self, id: Id) {
        let variable = &self.description.variables[id];
        for &at in &variable.sums {
            let term = self.values.get(&self.description.sums[at].term).unwrap_or(0);
            self.totals[at] = self.totals[at].saturating_add(term);
        }
        for &at in &variable.series {
            self.previous[at] = Some(self.values.latest[id]);
            self.take(at, id);
        }
    }
}
