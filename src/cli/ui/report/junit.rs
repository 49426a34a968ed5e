//! The JUnit XML that CI systems read.

use super::{notes, snapshots};
use crate::engine::judge::Verdict;
use crate::engine::judge::results::{CaseResult, Results};
use crate::os::files;
use crate::os::text::visible;
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

/// The suite for what belongs to no problem.
const WHOLE_RUN: &str = "ojkit";
/// The test that stands for a problem whose cases did not run.
const SET_UP: &str = "set-up";

pub fn render(results: &Results) -> Result<String> {
    let mut report = Report::new(WHOLE_RUN);
    let mut add = |name: &str, tests: Vec<TestCase>| {
        let mut suite = TestSuite::new(visible(name));
        for mut test in tests {
            test.set_classname(visible(name));
            suite.add_test_case(test);
        }
        report.add_test_suite(suite);
    };
    let error = || TestCaseStatus::non_success(NonSuccessKind::Error);
    for problem in &results.problems {
        let mut tests = Vec::from_iter(problem.cases.iter().map(of_case));
        if let Some(run) = problem.large_failure() {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_type(run.verdict.code());
            tests.push(test(&format!("large/{}", run.name), status, &run.message));
        }
        if let Some(why) = &problem.error {
            let mut status = error();
            status.set_description(problem.diagnostics.as_deref().unwrap_or(""));
            tests.push(test(SET_UP, status, &notes::words(why)));
        }
        add(&problem.name, tests);
    }
    for (names, why) in
        [(&results.unchanged, "unchanged since it last passed"), (&results.unsolved, "unsolved")]
    {
        for name in names {
            add(name, vec![test(SET_UP, TestCaseStatus::skipped(), why)]);
        }
    }
    if results.orphans_fail {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type("orphaned");
        let why = "this snapshot's case is gone";
        let orphans = results.orphans.iter().map(|at| test(&files::shown(at), status.clone(), why));
        add(WHOLE_RUN, orphans.collect());
    }
    if let Some(why) = &results.error {
        add(WHOLE_RUN, vec![test(SET_UP, error(), &notes::words(why))]);
    }
    Ok(report.to_string()?)
}

fn test(name: &str, mut status: TestCaseStatus, message: &str) -> TestCase {
    status.set_message(message);
    TestCase::new(visible(name), status)
}

fn of_case(case: &CaseResult) -> TestCase {
    let kind = match case.verdict {
        Verdict::JudgeError => NonSuccessKind::Error,
        _ => NonSuccessKind::Failure,
    };
    let mut failure = TestCaseStatus::non_success(kind);
    failure.set_type(snapshots::word(case));
    let (status, message) = if case.verdict == Verdict::Ran && case.snapshot.is_none() {
        (TestCaseStatus::skipped(), "ran, with no answer to compare".into())
    } else if case.passed() {
        (TestCaseStatus::success(), String::new())
    } else if let Some(lines) = snapshots::difference(case) {
        failure.set_description(lines.join("\n"));
        (failure, format!("its snapshot is {}", snapshots::word(case)))
    } else {
        failure.set_description(&*case.stderr);
        (failure, notes::with_near_miss(&case.message, &case.near_miss))
    };
    let mut test = test(&case.name, status, &message);
    test.set_time(case.usage.wall);
    test
}
