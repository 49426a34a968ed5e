//! How outputs are compared, and how a difference is shown.

use crate::support::*;

fn compare(output: &str, answer: &str, flags: &str) -> Run {
    Sandbox::new().write("cases/1.in", output).write("cases/1.out", answer).judge("cat", flags)
}

#[test]
fn each_mode_accepts_what_it_promises() {
    for (flags, output, answer, accepted) in [
        ("", "1\n2", "1 2\n", true),
        ("", "1.0", "1", false),
        ("--ignore-case", "Yes", "YES", true),
        ("--compare lines", "1 2 \n\n", "1 2", true),
        ("--compare lines", "1\n2", "1 2", false),
        ("--compare exact", "1 \n", "1\n", false),
        ("--compare json", "{\"b\": [1, 2], \"a\": null}", "{\"a\":null,\"b\":[1,2]}", true),
        ("--compare json", "[[1],[2]]", "[[1,2]]", false),
        ("--compare float", "0.3333334", "0.3333333", true),
        ("--compare float", "nan", "1", false),
        ("--compare float", "1000000000000000001", "1000000000000000000", false),
        ("--absolute-tolerance 0.01", "1001", "1000", false),
        ("--relative-tolerance 0.01", "1001", "1000", true),
    ] {
        let run = compare(output, answer, flags);
        assert_eq!(run.code, Some(!accepted as i32), "{flags} {output:?}: {run:?}");
    }
}

#[test]
fn doubtful_passes_get_a_remark() {
    compare("1\n2\n", "1 2\n", "").succeeds().says("line breaks");
    compare("1 2\n", "1 2\n", "").succeeds().never_says("line breaks");
    compare("1", "2", "--tolerance 5").succeeds().says("warning");
    compare("1", "2", "--tolerance 1e9").exits(2).says("did you mean 1e-9?");
}

#[test]
fn the_first_difference_is_placed_and_made_visible() {
    compare("a\nb c d\n", "a\nb c e\n", "").exits(1).says("line 2, token 3");
    compare("a\u{a0}b", "a b", "").exits(1).says("\\u{a0}");
}

#[test]
fn one_wrong_cell_of_a_large_grid_is_in_view_in_every_notation() {
    type Notation = fn(&[Vec<u8>]) -> String;
    let notations: [(&str, Notation); 3] = [
        ("", |rows| rows.iter().map(|row| ojkit::generate::join(row, "") + "\n").collect()),
        ("", |rows| rows.iter().map(|row| ojkit::generate::join(row, " ") + "\n").collect()),
        ("--compare json", |rows| format!("{rows:?}")),
    ];
    let answer = vec![vec![1; 100]; 100];
    let mut output = answer.clone();
    output[86][92] = 7;
    for (flags, write) in notations {
        let sandbox = Sandbox::new();
        sandbox.write("cases/1.in", write(&output)).write("cases/1.out", write(&answer));
        let run = sandbox.judge("cat", flags).exits(1).says("first at row 87, column 93");
        let mut lines = run.stdout.lines().skip_while(|line| !line.trim().starts_with("87 "));
        let (row, marks) = (lines.next().unwrap(), lines.next().unwrap());
        assert_eq!(row.rfind('7'), marks.rfind('^'), "{}", run.stdout);
        assert!(run.stdout.lines().count() < 60, "{}", run.stdout);
        let kept = run.stdout.split_whitespace().find(|word| word.ends_with("1.txt"));
        assert_eq!(sandbox.read(kept.unwrap()), write(&output));
    }
}

#[test]
fn an_error_of_exactly_the_tolerance_passes() {
    for (flags, output, answer, accepted) in [
        ("--absolute-tolerance 1e-6", "0.100001", "0.100000", true),
        ("--absolute-tolerance 1e-6", "-12345.678901", "-12345.678902", true),
        ("--absolute-tolerance 1e-6", "0.1000011", "0.100000", false),
        ("--relative-tolerance 0.1", "1.1", "1", true),
        ("--relative-tolerance 0.1", "1.1000000001", "1", false),
        ("--compare json --tolerance 0.01", "[0.31]", "[0.3]", true),
    ] {
        compare(output, answer, flags).exits(i32::from(!accepted));
    }
}

#[test]
fn an_integer_that_needs_the_tolerance_gets_a_note() {
    let run = compare("2000001 0.5", "2000000 0.5", "--compare float").succeeds();
    run.says("note: an integer passes only by the tolerance").says("found `2000001`");
    compare("2000000.0 0.5000001", "2000000 0.5", "--compare float").succeeds().never_says("note");
}

#[test]
fn a_flag_replaces_only_its_own_key() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/big/1.in", "").write("cases/big/1.out", "1000.5 YES");
    for table in ["", "[cases.big]"] {
        let judge = |keys: &str, output: &str, flags| {
            sandbox.write("cases/problem.toml", format!("{table}\n{keys}"));
            sandbox.judge(&format!("echo {output}"), flags)
        };
        for flags in ["--ignore-case", "--compare float", "--absolute-tolerance 1e-3"] {
            judge("relative_tolerance = 1e-4", "1000.55 YES", flags).succeeds();
        }
        judge("relative_tolerance = 1e-4", "1000.55 yes", "--ignore-case").succeeds();
        judge("ignore_case = true", "1000.55 yes", "--tolerance 1e-4").succeeds();
        for flags in ["--compare tokens", "--tolerance 1e-9"] {
            judge("relative_tolerance = 1e-4", "1000.55 YES", flags).exits(1);
        }
    }
}
