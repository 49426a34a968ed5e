//! Cases under other names than the usual, and limits in other units.

use crate::support::*;

#[test]
fn an_added_txt_is_seen_through() {
    let sandbox = Sandbox::new();
    for (input, answer) in [("1.in.txt", "1.out.txt"), ("2.in", "2.ans.TXT"), ("3.IN.txt", "3.out")]
    {
        sandbox
            .write(&format!("samples/a/{input}"), "7")
            .write(&format!("samples/a/{answer}"), "8");
    }
    assert_eq!(sandbox.run("test a -c cat --json").exits(1).each("verdict"), ["WA"; 3]);
    assert_eq!(sandbox.run("test a -c cat --json --case 1.in.txt").each("name"), ["1"]);
    sandbox.pipe("5", "add-case a").succeeds().says("4.in");
}

#[test]
fn a_pair_under_other_names_is_refused() {
    for (input, answer) in [
        ("input2.txt", "output2.txt"),
        ("in2.txt", "ans2.txt"),
        ("in/2.txt", "out/2.txt"),
        ("in/2.in", "out/2.out"),
        ("02", "02.a"),
        ("2.input", "2.output"),
        ("2.in", "2.expected"),
        ("2.in", "2.out.rtf"),
        ("2.in", "02.out"),
        ("2.inn", "2.out"),
        ("Big.in", "big .out"),
    ] {
        let sandbox = Sandbox::with_a_sum();
        sandbox.write(&format!("cases/{input}"), "2 2").write(&format!("cases/{answer}"), "4");
        sandbox.judge("echo 3", "").exits(2).says(input).says(answer);
    }
}

#[test]
fn a_lone_file_is_named_if_it_looks_like_part_of_a_case() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("cases/2.in", "");
    for other in ["notes.txt", "1.png", "2.in.bak", "input.h", "dialogue-1.txt", "submissions/x/in"]
    {
        sandbox.write(&format!("cases/{other}"), "");
    }
    sandbox.judge("echo 3", "").succeeds().never_says("warning");
    for name in ["2.otu", "5.out", "input6.txt", "0007.txt", "1.expected", "8.in.gz"] {
        sandbox.write(&format!("cases/{name}"), "").judge("echo 3", "").succeeds().says(name);
    }
}

#[test]
fn a_limit_in_the_wrong_unit_is_refused_wherever_it_is_written() {
    let sandbox = Sandbox::new();
    sandbox.write("samples/a/1.in", "");
    for (key, value) in [
        ("time_limit", 500),
        ("checker_time_limit", 2000),
        ("memory_limit", 262144),
        ("output_limit", 65536),
    ] {
        sandbox.write("samples/a/problem.toml", format!("{key} = {value}"));
        sandbox.run("test a -c cat").exits(2).says(key).says("write the unit");
        sandbox.write("samples/a/problem.toml", "");
        sandbox.run(&format!("set a {key}={value}")).exits(2).says("write the unit");
    }
    for flag in ["-t 2000", "-m 262144", "--output-limit 65536"] {
        sandbox.run(&format!("test a -c cat {flag}")).exits(2).says("write the unit");
    }
    sandbox.run("set a time_limit=2500ms memory_limit=262144KB").succeeds();
    sandbox.run("test a -c cat").succeeds().says("(2.5 s, 256 MiB)");
    sandbox.run("test a -c cat -t 600s -m 16GiB").succeeds().says("(600 s, 16384 MiB)");
}
