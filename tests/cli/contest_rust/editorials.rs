//! Solutions as an editorial would write them, with only their `use` and `main` lines changed.

use crate::support::*;

const GUESSING_GAME: &str = r#"read high secret <"$1"; echo $high
while read mark n; do
    [ $mark = '!' ] && exit $((n != secret))
    [ $secret -gt $n ] && echo '>' || echo '<'
done; exit 1"#;

/// The name, an input and its answer.
const PROBLEMS: [(&str, &str, &str); 10] = [
    ("many_tests", "2\n3\n5 -1 +2\n1\n-9223372036854775808", "-1 2 5\n-9223372036854775808\n"),
    ("early_exit", "3\n4 4 5\n", "trying 4\ntrying 4\nYes\n"),
    ("lines_with_spaces", "2\nto be or\nnot\n", "Case #1: or be to\nCase #2: not\n"),
    ("lines_through_std", "to be or\nnot\n", "3\n1\n"),
    ("to_the_end", "1 3\n-100000000000000000000 1\n", "2\n100000000000000000001\n"),
    ("deep_search", "1000000\n", "1000000\n"),
    ("dialogue", "1000 618\n", ""),
    ("grid_walk", "3 3\n3 1\n...\n.#.\n.#.\n", "6\n"),
    ("large_array", "100\n", "25 0.250\n"),
    ("own_thread", "2\n1 2 0.5\n2 3 4\nend\n", "2 edges\n2 1 0.5\n3 2 4.0\nend\n"),
];

fn workspace() -> Sandbox {
    let sandbox = Sandbox::building().init();
    for (name, input, answer) in PROBLEMS {
        let source = repository_file(&format!("tests/cli/contest_rust/programs/{name}.rs"));
        sandbox.write(&format!("src/bin/{name}.rs"), source);
        sandbox.write(&format!("samples/{name}/1.in"), input);
        sandbox.write(&format!("samples/{name}/1.out"), answer);
    }
    let settings = "[interactor]\nconvention = 'testlib'\ncommand = 'sh game.sh'";
    sandbox.write("samples/dialogue/game.sh", GUESSING_GAME);
    sandbox.write("samples/dialogue/problem.toml", settings);
    sandbox
}

#[test]
#[ignore = "builds with cargo"]
fn they_pass_with_no_warning_and_so_do_their_bundles() {
    let sandbox = workspace();
    let names = PROBLEMS.map(|(name, _, _)| name);
    sandbox.run(&format!("test -t 30 {}", names.join(" "))).succeeds().never_says("warning");
    for name in ["early_exit", "dialogue", "own_thread", "lines_with_spaces"] {
        sandbox.run(&format!("bundle {name} --judge codeforces -o {name}.rs")).succeeds();
    }
}

#[test]
#[ignore = "builds with cargo"]
fn the_template_builds_with_no_warning_and_its_bundle_recurses_from_a_plain_shell() {
    let sandbox = Sandbox::building().init();
    assert!(sandbox.read("Cargo.toml").contains("edition = \"2024\""));
    sandbox.run("new deep").succeeds();
    let descend = "
        #[cfg(not(ONLINE_JUDGE))]
        fn descend(n: usize) -> usize { if n == 0 { 0 } else { descend(n - 1) + 1 } }";
    sandbox.write("src/bin/deep.rs", sandbox.read("src/bin/deep.rs") + descend);
    sandbox.edit("src/bin/deep.rs", "println!(\"{}\", n)", "println!(\"{}\", descend(n))");
    sandbox.shell("cargo build --release").succeeds().never_says("warning");
    sandbox.run("bundle deep --no-verify -o deep.rs").succeeds();
    let script = "rustc --edition 2018 deep.rs; ulimit -s 8192; echo 1000000 | ./deep";
    assert_eq!(sandbox.shell(script).succeeds().stdout, "1000000\n");
}
