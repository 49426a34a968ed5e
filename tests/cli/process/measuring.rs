//! Time and memory on a busy machine, and of programs with threads and children.

use crate::support::*;
use std::process::{Child, Stdio};

#[track_caller]
fn verdict(command: &str, flags: &str) -> String {
    let run = Sandbox::with_a_sum().judge(command, &format!("--json {flags}"));
    run.each("verdict")[0].as_str().unwrap().into()
}

/// A program that keeps one core busy until it is dropped.
struct Hog {
    child: Child,
    core: String,
}

impl Hog {
    fn start(sandbox: &Sandbox) -> Hog {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let allowed = status.split("Cpus_allowed_list:").nth(1).unwrap().trim_start();
        let core: String = allowed.chars().take_while(char::is_ascii_digit).collect();
        let script = format!("exec taskset -c {core} {}", actor("spins"));
        let child = sandbox.program("sh").args(["-c", &script]).stdout(Stdio::null()).spawn();
        Hog { child: child.unwrap(), core }
    }
}

impl Drop for Hog {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
#[ignore = "slow"]
fn waiting_for_a_core_is_not_sleep() {
    if !has_programs(&["taskset", "nice"]) {
        return;
    }
    let sandbox = Sandbox::with_a_sum();
    let hog = Hog::start(&sandbox);
    // With a fiftieth of the core this takes about 2 s, and the wall limit is 1.2 s.
    let starved = format!("taskset -c {} nice -n 19 {}", hog.core, actor("works 40"));
    let run = sandbox.judge(&starved, "--json -t 0.1");
    assert_eq!(run.each("verdict"), ["AC"], "{run:?}");

    // The same holds for a solution that waits for a starved interactor.
    sandbox.write("talk.sh", format!("{starved} </dev/null; read reply"));
    sandbox.judge("sh -c 'read zero; echo 1'", "--interactor 'sh talk.sh' -t 0.1").succeeds();
}

#[test]
fn sleep_is_not_excused_by_many_jobs_or_by_output() {
    let sandbox = Sandbox::new();
    for case in 1..=6 {
        sandbox.write(&format!("cases/{case}.in"), "").write(&format!("cases/{case}.out"), "3");
    }
    for command in ["sleep 15; echo 3", "for i in $(seq 30); do echo; sleep 0.5; done; echo 3"] {
        let run = sandbox.judge(command, "--json --jobs 32 -t 0.2");
        assert_eq!(run.each("verdict"), ["TLE"; 6], "{command}");
        assert!(run.each("message")[0].as_str().unwrap().contains("asleep"), "{run:?}");
    }
}

#[test]
fn pages_shared_with_a_child_count_once() {
    assert_eq!(verdict(&actor("shares"), "-m 64 -t 10"), "AC");
    assert_eq!(verdict(&actor("both-hoard"), "-m 64 -t 10"), "MLE");
}

#[test]
fn an_orphans_time_and_memory_count() {
    let orphan = |role: &str| format!("({} &) | cat", actor(role));
    assert_eq!(verdict(&orphan("spins"), "-t 0.1"), "TLE");
    assert_eq!(verdict(&orphan("hoards"), "-m 64 -t 10"), "MLE");
    let run = Sandbox::with_a_sum().judge(&orphan("works 80"), "--json");
    assert!(run.each("cpu_ms")[0].as_f64().unwrap() >= 80.0, "{run:?}");

    let sandbox = Sandbox::with_a_sum();
    sandbox.judge(&orphan("spins"), "--interactor 'sh -c cat' -t 0.1").says("of CPU time");
}

#[test]
fn a_huge_memory_limit_leaves_room_for_threads_and_deep_recursion() {
    for role in ["threads", "recurses"] {
        assert_eq!(verdict(&actor(role), "-m 1024GiB"), "AC", "{role}");
    }
}
