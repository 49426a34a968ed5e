use super::{package, wrong_on};
use crate::support::*;

fn with_submissions(yaml: &str, submissions: &[(&str, &str)]) -> Sandbox {
    let sandbox = package(&[("problem.yaml", yaml)]);
    for name in ["1.in", "1.ans", "2.in", "2.ans"] {
        sandbox.write(&format!("pack/data/secret/{name}"), format!("{}\n", &name[..1]));
    }
    for (name, text) in submissions {
        sandbox.write(&format!("pack/submissions/{name}"), text);
    }
    sandbox
}

#[test]
fn each_submission_must_get_its_folders_verdict() {
    let sandbox = with_submissions(
        "",
        &[
            ("accepted/a.sh", "cat"),
            ("accepted/README.md", "notes"),
            ("accepted/parts/main.sh", ". ./other.sh"),
            ("accepted/parts/other.sh", "cat"),
            ("accepted/parts/try.in", "no case"),
            ("wrong_answer/b.sh", &wrong_on(2)),
            ("run_time_error/c.sh", "read n; [ $n = 1 ]"),
            ("unsorted/d.sh", "exit 1"),
        ],
    );
    sandbox.import_pack().succeeds().says("2 new cases").says("would pass for cases");
    let run = sandbox.run("test p --submissions").succeeds();
    run.says("5 submissions: 4 as expected, 1 with no verdict promised");
    assert!(!sandbox.has("samples/p/submissions/accepted/parts/try.in"));

    sandbox.write("samples/p/submissions/accepted/e.unknown", "");
    sandbox.run("test p --submissions").exits(2).says("no language that ojkit knows");
    sandbox.write("samples/p/submissions/wrong_answer/b.sh", "cat");
    sandbox.write("samples/p/submissions/accepted/a.sh", wrong_on(2));
    let run = sandbox.run("test --samples samples/p --submissions").exits(1);
    run.says("expected WA on some case").says("WA is not expected on secret/2");
    let report = sandbox.run("test p --submissions --json").exits(1).json();
    assert_eq!(report["problems"][0]["solution"], "accepted/a.sh");
    assert_eq!(report["problems"][0]["unmet"].as_array().unwrap().len(), 1);
}

#[test]
fn stated_scores_are_checked_and_included_files_added() {
    let rules = "partially_accepted/half.sh:\n  score: [40, 60]\n  secret/1: {permitted: [AC]}";
    let sandbox = with_submissions(
        "problem_format_version: 2025-09\ntype: scoring\nconstants: {tool: cat}",
        &[
            ("submissions.yaml", rules),
            ("accepted/whole.sh", ". ./library.sh"),
            ("partially_accepted/half.sh", &wrong_on(2)),
        ],
    );
    sandbox.write("pack/include/default/library.sh", "{{tool}}").import_pack().succeeds();
    sandbox.run("test p --submissions").succeeds().says("score 50 / 100").says("score 100 / 100");

    let half = "samples/p/submissions/partially_accepted/half.sh/half.sh";
    let run = sandbox.write(half, "cat").run("test p --submissions").exits(1);
    run.says("expected a score of 40 to 60, found 100").says("neither none nor all");
    let run = sandbox.write(half, wrong_on(1)).run("test p --submissions").exits(1);
    run.says("WA is not expected on secret/1");
}

#[test]
fn a_problem_with_no_submissions_is_no_success() {
    let sandbox = with_submissions("", &[]);
    sandbox.import_pack().succeeds();
    sandbox.run("test p --submissions").exits(2).says("samples/p/submissions/accepted");
}

#[test]
fn an_expected_message_may_be_anywhere_in_a_long_one() {
    let rules = "wrong_answer/b.sh: {message: 0.10}";
    let files = [("submissions.yaml", rules), ("wrong_answer/b.sh", "cat")];
    let sandbox = with_submissions("problem_format_version: 2025-09", &files);
    let validator = "{ echo off by 0.10; seq 1000; } >$3judgemessage.txt; exit 43";
    sandbox.write("pack/output_validator/v.sh", validator).import_pack().succeeds();
    sandbox.run("test p --submissions").succeeds();
    sandbox.edit("samples/p/submissions/submissions.yaml", "0.10", "0.11");
    sandbox.run("test p --submissions").exits(1).says("to say `0.11`");
}
