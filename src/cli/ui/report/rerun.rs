//! What the rerun of a failed case found.

use super::{BAD, FAINT, STRONG, failing_test};
use crate::engine::judge::Rerun;
use crate::os::text::visible;

pub fn render(problem: &str, rerun: &Rerun, gives_advice: bool) -> String {
    let (problem, case) = (visible(problem), visible(&rerun.case));
    let mut text = match &rerun.test {
        Some(test) => failing_test::render(&format!("{problem}/{case}"), test),
        None => format!("{STRONG}{problem}/{case}{STRONG:#}, run again with overflow checks"),
    };
    match (&rerun.panic, &rerun.test) {
        (Some(panic), Some(_)) => {
            text += &format!("\n       with overflow checks, the case {panic}")
        }
        (Some(panic), None) => {
            let verdict = if rerun.fails_case { "RE" } else { "" };
            text += &format!("\n  {BAD}{verdict:3}{BAD:#}  it {panic}");
        }
        (None, _) => {}
    }
    if gives_advice {
        text += &format!(
            "\n       {FAINT}The judge would go on with a wrapped value. Use a wider type; to wrap on purpose,\n       use `wrapping_add` and its like, or `ojkit set {problem} allow_overflow=true`.{FAINT:#}"
        );
    }
    if let Some(part) = &rerun.input {
        let event = match part.output_line {
            Some(line) => format!("it printed line {line}"),
            None => "it crashed".into(),
        };
        text += &format!("\n       {FAINT}input read just before {event}{FAINT:#}");
        for (number, line) in part.range.clone().zip(&part.lines) {
            text += &format!("\n       {number:5} | {line}");
        }
        if part.range.clone().count() > part.lines.len() {
            text += &format!("\n             | … up to line {}", part.range.end());
        }
    }
    text
}
