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
        sandbox.write("src/bin/entry_probe.rs", source);
        let script = format!(
            "cargo build --release --bin entry_probe --features ojkit/trace
             cp \"$CARGO_TARGET_DIR/release/entry_probe\" '{PROBE}'"
        );
        sandbox.shell(&script).succeeds();
    });
    *BUILT;
    Sandbox::new()
}

/// `probe` in the script is the program.
fn shell(script: &str) -> Run {
    sandbox().shell(&format!("probe() {{ '{PROBE}' \"$@\"; }}; {script}"))
}

#[test]
#[ignore = "builds with cargo"]
fn nothing_printed_is_lost() {
    for (behaviour, code) in [
        ("main-exit", 3),
        ("run-exit", 3),
        ("thread-exit", 3),
        ("main-panic", 101),
        ("run-panic", 101),
        ("no-entry", 0),
    ] {
        assert_eq!(shell(&format!("probe {behaviour} <<<5")).exits(code).stdout, "5");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn a_solutions_own_trouble_is_not_taken_for_bad_input() {
    for behaviour in ["main-panic", "run-panic"] {
        shell(&format!("probe {behaviour} <<<5")).says("panicked at").never_says("error: line");
    }
    shell("probe main-error").exits(1).says("InvalidDigit");
    shell("probe run-prelude <<<5").exits(101).says("the reader is in use").says("entry_probe.rs");
}

#[test]
#[ignore = "builds with cargo"]
fn bad_input_is_one_line_after_the_answers_so_far() {
    for (last, message) in [
        ("x", "line 3: expected a value of type usize, found `x`"),
        ("2 1", "line 3: expected an integer from 0 to 255, found the end of the input"),
        ("99999999999999 1\\n256", "line 4: expected an integer from 0 to 255, found `256`"),
    ] {
        let run = shell(&format!("printf '2 7 8\\na b\\n{last}\\n' | probe rows")).exits(1);
        assert_eq!((&*run.stdout, run.stderr), ("7 8\na b\n", format!("error: {message}\n")));
    }
    let run = shell("probe main-exit </dev/null").exits(1);
    assert_eq!(run.stderr, "error: line 1: expected another value, found the end of the input\n");
}

#[test]
#[ignore = "builds with cargo"]
fn println_and_the_writer_of_run_keep_their_order() {
    assert_eq!(shell("probe run-println <<<5").succeeds().stdout, "5bc");
}

#[test]
#[ignore = "builds with cargo"]
fn a_question_is_sent_before_the_wait_for_its_reply() {
    for behaviour in ["run-dialogue", "std-dialogue"] {
        let sandbox = sandbox();
        let mut command = sandbox.program(PROBE);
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
        let run = shell(&format!("ulimit {limits}; probe deep <<<'1000000 {heap_mib}'"));
        assert_eq!(run.succeeds().stdout, format!("1000000 {heap_mib}\n"), "{limits}");
    }
    assert_eq!(shell("ulimit -s 1024 -v 32768; probe deep <<<'9 9'").succeeds().stdout, "9 9\n");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "builds with cargo"]
fn a_full_disk_is_an_error_even_at_exit() {
    for behaviour in ["run-println", "main-exit"] {
        let run = shell(&format!("ulimit -c 0; probe {behaviour} <<<5 >/dev/full"));
        assert!(![Some(0), Some(3)].contains(&run.says("error: cannot write the output").code));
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
