//! `ojkit stress`, with programs in any language and with scaffolded ones.

mod harness;
mod planted_bugs;
mod slow;

use crate::support::*;

/// The solution is wrong on numbers that hold a 7.
fn scripts() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("generate.sh", "echo $(($1 % 1000))").write("solve.sh", "tr 7 8");
    sandbox
}

const ANY_LANGUAGE: &str =
    "stress --command 'sh solve.sh' --generator 'sh generate.sh' --samples cases";

#[test]
#[ignore = "slow"]
fn any_language_keeps_its_smallest_failure_whatever_the_jobs() {
    let found = ["--jobs 1", "--jobs 3"].map(|jobs| {
        let sandbox = scripts();
        sandbox
            .run(&format!("{ANY_LANGUAGE} --reference cat --seed 5 --count 600 {jobs}"))
            .exits(1)
            .says("expected");
        sandbox.judge("sh solve.sh", "").exits(1).says("stress-1");
        sandbox.judge("cat", "").succeeds().says("1 AC");
        sandbox.read("cases/stress-1.in")
    });
    assert_eq!(found[0], found[1]);
    assert!(found[0].contains('7') && found[0].len() <= 3, "{found:?}");
}

#[test]
fn a_right_solution_ends_with_the_count() {
    let sandbox = scripts();
    sandbox.write("solve.sh", "cat");
    sandbox
        .run(&format!("{ANY_LANGUAGE} -r cat --count 20"))
        .succeeds()
        .says("No failure in 20 inputs")
        .says("slowest: ");
    assert!(!sandbox.has("cases/stress-1.in"));
}

#[test]
fn a_failing_helper_is_named() {
    let sandbox = scripts();
    let run = sandbox.run(&format!("{ANY_LANGUAGE} --reference false"));
    let run = run.exits(2).says("the reference failed");
    let kept = run.stderr.rsplit_once("is in ").unwrap().1.split_once("; --seed").unwrap().0;
    assert!(sandbox.read(kept).trim().parse::<u32>().unwrap() < 1000);
    sandbox.write("generate.sh", "echo broken >&2; exit 1");
    sandbox
        .run(&format!("{ANY_LANGUAGE} -r cat"))
        .exits(2)
        .says("the generator failed")
        .says("broken");
    assert!(!sandbox.has("cases/stress-1.in"));
}

#[test]
fn ctrl_c_keeps_the_best_so_far() {
    let sandbox = scripts();
    sandbox.write("generate.sh", "echo >>calls; sleep 0.05; echo 77");
    let mut command = sandbox.command(&format!("{ANY_LANGUAGE} -r cat --jobs 1 --shrink-time 60"));
    let mut run = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    wait_until("it shrinks", || sandbox.has("calls") && sandbox.read("calls").len() > 4);
    interrupt(&run);
    assert!(!run.wait().unwrap().success());
    assert_eq!(sandbox.read("cases/stress-1.in"), "77\n");
}

#[test]
fn a_failure_is_shown_and_kept_before_it_is_shrunk() {
    let sandbox = scripts();
    sandbox.write("generate.sh", "echo >>calls; sleep 0.05; echo 77");
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let flags = "-r cat --seed 5 --jobs 1 --shrink-time 60";
    let mut run = sandbox.command(&format!("{ANY_LANGUAGE} {flags}")).stderr(log).spawn().unwrap();
    wait_until("it shrinks", || sandbox.has("calls") && sandbox.read("calls").len() > 10);
    run.kill().unwrap();
    run.wait().unwrap();
    let log = sandbox.read("log");
    assert!(log.contains("input 1 gives WA"), "{log}");
    let kept = log.rsplit_once("kept in ").unwrap().1.split_once("; --seed 5 ").unwrap().0;
    assert_eq!(sandbox.read(kept), "77\n");
}

#[test]
fn a_generator_that_ignores_its_seed_is_refused() {
    let sandbox = scripts();
    let stress = |generator: &str, flags: &str| {
        sandbox.write("generate.sh", generator).write("solve.sh", "cat");
        sandbox.run(&format!("{ANY_LANGUAGE} -r cat --seed 1 {flags}"))
    };
    stress("echo 5", "--count 20").exits(2).says("seed it with its last argument");
    stress("echo 5", "--count 20 --slow").succeeds().says("only 1 different input:");
    stress("echo $(($1 % 3))", "--count 20").succeeds().says("only 3 different inputs");
    stress("echo $1", "--count 20").succeeds().never_says("different");
}

#[test]
fn the_answer_of_a_reference_that_fails_a_sample_is_not_saved() {
    let sandbox = scripts();
    sandbox.write("cases/1.in", "7\n").write("cases/1.out", "8\n").write("generate.sh", "echo 17");
    let run = sandbox.run(&format!("{ANY_LANGUAGE} -r cat --shrink-time 0"));
    run.exits(2).says("gets the case `1` wrong; the input is in");
    sandbox.judge("sh solve.sh", "").succeeds();
}

#[test]
#[ignore = "slow"]
fn source_files_are_built_with_no_project() {
    if !has_programs(&["cc", "python3"]) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 3)");
    sandbox.write("right.py", "print(int(input()) * 2)");
    let solution = "#include <stdio.h>\n#ifndef FIXED\n#define FIXED 0\n#endif\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * (FIXED ? 2 : n)); }";
    sandbox.write("a.c", solution);
    let stress = "stress --solution a.c -g gen.py -r right.py -s cases --seed 1 --count 12";
    sandbox.run(&format!("{stress} --features FIXED")).succeeds();
    sandbox.run(&format!("{stress} --shrink-time 0")).exits(1).says("WA");
    assert_eq!(
        [sandbox.read("cases/stress-1.in"), sandbox.read("cases/stress-1.out")],
        ["1\n", "2\n"]
    );

    // The problem's own programs are found unasked, and the same case is saved once.
    sandbox.shell("mkdir -p samples src/stress/a; mv cases samples/a").succeeds();
    sandbox.shell("mv gen.py src/stress/a/generator.py; mv right.py src/stress/a/reference.py");
    sandbox.run("stress a --seed 1 --count 12 --shrink-time 0").exits(1).says("already saved");
    sandbox.run("stress a --seed 1 --count 12 --no-reference").succeeds();
}

#[test]
fn an_executable_script_runs_by_its_first_line() {
    let sandbox = scripts();
    sandbox.write("gen.py", "#!/bin/sh\necho 1").shell("chmod +x gen.py").succeeds();
    sandbox.run("stress -c cat -g ./gen.py -r cat --count 2").succeeds();
}

#[test]
fn a_reference_may_use_the_named_files_or_the_streams() {
    let sandbox = scripts();
    sandbox.write("cases/problem.toml", "input_file = 'in.txt'\noutput_file = 'out.txt'");
    sandbox.write("solve.sh", "tr 7 8 <in.txt >out.txt").write("generate.sh", "echo 17");
    sandbox.write("files.sh", "cp in.txt out.txt; echo noise");
    for reference in ["cat", "'sh files.sh'"] {
        sandbox.run(&format!("{ANY_LANGUAGE} -r {reference} --shrink-time 0")).exits(1);
        assert_eq!(sandbox.read("cases/stress-1.out"), "17\n");
        assert!(!sandbox.has("cases/stress-2.in"));
    }
}

#[test]
fn a_failure_that_does_not_repeat_is_saved_and_called_so() {
    let sandbox = scripts();
    sandbox.write("solve.sh", "if [ -e ran ]; then cat; else touch ran; fi");
    let run = sandbox.run(&format!("{ANY_LANGUAGE} -r cat --jobs 1 --count 1 --shrink-time 0"));
    run.exits(1).says("it passed when run again").says("saved as cases/stress-1.in");
}

#[test]
#[ignore = "builds with cargo"]
fn shrinking_keeps_the_kind_of_failure_and_a_scaffold_gives_no_answer() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new echo --stress").succeeds();
    sandbox.run("stress echo --count 30").succeeds().says("is left out").says("no output was");
    sandbox.write("samples/echo/1.in", "1\n1\n").write("samples/echo/1.out", "1\n");
    sandbox.write("src/bin/echo.rs", "fn main() { panic!() }");
    sandbox.run("stress echo --shrink-time 0").exits(2).says("the generator is still the scaffold");
    assert!(!sandbox.has("samples/echo/stress-1.in"));

    // Below 5 the answer is wrong, which must not pass for the crash getting smaller.
    sandbox.edit("src/stress/echo/generator.rs", "g.size(1..=100)", "g.range(1..=100_000).min(50)");
    let solution = "fn main() { proconio::input! { n: usize } assert!(n < 5); print!(\"0\"); }";
    sandbox.write("src/bin/echo.rs", solution);
    let smallest = "5\n1 1 1 1 1\n";
    sandbox.run("stress echo --seed 1").exits(1).says("RE").says("with no answer");
    assert_eq!(sandbox.read("samples/echo/stress-1.in"), smallest);
    assert!(!sandbox.has("samples/echo/stress-1.out"));

    // A sample shows that the scaffold is not this problem's reference.
    sandbox.write("src/bin/echo.rs", solution.replace("n < 5", "n > 0"));
    sandbox.write("samples/echo/1.out", "0\n");
    sandbox.run("stress echo --count 5").succeeds().says("is left out");
    sandbox.shell("rm src/stress/echo/reference.rs").succeeds();
    sandbox.run("stress echo --count 5").succeeds().says("there is no reference");
}

#[test]
fn the_snapshot_tests_crates_are_built_only_for_a_generator_that_may_use_them() {
    let sandbox = Sandbox::new();
    let dev_dependencies = "[dev-dependencies]\ndice.path = 'dice'\ninsta.path = 'insta'";
    sandbox.write(
        "Cargo.toml",
        format!("[package]\nname = 'app'\nedition = '2021'\n{dev_dependencies}"),
    );
    add_crate(&sandbox, "dice", "", "pub fn roll() {}");
    add_crate(&sandbox, "insta", "", "compile_error!(\"it was built\");");
    sandbox.write("src/bin/a.rs", "fn main() {}").write("examples/parts/mod.rs", "use insta;");
    let stress = |generator: &str| {
        sandbox.write("examples/a-generator.rs", generator).run("stress a --count 1")
    };
    stress("// Prints nothing, mod 7.\nfn main() { dice::roll() }").succeeds();
    stress("use insta; fn main() {}").exits(2).says("it was built");
    stress("mod parts; fn main() {}").exits(2).says("it was built");
}
