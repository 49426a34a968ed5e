//! Writing a program as one C file.

mod data;
mod expression;
mod function;
mod pack;
mod powers;
mod runtime;
mod tokens;

use super::ir::{Body, FunctionId, Operation, Program};
use crate::os::files::MIB;
use anyhow::{Result, bail, ensure};
use expression::{Writer, function_name, type_name};
use std::collections::BTreeSet;

/// Of the memory limit, what is left for C's own library.
const RESERVE: u64 = 4 * MIB;
/// Both must fit the 2 GiB that a 32-bit program has on Windows.
const MOST_MEMORY: u64 = 1024 * MIB;
const MOST_STACK: u64 = 512 * MIB;

/// In bytes.
#[derive(Clone, Copy)]
struct Sizes {
    memory: u64,
    statics: u64,
    stack: u64,
}

/// `functions` are those that can run, callees first.
pub fn write(program: &Program, functions: &[FunctionId], memory_limit_kib: u64) -> Result<String> {
    let limit = memory_limit_kib.saturating_mul(1024);
    let sizes = Sizes {
        memory: (limit - RESERVE.min(limit / 2)).min(MOST_MEMORY) & !15,
        statics: program.static_bytes,
        stack: limit.clamp(8 * MIB, MOST_STACK) / MIB * MIB,
    };
    ensure!(
        sizes.statics < sizes.memory,
        "the statics take {} KiB, and the memory limit leaves the C file {} KiB",
        sizes.statics / 1024,
        sizes.memory / 1024
    );
    let (helpers, translated) = (runtime::helpers(sizes), definitions(program, functions)?);
    let tokens = runtime::linked(&helpers, tokens::split(&translated));
    let (head, rest) = (runtime::head(sizes, &tokens), pack::pack(&tokens, runtime::is_fixed_name));
    Ok(format!(
        "/* Generated from Rust by ojkit, through WebAssembly. Edit the Rust source, not this file.\n   \
         It is C99 and C++98 for little-endian machines. Its data lives in one array of {} KiB,\n   \
         and it asks the system for a call stack of up to {} MiB. */\n{head}{rest}",
        sizes.memory / 1024,
        sizes.stack / MIB
    ))
}

fn definitions(program: &Program, functions: &[FunctionId]) -> Result<String> {
    let mut bytes = program.data.clone();
    let mut start = String::from("static void start(void){LoadData(data);");
    start += &powers::extract(&mut bytes);
    let mut text = data::definition(&bytes);
    let (mut declared, mut globals) = (BTreeSet::new(), BTreeSet::new());
    for &id in functions {
        let code = match &program.functions[id].body {
            Body::Code(code) => code,
            Body::Host => continue,
            Body::Refused(reason) => bail!("the program cannot be translated to C: {reason}"),
        };
        declared.insert(id);
        for statement in &code.statements {
            statement.visit(&mut |operation| match operation {
                Operation::Call(callee)
                    if matches!(program.functions[callee].body, Body::Code(_))
                        && declared.insert(callee) =>
                {
                    text += &function::prototype(program, callee);
                }
                Operation::Global(index) | Operation::SetGlobal(index) if globals.insert(index) => {
                    let first = &program.globals[index];
                    text += &format!("static {} global{index};", type_name(first.kind));
                    let value = Writer { program, local_names: &[] }.value(first);
                    start += &format!("global{index}={value};");
                }
                _ => {}
            });
        }
        text += &function::definition(program, id, code);
    }
    let no_arguments = vec!["0"; program.functions[program.main].signature.parameters.len()];
    let [exit, main] = [program.exit, program.main].map(|id| function_name(program, id));
    // A trap runs the exit handlers too, so that the answers so far are printed.
    text += &format!("static void fail(void){{{exit}(1);}}");
    Ok(format!("{text}{start}{exit}({main}({}));}}", no_arguments.join(",")))
}
