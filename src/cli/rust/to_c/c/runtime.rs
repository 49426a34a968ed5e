//! The C that we wrote by hand, cut down to what one program uses.

use super::Sizes;
use super::tokens::{self, is_name, need_a_gap};
use std::collections::BTreeSet;

const PLATFORM: &str = include_str!("../../../assets/c/platform.c");
const FLOATS: &str = include_str!("../../../assets/c/floats.c");
const HELPERS: &str = include_str!("../../../assets/c/helpers.c");

/// C's own words, and the names that platform.c and floats.c give or include.
const FIXED_NAMES: &str = "case char const continue default double else float for goto if int long \
    return short signed static switch typedef unsigned void while \
    exit fflush fputs fwrite memcpy memmove memset size_t stderr stdout \
    FATAL INLINE READ ROUNDED fail leading_zeros start";

fn is_from_floats(name: &str) -> bool {
    name.starts_with("float_") || name == "ROUNDED"
}

pub fn is_fixed_name(name: &str) -> bool {
    is_from_floats(name) || FIXED_NAMES.split_whitespace().any(|fixed| fixed == name)
}

pub fn helpers(sizes: Sizes) -> String {
    HELPERS
        .replace("MEMORY_BYTES", &sizes.memory.to_string())
        .replace("STATIC_BYTES", &sizes.statics.to_string())
}

/// The definitions in `helpers` that `program` needs, then `program`.
pub fn linked<'a>(helpers: &'a str, program: Vec<&'a str>) -> Vec<&'a str> {
    let helpers = tokens::split(helpers);
    let mut depth = 0;
    let definitions: Vec<_> = helpers
        .split_inclusive(|&token| {
            depth += i32::from(token == "{") - i32::from(token == "}");
            depth == 0 && matches!(token, ";" | "}")
        })
        .collect();
    let mut used: BTreeSet<&str> = program.iter().copied().collect();
    let mut needed = vec![&program[..]];
    // A definition uses only earlier ones.
    for definition in definitions.into_iter().rev() {
        let name = definition.iter().take_while(|token| is_name(token)).last();
        if name.is_some_and(|name| used.contains(name)) {
            used.extend(definition);
            needed.push(definition);
        }
    }
    needed.reverse();
    needed.concat()
}

/// The part with `#if`, which goes before the macros that shorten the rest.
pub fn head(sizes: Sizes, rest: &[&str]) -> String {
    let mut source = PLATFORM.replace("STACK_BYTES", &sizes.stack.to_string());
    if rest.iter().any(|token| is_from_floats(token)) {
        source += FLOATS;
    }
    let uncommented: String = source
        .split("/*")
        .map(|part| part.split_once("*/").map_or(part, |(_, code)| code))
        .collect();
    let mut text = String::new();
    for line in uncommented.lines() {
        if line.starts_with('#') {
            end_line(&mut text);
            text += line;
            text.push('\n');
            continue;
        }
        for token in tokens::split(line) {
            if need_a_gap(&text, token) {
                text.push(' ');
            }
            text += token;
        }
    }
    end_line(&mut text);
    text
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}
