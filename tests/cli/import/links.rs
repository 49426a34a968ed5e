//! An import copies nothing from outside its source.

use super::companion;
use crate::support::*;

const SECRET: &str = "a secret";

fn with_secrets() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("private/key", SECRET).write("private/key.py", SECRET);
    sandbox.write("private/key.prob", companion(SECRET, "https://example.org/1", 1));
    sandbox.write("source/.hidden/key", SECRET).write("source/.hidden/key.py", SECRET);
    sandbox
}

#[track_caller]
fn assert_no_secret_was_copied(sandbox: &Sandbox) {
    sandbox.shell(&format!("mkdir -p samples; grep -R '{SECRET}' samples")).exits(1);
}

fn suite(folder: &str) -> String {
    format!("type: Batch\nextend:\n  - type: Text\n    path: '{folder}'\n    in: '*'\n")
}

#[test]
fn a_suite_extends_only_into_its_own_folder() {
    let sandbox = with_secrets();
    sandbox.write("source/own/mine", "1");
    let links = "cd source; ln -s ../private out; ln -s .. up; ln -s .hidden shy; ln -s own in";
    sandbox.shell(links).succeeds();
    let absolute = sandbox.path("private").display().to_string();
    for folder in ["out", "./up/private", "../private", &absolute, ".hidden", "shy"] {
        sandbox.write("source/a.yml", suite(folder));
        sandbox.run("import source/a.yml").succeeds().says("is left out");
        assert_no_secret_was_copied(&sandbox);
        sandbox.shell("rm -r samples").succeeds();
    }
    sandbox.pipe(&suite("private"), "import -").succeeds().says("is left out");
    sandbox.write("source/a.yml", suite("in")).run("import source/a.yml").says("1 new case");
    assert_no_secret_was_copied(&sandbox);
}

#[test]
fn a_case_that_links_outside_refuses_the_import() {
    for (link, target) in [
        ("2.in", "../private/key"),
        ("out/1.txt", "../../private/key"),
        ("data", "../private"),
        ("2.in", ".hidden/key"),
        (".a.cpp_0a.prob", "../private/key.prob"),
    ] {
        let sandbox = with_secrets();
        sandbox.write("source/in/1.txt", "1");
        sandbox.shell(&format!("cd source; mkdir out; ln -s {target} {link}")).succeeds();
        sandbox.run("import source").exits(2).says(link).says("replace it with a copy");
        assert_no_secret_was_copied(&sandbox);
    }
}

#[test]
fn a_cph_checker_is_neither_hidden_nor_a_link_to_outside() {
    for checker in ["link.py", ".hidden/key.py"] {
        let sandbox = with_secrets();
        let prob = serde_json::json!({"name": "a", "tests": [], "customCheckerPath": checker});
        sandbox.write("source/.cph/.a.cpp_0a.prob", prob.to_string());
        sandbox.shell("ln -s ../private/key.py source/link.py").succeeds();
        sandbox.run("import source/.cph").succeeds().says("is left out");
        assert_no_secret_was_copied(&sandbox);
    }
}
