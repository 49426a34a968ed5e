//! The program that is judged is the one built from today's sources, and no flag destroys one.

use crate::support::*;
use std::process::Stdio;

fn printing(value: &str) -> String {
    format!("fn main() {{ println!(\"{{}}\", {value}); }}\n")
}

/// A package with no dependency, whose bin `a` prints `value` where the answer is 1.
fn package(sandbox: &Sandbox, folder: &str, name: &str, value: &str) {
    let manifest = format!("[package]\nname = '{name}'\nversion = '0.1.0'\nedition = '2021'\n");
    sandbox.write(&format!("{folder}/Cargo.toml"), manifest);
    sandbox.write(&format!("{folder}/src/bin/a.rs"), printing(value));
    sandbox.write(&format!("{folder}/samples/a/1.in"), "");
    sandbox.write(&format!("{folder}/samples/a/1.out"), "1\n");
}

/// `ojkit test a` in `folder`, with `variables` set.
fn test(sandbox: &Sandbox, folder: &str, variables: &str) -> Run {
    sandbox.shell(&format!("cd {folder}; {variables} ojkit test a --no-rerun"))
}

fn replace_with_older(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox
        .write("older", text)
        .shell(&format!("touch -t 200001010000 older; mv older {path}"))
        .succeeds();
}

#[test]
fn packages_of_one_name_may_share_a_target_folder() {
    let sandbox = Sandbox::new();
    package(&sandbox, "r1", "solutions", "1");
    package(&sandbox, "r2", "solutions", "2");
    for _ in 0..2 {
        test(&sandbox, "r1", "CARGO_TARGET_DIR=../shared").succeeds();
        test(&sandbox, "r2", "CARGO_TARGET_DIR=../shared").exits(1).says("WA");
    }
}

#[test]
fn a_build_during_a_run_does_not_change_the_program() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['x', 'y']\nresolver = '2'");
    let waits = "{ std::fs::write(\"started\", \"\").unwrap(); for _ in 0..6000 { if std::path::Path::new(\"go\").exists() { break; } std::thread::sleep(std::time::Duration::from_millis(10)); } 1 }";
    package(&sandbox, "x", "x", waits);
    package(&sandbox, "y", "y", "2");
    sandbox.write("x/samples/a/2.in", "").write("x/samples/a/2.out", "1\n");
    let mut first = sandbox.command("test a --jobs 1 --time-limit 60");
    let first = first.current_dir(sandbox.path("x")).stdout(Stdio::piped()).spawn().unwrap();
    wait_until("x runs", || sandbox.has("x/started"));
    test(&sandbox, "y", "").exits(1);
    sandbox.write("x/go", "");
    Run::from(first.wait_with_output().unwrap()).succeeds().says("2 AC");
}

#[test]
fn an_old_date_hides_no_change() {
    let sandbox = Sandbox::new();
    package(
        &sandbox,
        "p",
        "p",
        "lib::ONE * include!(\"../part.rs\") * include!(concat!(env!(\"OUT_DIR\"), \"/n\"))",
    );
    sandbox.write(
        "p/Cargo.toml",
        sandbox.read("p/Cargo.toml") + "[dependencies]\nlib.path = '../lib'\n",
    );
    sandbox
        .write("lib/Cargo.toml", "[package]\nname = 'lib'\nversion = '0.1.0'\nedition = '2021'\n");
    sandbox
        .write("lib/src/lib.rs", "pub const ONE: u8 = 1;")
        .write("p/src/part.rs", "1")
        .write("p/n", "1");
    let script = "fn main() { println!(\"cargo:rerun-if-changed=n\"); std::fs::copy(\"n\", std::env::var(\"OUT_DIR\").unwrap() + \"/n\").unwrap(); }";
    sandbox.write("p/build.rs", script);
    test(&sandbox, "p", "").succeeds();
    for (path, text, found) in [
        ("lib/src/lib.rs", "pub const ONE: u8 = 2;", "found `2`"),
        ("p/src/part.rs", "3", "found `6`"),
        ("p/n", "5", "found `30`"),
    ] {
        replace_with_older(&sandbox, path, text);
        test(&sandbox, "p", "").exits(1).says(found);
        let date = std::fs::metadata(sandbox.path(path)).unwrap().modified().unwrap();
        assert!(date.elapsed().unwrap().as_secs() > 86_400, "the user's file was touched");
    }
}

#[test]
fn cargos_layout_and_links_hide_no_change() {
    let sandbox = Sandbox::new();
    let host = sandbox.shell("rustc -vV | sed -n 's/host: //p'").succeeds().stdout;
    for variables in
        [&format!("CARGO_BUILD_TARGET={}", host.trim()), "CARGO_BUILD_BUILD_DIR=../work"]
    {
        package(&sandbox, "p", "p", "1");
        test(&sandbox, "p", variables).succeeds();
        replace_with_older(&sandbox, "p/src/bin/a.rs", &printing("2"));
        test(&sandbox, "p", variables).exits(1).says("found `2`");
    }
    replace_with_older(&sandbox, "linked.rs", &printing("3"));
    sandbox
        .shell("cd p; cargo build -q --release; ln -sf ../../../linked.rs src/bin/a.rs")
        .succeeds();
    test(&sandbox, "p", "").exits(1).says("found `3`");
}

#[test]
fn an_unchanged_program_is_not_built_again_beside_a_broken_one() {
    let sandbox = Sandbox::new();
    package(&sandbox, ".", "p", "1");
    sandbox.write("src/bin/b.rs", "fn main() { oops }").write("samples/b/1.in", "");
    let built = || {
        sandbox.run("test").exits(2).says("1 AC").says("`b` does not compile").says("oops");
        std::fs::metadata(sandbox.path("target/release/a")).unwrap().modified().unwrap()
    };
    assert_eq!(built(), built());
}

#[test]
fn features_reach_the_build() {
    let sandbox = Sandbox::new();
    package(&sandbox, ".", "p", "cfg!(feature = \"local\") as u8");
    sandbox.write("Cargo.toml", sandbox.read("Cargo.toml") + "[features]\nlocal = []\n");
    sandbox.run("test a --features local").succeeds();
    sandbox.run("test a --no-rerun").exits(1);
}

#[test]
fn no_output_flag_replaces_a_source_a_manifest_or_a_case() {
    let sandbox = Sandbox::new();
    package(&sandbox, ".", "p", "1");
    sandbox
        .write("src/bin/b.rs", printing("1"))
        .write("other.cpp", "")
        .write("samples/a/problem.toml", "");
    sandbox.shell("ln -s src/bin/b.rs link.txt").succeeds();
    sandbox.run("test a --junit report.xml").succeeds();
    sandbox.run("test a --junit report.xml").succeeds();
    for path in [
        "src/bin/a.rs",
        "src/bin/b.rs",
        "link.txt",
        "Cargo.toml",
        "other.cpp",
        "samples/a/1.out",
        "samples/a/problem.toml",
    ] {
        let before = sandbox.read(path);
        sandbox.run(&format!("test a --junit {path}")).exits(2).says("would be replaced");
        sandbox.run(&format!("bundle a --no-verify -o {path}")).exits(2).says("would be replaced");
        assert_eq!(sandbox.read(path), before);
    }
}

#[test]
fn a_link_to_nowhere_stops_only_a_case() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.shell("ln -s nowhere cases/notes.pdf").succeeds();
    sandbox.judge("echo 3", "").succeeds();
    sandbox.shell("ln -s nowhere cases/2.out").succeeds();
    sandbox.judge("echo 3", "").exits(2).says("2.out");
}
