//! What a check must not do: write, pin a crash or a path, or pass over a problem.

use super::archive::{archive, in_ci};
use crate::support::*;
use std::io::Write;
use std::process::Stdio;

#[test]
#[ignore = "builds with cargo"]
fn a_check_of_a_new_workspace_changes_no_file() {
    let sandbox = Sandbox::building().init();
    let before = sandbox.contents();
    sandbox.shell("scripts/check.sh; CI=true scripts/check.sh --changed").succeeds();
    assert!(sandbox.contents() == before);
}

#[test]
fn a_crash_is_pinned_only_when_asked() {
    let sandbox = archive("a");
    sandbox.shell("rm samples/a/1.out; echo 'exit 3' >a.sh").succeeds();
    sandbox.run("snapshot --accept").exits(1).says("a: RE 1");
    assert!(!sandbox.has("samples/a/snapshots"));
    assert!(sandbox.run("snapshot --json").json()["cases"][0]["record"].is_null());

    sandbox.run("snapshot --accept --pin-crashes").succeeds();
    in_ci(&sandbox, "snapshot").succeeds().says("a pinned crash: exit code 3");
    sandbox.write("a.sh", "exit 4").run("snapshot --accept").exits(1).says("a: RE 1");
    assert!(sandbox.read("samples/a/snapshots/1.snap").contains("exit code 3"));
    sandbox.write("samples/a/1.out", "1").run("snapshot --accept --pin-crashes").exits(1);
}

#[test]
fn ci_is_red_while_a_solution_is_missing() {
    let sandbox = archive("a b");
    sandbox.write("samples/common/check.sh", "").run("snapshot --accept").succeeds();
    sandbox.shell("rm b.sh; ojkit snapshot").succeeds().says("samples/b has no solution");
    in_ci(&sandbox, "snapshot").exits(2).says("b: samples/b has no solution");
    sandbox.shell("rm -r samples/b/snapshots").succeeds();
    in_ci(&sandbox, "snapshot").exits(2);
    sandbox.run("set b unsolved=true").succeeds();
    in_ci(&sandbox, "snapshot").succeeds();
}

#[test]
fn a_snapshot_holds_in_a_clone_with_a_longer_path() {
    let sandbox = archive("short long");
    sandbox.write("short.sh", "echo \"$0\"; echo \"at $0:1 in $HOME/lib/x.py\" >&2");
    sandbox.write("long.sh", "for n in $(seq 400); do echo \"at $0:$n\"; done >&2");
    let accept = "rm samples/*/1.out; mkdir w; mv *.sh samples w; cd w; ojkit snapshot --accept";
    sandbox.shell(accept).succeeds();
    let pinned = sandbox.read("w/samples/short/snapshots/1.snap");
    assert!(pinned.contains("\nshort.sh\n--- stderr\nat short.sh:1 in .../x.py\n"), "{pinned}");
    sandbox.shell("cp -R w 'a clone'; cd 'a clone'; CI=true ojkit snapshot").succeeds();
}

#[test]
fn a_problem_that_passes_by_name_is_no_longer_unsolved() {
    for command in ["test a", "snapshot --accept a"] {
        let sandbox = archive("a");
        let is_marked = || sandbox.read("samples/a/problem.toml").contains("unsolved");
        sandbox.write("samples/a/problem.toml", "unsolved = true\n");
        for partial in ["snapshot a", "test a --case 1", "test a -c 'echo 1'"] {
            sandbox.run(partial).succeeds();
            assert!(is_marked(), "{partial}");
        }
        sandbox.write("a.sh", "echo 2").run(command).exits(1);
        assert!(is_marked(), "{command}");
        sandbox.write("a.sh", "echo 1").run(command).succeeds().says("no longer marked");
        sandbox.write("a.sh", "echo 2");
        in_ci(&sandbox, "snapshot").exits(1).says("a: WA 1");
    }
}

#[test]
fn a_problem_renamed_during_an_accepting_run_does_not_come_back() {
    let sandbox = archive("a");
    sandbox.shell("rm samples/a/1.out").succeeds();
    sandbox.write("a.sh", "touch started; until [ -e renamed ]; do sleep 0.05; done");
    sandbox.write("samples/a/problem.toml", "time_limit = 60");
    let mut accept = sandbox.command("snapshot --accept");
    let accept = accept.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_until("the case runs", || sandbox.has("started"));
    sandbox.shell("ojkit rename a b; touch renamed").succeeds();
    Run::from(accept.wait_with_output().unwrap()).exits(2).says("renamed or removed");
    assert!(!sandbox.has("samples/a"));
}

#[test]
fn a_problem_renamed_while_a_case_is_pasted_does_not_come_back() {
    let sandbox = archive("alpha");
    let mut add = sandbox.command("add-case al");
    let log = std::fs::File::create(sandbox.path("log")).unwrap();
    let mut add = add.stdin(Stdio::piped()).stderr(log).spawn().unwrap();
    wait_until("it has chosen the problem", || sandbox.read("log").contains("taking alpha"));
    sandbox.run("rename alpha beta").succeeds();
    add.stdin.take().unwrap().write_all(b"1\n").unwrap();
    assert_eq!(add.wait().unwrap().code(), Some(2));
    assert!(!sandbox.has("samples/alpha"));
}

#[test]
fn long_outputs_replace_those_of_the_last_run_and_expire() {
    let sandbox = archive("a b");
    let kept_after = |script: &str| {
        let list = "find \"$TMPDIR\" -type f -size +100k";
        sandbox.shell(&format!("{{ {script}; }} >log; {list}")).succeeds().stdout.lines().count()
    };
    assert_eq!(kept_after("for _ in 1 2 3; do ! ojkit test a -c 'seq 50000'; done"), 1);
    assert_eq!(kept_after("! ojkit test b -c 'seq 50000'"), 2);
    let age = "touch -t 202001010000 \"$XDG_CACHE_HOME\"/ojkit/output/*";
    assert_eq!(kept_after(&format!("{age}; ! ojkit test b -c 'seq 50000'")), 1);
}
