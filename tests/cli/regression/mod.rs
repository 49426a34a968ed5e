//! The runner script and the snapshot tests of a workspace.

use crate::support::*;

const SOURCE: &str = "src/bin/echo.rs";

fn echo_workspace() -> Sandbox {
    let sandbox = Sandbox::building().init();
    sandbox.write(SOURCE, printing("1"));
    sandbox.write("samples/echo/known.in", "").write("samples/echo/known.out", "1\n");
    sandbox
}

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\") }}")
}

#[test]
fn accepting_cannot_make_a_wrong_answer_pass() {
    let sandbox = echo_workspace();
    sandbox.shell("cd samples && ../scripts/check.sh --accept").succeeds();
    let snapshot = sandbox.read("samples/echo/snapshots/known.snap");
    sandbox.write(SOURCE, printing("2"));
    for flags in ["", "--accept", ""] {
        sandbox.shell(&format!("scripts/check.sh {flags}")).exits(1).says("echo/known");
    }
    assert_eq!(sandbox.read("samples/echo/snapshots/known.snap"), snapshot);
    sandbox.shell("scripts/check.sh a_plus_b").succeeds();

    sandbox.write(SOURCE, "fn main() { std::thread::sleep(std::time::Duration::from_secs(20)) }");
    sandbox.write("samples/echo/problem.toml", "time_limit = 0.1");
    sandbox.run("snapshot echo --accept").exits(1).says("TLE");
}

#[test]
fn a_case_without_an_answer_is_pinned_by_its_snapshot() {
    let sandbox = echo_workspace();
    sandbox.shell("rm samples/echo/known.out").succeeds();
    sandbox.run("snapshot").exits(1).says("echo/known");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.shell("sed -i.bak 's/$/\r/' samples/echo/snapshots/known.snap").succeeds();
    sandbox.run("snapshot").succeeds();
    for change in [
        "println!(\"2\")",
        "println!(\"1\"); eprint!(\"x\")",
        "println!(\"1\"); std::process::exit(1)",
    ] {
        sandbox.write(SOURCE, format!("fn main() {{ {change} }}"));
        sandbox.run("snapshot").exits(1).says("changed");
    }
}

#[test]
fn ci_fails_on_missing_and_orphaned_snapshots() {
    let sandbox = echo_workspace();
    let in_ci = || Run::of(sandbox.command("snapshot").env("CI", "true"));
    sandbox.run("snapshot").succeeds();
    in_ci().exits(1).says("missing");
    sandbox.run("snapshot --accept").succeeds();
    in_ci().succeeds();
    sandbox.shell("cd samples/echo/snapshots && cp known.snap gone.snap").succeeds();
    in_ci().exits(1).says("orphaned");
    sandbox.run("snapshot --accept").succeeds();
    assert!(!sandbox.has("samples/echo/snapshots/gone.snap"));
}

#[test]
fn cargo_test_agrees_with_the_script() {
    let sandbox = echo_workspace();
    sandbox.write("samples/echo/free.in", "").run("snapshot --accept").succeeds();
    sandbox.shell("CI=true cargo test --test samples").succeeds().says("1 passed");
    sandbox.edit("samples/echo/snapshots/free.snap", "\n1\n", "\n5\n");
    sandbox.shell("CI=true cargo test --test samples").exits(101).says("free");
    sandbox.write(SOURCE, printing("2"));
    sandbox
        .shell("INSTA_UPDATE=always cargo test --test samples")
        .exits(101)
        .says("echo/known: WA");
}
