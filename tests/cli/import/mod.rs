//! `ojkit import`, on small files of each format.

mod description;
mod function;
mod identity;
mod links;
mod listen;
mod userscript;

use crate::support::*;
use serde_json::json;
use std::io::Write;

pub fn companion(title: &str, url: &str, batch_size: usize) -> String {
    let task = json!({
        "name": title, "group": "Codeforces - Round 1", "url": url,
        "memoryLimit": 256, "timeLimit": 1500, "testType": "single",
        "tests": [{"input": "4\n", "output": "4\n"}, {"input": "5\n", "output": "5\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"},
        "batch": {"id": "0", "size": batch_size},
    });
    task.to_string()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Judges a shell command on the imported problem `p`.
fn judge(sandbox: &Sandbox, script: &str) -> Run {
    let command = format!("sh {}", sandbox.path("try.sh").display());
    sandbox
        .write("try.sh", script)
        .run(&format!("test --json --samples samples/p --command '{command}'"))
}

#[test]
fn a_kattis_package_gives_the_same_problem_as_folder_and_as_zip() {
    let yaml = "name: Half\nlimits:\n  memory: 300\nvalidator_flags: float_tolerance 1e-2\n";
    let files = [
        ("half/problem.yaml", yaml),
        ("half/data/sample/1.in", "1\n"),
        ("half/data/sample/1.ans", "0.5\n"),
        ("half/data/secret/small/1.in", "3\n"),
        ("half/data/secret/small/1.ans", "1.5\n"),
    ];
    for source in ["half", "half.zip"] {
        let sandbox = Sandbox::new().init();
        files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
        sandbox.write("half.zip", zip(&files));
        sandbox.run(&format!("import {source} --name p")).succeeds().says("no time limit");
        assert!(sandbox.read("samples/p/problem.toml").contains("memory_limit = 300"));
        let run = judge(&sandbox, "read n; echo $((n / 2)).501").succeeds();
        assert_eq!(run.each("name"), ["sample/1", "secret/small/1"]);
        judge(&sandbox, "read n; echo $((n / 2)).6").exits(1);
    }
}

#[test]
fn a_packages_validator_is_run_by_the_judge_and_not_by_the_import() {
    let sandbox = Sandbox::new().init();
    let marker = sandbox.path("built").display().to_string();
    let yaml = "problem_format_version: 2025-09\nname: Any\nlimits: {time_limit: 3.5}\n";
    sandbox.write("any/problem.yaml", yaml);
    sandbox.write("any/data/secret/1.in", "").write("any/data/secret/1.ans", "unused");
    sandbox.write("any/output_validator/build", format!("#!/bin/sh\ntouch '{marker}'\n"));
    sandbox.write("any/output_validator/run", "#!/bin/sh\ngrep -q ok && exit 42; exit 43\n");
    sandbox.run("import any --name p").succeeds().never_says("no time limit");
    assert!(sandbox.read("samples/p/problem.toml").contains("time_limit = 3.5"));
    assert!(!sandbox.has("built"));
    judge(&sandbox, "echo ok").succeeds();
    judge(&sandbox, "echo unused").exits(1);
    assert!(sandbox.has("built"));
}

#[test]
fn every_format_gives_its_cases_however_it_was_saved() {
    let cph = r#"{"name": "Local: a", "url": "/a.rs", "srcPath": "a.rs", "timeLimit": 3000,
        "tests": [{"id": 1, "input": "4", "output": "4"}, {"id": 2, "input": "5", "output": "5"}]}"#;
    let compete = "---\ntype: Batch\ntimelimit: 2s\nmatch: Lines\n\ncases:\n  - name: '1'\n    \
        in: |\n      4\n    out: |\n      4\n  - in: |\n      5\n    out: |\n      5\n";
    let text = "Echo\nTime limit: 1 second\n\nSample Input 1\n4\nSample Output 1\n4\n\n\
        Sample Input 2\n5\nSample Output 2\n5\n";
    let html = "<html><title>Echo</title>\n<h3>Sample Input 1</h3><pre>4\n</pre><h3>Sample Output 1\
        </h3><pre>4</pre>\n<h3>Sample Input 2</h3><pre>&#53;</pre><h3>Sample Output 2</h3><pre>5</pre>";
    let task = companion("Echo", "https://example.org/1", 1);
    for (name, clean) in
        [("a.json", &*task), ("a.prob", cph), ("a.yml", compete), ("a.txt", text), ("a.html", html)]
    {
        let from_windows = format!("\u{feff}\n{}", clean.trim_end()).replace('\n', "\r\n");
        for content in [clean, &from_windows] {
            let sandbox = Sandbox::new().init();
            sandbox
                .write(name, content)
                .run(&format!("import {name} --name p"))
                .says("2 new cases");
            assert_eq!(judge(&sandbox, "cat").each("verdict"), ["AC", "AC"], "{name}");
            assert_eq!(judge(&sandbox, "echo 4").each("verdict"), ["AC", "WA"], "{name}");
        }
    }
}

#[test]
fn a_zip_of_samples_is_imported_without_its_clutter() {
    let sandbox = Sandbox::new().init();
    let files = [
        ("test/sample-1.in", "4"),
        ("test/sample-1.out", "4"),
        ("__MACOSX/test/._sample-1.in", "x"),
    ];
    sandbox.write("s.zip", zip(&files)).run("import s.zip --name p").succeeds();
    assert_eq!(judge(&sandbox, "cat").each("verdict"), ["AC"]);
}

#[test]
fn a_cargo_compete_checker_keeps_its_variables() {
    let sandbox = Sandbox::new().init();
    let suite = "type: Batch\nmatch:\n  Checker:\n    cmd: cmp \"$INPUT\" \"$ACTUAL_OUTPUT\"\n    \
        shell: Bash\ncases:\n  - in: \"4\\n\"\n    out: unused\n";
    sandbox.write("a.yml", suite).run("import a.yml --name p").succeeds();
    assert_eq!(judge(&sandbox, "cat").each("verdict"), ["AC"]);
    assert_eq!(judge(&sandbox, "echo 5").each("verdict"), ["WA"]);
}

#[test]
fn importing_again_keeps_every_edit() {
    let sandbox = Sandbox::new().init();
    sandbox
        .write("a.json", companion("Echo", "https://example.org/1", 1))
        .run("import a.json")
        .succeeds();
    sandbox.write("src/bin/echo.rs", "// mine").edit("samples/echo/problem.toml", "1.5", "9");
    sandbox.shell("for answer in samples/echo/*.out; do echo edited >$answer; done").succeeds();
    let before = sandbox.contents();
    sandbox.run("import a.json").succeeds();
    assert!(sandbox.contents() == before);
}

#[test]
fn importing_again_gives_a_lone_answer_its_input() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("samples/p/1.out", "3\n").run("import cases --name p").says("1 new case");
    assert_eq!(sandbox.read("samples/p/1.in"), "1 2\n");
}

#[test]
fn a_folder_that_gets_cases_stays_the_one_that_a_shell_has_open() {
    let sandbox = Sandbox::with_a_sum();
    sandbox.write("samples/p/notes.txt", "mine");
    sandbox.shell("cd samples/p; ojkit import ../../cases --name p; cat 1.in notes.txt").succeeds();
}

#[test]
fn an_allowed_error_is_judged_by_from_the_start() {
    let sandbox = Sandbox::new();
    let statement = "The absolute error may be 1e-3.\nSample Input\n1\nSample Output\n0.5";
    sandbox.pipe(statement, "import - --name p").succeeds();
    judge(&sandbox, "echo 0.5004").succeeds();
    judge(&sandbox, "echo 0.502").exits(1);
}

#[test]
#[ignore = "builds with cargo"]
fn any_title_becomes_a_distinct_bin_that_builds() {
    let sandbox = Sandbox::building().init();
    let long = "x".repeat(400);
    let titles = [
        "3SUM",
        "Match",
        "../../up",
        "Сумма",
        "和",
        "???",
        "!!!",
        "A/B",
        "a b",
        "build",
        "Test",
        "con",
        "ojkit",
        &long,
    ];
    sandbox.write(
        "src/template.rs",
        "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    );
    for (number, title) in titles.iter().enumerate() {
        let task = companion(title, &format!("https://example.org/{number}"), 1);
        sandbox.pipe(&task, "import -").succeeds();
    }
    sandbox.run("test").succeeds().says(&format!("{} AC", 2 * titles.len() + 1));
}

#[test]
#[ignore = "slow"]
fn a_failed_import_names_the_file_and_leaves_nothing() {
    let sandbox = Sandbox::new().init();
    let names: Vec<_> = (0..20_001).map(|number| format!("{number}/")).collect();
    let crowded: Vec<_> = names.iter().map(|name| (&**name, "")).collect();
    // It is cut off, so only a count made while reading can name the limit.
    let flood = format!(r#"{{"name": "a", "tests": [{}"#, r#"{"input": ""},"#.repeat(20_002));
    let whole = zip(&[("1.in", "1"), ("1.out", "1")]);
    for (name, content, cause) in [
        ("up.zip", zip(&[("1.in", ""), ("../../2.in", "")]), "../../2.in"),
        ("many.zip", zip(&crowded), "20000 files"),
        ("cut.zip", whole[..whole.len() / 2].to_vec(), "invalid Zip archive"),
        ("cut.json", b"{\"name\": \"a\",\n\"tests\": [".to_vec(), "line 2"),
        ("bad.yml", b"type: Batch\ntimelimit: soon\n".to_vec(), "soon"),
        ("flood.json", flood.into_bytes(), "20000 files"),
        ("prose.txt", b"Nothing here.".to_vec(), "Sample Input"),
    ] {
        let before = sandbox.write(name, content).contents();
        sandbox.run(&format!("import {name}")).exits(2).says(name).says(cause);
        assert!(sandbox.contents() == before, "{name}");
    }
}

#[test]
fn a_cph_folder_gives_each_problem_and_its_checker() {
    if !has_programs(&["python3"]) {
        return;
    }
    let sandbox = Sandbox::new();
    let prob = |name: &str, checker: &str| {
        let tests = json!([{"input": "4", "output": "unused"}]);
        json!({"name": name, "tests": tests, "customCheckerPath": checker}).to_string()
    };
    let checker =
        "import sys\n_, a, b = sys.argv\nsys.exit(3 * (open(a).read() != open(b).read()))\n";
    sandbox.write("old/same.py", checker).write("private.py", "");
    sandbox.write("old/.cph/.p.cpp_0a.prob", prob("P", "C:\\moved\\same.py"));
    sandbox.write("old/.cph/.q.cpp_1b.prob", prob("Q", "../private.py"));
    sandbox.run("import old/.cph").succeeds().says("`../private.py` is left out");
    assert!(sandbox.has("samples/q/sample-1.in") && !sandbox.has("samples/q/checker.py"));
    assert_eq!(judge(&sandbox, "cat").each("verdict"), ["AC"]);
    assert_eq!(judge(&sandbox, "echo 5").each("verdict"), ["WA"]);
}

#[test]
fn an_hdu_problem_gets_its_profile_and_is_compared_by_lines() {
    let sandbox = Sandbox::new();
    let task = companion("Echo", "https://acm.hdu.edu.cn/showproblem.php?pid=1", 1);
    sandbox.pipe(&task, "import - --name p").succeeds();
    assert!(sandbox.read("samples/p/problem.toml").contains("judge = \"hdu\""));
    judge(&sandbox, "cat").succeeds();
    judge(&sandbox, "printf ' '; cat").exits(1);
}

#[test]
fn a_judges_files_and_a_dialogue_are_carried_over_from_the_extension() {
    let sandbox = Sandbox::new();
    let task = companion("Echo", "https://example.org/1", 1);
    let with_file = replace_once(&task, r#""type":"stdin""#, r#""type":"file","fileName":"a.in""#);
    sandbox.pipe(&with_file, "import - --name p").succeeds().says("`a.in`");
    judge(&sandbox, "cat a.in").succeeds();
    let interactive = task.replacen('{', r#"{"interactive":true,"#, 1);
    sandbox.pipe(&interactive, "import - --name q").succeeds().says("0 new cases");
    assert!(sandbox.read("samples/q/dialogue-2.txt").contains('5'));
}

#[test]
fn only_a_real_decimal_gets_the_note_on_tolerances() {
    let sandbox = Sandbox::new();
    sandbox
        .pipe("Sample Output\nThe sum is 3.", "import - --name p")
        .succeeds()
        .never_says("decimals");
    sandbox.pipe("Sample Output\n3.5", "import - --name q").says("`ojkit set q compare=float`");
}

#[test]
fn cargo_competes_matches_are_as_strict_as_there() {
    for (rule, right, wrong) in
        [("Lines", "1 2", "1 2 "), ("{Float: {absolute_error: 0.1}}", "1.05  2", "1\\n2")]
    {
        let sandbox = Sandbox::new();
        let suite =
            format!("type: Batch\nmatch: {rule}\ncases:\n  - in: ''\n    out: \"1 2\\n\"\n");
        sandbox.write("a.yml", suite).run("import a.yml --name p").succeeds();
        judge(&sandbox, &format!("printf '{right}'")).succeeds();
        judge(&sandbox, &format!("printf '{wrong}\\n'")).exits(1);
    }
}
