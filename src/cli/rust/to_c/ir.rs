//! A program between WebAssembly and C: flat lists of statements, over trees of expressions.

use std::collections::BTreeMap;
use std::ops::Range;

pub type FunctionId = usize;
pub type Local = usize;
pub type Label = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Type {
    I32,
    I64,
    F32,
    F64,
    Void,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// What a constant points at, as the linker tells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pointee {
    Function(FunctionId),
    Data { start: u32, end: u32 },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Signed,
    Unsigned,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    /// The bits of the value.
    Constant(u64, Option<Pointee>),
    Local(Local),
    Global(usize),
    SetGlobal(usize),
    Call(FunctionId),
    /// A function or variable of helpers.c.
    Helper(&'static str),
    /// One of C's operators, where it wraps as WebAssembly's does.
    Arithmetic(&'static str),
    Shift(&'static str, Sign),
    Compare(&'static str, Sign),
    IsZero,
    /// To the other integer type.
    Resize(Sign),
    /// The operands are the two values, then the condition.
    Select,
}

/// Its operands may be evaluated in any order.
#[derive(Clone)]
pub struct Expression {
    pub operation: Operation,
    pub kind: Type,
    pub operands: Vec<Expression>,
}

impl Expression {
    pub fn new(operation: Operation, kind: Type, operands: Vec<Expression>) -> Expression {
        Expression { operation, kind, operands }
    }

    pub fn constant(kind: Type, bits: u64) -> Expression {
        Expression::new(Operation::Constant(bits, None), kind, Vec::new())
    }

    pub fn local(kind: Type, local: Local) -> Expression {
        Expression::new(Operation::Local(local), kind, Vec::new())
    }

    pub fn visit(&self, see: &mut impl FnMut(Operation)) {
        see(self.operation);
        for operand in &self.operands {
            operand.visit(see);
        }
    }

    pub fn reads(&self, local: Local) -> bool {
        self.operation == Operation::Local(local)
            || self.operands.iter().any(|operand| operand.reads(local))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Jump {
    To(Label),
    Trap,
}

#[derive(Clone)]
pub enum Statement {
    Set(Local, Expression),
    Do(Expression),
    Label(Label),
    Jump(Jump),
    JumpIf(Expression, Jump),
    /// The last jump is for every larger index too.
    Switch(Expression, Vec<Jump>),
    Return(Option<Expression>),
}

impl Statement {
    pub fn expression(&self) -> Option<&Expression> {
        match self {
            Statement::Set(_, value) | Statement::Do(value) => Some(value),
            Statement::JumpIf(value, _) | Statement::Switch(value, _) => Some(value),
            Statement::Return(value) => value.as_ref(),
            Statement::Label(_) | Statement::Jump(_) => None,
        }
    }

    pub fn visit(&self, see: &mut impl FnMut(Operation)) {
        if let Some(expression) = self.expression() {
            expression.visit(see);
        }
    }

    pub fn jumps(&self) -> &[Jump] {
        match self {
            Statement::Jump(jump) | Statement::JumpIf(_, jump) => std::slice::from_ref(jump),
            Statement::Switch(_, jumps) => jumps,
            _ => &[],
        }
    }

    pub fn jumps_mut(&mut self) -> &mut [Jump] {
        match self {
            Statement::Jump(jump) | Statement::JumpIf(_, jump) => std::slice::from_mut(jump),
            Statement::Switch(_, jumps) => jumps,
            _ => &mut [],
        }
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self, Statement::Jump(_) | Statement::Switch(..) | Statement::Return(_))
    }
}

#[derive(Clone, Default)]
pub struct Code {
    /// The parameters come first.
    pub locals: Vec<Type>,
    /// The last one does not fall through.
    pub statements: Vec<Statement>,
}

impl Code {
    pub fn label_positions(&self) -> BTreeMap<Label, usize> {
        let mut positions = BTreeMap::new();
        for (at, statement) in self.statements.iter().enumerate() {
            if let Statement::Label(label) = statement {
                positions.insert(*label, at);
            }
        }
        positions
    }

    /// For each statement, the positions of those that can run next.
    pub fn successors(&self) -> Vec<Vec<usize>> {
        let positions = self.label_positions();
        let mut all = Vec::new();
        for (at, statement) in self.statements.iter().enumerate() {
            let mut next = Vec::new();
            if statement.falls_through() {
                next.push(at + 1);
            }
            for jump in statement.jumps() {
                if let Jump::To(label) = jump {
                    next.push(positions[label]);
                }
            }
            all.push(next);
        }
        all
    }
}

#[derive(Clone)]
pub enum Body {
    Code(Code),
    /// The function of this name in platform.c.
    Host,
    /// Why the program is refused if it can get here.
    Refused(String),
}

#[derive(Clone)]
pub struct Function {
    /// The linker's name for it, or nothing.
    pub name: String,
    pub signature: Signature,
    pub body: Body,
}

pub struct Program {
    pub functions: Vec<Function>,
    /// Each one's first value.
    pub globals: Vec<Expression>,
    /// The functions that a pointer can name, by the pointer's value.
    pub table: BTreeMap<u32, FunctionId>,
    /// An indirect call is a call of one of these, with the pointer as the last argument. There is
    /// one for each signature.
    pub dispatchers: Range<FunctionId>,
    /// The first content of the memory. The rest is zero.
    pub data: Vec<u8>,
    /// The pointers in `data`, by their address.
    pub pointers: BTreeMap<u32, Pointee>,
    /// Whether every pointer is known, here and in the code.
    pub has_pointees: bool,
    /// The size of all statics.
    pub static_bytes: u64,
    pub main: FunctionId,
    /// Takes the result of `main`.
    pub exit: FunctionId,
}

/// Which nodes of a graph can be reached from `roots`.
pub fn reachable(edges: &[Vec<usize>], roots: impl IntoIterator<Item = usize>) -> Vec<bool> {
    let mut seen = vec![false; edges.len()];
    let mut waiting: Vec<usize> = roots.into_iter().collect();
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            waiting.extend(&edges[node]);
        }
    }
    seen
}
