//! The Rust that reads a described input, and its place in a template.

mod pieces;
mod terms;
#[cfg(test)]
mod tests;

use crate::model::description::expr::Expr;
use crate::model::description::{Description, Id, Kind, Step};
use pieces::Piece;

/// A line of a template that the code replaces.
const MARK: &str = "// ojkit: input";
/// So do these two, with which the built-in templates start a solution.
const STOCK_LINES: [&str; 2] = ["input! { n: usize }", "println!(\"{}\", n);"];
/// A larger array would cost more memory than most inputs need.
const MAX_FIXED_BYTES: i128 = 32 << 20;
/// proconio's macro recurses for each.
const MAX_FIELDS: usize = 12;
const OUR_NAMES: [&str; 9] =
    ["input", "row", "word", "kind", "turn", "at_end", "with_reader", "read", "gen"];
const NAMES_OF_TESTS: [&str; 6] = ["t", "q", "tc", "tests", "cases", "queries"];

#[derive(Clone, Copy, PartialEq)]
pub enum Library {
    /// Boards are `Grid`s, and lists `Vec`s.
    Ojkit,
    /// Lists are `FixedVec`s too.
    OjkitFixed,
    Proconio,
}

/// `None` if the template has no place for the code.
pub fn fill(template: &str, description: &Description, library: Library) -> Option<String> {
    let lines = Vec::from_iter(template.lines());
    let trimmed = Vec::from_iter(lines.iter().map(|line| line.trim()));
    let marked = trimmed.iter().position(|line| *line == MARK).map(|at| at..at + 1);
    let stock = || trimmed.windows(2).position(|pair| pair == STOCK_LINES).map(|at| at..at + 2);
    let place = marked.or_else(stock)?;
    let indent = lines[place.start].strip_suffix(lines[place.start].trim_start())?;
    let code = code(description, library, template);
    let code = code.lines().map(|line| format!("{indent}{line}").trim_end().to_string());
    let mut all = Vec::from_iter(lines.iter().map(|line| line.to_string()));
    all.splice(place, code);
    Some(all.join("\n") + "\n")
}

/// Statements for a function's body. They print what they read, so that no name is unused.
/// They import what they need, unless `around` does.
pub fn code(description: &Description, library: Library, around: &str) -> String {
    let mut writer = Writer {
        description,
        library,
        names: vec![String::new(); description.variables.len()],
        taken: OUR_NAMES.map(String::from).into(),
        imports: Vec::new(),
        constants: Vec::new(),
        arrays: Vec::new(),
        lines: Vec::new(),
        fields: Vec::new(),
        unshown: Vec::new(),
        depth: 0,
    };
    writer.block(&description.steps);
    // The template imports both.
    for (call, stand_in) in [("input!", "input! {}"), ("println!", "println!();")] {
        if !writer.lines.iter().any(|line| line.contains(call)) {
            writer.lines.push(stand_in.into());
        }
    }
    let imported = around.split(';').filter(|statement| statement.contains("use "));
    let imported =
        Vec::from_iter(imported.flat_map(|it| it.split(['{', '}', ',', ':', ' ', '\n'])));
    writer.imports.retain(|path| !path.rsplit(':').next().is_some_and(|it| imported.contains(&it)));
    writer.imports.sort();
    writer.imports.dedup();
    let mut head = Vec::from_iter(writer.imports.iter().map(|path| format!("use {path};")));
    let constants = writer.constants.iter();
    head.extend(
        constants.map(|(name, value)| format!("const {name}: usize = {};", terms::grouped(*value))),
    );
    head.extend(writer.arrays.into_iter().map(|(_, line)| line));
    head.extend((!head.is_empty()).then(String::new));
    [head, writer.lines].concat().join("\n") + "\n"
}

struct Writer<'a> {
    description: &'a Description,
    library: Library,
    /// By variable.
    names: Vec<String>,
    /// The names that are in scope.
    taken: Vec<String>,
    imports: Vec<&'static str>,
    constants: Vec<(String, i128)>,
    /// Names and declarations. They come first, so that a test does not pay for a whole array.
    arrays: Vec<(String, String)>,
    lines: Vec<String>,
    /// For the next `input!`.
    fields: Vec<String>,
    /// For the next `println!`.
    unshown: Vec<String>,
    depth: usize,
}

impl Writer<'_> {
    fn block(&mut self, steps: &[Step]) {
        let scope = self.taken.len();
        let is_last = |at: usize| steps[at + 1..].iter().all(|it| matches!(it, Step::Require(_)));
        for (at, step) in steps.iter().enumerate() {
            match step {
                Step::Read(id) => self.single(*id),
                Step::Word(_) if self.library == Library::OjkitFixed => {
                    self.imports.push("ojkit::prelude::with_reader");
                    self.line("with_reader(|input| _ = input.word());".into());
                }
                Step::Word(_) => self.fields.push("_: String".into()),
                Step::Repeat(own, body) => self.repeat(*own, body, is_last(at)),
                Step::OneOf(_, branches) => self.one_of(branches),
                Step::EndLine | Step::Require(_) => {}
            }
        }
        self.show();
        self.taken.truncate(scope);
    }

    fn nested(&mut self, opening: String, write: impl FnOnce(&mut Self)) {
        self.line(opening + " {");
        self.depth += 1;
        write(self);
        self.read_fields();
        self.depth -= 1;
        self.line("}".into());
    }

    fn line(&mut self, line: String) {
        self.read_fields();
        self.lines.push("    ".repeat(self.depth) + &line);
    }

    fn read_fields(&mut self) {
        for fields in std::mem::take(&mut self.fields).chunks(MAX_FIELDS) {
            let one_line = fields.join(", ");
            if one_line.len() <= 60 {
                self.line(format!("input! {{ {one_line} }}"));
            } else {
                let each =
                    |writer: &mut Self| fields.iter().for_each(|it| writer.line(format!("{it},")));
                self.nested("input!".into(), each);
            }
        }
    }

    fn show(&mut self) {
        self.read_fields();
        let holes = std::mem::take(&mut self.unshown);
        if !holes.is_empty() {
            self.line(format!("println!(\"{}\");", holes.join(" ")));
        }
    }

    /// In lower case, and like no keyword and no other name in scope.
    fn new_name(&mut self, stated: &str) -> String {
        let parts = stated.split('_').filter(|part| !part.is_empty());
        let base = Vec::from_iter(parts).join("_").to_lowercase();
        let (mut name, mut number) = (base.clone(), 1);
        while self.taken.contains(&name)
            || self.arrays.iter().any(|(own, _)| *own == name)
            || syn::parse_str::<syn::Ident>(&name).is_err()
        {
            number += 1;
            name = format!("{base}{number}");
        }
        self.taken.push(name.clone());
        name
    }

    fn single(&mut self, id: Id) {
        let description = self.description;
        let name = self.new_name(&description.variables[id].name);
        self.names[id] = name.clone();
        if !self.is_in_a_count(id) {
            let is_plain = self.scalar_type(id).is_some();
            self.unshown.push(format!("{{{name}{}}}", if is_plain { "" } else { ":?" }));
        }
        let guard = self.length_that_may_be_zero(id).map(|length| self.length(length));
        if self.scalar_type(id).is_none()
            && let Some(array) = self.fixed_array(&Piece::Value(id), &name)
        {
            self.start_array(&name, &array);
            let fill = format!("with_reader(|input| {name}.extend(input.word().iter().copied()));");
            return match guard {
                Some(length) => self.nested(format!("if {length} > 0"), |writer| writer.line(fill)),
                None => self.line(fill),
            };
        }
        let kind = self.kind(&Piece::Value(id));
        match guard {
            // An empty string is no token.
            Some(length) => {
                self.fields.push(format!("{name}: [{kind}; usize::min({length}, 1)]"));
                self.line(format!("let {name} = {name}.concat();"));
            }
            None => self.fields.push(format!("{name}: {kind}")),
        }
    }

    fn is_in_a_count(&self, id: Id) -> bool {
        let mut counts = self.description.loops.iter().flat_map(|it| &it.count);
        counts.any(|count| count.variables().contains(&id))
    }

    fn start_array(&mut self, name: &str, array: &str) {
        let (outer, arguments) = array.split_once('<').unwrap_or_default();
        let zero = if outer == "Grid" { "Default::default()" } else { "" };
        let zero = if arguments.starts_with(['u', 'i']) && !zero.is_empty() { "0" } else { zero };
        self.arrays
            .push((name.into(), format!("let mut {name} = {outer}::<{arguments}::new({zero});")));
        if self.depth > 0 && outer != "Grid" {
            self.line(format!("{name}.clear();"));
        }
    }

    fn repeat(&mut self, at: usize, body: &[Step], is_last: bool) {
        let own = &self.description.loops[at];
        let is_named_as_tests = match &own.count {
            Some(Expr::Value(id)) => NAMES_OF_TESTS.contains(&&*self.names[*id]),
            _ => false,
        };
        let lines = body.iter().filter(|step| matches!(step, Step::EndLine)).count();
        let are_tests = is_last && !own.is_list && (is_named_as_tests || lines > 1);
        if let Some(count) = own.count.as_ref().filter(|_| !are_tests)
            && (self.board(at, count, body) || self.list(at, count, body))
        {
            return;
        }
        self.show();
        let scope = self.taken.len();
        let opening = match (&own.count, &own.index) {
            (Some(count), Some((id, first))) if self.is_in_a_length(*id) => {
                self.names[*id] = self.new_name(&self.description.variables[*id].name);
                let turns = self.counter_range(*id, first, count);
                format!("for {} in {turns}", self.names[*id])
            }
            (Some(count), _) => format!("for _ in 0..{}", self.length(count)),
            (None, _) if self.library == Library::Proconio => {
                "while !proconio::is_stdin_empty()".into()
            }
            (None, _) => {
                self.imports.push("ojkit::prelude::at_end");
                "while !at_end()".into()
            }
        };
        self.nested(opening, |writer| writer.block(body));
        self.taken.truncate(scope);
    }

    /// Whether the code needs this counter of a loop.
    fn is_in_a_length(&self, id: Id) -> bool {
        let all = 0..self.description.variables.len();
        let mut guards = all.filter_map(|text| self.length_that_may_be_zero(text));
        self.is_in_a_count(id) || guards.any(|length| length.variables().contains(&id))
    }

    /// False if its turns are too different to be the items of one list.
    fn list(&mut self, at: usize, count: &Expr, body: &[Step]) -> bool {
        let Some(item) = self.piece(body, at) else { return false };
        let list = Piece::List { count: Some(count.clone()), at, item: item.clone().into() };
        let fits = self.fixed_bytes(&list) <= MAX_FIXED_BYTES;
        if self.library == Library::OjkitFixed && !fits && !item.is_flat() {
            return false;
        }
        let name = self.new_name(&self.joined_name(&item));
        self.unshown.push(format!("{{{name}:?}}"));
        if let Some(array) = self.fixed_array(&list, &name) {
            self.start_array(&name, &array);
            let (length, value) = (self.length(count), self.fixed_value(&item));
            self.line(format!("{name}.extend((0..{length}).map(|_| {value}));"));
        } else {
            let kind = self.kind(&list);
            self.fields.push(format!("{name}: {kind}"));
        }
        true
    }

    /// False unless its turns are rows of one width, or a little less, that fit a `Grid`.
    fn board(&mut self, at: usize, height: &Expr, body: &[Step]) -> bool {
        let description = self.description;
        let (id, row_length) = match body {
            [Step::Read(id), Step::EndLine] => match &description.variables[*id].kind {
                Kind::Text(pattern) if self.scalar_type(*id).is_none() => (*id, &pattern.length),
                _ => return false,
            },
            [Step::Repeat(row, cells), Step::EndLine] => match cells[..] {
                [Step::Read(id)] if self.scalar_type(id).is_some() => {
                    (id, &description.loops[*row].count)
                }
                _ => return false,
            },
            _ => return false,
        };
        let (Some(row_length), cell) = (row_length, self.scalar_type(id)) else { return false };
        let is_outside = |expr: &Expr| self.is_known_before(expr, at);
        let is_ragged = !is_outside(row_length);
        let width = if is_ragged { terms::minuend(description, row_length) } else { row_length };
        let cells = self.most(height).saturating_mul(self.most(width));
        let is_possible = self.library != Library::Proconio
            && is_outside(width)
            && self.length_that_may_be_zero(id).is_none()
            && !(is_ragged && cell.is_some())
            && cells.saturating_mul(terms::bytes(cell.unwrap_or("u8"))) <= MAX_FIXED_BYTES;
        if !is_possible {
            return false;
        }
        let name = self.new_name(&description.variables[id].name);
        let (rows, columns) = (self.capacity(height, "ROWS"), self.capacity(width, "COLUMNS"));
        self.imports.push("ojkit::Grid");
        self.start_array(&name, &format!("Grid<{}, {rows}, {columns}>", cell.unwrap_or("u8")));
        self.unshown.push(format!("{{{name}:?}}"));
        let (height, width) = (self.length(height), self.length(width));
        self.line(format!("{name}.resize({height}, {width});"));
        self.nested(format!("for row in 0..{height}"), |writer| {
            if cell.is_some() {
                let value = writer.fixed_value(&Piece::Value(id));
                return writer.line(format!("{name}[row].fill_with(|| {value});"));
            }
            writer.imports.push("ojkit::prelude::with_reader");
            if !is_ragged {
                return writer.line(format!(
                    "with_reader(|input| {name}[row].copy_from_slice(input.word()));"
                ));
            }
            writer.line(format!("{name}[row].fill(0);"));
            writer.line("with_reader(|input| {".into());
            writer.line("    let word = input.word();".into());
            writer.line(format!("    {name}[row][..word.len()].copy_from_slice(word);"));
            writer.line("});".into());
        });
        true
    }

    fn one_of(&mut self, branches: &[Vec<Step>]) {
        self.show();
        let tags = Vec::from_iter(branches.iter().map(|branch| branch[0].word()));
        let is_number = |tag: &&str| tag.parse::<i32>().is_ok_and(|it| it.to_string() == *tag);
        let (subject, pattern): (_, fn(&str) -> String) = if tags.iter().all(is_number) {
            self.fields.push("kind: i32".into());
            ("kind", |tag| tag.into())
        } else if tags.iter().all(|tag| tag.len() == 1) {
            self.fields.push("kind: char".into());
            ("kind", |tag| format!("{:?}", char::from(tag.as_bytes()[0])))
        } else if self.library == Library::OjkitFixed {
            let longest = tags.iter().map(|tag| tag.len()).max().unwrap_or(0);
            let word = self.fixed_word();
            self.line(format!("let kind: FixedVec<u8, {longest}> = {word};"));
            ("&kind[..]", |tag| format!("b\"{}\"", tag.as_bytes().escape_ascii()))
        } else {
            self.fields.push("kind: String".into());
            ("kind.as_str()", |tag| format!("{tag:?}"))
        };
        self.nested(format!("match {subject}"), |writer| {
            for (tag, branch) in tags.iter().zip(branches) {
                writer.nested(format!("{} =>", pattern(tag)), |writer| writer.block(&branch[1..]));
            }
            writer.line("_ => unreachable!(),".into());
        });
    }
}
