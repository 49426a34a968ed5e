//! Contests and short names, and the commands that change a problem: `set`, `rename`, `remove`.

use crate::support::*;

/// Two rounds with no cargo package. `cf9` came last.
fn two_contests() -> Sandbox {
    let sandbox = Sandbox::new();
    for (contest, letter) in
        [("cf9", "A"), ("cf9", "D1"), ("cf9", "D2"), ("abc300", "A"), ("abc300", "G")]
    {
        let name = format!("{contest}_{}", letter.to_lowercase());
        let settings = format!("\u{feff}contest = '{contest}'\r\nletter = \"{letter}\" # it\r\n");
        sandbox.write(&format!("samples/{name}/problem.toml"), settings);
        sandbox.write(&format!("samples/{name}/1.in"), "").write(&format!("{name}.py"), "");
    }
    sandbox.write("samples/graph/1.in", "").write("samples/walk/1.in", "");
    sandbox.write("samples/.latest-contest", "cf9\n");
    sandbox
}

#[track_caller]
fn assert_means(sandbox: &Sandbox, typed: &str, expected: &str) {
    let names = sandbox.run(&format!("list --names {typed}")).succeeds().stdout;
    assert_eq!(Vec::from_iter(names.lines()).join(" "), expected, "for `{typed}`");
}

#[test]
fn each_kind_of_name_finds_its_problems() {
    let sandbox = two_contests();
    sandbox.shell("touch -t 202001010000 *.py; touch cf9_d2.py").succeeds();
    for (typed, expected) in [
        ("a", "cf9_a"),
        ("D1", "cf9_d1"),
        ("abc300/a", "abc300_a"),
        ("ABC300", "abc300_a abc300_g"),
        ("w", "walk"),
        ("'*_a'", "abc300_a cf9_a"),
        ("'cf9/d*'", "cf9_d1 cf9_d2"),
        ("./abc300_g.py samples/graph/ samples/walk/1.in", "abc300_g graph walk"),
        (".", "cf9_d2"),
        ("a cf9_a", "cf9_a"),
    ] {
        assert_means(&sandbox, typed, expected);
    }
    sandbox.run("list d").exits(2).says("several problems: cf9_d1, cf9_d2");
    sandbox.run("list g").exits(2).says("did you mean `abc300/g`?");
    sandbox.run("list cf9/z").exits(2).says("only A D1 D2");
    sandbox.run("list 'x*'").exits(2).says("no problem matches");
    sandbox.run("list ''").exits(2).says("there is no problem");
    sandbox.run("run cf9").exits(2).says("several problems");
    sandbox.pipe("1\n", "add-case .").succeeds().says("taking cf9_d2, the solution saved last");

    sandbox.write("samples/a/1.in", "");
    assert_means(&sandbox, "a", "a");
}

#[test]
fn a_letter_means_the_contest_that_was_imported_last() {
    let sandbox = Sandbox::new();
    for (title, contest) in [("A. Earlier", 2051), ("A. Later", 1000)] {
        let url = format!("https://codeforces.com/contest/{contest}/problem/A");
        sandbox.pipe(&crate::import::companion(title, &url, 1), "import -").succeeds();
    }
    sandbox.run("test a --command cat").succeeds().says("a_later").never_says("a_earlier");
    assert_means(&sandbox, "cf2051/a", "a_earlier");
}

#[test]
fn list_groups_by_contest_and_ends_with_the_latest() {
    let sandbox = two_contests();
    let first_words = |sandbox: &Sandbox| {
        let listed = sandbox.run("list").succeeds().says("(latest)").stdout;
        Vec::from_iter(listed.lines().filter_map(|line| line.split_whitespace().next())).join(" ")
    };
    assert_eq!(first_words(&sandbox), "problem graph walk abc300 A G cf9 A D1 D2");
    sandbox.write("samples/.latest-contest", "abc300");
    assert_eq!(first_words(&sandbox), "problem graph walk cf9 A D1 D2 abc300 A G");

    sandbox.write("samples/.latest-contest", "gone");
    std::thread::sleep(std::time::Duration::from_millis(20));
    sandbox.write("samples/late/problem.toml", "contest = 'abc1'\nletter = 'A'\noops");
    assert_means(&sandbox, "a", "late");
}

#[test]
fn bash_completes_problem_names() {
    let sandbox = two_contests();
    sandbox.write("samples/cf$(touch oops)/1.in", "");
    let script = "source <(ojkit completions bash); COMP_WORDS=(ojkit t cf); COMP_CWORD=2
        _ojkit ojkit cf t; echo ${COMPREPLY[@]}";
    assert_eq!(sandbox.shell(script).succeeds().stdout, "cf9_a cf9_d1 cf9_d2\n");
    assert!(!sandbox.has("oops"));
    for shell in ["zsh", "fish"] {
        sandbox.run(&format!("completions {shell}")).says("list --names").never_says("__problems");
    }
}

#[test]
fn set_writes_all_or_nothing() {
    let sandbox = two_contests();
    sandbox.run("set a time_limit=3 ignore_case=true").succeeds().says("cf9_a: time_limit = 3");
    assert_eq!(
        sandbox.read("samples/cf9_a/problem.toml"),
        "contest = 'cf9'\r\nletter = \"A\" # it\r\ntime_limit = 3\r\nignore_case = true\r\n"
    );
    sandbox.run("set walk compare=any").succeeds();
    assert_eq!(sandbox.read("samples/walk/problem.toml"), "format = 1\ncompare = \"any\"\n");

    let before = sandbox.contents();
    sandbox.run("set a time_limit=4 compare=flaot").exits(2).says("cf9_a/problem.toml");
    sandbox.run("set a judge=atcodr").exits(2).says("`atcoder`");
    sandbox.run("set a checker.source=gone.cpp").exits(2).says("gone.cpp");
    assert!(sandbox.contents() == before);
}

#[test]
fn rename_and_remove_take_all_that_belongs_to_a_problem() {
    let sandbox = Sandbox::new().init();
    let manifest = sandbox.read("Cargo.toml");
    sandbox.run("new old --stress").succeeds();
    sandbox.write("src/bin/old.rs", "// mine").write("src/stress/taken/notes.txt", "");

    let before = sandbox.contents();
    sandbox.run("rename old a_plus_b").exits(2).says("already");
    sandbox.run("rename old taken").exits(2).says("src/stress/taken exists");
    sandbox.run("rename old ../up").exits(2).says("try `up`");
    assert!(sandbox.contents() == before);

    let expected = sandbox.read("Cargo.toml").replace("old", "new");
    sandbox.run("rename old new").succeeds();
    assert_eq!(sandbox.read("Cargo.toml"), expected);
    assert!(sandbox.has("samples/new/problem.toml") && sandbox.has("src/stress/new/generator.rs"));
    assert_means(&sandbox, "", "a_plus_b new");

    sandbox.run("remove new").succeeds().says("samples/.removed/new");
    assert_eq!(sandbox.read("Cargo.toml"), manifest);
    assert_eq!(sandbox.read("samples/.removed/new/src/bin/new.rs"), "// mine");
    sandbox.shell("ojkit new new && ojkit remove new").succeeds().says("samples/.removed/new.2");
    sandbox.run("list").succeeds().never_says("new").never_says("warning");
}

#[test]
fn a_bin_that_the_manifest_names_is_renamed_there() {
    let sandbox = Sandbox::new();
    let manifest = "[package]\nname = 'mine'\nedition = '2021'\ndefault-run = \"one\"\n\
        [[bin]]\nname = \"one\" # first\npath = \"one/main.rs\"\n";
    sandbox.write("Cargo.toml", manifest).write("one/main.rs", "").write("one/part.rs", "");
    sandbox.run("rename one two").succeeds();
    assert_eq!(sandbox.read("Cargo.toml"), manifest.replace("one", "two"));
    sandbox.run("remove two").exits(2).says("no target");
    assert!(sandbox.has("two/part.rs"));
}

#[test]
fn problems_are_made_and_moved_with_no_cargo_package() {
    let sandbox = Sandbox::new();
    sandbox.write("settings/ojkit/template.cpp", "// mine").write("c.py", "");
    sandbox.run("new a.cpp b").succeeds().says("b.cpp or b.py");
    for typed in ["c", "fresh"] {
        sandbox.pipe("1\n", &format!("add-case {typed}")).succeeds();
    }
    sandbox.shell("ojkit rename a z && ojkit remove c").succeeds();
    assert_eq!(sandbox.read("z.cpp"), "// mine");
    assert!(sandbox.has("samples/.removed/c/c.py"));
    assert_means(&sandbox, "", "b fresh z");
}
