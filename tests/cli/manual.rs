//! What the README and the manual show must be what happens. `.ci/run` runs the two commands at
//! the README's top, since they hold these tests.

use crate::failing_test::{for_each_test, write_forty};
use crate::support::*;

fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = repository_file(page);
    let fence = format!("```{language}\n");
    text.split(&fence).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

fn without_timings(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.contains(" ms")).collect()
}

#[test]
#[ignore = "builds with cargo"]
fn the_readmes_tour_ends_with_a_bundle() {
    let sandbox = Sandbox::building_apart();
    sandbox.shell(&blocks("README.md", "sh")[1]).succeeds();
    assert!(sandbox.read("contest/main.rs").contains("mod ojkit"));
}

#[test]
#[ignore = "builds with cargo"]
fn the_manuals_wrong_answer_is_real() {
    let sandbox = Sandbox::building().init();
    sandbox.copy_problem("bubble_pop");
    sandbox.edit("src/bin/bubble_pop.rs", "[level + 1, level.wrapping_sub(1)]", "[level + 1]");
    let shown = &blocks("docs/judging.md", "console")[0];
    let (command, expected) = shown.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    let run = sandbox.shell(&format!("{command} --no-rerun")).exits(1);
    assert_eq!(without_timings(&run.stdout), without_timings(expected));
}

#[test]
#[ignore = "builds with cargo"]
fn the_readmes_overflow_is_real() {
    let sandbox = Sandbox::building_checked().init();
    let shown = &blocks("README.md", "console")[0];
    let [_, description, test] = Vec::from_iter(shown.split("$ "))[..] else { panic!("{shown}") };
    let [description, test] = [description, test].map(|it| it.split_once('\n').unwrap());
    sandbox.write("src/bin/sum.rs", blocks("README.md", "rust")[0].replace("i64", "i32"));
    sandbox.write("samples/sum/format.txt", description.1).pipe("1\n7\n---\n7", "add-case sum");
    let run = sandbox.shell(test.0).exits(1);
    for line in test.1.lines().filter(|line| !line.contains(" ms")) {
        assert!(run.stdout.contains(line), "`{line}` is not in:\n{}", run.stdout);
    }
}

#[test]
#[ignore = "builds with cargo"]
fn the_manuals_failing_test_is_real() {
    let sandbox = Sandbox::building_checked().init();
    write_forty(&sandbox, "sums", |value| (value + 5).to_string());
    let sums = "input! { n: usize, a: [u32; n] } let sum = (a[0] + a[1]) % 1000; debug!(sum);";
    sandbox.write("src/bin/sums.rs", for_each_test(&format!("{sums} println!(\"{{sum}}\")")));
    let shown = &blocks("docs/debugging.md", "console")[0];
    let (command, expected) = shown.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
    assert_eq!(without_timings(&sandbox.shell(command).exits(1).stdout), without_timings(expected));
}

#[test]
fn the_manuals_description_is_complete() {
    let sandbox = Sandbox::new();
    sandbox.write("samples/p/format.txt", &blocks("docs/constraints.md", "text")[0]);
    assert_eq!(sandbox.run("describe p --json").succeeds().json()["complete"], true);
}

#[test]
fn the_readmes_screen_is_the_real_one() {
    let pinned = repository_file("tests/cli/live/snapshots/cli__live__wrong.snap");
    let screen = pinned.splitn(3, "---\n").last().unwrap().lines().filter(|line| !line.is_empty());
    assert_eq!(Vec::from_iter(blocks("README.md", "text")[0].lines()), Vec::from_iter(screen));
}

#[test]
fn the_manuals_links_lead_somewhere() {
    let docs = std::fs::read_dir(format!("{REPOSITORY}/docs")).unwrap();
    let pages = docs.map(|page| ("docs/", page.unwrap().file_name().into_string().unwrap()));
    for (folder, page) in pages.chain([("", "README.md".into())]) {
        let text = repository_file(&format!("{folder}{page}"));
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            if link.starts_with("https://") {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target =
                format!("{REPOSITORY}/{folder}{}", if file.is_empty() { &page } else { file });
            let target =
                std::fs::read_to_string(target).unwrap_or_else(|_| panic!("{page}: {link}"));
            let as_anchor = |line: &str| {
                let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                title.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
            };
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(
                anchor.is_empty() || headings.any(|line| as_anchor(line) == anchor),
                "{page}: {link}"
            );
        }
    }
}

#[test]
fn the_manuals_settings_are_valid() {
    for page in ["docs/languages.md", "docs/sending.md"] {
        let sandbox = Sandbox::with_a_sum();
        sandbox.write("settings/ojkit/settings.toml", &blocks(page, "toml")[0]);
        sandbox.judge("echo 3", "").succeeds();
    }
}

#[test]
#[ignore = "builds with cargo"]
fn the_manuals_programs_run() {
    let sandbox = Sandbox::building().init();
    sandbox.write("src/bin/sum.rs", &blocks("README.md", "rust")[0]);
    assert_eq!(sandbox.pipe("3 5 -1 2", "run sum").succeeds().never_says("warning").stdout, "6\n");

    sandbox.write("src/bin/count.rs", &blocks("docs/functions.md", "rust")[0]);
    sandbox.write("samples/count/problem.toml", &blocks("docs/functions.md", "toml")[0]);
    assert_eq!(sandbox.pipe("[4,9,7], 5", "run count").succeeds().stdout, "2\n");

    let (sorted, cleared) = (("3 5 -1 2", "-1 2 5\n"), ("[[1,0],[0,7]]", "2\n[[0,0],\n [0,0]]\n"));
    let programs = blocks("docs/solutions.md", "rust");
    assert_eq!(programs.len(), 3);
    for (program, (input, output)) in programs.iter().zip([sorted, sorted, cleared]) {
        sandbox.write("src/bin/shown.rs", program);
        assert_eq!(
            sandbox.pipe(input, "run shown").succeeds().never_says("warning").stdout,
            output
        );
    }

    sandbox.run("new tree --stress").succeeds();
    sandbox.write("src/stress/tree/generator.rs", &blocks("docs/stress-testing.md", "rust")[0]);
    sandbox.run("stress tree --count 10").succeeds();

    let profile = &blocks("docs/submitting.md", "toml")[0];
    sandbox.write("judges.toml", profile).run("judges club").succeeds().says("its help page");
}
