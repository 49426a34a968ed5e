//! The JUnit XML that CI systems read.

use super::diff;
use crate::files;
use crate::judge::Verdict;
use crate::judge::results::{CaseResult, Results};
use crate::snapshot::{Finding, Findings, Options};
use crate::text::visible_lines;

/// The suite for what belongs to no problem.
const WHOLE_RUN: &str = "ojkit";

#[derive(Default)]
struct Test<'a> {
    suite: &'a str,
    name: String,
    seconds: f64,
    /// `failure`, `error` or `skipped`; `None` for a pass.
    element: Option<&'static str>,
    kind: &'a str,
    message: &'a str,
    details: String,
}

impl<'a> Test<'a> {
    /// Stands for a problem whose cases did not run.
    fn set_up(suite: &'a str, element: &'static str, message: &'a str) -> Test<'a> {
        Test { suite, name: "set-up".into(), element: Some(element), message, ..Test::default() }
    }

    fn of_case(suite: &'a str, case: &'a CaseResult) -> Test<'a> {
        let test = Test {
            suite,
            name: case.name.clone(),
            seconds: case.wall_ms / 1000.0,
            ..Test::default()
        };
        match case.verdict {
            Verdict::Ran => {
                Test { element: Some("skipped"), message: "ran, with no answer to compare", ..test }
            }
            verdict if verdict.passes() => test,
            verdict => Test {
                element: Some(element_of(verdict)),
                kind: verdict.code(),
                message: &case.message,
                details: case.stderr.clone(),
                ..test
            },
        }
    }

    fn of_finding(case: &'a Finding) -> Test<'a> {
        let test = Test {
            suite: &case.problem,
            name: case.name.clone(),
            seconds: case.wall.as_secs_f64(),
            ..Test::default()
        };
        if case.passed {
            return test;
        }
        let test = Test { element: Some(element_of(case.verdict)), kind: case.word(), ..test };
        let Some(record) = &case.record else { return Test { message: &case.message, ..test } };
        let message = match (&case.damage, &case.stored) {
            (Some(damage), _) => damage,
            (None, Some(_)) => "the run differs from its snapshot",
            (None, None) => "it has no snapshot",
        };
        let details = diff::of_texts(case.stored.as_deref().unwrap_or(""), record).join("\n");
        Test { message, details, ..test }
    }
}

fn element_of(failure: Verdict) -> &'static str {
    if failure == Verdict::JudgeError { "error" } else { "failure" }
}

pub fn render(results: &Results) -> String {
    let mut xml = String::new();
    for problem in &results.problems {
        let cases = problem.cases.iter();
        let mut tests: Vec<_> = cases.map(|case| Test::of_case(&problem.name, case)).collect();
        tests.extend(problem.error.iter().map(|error| Test::set_up(&problem.name, "error", error)));
        xml += &suites(&tests);
    }
    xml += &suites(&left_out(&results.unchanged, &results.unsolved));
    if let Some(error) = &results.error {
        xml += &suites(&[Test::set_up(WHOLE_RUN, "error", error)]);
    }
    document(&xml)
}

pub fn of_findings(findings: &Findings, options: Options) -> String {
    let mut tests: Vec<_> = findings.cases.iter().map(Test::of_finding).collect();
    for broken in &findings.broken {
        let details = broken.diagnostics.clone().unwrap_or_default();
        tests.push(Test { details, ..Test::set_up(&broken.problem, "error", &broken.why) });
    }
    tests.extend(left_out(&findings.unchanged, &findings.unsolved));
    if findings.orphans_fail(options) {
        for orphan in &findings.orphans {
            let test = Test::set_up(WHOLE_RUN, "failure", "this snapshot's case is gone");
            tests.push(Test { name: files::shown(orphan), kind: "orphaned", ..test });
        }
    }
    document(&suites(&tests))
}

fn left_out<'a>(unchanged: &'a [String], unsolved: &'a [String]) -> Vec<Test<'a>> {
    let mut tests = Vec::new();
    for (names, why) in [(unchanged, "unchanged since it last passed"), (unsolved, "unsolved")] {
        tests.extend(names.iter().map(|name| Test::set_up(name, "skipped", why)));
    }
    tests
}

pub fn of_error(error: &str) -> String {
    document(&suites(&[Test::set_up(WHOLE_RUN, "error", error)]))
}

/// `visible_lines` removes every character that XML forbids.
fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&visible_lines(text)).into_owned()
}

fn document(suites: &str) -> String {
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n{suites}</testsuites>\n")
}

fn suites(tests: &[Test]) -> String {
    let mut xml = String::new();
    for suite in tests.chunk_by(|a, b| a.suite == b.suite) {
        let count = |element| suite.iter().filter(|test| test.element == Some(element)).count();
        xml += &format!(
            "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
            escape(suite[0].suite),
            suite.len(),
            count("failure"),
            count("error"),
            count("skipped"),
        );
        xml.extend(suite.iter().map(test_case));
        xml += "  </testsuite>\n";
    }
    xml
}

fn test_case(test: &Test) -> String {
    let (suite, name, seconds) = (escape(test.suite), escape(&test.name), test.seconds);
    let mut xml =
        format!("    <testcase classname=\"{suite}\" name=\"{name}\" time=\"{seconds:.3}\">");
    if let Some(element) = test.element {
        xml += &format!("<{element}");
        if !test.kind.is_empty() {
            xml += &format!(" type=\"{}\"", test.kind);
        }
        let details = escape(&anstream::adapter::strip_str(&test.details).to_string());
        xml += &format!(" message=\"{}\">{details}</{element}>", escape(test.message));
    }
    xml + "</testcase>\n"
}
