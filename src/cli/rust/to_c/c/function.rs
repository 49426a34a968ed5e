//! A function as C. Its variables and labels are all named `v0`, `v1` and so on, the most used
//! first, so that they end up with the shortest names.

use super::expression::{Writer, function_name, type_name};
use crate::rust::to_c::ir::{
    Code, Expression, FunctionId, Jump, Label, Local, Operation, Program, Statement, Type,
    reachable,
};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// Old compilers limit how deep blocks nest.
const DEEPEST_BLOCK: usize = 40;

pub fn prototype(program: &Program, id: FunctionId) -> String {
    let parameters = &program.functions[id].signature.parameters;
    head(program, id, parameters.iter().map(|&kind| type_name(kind).into()).collect()) + ";"
}

fn head(program: &Program, id: FunctionId, parameters: Vec<String>) -> String {
    let result = type_name(program.functions[id].signature.result);
    let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(",") };
    format!("static {result} {}({parameters})", function_name(program, id))
}

pub fn definition(program: &Program, id: FunctionId, code: &Code) -> String {
    let parameters = program.functions[id].signature.parameters.len();
    let order = locals_by_use(code, parameters);
    let mut local_names = vec![String::new(); code.locals.len()];
    for (rank, &local) in order.iter().enumerate() {
        local_names[local] = format!("v{rank}");
    }
    let declare =
        |local: Local| format!("{} {}", type_name(code.locals[local]), local_names[local]);
    let mut text = head(program, id, (0..parameters).map(declare).collect()) + "{";

    let successors = code.successors();
    let mut by_type: BTreeMap<Type, Vec<String>> = BTreeMap::new();
    for &local in &order[parameters..] {
        let first_value = if is_read_unset(code, &successors, local) { "=0" } else { "" };
        let names = by_type.entry(code.locals[local]).or_default();
        names.push(format!("{}{first_value}", local_names[local]));
    }
    for (kind, names) in by_type {
        text += &format!("{} {};", type_name(kind), names.join(","));
    }

    let mut body = Body {
        expressions: Writer { program, local_names: &local_names },
        statements: &code.statements,
        positions: code.label_positions(),
        nested: BTreeSet::new(),
        label_ranks: BTreeMap::new(),
    };
    let whole = match code.statements.last() {
        Some(Statement::Return(None)) => 0..code.statements.len() - 1,
        _ => 0..code.statements.len(),
    };
    body.plan(whole.clone(), 0);
    text + &braced(body.write(whole))[1..]
}

/// The parameters, then the other locals that occur.
fn locals_by_use(code: &Code, parameters: usize) -> Vec<Local> {
    let mut uses = vec![0; code.locals.len()];
    for statement in &code.statements {
        if let Statement::Set(local, _) = statement {
            uses[*local] += 1;
        }
        statement.visit(&mut |operation| {
            if let Operation::Local(local) = operation {
                uses[local] += 1;
            }
        });
    }
    let mut order: Vec<_> = (0..uses.len()).filter(|&at| at < parameters || uses[at] > 0).collect();
    order[parameters..].sort_by_key(|&local| (code.locals[local], std::cmp::Reverse(uses[local])));
    order
}

/// WebAssembly's locals start at zero, and C's start undefined.
fn is_read_unset(code: &Code, successors: &[Vec<usize>], local: Local) -> bool {
    let mut while_unset = successors.to_vec();
    for (statement, next) in code.statements.iter().zip(&mut while_unset) {
        if matches!(statement, Statement::Set(set, _) if *set == local) {
            next.clear();
        }
    }
    code.statements.iter().zip(reachable(&while_unset, [0])).any(|(statement, is_reached)| {
        is_reached && statement.expression().is_some_and(|value| value.reads(local))
    })
}

fn braced(statements: Vec<String>) -> String {
    let text = statements.concat();
    // A label needs a statement.
    format!("{{{text}{}}}", if text.ends_with(':') { ";" } else { "" })
}

struct Body<'a> {
    expressions: Writer<'a>,
    statements: &'a [Statement],
    positions: BTreeMap<Label, usize>,
    /// The conditional jumps that become an `if` around the statements that they skip.
    nested: BTreeSet<usize>,
    /// Of the labels that a `goto` names.
    label_ranks: BTreeMap<Label, usize>,
}

impl Body<'_> {
    fn plan(&mut self, range: Range<usize>, depth: usize) {
        let mut at = range.start;
        while at < range.end {
            let statement = &self.statements[at];
            if let Statement::JumpIf(_, Jump::To(label)) = statement
                && let Some(end) = self.skipped_up_to(at, *label, range.end)
                && depth < DEEPEST_BLOCK
            {
                self.nested.insert(at);
                self.plan(at + 1..end, depth + 1);
                at = end;
                continue;
            }
            for jump in statement.jumps() {
                if let Jump::To(label) = jump
                    && !self.is_idle(at)
                {
                    let rank = self.label_ranks.len();
                    self.label_ranks.entry(*label).or_insert(rank);
                }
            }
            at += 1;
        }
    }

    /// Where the statements end that a jump to `label` skips, if they end by `limit`.
    fn skipped_up_to(&self, jump: usize, label: Label, limit: usize) -> Option<usize> {
        let mut end = self.positions[&label];
        while end > jump && matches!(self.statements[end - 1], Statement::Label(_)) {
            end -= 1;
        }
        (jump < end && end <= limit).then_some(end)
    }

    /// Whether this is a jump that skips nothing.
    fn is_idle(&self, at: usize) -> bool {
        matches!(self.statements[at], Statement::Jump(Jump::To(label))
            if self.skipped_up_to(at, label, at + 1).is_some())
    }

    fn jump(&self, jump: Jump) -> String {
        match jump {
            Jump::To(label) => format!("goto v{};", self.label_ranks[&label]),
            Jump::Trap => "host_trap();".into(),
        }
    }

    fn write(&self, range: Range<usize>) -> Vec<String> {
        let Body { expressions, .. } = self;
        let mut written = Vec::new();
        let mut at = range.start;
        while at < range.end {
            let mut next = at + 1;
            match &self.statements[at] {
                Statement::Set(local, value) => written.push(self.assignment(*local, value)),
                Statement::Do(value) => written.push(expressions.value(value) + ";"),
                Statement::Label(label) => {
                    written.extend(self.label_ranks.get(label).map(|rank| format!("v{rank}:")));
                }
                Statement::Jump(_) if self.is_idle(at) => {}
                Statement::Jump(jump) => written.push(self.jump(*jump)),
                Statement::JumpIf(test, Jump::To(label)) if self.nested.contains(&at) => {
                    next = self.skipped_up_to(at, *label, range.end).expect("planned");
                    let inner = match self.write(at + 1..next) {
                        only if only.len() == 1 && !only[0].ends_with(':') => only.concat(),
                        several => braced(several),
                    };
                    written.push(format!("if({}){inner}", expressions.condition(test, false)));
                }
                Statement::JumpIf(test, jump) => {
                    let test = expressions.condition(test, true);
                    written.push(format!("if({test}){}", self.jump(*jump)));
                }
                Statement::Switch(index, jumps) => written.push(self.switch(index, jumps)),
                Statement::Return(None) => written.push("return;".into()),
                Statement::Return(Some(value)) => {
                    written.push(format!("return {};", expressions.value(value)));
                }
            }
            at = next;
        }
        written
    }

    fn assignment(&self, local: Local, value: &Expression) -> String {
        let name = &self.expressions.local_names[local];
        if let Operation::Arithmetic(mark) = value.operation
            && value.operands[0].operation == Operation::Local(local)
        {
            return format!("{name}{mark}={};", self.expressions.value(&value.operands[1]));
        }
        format!("{name}={};", self.expressions.value(value))
    }

    fn switch(&self, index: &Expression, jumps: &[Jump]) -> String {
        let (usual, listed) = jumps.split_last().expect("a switch has a default");
        let mut cases: BTreeMap<Jump, String> = BTreeMap::new();
        for (value, jump) in listed.iter().enumerate().filter(|(_, jump)| *jump != usual) {
            *cases.entry(*jump).or_default() += &format!("case {value}:");
        }
        let cases: String = cases.into_iter().map(|(jump, text)| text + &self.jump(jump)).collect();
        let index = self.expressions.unsigned(index);
        format!("switch({index}){{{cases}default:{}}}", self.jump(*usual))
    }
}
