//! From a description's text to its steps and rules. This file reads its lines and blocks.

mod cursor;
mod kinds;
mod rules;
mod terms;

use super::expr::Expr;
use super::{Description, Id, Kind, Loop, Rule, Step, Variable};

use anyhow::{Context, Result, bail, ensure};
use cursor::{Cursor, find_outside, split_outside};

const MAX_LINES: usize = 500;
const MAX_LINE_BYTES: usize = 1000;
const MAX_DEPTH: usize = 16;
const MAX_VARIABLES: usize = 200;
const SIGNS: [(char, &str); 6] =
    [('≤', "<="), ('≥', ">="), ('≠', "!="), ('×', "*"), ('−', "-"), ('\t', "    ")];

struct Line {
    number: usize,
    indent: usize,
    text: String,
}

struct Parser<'a> {
    made: &'a mut Description,
    lines: &'a [Line],
    /// The number of the line that is being read.
    line: usize,
    /// The variables whose latest value a rule may name; the last of one name counts.
    visible: Vec<Id>,
    open_loops: Vec<usize>,
    /// The blocks around the line, each by a number of its own.
    open_blocks: Vec<usize>,
    blocks: usize,
}

pub fn read(description: &mut Description) -> Result<()> {
    let mut lines = Vec::new();
    for (text, number) in description.text.lines().zip(1..) {
        if let Some(sentence) = unchecked_sentence(text) {
            description.unchecked.push(Rule { line: number, text: sentence.into() });
            continue;
        }
        let text = SIGNS.iter().fold(text.to_string(), |text, (from, to)| text.replace(*from, to));
        let comment = find_outside(&text, |at| text[at..].starts_with('#'));
        let code = text[..comment.unwrap_or(text.len())].trim_end();
        if lines.len() >= MAX_LINES || code.len() > MAX_LINE_BYTES {
            let limit = format!("it may have {MAX_LINES} lines of {MAX_LINE_BYTES} bytes at most");
            return Err(description.mistake(number, limit));
        }
        if !code.is_empty() {
            let indent = code.chars().take_while(|c| c.is_whitespace()).count();
            lines.push(Line { number, indent, text: code.trim_start().into() });
        }
    }
    let mut parser = Parser {
        made: description,
        lines: &lines,
        line: 1,
        visible: Vec::new(),
        open_loops: Vec::new(),
        open_blocks: Vec::new(),
        blocks: 0,
    };
    let steps = parser.lines_below(None);
    let line = parser.line;
    description.steps = steps.map_err(|error| description.mistake(line, format!("{error:#}")))?;
    Ok(())
}

fn unchecked_sentence(line: &str) -> Option<&str> {
    let mut cursor = Cursor::new(line);
    let sentence = cursor.eat("unchecked").then(|| cursor.rest().trim_start_matches([':', ' ']))?;
    Some(sentence.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(sentence))
}

impl<'a> Parser<'a> {
    /// Reads each line that stands further right than `outer`.
    fn each_below(
        &mut self,
        outer: Option<usize>,
        mut read: impl FnMut(&mut Self, &'a Line) -> Result<()>,
    ) -> Result<()> {
        let indent = self.lines.first().map(|line| line.indent);
        while let Some((line, rest)) = self.lines.split_first()
            && Some(line.indent) > outer
        {
            (self.lines, self.line) = (rest, line.number);
            ensure!(
                Some(line.indent) == indent,
                "its indent is not that of the line above; a block starts with a line such as `N times:`"
            );
            read(self, line)?;
        }
        Ok(())
    }

    fn lines_below(&mut self, outer: Option<usize>) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        self.each_below(outer, |parser, line| {
            parser.statement(&line.text, line.indent, &mut steps)
        })?;
        Ok(steps)
    }

    fn statement(&mut self, text: &str, indent: usize, steps: &mut Vec<Step>) -> Result<()> {
        let mut cursor = Cursor::new(text);
        if cursor.eat("require") || cursor.eat("where") {
            return self.rules(cursor.rest(), &[], steps);
        }
        let Some((head, inline)) = split_outside(text, ":") else {
            return self.input_line(text, steps);
        };
        let (head, inline) = (head.trim(), inline.trim());
        let repeat = head.strip_suffix("one of").map(|it| it.trim_end_matches([' ', ',']));
        ensure!(repeat.is_none() || inline.is_empty(), "each choice needs a line of its own");
        let body = |parser: &mut Self| {
            let mut steps = Vec::new();
            match (repeat, inline) {
                (Some(_), _) => steps.push(parser.choices(indent)?),
                (None, "") => steps = parser.lines_below(Some(indent))?,
                (None, inline) => parser.statement(inline, indent, &mut steps)?,
            }
            let reads = steps.iter().any(|step| !matches!(step, Step::Require(_)));
            ensure!(reads, "expected a line of the input after the colon, or indented below");
            Ok(steps)
        };
        match repeat.unwrap_or(head) {
            "" => steps.extend(body(self)?),
            head => {
                let turns = self.heading(head)?;
                steps.push(self.repeat(turns, body)?);
            }
        }
        Ok(())
    }

    fn heading<'t>(&mut self, text: &'t str) -> Result<Turns<'t>> {
        let mut cursor = Cursor::new(text);
        let turns = if text.eq_ignore_ascii_case("until eof") {
            ensure!(self.open_loops.is_empty(), "`until eof` cannot stand inside another loop");
            return Ok(Turns { count: None, index: None });
        } else if cursor.eat("for") {
            self.counted(&mut cursor)?.context("expected a range, as in `for i in 1..N:`")?
        } else {
            let count = split_outside(text, "times").filter(|(_, rest)| rest.is_empty());
            let (count, _) = count.context(
                "expected `N times:`, `for i in 1..N:`, `until eof:` or `one of:` before a colon",
            )?;
            cursor = Cursor::new(count);
            Turns { count: Some(self.count(&mut cursor)?), index: None }
        };
        cursor.finish().map(|()| turns)
    }

    /// `i in 1..N`, if that is next.
    fn counted<'t>(&mut self, cursor: &mut Cursor<'t>) -> Result<Option<Turns<'t>>> {
        let mut ahead = *cursor;
        let Some(name) = ahead.name().filter(|_| ahead.eat("in")) else { return Ok(None) };
        *cursor = ahead;
        let first = self.count(cursor)?;
        cursor.expect("..")?;
        cursor.eat("=");
        let count = Some(first.clone().count_to(self.count(cursor)?));
        Ok(Some(Turns { count, index: Some((name, first)) }))
    }

    fn repeat(
        &mut self,
        Turns { count, index }: Turns,
        body: impl FnOnce(&mut Self) -> Result<Vec<Step>>,
    ) -> Result<Step> {
        let at = self.made.loops.len();
        self.made.loops.push(Loop {
            count,
            index: None,
            is_list: false,
            line: self.line,
            parent: self.open_loops.last().copied(),
            first_variable: self.made.variables.len(),
            holds_sizes: false,
        });
        self.open_loops.push(at);
        let steps = self.block(|parser| {
            if let Some((name, first)) = index {
                parser.made.loops[at].index = Some((parser.declare(name, Kind::Index)?, first));
            }
            body(parser)
        })?;
        self.open_loops.pop();
        self.made.loops[at].is_list = matches!(steps[..], [Step::Read(_)]);
        Ok(Step::Repeat(at, steps))
    }

    /// What `read` declares is out of sight afterwards.
    fn block<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        ensure!(self.open_blocks.len() < MAX_DEPTH, "blocks may be {MAX_DEPTH} deep at most");
        self.blocks += 1;
        self.open_blocks.push(self.blocks);
        let visible = self.visible.len();
        let made = read(self)?;
        self.visible.truncate(visible);
        self.open_blocks.pop();
        Ok(made)
    }

    fn choices(&mut self, outer: usize) -> Result<Step> {
        let (line, mut branches, mut tags) = (self.line, Vec::new(), Vec::new());
        self.each_below(Some(outer), |parser, line| {
            parser.block(|parser| {
                let mut steps = Vec::new();
                parser.input_line(&line.text, &mut steps)?;
                let Some(Step::Word(tag)) = steps.first() else {
                    bail!("a choice starts with its number, or with its word in quotes");
                };
                ensure!(!tags.contains(tag), "two choices start with `{tag}`");
                tags.push(tag.clone());
                steps.extend(parser.lines_below(Some(line.indent))?);
                branches.push(steps);
                Ok(())
            })
        })?;
        ensure!(!branches.is_empty(), "expected the choices, indented below");
        Ok(Step::OneOf(line, branches))
    }

    fn input_line(&mut self, text: &str, steps: &mut Vec<Step>) -> Result<()> {
        let (items, rules) = split_outside(text, "where").unwrap_or((text, ""));
        let (kinds, rules) = kinds::split_off(rules);
        let (mut cursor, mut declared) = (Cursor::new(items), Vec::new());
        let (first, visible) = (self.made.variables.len(), self.visible.len());
        while !cursor.rest().is_empty() {
            let Some(name) = cursor.name() else {
                let word = cursor.word()?;
                let is_rule =
                    ["<", ">", "<=", ">=", "=", ","].contains(&word) && !declared.is_empty();
                ensure!(!is_rule, "found `{word}` among the names; a rule follows `where`");
                steps.push(Step::Word(word.into()));
                continue;
            };
            ensure!(!declared.contains(&name), "`{name}` stands twice on this line");
            declared.push(name);
            let kind = kinds.iter().find(|(own, _)| *own == name).map(|(_, kind)| *kind);
            let read = |parser: &mut Self| Ok(vec![Step::Read(parser.value(name, kind)?)]);
            if cursor.eat("[") {
                let turns = match self.counted(&mut cursor)? {
                    Some(turns) => turns,
                    None => Turns { count: Some(self.count(&mut cursor)?), index: None },
                };
                cursor.expect("]")?;
                ensure!(!cursor.eat("["), "a table is written as `H times: {name}[W]`");
                steps.push(self.repeat(turns, read)?);
            } else {
                steps.extend(read(self)?);
            }
        }
        if let Some((name, _)) = kinds.iter().find(|(name, _)| !declared.contains(name)) {
            bail!("`{name} is ...` belongs on the line that has `{name}`");
        }
        steps.push(Step::EndLine);
        // The rules of a line speak of each value of its lists.
        let own = Vec::from_iter(first..self.made.variables.len());
        let lasting = self.visible.split_off(visible);
        self.visible.extend(&own);
        self.rules(&rules, &own, steps)?;
        self.visible.truncate(visible);
        self.visible.extend(lasting);
        Ok(())
    }

    fn declare(&mut self, name: &str, kind: Kind) -> Result<Id> {
        let id = self.made.variables.len();
        ensure!(id < MAX_VARIABLES, "it may have {MAX_VARIABLES} names at most");
        let is_taken = self.visible.iter().any(|&other| self.made.variables[other].name == name);
        ensure!(!is_taken, "`{name}` is the name of an earlier value");
        self.made.variables.push(Variable {
            name: name.into(),
            kind,
            line: self.line,
            within: self.open_loops.last().copied(),
            block: self.open_blocks.last().copied().unwrap_or(0),
            ..Variable::default()
        });
        self.visible.push(id);
        Ok(id)
    }

    fn rule(&self, text: &str) -> Rule {
        Rule { line: self.line, text: text.trim().into() }
    }
}

/// How often a loop runs.
struct Turns<'a> {
    count: Option<Expr>,
    /// The name of its counter, and that one's first value.
    index: Option<(&'a str, Expr)>,
}
