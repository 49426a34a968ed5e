//! Shell commands stand in for built solutions, so these tests start no compiler.

use super::*;
use crate::engine::judge::Verdict;
use crate::model::note::Fix;
use crate::model::problem::Setting;
use std::path::Path;

pub const ADDS: &str = "read a b; echo $((a + b))";

pub struct Folder {
    root: tempfile::TempDir,
}

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder { root: tempfile::tempdir().unwrap() };
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    pub fn write(&self, path: &str, text: &str) {
        crate::os::files::replace(&self.root.path().join(path), text).unwrap();
    }

    pub fn root(&self) -> &Path {
        self.root.path()
    }

    /// With none of the developer's settings, and `NAME.sh` as the solution of `NAME`.
    pub fn workspace(&self) -> Workspace {
        let settings = "[languages.sh]\nextensions = ['sh']\nrun = 'sh {source}'";
        let mut workspace = Workspace::of_folders(self.root(), settings.parse().unwrap());
        workspace.cache = self.root().join(".cache");
        workspace
    }

    fn request(&self) -> Request {
        let all = self.workspace().select(&[]).unwrap();
        let problems = all.iter().map(|paths| (paths.name.clone(), paths.load())).collect();
        Request { problems, ..Request::default() }
    }

    fn test(&self, request: &Request) -> Results {
        run(&self.workspace(), request, &mut |_| {}).unwrap()
    }
}

fn sums() -> Folder {
    Folder::with(&[
        ("a.sh", ADDS),
        ("samples/a/1.in", "1 2\n"),
        ("samples/a/1.out", "3\n"),
        ("samples/a/2.in", "2 2\n"),
        ("samples/a/2.out", "4\n"),
    ])
}

fn verdicts(results: &Results) -> Vec<&str> {
    results.cases().map(|case| case.verdict.code()).collect()
}

#[test]
fn each_source_is_judged_on_each_case() {
    let folder = sums();
    let sources = [ADDS, "echo 3", "false"].map(Source::command).into();
    let results = folder.test(&Request { sources, ..folder.request() });
    assert_eq!(verdicts(&results), ["AC", "AC", "AC", "WA", "RE", "RE"]);
}

#[test]
fn events_come_in_order_and_what_cannot_be_judged_stops_no_other() {
    let folder = sums();
    folder.write("samples/0/problem.toml", "time_limit = 'soon'");
    folder.write("samples/b/1.in", "");
    let mut heard = Vec::new();
    let results = run(&folder.workspace(), &folder.request(), &mut |event| match event {
        Event::Started(ready) => heard.push(format!("start {}", ready.problem.name)),
        Event::Case { case, .. } => heard.push(case.name.clone()),
        Event::Finished(result) => heard.push(format!("end {}", result.name)),
        _ => {}
    });
    assert_eq!(heard, ["end 0", "end b", "start a", "1", "2", "end a"]);
    let problems = results.unwrap().problems;
    assert_eq!(Vec::from_iter(problems.iter().map(ProblemResult::passed)), [false, true, false]);
    assert_eq!(problems[2].error.as_ref().unwrap().fix, Some(Fix::NameSolution));
}

#[test]
fn a_near_miss_carries_its_setting_as_data() {
    let folder =
        Folder::with(&[("a.sh", "echo Yes"), ("samples/a/1.in", ""), ("samples/a/1.out", "YES")]);
    let result = run_one(&folder.workspace(), &folder.request(), &mut |_| {}).unwrap();
    assert!(result.cases[0].verdict == Verdict::WrongAnswer);
    assert_eq!(result.would_pass_with(), [Setting::new("ignore_case", true)]);
}

#[test]
fn only_what_changed_since_its_pass_is_judged_again() {
    let folder = sums();
    let changed =
        || folder.test(&Request { remembers_passes: true, only_changed: true, ..folder.request() });
    assert_eq!(verdicts(&changed()), ["AC", "AC"]);
    assert_eq!(changed().unchanged, ["a"]);
    folder.write("samples/a/2.out", "5\n");
    for _ in 0..2 {
        assert_eq!(verdicts(&changed()), ["AC", "WA"]);
    }
}

#[test]
fn only_a_pass_of_its_own_solution_marks_a_problem_solved() {
    let folder = sums();
    folder.write("samples/a/problem.toml", "unsolved = true\n");
    let stays_unsolved = |sources, marks_solved| {
        folder.test(&Request { sources, marks_solved, ..folder.request() });
        crate::model::problem::config::is_unsolved(&folder.root().join("samples/a"))
    };
    assert!(stays_unsolved(vec![Source::command(ADDS)], true));
    assert!(stays_unsolved(Vec::new(), false));
    folder.write("a.sh", "echo 3");
    assert!(stays_unsolved(Vec::new(), true));
    folder.write("a.sh", ADDS);
    assert!(!stays_unsolved(Vec::new(), true));
}
