//! The JUnit XML that CI systems read.

use crate::judge::Verdict;
use crate::judge::results::{CaseResult, Results};
use crate::text::visible_lines;

/// `visible_lines` removes every character that XML forbids.
fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&visible_lines(text)).into_owned()
}

pub fn render(results: &Results) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for problem in &results.problems {
        xml += &suite(&problem.name, &problem.cases, problem.error.as_deref());
    }
    if let Some(error) = &results.error {
        xml += &suite("ojkit", &[], Some(error));
    }
    xml + "</testsuites>\n"
}

fn suite(name: &str, cases: &[CaseResult], error: Option<&str>) -> String {
    let element = |case: &CaseResult| match case.verdict {
        Verdict::Accepted | Verdict::Refused => None,
        Verdict::Ran => Some("skipped"),
        Verdict::JudgeError => Some("error"),
        _ => Some("failure"),
    };
    let count = |kind| cases.iter().filter(|case| element(case) == Some(kind)).count();
    let (name, broken) = (escape(name), usize::from(error.is_some()));
    let mut xml = format!(
        "  <testsuite name=\"{name}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
        cases.len() + broken,
        count("failure"),
        count("error") + broken,
        count("skipped"),
    );
    for case in cases {
        let seconds = case.wall_ms / 1000.0;
        xml += &format!(
            "    <testcase classname=\"{name}\" name=\"{}\" time=\"{seconds:.3}\">",
            escape(&case.name)
        );
        match element(case) {
            Some("skipped") => xml += "<skipped message=\"ran, with no answer to compare\"/>",
            Some(kind) => {
                let (code, message) = (case.verdict.code(), escape(&case.message));
                xml += &format!(
                    "<{kind} type=\"{code}\" message=\"{message}\">{}</{kind}>",
                    escape(&case.stderr)
                );
            }
            None => {}
        }
        xml += "</testcase>\n";
    }
    if let Some(error) = error {
        xml += &format!(
            "    <testcase classname=\"{name}\" name=\"set-up\"><error message=\"{}\"/></testcase>\n",
            escape(error)
        );
    }
    xml + "  </testsuite>\n"
}
