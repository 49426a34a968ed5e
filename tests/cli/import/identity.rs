//! Which imports are one problem, and what they are named.

use super::companion;
use crate::support::*;

fn problems(sandbox: &Sandbox) -> Vec<String> {
    let entries = sandbox.path("samples").read_dir().unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    names
}

#[test]
fn a_folder_without_cargo_gets_samples_and_a_hint() {
    let sandbox = Sandbox::new();
    let task = companion("Echo", "https://example.org/1", 1);
    sandbox.pipe(&task, "import -").succeeds().says("ojkit test echo --solution FILE");
    assert_eq!(sandbox.read("samples/echo/sample-2.in"), "5\n");
    assert!(!sandbox.has("src"));
}

#[test]
fn a_problem_remembers_its_contest_and_can_be_named_by_it() {
    let sandbox = Sandbox::new();
    let easy = companion("D1. Easy", "https://codeforces.com/contest/2051/problem/D1", 1);
    sandbox.pipe(&easy, "import - --contest-names").succeeds();
    let settings = sandbox.read("samples/cf2051_d1/problem.toml");
    assert!(settings.contains("contest = \"cf2051\"\nletter = \"D1\""), "{settings}");
    let sum = companion("A - Sum", "https://atcoder.jp/contests/abc300/tasks/abc300_a", 1);
    sandbox.pipe(&sum, "import -").succeeds();
    assert_eq!(sandbox.read("samples/.latest-contest"), "abc300\n");

    let from_archive =
        easy.replace("contest/2051/problem/D1", "problemset/problem/2051/D1?locale=en");
    sandbox.pipe(&from_archive, "import -").succeeds().says("2 there already").never_says("kept");
    assert_eq!(problems(&sandbox), ["a_sum", "cf2051_d1"]);
    assert_eq!(sandbox.read("samples/.latest-contest"), "cf2051\n");
}

#[test]
fn problems_that_share_a_pages_address_stay_apart() {
    for url in ["https://codeforces.com/contest/1/problems", "https://example.org/all"] {
        let sandbox = Sandbox::new();
        for title in ["A. Echo", "B. Echo", "A. Echo", "B. Echo"] {
            sandbox.pipe(&companion(title, url, 2), "import -").succeeds();
        }
        assert_eq!(problems(&sandbox), ["a_echo", "b_echo"], "{url}");
    }
}

#[test]
fn folders_of_one_name_are_told_apart_by_their_cases() {
    let sandbox = Sandbox::new();
    for (case, text) in [("r1/A/1", "1"), ("r2/A/1", "7"), ("r2/A/2", "8")] {
        sandbox.write(&format!("{case}.in"), text).write(&format!("{case}.out"), "YES");
    }
    sandbox.run("import r1/A").succeeds();
    sandbox.run("import r2/A").succeeds().says("a_2: 2 new cases");
    sandbox.write("samples/a/1.in", "edited").write("r1/A/2.in", "2");
    sandbox.run("import r1/A").succeeds().says("a: 1 new case");
    sandbox.run("import r2/A").succeeds().says("a_2: 0 new cases");
    assert_eq!(problems(&sandbox), ["a", "a_2"]);
}
