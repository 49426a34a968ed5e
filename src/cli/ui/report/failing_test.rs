//! The one test that fails, in few lines: its input, the answer and the output stand side by side.

use super::diff::line_from;
use super::run::{style_of, with_details};
use super::{BAD, FAINT, GOOD, STRONG, UNSURE};
use crate::engine::judge::Outcome;
use crate::engine::judge::compare::Excerpt;
use crate::engine::judge::isolate::{Cause, FailingTest};
use crate::os::files;
use crate::os::text::{shorten, visible};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

/// With the heading and stderr, these fit on the live screen at 80 by 24.
const ROWS: usize = 8;
const STDERR_LINES: usize = 3;
const COLUMNS: usize = 63;
/// Between two columns. The differing line has a mark in it.
const GAP: &str = "     ";

struct Column<'a> {
    title: &'a str,
    lines: Vec<&'a [u8]>,
    /// The row and the byte at which it differs.
    focus: Option<(usize, usize)>,
    style: Style,
}

/// `case` is safe to show.
pub fn render(case: &str, test: &FailingTest) -> String {
    let outcome = &test.outcome;
    let (style, verdict) = (style_of(outcome.verdict), outcome.verdict.code());
    let mut lines = vec![format!("{STRONG}{case}, {}{STRONG:#}", heading(test))];
    if test.cause == Cause::EarlierTests {
        let cause = "It passes alone, so state is carried over from an earlier test.";
        lines.push(format!("  {UNSURE}{cause}{UNSURE:#}"));
    }
    let reason = shorten(outcome.message.lines().next().unwrap_or(""), 200);
    lines.push(format!("  {style}{verdict:3}{style:#}  {reason}"));
    let input = test.input.split_once('\n').filter(|_| test.has_count_line);
    let input = input.map_or(&*test.input, |(_, tests)| tests);
    with_details(lines.join("\n"), side_by_side(input, test.answer.as_deref(), outcome))
}

pub fn side_by_side(input: &str, answer: Option<&str>, outcome: &Outcome) -> Vec<String> {
    let output = files::read_part(&outcome.output, 0, files::MIB).unwrap_or_default();
    let [expected, found] = match &outcome.difference {
        Some(difference) => [Some(&difference.expected), Some(&difference.found)],
        None => [None, None],
    };
    let mut columns = vec![Column::of("input", input.as_bytes(), None, Style::new())];
    columns.extend(answer.map(|it| Column::of("expected", it.as_bytes(), expected, GOOD)));
    columns.push(Column::of("found", &output, found, BAD));
    let mut lines = table(&columns);
    let room = STDERR_LINES + ROWS + 1 - lines.len();

    // The verdict's line has told of a panic already.
    let stderr = outcome.execution.stderr.split("\nthread '").next().unwrap_or("");
    let stderr = Vec::from_iter(stderr.trim_matches('\n').lines());
    let skipped = stderr.len().saturating_sub(room);
    for (index, line) in stderr[skipped..].iter().enumerate() {
        let title = if index > 0 { "" } else { "stderr" };
        let cut = if index == 0 && skipped > 0 { "…" } else { "" };
        lines.push(format!("{FAINT}{title:6}{cut:1}{FAINT:#} {}", shorten(line, COLUMNS)));
    }
    lines
}

/// As "test 31 of 40", with the other tests that are kept.
fn heading(FailingTest { test, count, cause, kept, .. }: &FailingTest) -> String {
    let (number, first) = (test + 1, kept[0].start + 1);
    match cause {
        Cause::Itself => format!("test {number} of {count}"),
        Cause::ItselfWithRest => {
            format!("test {number} of {count}, and the rest: its end is not known")
        }
        Cause::EarlierTests if kept.len() > 1 || first == *test => {
            format!("test {number} of {count}, after test {first}")
        }
        Cause::EarlierTests => format!("test {number} of {count}, after tests {first} to {test}"),
        Cause::OneOfThem => format!("one of tests {first} to {number} of {count}"),
    }
}

impl<'a> Column<'a> {
    fn of(title: &'a str, text: &'a [u8], near: Option<&'a Excerpt>, style: Style) -> Column<'a> {
        let mut lines = Vec::from_iter(text.split(|&byte| byte == b'\n').take(ROWS + 3));
        let mut focus = near.map(|excerpt| (excerpt.line() as usize - 1, excerpt.focus.1));
        if let Some(excerpt) = near.filter(|excerpt| excerpt.line() >= ROWS as u64) {
            lines = ["…".as_bytes()]
                .into_iter()
                .chain(excerpt.lines.iter().map(Vec::as_slice))
                .collect();
            focus = Some((excerpt.focus.0 + 1, excerpt.focus.1));
        }
        while lines.last().is_some_and(|last| last.is_empty()) {
            lines.pop();
        }
        Column { title, lines, focus, style }
    }

    fn cell(&self, row: usize, width: usize) -> String {
        if row + 1 == ROWS && self.lines.len() > ROWS {
            return "…".into();
        }
        let line = self.lines.get(row).copied().unwrap_or_default();
        let skip = match self.focus {
            Some((focus, column)) if focus == row && line.len().min(column + 5) > width => {
                column.saturating_sub(width / 2)
            }
            _ => 0,
        };
        let text = line_from(line, skip, COLUMNS);
        if text.width() > width { shorten(&text, width - 1) } else { text }
    }
}

fn table(columns: &[Column]) -> Vec<String> {
    let mut widths = Vec::new();
    for Column { title, lines, .. } in columns {
        let each = lines.iter().take(ROWS).map(|line| visible(&line[..line.len().min(COLUMNS)]));
        widths.push(each.fold(title.len(), |widest, line| widest.max(line.width())));
    }
    while widths.iter().sum::<usize>() > COLUMNS {
        widths.iter_mut().max().into_iter().for_each(|widest| *widest -= 1);
    }
    let mut titles = String::new();
    for (column, width) in columns.iter().zip(&widths) {
        titles += &format!("{:width$}{GAP}", column.title);
    }
    let mut lines = vec![format!("{FAINT}{}{FAINT:#}", titles.trim_end())];
    let height = |it: &Column| it.lines.len().max(it.focus.map_or(0, |(row, _)| row + 1));
    for row in 0..columns.iter().map(height).max().unwrap_or(0).min(ROWS) {
        let mut line = String::new();
        for (column, &width) in columns.iter().zip(&widths) {
            let (text, style) = (column.cell(row, width), column.style);
            line += &match column.focus {
                Some((focus, _)) if focus == row => format!("   {style}> {text}{style:#}"),
                _ if line.is_empty() => text.clone(),
                _ => format!("{GAP}{text}"),
            };
            line += &" ".repeat(width.saturating_sub(text.width()));
        }
        lines.push(line.trim_end().into());
    }
    lines
}
