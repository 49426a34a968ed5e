//! What a program does to its process must neither hide a bug in the harness nor invent one.

use crate::support::*;

/// Plain std, with lines that are left unread.
const REFERENCE: &str = "fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    print!(\"{line}\");
}";

/// The answer is the first number, and `--seed 1` makes it 777 only after the first 100 inputs.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::building().init();
    sandbox.run("new echo --stress").succeeds();
    let generator = r#"fn main() {
        ojkit::generate::run(|g| format!("{}\nunread\n", g.range(1..=1000)));
    }"#;
    sandbox.write("src/stress/echo/generator.rs", generator);
    sandbox.write("src/stress/echo/reference.rs", REFERENCE);
    sandbox
}

/// `body` runs before the right answer `n` is printed. It sees `calls`, the count of calls in this
/// process, which is kept where no reading of the source finds it.
fn stress(sandbox: &Sandbox, body: &str, flags: &str) -> Run {
    let solution = format!(
        r#"#![allow(unused)]
        fn main() {{
            let calls = std::env::var("CALLS").map_or(0, |n| n.parse::<u32>().unwrap()) + 1;
            unsafe {{ std::env::set_var("CALLS", calls.to_string()) }};
            ojkit::run(|input, out| {{
                let mut n: u32 = input.int();
                {body}
                out.int(n).text(" \n");
            }});
        }}"#
    );
    sandbox.write("src/bin/echo.rs", solution);
    sandbox.run(&format!("stress echo --seed 1 --shrink-time 0 {flags}"))
}

fn number_before(run: &Run, words: &str) -> u64 {
    let before = run.stdout.split_once(words).unwrap_or_else(|| panic!("{run:?}")).0;
    before.split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
#[ignore = "builds with cargo"]
fn an_exit_is_no_failure_and_the_first_bug_is_the_one_that_usual_starts_find() {
    let sandbox = workspace();
    let body = r#"if n % 50 == 0 { out.int(n).flush(); std::process::exit(0); }
        if n == 777 && std::path::Path::new("wrong").exists() { n += 1; }
        assert!(n != 777 || !std::path::Path::new("crash").exists());
        while n == 777 && std::path::Path::new("hang").exists() {}"#;
    let run = stress(&sandbox, body, "--count 1000").succeeds().never_says("suspect");
    assert!(number_before(&run, " passed in the harness") > 600, "{run:?}");
    assert!(number_before(&run, " had a usual start") >= 100 + 900 / 32, "{run:?}");

    let usual = "stress echo -c 'sed -n -e 1s/^777/0/ -e 1p' --seed 1 --shrink-time 0";
    let usual = sandbox.run(usual).exits(1);
    let number = number_before(&usual, " (");
    assert!(number > 100 && !number.is_multiple_of(32), "{usual:?}");
    for (fault, verdict) in [("wrong", "WA"), ("crash", "RE"), ("hang", "TLE")] {
        let run = stress(sandbox.write(fault, ""), body, "--time-limit 0.3").exits(1);
        run.says(&format!("{verdict} on input {number} ")).never_says("suspect");
        std::fs::remove_file(sandbox.path(fault)).unwrap();
    }
}

#[test]
#[ignore = "builds with cargo"]
fn state_that_invents_a_failure_gives_a_kept_suspect() {
    let sandbox = workspace();
    let run = stress(&sandbox, "if calls == 3 { n = 0; }", "--count 300").succeeds();
    let run = run.says("No failure in 300 inputs").says("then passed in a usual start");
    let kept = run.stdout.split("kept in ").nth(1).unwrap().lines().next().unwrap();
    assert!(sandbox.read(kept).ends_with("\nunread\n"));
    assert!(!sandbox.has("samples/echo/stress-1.in"));
}

#[test]
#[ignore = "builds with cargo"]
fn state_that_would_mask_a_bug_does_not() {
    let sandbox = workspace();
    let hidden = "if calls == 1 && n % 150 == 27 { n = 0; }";
    let run = stress(&sandbox, hidden, "--count 50000").exits(1).says("WA");
    assert!(number_before(&run, " passed in the harness") > 0);

    let in_a_static = "static SEEN: std::sync::Once = std::sync::Once::new();
        SEEN.call_once(|| if n == 777 { n = 0; });";
    let run = stress(&sandbox, in_a_static, "--count 5000").exits(1);
    run.says("has a static that can change").says("expected `777`");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "builds with cargo"]
fn a_bug_that_depends_on_an_address_is_found() {
    let layout = std::fs::read_to_string("/proc/sys/kernel/randomize_va_space");
    if layout.is_ok_and(|setting| setting.trim() == "0") {
        return skip("random addresses");
    }
    let body = "if (main as fn() as usize >> 12) % 400 == 0 { n = 0; }";
    stress(&workspace(), body, "--count 400000").exits(1).says("WA");
}
