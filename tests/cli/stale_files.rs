//! Outside cargo too, a build or a pass is reused only if all that went into it is unchanged.

use crate::support::*;
use std::process::Stdio;

const PRINTS_N: &str = "#include <stdio.h>\n#include <n.h>\nint main(void) { printf(\"%d\", N); }";

/// The problem `a`, whose answer is 1.
fn problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("samples/a/1.in", "").write("samples/a/1.out", "1");
    sandbox
}

fn test(sandbox: &Sandbox, variables: &str) -> Run {
    sandbox.shell(&format!("{variables} ojkit test a --changed --no-rerun"))
}

#[test]
fn a_rust_files_modules_and_variables_count() {
    let sandbox = problem();
    let source =
        "#[path = \"lib/n.rs\"] mod n; fn main() { print!(\"{}{}\", n::N, env!(\"END\")) }";
    sandbox.write("a.rs", source).write("lib/n.rs", "pub const N: u8 = 1;");
    test(&sandbox, "END=").succeeds();
    test(&sandbox, "END=0").exits(1).says("found `10`");
    sandbox.edit("lib/n.rs", "1", "2");
    test(&sandbox, "END=").exits(1).says("found `2`");
}

#[test]
fn a_header_counts_wherever_it_is_found_and_so_does_one_that_hides_it() {
    if !has_programs(&["cc"]) {
        return;
    }
    let sandbox = problem();
    sandbox.write("a.c", PRINTS_N).write("near/other.h", "").write("far/n.h", "#define N 1");
    let paths = "C_INCLUDE_PATH=$PWD/near:$PWD/far";
    test(&sandbox, paths).succeeds();
    test(&sandbox, paths).succeeds().says("unchanged");
    sandbox.write("far/n.h", "#define N 2");
    test(&sandbox, paths).exits(1).says("found `2`");
    sandbox.write("near/n.h", "#define N 3");
    test(&sandbox, paths).exits(1).says("found `3`");
    test(&sandbox, "C_INCLUDE_PATH=$PWD/far").exits(1).says("found `2`");
}

#[test]
fn a_compiler_behind_a_switch_counts() {
    if !has_programs(&["cc"]) {
        return;
    }
    let sandbox = problem();
    let switch =
        "#!/bin/sh\n[ $1 = --version ] && exec echo $VERSION\nexec cc -DN=$VERSION -I. \"$@\"\n";
    sandbox.write("a.c", PRINTS_N).write("n.h", "").write("switch", switch);
    sandbox.shell("chmod +x switch").succeeds();
    test(&sandbox, "CC=$PWD/switch VERSION=1").succeeds();
    test(&sandbox, "CC=$PWD/switch VERSION=2").exits(1).says("found `2`");
}

#[test]
fn a_build_that_lists_no_files_is_made_each_time() {
    let sandbox = problem();
    let language = "[languages.copy]\nextensions = ['copy']\nbuild = 'cp far/n {program}'\nrun = 'cat {program}'";
    sandbox.write("settings/ojkit/settings.toml", language).write("a.copy", "").write("far/n", "1");
    test(&sandbox, "").succeeds();
    sandbox.write("far/n", "2");
    test(&sandbox, "").exits(1).says("found `2`");
}

#[test]
fn a_script_changes_with_what_it_imports_and_not_with_its_neighbours() {
    if !has_programs(&["python3"]) {
        return;
    }
    let sandbox = problem();
    sandbox
        .write("a.py", "from tools.numbers import N\nprint(N)")
        .write("tools/numbers.py", "N = 1");
    test(&sandbox, "").succeeds();
    sandbox.write("unrelated.py", "");
    test(&sandbox, "").succeeds().says("unchanged");
    sandbox.write("tools/numbers.py", "N = 2");
    test(&sandbox, "").exits(1).says("found `2`");

    sandbox.write("a.py", "import sys\nsys.path.append('/nowhere')\nprint(1)");
    for _ in 0..2 {
        test(&sandbox, "").succeeds().says("1 AC");
    }
}

#[test]
fn a_java_class_beside_the_solution_counts() {
    if !has_programs(&["javac", "java"]) {
        return;
    }
    let sandbox = problem();
    let main = "class A { public static void main(String[] a) { System.out.print(Part.n()); } }";
    sandbox.write("a.java", main).write("Part.java", "class Part { static int n() { return 1; } }");
    sandbox.write("samples/a/problem.toml", "time_limit = 10");
    test(&sandbox, "").succeeds();
    sandbox.edit("Part.java", "1", "2");
    test(&sandbox, "").exits(1).says("found `2`");
}

#[test]
fn a_pass_under_debug_vouches_for_no_other_run() {
    let sandbox = problem();
    let language = "[languages.sh]\nextensions = ['sh']\nrun = 'sh {source}'";
    sandbox.write("settings/ojkit/settings.toml", language).write("a.sh", "echo 1");
    sandbox.run("test --debug").succeeds();
    sandbox.run("test --changed").succeeds().says("1 AC");
    sandbox.run("test --changed").succeeds().says("unchanged");
}

#[test]
fn a_build_stays_while_it_is_in_use_and_no_longer() {
    let sandbox = problem();
    let language = "[languages.sh]\nextensions = ['sh']\nbuild = 'cp {source} {program}'\nrun = 'sh {program}'";
    let waits =
        "touch started; for _ in $(seq 6000); do [ -e go ] && break; sleep 0.01; done; echo 1";
    sandbox.write("settings/ojkit/settings.toml", language).write("a.sh", waits);
    sandbox.write("samples/a/2.in", "").write("samples/a/2.out", "1");
    let mut first = sandbox.command("test a --jobs 1 --time-limit 60");
    let first = first.stdout(Stdio::piped()).spawn().unwrap();
    wait_until("it runs", || sandbox.has("started"));
    sandbox.write("a.sh", "echo 1");
    for _ in 0..3 {
        sandbox.run("test a").succeeds();
    }
    sandbox.write("go", "");
    Run::from(first.wait_with_output().unwrap()).succeeds().says("2 AC");
    sandbox.run("test a").succeeds();
    let builds = sandbox.shell("find \"$XDG_CACHE_HOME\" -name main").succeeds().stdout;
    assert_eq!(builds.lines().count(), 2, "the latest, and the one that it replaced:\n{builds}");
}
