//! The translator against a real engine: node runs a module, a C compiler builds its translation,
//! and each call must give the same value or trap in both.
//!
//! Not every node loads a module with 64-bit addresses, so it gets a twin with 32-bit ones. In the
//! modules' text, `ADDRESS` is their type, and `FROM_I64` and `FROM_I32` convert to it.

mod instructions;
mod random_code;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

/// `OJKIT_TEST_COMPILERS` names others, with `;` between them.
const COMPILER: &str = "gcc -std=c99 -O1 -fsanitize=undefined,float-cast-overflow";

/// It answers each record of a function's number and two arguments with eight bytes.
const MODULE: &str = r#"
    (import "ojkit" "host_read" (func $read (param ADDRESS ADDRESS) (result ADDRESS)))
    (import "ojkit" "host_write" (func $write (param ADDRESS ADDRESS)))
    (import "ojkit" "host_exit" (func $exit (param i32)))
    (memory ADDRESS 2)
    (type $tested (func (param i64 i64) (result i64)))
    (func (export "ojkit_exit") (param i32) (call $exit (local.get 0)))
    (func $apply (export "apply") (param i64 i64 i64) (result i64)
        local.get 1 local.get 2 local.get 0 FROM_I64 call_indirect (type $tested))
    (func (export "main") (result i32)
        (loop $next (if (ADDRESS.ne (call $read (ADDRESS.const 0) (ADDRESS.const 24)) (ADDRESS.const 0))
            (then
                (i64.store (ADDRESS.const 0) (call $apply (i64.load (ADDRESS.const 0))
                    (i64.load (ADDRESS.const 8)) (i64.load (ADDRESS.const 16))))
                (call $write (ADDRESS.const 0) (ADDRESS.const 8))
                (br $next))))
        (i32.const 0))"#;

const ENGINE: &str = "
    const module = new WebAssembly.Module(fs.readFileSync('module.wasm'));
    const ojkit = { host_read() {}, host_write() {}, host_exit() {} };
    const { apply } = new WebAssembly.Instance(module, { ojkit }).exports;
    const input = fs.readFileSync(0), lines = [];
    for (let at = 0; at < input.length; at += 24) {
        const call = [0, 8, 16].map(offset => input.readBigInt64LE(at + offset));
        try { lines.push(BigInt.asUintN(64, apply(...call))); } catch (error) {
            if (!(error instanceof WebAssembly.RuntimeError)) throw error;
            lines.push('trap');
        }
    }
    fs.writeFileSync('answers', lines.join('\\n'));";

/// A function's number and its arguments.
type Call = [u64; 3];

/// Says so if the test is skipped, which `.ci/run` forbids.
fn has_engine_and_compiler() -> bool {
    let is_there = |name| Command::new(name).arg("--version").output().is_ok();
    if is_there("node") && is_there("gcc") {
        return true;
    }
    assert!(std::env::var_os("OJKIT_NO_SKIPS").is_none(), "this test needs node and gcc");
    let test = std::thread::current().name().unwrap_or("a test").to_string();
    writeln!(std::io::stderr(), "skipped {test}: it needs node and gcc").unwrap();
    false
}

fn feed(command: &mut Command, folder: &Path, calls: &[Call]) -> Output {
    let bytes: Vec<u8> = calls.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
    std::fs::write(folder.join("calls"), bytes).unwrap();
    let input = std::fs::File::open(folder.join("calls")).unwrap();
    command.current_dir(folder).stdin(input).output().unwrap()
}

/// Each of `bodies` is that of a function from two `i64` to one. `rest` is more of the module.
/// Returns how many of the calls trap.
fn agree(bodies: &[String], rest: &str, calls: &[Call]) -> usize {
    let mut text = format!("(module {MODULE} {rest}");
    let mut table = String::new();
    for (number, body) in bodies.iter().enumerate() {
        text += &format!("(func $f{number} (param i64 i64) (result i64) {body})\n");
        table += &format!(" $f{number}");
    }
    text += &format!("(table ADDRESS funcref (elem{table})))");
    let module_with = |address, from_i64, from_i32| {
        let text = text.replace("ADDRESS", address).replace("FROM_I64", from_i64);
        wat::parse_str(text.replace("FROM_I32", from_i32)).unwrap()
    };
    let twin = module_with("i32", "i32.wrap_i64", "");
    let module = module_with("i64", "", "i64.extend_i32_u");
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("module.wasm"), twin).unwrap();
    std::fs::write(folder.join("module.c"), super::wasm_to_c(&module, 8 << 10).unwrap()).unwrap();

    let engine = feed(Command::new("node").args(["-e", ENGINE]), folder, calls);
    assert!(engine.status.success(), "{}", String::from_utf8_lossy(&engine.stderr));
    let answers = std::fs::read_to_string(folder.join("answers")).unwrap();
    let (mut returning, mut values, mut trapping) = (Vec::new(), Vec::new(), BTreeSet::new());
    for (&call, answer) in calls.iter().zip(answers.lines()) {
        if answer == "trap" {
            trapping.insert(call);
        } else {
            returning.push(call);
            values.push(answer.parse::<u64>().unwrap());
        }
    }

    let compilers = std::env::var("OJKIT_TEST_COMPILERS").unwrap_or(COMPILER.into());
    for compiler in compilers.split(';') {
        let line = format!("{compiler} -w module.c -o module");
        let built = Command::new("sh").args(["-c", &line]).current_dir(folder).output().unwrap();
        assert!(built.status.success(), "{line}: {}", String::from_utf8_lossy(&built.stderr));
        let run = |calls: &[Call]| feed(&mut Command::new(folder.join("module")), folder, calls);
        let about = |call: Call| format!("{compiler}, {call:x?}: {}", bodies[call[0] as usize]);

        let output = run(&returning);
        let mut found = output.stdout.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes));
        for (&call, &value) in returning.iter().zip(&values) {
            assert_eq!(found.next(), Some(value), "{}", about(call));
        }
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{compiler}");
        for &call in &trapping {
            let output = run(&[call]);
            let said = String::from_utf8_lossy(&output.stderr);
            let execution = (output.status.code(), &*said);
            assert_eq!(execution, (Some(1), "a panic, or bad input\n"), "{}", about(call));
        }
    }
    trapping.len()
}
