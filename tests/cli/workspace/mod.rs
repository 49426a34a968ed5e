//! `init`, `new`, `add-case`, `list` and `run`.

mod names;
mod upkeep;

use crate::support::*;

#[test]
fn a_workspace_gets_the_whole_library() {
    let sandbox = Sandbox::new().init();
    for folder in ["kit", "generate"] {
        sandbox
            .shell(&format!("diff -r '{REPOSITORY}/src/{folder}' src/ojkit/{folder}"))
            .succeeds();
    }
    assert!(!sandbox.read("Cargo.toml").contains(REPOSITORY));
}

#[test]
#[ignore = "builds with cargo"]
fn a_new_problem_is_judged_from_any_subfolder() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new echo other").succeeds();
    sandbox.pipe("7\r\n---\r\n7", "add-case echo").succeeds();
    sandbox.pipe("8\n", "add-case echo --name open").succeeds();
    sandbox.shell("cd src/bin && ojkit test echo").succeeds().says("1 AC, 1 RAN");
    assert_eq!(sandbox.run("run echo open").succeeds().stdout, "8\n");
    assert_eq!(sandbox.pipe("9", "run echo").succeeds().stdout, "9\n");
    sandbox.run("list").succeeds().says("other").says("1024 MiB");
    sandbox.run("test ecko").exits(2).says("`echo`");

    sandbox.edit("src/bin/echo.rs", ", n);", ", m);");
    sandbox.run("test echo").exits(2).says("error[E0425]").says("src/bin/echo.rs:");
    // One problem that does not compile keeps no other from being judged.
    sandbox.run("test").exits(2).says("1 AC");
}

#[test]
#[ignore = "builds with cargo"]
fn an_older_file_moved_into_place_is_the_one_that_is_judged() {
    let sandbox = Sandbox::building().init();
    let main = "#[path = \"../my part.rs\"] mod part; fn main() { print!(\"{}\", 1 + part::N) }";
    sandbox.write("old_main", main.replace("1 +", "2 +")).write("old_part", "pub const N: u8 = 1;");
    sandbox.write("src/bin/a_plus_b.rs", main).write("src/my part.rs", "pub const N: u8 = 2;");
    sandbox.run("test").succeeds();
    sandbox
        .shell("mv old_main src/bin/a_plus_b.rs; ojkit test --no-rerun")
        .exits(1)
        .says("found `4`");
    sandbox.shell("mv old_part 'src/my part.rs'; ojkit test").succeeds();
}

#[test]
fn nothing_that_exists_is_overwritten() {
    let sandbox = Sandbox::new().init();
    sandbox.pipe("1\n---\n1\n", "add-case a_plus_b --name mine").succeeds();
    let before = sandbox.contents();
    sandbox.run("init .").exits(2);
    sandbox.run("new a_plus_b").says("stays as it is");
    sandbox.pipe("2\n---\n2\n", "add-case a_plus_b --name mine").exits(2).says("mine");
    sandbox.pipe("2\n---\n2\n", "add-case a_plus_b --name ../../out").exits(2);
    assert!(sandbox.contents() == before);
}

#[test]
fn a_setting_that_one_problem_refuses_is_given_to_none() {
    let sandbox = Sandbox::new();
    sandbox.write("samples/a1/check.py", "").write("samples/a2/1.in", "");
    let before = sandbox.contents();
    sandbox.run("set 'a*' checker.source=check.py").exits(2).says("samples/a2");
    assert!(sandbox.contents() == before);
}

#[test]
fn the_template_can_be_replaced() {
    let sandbox = Sandbox::new().init();
    sandbox
        .write("settings/ojkit/template.rs", "// everywhere")
        .write("src/template.rs", "// here");
    sandbox.shell("ojkit new a && rm src/template.rs && ojkit new b").succeeds();
    assert_eq!(
        [sandbox.read("src/bin/a.rs"), sandbox.read("src/bin/b.rs")],
        ["// here", "// everywhere"]
    );
}

#[test]
#[ignore = "builds with cargo"]
fn a_plain_cargo_project_needs_no_init() {
    let sandbox = Sandbox::building_apart();
    sandbox.write(
        "Cargo.toml",
        "[package]\nname = 'mine'\nedition = '2021'\n[[bin]]\nname = 'one'\npath = 'one.rs'",
    );
    sandbox.write("one.rs", "fn main() { println!(\"1\") }");
    sandbox.pipe("0\n---\n1\n", "add-case one").succeeds();
    sandbox.run("new two").succeeds();
    sandbox.pipe("2\n---\n2\n", "add-case two").succeeds();
    sandbox.run("test").succeeds().says("2 AC");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.run("bundle one").succeeds().says("fn main");
}
