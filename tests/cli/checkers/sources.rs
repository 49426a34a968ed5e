//! Checkers that are built from their source.

use super::verdict;
use crate::support::*;

#[test]
fn a_checker_is_built_anew_when_its_source_changes() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/problem.toml", "[checker]\nconvention = 'kattis'\nsource = 'check.rs'");
    sandbox.write("cases/check.rs", "fn main() { std::process::exit(42) }");
    assert_eq!(verdict(&sandbox, "echo anything", ""), "AC");
    sandbox.write("cases/check.rs", "fn main() { std::process::exit(43) }");
    assert_eq!(verdict(&sandbox, "echo anything", ""), "WA");
    sandbox.write("cases/check.rs", "fn main() { oops }").judge("cat", "").exits(2).says("oops");
}

#[test]
fn a_source_alone_is_testlibs_kind_and_follows_its_headers() {
    if !has_programs(&["cc"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/problem.toml", "checker.source = 'check.c'");
    sandbox.write("cases/check.c", "#include \"../common.h\"\nint main(void) { return CODE; }");
    for (code, expected) in [(0, "AC"), (1, "WA")] {
        sandbox.write("common.h", format!("#define CODE {code}\n"));
        assert_eq!(verdict(&sandbox, "echo anything", ""), expected);
    }
}

#[test]
fn a_validator_gets_the_newest_cpp_that_the_compiler_has() {
    if !has_programs(&["c++"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("check.cpp", "int main() { return __cplusplus > 202002L ? 42 : 43; }");
    let has_it = sandbox.shell("c++ -std=gnu++23 -fsyntax-only check.cpp").code == Some(0);
    let found = verdict(&sandbox, "echo 3", "--checker check.cpp --convention kattis");
    assert_eq!(found, if has_it { "AC" } else { "WA" });
}

#[test]
fn a_flag_takes_a_source_file_and_leaves_a_script_to_its_first_line() {
    if !has_programs(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("check.py3", "import sys\nsys.exit(open(sys.argv[2]).read() != 'three\\n')");
    assert_eq!(verdict(&sandbox, "echo three", "--checker check.py3"), "AC");
    assert_eq!(verdict(&sandbox, "echo 3", "--checker ./check.py3"), "WA");
    sandbox.write("talk.py", "print(5, flush=True)\nexit(input() != '5')");
    assert_eq!(verdict(&sandbox, "read n; echo $n", "--interactor talk.py"), "AC");
    sandbox.write("shell.py", "#!/bin/sh\ngrep -q 3 $2").shell("chmod +x shell.py").succeeds();
    assert_eq!(verdict(&sandbox, "echo 3", "--checker ./shell.py"), "AC");
}

#[test]
fn setting_the_source_is_enough() {
    if !has_programs(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("samples/a/1.in", "1\n").write("samples/a/1.out", "2\n");
    sandbox.write("samples/a/check.py", "print('fine by me')");
    sandbox.run("set a checker.source=check.py").succeeds();
    sandbox.run("test a --command cat").succeeds().says("fine by me");
    sandbox.shell("mv samples/a/check.py .").succeeds();
    sandbox.run("test a --command cat").succeeds().says("fine by me");
}
