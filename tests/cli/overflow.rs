//! Arithmetic that wraps fails its case, even where the answer comes out right.

use crate::support::*;

/// Line 3 wraps on a large input, inside std's `sum`, and the answer is `YES` all the same.
const SUM: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let total: i32 = text.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum();
    println!(\"{}\", if total != 0 { \"YES\" } else { \"NO\" });
}";
const LARGE: &str = "2000000000 2000000000";

fn loose(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.rs", source).write("samples/a/1.in", "1 2").write("samples/a/1.out", "YES");
    sandbox
}

#[test]
fn a_case_with_no_answer_fails_with_the_line_until_its_cause_is_gone() {
    let sandbox = loose(SUM);
    sandbox.run("submit a").succeeds();
    sandbox.write("samples/a/2.in", LARGE);
    sandbox.run("test a").exits(1).says("it panicked at a.rs:3:").says("1 AC, 1 RE");
    let report = sandbox.run("test a --json --no-rerun").exits(1);
    assert_eq!(report.each("verdict"), ["AC", "RE"]);
    assert!(report.each("message")[1].as_str().unwrap().contains("add with overflow"));
    sandbox.run("submit a").exits(1).says("overflows on `2`").says("a.rs:3:");
    sandbox.shell("! find \"$XDG_CACHE_HOME\" -path '*/submit/a.rs' | grep .").succeeds();
    sandbox.run("bundle a --no-verify").succeeds();

    sandbox.write("a.rs", SUM.replace("i32", "i64")).run("test a").succeeds();
}

#[test]
fn one_setting_lets_a_solution_wrap() {
    let sandbox = loose(SUM);
    sandbox.write("samples/a/2.in", LARGE).run("set a allow_overflow=true").succeeds();
    sandbox.run("test a").succeeds();
    sandbox.run("bundle a").succeeds();
}

#[test]
fn the_check_finds_it_in_a_thread_behind_a_hook_and_after_much_stderr() {
    let product = "let _ = std::hint::black_box(100_000i32) * 100_000;";
    for (body, words) in [
        (format!("let _ = std::thread::spawn(|| {{ {product} }}).join();"), "at a.rs:2:"),
        (format!("std::panic::set_hook(Box::new(|_| {{}})); {product}"), "hook hides where"),
        (
            "eprint!(\"{:9999}\", 0); let _ = std::hint::black_box(9i32).pow(20);".into(),
            "at a.rs:2:",
        ),
    ] {
        let sandbox = loose(&format!("fn main() {{\n{body}\nprint!(\"YES\") }}"));
        sandbox.run("test a").exits(1).says(words);
    }
}

#[test]
fn code_for_debugging_is_no_part_of_the_check() {
    let sandbox = loose("fn main() { debug_assert!(false); print!(\"YES\") }");
    sandbox.run("test a").succeeds();
}

#[test]
fn an_edit_that_only_the_checked_build_shows_is_a_change() {
    let wraps = "fn main() { let n = std::hint::black_box(99_999i32); print!(\"{}\", [\"YES\"][(PRODUCT == 0) as usize]) }";
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[package]\nname = 'p'\nedition = '2021'\n[workspace]");
    sandbox.write("samples/a/1.in", "").write("samples/a/1.out", "YES");
    sandbox.write("src/bin/a.rs", wraps.replace("PRODUCT", "n.wrapping_mul(n)"));
    sandbox.run("test").succeeds();
    sandbox.run("test --changed").succeeds().says("unchanged");
    sandbox.edit("src/bin/a.rs", "n.wrapping_mul(n)", "(n * n          )");
    sandbox.run("test --changed").exits(1).says("src/bin/a.rs:1:");
}

#[test]
fn stress_finds_it_though_the_reference_agrees() {
    let sandbox = loose(SUM);
    let flags = format!("--generator 'sh -c \"echo {LARGE} $0\"' --count 3 --shrink-time 0");
    let found = sandbox.run(&format!("stress a {flags} --reference 'echo YES'"));
    found.exits(1).says("a.rs:3:").says("overflow");
    sandbox.run("test a").exits(1).says("a/stress-1");

    sandbox.write("brute.rs", SUM).write("a.rs", SUM.replace("i32", "i64"));
    let blamed = sandbox.run(&format!("stress a {flags} --reference brute.rs"));
    blamed.exits(2).says("the reference failed").says("overflow");
}
