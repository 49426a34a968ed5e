//! Recognising that a difference lies in a grid: of characters, of numbers, or in JSON.

use super::Comparison;
use crate::os::files::{self, MIB};
use anyhow::Result;
use serde_json::value::RawValue;
use std::path::Path;

/// Larger outputs get the line view only.
const MAX_BYTES: u64 = MIB;
const ROWS_KEPT: usize = 15;
const COLUMNS_KEPT: usize = 80;

type Rows<'a> = Vec<Vec<&'a str>>;

/// The cells around the first wrong one.
pub struct GridDifference {
    /// Rows and columns of the answer.
    pub size: (usize, usize),
    pub wrong_cells: usize,
    pub first_wrong: (usize, usize),
    /// Where `cells[0][0]` lies.
    pub origin: (usize, usize),
    pub cells: Vec<Vec<Cell>>,
    /// One character a cell, with nothing between them.
    pub is_picture: bool,
}

pub struct Cell {
    /// Expected, then found; empty where that side has no such cell.
    pub texts: [String; 2],
    pub is_wrong: bool,
}

pub fn find(
    comparison: &Comparison,
    paths: [&Path; 2],
    lines: [u64; 2],
) -> Result<Option<GridDifference>> {
    if paths.iter().any(|path| files::size(path) > MAX_BYTES) {
        return Ok(None);
    }
    let (answer, output) = (std::fs::read(paths[0])?, std::fs::read(paths[1])?);
    let (answer, output) = (String::from_utf8_lossy(&answer), String::from_utf8_lossy(&output));
    let mut pairs = json_grids(&answer).zip(json_grids(&output));
    let json = pairs.find_map(|(expected, found)| difference(comparison, [expected, found], false));
    Ok(json.or_else(|| {
        let (grids, is_picture) =
            text_grids([&answer, &output], lines.map(|line| line as usize - 1))?;
        difference(comparison, grids, is_picture)
    }))
}

fn json_grids(text: &str) -> impl Iterator<Item = Rows<'_>> {
    let grids = serde_json::Deserializer::from_str(text).into_iter::<Vec<Vec<&RawValue>>>();
    let texts = |row: Vec<_>| row.into_iter().map(RawValue::get).collect();
    grids.map_while(Result::ok).map(move |grid| grid.into_iter().map(texts).collect())
}

/// The block of equally shaped lines around the difference, and the output's lines opposite it.
fn text_grids(texts: [&str; 2], at: [usize; 2]) -> Option<([Rows<'_>; 2], bool)> {
    let [answer, output] = texts.map(|text| text.lines().collect::<Vec<_>>());
    let is_picture = answer.get(at[0])?.split_ascii_whitespace().count() == 1;
    let cells = |line| split(line, is_picture);
    let width = cells(answer[at[0]]).len();
    let fits = |line: &&&str| split(line, is_picture).len() == width;
    let above = answer[..at[0]].iter().rev().take_while(fits).count();
    let height = above + answer[at[0]..].iter().take_while(fits).count();
    let block = &answer[at[0] - above..][..height];

    // A list of equally long numbers, or of yes and no, is no picture.
    let is_value = |line: &&str| {
        let word = line.trim().to_ascii_lowercase();
        let is_number = word.parse::<f64>().is_ok() && (width < 3 || word.contains(['.', '-']));
        is_number || ["yes", "no", "true", "false"].contains(&&*word)
    };
    if height < 2 || width < 2 || (is_picture && block.iter().all(is_value)) {
        return None;
    }
    let opposite = output.iter().skip(at[1].checked_sub(above)?).take(height);
    let found: Rows = opposite.map(|line| cells(line)).collect();
    let expected = block.iter().map(|line| cells(line)).collect();
    (!found.is_empty()).then_some(([expected, found], is_picture))
}

fn split(line: &str, is_picture: bool) -> Vec<&str> {
    match is_picture {
        true => line.trim_ascii().split_inclusive(|_| true).collect(),
        false => line.split_ascii_whitespace().collect(),
    }
}

fn difference(
    comparison: &Comparison,
    grids: [Rows; 2],
    is_picture: bool,
) -> Option<GridDifference> {
    let texts = |r: usize, c: usize| {
        grids.each_ref().map(|grid| *grid.get(r).and_then(|row| row.get(c)).unwrap_or(&""))
    };
    let is_wrong = |r, c| {
        let [expected, found] = texts(r, c);
        !comparison.same_token(expected.as_bytes(), found.as_bytes(), is_picture)
    };
    let row_len =
        |r: usize| grids.iter().filter_map(|grid| grid.get(r)).map(Vec::len).max().unwrap_or(0);
    let height = grids[0].len().max(grids[1].len());
    let all = (0..height).flat_map(|r| (0..row_len(r)).map(move |c| (r, c)));
    let mut wrong = all.filter(|&(r, c)| is_wrong(r, c));
    let first_wrong = wrong.next()?;
    let window = |at: usize, kept: usize, len: usize| {
        let start = at.saturating_sub(kept / 2).min(len.saturating_sub(kept));
        start..len.min(start + kept)
    };
    let rows = window(first_wrong.0, ROWS_KEPT, height);
    let columns = window(first_wrong.1, COLUMNS_KEPT, rows.clone().map(row_len).max()?);
    let cell = |r, c| Cell {
        texts: texts(r, c).map(|text| crate::os::text::shorten(text, 24)),
        is_wrong: is_wrong(r, c),
    };
    Some(GridDifference {
        size: (grids[0].len(), grids[0].first().map_or(0, Vec::len)),
        wrong_cells: 1 + wrong.count(),
        first_wrong,
        origin: (rows.start, columns.start),
        cells: rows.map(|r| columns.clone().map(|c| cell(r, c)).collect()).collect(),
        is_picture,
    })
}
