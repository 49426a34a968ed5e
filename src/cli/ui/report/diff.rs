//! Drawing a difference between two texts.

use super::{BAD, FAINT, GOOD, grid};
use crate::engine::judge::compare::{Difference, Excerpt};
use crate::os::text::{shorten, visible};
use anstyle::Style;
use unicode_width::UnicodeWidthStr;

const COLUMNS: usize = 70;
/// How much of a line stays in front of the difference.
const LEAD: usize = 30;

pub fn render(difference: &Difference) -> Vec<String> {
    match &difference.grid {
        Some(grid) => grid::render(grid),
        None => {
            [side("expected", &difference.expected, GOOD), side("found", &difference.found, BAD)]
                .concat()
        }
    }
}

fn side(title: &str, excerpt: &Excerpt, style: Style) -> Vec<String> {
    let (row, column) = excerpt.focus;
    let skip = if column > COLUMNS - 10 { column - LEAD } else { 0 };
    let mut lines = vec![format!("{FAINT}{title}{FAINT:#}")];
    for (i, line) in excerpt.lines.iter().enumerate() {
        let is_last = excerpt.reaches_end && i + 1 == excerpt.lines.len();
        if is_last && line.is_empty() && i != row {
            break;
        }
        let cut = if excerpt.starts_cut && i == 0 && skip == 0 { "…" } else { "" };
        let mut text = line_from(line, skip, COLUMNS);
        if is_last && i == row && column == line.len() {
            text += "<end>";
        }
        let number = excerpt.first_line + i as u64;
        if i != row {
            lines.push(format!("{number:5} | {cut}{text}"));
            continue;
        }
        lines.push(format!("{number:5} | {style}{cut}{text}{style:#}"));
        let indent =
            cut.width() + line_from(&line[..boundary(line, column)], skip, usize::MAX).width();
        lines.push(format!("      | {:indent$}{style}^{style:#}", ""));
    }
    lines
}

/// At most `most` characters from the byte `skip` on, safe to show.
pub(super) fn line_from(line: &[u8], skip: usize, most: usize) -> String {
    let from = if skip > 0 { boundary(line, skip) } else { 0 };
    let cut = if from > 0 { "…" } else { "" };
    format!("{cut}{}", shorten(&with_trailing_dots(&line[from..]), most))
}

/// Of the first character from this byte on.
fn boundary(line: &[u8], at: usize) -> usize {
    (at..line.len()).find(|&at| line[at] & 0xC0 != 0x80).unwrap_or(line.len())
}

fn with_trailing_dots(line: &[u8]) -> String {
    let text = visible(line);
    let kept = text.trim_end_matches(' ');
    format!("{kept}{}", "·".repeat(text.len() - kept.len()))
}

/// A line diff of two small texts, from the stored one to the new one.
pub fn of_texts(old: &str, new: &str) -> Vec<String> {
    let ended = |text: &str| {
        if text.is_empty() { String::new() } else { format!("{text}\n") }
    };
    let (old, new) = (ended(old), ended(new));
    let diff =
        similar::TextDiff::from_lines(&old, &new).unified_diff().context_radius(2).to_string();
    let paint = |line: &str| {
        let style = match line.chars().next() {
            Some('-') => GOOD,
            Some('+') => BAD,
            _ => FAINT,
        };
        let text = if line.len() > 1 { with_trailing_dots(line.as_bytes()) } else { line.into() };
        format!("{style}{}{style:#}", shorten(&text, 160))
    };
    diff.lines().take(60).map(paint).collect()
}

#[cfg(test)]
mod tests {
    use crate::engine::judge::compare::{Agreement, Comparison};
    use crate::model::problem::config::CompareMode::{Exact, Json, Lines, Tokens};
    use ojkit::generate::Gen;

    #[test]
    fn every_difference_can_be_shown() {
        let folder = tempfile::tempdir().unwrap();
        let (answer, output) = (folder.path().join("a"), folder.path().join("b"));
        let mut shown = 0;
        for seed in 0..crate::fuzz_rounds(500) {
            let mut g = Gen::new(seed);
            for path in [&answer, &output] {
                let pieces = [
                    &b"1"[..],
                    b"2.5",
                    b"[",
                    b"]",
                    b",",
                    b" ",
                    b"\n",
                    b"\r\n",
                    b"\xff",
                    b"[[1],[2]]",
                ];
                let text = Vec::from_iter((0..g.range(0..=6)).map(|_| g.choose(&pieces)));
                std::fs::write(path, text.concat()).unwrap();
            }
            let comparison =
                Comparison { mode: g.choose(&[Tokens, Lines, Exact, Json]), ..Default::default() };
            if let Ok(Agreement::Different(difference)) = comparison.compare(&answer, &output) {
                assert!(!super::render(&difference).is_empty(), "seed {seed}");
                shown += 1;
            }
        }
        assert!(shown > 100);
    }
}
