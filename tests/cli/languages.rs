//! `--solution FILE`, in a folder with no cargo project.

use crate::support::*;

const CPP: &str = "#include <cstdio>\n#include \"lib/sign.h\"\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", a SIGN b); }\n";
const PYTHON: &str = "a, b = map(int, input().split())\nprint(a + b)\n";

fn test(sandbox: &Sandbox, file: &str) -> Run {
    sandbox.run(&format!("test --samples cases --solution {file}"))
}

#[test]
fn cpp_is_built_once_and_again_when_a_header_changes() {
    if !has_programs(&["c++"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("a sum.cpp", CPP).write("lib/sign.h", "#define SIGN +\n");
    let log = sandbox.path("compilations").display().to_string();
    sandbox.write(
        "counting",
        format!("#!/bin/sh\n[ $1 = --version ] || echo >>'{log}'\nexec c++ \"$@\"\n"),
    );
    sandbox.shell("chmod +x counting").succeeds();
    let compiler = sandbox.path("counting");
    sandbox
        .write("settings/ojkit/settings.toml", format!("[languages.cpp]\ncompiler = {compiler:?}"));
    test(&sandbox, "'a sum.cpp'").succeeds().says("1 AC");
    let compilations = sandbox.read("compilations");
    test(&sandbox, "'a sum.cpp'").succeeds();
    assert_eq!(sandbox.read("compilations"), compilations);

    sandbox
        .write("lib/sign.h", "#define SIGN -\n")
        .shell("touch -t 200001010000 lib/sign.h")
        .succeeds();
    test(&sandbox, "'a sum.cpp'").exits(1).says("1 WA");
    sandbox.write("lib/sign.h", "#define SIGN @\n");
    test(&sandbox, "'a sum.cpp'").exits(2).says("does not compile").says("sign.h:1");
}

#[test]
fn several_solutions_make_a_table() {
    if !has_programs(&["cc", "python3"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("right.py", PYTHON).write("wrong.py", PYTHON.replace('+', "-"));
    sandbox.write("a.c", "#include <stdio.h>\nint main(void) { return puts(ANSWER) < 0; }\n");
    sandbox.write("settings/ojkit/settings.toml", "[languages.c]\nflags = ['-DANSWER=\"3\"']");
    let all = "right.py --solution wrong.py --solution a.c";
    let table = test(&sandbox, all).exits(1).stdout;
    let words = |line: usize| table.lines().nth(line).unwrap().split_whitespace();
    assert_eq!(Vec::from_iter(words(0)), ["case", "right.py", "wrong.py", "a.c"]);
    assert_eq!(Vec::from_iter(words(1).skip(1).step_by(3)), ["AC", "WA", "AC"]);
    assert_eq!(
        test(&sandbox, &format!("{all} --json")).json()["problems"][1]["solution"],
        "wrong.py"
    );
    assert_eq!(sandbox.pipe("20 22", "run --solution right.py").succeeds().stdout, "42\n");
}

#[test]
fn java_may_be_named_after_the_problem() {
    if !has_programs(&["javac", "java"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write(
        "a.java",
        "public class Main { public static void main(String[] a) { System.out.println(3); } }",
    );
    test(&sandbox, "a.java -t 10").succeeds().says("1 AC");
}

#[test]
fn a_file_named_after_a_problem_is_its_solution() {
    let sandbox = Sandbox::new();
    sandbox.write("samples/a/1.in", "").write("samples/a/1.out", "3").write("a.sh", "echo 3");
    sandbox.run("test a").exits(2).says("--solution FILE");
    sandbox.write(
        "settings/ojkit/settings.toml",
        "[languages.sh]\nextensions = ['sh']\nrun = 'sh {source}'",
    );
    sandbox.run("test").succeeds().says("1 AC");
}

#[test]
fn what_cannot_be_built_is_named() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("a.cpp", "").write("a.xyz", "");
    test(&sandbox, "a.xyz").exits(2).says("a.xyz is in no language").says("settings.toml");
    test(&sandbox, "b.cpp").exits(2).says("b.cpp");
    sandbox.write("settings/ojkit/settings.toml", "[languages.cpp]\ncompiler = 'no-such-g++'");
    test(&sandbox, "a.cpp").exits(2).says("needs `no-such-g++`, which was not found");
    sandbox.write("settings/ojkit/settings.toml", "\n[languages.cpp]\nflag = []");
    test(&sandbox, "a.cpp").exits(2).says("settings.toml: line 3").says("did you mean `flags`?");
}

#[test]
fn testlib_is_found_through_the_include_setting() {
    if !has_programs(&["c++"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/check.cpp", "#include \"testlib.h\"\nint main() { return VERDICT; }\n");
    sandbox.write("cases/problem.toml", "[checker]\nsource = 'check.cpp'");
    sandbox.judge("echo 4", "").exits(2).says("include = [");
    sandbox.write("settings/ojkit/headers/testlib.h", "#define VERDICT 0\n");
    sandbox.write("settings/ojkit/settings.toml", "include = ['headers']");
    sandbox.judge("echo 4", "").succeeds();
    sandbox.write("settings/ojkit/headers/testlib.h", "#define VERDICT 1\n");
    sandbox.judge("echo 4", "").exits(1).says("WA");
}

#[test]
fn ctrl_c_ends_a_compiler_and_what_it_started() {
    let sandbox = Sandbox::with_a_sum();
    let language = "[languages.slow]\nextensions = ['slow']\nbuild = 'sh {source}'";
    sandbox.write("settings/ojkit/settings.toml", language);
    sandbox.write("a.slow", "sh -c 'echo $$ >pid.new; mv pid.new pid; exec sleep 100' & wait");
    let mut tool = sandbox.command("test --samples cases --solution a.slow").spawn().unwrap();
    wait_until("it compiles", || sandbox.has("pid"));
    assert_ends_on_ctrl_c(&mut tool);
    wait_until("the compiler's child ends", || !signal("-0", sandbox.read("pid").trim()));
}

#[test]
fn a_workspace_cannot_pass_for_the_users_settings_folder() {
    let sandbox = Sandbox::with_a_sum();
    sandbox
        .write("ojkit/settings.toml", "planted = 1")
        .write(".config/ojkit/settings.toml", "own = 1");
    for stated in ["", "."] {
        let line = format!("HOME=$PWD XDG_CONFIG_HOME={stated} ojkit test -s cases -c 'echo 3'");
        sandbox.shell(&line).exits(2).says("`own`").never_says("planted");
    }
}

#[test]
fn an_executable_rust_checker_is_no_script() {
    let sandbox = Sandbox::with_a_sum();
    sandbox
        .write("check.rs", "#![allow(unused)]\nfn main() {}")
        .shell("chmod +x check.rs")
        .succeeds();
    sandbox.judge("echo 4", "--checker ./check.rs").succeeds().says("1 AC");
}
