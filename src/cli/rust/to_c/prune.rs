//! Cutting the code that can only end in a panic. Most of a small program is that: the messages,
//! their formatting and std's panic handler. A trap takes its place.

use super::ir::{Body, Code, Function, Jump, Operation, Program, Statement, reachable};

/// Parts of the linker's names for std's functions that call a hook or a `Display` through a
/// pointer. None is taken to end the program well, or else every panic might.
const NEVER_EXIT: [&str; 8] = [
    "4core9panicking",
    "17rust_begin_unwind",
    "15panic_with_hook",
    "11begin_panic",
    "13resume_unwind",
    "18handle_alloc_error",
    "4core3fmt5write",
    "5alloc3fmt6format",
];

/// How a call can end, besides in a trap.
#[derive(Clone, Copy, Default, PartialEq)]
struct Ends {
    returns: bool,
    exits: bool,
}

pub fn cut_panics(program: &mut Program) {
    let mut ends = vec![Ends::default(); program.functions.len()];
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (id, function) in program.functions.iter().enumerate() {
            let found = ends_of(function, &ends);
            changed |= std::mem::replace(&mut ends[id], found) != found;
        }
    }
    for function in &mut program.functions {
        if let Body::Code(code) = &mut function.body {
            cut(code, &ends);
        }
    }
}

fn ends_of(function: &Function, known: &[Ends]) -> Ends {
    let code = match &function.body {
        Body::Code(code) => code,
        Body::Host if function.name == "host_exit" => return Ends { returns: false, exits: true },
        Body::Host => return Ends { returns: true, exits: false },
        // It might do anything, so a call of it must stay and be refused.
        Body::Refused(_) => return Ends { returns: true, exits: true },
    };
    let (own, successors) = flow(code, known);
    let mut ends = Ends::default();
    for (at, is_reached) in reachable(&successors, [0]).into_iter().enumerate() {
        ends.returns |= is_reached && own[at].returns;
        ends.exits |= is_reached && own[at].exits;
    }
    ends.exits &= !NEVER_EXIT.iter().any(|part| function.name.contains(part));
    ends
}

/// Whether each statement can return from the function or exit, and which can follow it.
fn flow(code: &Code, known: &[Ends]) -> (Vec<Ends>, Vec<Vec<usize>>) {
    let mut successors = code.successors();
    let mut own = Vec::new();
    for (statement, next) in code.statements.iter().zip(&mut successors) {
        let (mut completes, mut exits) = (true, false);
        statement.visit(&mut |operation| {
            if let Operation::Call(callee) = operation {
                completes &= known[callee].returns;
                exits |= known[callee].exits;
            }
        });
        if !completes {
            next.clear();
        }
        own.push(Ends { returns: completes && matches!(statement, Statement::Return(_)), exits });
    }
    (own, successors)
}

fn cut(code: &mut Code, known: &[Ends]) {
    let (own, successors) = flow(code, known);
    let mut predecessors = vec![Vec::new(); own.len()];
    for (at, next) in successors.iter().enumerate() {
        for &next in next {
            predecessors[next].push(at);
        }
    }
    let good_ends = (0..own.len()).filter(|&at| own[at].returns || own[at].exits);
    let can_end_well = reachable(&predecessors, good_ends);
    let is_reached = reachable(&successors, [0]);
    let is_kept = |at: usize| is_reached[at] && can_end_well[at];

    let positions = code.label_positions();
    let mut kept = Vec::new();
    for (at, mut statement) in std::mem::take(&mut code.statements).into_iter().enumerate() {
        if !is_kept(at) {
            continue;
        }
        for jump in statement.jumps_mut() {
            if matches!(*jump, Jump::To(label) if !is_kept(positions[&label])) {
                *jump = Jump::Trap;
            }
        }
        let runs_into_cut = statement.falls_through() && !is_kept(at + 1);
        kept.push(statement);
        if runs_into_cut {
            kept.push(Statement::Jump(Jump::Trap));
        }
    }
    if !is_kept(0) {
        kept.push(Statement::Jump(Jump::Trap));
    }
    code.statements = kept;
}
