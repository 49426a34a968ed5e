//! The instructions that only compute, load or store.

use crate::rust::to_c::ir::Operation::{self, Arithmetic, Compare, Helper, IsZero, Resize, Shift};
use crate::rust::to_c::ir::Sign::{Signed, Unsigned};
use crate::rust::to_c::ir::Type::{self, F32, F64, I32, I64, Void};
use wasmparser::Operator::{self, *};

/// What an expression may do besides giving its value. Each includes the ones before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Nothing,
    Reads,
    Traps,
    Writes,
}

pub struct Instruction {
    pub operation: Operation,
    pub result: Type,
    pub operands: usize,
    pub effect: Effect,
    /// Of a load or store. It becomes the second operand.
    pub offset: Option<u64>,
}

pub fn constant(operator: &Operator) -> Option<(Type, u64)> {
    Some(match *operator {
        I32Const { value } => (I32, u64::from(value as u32)),
        I64Const { value } => (I64, value as u64),
        F32Const { value } => (F32, u64::from(value.bits())),
        F64Const { value } => (F64, value.bits()),
        _ => return None,
    })
}

pub fn instruction(operator: &Operator) -> Option<Instruction> {
    let plain = |(operation, result, operands), effect| {
        Some(Instruction { operation, result, operands, effect, offset: None })
    };
    match operator {
        MemoryCopy { .. } => plain((Helper("MemoryCopy"), Void, 3), Effect::Writes),
        MemoryFill { .. } => plain((Helper("MemoryFill"), Void, 3), Effect::Writes),
        _ => match c_operator(operator).or_else(|| total_helper(operator)) {
            Some(found) => plain(found, Effect::Nothing),
            None => access(operator).or_else(|| plain(trapping_helper(operator)?, Effect::Traps)),
        },
    }
}

fn c_operator(operator: &Operator) -> Option<(Operation, Type, usize)> {
    let (operation, result) = match operator {
        I32Eqz | I64Eqz => return Some((IsZero, I32, 1)),
        I32WrapI64 => return Some((Resize(Unsigned), I32, 1)),
        I64ExtendI32U => return Some((Resize(Unsigned), I64, 1)),
        I64ExtendI32S => return Some((Resize(Signed), I64, 1)),
        I32Eq | I64Eq | F32Eq | F64Eq => (Compare("==", Unsigned), I32),
        I32Ne | I64Ne | F32Ne | F64Ne => (Compare("!=", Unsigned), I32),
        I32LtU | I64LtU | F32Lt | F64Lt => (Compare("<", Unsigned), I32),
        I32GtU | I64GtU | F32Gt | F64Gt => (Compare(">", Unsigned), I32),
        I32LeU | I64LeU | F32Le | F64Le => (Compare("<=", Unsigned), I32),
        I32GeU | I64GeU | F32Ge | F64Ge => (Compare(">=", Unsigned), I32),
        I32LtS | I64LtS => (Compare("<", Signed), I32),
        I32GtS | I64GtS => (Compare(">", Signed), I32),
        I32LeS | I64LeS => (Compare("<=", Signed), I32),
        I32GeS | I64GeS => (Compare(">=", Signed), I32),
        I32Add => (Arithmetic("+"), I32),
        I64Add => (Arithmetic("+"), I64),
        I32Sub => (Arithmetic("-"), I32),
        I64Sub => (Arithmetic("-"), I64),
        I32Mul => (Arithmetic("*"), I32),
        I64Mul => (Arithmetic("*"), I64),
        I32And => (Arithmetic("&"), I32),
        I64And => (Arithmetic("&"), I64),
        I32Or => (Arithmetic("|"), I32),
        I64Or => (Arithmetic("|"), I64),
        I32Xor => (Arithmetic("^"), I32),
        I64Xor => (Arithmetic("^"), I64),
        I32Shl => (Shift("<<", Unsigned), I32),
        I64Shl => (Shift("<<", Unsigned), I64),
        I32ShrU => (Shift(">>", Unsigned), I32),
        I64ShrU => (Shift(">>", Unsigned), I64),
        I32ShrS => (Shift(">>", Signed), I32),
        I64ShrS => (Shift(">>", Signed), I64),
        _ => return None,
    };
    Some((operation, result, 2))
}

/// Each of these instructions has a function of its own name in helpers.c.
macro_rules! helpers {
    ($operator:expr, $($result:ident of $operands:literal: $($name:ident)+,)+) => {
        match $operator {
            $($($name => Some((Helper(stringify!($name)), $result, $operands)),)+)+
            _ => None,
        }
    };
}

fn total_helper(operator: &Operator) -> Option<(Operation, Type, usize)> {
    helpers! {
        operator,
        I32 of 1: I32Clz I32Ctz I32Popcnt I32Extend8S I32Extend16S I32ReinterpretF32
            I32TruncSatF32S I32TruncSatF32U I32TruncSatF64S I32TruncSatF64U,
        I32 of 2: I32Rotl I32Rotr,
        I64 of 1: I64Clz I64Ctz I64Popcnt I64Extend8S I64Extend16S I64Extend32S I64ReinterpretF64
            I64TruncSatF32S I64TruncSatF32U I64TruncSatF64S I64TruncSatF64U,
        I64 of 2: I64Rotl I64Rotr,
        F32 of 1: F32Abs F32Neg F32Ceil F32Floor F32Trunc F32Nearest F32Sqrt F32DemoteF64
            F32ConvertI32S F32ConvertI32U F32ConvertI64S F32ConvertI64U F32ReinterpretI32,
        F32 of 2: F32Add F32Sub F32Mul F32Div F32Min F32Max F32Copysign,
        F64 of 1: F64Abs F64Neg F64Ceil F64Floor F64Trunc F64Nearest F64Sqrt F64PromoteF32
            F64ConvertI32S F64ConvertI32U F64ConvertI64S F64ConvertI64U F64ReinterpretI64,
        F64 of 2: F64Add F64Sub F64Mul F64Div F64Min F64Max F64Copysign,
    }
}

fn trapping_helper(operator: &Operator) -> Option<(Operation, Type, usize)> {
    helpers! {
        operator,
        I32 of 1: I32TruncF32S I32TruncF32U I32TruncF64S I32TruncF64U,
        I32 of 2: I32DivS I32DivU I32RemS I32RemU,
        I64 of 1: I64TruncF32S I64TruncF32U I64TruncF64S I64TruncF64U,
        I64 of 2: I64DivS I64DivU I64RemS I64RemU,
    }
}

fn access(operator: &Operator) -> Option<Instruction> {
    let (name, result, place) = match operator {
        I32Load { memarg } => ("I32Load", I32, memarg),
        I32Load8S { memarg } => ("I32Load8S", I32, memarg),
        I32Load8U { memarg } => ("I32Load8U", I32, memarg),
        I32Load16S { memarg } => ("I32Load16S", I32, memarg),
        I32Load16U { memarg } => ("I32Load16U", I32, memarg),
        I64Load { memarg } => ("I64Load", I64, memarg),
        I64Load8S { memarg } => ("I64Load8S", I64, memarg),
        I64Load8U { memarg } => ("I64Load8U", I64, memarg),
        I64Load16S { memarg } => ("I64Load16S", I64, memarg),
        I64Load16U { memarg } => ("I64Load16U", I64, memarg),
        I64Load32S { memarg } => ("I64Load32S", I64, memarg),
        I64Load32U { memarg } => ("I64Load32U", I64, memarg),
        F32Load { memarg } => ("F32Load", F32, memarg),
        F64Load { memarg } => ("F64Load", F64, memarg),
        I32Store8 { memarg } | I64Store8 { memarg } => ("Store8", Void, memarg),
        I32Store16 { memarg } | I64Store16 { memarg } => ("Store16", Void, memarg),
        I32Store { memarg } | I64Store32 { memarg } => ("Store32", Void, memarg),
        I64Store { memarg } => ("Store64", Void, memarg),
        F32Store { memarg } => ("F32Store", Void, memarg),
        F64Store { memarg } => ("F64Store", Void, memarg),
        _ => return None,
    };
    let (operands, effect) = if result == Void { (2, Effect::Writes) } else { (1, Effect::Reads) };
    let offset = Some(place.offset);
    Some(Instruction { operation: Helper(name), result, operands, effect, offset })
}
