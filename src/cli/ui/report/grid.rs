//! Two grids side by side, with `^` under each wrong cell so that colour is not needed.

use super::{BAD, FAINT, GOOD};
use crate::engine::judge::compare::GridDifference;
use crate::os::text::{plural, visible};
use unicode_width::UnicodeWidthStr;

/// Two sides and the row numbers fit 80 columns.
const SIDE_WIDTH: usize = 31;

pub fn render(grid: &GridDifference) -> Vec<String> {
    let gap = usize::from(!grid.is_picture);
    let width_of = |c: usize| {
        let texts = grid.cells.iter().flat_map(|row| &row[c].texts);
        texts.map(|text| visible(text).width()).max().unwrap_or(0).max(1) + gap
    };
    let widths: Vec<_> = (0..grid.cells[0].len()).map(width_of).collect();
    let focus = grid.first_wrong.1 - grid.origin.1;
    let mut shown = focus..focus + 1;
    loop {
        let wider = [
            shown.start.saturating_sub(1)..shown.end,
            shown.start..widths.len().min(shown.end + 1),
        ];
        let fitting = wider.into_iter().filter(|range| {
            *range != shown && widths[range.clone()].iter().sum::<usize>() <= SIDE_WIDTH
        });
        match fitting.min_by_key(|range| (focus - range.start).abs_diff(range.end - 1 - focus)) {
            Some(range) => shown = range,
            None => break,
        }
    }
    let side_width = widths[shown.clone()].iter().sum::<usize>();
    let padding = " ".repeat(("expected".len() + gap).saturating_sub(side_width));

    let ((height, width), (row, column)) = (grid.size, grid.first_wrong);
    let mut heading = format!(
        "{height}x{width} grid, {}; first at row {}, column {}",
        plural(grid.wrong_cells, "wrong cell"),
        row + 1,
        column + 1
    );
    if shown.len() < width {
        heading += &format!(
            " (columns {}-{} shown)",
            grid.origin.1 + shown.start + 1,
            grid.origin.1 + shown.end
        );
    }
    let titles = format!("{:1$}", format!("{:gap$}expected", ""), side_width);
    let mut lines = vec![heading, format!("{FAINT}      {titles} | {:gap$}found{FAINT:#}", "")];
    for (r, cells) in grid.cells.iter().enumerate() {
        let (mut sides, mut marks) = ([String::new(), String::new()], String::new());
        for (cell, &width) in cells[shown.clone()].iter().zip(&widths[shown.clone()]) {
            for ((side, text), style) in sides.iter_mut().zip(&cell.texts).zip([GOOD, BAD]) {
                let (text, style) =
                    (visible(text), if cell.is_wrong { style } else { Default::default() });
                *side += &format!(
                    "{}{style}{text}{style:#}",
                    " ".repeat(width.saturating_sub(text.width()))
                );
            }
            marks += &format!("{:>width$}", if cell.is_wrong { "^" } else { "" });
        }
        lines.push(format!("{:5} {}{padding} | {}", grid.origin.0 + r + 1, sides[0], sides[1]));
        if marks.contains('^') {
            lines.push(format!(
                "      {GOOD}{marks}{GOOD:#}{padding} | {BAD}{}{BAD:#}",
                marks.trim_end()
            ));
        }
    }
    lines
}
