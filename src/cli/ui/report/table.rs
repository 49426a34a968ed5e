//! Several solutions of one problem: a row for each case, and a column for each solution.

use super::run::style_of;
use super::{BAD, STRONG};
use crate::engine::judge::results::ProblemResult;
use crate::model::problem::cases::Case;
use crate::os::text::{shorten, visible};
use unicode_width::UnicodeWidthStr;

const CELL_WIDTH: usize = "TLE 10000 ms".len();

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

pub fn render(cases: &[Case], results: &[ProblemResult]) -> Vec<String> {
    let names: Vec<_> = cases.iter().map(|case| shorten(&visible(&case.name), 40)).collect();
    let name_width = names.iter().map(|name| name.width()).fold("score".len(), usize::max);
    let mut heading = padded("case", name_width);
    let mut rows: Vec<_> = names.iter().map(|name| padded(name, name_width)).collect();
    for result in results {
        let width = result.solution.width().max(CELL_WIDTH);
        heading += &format!("  {}", padded(&result.solution, width));
        for (number, row) in rows.iter_mut().enumerate() {
            let (style, code, time) = match result.cases.get(number) {
                Some(case) => {
                    let time = format!("{:5} ms", case.usage.cpu.as_millis());
                    (style_of(case.verdict), case.verdict.code(), time)
                }
                None => (BAD, "-", String::new()),
            };
            *row += &format!("  {style}{code:3}{style:#} {}", padded(&time, width - 4));
        }
    }
    let mut lines = vec![format!("{STRONG}{}{STRONG:#}", heading.trim_end())];
    lines.extend(rows.iter().map(|row| row.trim_end().to_string()));
    if results.iter().any(|result| result.score.is_some()) {
        let mut row = padded("score", name_width);
        for result in results {
            let score = result.score.map_or("-".into(), super::scores::number);
            row += &format!("  {}", padded(&score, result.solution.width().max(CELL_WIDTH)));
        }
        lines.push(format!("{STRONG}{}{STRONG:#}", row.trim_end()));
    }
    lines
}
