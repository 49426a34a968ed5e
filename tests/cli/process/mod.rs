//! Verdicts, limits, and the folders that cases come in.

mod dialogues;
#[cfg(target_os = "linux")]
mod measuring;

use crate::support::*;
use std::process::Stdio;

const LIMITS: &str = "--time-limit 0.3 --memory-limit 64 --output-limit 4";

#[test]
fn each_kind_of_program_gets_its_verdict_with_one_job_and_with_two() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/2.in", "5 6").write("cases/2.ans", "11");
    let verdicts = [
        ("AC", "right reserves recurses chatters"),
        ("WA", "silent escapes"),
        ("TLE", "spins sleeps"),
        ("MLE", "hoards"),
        ("OLE", "floods"),
        ("RE", "panics aborts exits"),
    ];
    for (verdict, roles) in verdicts {
        // Only the slow ones get a short time limit, so that a busy machine changes nothing.
        let limits = if verdict == "TLE" { LIMITS.into() } else { LIMITS.replace("0.3", "10") };
        for (role, jobs) in roles.split(' ').flat_map(|role| [(role, 1), (role, 2)]) {
            let run = sandbox.judge(&actor(role), &format!("{limits} --json --jobs {jobs}"));
            assert_eq!(run.each("verdict"), [verdict; 2], "{role}: {run:?}");
            run.exits((verdict != "AC").into());
        }
    }
}

#[test]
fn a_crash_is_explained() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.judge(&actor("panics"), "").says("exit code 101").says("my own words");
    sandbox.judge(&actor("aborts"), "").says("SIGABRT");
    sandbox.judge(&actor("exits"), "").says("exit code 3");
}

#[track_caller]
fn assert_gone(sandbox: &Sandbox) {
    let pids = sandbox.read("pids");
    assert_eq!(pids.split_whitespace().count(), 2);
    assert!(pids.split_whitespace().all(|pid| !signal("-0", pid)), "one of {pids} lives on");
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_its_own_process_group_is_not_left_behind() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.judge(&actor("forks pids"), "").succeeds();
    assert_gone(&sandbox);
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_no_process() {
    let sandbox = Sandbox::with_a_sum();
    let mut command = sandbox.command("test --samples cases --time-limit 30 --command");
    let mut judge =
        command.arg(actor("forks-and-spins pids")).stdout(Stdio::null()).spawn().unwrap();
    wait_until("it runs", || sandbox.has("pids") && sandbox.read("pids").ends_with('\n'));
    assert_ends_on_ctrl_c(&mut judge);
    assert_gone(&sandbox);
}

#[test]
fn the_memory_figure_is_the_solutions_own_after_a_huge_output() {
    let sandbox = Sandbox::new();
    let huge = "1234567\n".repeat(3 << 20);
    for (name, text) in [("1", "a"), ("2", &huge), ("3", "a")] {
        sandbox.write(&format!("cases/{name}.in"), text).write(&format!("cases/{name}.out"), text);
    }
    let memory = sandbox.judge("cat", "--json --jobs 1").succeeds().each("memory_kib");
    let [before, after] = [0, 2].map(|case| memory[case].as_u64().unwrap());
    assert!(before > 0 && before.abs_diff(after) < 1024, "{memory:?}");
}

#[test]
fn a_case_without_an_answer_is_never_accepted() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/mine.in", "40 2");
    sandbox.judge(&actor("right"), "").succeeds().says("RAN").says("42").never_says("AC");
}

#[test]
fn what_cannot_be_judged_is_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/notes.txt", "");
    sandbox.judge("cat", "").exits(2).says("no cases");
    sandbox.write("cases/1.in", "");
    sandbox.judge("./absent", "").exits(2).says("./absent").never_says("RE");
    sandbox.judge("cat", "--case other").exits(2).says("other");
    sandbox.judge("cat", "--time-limit nan").exits(2);
    assert!(sandbox.judge("./absent", "--json").json()["problems"][0]["error"].is_string());
    sandbox.write("cases/1.out", "a").write("cases/1.ans", "b");
    sandbox.judge("cat", "--case 1").exits(2).says("differ");
}

#[test]
fn folders_are_read_as_people_have_them() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let sandbox = Sandbox::new();
    sandbox.write("cases/10.in", "1 2\r\n").write("cases/10.out", "\u{feff}3\r\n\r\n");
    sandbox.write("cases/2.in", "\u{feff}1 2").write("cases/2.ans", "3");
    sandbox.write("cases/a b.v1.in", utf16("\u{feff}1 2\r\n"));
    sandbox.write("cases/a b.v1.out", utf16("\u{feff}3\r\n"));
    for stray in [".2.in.swp", "2.in~", "#2.in#", "._2.in", "2.in.bak"] {
        sandbox.write(&format!("cases/{stray}"), "junk");
    }
    let run = sandbox.judge(&actor("right"), "--json").succeeds();
    assert_eq!(run.each("name"), ["2", "10", "a b.v1"]);
    assert_eq!(run.each("verdict"), ["AC"; 3]);
    assert_eq!(sandbox.judge(&actor("right"), "--json --case 'a*'").each("name"), ["a b.v1"]);
}

#[test]
#[cfg(target_os = "linux")]
fn paths_and_arguments_need_not_be_utf8() {
    let sandbox = Sandbox::new();
    sandbox.write("check.sh", "test -s \"$1\" && cmp \"$2\" \"$3\"");
    let set_up = r"odd=$'caf\xe9'; mkdir -p $odd/tmp $odd/cases; cd $odd; export TMPDIR=$PWD/tmp
        echo 7 | tee cases/$odd.in >cases/$odd.out
        printf '[checker]\ncommand = %s' \''sh ../../check.sh'\' >cases/problem.toml";
    let test = |command: &str| {
        sandbox.shell(&format!("{set_up}\nojkit test --json -s cases -c '{command}'"))
    };
    assert_eq!(test("cat").succeeds().each("verdict"), ["AC"]);
    assert_eq!(test("echo 8").exits(1).each("verdict"), ["WA"]);
}

#[test]
fn only_a_debug_build_prints_the_backtrace_that_was_asked_for() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("a.rs", "fn deep_inside() { panic!() }\nfn main() { deep_inside() }");
    let test = |flags: &str| {
        let mut command = sandbox.command(&format!("test -s cases --solution a.rs {flags}"));
        Run::of(command.env("RUST_BACKTRACE", "1")).exits(1).says("1 RE")
    };
    test("--debug").says("stack backtrace").says("::deep_inside");
    test("--memory-limit 8").never_says("stack backtrace");
}

#[test]
fn problem_toml_sets_the_rules_and_its_faults_are_named() {
    let sandbox = Sandbox::with_a_sum();
    let with = |settings: &str, flags: &str| {
        sandbox.write("cases/problem.toml", settings).judge(&actor("hoards"), flags)
    };
    with("\u{feff}memory_limit = 32\r\n", "").exits(1).says("MLE");
    with("memory_limit = 32", "--memory-limit 256").succeeds();
    with("\ntime_limt = 1", "").exits(2).says("problem.toml").says("line 2").says("`time_limit`");
    with("time_limit = -1", "").exits(2).says("time_limit");
    with("format = 2\nnew_key = 1", "").exits(2).says("update");
}

#[test]
fn watch_judges_again_after_a_save() {
    let sandbox = Sandbox::with_a_sum();
    let logs = Sandbox::new();
    let mut command = sandbox.command("test --watch --samples cases --command");
    let log = std::fs::File::create(logs.path("log")).unwrap();
    command.arg(actor("right")).stderr(log.try_clone().unwrap()).stdout(log);
    let mut judge = command.spawn().unwrap();
    wait_until("the first run", || logs.read("log").contains("1 AC"));
    sandbox.write("cases/1.out", "4");
    wait_until("the second run", || logs.read("log").contains("1 WA"));
    assert_ends_on_ctrl_c(&mut judge);
}
