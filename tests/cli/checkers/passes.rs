//! Problems that run a solution several times on one case.

use super::verdict;
use crate::support::*;

/// Hands each output on as the next input, until one is 12.
const CHECKER: &str = "read n; echo saw $n >>$3judgemessage.txt
    [ $n = 12 ] && exit 42; [ $n -gt 12 ] && exit 43
    echo $n $n >$3nextpass.in; exit 42";
const ADD: &str = "read a b; echo $((a + b))";

fn with_checker(role: &str, script: &str, passes: u32) -> Sandbox {
    let sandbox = Sandbox::with_a_sum();
    let toml =
        format!("passes = {passes}\n[{role}]\nconvention = 'kattis'\ncommand = 'sh judge.sh'");
    sandbox.write("cases/problem.toml", toml).write("cases/judge.sh", script);
    sandbox
}

#[test]
fn each_pass_gets_the_input_that_the_last_one_left() {
    let interactor = format!("cat $1\n{CHECKER}");
    for (role, script) in [("checker", CHECKER), ("interactor", &interactor)] {
        let sandbox = with_checker(role, script, 3);
        let run = sandbox.judge(&format!("sh -c '{ADD}'"), "--json").succeeds();
        assert_eq!(run.each("message"), ["saw 3\nsaw 6\nsaw 12"], "{role}");
        let wrong = sandbox.judge("sh -c 'read a b; echo $((a * 5))'", "").exits(1);
        wrong.says("WA").says("pass 2: rejected");
        assert_eq!(verdict(&sandbox, "read a b; [ $a = 1 ] && echo 3", ""), "RE");
    }
}

#[test]
fn a_checker_that_breaks_the_rules_of_passes_is_a_judge_error() {
    for role in ["checker", "interactor"] {
        for (ending, words) in [
            ("exit 42", "asked for pass 3, and `passes` is 2"),
            ("exit 43", "rejected, and yet wrote nextpass.in"),
            ("exit 0", "42 accepts"),
        ] {
            let script = format!("read n; echo 1 >$3nextpass.in; {ending}");
            with_checker(role, &script, 2).judge("echo 3", "").exits(2).says("JE").says(words);
        }
    }
    with_checker("checker", CHECKER, 0).judge("echo 3", "").exits(2).says("1 to 1000 passes");
}
