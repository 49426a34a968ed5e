//! The one test that fails, where only our library's reader can tell how the input is laid out.

use crate::support::*;

/// `body` runs for each test, with `seen` kept between them.
pub fn for_each_test(body: &str) -> String {
    format!(
        "#![allow(unused)]
use ojkit::prelude::{{debug, input, println}};
fn main() {{ ojkit::main(solve) }}
fn solve() {{
    input! {{ t: usize }}
    let mut seen = [false; 1000];
    for _ in 0..t {{ {body} }}
}}\n"
    )
}

/// Forty tests of `2` and `TEST 5`, but the 31st has `999 5`.
pub fn write_forty(sandbox: &Sandbox, problem: &str, answer_of: impl Fn(u32) -> String) {
    let (mut input, mut answer) = ("40\n".to_string(), String::new());
    for test in 1..=40 {
        let value = if test == 31 { 999 } else { test };
        input += &format!("2\n{value} 5\n");
        answer += &format!("{}\n", answer_of(value));
    }
    sandbox.write(&format!("samples/{problem}/1.in"), input);
    sandbox.write(&format!("samples/{problem}/1.out"), answer);
}

#[track_caller]
fn assert_saves(sandbox: &Sandbox, body: &str, heading: &str, input: &str, answer: &str) -> Run {
    sandbox.write("src/bin/a.rs", for_each_test(body));
    let run = sandbox.run("test a --isolate").exits(1).says(heading);
    let saved = ["in", "out"].map(|end| sandbox.read(&format!("samples/a/isolated-1.{end}")));
    assert_eq!(saved, [input, answer]);
    sandbox.shell("rm samples/a/isolated-1.*").succeeds();
    run
}

#[test]
#[ignore = "builds with cargo"]
fn the_reader_tells_where_a_test_ends_however_the_solution_fails() {
    let sandbox = Sandbox::building_checked().init();
    write_forty(&sandbox, "a", |value| (value + 5).to_string());
    let (heading, input) = ("a/1, test 31 of 40\n", "1\n2\n999 5\n");
    let wrong =
        "input! { n: usize, a: [u32; n] } debug!(a); println!(\"{}\", (a[0] + a[1]) % 1000);";
    assert_saves(&sandbox, wrong, heading, input, "1004\n").says("[999, 5]").never_says("[40, 5]");
    sandbox.run("test a").exits(1).says(heading).says("--isolate saves").never_says("input: ");
    assert!(!sandbox.has("samples/a/isolated-1.in"));
    sandbox.run("bundle a --no-verify").succeeds().never_says("OJKIT_TRACE");

    let panics =
        "input! { n: usize, a: [usize; n] } seen[a[0] + 1] = true; println!(\"{}\", a[0] + 5);";
    assert_saves(&sandbox, panics, heading, input, "1004\n").says("out of bounds");
    let wraps = "input! { n: usize, a: [u16; n] } println!(\"{}\", a[0] * 100 / 100 + 5);";
    assert_saves(&sandbox, wraps, heading, input, "1004\n").says("with overflow");
    let wraps_unseen = "input! { n: usize, a: [u16; n] } println!(\"{}\", a[0] + 65000 - 64995);";
    assert_saves(&sandbox, wraps_unseen, heading, input, "1004\n").says("with overflow");

    sandbox.write("samples/a/1.in", "3\r\n\r\n1\r\n4\r\n\r\n2\r\n1000\r\n7\r\n\r\n1\r\n5");
    sandbox.write("samples/a/1.out", "4\n1000\n7\n5\n");
    let queries =
        "input! { n: usize } for _ in 0..n { input! { x: usize } println!(\"{}\", x % 1000) }";
    assert_saves(&sandbox, queries, "test 2 of 3\n", "1\n2\n1000\n7\n", "1000\n7\n");
    let panics_midway = queries.replace("println", "seen[x] = true; println");
    let (input, answer) = ("2\n2\n1000\n7\n\n1\n5\n", "1000\n7\n5\n");
    assert_saves(&sandbox, &panics_midway, "its end is not known", input, answer);
}

#[test]
#[ignore = "builds with cargo"]
fn an_array_that_is_not_cleared_gives_a_case_of_two_tests() {
    let sandbox = Sandbox::building_checked().init();
    sandbox.write("samples/a/1.in", "5\n2\n1 2\n2\n3 3\n1\n4\n1\n5\n2\n6 3\n");
    sandbox.write("samples/a/1.out", "2\n1\n1\n1\n2\n");
    let counts_distinct = "input! { n: usize, a: [usize; n] } let mut count = 0;
        for x in a { count += !seen[x] as u32; seen[x] = true; } println!(\"{count}\");";
    let (input, answer) = ("2\n2\n3 3\n2\n6 3\n", "1\n2\n");
    assert_saves(&sandbox, counts_distinct, "test 5 of 5, after test 2", input, answer)
        .says("state is carried over from an earlier test");

    sandbox.write("samples/a/1.in", input).write("samples/a/1.out", answer);
    sandbox.run("test a --isolate").exits(1).says("carried over").says("nothing was saved");
}

#[test]
#[ignore = "builds with cargo"]
fn rows_that_are_no_tests_show_what_was_read_last() {
    let sandbox = Sandbox::building_checked().init();
    sandbox.write("samples/a/1.in", "4\n1\n2\n1\n3\n").write("samples/a/1.out", "1\n2\n2\n3\n");
    let body = "input! { x: usize } seen[x % 3 + x / 3] = true;
        println!(\"{}\", seen.iter().filter(|it| **it).count());";
    sandbox.write("src/bin/a.rs", for_each_test(body));
    let run = sandbox.run("test a --isolate").exits(1).says("cannot split a/1");
    run.says("input read just before it printed line 4").says("5 | 3\n").says("expected\n");

    let reads_all = "use ojkit::prelude::input;
        fn main() { ojkit::main(|| { input! { n: usize, a: [usize; n] } assert!(a[n] > 0) }) }";
    sandbox.write("src/bin/a.rs", reads_all).run("test a --isolate").exits(1).says("cannot split");
    sandbox
        .write("samples/a/format.txt", "N\nN times: a")
        .run("test a --isolate")
        .says("cannot split");
    assert!(!sandbox.has("samples/a/isolated-1.in"));
    sandbox.write("src/bin/a.rs", for_each_test("input! { x: usize } seen[x] = true;"));
    sandbox.write("samples/a/1.in", "4\n1000\n2\n1\n3\n");
    sandbox.shell("rm samples/a/format.txt; ojkit test a").exits(1).says("test 1 of 4");
}

#[test]
fn any_program_is_split_by_a_description_and_saved_once() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/1.in", "1 2\n3 4\n5 6\n").write("cases/1.out", "3\n7\n11\n");
    let command = "awk '{ print ($1 + $2) % 10 }'";
    sandbox.judge(command, "--isolate").exits(1).says("no description that fits");
    sandbox.write("cases/format.txt", "until eof: a b where 1 <= a, b <= 9");
    sandbox.judge(command, "--no-rerun").exits(1).never_says("test 3 of 3");
    sandbox.judge(command, "--isolate").exits(1).says("test 3 of 3").says("it is saved as");
    assert_eq!(
        ["in", "out"].map(|it| sandbox.read(&format!("cases/isolated-1.{it}"))),
        ["5 6\n", "11\n"]
    );
    sandbox.judge(command, "--isolate").exits(1).says("it is already saved as");
    assert_eq!(sandbox.judge(command, "--json").each("name"), ["isolated-1", "1"]);

    let hangs = "awk '$1 == 3 { while (1) {} } { print $1 + $2 }'";
    sandbox.judge(hangs, "--isolate -t 0.2").exits(1).says("test 2 of 3");
    assert_eq!(sandbox.read("cases/isolated-2.out"), "7\n");
}
