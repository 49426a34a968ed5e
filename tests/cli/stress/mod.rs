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

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod warm_starts {
    use super::*;

    /// The solution runs `when_warm` if it was forked from a loaded copy, and is otherwise right.
    fn stress(when_warm: &str, flags: &str) -> (Sandbox, Run) {
        let sandbox = scripts();
        sandbox.write("generate.sh", "echo $1 | tee -a seeds");
        let solution = format!("if grep -q fork_server /proc/$$/maps; then {when_warm}; fi; cat");
        sandbox.write("solve.sh", solution);
        let run = sandbox.run(&format!("{ANY_LANGUAGE} -r cat --count 130 --jobs 1 {flags}"));
        (sandbox, run)
    }

    #[test]
    fn each_gets_its_own_seed_and_leaves_no_process() {
        let (sandbox, run) = stress("setsid sleep 20 & echo $! $LD_PRELOAD >>pids", "");
        run.succeeds().never_says("warning");
        let (seeds, pids) = (sandbox.read("seeds"), sandbox.read("pids"));
        assert_eq!(seeds.lines().collect::<std::collections::HashSet<_>>().len(), 130);
        assert_eq!(pids.split_whitespace().count(), 30);
        assert!(pids.split_whitespace().all(|pid| !signal("-0", pid)));
    }

    #[test]
    fn a_failure_counts_only_if_a_usual_start_repeats_it() {
        for fault in ["echo wrong", "exit 3", "sleep 20"] {
            let (_, run) = stress(fault, "--time-limit 0.2");
            run.succeeds().says("input 101 failed, then passed");
        }
        let (_, run) = stress("echo 'echo wrong' >solve.sh; exit", "--shrink-time 0");
        run.exits(1).says("WA on input 101");
    }

    #[test]
    fn batches_hold_the_inputs_that_single_runs_give() {
        let sandbox = Sandbox::building().init();
        sandbox.run("new echo --stress").succeeds();
        let counting =
            "fn main() { std::fs::write(format!(\"run-{}\", std::process::id()), \"\").unwrap();";
        sandbox.edit("src/stress/echo/generator.rs", "fn main() {", counting);
        let logging = "stress echo -c 'tee -a inputs' -r cat --seed 3 --count 300 --jobs 1";
        let [batched, single] = ["rustc", "rustc-without-libraries"].map(|compiler| {
            sandbox.write("rustc-without-libraries", "#!/bin/sh\ncase $* in *cdylib*fork_server*) exit 1;; esac; exec rustc \"$@\"");
            let script = format!("chmod +x rustc-*; rm -f inputs run-*; PATH=$PWD:$PATH RUSTC={compiler} ojkit {logging} >&2; ls run-* | wc -l");
            let runs: u32 = sandbox.shell(&script).succeeds().stdout.trim().parse().unwrap();
            (runs, sandbox.read("inputs"))
        });
        assert!(batched.0 < 220 && single.0 == 300, "{} and {} runs", batched.0, single.0);
        assert!(batched.1 == single.1);
    }
}
