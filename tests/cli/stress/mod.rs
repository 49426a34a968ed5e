//! `ojkit stress`, with programs in any language and with scaffolded ones.

mod planted_bugs;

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
        .says("No failure in 20 inputs");
    assert!(!sandbox.has("cases/stress-1.in"));
}

#[test]
fn a_failing_helper_is_named() {
    let sandbox = scripts();
    sandbox.run(&format!("{ANY_LANGUAGE} --reference false")).exits(2).says("the reference failed");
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
fn shrinking_keeps_the_kind_of_failure_and_needs_no_reference() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new echo --stress").succeeds();
    sandbox.run("stress echo --count 30").succeeds();
    // Below 5 the answer is wrong, which must not pass for the crash getting smaller.
    sandbox.edit("src/stress/echo/generator.rs", "g.size(1..=100)", "g.range(1..=100_000).min(50)");
    sandbox.edit("src/bin/echo.rs", "out.int(n)", "assert!(n < 5);\n    out.int(n + 1)");
    let smallest = "5\n1 1 1 1 1\n";
    sandbox.run("stress echo --seed 1").exits(1).says("RE");
    assert_eq!(sandbox.read("samples/echo/stress-1.in"), smallest);
    assert_eq!(sandbox.read("samples/echo/stress-1.out"), "5\n");
    sandbox.run("snapshot echo --accept").exits(1).says("echo/stress-1");

    sandbox.shell("rm samples/echo/stress-1.*").succeeds();
    let manifest = sandbox.read("Cargo.toml");
    let (kept, _reference) = manifest.rsplit_once("[[example]]").unwrap();
    sandbox.write("Cargo.toml", kept).run("stress echo --seed 1").exits(1).says("RE");
    assert_eq!(sandbox.read("samples/echo/stress-1.in"), smallest);
    assert!(!sandbox.has("samples/echo/stress-1.out"));
}
