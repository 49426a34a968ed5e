//! `ojkit live`, driven through a pseudo-terminal.

mod causes;
mod screen;
mod sending;

use crate::support::*;
use screen::{Screen, post_contest};
use std::fs::File;
use std::process::Command;

const ROUND: [&str; 6] = [
    "A. Twice as Much",
    "B. Two Walks",
    "C. Missing Tickets",
    "D1. Pairs (Easy Version)",
    "D2. Pairs (Hard Version)",
    "E. Tree Prices",
];

/// The terminal is the clipboard.
fn live(sandbox: &Sandbox) -> Command {
    let mut command = sandbox.command("live --port 0");
    command.env("SSH_TTY", "none");
    command
}

/// Solutions are shell scripts here, which need no building.
fn with_scripts(settings: &str) -> Sandbox {
    let language = "[languages.sh]\nextensions = ['sh']\ncompiler = 'sh'\nrun = 'sh {source}'\n";
    let sandbox = Sandbox::new();
    sandbox.write("settings/ojkit/settings.toml", format!("{settings}\n{language}"));
    sandbox.write("samples/yes/1.in", "1\n").write("samples/yes/1.out", "YES\n");
    sandbox
}

#[test]
#[ignore = "builds with cargo"]
fn a_round_needs_no_typed_name() {
    let sandbox = Sandbox::building().init();
    let opener = "editor = \"sh -c 'echo $0 >>opened'\"\nrerun = false\n";
    sandbox.write("settings/ojkit/settings.toml", opener);
    let screen = Screen::start(live(&sandbox));
    screen.post_contest(&ROUND).shows("cf2051_e").shows("> A cf2051_a");
    wait_until("the editor has opened it", || sandbox.has("opened"));
    insta::assert_snapshot!("arrived", screen.at_rest());
    assert!(sandbox.read("opened").ends_with("src/bin/cf2051_a.rs\n"));

    let solution = "fn main() { proconio::input! { n: u32 } println!(\"{}\", n * n); }";
    sandbox.write("src/bin/cf2051_b.rs", solution);
    insta::assert_snapshot!("wrong", screen.shows("> B cf2051_b WA 1/2").at_rest());
    assert!(sandbox.read("samples/cf2051_b/problem.toml").contains("unsolved = true"));

    sandbox.write("src/bin/cf2051_b.rs", replace_once(solution, "n * n", "n * m"));
    screen.shows("cf2051_b CE").shows("error[E0425]");
    sandbox.write("draft", replace_once(solution, "n * n", "n * 2"));
    std::fs::rename(sandbox.path("draft"), sandbox.path("src/bin/cf2051_b.rs")).unwrap();
    insta::assert_snapshot!("right", screen.shows("cf2051_b AC 2/2").at_rest());
    assert!(!sandbox.read("samples/cf2051_b/problem.toml").contains("unsolved"));

    screen.press("s").shows("copied").shows("passed 2 samples");
    let proved = sandbox.target_folder().join("ojkit/submit/cf2051_b.rs");
    assert!(std::fs::read_to_string(&proved).unwrap().contains("n * 2"));

    screen.press("t").shows("Added src/stress/cf2051_b/generator.rs").press("q");
    screen.exits(0);
    sandbox.run("t b").succeeds().says("cf2051_b").says("2 AC");
}

#[test]
#[ignore = "builds with cargo"]
fn sending_takes_a_confirming_key() {
    let sandbox = Sandbox::building().init();
    let sender = "[send.commands]\ndefault = \"sh -c 'cat $0 >>sent'\"\n";
    sandbox.write("settings/ojkit/settings.toml", sender);
    sandbox.write("src/bin/a_plus_b.rs", "fn main() { println!(\"3\") }");
    let screen = Screen::start(live(&sandbox));
    screen.press("s").shows("Send a_plus_b with").press("n").shows("Nothing was sent");
    assert!(!sandbox.has("sent"));
    screen.press("s").shows("Send a_plus_b with").press("y").shows("on the judge: Your command");
    assert_eq!(sandbox.read("sent").matches("fn main").count(), 1);
}

#[test]
#[ignore = "builds with cargo"]
fn a_wrong_answer_is_run_again_with_overflow_checks() {
    let sandbox = Sandbox::building_checked().init();
    let screen = Screen::start(live(&sandbox));
    let wraps = "fn main() { proconio::input! { a: u8, b: u8 }\nprintln!(\"{}\", a - b) }";
    sandbox.write("src/bin/a_plus_b.rs", wraps);
    screen.resize(80, 40).shows("a_plus_b WA").shows("panicked at src/bin/a_plus_b.rs:2");
}

#[test]
fn an_overflow_fails_the_row_and_the_proof_and_one_more_key_overrules_that() {
    let sandbox = with_scripts("");
    let screen = Screen::start(live(&sandbox));
    let wraps =
        "fn main() { let n = std::hint::black_box(99_999i32);\nif n * n != 0 { print!(\"YES\") } }";
    sandbox.write("yes.rs", wraps);
    screen.shows("yes RE 0/1").shows("panicked at yes.rs:2").shows("1 case: 1 RE");
    screen.press("s").shows("not proved").shows("! hands it in");
    screen.press("!").shows("copied, with no proof");
}

#[test]
fn nothing_is_shown_for_code_or_cases_that_have_changed() {
    let sandbox = with_scripts("");
    sandbox.write("samples/no/1.in", "").write("samples/no/1.out", "NO").write("no.sh", "");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("no.sh", "echo NO");
    screen.shows("no AC");
    sandbox.write("yes.rs", "fn main() { print!(\"YES\") }");
    screen.shows("yes AC").press("s").shows("copied");
    sandbox.write("samples/no/2.in", "").write("samples/no/2.out", "MAYBE");
    screen.shows("no - changed").shows("copied");
    sandbox.write("yes.rs", "fn main() { println!(\"YES\") }");
    screen.until("`copied` is gone", |text| !text.contains("copied")).shows("yes AC");
    screen.press("1").shows("> no WA 1/2").at_rest();
    sandbox.write("shared.rs", "");
    screen.shows("yes - changed");
}

#[test]
fn the_judges_rust_is_offered_once() {
    let sandbox = with_scripts("");
    let rustup = format!("#!/bin/sh\necho \"$@\" >>{:?}\n", sandbox.path("asked"));
    sandbox.write("tools/rustup", rustup).shell("chmod +x tools/rustup").succeeds();
    sandbox.write("yes.rs", "fn main() { print!(\"YES\") }");
    let mut command = live(&sandbox);
    let path = format!("{}:{}", sandbox.path("tools").display(), std::env::var("PATH").unwrap());
    command.env("PATH", path);
    let screen = Screen::start(command);
    screen.press("s").shows("`i` installs the judge's Rust 1.70");
    screen.press("r").shows("yes AC").press("s").shows("newer syntax");
    assert!(
        !screen.at_rest().contains("`i` installs") && !sandbox.read("asked").contains("install")
    );
    screen.press("i").shows("Rust 1.70 is installed");
    assert!(sandbox.read("asked").contains("toolchain install 1.70 --profile minimal"));
}

#[test]
fn a_near_miss_is_one_key_from_passing_and_cases_are_added_on_the_screen() {
    let sandbox = with_scripts("");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("yes.sh", "echo Yes; echo trace >&2");
    screen.shows("yes WA").shows("f sets ignore_case=true");
    assert!(!sandbox.has("samples/yes/problem.toml"));
    screen.press("f").shows("yes AC 1/1");
    assert!(sandbox.read("samples/yes/problem.toml").contains("ignore_case = true"));
    screen.press("d").shows("(20 s,").shows("trace");

    screen
        .press("a")
        .shows("input")
        .press("\x1b[200~2 q\r3\x1b[201~\tNOO\x7f\t")
        .shows("yes WA 1/2");
    assert_eq!(
        ["in", "out"].map(|end| sandbox.read(&format!("samples/yes/2.{end}"))),
        ["2 q\n3\n", "NO\n"]
    );
    sandbox.write("samples/yes/2.out", "yes\n");
    screen.shows("yes AC 2/2");
    screen.press(":compare=an\r").shows("did you mean `any`").press("y\r").shows("yes RAN 2/2");
    screen.press("\x03");
    screen.exits(130);
}

#[test]
#[ignore = "slow"]
fn a_stress_test_leaves_its_case_and_its_report() {
    let sandbox = with_scripts("");
    sandbox.write("yes.sh", "read n; if [ $n = 1 ]; then echo YES; else echo NO; fi");
    sandbox.write("src/stress/yes/generator.sh", "echo 7");
    sandbox.write("src/stress/yes/reference.sh", "echo YES");
    let screen = Screen::start(live(&sandbox));
    screen.press("r").shows("yes AC").press("t").shows("yes WA under stress");
    assert!(screen.at_rest().contains("WA on input 1"));
    assert_eq!(sandbox.read("samples/yes/stress-1.in"), "7\n");
    screen.press("r").shows("yes WA 1/2");
}

#[test]
fn a_save_cancels_the_run_in_progress() {
    let sandbox = with_scripts("");
    sandbox.write("samples/yes/problem.toml", "time_limit = 100");
    let screen = Screen::start(live(&sandbox));
    let pid_file = sandbox.path("settings/pid");
    let hang = || {
        let _ = std::fs::remove_file(&pid_file);
        sandbox.write("yes.sh", format!("echo $$ >'{}'; exec sleep 150", pid_file.display()));
        let pid = || std::fs::read_to_string(&pid_file).unwrap_or_default();
        wait_until("it runs", || pid().ends_with('\n'));
        pid().trim().to_string()
    };
    let first = hang();
    sandbox.write("yes.sh", "echo YES");
    screen.shows("yes AC");
    let second = hang();
    screen.press("\x1b").shows("stopped");
    let third = hang();
    assert!(signal("-TERM", &screen.process.id().to_string()));
    screen.exits(130);
    wait_until("all are gone", || [&first, &second, &third].iter().all(|pid| !signal("-0", pid)));
}

#[test]
fn the_screen_scrolls_and_survives_any_size() {
    let sandbox = with_scripts("");
    for case in 2..=40 {
        let answer = if case == 30 { "NO" } else { "YES" };
        sandbox.write(&format!("samples/yes/{case}.in"), "\x1b[2J漢\n");
        sandbox.write(&format!("samples/yes/{case}.out"), answer);
    }
    let screen = Screen::start(live(&sandbox));
    screen.post_contest(&ROUND).shows("cf2051_e");
    insta::assert_snapshot!("help", screen.press("?").shows("? close").at_rest());
    screen.press("?D").shows("> D1").press("D").shows("> D2").press("\x1b[A\x1b[A").shows("> C");

    sandbox.write("yes.sh", "echo YES");
    screen.shows("> yes WA 39/40").shows("WA 30").shows("\\x1b[2J漢");
    screen.press("\x1b[H").shows("yes (2 s,").press("\x1b[F").shows("40 cases");
    for (columns, rows) in [(2, 2), (7, 3), (200, 5), (12, 60)] {
        screen.resize(columns, rows).press("a\x03jk");
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    screen.resize(100, 80).shows("yes (2 s,").shows("40 cases").press("q");
    screen.exits(0);
}

#[test]
fn an_editor_in_the_terminal_gets_it_and_gives_it_back() {
    let sandbox = with_scripts("editor = './vim'");
    sandbox.write("yes.sh", "").write("vim", "#!/bin/sh\necho editing; read line; echo $line >$1");
    sandbox.shell("chmod +x vim").succeeds();
    let screen = Screen::start(live(&sandbox));
    screen.press("e").shows("editing").press("echo YES\r").shows("yes AC").press("q");
    screen.exits(0);
}

#[test]
fn off_a_terminal_it_prints_plain_lines() {
    let sandbox = with_scripts("");
    let log = File::create(sandbox.path("settings/log")).unwrap();
    let mut process = live(&sandbox).stdout(log).spawn().unwrap();
    let prints = |text: &str| wait_until(text, || sandbox.read("settings/log").contains(text));
    prints("Ctrl-C stops");
    let greeting = sandbox.read("settings/log");
    post_contest(greeting.split([' ', ';']).nth(2).unwrap(), &ROUND[..2]);
    prints("cf2051_b: 2 cases");
    sandbox.write("cf2051_a.sh", "read n; echo $((n + 2))");
    prints("2 cases: 1 AC, 1 WA");
    assert_ends_on_ctrl_c(&mut process);
    assert!(!sandbox.read("settings/log").contains('\x1b'));
    sandbox.run("test a").exits(1).says("cf2051_a");
}

#[test]
fn libraries_are_folded_where_the_file_would_be_too_large() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.shell("mkdir samples; mv cases samples/p").succeeds();
    sandbox.write("p.rs", "mod part;\nfn main() { part::go() }");
    sandbox.write(
        "part.rs",
        format!("pub fn go() {{\n{}print!(\"3\") }}", "// Padding.\n".repeat(50)),
    );
    sandbox.write("judges.toml", "[generic]\nsize_limit = 300");
    let screen = Screen::start(live(&sandbox));
    screen.press("s").shows("copied").shows("the libraries are folded").shows("passed 1 sample");
    sandbox.write("judges.toml", "[generic]\nsize_limit = 30");
    screen.shows("1 case: 1 AC").press("s").shows("not proved").shows("over the size limit");
}

#[test]
#[ignore = "slow"]
fn the_largest_inputs_run_unasked_once_the_samples_pass() {
    use crate::constraints::{LIST, NARROW_SUM, TREE, WIDE_SUM, program};
    let sandbox = Sandbox::new();
    for (name, description, input, answer) in
        [("sum", LIST, "2\n1 2\n", "3"), ("tree", TREE, "2\n1 2\n", "1")]
    {
        let write =
            |file: &str, text: &str| _ = sandbox.write(&format!("samples/{name}/{file}"), text);
        write("format.txt", description);
        write("problem.toml", "time_limit = 0.5");
        write("1.in", input);
        write("1.out", answer);
    }
    let screen = Screen::start(live(&sandbox));
    screen.resize(120, 30).shows("sum all bounds");
    sandbox.write("sum.rs", program(NARROW_SUM));
    screen
        .shows("sum RE when large")
        .shows("panicked at sum.rs:4")
        .shows("attempt to add with overflow");
    screen.press("s").shows("not proved").shows("! hands it in").press("!").shows("copied");

    let all_pairs = "for x in &a { for y in &a { std::hint::black_box((x, y)); } }";
    let equal_pairs = "let mut b = a.clone(); b.sort(); for run in b.chunk_by(|x, y| x == y) { for x in run { for y in run { std::hint::black_box((x, y)); } } }";
    for slow in [all_pairs, equal_pairs] {
        sandbox.write("sum.rs", program(&format!("{slow} {WIDE_SUM}")));
        screen.shows("sum TLE when large").shows("TLE highest");
        sandbox.write("sum.rs", program(WIDE_SUM));
        screen.shows("sum AC 1/1").shows("7 inputs ran").shows("/500 ms");
    }
    screen.press("s").shows("ms copied");

    // It walks up from each node, which is quick unless the tree is deep.
    let depths = "let mut up = vec![0; a.len() / 2 + 2]; for e in a.chunks(2) { up[e[0].max(e[1]) as usize] = e[0].min(e[1]) as usize }
        let mut sum = 0u64; for mut v in 1..up.len() { while up[v] != 0 { v = up[v]; sum += 1 } } println!(\"{sum}\");";
    sandbox.write("tree.rs", program(depths));
    screen.shows("tree TLE when large").shows("TLE highest-path");
}

#[test]
fn a_key_opens_the_description_and_another_removes_a_case() {
    let sandbox = with_scripts("editor = \"sh -c 'echo N where N = 1 >$0'\"");
    sandbox.write("samples/yes/stress-1.in", "2\n").write("samples/yes/stress-1.out", "NO\n");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("yes.sh", "echo YES");
    screen
        .shows("yes WA 1/2")
        .shows("no bounds")
        .press("x")
        .shows("the case to remove")
        .press("\r");
    screen.shows("yes AC 1/1").shows("Only the cases ran");
    assert_eq!(sandbox.read("samples/.removed/yes-stress-1/stress-1.out"), "NO\n");
    screen.press("c").shows("1 input ran").shows("/2000 ms");
}

#[test]
#[ignore = "builds with cargo"]
fn one_key_adds_a_crate_and_the_librarys_address_is_asked_for() {
    let sandbox = crate::bundle::rules::strict_judge();
    let screen = Screen::start(live(&sandbox));
    sandbox.edit("src/bin/a_plus_b.rs", "a + b)", "ac_library::pow_mod(a + b, 1, 7))");
    screen.shows("f puts ac-library-rs 0.2.0 into Cargo.toml").press("f").shows("a_plus_b AC");
    assert!(sandbox.read("Cargo.toml").contains("ac-library-rs = \"=0.2.0\""));

    screen.press("s").shows("the library's public address").press("\x1b");
    screen.shows("Nothing was handed in").press("s").shows("the library's public address");
    screen.press("https://example.org/me\r").shows("copied");
    assert!(sandbox.read("settings/ojkit/settings.toml").contains("https://example.org/me"));
}
