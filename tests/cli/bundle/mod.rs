//! `ojkit bundle` and `ojkit submit` on solutions that use our library and proconio.

mod crates;
mod judges_crates;
mod proof;
pub mod rules;

use crate::support::*;

/// Bundles with the proof, and requires that shaking left all that is needed.
#[track_caller]
pub fn proved(sandbox: &Sandbox, arguments: &str) -> String {
    let run = sandbox.run(&format!("bundle {arguments}")).succeeds();
    assert!(run.stderr.contains("passed") && !run.stderr.contains("stays in"), "{}", run.stderr);
    assert!(
        !run.stdout.contains(sandbox.path("").to_str().unwrap()) && !run.stdout.contains(".cargo")
    );
    run.stdout
}

/// Makes `source` the problem `p`, with one case.
pub fn solve(sandbox: &Sandbox, source: &str, input: &str, answer: &str) {
    sandbox.write("src/bin/p.rs", source);
    sandbox.write("samples/p/1.in", input).write("samples/p/1.out", answer);
}

#[test]
#[ignore = "builds with cargo"]
fn a_plus_b_is_small_stable_and_starts_with_the_solution() {
    let sandbox = Sandbox::building().init();
    let bundle = proved(&sandbox, "a_plus_b");
    let imports = "Bytes, Chars, Usize1, debug, input, print, print_line, println";
    let written = sandbox.read("src/bin/a_plus_b.rs").replace(imports, "input, print, println");
    assert!(bundle.starts_with(&written) && !bundle.contains("proconio"), "{bundle}");
    assert!(bundle.len() < 16_384, "{}", bundle.len());
    for unwanted in [
        "Grid",
        "FixedVec",
        "trait Value",
        "STDIN_SOURCE",
        "dyn_kind",
        "///",
        "#[test]",
        "mod generate",
    ] {
        assert!(!bundle.contains(unwanted), "{unwanted}");
    }
    solve(&sandbox, "fn main() { proconio::input! { n: u8 } print!(\"{n}\") }", "1", "1");
    assert!(proved(&sandbox, "p").contains("Copyright 2019 statiolake"));
    assert_eq!(sandbox.run("bundle a_plus_b --no-verify").stdout, bundle);
    proved(&sandbox, "a_plus_b --judge domjudge");
    assert!(proved(&sandbox, "a_plus_b --minify").len() < bundle.len() * 9 / 10);
}

#[test]
#[ignore = "builds with cargo"]
fn the_function_form_is_called_from_a_separate_main() {
    let sandbox = Sandbox::building().init();
    sandbox.copy_problem("bubble_pop");
    let bundle = proved(&sandbox, "bubble_pop --judge codesignal");
    assert!(!bundle.contains("fn main"));
    let caller = "fn main() {
        let board = vec![vec![1, 2, 3], vec![6, 1, 2], vec![1, 2, 5]];
        print!(\"{:?}\", solution(board, vec![vec![1, 1], vec![1, 2]]));
    }";
    let run =
        sandbox.write("all.rs", bundle + caller).shell("rustc --edition 2021 all.rs && ./all");
    assert_eq!(run.succeeds().stdout, "[[0, 0, 0], [0, 0, 3], [6, 2, 5]]");
    sandbox.run("bundle a_plus_b --judge codesignal").exits(2).says("fn solution");
}

#[test]
#[ignore = "builds with cargo"]
fn proconio_works_as_people_use_it() {
    let source = r#"
        use proconio::marker::{Bytes, Chars, Isize1, Usize1};
        use proconio::{derive_readable, fastout, input, is_stdin_empty, read_value};

        #[derive_readable]
        #[derive(Debug)]
        struct Edge { to: Usize1, weight: f64 }

        #[fastout]
        fn main() {
            input! {
                n: usize, mut grid: [[i32; n]; n], (a, b): (Isize1, char),
                ragged: [[u8]; 2], rows: [Chars; 1], bytes: Bytes, edges: [Edge; 1],
            }
            grid[0][0] += read_value!(i32);
            print!("{grid:?} {a} {b} ");
            println!("{:?} {:?} {:?} {} {}", ragged, rows, bytes, edges[0].to, edges[0].weight);
            if is_stdin_empty() {
                return;
            }
            println!("more");
        }"#;
    let sandbox = Sandbox::building().init();
    let answer = "[[15]] -1 x [[7], []] [['a', 'b']] [65] 2 0.5";
    solve(&sandbox, source, "1 5 0 x 1 7 0 ab A 3 0.5 10", answer);
    assert!(proved(&sandbox, "p").contains("mod proconio"));
    proved(&sandbox, "p --minify");
    let for_atcoder = proved(&sandbox, "p --judge atcoder");
    assert!(!for_atcoder.contains("mod proconio") && for_atcoder.contains("#[fastout]"));
}

#[test]
#[ignore = "builds with cargo"]
fn modules_macros_and_literals_survive() {
    let source = r##"
        #![allow(dead_code)]
        #[macro_use]
        #[path = "../shared/tools.rs"]
        mod tools;
        use crate::tools::{deep::*, Double as _};
        use ojkit::{self as kit, FixedVec as List};

        #[cfg(test)]
        mod tests { fn only_in_tests() {} }

        fn main() {
            let list: List<u8, 2> = [1, 2].into_iter().collect();
            let literals = (r#"a "//" crate::b"#, c"é".count_bytes(), b'\'', '"', "x\
                y", "tab	\n    /* kept */", 1.0e0_f32, 1..2);
            let größe = twice!(list[1]).double() + DEPTH;
            kit::run(|_, out| writeln!(out, "{größe} {literals:?} {}", include_str!("../shared/word.txt")));
        }"##;
    let tools = "\u{feff}//! Helpers.\r\n#[path = \"inner/deep.rs\"]\r\npub mod deep;\r\n\
        macro_rules! twice { ($x:expr) => { $crate::tools::add($x, $x) } }\r\n\
        pub fn add(a: u8, b: u8) -> u8 { a + b }\r\n\
        pub trait Double { fn double(self) -> u8; }\r\n\
        impl Double for u8 { fn double(self) -> u8 { self * 2 } } // no last newline";
    let sandbox = Sandbox::building().init();
    sandbox.write("src/shared/tools.rs", tools).write("src/shared/word.txt", "\"quoted\"");
    sandbox.write("src/shared/inner/deep.rs", "pub const DEPTH: u8 = include!(\"one.rs\");");
    sandbox.write("src/shared/inner/one.rs", "0 + 1");
    let answer =
        r#"9 ("a \"//\" crate::b", 2, 39, '"', "xy", "tab\t\n    /* kept */", 1.0, 1..2) "quoted""#;
    solve(&sandbox, source, "", answer);
    sandbox.run("test p").succeeds();
    assert!(!proved(&sandbox, "p --judge kattis").contains("only_in_tests"));
    proved(&sandbox, "p --judge kattis --minify");
}

#[test]
#[ignore = "builds with cargo"]
fn a_bundle_that_fails_its_proof_is_not_written() {
    let sandbox = Sandbox::building().init();
    let refused = |cause: &str, flags: &str| {
        sandbox.write("out.rs", "earlier");
        sandbox
            .run(&format!("bundle p -o out.rs {flags}"))
            .exits(1)
            .says(cause)
            .says("--no-verify");
        assert_eq!(sandbox.read("out.rs"), "earlier");
        sandbox.run(&format!("bundle p -o out.rs --no-verify {flags}")).succeeds();
        assert!(sandbox.read("out.rs").contains("fn main"));
    };
    solve(&sandbox, "fn main() { println!(\"2\") }", "", "1");
    refused("WA", "");
    sandbox.write("judges.toml", "[tiny]\nsize_limit = 10");
    solve(&sandbox, "fn main() { println!(\"1\") }", "", "1");
    refused("limit", "--judge tiny");
    // Let chains need edition 2024, and the generic judge compiles as 2021.
    solve(&sandbox, "fn main() { if let 1 = 1 && true { println!(\"1\") } }", "", "1");
    refused("2024", "");
    proved(&sandbox, "p --judge atcoder");
    sandbox.run("bundle p --judge atcoder -o src/bin/p.rs").exits(2);
    sandbox.run("bundle p --judge atcodr").exits(2).says("`atcoder`");
}

#[test]
#[ignore = "builds with cargo"]
fn submit_hands_over_the_file_and_claims_nothing() {
    let sandbox = Sandbox::building().init();
    solve(&sandbox, "fn main() { println!(\"1\") }", "", "1");
    let url = "https://example.org/?a=$(id)&b";
    sandbox.write("samples/p/problem.toml", format!("url = '{url}'"));
    sandbox.run("submit p").succeeds().says(url).says("submit/p.rs").says("Paste the file");

    sandbox.write("tools/wl-copy", "#!/bin/sh\ncat >clipboard\n");
    sandbox.write("tools/browse", "#!/bin/sh\nprintf %s \"$1\" >page.new; mv page.new page\n");
    let script = "chmod +x tools/*; unset SSH_CONNECTION SSH_TTY SSH_CLIENT
        PATH=$PWD/tools:$PATH WAYLAND_DISPLAY=mock BROWSER=browse ojkit submit p";
    sandbox.shell(script).succeeds().says("Opening");
    wait_until("the page opens", || sandbox.has("page"));
    assert_eq!(sandbox.read("page"), url);
    assert_eq!(sandbox.read("clipboard"), proved(&sandbox, "p"));
}

#[test]
fn judges_are_listed_with_their_sources() {
    let sandbox = Sandbox::new();
    sandbox.run("judges").succeeds().says("generic").says("codesignal").says("no Rust");
    sandbox
        .run("judges atcoder")
        .succeeds()
        .says("proconio 0.5.0 (with derive)")
        .says("rand 0.9.2")
        .says("edition: 2024\n    source: second-hand")
        .says("(2026-12)");
    sandbox.run("judges domjudge").succeeds().says("edition: 2015");
}
