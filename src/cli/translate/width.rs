//! `usize` has 32 bits in WebAssembly. Small samples hide that, so the usual way to get it wrong
//! is looked for in rustc's MIR: a product of `usize`s, reduced by a modulus such as 1000000007.
//! MIR's format is not promised. If it changes, this finds nothing.

use anyhow::{Result, bail};
use std::collections::HashMap;

pub const NOTE: &str =
    "in C, `usize` and `isize` have 32 bits; use `u64` or `i64` for large values";

pub fn check_products_fit(mir: &str) -> Result<()> {
    let mut constants = HashMap::new();
    for line in mir.lines() {
        if let Some((name, value)) = line.strip_prefix("const ").and_then(|c| c.split_once(": "))
            && let Some((_, value)) = value.trim_end_matches(';').split_once(" = ")
        {
            constants.extend(size_constant(value, &HashMap::new()).map(|v| (last_name(name), v)));
        }
    }
    let mut function = "";
    // The variables that hold a product, with its constant factor if it has one.
    let mut products: HashMap<&str, Option<u64>> = HashMap::new();
    for line in mir.lines() {
        if let Some(signature) = line.strip_prefix("fn ") {
            function = signature.split('(').next().unwrap_or(signature);
            products.clear();
        }
        let Some((target, value)) = line.trim().split_once(" = ") else { continue };
        let Some((operation, left, right)) = binary(value) else {
            products.remove(target);
            continue;
        };
        let constant = |operand| size_constant(operand, &constants);
        let product = |operand: &str| products.get(operand.rsplit(' ').next()?).copied();
        let held = match operation {
            "Mul" => Some(constant(left).or(constant(right))),
            "Add" | "Sub" => product(left).or(product(right)),
            _ => None,
        };
        if operation == "Rem"
            && let (Some(factor), Some(modulus)) = (product(left), constant(right))
            && factor.unwrap_or(modulus).saturating_mul(modulus) > 1 << 32
        {
            bail!(
                "`{}` takes a product of `usize`s modulo {modulus}, which would overflow in C, \
                 where `usize` has 32 bits; use `u64`",
                crate::text::visible(function)
            );
        }
        match held {
            Some(factor) => products.insert(target, factor),
            None => products.remove(target),
        };
    }
    Ok(())
}

fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap_or(path)
}

/// The parts of `Mul(copy _1, const 31_usize);`.
fn binary(value: &str) -> Option<(&str, &str, &str)> {
    let (operation, operands) = value.strip_suffix(");")?.split_once('(')?;
    let (left, right) = operands.split_once(", ")?;
    Some((operation, left, right))
}

/// The value of `const 7_usize` or `const MOD`, if it is a `usize` or an `isize`.
fn size_constant(operand: &str, named: &HashMap<&str, u64>) -> Option<u64> {
    let text = operand.strip_prefix("const ")?;
    match text.strip_suffix("_usize").or(text.strip_suffix("_isize")) {
        Some(digits) => digits.parse().ok(),
        None => named.get(last_name(text)).copied(),
    }
}
