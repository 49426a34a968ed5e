//! Expressions as C. Integers are unsigned, so that they wrap.

use crate::rust::to_c::ir::{Body, Expression, FunctionId, Operation, Program, Sign, Type};

const PRIMARY: u8 = 12;
const UNARY: u8 = 11;
const CONDITIONAL: u8 = 1;

struct Text {
    text: String,
    /// How tightly its outermost operator binds.
    binding: u8,
    /// A small literal or a comparison is an `int` in C. Converting it gives the right value,
    /// but arithmetic on two of them could overflow.
    is_int: bool,
}

impl Text {
    fn new(text: String, binding: u8) -> Text {
        Text { text, binding, is_int: false }
    }

    fn int(text: String, binding: u8) -> Text {
        Text { text, binding, is_int: true }
    }

    fn at_least(self, binding: u8) -> String {
        if self.binding >= binding { self.text } else { format!("({})", self.text) }
    }

    fn cast(self, name: &str) -> Text {
        Text::new(format!("({name}){}", self.at_least(UNARY)), UNARY)
    }

    fn unsigned(self, kind: Type) -> Text {
        if self.is_int { self.cast(type_name(kind)) } else { self }
    }

    fn signed(self, kind: Type) -> Text {
        if self.is_int { self } else { self.cast(signed_name(kind)) }
    }
}

pub fn type_name(kind: Type) -> &'static str {
    match kind {
        Type::I32 => "u32",
        Type::I64 => "u64",
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::Void => "void",
    }
}

fn signed_name(kind: Type) -> &'static str {
    if kind == Type::I32 { "i32" } else { "i64" }
}

pub fn function_name(program: &Program, id: FunctionId) -> String {
    match program.functions[id].body {
        Body::Host => program.functions[id].name.clone(),
        _ => format!("function{id}"),
    }
}

fn binding_of(mark: &str) -> u8 {
    match mark {
        "*" => 10,
        "+" | "-" => 9,
        "<<" | ">>" => 8,
        "<" | ">" | "<=" | ">=" => 7,
        "==" | "!=" => 6,
        "&" => 5,
        "^" => 4,
        _ => 3,
    }
}

fn infix(left: Text, mark: &str, right: Text) -> Text {
    let binding = binding_of(mark);
    let (left, right) = (left.at_least(binding), right.at_least(binding + 1));
    let text = match (mark, right.strip_prefix('-')) {
        ("+", Some(size)) if size.parse::<u32>().is_ok() => format!("{left}-{size}"),
        ("+" | "-", Some(_)) => format!("{left}{mark}({right})"),
        _ => format!("{left}{mark}{right}"),
    };
    Text::new(text, binding)
}

fn constant(kind: Type, bits: u64) -> Text {
    let float = match kind {
        Type::F32 => Some((f64::from(f32::from_bits(bits as u32)), "F32ReinterpretI32")),
        Type::F64 => Some((f64::from_bits(bits), "F64ReinterpretI64")),
        _ => None,
    };
    if let Some((value, from_bits)) = float {
        // Old compilers do not all round a decimal fraction rightly.
        return match f64::from(value as i16).to_bits() == value.to_bits() {
            true => Text::new(format!("({}){}", type_name(kind), value as i16), UNARY),
            false => Text::new(format!("{from_bits}({bits}ULL)"), PRIMARY),
        };
    }
    let value = if kind == Type::I32 { i64::from(bits as i32) } else { bits as i64 };
    match (value.unsigned_abs() <= i32::MAX as u64, kind) {
        (true, _) => Text::int(value.to_string(), UNARY),
        (false, Type::I32) => Text::new(format!("{bits}U"), PRIMARY),
        (false, _) => Text::new(format!("{value}ULL"), UNARY),
    }
}

/// The integer comparison that is true when this one is false.
fn opposite(comparison: &Expression) -> Option<Expression> {
    const PAIRS: [[&str; 2]; 3] = [["==", "!="], ["<", ">="], [">", "<="]];
    let Operation::Compare(mark, sign) = comparison.operation else { return None };
    if !matches!(comparison.operands[0].kind, Type::I32 | Type::I64) {
        return None;
    }
    let pair = PAIRS.iter().find(|pair| pair.contains(&mark))?;
    let operation = Operation::Compare(pair[usize::from(pair[0] == mark)], sign);
    Some(Expression { operation, ..comparison.clone() })
}

/// Writes the expressions of one function.
pub struct Writer<'a> {
    pub program: &'a Program,
    pub local_names: &'a [String],
}

impl Writer<'_> {
    /// For a place that converts it to its type: an assignment, an argument or a `return`.
    pub fn value(&self, expression: &Expression) -> String {
        self.text(expression).text
    }

    pub fn unsigned(&self, expression: &Expression) -> String {
        self.text(expression).unsigned(expression.kind).text
    }

    /// A test of whether the value is not zero, or else of whether it is.
    pub fn condition(&self, expression: &Expression, is_wanted: bool) -> String {
        self.test(expression, is_wanted).text
    }

    fn test(&self, expression: &Expression, is_wanted: bool) -> Text {
        if expression.operation == Operation::IsZero {
            return self.test(&expression.operands[0], !is_wanted);
        }
        if is_wanted { self.text(expression) } else { self.is_zero(expression) }
    }

    fn is_zero(&self, expression: &Expression) -> Text {
        match opposite(expression) {
            Some(comparison) => self.text(&comparison),
            None => Text::int(format!("!{}", self.text(expression).at_least(UNARY)), UNARY),
        }
    }

    fn call(&self, name: &str, arguments: &[Expression]) -> Text {
        let arguments: Vec<_> = arguments.iter().map(|argument| self.value(argument)).collect();
        Text::new(format!("{name}({})", arguments.join(",")), PRIMARY)
    }

    /// Both operands, with at least one of them of their unsigned type.
    fn unsigned_pair(&self, operands: &[Expression]) -> (Text, Text) {
        let (left, right) = (self.text(&operands[0]), self.text(&operands[1]));
        if right.is_int { (left.unsigned(operands[0].kind), right) } else { (left, right) }
    }

    fn text(&self, expression: &Expression) -> Text {
        let Expression { operation, kind, ref operands } = *expression;
        match operation {
            Operation::Constant(bits, _) => constant(kind, bits),
            Operation::Local(local) => Text::new(self.local_names[local].clone(), PRIMARY),
            Operation::Global(index) => Text::new(format!("global{index}"), PRIMARY),
            Operation::SetGlobal(index) => {
                Text::new(format!("global{index}={}", self.value(&operands[0])), 0)
            }
            Operation::Call(id) => self.call(&function_name(self.program, id), operands),
            Operation::Helper(name) => self.call(name, operands),
            Operation::Arithmetic(mark) => {
                let (left, right) = self.unsigned_pair(operands);
                infix(left, mark, right)
            }
            Operation::Shift(mark, sign) => self.shift(mark, sign, operands),
            Operation::Compare(mark, sign) => {
                let side = |at: usize| self.text(&operands[at]).signed(operands[at].kind);
                let (left, right) = match sign {
                    Sign::Signed => (side(0), side(1)),
                    Sign::Unsigned => self.unsigned_pair(operands),
                };
                Text { is_int: true, ..infix(left, mark, right) }
            }
            Operation::IsZero => self.is_zero(&operands[0]),
            Operation::Resize(sign) => {
                let (inner, from) = (self.text(&operands[0]), operands[0].kind);
                let inner =
                    if sign == Sign::Signed { inner.signed(from) } else { inner.unsigned(from) };
                inner.cast(type_name(kind))
            }
            Operation::Select => {
                let (first, second) = (self.text(&operands[0]), self.text(&operands[1]));
                let is_int = first.is_int && second.is_int;
                let test = self.test(&operands[2], true).at_least(CONDITIONAL + 1);
                let text = format!("{test}?{}:{}", first.text, second.text);
                Text { text, binding: CONDITIONAL, is_int }
            }
        }
    }

    fn shift(&self, mark: &str, sign: Sign, operands: &[Expression]) -> Text {
        let kind = operands[0].kind;
        let mask = if kind == Type::I32 { 31 } else { 63 };
        let count = match operands[1].operation {
            Operation::Constant(count, _) => constant(kind, count & mask),
            _ => infix(self.text(&operands[1]), "&", constant(kind, mask)),
        };
        let value = self.text(&operands[0]);
        match sign {
            Sign::Unsigned => infix(value.unsigned(kind), mark, count),
            Sign::Signed => infix(value.cast(signed_name(kind)), mark, count).cast(type_name(kind)),
        }
    }
}
