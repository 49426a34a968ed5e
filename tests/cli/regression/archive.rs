//! Runs over many problems. Their solutions are shell scripts, so nothing waits for a compiler.

use crate::support::*;

const SHELL: &str = r#"
[languages.shell]
extensions = ["sh"]
compiler = "sh"
run = "{compiler} {flags} {source}"
"#;

/// Each problem has the case `1`, whose answer is 1, and a solution that prints it.
pub fn archive(names: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("settings/ojkit/settings.toml", SHELL);
    for name in names.split(' ') {
        sandbox.write(&format!("{name}.sh"), "echo 1");
        sandbox.write(&format!("samples/{name}/1.in"), "");
        sandbox.write(&format!("samples/{name}/1.out"), "1\n");
    }
    sandbox
}

pub fn in_ci(sandbox: &Sandbox, arguments: &str) -> Run {
    Run::of(sandbox.command(arguments).env("CI", "true"))
}

/// The problems that `snapshot --changed` judges.
#[track_caller]
fn judged(sandbox: &Sandbox) -> String {
    let report = sandbox.run("snapshot --changed --json").json();
    let cases = report["cases"].as_array().unwrap().iter();
    let mut names: Vec<_> = cases.map(|case| case["problem"].as_str().unwrap()).collect();
    names.dedup();
    names.join(" ")
}

#[test]
fn an_unsolved_problem_is_counted_and_judged_only_by_name() {
    let sandbox = archive("a b");
    sandbox.write("b.sh", "echo 2").write("samples/b/problem.toml", "unsolved = true");
    sandbox.run("snapshot --accept").succeeds().says("1 case: 1 ok").says("1 unsolved problem");
    sandbox.write("samples/b/snapshots/1.snap", sandbox.read("samples/a/snapshots/1.snap"));
    assert_eq!(in_ci(&sandbox, "snapshot --json").succeeds().json()["unsolved"][0], "b");
    sandbox.run("snapshot b").exits(1).says("b: WA 1");

    sandbox.write("samples/a/problem.toml", "unsolved = true");
    sandbox.run("snapshot --accept").succeeds().says("2 unsolved problems");
    assert!(sandbox.has("samples/b/snapshots/1.snap"));
}

#[test]
fn the_run_goes_on_past_a_broken_problem_and_lists_what_broke() {
    let sandbox = archive("a b c d e");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.write("samples/a/problem.toml", "time_limt = 1").write("b.sh", "exit 3");
    sandbox.write("samples/c/snapshots/1.snap", b"\xff").write("d.sh", "echo ' 1'");
    let run = sandbox.run("snapshot --junit report.xml").exits(2).says("ok       e/1");
    let list: Vec<_> = run.stdout.split("What broke:\n").nth(1).unwrap().lines().collect();
    assert!(list[0].starts_with("  a: ") && list[0].contains("problem.toml"), "{list:?}");
    let rest = [
        "  b: RE 1",
        "  c: damaged 1",
        "  d: changed 1",
        "4 cases: 1 ok, 3 failed; 1 problem not judged",
        "If the new output is right, run `ojkit snapshot --accept c d`.",
    ];
    assert_eq!(list[1..], rest);

    let xml = sandbox.read("report.xml");
    let report = roxmltree::Document::parse(&xml).unwrap();
    let cases = report.descendants().filter(|node| node.has_tag_name("testcase"));
    let found = cases.map(|case| {
        let result = case.first_element_child().map_or("pass", |child| child.tag_name().name());
        format!("{} {result}", case.attribute("classname").unwrap())
    });
    assert_eq!(Vec::from_iter(found), ["a error", "b failure", "c failure", "d failure", "e pass"]);
    sandbox.run("snapshot --accept c d").succeeds();
}

#[test]
fn accepting_is_suggested_only_where_it_helps() {
    let sandbox = archive("a b");
    sandbox.run("snapshot").succeeds().says("--accept");
    sandbox.write("b.sh", "echo 2").run("snapshot").exits(1).never_says("--accept");
    in_ci(&sandbox, "snapshot").exits(1).says("--accept a`");
    sandbox.run("snapshot --accept").exits(1).never_says("--accept");
}

#[test]
fn the_junit_file_replaces_nothing_and_tells_of_a_run_that_could_not_start() {
    let sandbox = archive("a");
    let before = sandbox.contents();
    for path in ["a.sh", "samples/a/1.out"] {
        sandbox.run(&format!("snapshot --accept --junit {path}")).exits(2).says("replaced");
    }
    assert_eq!(sandbox.contents(), before);
    sandbox.run("snapshot nothing --junit out/report.xml").exits(2);
    assert!(sandbox.read("out/report.xml").contains("errors=\"1\""));
}

#[test]
fn changed_judges_what_differs_from_its_last_pass() {
    let sandbox = archive("a b");
    // A script counts as changed when any script beside it is.
    sandbox.shell("rm a.sh").succeeds();
    sandbox.write("a.rs", "fn main() { println!(\"1\") }");
    sandbox.write("tools/check.sh", "exit 0").write("samples/b/1.in", "7\n".repeat(50_000));
    sandbox.write("samples/b/problem.toml", "[checker]\nsource = '../../tools/check.sh'");
    sandbox.run("snapshot --accept").succeeds();
    sandbox.run("snapshot --changed").succeeds().says("2 unchanged problems");
    for (change, expected) in [
        ("touch a.rs b.sh samples/*/1.in; echo ' # a note' >>samples/b/problem.toml", ""),
        ("echo >>a.rs", "a"),
        ("echo >>tools/check.sh", "b"),
        ("echo 'time_limit = 9' >samples/a/problem.toml", "a"),
        ("echo >>samples/a/1.out", "a"),
        ("cd samples/a; cp 1.in 2.in; cp 1.out 2.out", "a"),
        ("cd samples/b; tr 7 8 <1.in >new; touch -r 1.in new; cp -p new 1.in; rm new", "b"),
    ] {
        sandbox.shell(change).succeeds();
        assert_eq!(judged(&sandbox), expected, "{change}");
        assert_eq!(judged(&sandbox), "", "{change}");
    }

    // Case 2 passed with no snapshot, which is not enough for these two.
    in_ci(&sandbox, "snapshot --changed").exits(1).says("missing  a/2");
    sandbox.run("snapshot").succeeds();
    sandbox.run("snapshot --changed --accept").succeeds().says("accepted a/2");
    assert_eq!(judged(&sandbox), "");

    sandbox.edit("samples/a/snapshots/1.snap", "\n1\n", "\n5\n");
    assert_eq!([judged(&sandbox), judged(&sandbox)], ["a", "a"]);
}

#[test]
fn changed_never_skips_a_failure_or_what_it_cannot_see() {
    let sandbox = archive("a b");
    sandbox.write("a.sh", "cat outside").write("outside", "1");
    sandbox.write("samples/b/problem.toml", "[checker]\ncommand = 'true'");
    assert_eq!([judged(&sandbox), judged(&sandbox)], ["a b", "b"]);
    sandbox.write("outside", "2").run("snapshot").exits(1);
    assert_eq!(judged(&sandbox), "a b");
}

#[test]
fn a_snapshot_whose_case_exists_is_never_deleted() {
    let sandbox = archive("a b c");
    sandbox.write("samples/c/2.in", "").write("samples/c/2.out", "1");
    sandbox.run("snapshot --accept").succeeds();
    let links =
        "cd samples; mv b common; ln -s common b; rm -r a/snapshots; ln -s ../c/snapshots a";
    sandbox.shell(links).succeeds();
    let before = sandbox.contents();
    for names in ["", "a"] {
        let run = in_ci(&sandbox, &format!("snapshot --accept {names}")).succeeds();
        run.never_says("deleted").never_says("common");
    }
    assert_eq!(sandbox.contents(), before);

    sandbox.shell("rm samples/c/2.*").succeeds();
    sandbox.run("snapshot --accept").succeeds().says("deleted");
    assert!(
        !sandbox.has("samples/c/snapshots/2.snap") && sandbox.has("samples/c/snapshots/1.snap")
    );
}

#[test]
fn test_too_leaves_out_unsolved_and_unchanged_problems() {
    let sandbox = archive("a b");
    sandbox.write("b.sh", "echo 2").write("samples/b/problem.toml", "unsolved = true");
    sandbox.write("samples/a/2.in", "").write("samples/a/2.out", "1");
    sandbox.run("test b").exits(1);
    sandbox.run("test --case 1").succeeds().says("1 AC").says("1 unsolved problem");
    // One case's pass does not stand for both, nor does a pass under other limits.
    sandbox.run("test --changed").succeeds().says("2 AC");
    sandbox.run("test --changed").succeeds().says("1 unchanged problem").never_says("AC");
    sandbox.run("test --changed -t 9").succeeds().says("2 AC");
    sandbox.run("snapshot --changed").succeeds().says("2 ok");
}
