//! What the README and the manual show must be what happens. `.ci/run` runs the two commands at
//! the README's top, since they hold these tests.

use crate::support::*;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = repository_file(page);
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
fn the_readmes_tour_ends_with_a_bundle() {
    let sandbox = Sandbox::building();
    sandbox.shell(&blocks("README.md", "sh")[1]).succeeds();
    assert!(sandbox.read("contest/main.rs").contains("mod ojkit"));
}

#[test]
fn the_readmes_wrong_answer_is_real() {
    let sandbox = Sandbox::building().init();
    sandbox.copy_problem("bubble_pop");
    sandbox.edit("src/bin/bubble_pop.rs", "[level + 1, level.wrapping_sub(1)]", "[level + 1]");
    let shown = &blocks("README.md", "console")[0];
    let (command, expected) = shown.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    let without_timings = |text: &str| -> Vec<String> {
        text.lines().filter(|line| !line.contains(" ms")).map(String::from).collect()
    };
    let run = sandbox.shell(command).exits(1);
    assert_eq!(without_timings(&run.stdout), without_timings(expected));
}

#[test]
fn the_manuals_programs_run() {
    let sandbox = Sandbox::building().init();
    sandbox.write("src/bin/sort.rs", &blocks("docs/solutions.md", "rust")[0]);
    assert_eq!(sandbox.pipe("3 5 -1 2", "run sort").succeeds().stdout, "-1 2 5\n");

    sandbox.run("new tree --stress").succeeds();
    sandbox.write("src/stress/tree/generator.rs", &blocks("docs/stress-testing.md", "rust")[0]);
    sandbox.run("stress tree --count 10").succeeds();

    let profile = &blocks("docs/submitting.md", "toml")[0];
    sandbox.write("judges.toml", profile).run("judges club").succeeds().says("its help page");
}
