//! Dialogues that are too long to relay, and messages that are too long for a pipe.

use crate::support::*;

/// Says 1 to 2100 and wants each back. Each start leaves a line in `starts`.
const ASKS: &str = r#"echo >>starts; i=0
while [ $i -lt 2100 ]; do
    i=$((i + 1)); echo $i; read reply
    [ "$reply" = $i ] || { echo "round $i: got '$reply'" >&2; exit 1; }
done"#;

/// Echoes, but does `$1` in round `$2`.
const ECHOES: &str = r#"while read n; do [ $n = $2 ] && eval "$1"; echo $n; done"#;

fn sandbox(interactor: &str) -> Sandbox {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("asks.sh", interactor).write("echoes.sh", ECHOES);
    sandbox
}

fn talk(sandbox: &Sandbox, deed: &str, round: u32, flags: &str) -> Run {
    sandbox.write("starts", "");
    let flags = format!("--interactor 'sh asks.sh' {flags}");
    sandbox.judge(&format!("sh echoes.sh '{deed}' {round}"), &flags)
}

#[test]
fn a_long_dialogue_is_shown_when_it_fails_or_is_asked_for() {
    let sandbox = sandbox(ASKS);
    let starts = || sandbox.read("starts").len();
    talk(&sandbox, "n=oops", 7, "").exits(1).says("< 7\n").says("> oops");
    assert_eq!(starts(), 1, "a short dialogue is played once");
    talk(&sandbox, "true", 0, "").succeeds();
    assert_eq!(starts(), 2, "a long one starts again on direct pipes");
    talk(&sandbox, "true", 0, "--show").succeeds().says("> 2100").never_says("second run");
    let failed = talk(&sandbox, "n=oops", 2090, "").exits(1).says("round 2090: got 'oops'");
    failed.says("< 2090").says("> oops").never_says("second run");
}

#[test]
fn a_transcript_that_does_not_fit_the_verdict_says_so() {
    let sandbox = sandbox(ASKS);
    sandbox.write("once.sh", "[ -f seen ] || n=oops; touch seen");
    talk(&sandbox, ". ./once.sh", 2090, "").exits(1).says("WA").says("second run");
}

#[test]
#[ignore = "slow"]
fn on_direct_pipes_too_the_verdict_does_not_depend_on_who_exits_first() {
    for pause in ["", "sleep 0.05;"] {
        let sandbox = sandbox(&replace_once(ASKS, "exit 1", &format!("{pause} exit 1")));
        for (deed, round, expected) in [
            ("echo oops; exit 9", 2090, "WA"),
            ("echo oops; read more || exit 9", 2090, "WA"),
            ("echo oops; while true; do true; done", 2090, "WA"),
            ("exit 9", 2090, "RE"),
            ("exit 0", 2090, "WA"),
            ("echo $n; exit 9", 2100, "RE"),
        ] {
            sandbox.write("deed.sh", deed);
            let run = talk(&sandbox, ". ./deed.sh", round, "--json -t 20");
            assert_eq!(run.each("verdict"), [expected], "{deed}; {pause}");
            assert!(run.each("cpu_ms")[0].as_f64().unwrap() < 19_000.0, "it was not stopped");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn either_side_may_end_its_part_by_closing_its_output() {
    let waits_for_the_end = sandbox(&format!("{ASKS}\ncat >/dev/null; echo bye"));
    waits_for_the_end.write("deed.sh", "echo $n; exec >&-; read bye; exit");
    talk(&waits_for_the_end, ". ./deed.sh", 2100, "").succeeds();

    let hangs_up = sandbox(&format!("{ASKS}\nexec >&-; read last; [ $last = done ]"));
    hangs_up.write("deed.sh", "echo $n; cat; echo done; exit");
    talk(&hangs_up, ". ./deed.sh", 2100, "").succeeds();
}

#[test]
fn a_solution_may_talk_on_after_the_interactor_has_accepted() {
    let sandbox = sandbox(ASKS);
    talk(&sandbox, "echo $n; seq 100000; exit", 2100, "").succeeds();
}

#[test]
fn a_message_may_be_longer_than_a_pipe() {
    let sandbox = sandbox("seq 100000; read count; [ $count = 100000 ]");
    sandbox.judge("head -n 100000 | wc -l", "--interactor 'sh asks.sh'").succeeds();
}

#[test]
fn a_long_dialogue_has_the_output_limit() {
    let sandbox = sandbox(&format!("{ASKS}\ncat >/dev/null"));
    let ends_with = |deed: &str| {
        sandbox.write("deed.sh", format!("echo $n; {deed}; exit"));
        talk(&sandbox, ". ./deed.sh", 2100, "--json --output-limit 1 -t 20").each("verdict")
    };
    assert_eq!(ends_with("seq 300000"), ["OLE"]);
    assert_eq!(ends_with("seq 100000; seq 300000 >&2"), ["AC"]);
    sandbox.write("cases/problem.toml", "stderr_counts = true");
    assert_eq!(ends_with("seq 100000; seq 100000 >&2"), ["OLE"]);
}
