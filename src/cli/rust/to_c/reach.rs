//! Which functions and data a program can get to.

use super::ir::{
    Body, Code, Expression, FunctionId, Jump, Operation, Pointee, Program, Sign, Signature,
    Statement, Type,
};
use std::collections::BTreeSet;

#[derive(Default)]
struct Reached {
    /// Callees before their callers, as far as recursion allows.
    order: Vec<FunctionId>,
    functions: BTreeSet<FunctionId>,
    pointees: BTreeSet<Pointee>,
}

/// Lets indirect calls reach the functions that `is_named` by a pointer, and no others.
pub fn write_dispatchers(program: &mut Program, is_named: impl Fn(FunctionId) -> bool) {
    for id in program.dispatchers.clone() {
        let Signature { parameters, result } = program.functions[id].signature.clone();
        let mut arguments: Vec<_> =
            parameters.iter().enumerate().map(|(at, &kind)| Expression::local(kind, at)).collect();
        let pointer = arguments.pop().expect("a dispatcher takes a pointer");
        let mut statements = Vec::new();
        for (&slot, &callee) in &program.table {
            let theirs = &program.functions[callee].signature;
            let fits =
                theirs.result == result && theirs.parameters == parameters[..arguments.len()];
            if !fits || !is_named(callee) {
                continue;
            }
            let sides = vec![pointer.clone(), Expression::constant(Type::I64, slot.into())];
            let differs =
                Expression::new(Operation::Compare("!=", Sign::Unsigned), Type::I32, sides);
            let call = Expression::new(Operation::Call(callee), result, arguments.clone());
            statements.push(Statement::JumpIf(differs, Jump::To(slot as usize)));
            match result {
                Type::Void => statements.extend([Statement::Do(call), Statement::Return(None)]),
                _ => statements.push(Statement::Return(Some(call))),
            }
            statements.push(Statement::Label(slot as usize));
        }
        statements.push(Statement::Jump(Jump::Trap));
        program.functions[id].body = Body::Code(Code { locals: parameters, statements });
    }
}

/// Zeroes the data that nothing points at, and returns the functions that can run, callees first.
pub fn drop_unreached(program: &mut Program) -> Vec<FunctionId> {
    if !program.has_pointees {
        return Reached::in_program(program).order;
    }
    // A function that a pointer names may hold more pointers.
    let mut reached = Reached::default();
    loop {
        write_dispatchers(program, |id| reached.pointees.contains(&Pointee::Function(id)));
        let before = std::mem::replace(&mut reached, Reached::in_program(program));
        if before.pointees == reached.pointees {
            break;
        }
    }
    let mut data = vec![0; program.data.len()];
    for pointee in reached.pointees {
        if let Pointee::Data { start, end } = pointee
            && let Some(bytes) = program.data.get(start as usize..end as usize)
        {
            data[start as usize..end as usize].copy_from_slice(bytes);
        }
    }
    program.data = data;
    reached.order
}

impl Reached {
    fn in_program(program: &Program) -> Reached {
        let mut reached = Reached::default();
        reached.call(program, program.exit);
        reached.call(program, program.main);
        reached
    }

    fn call(&mut self, program: &Program, id: FunctionId) {
        if !self.functions.insert(id) {
            return;
        }
        if let Body::Code(code) = &program.functions[id].body {
            for statement in &code.statements {
                statement.visit(&mut |operation| match operation {
                    Operation::Call(callee) => self.call(program, callee),
                    Operation::Constant(_, Some(pointee)) => self.point_at(program, pointee),
                    _ => {}
                });
            }
        }
        self.order.push(id);
    }

    fn point_at(&mut self, program: &Program, pointee: Pointee) {
        let mut waiting = vec![pointee];
        while let Some(pointee) = waiting.pop() {
            if self.pointees.insert(pointee)
                && let Pointee::Data { start, end } = pointee
            {
                waiting.extend(program.pointers.range(start..end).map(|(_, inner)| *inner));
            }
        }
    }
}
