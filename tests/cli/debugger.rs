//! `ojkit debug`, with gdb reading its commands from a pipe.

use crate::support::*;

pub const PICKS: &str = "use ojkit::prelude::{input, println};
fn main() { ojkit::main(solve) }
fn solve() {
    input! { n: usize, a: [u32; n] }
    let wanted = a[0] as usize;
    println!(\"{}\", a[wanted]);
}";

/// The second case asks for an element that is not there.
pub fn write_cases(sandbox: &Sandbox, folder: &str) {
    for (name, text) in [("1.in", "2\n1 5\n"), ("1.out", "5"), ("2.in", "2\r\n7 5"), ("2.out", "5")]
    {
        sandbox.write(&format!("{folder}/{name}"), text);
    }
}

#[test]
#[ignore = "builds with cargo"]
fn gdb_stops_at_the_panicking_line_or_else_at_the_start() {
    if !has_programs(&["gdb"]) {
        return;
    }
    let sandbox = Sandbox::building_checked().init();
    write_cases(sandbox.write("src/bin/a.rs", PICKS), "samples/a");
    let run = sandbox.pipe("print wanted\nrun\nprint wanted + 1\n", "debug a").succeeds();
    run.says("taking the case 2").says("solve () at src/bin/a.rs:6").says("$1 = 7").says("$2 = 8");
    let run = sandbox.pipe("until 6\nprint wanted\n", "debug a 1").succeeds();
    run.says("solve () at src/bin/a.rs:4").says("$1 = 1");
}

#[test]
fn gdb_opens_on_c_and_cpp_whatever_the_folder_is_called() {
    if !has_programs(&["gdb", "g++"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let source =
        "#include <stdio.h>\nint main() {\n  int n, a[2];\n  scanf(\"%d %d %d\", &n, a, a + 1);
  printf(\"%d\\n\", a[a[0]]);\n}\n";
    write_cases(&sandbox, "it's $(here)");
    for file in ["it's $(here)/a.c", "it's $(here)/a.cpp"] {
        sandbox.write(file, source);
        let debug = format!("debug -s \"it's $(here)\" --solution \"{file}\"");
        sandbox.pipe("print a[0]\n", &format!("{debug} 2")).says("SIGABRT").says("$1 = 7");
        sandbox.pipe("until 5\nprint a[0]\n", &format!("{debug} 1")).says("$1 = 1");
    }
}

#[test]
fn what_a_debugger_lacks_is_named() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("a.c", "").write("a.py", "");
    sandbox.run("debug -s cases --solution a.py").exits(2).says("Rust, C and C++");
    let run = Run::of(sandbox.command("debug -s cases --solution a.c").env("PATH", ""));
    run.exits(2).says("there is no gdb or lldb").says("install");
}
