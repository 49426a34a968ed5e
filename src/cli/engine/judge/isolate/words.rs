//! An answer or an output, cut by words, since the two may break their lines differently.

use std::ops::Range;

pub struct Words {
    text: String,
    /// Of each word, with its indent if it opens a line.
    starts: Vec<usize>,
    /// The index of each line's first word.
    line_starts: Vec<usize>,
}

impl Words {
    pub fn of(text: String) -> Words {
        let (mut starts, mut line_starts, mut line_start) = (Vec::new(), Vec::new(), 0);
        for line in text.split_inclusive('\n') {
            for (index, word) in line.split_ascii_whitespace().enumerate() {
                if index == 0 {
                    line_starts.push(starts.len());
                    starts.push(line_start);
                } else {
                    starts.push(word.as_ptr().addr() - text.as_ptr().addr());
                }
            }
            line_start += line.len();
        }
        Words { text, starts, line_starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// Blank ones do not count.
    pub fn lines(&self) -> usize {
        self.line_starts.len()
    }

    /// The word that comes this many lines after `word`, or else the end.
    pub fn after_lines(&self, word: usize, lines: usize) -> usize {
        let line = self.line_starts.partition_point(|&start| start < word);
        self.line_starts.get(line + lines).copied().unwrap_or(self.len())
    }

    /// Whether each line starts with a number in both, or in neither.
    pub fn has_line_kinds_of(&self, other: &Words) -> bool {
        let kind = |line: &str| Some(line.split_ascii_whitespace().next()?.parse::<f64>().is_ok());
        self.text.lines().filter_map(kind).eq(other.text.lines().filter_map(kind))
    }

    pub fn has_line_lengths_of(&self, other: &Words) -> bool {
        self.line_starts == other.line_starts
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// These words, as a run of only their tests would print them. `None` if they are not there.
    pub fn part(&self, ranges: &[Range<usize>]) -> Option<String> {
        let start = |word: usize| match word {
            _ if word == self.len() => Some(self.text.len()),
            0 => Some(0),
            _ => self.starts.get(word).copied(),
        };
        let mut part = String::new();
        for range in ranges {
            part += self.text.get(start(range.start)?..start(range.end)?)?;
        }
        Some(renumbered(&part))
    }
}

/// Many judges want `Case #7:` or `Case 7:` before the seventh answer.
fn renumbered(text: &str) -> String {
    let (mut all, mut number) = (String::new(), 0);
    for line in text.split_inclusive('\n') {
        let after_word = line.strip_prefix("Case #").or(line.strip_prefix("Case ")).unwrap_or("");
        let rest = after_word.trim_start_matches(|c: char| c.is_ascii_digit());
        if rest.len() == after_word.len() {
            all += line;
            continue;
        }
        number += 1;
        all += &format!("{}{number}{rest}", &line[..line.len() - after_word.len()]);
    }
    all
}
