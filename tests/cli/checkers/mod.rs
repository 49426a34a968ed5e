//! Checkers and interactors.

mod passes;
mod scores;
mod sources;

use crate::support::*;

#[track_caller]
fn verdict(sandbox: &Sandbox, solution: &str, flags: &str) -> String {
    sandbox.write("solution.sh", solution);
    let run = sandbox.judge("sh solution.sh", &format!("--json {flags}"));
    let verdict = run.each("verdict")[0].as_str().unwrap().to_owned();
    run.exits(["AC", "JE"].iter().position(|v| *v == verdict).map_or(1, |at| 2 * at as i32));
    verdict
}

#[test]
fn checkers_get_the_arguments_of_their_convention() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("testlib.sh", "grep -q '1 2' $1 && grep -q 3 $3 || exit 3; grep -q three $2");
    sandbox.write(
        "kattis.sh",
        "grep -q '1 2' $1 && grep -q 3 $2 || exit 1
         grep -q three && exit 42; echo 'spell it out' >$3judgemessage.txt; exit 43",
    );
    for convention in ["testlib", "kattis"] {
        let flags = format!("--checker 'sh {convention}.sh' --convention {convention}");
        assert_eq!(verdict(&sandbox, "echo three", &flags), "AC");
        assert_eq!(verdict(&sandbox, "echo 3", &flags), "WA");
    }
    sandbox.judge("cat", "--checker 'sh kattis.sh' --convention kattis").says("spell it out");
}

#[test]
fn a_broken_checker_is_never_the_solvers_fault() {
    let sandbox = Sandbox::with_a_sum();
    for (checker, convention) in [
        ("exit 3", "testlib"),
        ("kill -SEGV $$", "testlib"),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "testlib"),
        ("if then", "testlib"),
        ("no-such-program || exit 1", "testlib"),
        ("sh missing.sh", "testlib"),
        ("no-such-program; exit 0", "testlib"),
        ("exit 0", "kattis"),
    ] {
        sandbox.write("check.sh", checker);
        let flags = format!("--checker 'sh check.sh' --convention {convention}");
        assert_eq!(verdict(&sandbox, "echo 3", &flags), "JE", "{checker}");
    }
}

#[test]
fn an_interpreter_that_gives_up_is_a_judge_error() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("k.js", "throw new Error('boom')").write("k.sh", "if then");
    for checker in ["node k.js", "node missing.js", "java Missing", "python3 -m nope", "bash k.sh"]
    {
        if has_programs(&[checker.split(' ').next().unwrap()]) {
            assert_eq!(verdict(&sandbox, "echo 3", &format!("--checker '{checker}'")), "JE");
        }
    }
}

#[test]
fn a_checkers_words_are_kept_and_never_taken_for_a_crash() {
    let sandbox = Sandbox::with_a_sum();
    for words in [
        "wrong answer: cannot open door 3",
        "move 2: cannot open door 3",
        "node: 5 is visited twice",
        "query: 3: edge not found",
    ] {
        sandbox.write("check.sh", format!("echo '{words}' >&2; exit 1"));
        sandbox.judge("cat", "--checker 'sh check.sh'").exits(1).says("WA").says(words);
    }
    sandbox.write("check.sh", "printf 'ok 1 number\\033[2J' >&2");
    let run = sandbox.judge("cat", "--checker 'sh check.sh'").succeeds();
    run.says("ok 1 number\\x1b[2J");
}

#[test]
fn a_checker_rules_on_a_case_with_no_answer_if_it_can() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/1.in", "1 2\n");
    for (checker, expected) in [
        ("exit 1", "WA"),
        ("grep -q 3 $2", "AC"),
        ("cmp -s $2 $3", "RAN"),
        ("[ -s $3 ] || exit 3", "RAN"),
        ("[ -s $3 ] || exit 3; grep -q 4 $2", "WA"),
        ("exit 3", "JE"),
    ] {
        let run =
            sandbox.write("check.sh", checker).judge("echo 3", "--json --checker 'sh check.sh'");
        assert_eq!(run.each("verdict"), [expected], "{checker}");
    }
}

#[test]
fn a_checker_has_a_time_limit_of_its_own() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/problem.toml", "checker_time_limit = 0.05");
    sandbox.write("check.sh", "i=0; while [ $i -lt 3000000 ]; do i=$((i + 1)); done");
    sandbox.judge("cat", "--checker 'sh check.sh'").exits(2).says("it ran out of time");
}

#[test]
#[ignore = "slow"]
fn a_dialogues_verdict_does_not_depend_on_who_exits_first() {
    let sandbox = Sandbox::with_a_sum();
    for (convention, accept, reject) in [("testlib", 0, 1), ("kattis", 42, 43)] {
        for pause in ["", "sleep 0.1"] {
            let interactor = format!(
                "cat $1; read reply\n{pause}\n[ \"$reply\" = 3 ] && exit {accept}; exit {reject}"
            );
            sandbox.write("talk.sh", interactor);
            let flags = format!("--interactor 'sh talk.sh' --convention {convention} -t 0.2");
            for (solution, expected) in [
                ("read a b; echo $((a + b))", "AC"),
                ("read a b; echo 4", "WA"),
                ("read a b; echo 4; read more || exit 9", "WA"),
                ("read a b; echo 4; exit 9", "WA"),
                ("read a b; exit 9", "RE"),
                ("read a b; echo 3; exit 9", "RE"),
                ("read a b; read never", "TLE"),
            ] {
                let found = verdict(&sandbox, solution, &flags);
                assert_eq!(found, expected, "{solution}; {convention}; {pause}");
            }
        }
    }
}

#[test]
fn a_failed_dialogue_is_shown() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("talk.sh", "echo question; read reply; echo 'no good' >&2; exit 1");
    let run = sandbox.judge("sh -c 'read q; echo my-$q'", "--interactor 'sh talk.sh'");
    run.exits(1).says(" question").says("my-question").says("no good");
}
