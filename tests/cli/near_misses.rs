//! Right answers that the default settings would refuse, and help with wrong ones.

use crate::support::*;

fn with_answer(answer: &str) -> Sandbox {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/1.out", answer);
    sandbox
}

#[test]
fn a_looser_comparison_is_offered_and_never_applied() {
    for (answer, output, offer) in [
        ("YES", "Yes", Some("ignore_case=true")),
        ("0.3333333", "0.33333333333", Some("compare=float")),
        ("1e-9", "0", Some("compare=float")),
        ("2.5", "2.50005", Some("absolute_tolerance=1e-4")),
        ("2.5", "2.6", None),
        ("2000000", "2000001", None),
        ("YES", "no", None),
        ("7", "7.0", None),
        ("0.0005", "0.0001", None),
        ("0.5 2000000", "0.5000001 2000001", None),
        ("2 0.5", "2.0 0.50", Some("compare=float")),
        ("a A", "A A", None),
        ("aBc", "abc", None),
    ] {
        let run = with_answer(answer).judge(&format!("echo {output}"), "--json").exits(1);
        assert_eq!(run.json()["problems"][0]["would_pass_with"][0].as_str(), offer, "{output}");
    }
    with_answer("YES").judge("echo yes", "").exits(1).says("pass --ignore-case");

    let sandbox = with_answer("YES");
    sandbox.shell("mkdir samples && mv cases samples/a").succeeds();
    sandbox.run("test a -c 'echo yes'").exits(1).says("ojkit set a ignore_case=true");
}

#[test]
fn a_real_mistake_is_marked_before_one_that_a_setting_would_excuse() {
    for (answer, output, marked, offer) in [
        ("YES\n1\n5", "Yes\n1\n6", "line 3, token 1", Some("--ignore-case")),
        ("YES 5", "Yes 6", "line 1, token 2", Some("--ignore-case")),
        ("YES\nNO", "Yes\nYes", "line 2, token 1", Some("--ignore-case")),
        ("0.50\n0.7", "0.5\n0.9", "line 2, token 1", Some("--tolerance 1e-6")),
        ("0.50\n2000000\n1", "0.5\n2000001\n2", "line 1, token 1", None),
        ("5\nYES", "6\nYes", "line 1, token 1", None),
    ] {
        let (sandbox, command) = (with_answer(answer), format!("echo '{output}'"));
        let run = sandbox.judge(&command, "").exits(1).says(marked);
        match offer {
            Some(flag) => run.says("an earlier difference, in line 1, would pass").says(flag),
            None => run.never_says("would pass"),
        };
        let report = sandbox.judge(&command, "--json").json();
        assert!(report["problems"][0]["would_pass_with"][0].is_null(), "{output}");
    }
}

#[test]
fn nothing_is_offered_where_the_case_shows_that_the_difference_counts() {
    for (keys, input, answer, output) in [
        ("any_order = 1", "[4,5]", "[[4,5],[5,4]]", "[[4,5],[4,5]]"),
        ("compare = 'json'", "[4,5]", "[[4,5],[5,4]]", "[[5,4],[5,4]]"),
        ("", "word", "Word", "word"),
        ("absolute_tolerance = 1e-9", "", "0.5", "0.5000001"),
        ("function = 'f'", "", "0.5", "0.5005"),
    ] {
        let sandbox = with_answer(answer);
        sandbox.write("cases/1.in", input).write("cases/problem.toml", keys);
        sandbox.judge(&format!("echo '{output}'"), "").exits(1).never_says("would pass");
    }
}

#[test]
fn the_offer_for_a_case_with_its_own_comparison_reaches_that_case() {
    let sandbox = Sandbox::new();
    sandbox.write("samples/a/big1.in", "").write("samples/a/big1.out", "YES\n");
    sandbox.write("samples/a/problem.toml", "[cases.'big*']\ncompare = 'lines'");
    let run = sandbox.run("test a -c 'echo yes'").exits(1);
    let offer = run.stdout.lines().find_map(|line| line.split_once("allows that: ")).unwrap().1;
    sandbox.shell(offer).succeeds();
    sandbox.run("test a -c 'echo yes'").succeeds();
}

#[test]
fn any_valid_answer_is_shown_beside_the_samples() {
    let sandbox = with_answer("1 2 3\n");
    sandbox.write("cases/problem.toml", "compare = 'any'");
    sandbox.judge("echo 3 2 1", "").succeeds().says("1 RAN").says("3 2 1").says("1 2 3");
    sandbox.judge("exit 3", "").exits(1).says("RE");
}

#[test]
fn order_is_ignored_only_as_deep_as_asked() {
    let sandbox = with_answer("[[1,2],[3,4],[3,4]]");
    sandbox.write("cases/problem.toml", "any_order = 1");
    sandbox.judge("echo '[[3,4],[1,2],[3,4]]'", "").succeeds();
    sandbox.judge("echo '[[3,4],[2,1],[3,4]]'", "").exits(1).says("any_order=2");
    sandbox.judge("echo '[[3,4],[1,2]]'", "").exits(1).says("the output lacks `[3,4]`");
    sandbox.judge("echo '[[3,4],[1,2],[1,2]]'", "").exits(1).says("has an extra `[1,2]`");
}

#[test]
fn named_files_replace_the_streams() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/2.in", "5 5\n").write("cases/2.out", "10\n");
    sandbox.write("cases/problem.toml", "input_file = 'sum.in'\noutput_file = 'sum.out'");
    let right = "[ ! -e sum.out ] && read a b <sum.in && echo $((a + b)) >sum.out && echo noise";
    sandbox.write("right.sh", right).judge("sh right.sh", "--jobs 1").succeeds().says("2 AC");
    assert!(!sandbox.has("sum.out"));
    sandbox.judge("echo 3", "--case 1").exits(1).says("it wrote no sum.out");
    sandbox.judge("read a b", "--case 1").exits(1).says("the input is in sum.in");

    sandbox.write(
        "settings/ojkit/settings.toml",
        "[languages.sh]\nextensions = ['sh']\nrun = 'sh {source}'",
    );
    let run = sandbox.run("run --solution right.sh --samples cases --case 2").succeeds();
    assert_eq!(run.stdout, "noise\n10\n");
    sandbox.write("cases/problem.toml", "input_file = '../sum.in'");
    sandbox.judge("true", "").exits(2).says("line 1").says("with no folder");
}

#[test]
fn passing_cases_show_their_stderr_on_request() {
    let (sandbox, noisy) = (Sandbox::with_a_sum(), "echo 3; echo left over >&2");
    sandbox.judge(noisy, "").succeeds().says("wrote to stderr").never_says("left over");
    sandbox.judge(noisy, "--show").succeeds().says("left over");
}

#[test]
fn an_overflow_behind_a_wrong_answer_is_named() {
    let sandbox = with_answer("4000000000");
    sandbox.write("big.rs", "fn main() {\n    let n = std::hint::black_box(2_000_000_000i32);\n    println!(\"{}\", n + n);\n}\n");
    let test =
        |flags: &str| sandbox.run(&format!("test -s cases --solution big.rs {flags}")).exits(1);
    test("").says("WA").says("big.rs:3:").says("attempt to add with overflow");
    test("--json").never_says("overflow");
    test("--no-rerun").never_says("overflow");
    sandbox.write("settings/ojkit/settings.toml", "rerun = false");
    test("").never_says("overflow");
}

#[test]
fn a_problem_with_no_case_still_tells_what_is_missing() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/problem.toml", "interactive = true");
    sandbox.judge("true", "").exits(2).says("--interactor`");
    sandbox.write("a.rs", "fn main() { oops }");
    sandbox.run("test -s cases --solution a.rs").exits(2).says("does not compile");
    sandbox.write("cases/problem.toml", "").judge("true", "").exits(2).says("no cases in");
}
