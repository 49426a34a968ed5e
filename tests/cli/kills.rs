//! What `kill -9` leaves: whole problems, no compiler, and no temporary file after the next run.
#![cfg(target_os = "linux")]

use crate::regression::archive::archive;
use crate::slot::files_in;
use crate::support::*;
use std::process::{Child, Stdio};

/// The system calls by which files come, go and move. `?` lets a processor lack one.
const CALLS: &str = "?rename ?renameat renameat2 ?mkdir mkdirat linkat ?unlink unlinkat";

/// Runs `ojkit` in the folder `w`. False if it ended before its `nth` such call.
fn is_killed_at(sandbox: &Sandbox, call: &str, nth: u32, arguments: &str) -> bool {
    let mut strace = sandbox.program("strace");
    strace.args(["-o", "/dev/null", "-e", &format!("inject={call}:signal=KILL:when={nth}"), OJKIT]);
    let run = Run::of(strace.args(arguments.split(' ')).current_dir(sandbox.path("w")));
    run.code.map(|_| run.succeeds()).is_none()
}

/// Kills the command at each of its steps, in a copy of `start`. `at_once` looks at what is left.
/// After one more run the workspace must be as before the command, or as after it.
fn kill_everywhere(sandbox: &Sandbox, arguments: &str, at_once: impl Fn()) {
    let reset = || sandbox.shell("rm -rf w; cp -R start w").succeeds();
    let contents = || files_in(&sandbox.path("w"));
    reset();
    let before = contents();
    sandbox.shell(&format!("set -f; cd w; ojkit {arguments}")).succeeds();
    let (after, mut kills) = (contents(), 0);
    for call in CALLS.split(' ') {
        for nth in 1.. {
            reset();
            if !is_killed_at(sandbox, call, nth, arguments) {
                break;
            }
            kills += 1;
            at_once();
            sandbox.shell("cd w; ojkit list").succeeds();
            let now = contents();
            let names = Vec::from_iter(now.iter().map(|(name, _)| name));
            assert!(now == before || now == after, "`{arguments}`, {call} {nth}: {names:?}");
        }
    }
    assert!(before != after && kills > 3, "`{arguments}` was killed {kills} times");
}

fn with_three_cases() -> Sandbox {
    let sandbox = Sandbox::new();
    for name in ["1", "2", "large/3"] {
        sandbox.write(&format!("cases/{name}.in"), name).write(&format!("cases/{name}.out"), name);
    }
    sandbox.write("start/samples/a/problem.toml", "time_limit = 3\n");
    sandbox
}

#[test]
#[ignore = "slow"]
fn a_killed_import_leaves_all_cases_or_none() {
    if !has_programs(&["strace"]) {
        return;
    }
    let sandbox = with_three_cases();
    for name in ["a", "new"] {
        kill_everywhere(&sandbox, &format!("import ../cases --name {name}"), || {
            let found = sandbox.shell("find w/samples -name '*.in' -o -name '*.out'").stdout;
            assert!([0, 6].contains(&found.lines().count()), "{found}");
            assert!(sandbox.read("w/samples/a/problem.toml").contains("time_limit = 3"));
        });
    }
}

#[test]
#[ignore = "slow"]
fn the_next_run_takes_back_any_killed_change() {
    if !has_programs(&["strace"]) {
        return;
    }
    let sandbox = with_three_cases();
    let manifest =
        "[package]\nname = 'm'\nedition = '2021'\n[[bin]]\nname = 'a'\npath = 'src/bin/a.rs'\n";
    sandbox.write("start/Cargo.toml", manifest);
    sandbox.write("start/src/bin/a.rs", "// a").write("start/src/bin/other.rs", "");
    for arguments in [
        "rename a b",
        "remove a",
        "new b",
        "set * time_limit=9",
        "add-case a --input ../cases/1.in --answer ../cases/1.out",
    ] {
        kill_everywhere(&sandbox, arguments, || {});
    }
}

#[test]
fn what_the_user_wrote_after_a_kill_is_never_taken_back() {
    if !has_programs(&["strace"]) {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("w/samples/other/1.in", "");
    // A change is kept by deleting its list of steps.
    assert!(is_killed_at(&sandbox, "?unlink,unlinkat", 1, "new a.py"));
    assert!(sandbox.has("w/a.py") && sandbox.has("w/.ojkit-draft/steps"));

    // A copy stands for a clone, whose list of steps could name any file.
    sandbox.shell("sleep 0.05; cp -R w clone; cd clone; ojkit list").succeeds();
    assert!(sandbox.has("clone/a.py") && !sandbox.has("clone/.ojkit-draft"));

    sandbox.write("w/a.py", "print(1)").shell("cd w; ojkit list").succeeds();
    assert_eq!(sandbox.read("w/a.py"), "print(1)");
    assert!(sandbox.has("w/samples/a/problem.toml") && !sandbox.has("w/.ojkit-draft"));
}

fn start(sandbox: &Sandbox, arguments: &str, sign_of_life: &str) -> Child {
    let tool = sandbox.command(arguments).stdout(Stdio::null()).spawn().unwrap();
    wait_until("it runs", || sandbox.has(sign_of_life));
    tool
}

#[test]
fn a_compiler_and_its_children_end_with_the_tool() {
    for is_killed in [true, false] {
        let sandbox = Sandbox::new();
        let script = "trap '' TERM; sleep 90 & echo $$ $! >new; mv new pids; wait";
        sandbox.write("compiler.sh", script).write("a.slow", "").write("samples/a/1.in", "");
        let language = "[languages.slow]\nextensions = ['slow']\nbuild = 'sh compiler.sh'";
        sandbox.write("settings/ojkit/settings.toml", language);
        let mut tool = start(&sandbox, "test a", "pids");
        if is_killed {
            tool.kill().unwrap();
        } else {
            assert_ends_on_ctrl_c(&mut tool);
        }
        tool.wait().unwrap();
        let is_gone = |pid: &str| {
            let stat = std::fs::read_to_string(format!("/proc/{pid}/stat"));
            stat.map_or(true, |stat| stat.contains(") Z "))
        };
        wait_until("the compiler ends", || sandbox.read("pids").split_whitespace().all(is_gone));
    }
}

#[test]
fn the_next_run_sweeps_a_dead_runs_folders_and_no_live_ones() {
    let sandbox = archive("a slow");
    sandbox.write("slow.sh", "touch started; exec sleep 50");
    let left = || sandbox.shell("ls -A \"$TMPDIR\" | grep -vx cache || true").stdout;
    let mut tool = start(&sandbox, "test slow --time-limit 50 --jobs 1", "started");
    let held = left();
    sandbox.run("test a").succeeds();
    assert!(!held.is_empty() && left() == held, "{held}");

    tool.kill().unwrap();
    tool.wait().unwrap();
    assert_eq!(left(), held);
    sandbox.run("test a").succeeds();
    assert_eq!(left(), "");
}
