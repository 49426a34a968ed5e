//! What the rerun of a failed case found.

use super::{FAINT, STRONG};
use crate::judge::rerun::Findings;
use crate::text::visible;

pub fn render(problem: &str, findings: &Findings) -> String {
    let (problem, case) = (visible(problem), visible(&findings.case));
    let mut text = format!("{STRONG}{problem}/{case}{STRONG:#}, run again with overflow checks");
    if let Some(panic) = &findings.panic {
        text += &format!("\n       it {panic}");
    }
    if let Some(part) = &findings.input {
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
