//! From a function's stack code to statements.
//!
//! Values wait on the stack as expressions, so that they nest. Those that wait can always be
//! evaluated in any order: one that the next instruction would disturb goes to a variable first.

use super::links::InCode;
use super::operators::{self, Effect, Instruction};
use super::{Module, type_of};
use crate::rust::to_c::ir::{
    Code, Expression, Jump, Label, Local, Operation, Pointee, Signature, Statement, Type,
};
use anyhow::{Result, bail};
use wasmparser::{BlockType, FunctionBody, Operator};

/// Old compilers limit how deep parentheses nest.
const DEEPEST_EXPRESSION: usize = 16;

struct Value {
    expression: Expression,
    effect: Effect,
    depth: usize,
}

struct Block {
    /// Where a branch to it goes.
    label: Label,
    is_loop: bool,
    /// Of an `if` whose `else` has not come yet.
    otherwise: Option<Label>,
    result: Option<Local>,
    stack_height: usize,
}

struct Reader<'a> {
    module: &'a Module<'a>,
    code: Code,
    stack: Vec<Value>,
    /// The first is the function itself.
    blocks: Vec<Block>,
    spare_variables: Vec<Local>,
    labels: usize,
    /// In code that cannot run, how many of its blocks are open.
    skipping: Option<usize>,
}

pub fn read(
    module: &Module,
    pointers: &InCode,
    signature: &Signature,
    source: &FunctionBody,
) -> Result<Code> {
    let mut locals = signature.parameters.clone();
    for group in source.get_locals_reader()? {
        let (count, kind) = group?;
        locals.extend(std::iter::repeat_n(type_of(kind)?, count as usize));
    }
    let mut reader = Reader {
        module,
        code: Code { locals, statements: Vec::new() },
        stack: Vec::new(),
        blocks: Vec::new(),
        spare_variables: Vec::new(),
        labels: 0,
        skipping: None,
    };
    reader.open(signature.result, false, None);
    let mut operators = source.get_operators_reader()?;
    while !operators.eof() {
        let (operator, start) = operators.read_with_offset()?;
        let pointee = pointers.range(start..operators.original_position()).next();
        if !reader.skips(&operator) {
            reader.step(&operator, pointee.map(|(_, pointee)| *pointee))?;
        }
    }
    Ok(reader.code)
}

fn result_of(block: BlockType) -> Result<Type> {
    match block {
        BlockType::Type(kind) => type_of(kind),
        _ => Ok(Type::Void),
    }
}

impl Reader<'_> {
    fn skips(&mut self, operator: &Operator) -> bool {
        let Some(open) = &mut self.skipping else { return false };
        match operator {
            Operator::End | Operator::Else if *open == 0 => return false,
            Operator::End => *open -= 1,
            Operator::Block { .. } | Operator::Loop { .. } | Operator::If { .. } => *open += 1,
            _ => {}
        }
        true
    }

    fn step(&mut self, operator: &Operator, pointee: Option<Pointee>) -> Result<()> {
        match *operator {
            Operator::Nop => {}
            Operator::Block { blockty } => self.open(result_of(blockty)?, false, None),
            Operator::Loop { blockty } => self.open(result_of(blockty)?, true, None),
            Operator::If { blockty } => self.open_if(result_of(blockty)?),
            Operator::Else => self.turn_to_else(),
            Operator::End => self.close(),
            Operator::Br { relative_depth } => self.branch(relative_depth as usize),
            Operator::Return => self.branch(self.blocks.len() - 1),
            Operator::BrIf { relative_depth } => {
                let (condition, jumps) = self.choice(&[relative_depth]);
                self.emit(Statement::JumpIf(condition, jumps[0]));
            }
            Operator::BrTable { ref targets } => {
                let mut depths = targets.targets().collect::<Result<Vec<_>, _>>()?;
                depths.push(targets.default());
                let (index, jumps) = self.choice(&depths);
                self.leave(Statement::Switch(index, jumps));
            }
            Operator::Unreachable => {
                self.settle(0, |value| value.effect >= Effect::Traps);
                self.leave(Statement::Jump(Jump::Trap));
            }
            Operator::Drop => {
                let value = self.stack.pop().expect("validated");
                if value.effect >= Effect::Traps {
                    self.emit(Statement::Do(value.expression));
                }
            }
            Operator::Select | Operator::TypedSelect { .. } => self.select(),
            Operator::LocalGet { local_index } => self.push_local(local_index as usize),
            Operator::LocalSet { local_index } => self.set_local(local_index as usize),
            Operator::LocalTee { local_index } => {
                self.set_local(local_index as usize);
                self.push_local(local_index as usize);
            }
            Operator::GlobalGet { global_index } => {
                let operation = match self.module.stack_pointer == Some(global_index) {
                    true => Operation::Helper("GetStack"),
                    false => Operation::Global(global_index as usize),
                };
                let kind = self.module.globals[global_index as usize].kind;
                self.apply(operation, kind, 0, Effect::Reads);
            }
            Operator::GlobalSet { global_index } => {
                let operation = match self.module.stack_pointer == Some(global_index) {
                    true => Operation::Helper("SetStack"),
                    false => Operation::SetGlobal(global_index as usize),
                };
                self.apply(operation, Type::Void, 1, Effect::Writes);
            }
            Operator::Call { function_index } => {
                let id = function_index as usize;
                let Signature { parameters, result } = &self.module.functions[id].signature;
                self.apply(Operation::Call(id), *result, parameters.len(), Effect::Writes);
            }
            Operator::CallIndirect { type_index, .. } => {
                let call = Operation::Call(self.module.dispatcher(type_index));
                let Signature { parameters, result } = &self.module.types[type_index as usize];
                self.apply(call, *result, parameters.len() + 1, Effect::Writes);
            }
            _ => match (operators::constant(operator), operators::instruction(operator)) {
                (Some((kind, bits)), _) => {
                    self.apply(Operation::Constant(bits, pointee), kind, 0, Effect::Nothing);
                }
                (_, Some(instruction)) => self.compute(instruction, pointee),
                _ => bail!("the WebAssembly instruction {operator:?} has no translation"),
            },
        }
        Ok(())
    }

    fn emit(&mut self, statement: Statement) {
        self.code.statements.push(statement);
    }

    fn pop(&mut self) -> Expression {
        self.stack.pop().expect("validated").expression
    }

    fn new_variable(&mut self, kind: Type) -> Local {
        self.code.locals.push(kind);
        self.code.locals.len() - 1
    }

    fn new_label(&mut self) -> Label {
        self.labels += 1;
        self.labels
    }

    /// Evaluates the value at this place of the stack now.
    fn spill(&mut self, at: usize) {
        let kind = self.stack[at].expression.kind;
        let is_free = |&variable: &Local| {
            self.code.locals[variable] == kind
                && !self.stack.iter().any(|value| value.expression.reads(variable))
        };
        let variable = self.spare_variables.iter().copied().find(is_free).unwrap_or_else(|| {
            let variable = self.new_variable(kind);
            self.spare_variables.push(variable);
            variable
        });
        let expression = Expression::local(kind, variable);
        let spilled = Value { expression, effect: Effect::Nothing, depth: 0 };
        let value = std::mem::replace(&mut self.stack[at], spilled);
        self.emit(Statement::Set(variable, value.expression));
    }

    /// Spills the values that are `disturbed`, except the top `operands`.
    fn settle(&mut self, operands: usize, disturbed: impl Fn(&Value) -> bool) {
        for at in 0..self.stack.len() - operands {
            if disturbed(&self.stack[at]) {
                self.spill(at);
            }
        }
    }

    /// Spills all that could be disturbed inside a block, where a spill might be jumped over.
    fn settle_for_block(&mut self, operands: usize) {
        let spare = self.spare_variables.clone();
        self.settle(operands, |value| match value.expression.operation {
            Operation::Constant(..) => false,
            Operation::Local(local) => !spare.contains(&local),
            _ => true,
        });
    }

    fn apply(&mut self, operation: Operation, kind: Type, operands: usize, effect: Effect) {
        match effect {
            Effect::Nothing => {}
            Effect::Writes => self.settle(operands, |value| value.effect != Effect::Nothing),
            _ => self.settle(operands, |value| value.effect == Effect::Writes),
        }
        let values = self.stack.split_off(self.stack.len() - operands);
        let effect = values.iter().map(|value| value.effect).fold(effect, Effect::max);
        let depth = values.iter().map(|value| value.depth + 1).max().unwrap_or(0);
        let operands = values.into_iter().map(|value| value.expression).collect();
        let expression = Expression::new(operation, kind, operands);
        if kind == Type::Void {
            return self.emit(Statement::Do(expression));
        }
        self.stack.push(Value { expression, effect, depth });
        if depth >= DEEPEST_EXPRESSION {
            self.spill(self.stack.len() - 1);
        }
    }

    fn compute(&mut self, instruction: Instruction, pointee: Option<Pointee>) {
        let Instruction { operation, result, mut operands, effect, offset } = instruction;
        if let Some(offset) = offset {
            self.apply(Operation::Constant(offset, pointee), Type::I64, 0, Effect::Nothing);
            let after_address = self.stack.len() - operands;
            self.stack[after_address..].rotate_right(1);
            operands += 1;
        }
        self.apply(operation, result, operands, effect);
    }

    fn push_local(&mut self, local: Local) {
        self.apply(Operation::Local(local), self.code.locals[local], 0, Effect::Nothing);
    }

    fn set_local(&mut self, local: Local) {
        self.settle(1, |value| value.expression.reads(local));
        let value = self.pop();
        self.emit(Statement::Set(local, value));
    }

    fn select(&mut self) {
        // C evaluates only one of the two.
        let first = self.stack.len() - 3;
        for at in [first, first + 1] {
            if self.stack[at].effect >= Effect::Traps {
                self.spill(at);
            }
        }
        self.apply(Operation::Select, self.stack[first].expression.kind, 3, Effect::Nothing);
    }

    fn open(&mut self, result: Type, is_loop: bool, otherwise: Option<Label>) {
        self.settle_for_block(0);
        let label = self.new_label();
        if is_loop {
            self.emit(Statement::Label(label));
        }
        let result = (result != Type::Void).then(|| self.new_variable(result));
        let stack_height = self.stack.len();
        self.blocks.push(Block { label, is_loop, otherwise, result, stack_height });
    }

    fn open_if(&mut self, result: Type) {
        self.settle_for_block(1);
        let is_false = Expression::new(Operation::IsZero, Type::I32, vec![self.pop()]);
        let otherwise = self.new_label();
        self.emit(Statement::JumpIf(is_false, Jump::To(otherwise)));
        self.open(result, false, Some(otherwise));
    }

    fn turn_to_else(&mut self) {
        if self.skipping.is_none() {
            self.branch(0);
        }
        self.skipping = None;
        let otherwise = self.blocks.last_mut().and_then(|block| block.otherwise.take());
        self.emit(Statement::Label(otherwise.expect("validated")));
    }

    fn close(&mut self) {
        if self.skipping.is_none() && self.blocks.len() == 1 {
            self.branch(0);
        }
        let block = self.blocks.pop().expect("validated");
        if let (None, Some(result)) = (self.skipping.take(), block.result) {
            self.set_local(result);
        }
        if let Some(otherwise) = block.otherwise {
            self.emit(Statement::Label(otherwise));
        }
        if !block.is_loop {
            self.emit(Statement::Label(block.label));
        }
        if let Some(result) = block.result {
            self.push_local(result);
        }
        if self.blocks.is_empty() {
            let value = block.result.map(|_| self.pop());
            self.emit(Statement::Return(value));
        }
    }

    /// Where a branch goes, and the variable for the value that it carries.
    fn target(&self, depth: usize) -> (Jump, Option<Local>) {
        let block = &self.blocks[self.blocks.len() - 1 - depth];
        (Jump::To(block.label), block.result.filter(|_| !block.is_loop))
    }

    fn branch(&mut self, depth: usize) {
        let (jump, result) = self.target(depth);
        self.settle(usize::from(result.is_some()), |value| value.effect >= Effect::Traps);
        if depth == self.blocks.len() - 1 {
            let value = result.map(|_| self.pop());
            return self.leave(Statement::Return(value));
        }
        if let Some(result) = result {
            self.set_local(result);
        }
        self.leave(Statement::Jump(jump));
    }

    /// Readies a branch that the top of the stack decides.
    fn choice(&mut self, depths: &[u32]) -> (Expression, Vec<Jump>) {
        self.settle(1, |value| value.effect >= Effect::Traps);
        let (jumps, results): (Vec<_>, Vec<_>) =
            depths.iter().map(|&depth| self.target(depth as usize)).unzip();
        for result in results.into_iter().flatten() {
            let carried = self.stack[self.stack.len() - 2].expression.clone();
            self.emit(Statement::Set(result, carried));
        }
        (self.pop(), jumps)
    }

    /// After this statement, the rest of the block cannot run.
    fn leave(&mut self, statement: Statement) {
        self.emit(statement);
        self.stack.truncate(self.blocks.last().map_or(0, |block| block.stack_height));
        self.skipping = Some(0);
    }
}
