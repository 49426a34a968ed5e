//! The runner script and the snapshot tests of a workspace.

pub mod archive;
mod checks;

use crate::support::*;

const SOURCE: &str = "src/bin/echo.rs";

fn echo_workspace() -> Sandbox {
    with_echo(Sandbox::building().init())
}

fn with_echo(sandbox: Sandbox) -> Sandbox {
    sandbox.write(SOURCE, printing("1"));
    sandbox.write("samples/echo/known.in", "").write("samples/echo/known.out", "1\n");
    sandbox
}

fn printing(text: &str) -> String {
    format!("fn main() {{ println!(\"{text}\") }}")
}

#[test]
#[ignore = "builds with cargo"]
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
#[ignore = "builds with cargo"]
fn a_case_without_an_answer_is_pinned_by_its_snapshot() {
    let sandbox = echo_workspace();
    sandbox.shell("rm samples/echo/known.out").succeeds();
    sandbox.run("snapshot").exits(1).says("echo/known");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.shell("sed -i.bak 's/$/\r/' samples/echo/snapshots/known.snap").succeeds();
    sandbox.run("snapshot").succeeds();
    for (change, word) in [
        ("println!(\"2\")", "changed"),
        ("println!(\"1\"); eprint!(\"x\")", "changed"),
        ("println!(\"1\"); std::process::exit(1)", "RE"),
    ] {
        sandbox.write(SOURCE, format!("fn main() {{ {change} }}"));
        sandbox.run("snapshot").exits(1).says(word);
    }
}

#[test]
#[ignore = "builds with cargo"]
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
#[ignore = "builds with cargo"]
fn cargo_test_agrees_with_the_script() {
    let sandbox = with_echo(Sandbox::building_apart().init());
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

#[test]
#[ignore = "builds with cargo"]
fn a_bin_that_does_not_compile_stops_no_other_and_fails_cargo_test() {
    let sandbox = Sandbox::building_apart().init();
    // Only the judged build breaks, so that `cargo test` gets as far as the test.
    let broken = "#[cfg(not(debug_assertions))]\ncompile_error!(\"my own words\");\nfn main() {}";
    sandbox.write("src/bin/broken.rs", broken).write("samples/broken/1.in", "");
    let run = sandbox.run("snapshot").exits(2).says("my own words").never_says("--accept");
    run.says("1 case: 1 ok").says("What broke:\n  broken: `broken` does not compile");
    sandbox.shell("cargo test --quiet --test samples").exits(101).says("broken/(set-up): CE");
}

#[test]
#[ignore = "builds with cargo"]
fn a_bin_that_needs_a_feature_or_is_gone_keeps_its_snapshots() {
    let sandbox = echo_workspace();
    sandbox.run("snapshot --accept").succeeds();
    let manifest = sandbox.read("Cargo.toml");
    let entry = "\n[[bin]]\nname = 'echo'\nrequired-features = ['proconio/derive']\n";
    sandbox.write("Cargo.toml", manifest.clone() + entry);
    sandbox.run("snapshot --accept").succeeds().says("required-features");
    sandbox.write("Cargo.toml", manifest).shell(&format!("rm {SOURCE}")).succeeds();
    sandbox.run("snapshot --accept").succeeds().says("belongs to no bin");
    sandbox.shell("CI=true ojkit snapshot").exits(2).says("echo: samples/echo belongs to no bin");
    assert!(sandbox.has("samples/echo/snapshots/known.snap"));
}

#[test]
#[ignore = "builds with cargo"]
fn a_library_edit_reruns_just_its_users() {
    let sandbox = echo_workspace();
    sandbox.write("src/lib.rs", "pub const ONE: &str = \"1\";").write("samples/user/1.in", "");
    sandbox.write("src/bin/user.rs", "fn main() { println!(\"{}\", solutions::ONE) }");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.edit("src/lib.rs", "\"1\"", "\"2\"");
    sandbox.run("snapshot --changed").exits(1).says("user: changed 1").says("2 unchanged");
}
