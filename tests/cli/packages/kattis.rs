use super::{package, wrong_on};
use crate::support::*;

const MODERN: &str = "problem_format_version: 2025-09\n";

/// The cases are numbered from 1; each answer is its input.
fn with_cases(files: &[(&str, &str)], cases: &str) -> Sandbox {
    let sandbox = package(files);
    for (index, name) in cases.split(' ').enumerate() {
        for ending in ["in", "ans"] {
            sandbox.write(&format!("pack/data/{name}.{ending}"), format!("{}\n", index + 1));
        }
    }
    sandbox
}

#[test]
fn groups_of_the_new_format_add_up() {
    let files = [
        ("problem.yaml", &*format!("{MODERN}type: scoring\nconstants: {{most: 50}}")),
        ("data/secret/a/test_group.yaml", "max_score: 20\nrequire_pass: sample"),
        ("data/secret/b/test_group.yaml", "max_score: 30\nscore_aggregation: sum"),
        ("data/secret/c/test_group.yaml", "max_score: {{most}}\nrequire_pass: [secret/a]"),
    ];
    let sandbox = with_cases(&files, "sample/1 secret/a/1 secret/b/1 secret/b/x/2 secret/c/1");
    sandbox.import_pack().succeeds();
    let totals = [0, 1, 2, 3, 5].map(|number| sandbox.total(&wrong_on(number)));
    assert_eq!(totals, [100.0, 30.0, 30.0, 85.0, 50.0]);

    sandbox.write("pack/data/secret/a/test_group.yaml", "max_score: lots");
    sandbox.shell("rm -r samples").succeeds();
    sandbox.import_pack().succeeds().says("data/secret/a: `max_score` is \"lots\"");
    assert!(!sandbox.read("samples/p/problem.toml").contains("groups"));
}

#[test]
fn legacy_groups_inherit_their_settings() {
    let files = [
        ("problem.yaml", "type: scoring"),
        ("data/testdata.yaml", "grader_flags: ignore_sample\non_reject: continue"),
        ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\naccept_score: 10"),
        ("data/secret/a/testdata.yaml", "grader_flags: min\naccept_score: 25"),
        ("data/secret/b/testdata.yaml", "on_reject: break"),
        ("data/secret/c/testdata.yaml", "grader_flags: avg"),
    ];
    let cases = "sample/1 secret/a/1 secret/a/2 secret/b/1 secret/b/2 secret/c/1 secret/c/2";
    let sandbox = with_cases(&files, cases);
    sandbox.import_pack().succeeds();
    let totals = [1, 2, 4, 5, 6].map(|number| sandbox.total(&wrong_on(number)));
    assert_eq!(totals, [55.0, 30.0, 35.0, 45.0, 50.0]);
}

#[test]
fn a_legacy_validator_gives_scores_and_is_found_beside_a_readme() {
    let files = [
        ("problem.yaml", "type: scoring\nvalidation: custom score\ngrading: {objective: min}"),
        ("data/secret/testdata.yaml", "output_validator_flags: {name: second, flags: 7}"),
        ("output_validators/README.md", "How it works"),
        ("output_validators/first/main.sh", "exit 1"),
        ("output_validators/second.sh", "read n; echo $((n * $4)) >$3score.txt; exit 42"),
    ];
    let sandbox = with_cases(&files, "secret/1 secret/2");
    sandbox.import_pack().succeeds().says("`second.sh`, and not `first`");
    assert_eq!(sandbox.total("cat"), 21.0);
    sandbox.run("test p -c 'echo 1'").succeeds().says("1 better, 1 same, 0 worse");
}

#[test]
fn constants_and_arguments_reach_the_programs() {
    let files = [
        ("problem.yaml", &*format!("{MODERN}type: multi-pass\nconstants: {{word: {{value: hi}}}}")),
        ("output_validator/README.md", "How it works"),
        ("output_validator/v/main.sh", "[ \"$(cat)\" = \"{{word}} $4\" ] && exit 42; exit 43"),
        ("data/secret/test_group.yaml", "args: [a b]\noutput_validator_args: [a b]"),
        ("data/secret/2.yaml", "args: [c]\noutput_validator_args: [c]"),
        ("data/sample/1.yaml", "args: [d]"),
    ];
    let sandbox = with_cases(&files, "sample/1 secret/1 secret/2");
    sandbox.import_pack().succeeds();
    assert_eq!(sandbox.solve("echo hi \"$1\"").each("verdict"), ["WA", "AC", "AC"]);
    assert_eq!(sandbox.solve("echo hi c").each("verdict"), ["WA", "WA", "AC"]);
}

#[test]
fn each_group_has_its_own_tolerance_and_integers_are_floats() {
    let files = [
        ("problem.yaml", ""),
        ("data/secret/loose/testdata.yaml", "output_validator_flags: float_tolerance 1e-9"),
        ("data/secret/loose/1.in", "1000000000000000001 yes"),
        ("data/secret/loose/1.ans", "1000000000000000000 YES"),
        ("data/secret/strict/1.in", "1.0"),
        ("data/secret/strict/1.ans", "1"),
    ];
    let sandbox = package(&files);
    sandbox.import_pack().succeeds();
    assert_eq!(sandbox.solve("cat").each("verdict"), ["AC", "WA"]);
}

#[test]
fn limits_are_kept_or_named() {
    let limits = "limits: {output: 1, code: 10, validation_time: 7, validation_passes: 4}";
    let yaml = format!("{MODERN}{limits}\nlanguages: [cpp, java]");
    let files = [("problem.yaml", &*yaml), ("output_validator/v.sh", "exit 42")];
    let sandbox = with_cases(&files, "secret/1");
    sandbox.import_pack().succeeds().says("`limits.code` is 10 KiB").says("only cpp, java");
    let settings = sandbox.read("samples/p/problem.toml");
    for line in ["judge = \"kattis\"", "checker_time_limit = 7", "passes = 4"] {
        assert!(settings.contains(line), "{settings}");
    }
    let half = "head -c 600000 /dev/zero";
    assert_eq!(sandbox.solve(&format!("{half} >&2")).each("verdict"), ["AC"]);
    assert_eq!(sandbox.solve(&format!("{half}; {half} >&2")).each("verdict"), ["OLE"]);
}

#[test]
fn constants_and_arguments_stay_as_they_are_written() {
    let constants = "constants:\n  a: 1e9\n  b: 100000000000000000000\n  c: {value: no}";
    let files = [
        ("problem.yaml", &*format!("{MODERN}name: é\nname: 1e3\n{constants}")),
        ("data/secret/test_group.yaml", "args: [n, 0.10, it's, {{a}}, {{b}}, {{c}}]"),
        ("data/secret/1.in", ""),
        ("data/secret/1.ans", "n 0.10 it's 1e9 100000000000000000000 no"),
        ("data/secret/1 (copy).in", ""),
        ("data/secret/-old.in", ""),
    ];
    let sandbox = package(&files);
    sandbox.import_pack().succeeds().says("1 new case").says("`secret/-old.in` are left out");
    assert_eq!(sandbox.solve("echo \"$@\"").each("verdict"), ["AC"]);
    assert!(sandbox.read("samples/p/problem.toml").contains("title = \"1e3\""));
}
