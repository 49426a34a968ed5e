//! Each test starts `programs/probe.rs` with the name of a behaviour.

use crate::support::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;
use std::sync::LazyLock;

const PROBE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/entry-probe");

fn sandbox() -> Sandbox {
    static BUILT: LazyLock<()> = LazyLock::new(|| {
        let sandbox = Sandbox::building().init();
        let source = repository_file("tests/cli/contest_rust/programs/probe.rs");
        let lines = source.lines().filter(|line| !line.contains("spawn"));
        sandbox.write("src/bin/lone_probe.rs", Vec::from_iter(lines).join("\n"));
        sandbox.write("src/bin/entry_probe.rs", source);
        for (name, has_threads) in [("entry_probe", true), ("lone_probe", false)] {
            sandbox.run(&format!("bundle {name} --no-verify -o {name}.rs")).succeeds();
            assert_eq!(sandbox.read(&format!("{name}.rs")).contains("IS_OWNER"), has_threads);
            sandbox
                .shell(&format!("rustc -O --edition 2021 {name}.rs -o '{PROBE}-{name}'"))
                .succeeds();
        }
        let script = format!(
            "cargo build --release --bin entry_probe --features ojkit/trace
             cp \"$CARGO_TARGET_DIR/release/entry_probe\" '{PROBE}'"
        );
        sandbox.shell(&script).succeeds();
    });
    *BUILT;
    Sandbox::new()
}

/// `probe` in the script is the program, as it is built at home.
fn shell(script: &str) -> Run {
    shell_with(PROBE, script)
}

fn shell_with(program: &str, script: &str) -> Run {
    sandbox().shell(&format!("probe() {{ '{program}' \"$@\"; }}; {script}"))
}

/// At home, and as bundles with threads and without.
fn builds() -> [String; 3] {
    ["", "-entry_probe", "-lone_probe"].map(|suffix| format!("{PROBE}{suffix}"))
}

fn everywhere(script: &str) -> [Run; 3] {
    builds().map(|program| shell_with(&program, script))
}

#[test]
#[ignore = "builds with cargo"]
fn nothing_printed_is_lost() {
    for (behaviour, code) in [
        ("main-exit", 3),
        ("run-exit", 3),
        ("main-panic", 101),
        ("run-panic", 101),
        ("no-entry", 0),
    ] {
        for run in everywhere(&format!("probe {behaviour} <<<5")) {
            assert_eq!(run.exits(code).stdout, "5");
        }
    }
    for program in &builds()[..2] {
        assert_eq!(shell_with(program, "probe thread-exit <<<5").exits(3).stdout, "5");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn a_solutions_own_trouble_is_not_taken_for_bad_input() {
    for behaviour in ["main-panic", "run-panic"] {
        shell(&format!("probe {behaviour} <<<5")).says("panicked at").never_says("error: line");
    }
    for run in everywhere("probe main-error") {
        run.exits(1).says("InvalidDigit");
    }
    for run in everywhere("probe run-prelude <<<5") {
        run.exits(101).says("the reader is in use").says("_probe.rs");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn bad_input_is_one_line_after_the_answers_so_far() {
    for (last, message) in [
        ("x", "line 3: expected a value of type usize, found `x`"),
        ("2 1", "line 3: expected an integer from 0 to 255, found the end of the input"),
        ("99999999999999 1\\n256", "line 4: expected an integer from 0 to 255, found `256`"),
    ] {
        let [run, bundles @ ..] =
            everywhere(&format!("printf '2 7 8\\na b\\n{last}\\n' | probe rows"));
        let run = run.exits(1);
        for bundle in bundles {
            assert_eq!(bundle.exits(1).says("error: expected").stdout, run.stdout);
        }
        assert_eq!((&*run.stdout, run.stderr), ("7 8\na b\n", format!("error: {message}\n")));
    }
    let run = shell("probe main-exit </dev/null").exits(1);
    assert_eq!(run.stderr, "error: line 1: expected another value, found the end of the input\n");
}

#[test]
#[ignore = "builds with cargo"]
fn println_and_the_writer_of_run_keep_their_order() {
    for run in everywhere("probe run-println <<<5") {
        assert_eq!(run.succeeds().stdout, "5bc");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn debug_keeps_its_order_at_home_stops_in_time_and_is_silent_in_a_bundle() {
    let [home, bundles @ ..] = everywhere("probe debug <<<5 2>&1");
    let lines =
        Vec::from_iter(home.stdout.lines().map(|line| line.splitn(2, "] ").last().unwrap()));
    assert_eq!(lines[..4], ["before", "\"now\", n = 5, [n; 2] = [5, 5]", "after", "n = 5"]);
    assert!(home.stdout.len() < 2 << 20 && home.stdout.ends_with("prints no more]\n"));
    for bundle in bundles {
        assert_eq!(bundle.succeeds().stdout, "before\nafter\n");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn input_reads_every_kind_as_proconio_does_however_the_file_was_saved() {
    let lines =
        ["2", "-7 1 8", "-1234567890123456 9223372036854775807 3", "2 ab é", "1 0 +4 2.5", "5 6"];
    let clean = lines.join("\n");
    let expected = sandbox()
        .write("in", &clean)
        .shell(&format!("'{PROBE}' proconio-kinds <in"))
        .succeeds()
        .stdout;
    assert!(expected.contains("-1234567890123456"));
    for text in [clean, format!("\u{feff}{}\r\n\r\n\x1a", lines.join(" \t\r\n"))] {
        for run in everywhere(&format!("printf %s '{text}' | probe kinds")) {
            assert_eq!(run.succeeds().stdout, expected);
        }
    }
}

#[test]
#[ignore = "builds with cargo"]
fn a_question_is_sent_before_the_wait_for_its_reply() {
    let each = builds().map(|it| [(it.clone(), "run-dialogue"), (it, "std-dialogue")]);
    for (program, behaviour) in each.concat() {
        let sandbox = sandbox();
        let mut command = sandbox.program(&program);
        command.arg(behaviour).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut said = BufReader::new(child.stdout.take().unwrap());
        let asked = std::thread::spawn(|| (said.read_line(&mut String::new()).unwrap(), said));
        wait_until("it asks", || asked.is_finished());
        child.stdin.as_ref().unwrap().write_all(b"41\n").unwrap();
        let mut answer = String::new();
        asked.join().unwrap().1.read_to_string(&mut answer).unwrap();
        assert_eq!(answer, "42");
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds with cargo"]
fn the_stack_is_large_under_any_limits_and_leaves_room_for_the_heap() {
    for (limits, heap_mib) in [
        ("-s 8192", 0),
        ("-S -s 8192 -v 262144", 170),
        ("-s 8192 -v 262144", 170),
        ("-s 8192 -d 262144", 170),
    ] {
        for run in everywhere(&format!("ulimit {limits}; probe deep <<<'1000000 {heap_mib}'")) {
            assert_eq!(run.succeeds().stdout, format!("1000000 {heap_mib}\n"), "{limits}");
        }
    }
    assert_eq!(shell("ulimit -s 1024 -v 32768; probe deep <<<'9 9'").succeeds().stdout, "9 9\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds with cargo"]
fn a_full_disk_is_an_error_even_at_exit_and_a_closed_pipe_is_none() {
    for behaviour in ["run-println", "main-exit"] {
        let runs = everywhere(&format!("ulimit -c 0; probe {behaviour} <<<5 >/dev/full"));
        assert!(runs[0].stderr.contains("error: cannot write the output"));
        assert!(runs.iter().all(|run| ![Some(0), Some(3)].contains(&run.code)));
    }
    for run in everywhere("set -o pipefail; probe endless <<<5 | head -c 3") {
        assert_eq!(run.succeeds().stderr, "");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn a_trace_tells_how_far_the_input_was_read_at_each_output_line() {
    for (behaviour, input, trace) in [
        ("rows", "2\\n7 8\\na b\\n\\n1 9\\nc\\n\\n", "1 2\n2 3\n3 5\n4 6\nend 6\n"),
        ("run-dialogue", "1\\n2\\n", "1 0\nend 1\n"),
        ("main-exit", "\\n5\\n6\\n", "end 2\n"),
        ("run-panic", "5\\n6\\n", "end 1\n"),
    ] {
        let script = format!(
            "printf '{input}' | OJKIT_TRACE=trace probe {behaviour} >out || true; cat trace"
        );
        assert_eq!(shell(&script).stdout, trace, "{behaviour}");
    }
}
