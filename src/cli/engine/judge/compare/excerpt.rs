//! The few lines around a place in a file that may be huge.

use super::lexer::Place;
use crate::os::files;
use anyhow::Result;
use std::path::Path;

const LINES_AROUND: usize = 2;
const WINDOW: u64 = 1 << 15;

pub struct Excerpt {
    pub first_line: u64,
    pub lines: Vec<Vec<u8>>,
    /// The index in `lines`, and the byte in that line.
    pub focus: (usize, usize),
    /// The first line starts before the part that was read.
    pub starts_cut: bool,
    /// The last line is the file's last, and is empty if the file ends with a line break.
    pub reaches_end: bool,
}

impl Excerpt {
    /// The number of the line that has the focus.
    pub fn line(&self) -> u64 {
        self.first_line + self.focus.0 as u64
    }

    pub(super) fn around(path: &Path, place: Place) -> Result<Excerpt> {
        let start = place.offset.saturating_sub(WINDOW);
        let window = files::read_part(path, start, 2 * WINDOW)?;
        let before = &window[..window.len().min((place.offset - start) as usize)];
        let row = crate::os::text::count_lines(before) as usize;
        let column = before.iter().rev().take_while(|&&byte| byte != b'\n').count();
        let all: Vec<_> = window.split(|&byte| byte == b'\n').collect();
        let (from, to) = (row.saturating_sub(LINES_AROUND), all.len().min(row + LINES_AROUND + 1));
        Ok(Excerpt {
            first_line: place.line - (row - from) as u64,
            lines: all[from..to].iter().map(|line| line.to_vec()).collect(),
            focus: (row - from, column),
            starts_cut: start > 0 && from == 0,
            reaches_end: to == all.len() && (window.len() as u64) < 2 * WINDOW,
        })
    }
}
