//! What the proof finds out, and what it says. These packages need neither our library nor a build.

use crate::bundle::{proved, solve};
use crate::support::*;

fn package(manifest_end: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let manifest =
        format!("[package]\nname = 'app'\nedition = '2021'\n[workspace]\n{manifest_end}");
    sandbox.write("Cargo.toml", manifest);
    sandbox
}

fn with_library(source: &str) -> Sandbox {
    let sandbox = package("[dependencies]\nalgo.path = 'algo'");
    add_crate(&sandbox, "algo", "", source);
    solve(&sandbox, "// Prints one.\nfn main() { print!(\"{}\", algo::one()) }", "", "1");
    sandbox
}

#[test]
fn lines_that_change_with_the_edition_are_named() {
    let sandbox = package("");
    let source = "fn main() {
        let c = std::cell::RefCell::new(None::<u8>);
        let _free = if let Some(_) = *c.borrow() { true } else { c.try_borrow_mut().is_ok() };
        let _first = [1, 2].into_iter().next();
        print!(\"1\");
    }";
    solve(&sandbox, source, "", "1");
    let later = sandbox.run("bundle p --judge codeforces --minify").succeeds();
    later
        .says("src/bin/p.rs:3: this is written in edition 2021")
        .says("`if let`")
        .never_says("p.rs:4");
    sandbox.write("judges.toml", "[older]\nedition = '2018'");
    sandbox.run("bundle p --judge older").succeeds().says("src/bin/p.rs:4").never_says("p.rs:3");
    sandbox.run("bundle p").succeeds().never_says("is written in");
}

#[test]
fn an_older_rust_is_told_each_time_and_a_newer_std_refuses() {
    let sandbox = package("");
    solve(&sandbox, "fn main() {\n    print!(\"{}\", 1u32);\n}", "", "1");
    for _ in 0..2 {
        sandbox.run("bundle p").succeeds().says("the judge has Rust 1.70").says("not checked");
    }
    if has_programs(&["clippy-driver"]) {
        sandbox.edit("src/bin/p.rs", "1u32", "1u32.isqrt()");
        sandbox.run("bundle p").exits(1).says("src/bin/p.rs:2: this needs Rust 1.84");
        sandbox.run("bundle p --judge codeforces").succeeds();
    }
}

#[test]
fn every_case_runs_as_under_test_and_is_counted_for_what_it_showed() {
    let sandbox = package("");
    let source = "fn main() {
        let n: usize = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
        print!(\"{} {}\", 6 / n, std::env::args().count());
    }";
    solve(&sandbox, source, "2", "3\n2\n");
    sandbox
        .write("samples/p/problem.toml", "[cases.1]\nargs = ['--fast']")
        .write("samples/p/2.in", "1");
    let proof = sandbox.run("submit p").succeeds().says("passed 1 sample; 1 more only ran");
    proof.says("1: the line breaks differ");
    assert!(sandbox.has("target/ojkit/submit/p.rs"));
    sandbox.write("samples/p/2.in", "0").run("submit p").exits(1).says("RE on `2`");
    assert!(!sandbox.has("target/ojkit/submit/p.rs"));
}

#[test]
fn a_file_that_never_ran_is_refused() {
    let sandbox = package("");
    solve(&sandbox, "fn main() {}", "", "");
    sandbox.write("samples/p/problem.toml", "interactive = true");
    sandbox.run("bundle p").exits(1).says("has no interactor").says("--no-verify");
    sandbox.shell("rm samples/p/*").succeeds();
    sandbox.run("bundle p").exits(1).says("has no case");
    sandbox.run("bundle p --no-verify").succeeds().says("fn main");
}

#[test]
#[ignore = "builds with cargo"]
fn a_second_writer_in_another_file_refuses_unless_it_is_dropped() {
    let sandbox = Sandbox::building().init();
    let source = "use ojkit::prelude::{print, println};
        #[path = \"../part.rs\"] mod part;
        fn main() { ojkit::main(|| { println!(\"1\"); if std::env::args().count() > 5 { part::used() } }) }";
    solve(&sandbox, source, "", "1");
    sandbox.write(
        "src/part.rs",
        "pub fn used() {}\n#[allow(unused)]\npub fn spare() { println!(\"2\") }",
    );
    sandbox.run("bundle p").succeeds();
    sandbox.edit("src/part.rs", "used() {}", "used() { spare() }");
    sandbox.run("bundle p").exits(1).says("part.rs:3: this is std's macro");
    sandbox.edit("src/part.rs", "pub fn used", "use super::println;\npub fn used");
    sandbox.run("bundle p").succeeds();
}

#[test]
fn what_the_compiler_misses_is_put_back() {
    let sandbox = with_library("pub fn one() -> u8 { 1 } fn missed() {} fn spare() {}");
    let rustc = |message: &str| {
        let error =
            serde_json::json!({"message": message, "level": "error", "spans": [], "children": []});
        let script = format!(
            "#!/bin/sh\n[ $1 = --version ] || grep -q missed main.rs || {{ echo '{error}' >&2; exit 1; }}\nexec rustc \"$@\"\n"
        );
        sandbox.write("picky", script).shell("chmod +x picky").succeeds();
        sandbox.run("bundle p --rustc ./picky").succeeds()
    };
    rustc("cannot find `missed`").says("fn missed").never_says("fn spare").never_says("stays in");
    rustc("no").says("fn spare").says("unused library code stays in");
}

#[test]
fn a_bundle_over_the_limit_says_what_takes_the_room_and_what_helps() {
    let padding = "        // A line of comment.\n        let _ = 0;\n".repeat(50);
    let sandbox = with_library(&format!(
        "pub use wide::one;\nmod wide {{ pub fn one() -> u8 {{\n{padding}1 }} }}"
    ));
    sandbox.write("judges.toml", "[small]\nsize_limit = 1000\n[tiny]\nsize_limit = 100");
    let refused = sandbox.run("bundle p --judge small").exits(1).says(" of 1,000 bytes for small");
    refused.says("algo, most in wide").says("the solution").says("pass --minify-libs");
    sandbox.run("bundle p --judge tiny").exits(1).says("Even minified it does not fit");

    let folded = proved(&sandbox, "p --judge small --minify-libs");
    assert!(folded.starts_with(&sandbox.read("src/bin/p.rs")) && folded.lines().count() < 8);
    sandbox.write("settings/ojkit/settings.toml", "minify_libs = true");
    assert_eq!(sandbox.run("bundle p --no-verify").stdout, folded);
    sandbox.run("bundle p --judge small --no-minify").exits(1);
}

#[test]
fn a_licence_that_asks_for_nothing_is_only_named() {
    let sandbox = with_library("pub fn one() -> u8 { 1 }");
    sandbox.edit("algo/Cargo.toml", "edition", "license-file = 'terms.txt'\nedition");
    sandbox.write("algo/terms.txt", "CC0 1.0 Universal\nMuch more.");
    sandbox
        .run("bundle p --no-verify")
        .succeeds()
        .says("algo 0.0.0, CC0-1.0")
        .never_says("Much more");
    sandbox.write("algo/terms.txt", "Keep this notice.");
    sandbox.run("bundle p --no-verify --minify").succeeds().says("// Keep this notice.");
}

#[test]
fn the_packages_own_features_are_off_unless_it_needs_them() {
    let sandbox = package("[features]\ndefault = ['local']\nlocal = []");
    let source = "fn main() { #[cfg(feature = \"local\")] eprintln!(\"trace\"); print!(\"1\") }";
    solve(&sandbox, source, "", "1");
    sandbox.run("bundle p").succeeds().says("feature `local` is off").never_says("trace");
    solve(&sandbox, "#[cfg(feature = \"local\")] fn main() { print!(\"1\") }", "", "1");
    sandbox.run("bundle p").succeeds().says("feature `local` is on");
}

#[test]
fn the_proof_has_the_judges_stack_and_variables() {
    let sandbox = package("");
    let source = "fn down(n: u32) -> u32 {
            let room = [n; 64];
            if n == 0 { 1 } else { std::hint::black_box(&room); down(n - 1) * std::hint::black_box(&room).len() as u32 / 64 }
        }
        fn main() { print!(\"{} {:?}\", down(200_000), std::env::var(\"WHERE\").ok().zip(option_env!(\"WHERE\"))) }";
    solve(&sandbox, source, "", r#"1 Some(("far", "far"))"#);
    let profiles = "[unknown]\nenv.WHERE = 'far'
        [small]\nextends = 'unknown'\nstack_size = 16\n[large]\nextends = 'unknown'\nstack_size = 256";
    sandbox.write("judges.toml", profiles);
    let own =
        sandbox.run("bundle p --judge unknown --minify").succeeds().says("the file brings one");
    sandbox.write("own.rs", own.stdout);
    let on_a_small_stack = "export WHERE=far; rustc -O own.rs; ulimit -s 8192; ./own";
    sandbox.shell(on_a_small_stack).succeeds().says("1 Some");
    sandbox.run("bundle p --judge small").exits(1).says("the judge's stack of 16 MiB");
    sandbox.run("bundle p --judge large").succeeds().never_says("stack");
}

#[test]
#[ignore = "builds with cargo"]
fn a_judges_crate_has_the_judges_features() {
    let sandbox = Sandbox::building().init();
    solve(&sandbox, "#[proconio::fastout]\nfn main() { print!(\"1\") }", "", "1");
    sandbox.write("judges.toml", "[plain]\ncrates.proconio = '0.5'");
    sandbox
        .run("bundle p --judge plain")
        .exits(1)
        .says("the judge's version and features of proconio");
}

#[test]
fn any_answer_and_named_files_are_still_run() {
    let sandbox = package("");
    let source = "fn main() { std::fs::copy(\"a.in\", \"a.out\").unwrap(); }";
    solve(&sandbox, source, "5", "6");
    sandbox.write(
        "samples/p/problem.toml",
        "compare = 'any'\ninput_file = 'a.in'\noutput_file = 'a.out'",
    );
    sandbox.run("bundle p").succeeds().says("only ran on 1 sample").never_says("passed");
    sandbox.edit("src/bin/p.rs", "a.in", "b.in").run("bundle p").exits(1).says("RE");
}

#[test]
fn a_file_outside_any_package_is_proved_too() {
    let sandbox = Sandbox::new();
    sandbox
        .write("p.rs", "mod part;\nfn main() { dbg!(0); part::go() }")
        .write("part.rs", "pub fn go() { print!(\"1\") }");
    sandbox.write("samples/p/1.in", "").write("samples/p/1.out", "1");
    sandbox.run("bundle p").succeeds().says("pub fn go").says("p.rs:2: `dbg!`");
    sandbox.run("bundle p --judge hdu --language rust").exits(2).says("hdu takes no Rust");
}

#[test]
fn ctrl_c_ends_the_proofs_compiler() {
    let sandbox = with_library("pub fn one() -> u8 { 1 }");
    let pid = sandbox.path("pid");
    let script = format!(
        "#!/bin/sh\n[ $1 = --version ] && exec rustc $1\necho $$ >{pid:?}; exec sleep 100\n"
    );
    sandbox.write("slow", script).shell("chmod +x slow").succeeds();
    let mut tool = sandbox.command("bundle p --rustc ./slow").spawn().unwrap();
    wait_until("it compiles", || sandbox.has("pid") && sandbox.read("pid").ends_with('\n'));
    assert_ends_on_ctrl_c(&mut tool);
    assert!(!signal("-0", sandbox.read("pid").trim()));
}
