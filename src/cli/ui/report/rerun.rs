//! What the rerun of a failed case found.

use super::{BAD, FAINT, STRONG};
use crate::engine::judge::Rerun;
use crate::os::text::visible;

pub fn render(problem: &str, rerun: &Rerun, gives_advice: bool) -> String {
    let (problem, case) = (visible(problem), visible(&rerun.case));
    let mut text = format!("{STRONG}{problem}/{case}{STRONG:#}, run again with overflow checks");
    if let Some(panic) = &rerun.panic {
        let verdict = if rerun.fails_case { "RE" } else { "" };
        text += &format!("\n  {BAD}{verdict:3}{BAD:#}  it {panic}");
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
