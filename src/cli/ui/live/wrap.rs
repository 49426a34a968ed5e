//! Fitting a line with ANSI colours to the screen's width.

use ansi_to_tui::IntoText;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthChar;

type Cell = (char, Style);

pub fn styled(line: &str) -> Line<'static> {
    let parsed = line.into_text().ok().and_then(|text| text.lines.into_iter().next());
    parsed.unwrap_or_default()
}

/// Breaks between words, and keeps the indent. Diffs, grids and a compiler's excerpts break at the
/// edge, so that their carets stay in the right columns.
pub fn wrapped(line: &str, width: u16) -> Vec<Line<'static>> {
    let cells = cells(line);
    let indent = cells.iter().take_while(|(character, _)| *character == ' ').count();
    if line.contains(" | ") || indent > usize::from(width) / 4 {
        return cut_at_the_edge(line, width);
    }
    let (mut lines, mut rest) = (Vec::new(), &cells[indent..]);
    loop {
        let mut end = fitting(rest, usize::from(width) - indent);
        if end < rest.len()
            && let Some(space @ 1..) =
                rest[..=end].iter().rposition(|(character, _)| *character == ' ')
        {
            end = space;
        }
        lines.push(line_of(&[&cells[..indent], &rest[..end]].concat()));
        let gap = rest[end..].iter().take_while(|(character, _)| *character == ' ').count();
        rest = &rest[end + gap..];
        if rest.is_empty() {
            return lines;
        }
    }
}

/// As a terminal does it.
pub fn cut_at_the_edge(line: &str, width: u16) -> Vec<Line<'static>> {
    let cells = cells(line);
    let (mut lines, mut rest) = (Vec::new(), &cells[..]);
    while !rest.is_empty() || lines.is_empty() {
        let (first, later) = rest.split_at(fitting(rest, usize::from(width)));
        lines.push(line_of(first));
        rest = later;
    }
    lines
}

fn cells(line: &str) -> Vec<Cell> {
    let mut cells = Vec::new();
    for span in styled(line).spans {
        cells.extend(span.content.chars().map(|character| (character, span.style)));
    }
    cells
}

/// How many of `cells` go into one line. The first always does.
fn fitting(cells: &[Cell], width: usize) -> usize {
    let mut column = 0;
    for (count, (character, _)) in cells.iter().enumerate() {
        column += character.width().unwrap_or(0);
        if column > width && count > 0 {
            return count;
        }
    }
    cells.len()
}

fn line_of(cells: &[Cell]) -> Line<'static> {
    let span =
        |run: &[Cell]| Span::styled(String::from_iter(run.iter().map(|cell| cell.0)), run[0].1);
    cells.chunk_by(|a, b| a.1 == b.1).map(span).collect()
}

#[cfg(test)]
mod tests {
    use super::wrapped;

    #[test]
    fn sentences_break_between_words_and_excerpts_at_the_edge() {
        for (line, width, expected) in [
            (
                "  run \x1b[1mojkit set\x1b[0m a b=true",
                12,
                &["  run ojkit", "  set a", "  b=true"][..],
            ),
            ("abcdefgh ij", 5, &["abcde", "fgh", "ij"]),
            ("漢字漢 字", 5, &["漢字", "漢 字"]),
            ("1 | ab cd ef", 8, &["1 | ab c", "d ef"]),
            ("ab", 0, &["a", "b"]),
            ("", 9, &[""]),
        ] {
            assert_eq!(
                Vec::from_iter(wrapped(line, width).iter().map(|line| line.to_string())),
                expected
            );
        }
    }
}
