//! Every language runs with the judge's stack and defines, and prints UTF-8.

use crate::support::*;

fn for_club(profile: &str, answer: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("judges.toml", format!("[club]\n{profile}"));
    sandbox.write("samples/a/problem.toml", "judge = 'club'\ntime_limit = 10");
    sandbox.write("samples/a/1.in", "").write("samples/a/1.out", answer);
    sandbox
}

#[test]
fn each_language_gets_the_defines_but_not_under_debug() {
    if !has_programs(&["cc", "javac", "java", "python3"]) {
        return;
    }
    let rust = "fn main() { print!(\"{}\", cfg!(THERE)) }";
    let c = "#include <stdio.h>\nint main(void) {\n#ifdef THERE\nputs(\"true\");\n#endif\n}";
    let java = "class A { public static void main(String[] a) { System.out.println(System.getProperty(\"THERE\")); } }";
    let python = "import os\nprint(os.environ.get('WHERE'))";
    let sandbox = for_club("cfg = ['THERE']\nenv.WHERE = 'true'", "true");
    for (file, source) in [("x.rs", rust), ("x.c", c), ("x.java", java), ("x.py", python)] {
        sandbox.write(file, source).run(&format!("test a --solution {file}")).succeeds();
        sandbox.run(&format!("test a --solution {file} --debug")).exits(1).says("WA");
    }
}

#[test]
fn a_bin_and_its_library_get_the_cfg_of_their_own_problem() {
    let sandbox = for_club("cfg = ['THERE']", "true true");
    sandbox.write("Cargo.toml", "[package]\nname = 'p'\nedition = '2021'\n[workspace]");
    sandbox.write("src/lib.rs", "pub const IS_THERE: bool = cfg!(THERE);");
    let source = "fn main() { print!(\"{} {}\", cfg!(THERE), p::IS_THERE) }";
    sandbox.write("src/bin/a.rs", source).write("src/bin/b.rs", source);
    sandbox.write("samples/b/1.in", "").write("samples/b/1.out", "false false");
    sandbox.run("test").succeeds().says("2 AC");
    sandbox.write("judges.toml", "[club]\ncfg = ['ELSEWHERE']");
    sandbox.run("test a --no-rerun").exits(1).says("found `false`");
    sandbox.write("judges.toml", "").run("test a").exits(2).says("there is no judge `club`");
}

#[test]
fn a_known_stack_is_all_that_a_solution_gets() {
    if !has_programs(&["cc"]) {
        return;
    }
    let sandbox = for_club("stack_size = 16", "500000");
    let deep = "#include <stdio.h>
        int down(int n) { volatile char room[64]; room[0] = 1; return n ? down(n - 1) + room[0] : 0; }
        int main(void) { printf(\"%d\", down(500000)); }";
    sandbox.write("a.c", deep).run("test a").exits(1).says("with a stack of 16 MiB");
    sandbox.write("judges.toml", "[club]\nstack_size = 256").run("test a").succeeds();
}

#[test]
fn the_machines_locale_changes_no_output() {
    if !has_programs(&["javac", "java", "python3"]) {
        return;
    }
    let sandbox = for_club("", "да 0.5");
    let java =
        "class A { public static void main(String[] a) { System.out.printf(\"да %.1f\", 0.5); } }";
    sandbox.write("x.java", java).write("x.py", "print('да', 0.5)");
    let locale = "LC_ALL=C PYTHONIOENCODING=cp1251 JAVA_TOOL_OPTIONS=-Duser.language=de";
    sandbox.shell(&format!("{locale} ojkit test a --solution x.java --solution x.py")).succeeds();
}
