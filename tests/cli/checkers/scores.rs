//! Scores: how checkers give them, subtasks, and the best so far.

use crate::support::*;
use serde_json::{Value, json};

/// Each case's input is a script for the checker, so that every case can be ruled on in its own way.
fn ruled_by_input(toml: &str, cases: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cases/problem.toml", format!("checker.command = 'sh check.sh'\n{toml}"));
    sandbox.write("cases/check.sh", ". \"$1\"");
    for (name, script) in cases {
        sandbox.write(&format!("cases/{name}.in"), script).write(&format!("cases/{name}.out"), "");
    }
    sandbox
}

fn problem(run: &Run) -> Value {
    run.json()["problems"][0].clone()
}

#[test]
fn testlib_gives_points_in_three_ways() {
    let cases = [
        ("1", "echo 'points 2.5 not bad' >&2; exit 7"),
        ("2", "echo 'partially correct (0) poor' >&2; exit 0"),
        ("3", "echo 'partially correct (50) half' >&2; exit 50"),
        ("4", "echo 'partially correct (3)' >&2; exit 3"),
        ("5", "echo 'Score = 1'; echo 'Score = 100'"),
        ("6", "echo 'out of bounds'; echo 'Score = 0'"),
        ("7", "exit 1"),
    ];
    let run = ruled_by_input("", &cases).judge("cat", "--json").exits(1);
    assert_eq!(run.each("verdict"), ["WA", "WA", "WA", "WA", "AC", "WA", "WA"]);
    assert_eq!(run.each("score"), [2.5, 0.0, 50.0, 3.0, 100.0, 0.0, 0.0]);
    assert_eq!(problem(&run)["score"], 155.5);
}

#[test]
fn testlibs_points_pass_when_they_are_full() {
    let cases = [("g/1", "echo points 100 >&2; exit 7"), ("g/2", "echo points 40 >&2; exit 7")];
    let group = "groups.g = { points = 10, scoring = 'sum' }";
    let sandbox = ruled_by_input(&format!("full_score = 100\n{group}"), &cases);
    let run = sandbox.judge("cat", "--json").exits(1);
    assert_eq!(run.each("verdict"), ["AC", "WA"]);
    assert_eq!(run.each("score"), [5.0, 2.0]);
    ruled_by_input(group, &cases).judge("cat", "").exits(2).says("above the case's maximum, 5");
    ruled_by_input("objective = 'max'", &cases).judge("cat", "").succeeds().says("score 140");
}

#[test]
fn kattis_gives_a_score_in_a_file() {
    let toml = "checker.convention = 'kattis'\ngroups.g = { points = 60, scoring = 'sum' }";
    let cases = [
        ("g/1", "echo 7.5 >$3score.txt; echo nice >$3judgemessage.txt; exit 42"),
        ("g/2", "echo 0.5 >$3score_multiplier.txt; exit 42"),
        ("g/3", "exit 42"),
        ("g/4", "exit 43"),
    ];
    let run = ruled_by_input(toml, &cases).judge("cat", "--json").exits(1);
    assert_eq!(run.each("score"), [7.5, 7.5, 15.0, 0.0]);
    assert_eq!((&run.each("message")[0], &problem(&run)["score"]), (&json!("nice"), &json!(30.0)));

    let faults = [
        ("g/1", "echo 1 | tee $3score.txt >$3score_multiplier.txt; exit 42"),
        ("g/2", "echo 1.5 >$3score_multiplier.txt; exit 42"),
        ("g/3", "echo nan >$3score.txt; exit 42"),
        ("g/4", "echo 1 >$3score.txt; exit 43"),
        ("g/5", "echo 13 >$3score.txt; exit 42"),
    ];
    let run = ruled_by_input(toml, &faults).judge("cat", "--json").exits(2);
    assert_eq!(run.each("verdict"), ["JE"; 5]);
}

#[test]
fn the_report_has_a_row_for_each_subtask() {
    let toml = "[groups]
        small.points = 20
        medium = { points = 30, cases = ['m*'] }
        large = { points = 50, needs = ['medium'] }";
    let sandbox =
        ruled_by_input(toml, &[("small/1", ""), ("m1", ""), ("m2", "exit 1"), ("large/1", "")]);
    let run = sandbox.judge("cat", "").exits(1).says("total score 20 / 100");
    let words = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("AC large 0 / 50 1 of 1 case passed; needs medium"), "{words}");
    assert!(words.contains("WA medium 0 / 30 1 of 2 cases passed"), "{words}");

    let part = problem(&sandbox.judge("cat", "--json --case small/1 --case m1").succeeds());
    assert_eq!(part["score"], Value::Null);
    assert_eq!(part["groups"].as_array().unwrap().len(), 1);

    sandbox.edit("cases/problem.toml", "['m*']", "['typo']");
    sandbox.judge("cat", "").says("the group `medium` has no cases");
    sandbox.edit("cases/problem.toml", "['medium']", "['medum']");
    sandbox.judge("cat", "").exits(2).says("did you mean `medium`?");
}

fn heuristic(toml: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let checker = "checker = { convention = 'atcoder', command = 'sh vis.sh' }";
    sandbox.write("cases/problem.toml", format!("{checker}\n{toml}"));
    sandbox.write("cases/vis.sh", "[ $# = 2 ] || exit 9; touch vis.html; echo Score = $(cat $2)");
    sandbox.write("cases/1.in", "10\n").write("cases/2.in", "20\n");
    sandbox
}

#[test]
fn each_case_is_held_against_its_best_so_far() {
    let sandbox = heuristic("");
    sandbox.judge("cat", "").succeeds().says("total score 30").never_says("best");
    assert!(!sandbox.has("cases/vis.html") && !sandbox.has("vis.html"));
    let run = sandbox.judge("echo 15", "").succeeds().says("1 better, 0 same, 1 worse, 112.50%");
    run.says("new best (+5; was 10)").says("worse (-5; best 20)");
    sandbox.judge("echo 0", "").exits(1).says("0 better, 0 same, 2 worse");
    assert_eq!(sandbox.judge("echo 1", "--json").each("best_score"), [15.0, 20.0]);

    sandbox.write("cases/2.in", "another case\n");
    assert_eq!(sandbox.judge("echo 1", "--json").each("best_score"), [json!(15.0), Value::Null]);
    sandbox.write("cases/.best-scores.json", "{");
    sandbox.judge("echo 1", "").exits(2).says(".best-scores.json is damaged");
    assert_eq!(sandbox.read("cases/.best-scores.json"), "{");
}

#[test]
fn a_lower_score_can_be_the_better_one() {
    let sandbox = heuristic("objective = 'min'");
    sandbox.judge("cat", "").succeeds();
    sandbox.judge("echo 10", "").says("same as the best").says("new best (-10; was 20)");
    sandbox.write("cases/vis.sh", "echo usage").judge("cat", "").exits(2).says("no line `Score");
}

#[test]
fn atcoders_tester_starts_the_solution_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/1.in", "21\n").write("tester.sh", "echo Score = $(\"$@\") >&2");
    let flags = "--json --interactor 'sh tester.sh' --convention atcoder";
    let run = sandbox.judge("sh -c 'read n; echo $((2 * n))'", flags).succeeds();
    assert_eq!(run.each("score"), [42.0]);
}
