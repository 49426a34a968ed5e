//! A problem's description: its commands, its reading code, and the largest inputs.

mod random;

use crate::support::*;

pub const LIST: &str = "N where 1 <= N <= 2e5\nA[N] where 1 <= A <= 1e9\n";
pub const TREE: &str = "N where 2 <= N <= 2e5\nN-1 times: u v where tree(N)\n";

/// A Rust file that needs no crate, with the input's numbers after the first in `a`.
pub fn program(body: &str) -> String {
    format!(
        "fn main() {{\n let text = std::io::read_to_string(std::io::stdin()).unwrap();\n let a: Vec<i32> = text.split_whitespace().skip(1).map(|w| w.parse().unwrap()).collect();\n {body}\n}}\n"
    )
}

pub const NARROW_SUM: &str = "println!(\"{}\", a.iter().sum::<i32>());";
pub const WIDE_SUM: &str = "println!(\"{}\", a.iter().map(|&x| x as i64).sum::<i64>());";

fn described(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("samples/p/format.txt", text).write("samples/p/problem.toml", "time_limit = 0.5");
    sandbox
}

#[test]
fn describe_shows_it_or_offers_an_example() {
    let sandbox = described(LIST);
    assert_eq!(sandbox.run("describe p --json").succeeds().json()["complete"], true);
    sandbox.write("samples/p/1.in", "1\n0\n");
    sandbox.run("describe p").succeeds().says("not complete").says("1.in:2: A[1] is 0");
    sandbox.write("samples/p/format.txt", "N\nA[M]");
    sandbox.run("describe p").exits(2).says("samples/p/format.txt:2: `M` is not read");

    sandbox.write("samples/q/1.in", "1\n");
    sandbox.run("describe q").succeeds().says("# A[N]").says("has no description");
    sandbox.run("describe q --new").succeeds();
    assert_eq!(sandbox.run("describe q --json").json()["complete"], false);
    sandbox.run("generate q").exits(2).says("ojkit describe q");
    // Each paragraph of the example is valid, given the sizes that it names.
    for paragraph in sandbox.read("samples/q/format.txt").split("#\n").skip(1) {
        let lines = paragraph.lines().map(|line| &line[2..]);
        let code =
            lines.filter(|line| line.contains(['=', '(', '{', '"']) || line.contains("times"));
        let sizes = if paragraph.contains("# N K") || paragraph.contains("# T ") {
            ""
        } else {
            "N M H W Q\n"
        };
        let text = sizes.to_string() + &String::from_iter(code.map(|line| format!("{line}\n")));
        described(&text).run("generate p").succeeds();
    }
}

#[test]
fn files_and_added_cases_are_checked() {
    let sandbox = described(LIST);
    sandbox.write("windows.txt", "\u{feff}2\r\n\r\n1 2").write("bad.txt", "2\n1 0\n");
    sandbox.run("validate p windows.txt").succeeds();
    sandbox
        .run("validate p windows.txt bad.txt")
        .exits(1)
        .says("bad.txt:2: A[2] is 0, which breaks `1 <= A <= 1e9`");
    sandbox.run("validate p nowhere.txt").exits(2).says("nowhere.txt");
    sandbox.pipe("1\n5\n", "add-case p").succeeds().never_says("warning");
    sandbox
        .pipe("1\n5 6\n", "add-case p")
        .succeeds()
        .says("warning: samples/p/2.in:2: expected the end");
    sandbox.run("validate p").exits(1).says("1 of 2 inputs valid");
}

#[test]
fn stress_needs_no_generator_and_checks_the_users_own() {
    let sandbox = described(LIST);
    sandbox
        .write("count.sh", "read n; echo $n")
        .write("kinds.sh", "read n; tr ' ' '\\n' | sort -u | wc -l");
    let stress = "stress p -c 'sh kinds.sh' -r 'sh count.sh' --seed 1 --shrink-time 3";
    sandbox.run(stress).exits(1).says("saved as");
    assert_eq!(sandbox.read("samples/p/stress-1.in"), "2\n1 1\n");

    sandbox.write("zero.sh", "echo 1; echo 0");
    sandbox
        .run(&format!("{stress} -g 'sh zero.sh'"))
        .exits(2)
        .says("the description refuses: line 2: A[1] is 0");

    let doubtful = described(&format!("{LIST}unchecked all differ"));
    doubtful
        .run("stress p -c false --shrink-time 0.1")
        .exits(2)
        .says("only a suspicion")
        .says("all differ");
    assert!(!doubtful.has("samples/p/stress-1.in"));
}

#[test]
fn a_reference_that_cannot_bear_huge_values_gets_small_ones() {
    let sandbox = described("X where 1 <= X <= 1e18");
    sandbox.write("brute.sh", "read x; [ $x -lt 1000 ] && echo $x");
    sandbox
        .run("stress p -c cat -r 'sh brute.sh' --seed 1 --count 50")
        .succeeds()
        .says("stay small");
}

#[test]
fn only_a_complete_description_accuses() {
    let sandbox = described("N where 1 <= N <= 1e6");
    let test = "test p --large -c 'sh p.sh'";
    sandbox.write("p.sh", "read n; [ $n -lt 1000000 ]");
    sandbox.run(test).exits(1).says("RE   highest").says("ojkit generate p --large --seed 1");
    let report = sandbox.run(&format!("{test} --json")).exits(1).json();
    let kept =
        report["problems"][0]["large"]["inputs"][0]["input_file"].as_str().unwrap().to_string();
    assert!(sandbox.read(&kept) == "1000000\n" && !kept.contains("samples"));

    sandbox.write("samples/p/format.txt", "N where 1 <= N <= 1e6\nunchecked N is prime");
    sandbox.run(test).succeeds().says("RE?").says("format.txt:2: unchecked: N is prime");
    sandbox.write("samples/p/format.txt", "N where 1 <= N <= 1e18\nA[N] where A = 0");
    sandbox.run(test).exits(2).says("format.txt:2: an input this large");

    sandbox.write("samples/p/format.txt", "# nothing").write("samples/p/1.in", "1\n");
    sandbox.run(test).exits(2).says("p has no description");
    sandbox
        .run("test p -c 'sh p.sh'")
        .succeeds()
        .says("only the cases ran, and p has no description");
}

#[test]
fn submit_refuses_what_fails_at_the_largest_and_reuses_a_result() {
    let sandbox = described(LIST);
    sandbox.write("samples/p/1.in", "2\n1 2\n").write("samples/p/1.out", "3\n");
    sandbox.write("p.rs", program(NARROW_SUM));
    sandbox.run("submit p").exits(1).says("panicked at p.rs:4").says("--no-large");
    sandbox.run("submit p --no-large").succeeds();

    let counts = "if a.len() > 9 { std::fs::write(format!(\"runs/{}\", std::process::id()), \"\").unwrap() }";
    sandbox.write("runs/.keep", "").write("p.rs", program(&format!("{counts} {WIDE_SUM}")));
    sandbox.run("test p --large").succeeds().says("7 large inputs ran");
    let runs = || std::fs::read_dir(sandbox.path("runs")).unwrap().count();
    let before = runs();
    sandbox.run("submit p").succeeds().says("7 inputs ran");
    assert_eq!(runs(), before);
    sandbox.write("samples/p/format.txt", LIST.replace("2e5", "99")).run("submit p").succeeds();
    assert!(runs() > before);
}

#[test]
fn a_file_that_is_deep_only_on_a_large_input_brings_its_stack() {
    let sandbox = described("N where 1 <= N <= 3e5");
    sandbox.write("samples/p/1.in", "2\n").write("samples/p/1.out", "2\n");
    let deep = "fn go(n: u32) -> u32 { let pad = std::hint::black_box([n; 32]); if n == 0 { 0 } else { go(n - 1) + 1 + std::hint::black_box(&pad)[3] - n } }";
    let main = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); println!(\"{}\", go(text.trim().parse().unwrap())) }";
    sandbox.write("p.rs", format!("{deep}\n{main}"));
    sandbox.run("submit p").succeeds().says("`highest` needs a stack of more than 8 MiB");
    sandbox.write("judges.toml", "[generic]\nstack_size = 8");
    sandbox.run("test p --large").exits(1).says("with a stack of 8 MiB");
}

#[test]
#[ignore = "builds with cargo"]
fn only_a_bin_that_nobody_edited_gets_the_reading_code() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new p").succeeds();
    sandbox
        .write("samples/p/format.txt", LIST)
        .run("describe p")
        .succeeds()
        .says("wrote the reading code");
    assert!(sandbox.read("src/bin/p.rs").contains("    input! { n: usize, a: [i64; n] }\n"));
    sandbox.write("samples/p/format.txt", repository_file("samples/bubble_shooter/format.txt"));
    sandbox.run("describe p").succeeds();
    assert!(sandbox.read("src/bin/p.rs").contains("Grid::<u8, MAX_H, MAX_W>"));
    sandbox.run("test p --large").succeeds().never_says("warning");

    let edited = sandbox.read("src/bin/p.rs") + "// mine\n";
    sandbox.write("src/bin/p.rs", &edited).write("samples/p/format.txt", TREE);
    sandbox.run("describe p").succeeds().never_says("wrote");
    assert_eq!(sandbox.read("src/bin/p.rs"), edited);
    sandbox.run("describe p --code").succeeds().says("uv: [(usize, usize); n - 1]");
}

#[test]
#[ignore = "builds with cargo"]
fn slow_steers_the_description_and_the_users_generator_wins() {
    let sandbox = Sandbox::building_checked().init();
    let pairs = "let mut seen = std::collections::HashMap::<i32, Vec<i32>>::new(); let mut sum = 0u64;
        for &x in &a { let same = seen.entry(x).or_default(); for y in same.iter() { sum ^= *std::hint::black_box(y) as u64 } same.push(x) }
        println!(\"{sum}\");";
    sandbox.write("samples/p/format.txt", LIST).write("src/bin/p.rs", program(pairs));
    sandbox.run("stress p --slow -t 0.3").exits(1).says("TLE").says("all lowest on line 2");

    sandbox.shell("rm samples/p/stress-1.in; ojkit new p --stress").succeeds();
    assert!(!sandbox.has("src/stress/p/generator.rs"));
    sandbox.write("src/stress/p/generator.py", "print(1); print(7)");
    if has_programs(&["python3"]) {
        sandbox
            .run("test p --large")
            .succeeds()
            .says("from its generator")
            .says("largest input has 4 bytes");
    }
}

#[test]
#[ignore = "builds with cargo"]
fn both_examples_pass_at_their_largest() {
    let mut command = std::process::Command::new(OJKIT);
    command.current_dir(REPOSITORY).args([
        "test",
        "--large",
        "--json",
        "bubble_pop",
        "bubble_shooter",
    ]);
    let report = Run::of(&mut command).succeeds().json();
    for problem in report["problems"].as_array().unwrap() {
        assert!(problem["large"]["inputs"].as_array().unwrap().len() >= 5, "{problem}");
    }
}
