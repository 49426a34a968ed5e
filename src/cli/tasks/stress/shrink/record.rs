//! The choices that a generator made, as `ojkit::generate` writes them down.

use std::ops::Range;

#[derive(Clone)]
pub struct Record {
    /// Each from 0, the simplest, to its bound.
    pub picks: Vec<u64>,
    pub bounds: Vec<u64>,
    /// The values that the generator saw.
    pub meanings: Vec<i128>,
    /// Outer ones first.
    pub tables: Vec<Table>,
    input_size: u64,
}

/// A grid's cells, row by row. A list is a grid of width 1.
#[derive(Clone)]
pub struct Table {
    width: usize,
    /// Cell `i` made the choices from `edges[i]` up to `edges[i + 1]`.
    edges: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    Rows,
    Columns,
}

impl Record {
    pub fn parse(text: &str, input_size: u64) -> Option<Record> {
        let (mut picks, mut bounds, mut meanings, mut tables) = (vec![], vec![], vec![], vec![]);
        for line in text.strip_prefix("ojkit-choices 1\n")?.lines() {
            let mut words = line.split_ascii_whitespace();
            if words.next()? == "c" {
                picks.push(words.next()?.parse().ok()?);
                bounds.push(words.next()?.parse().ok()?);
                meanings.push(words.next()?.parse().ok()?);
                continue;
            }
            let width = words.next()?.parse().ok()?;
            let edges: Vec<usize> = words.map(|edge| edge.parse().ok()).collect::<Option<_>>()?;
            if width > 0
                && edges.len() > 1
                && edges.is_sorted()
                && edges.last() <= Some(&picks.len())
            {
                tables.push(Table { width, edges });
            }
        }
        tables.sort_by_key(|table| (table.span().start, std::cmp::Reverse(table.span().end)));
        Some(Record { picks, bounds, meanings, tables, input_size })
    }

    /// A total order with no endless descent, so shrinking ends.
    pub fn is_simpler_than(&self, other: &Record) -> bool {
        let [ours, theirs] = [self, other].map(|r| (r.picks.len(), r.input_size, &r.picks));
        ours < theirs
    }
}

impl Table {
    pub fn span(&self) -> Range<usize> {
        self.edges[0]..self.edges[self.edges.len() - 1]
    }

    pub fn len(&self, axis: Axis) -> usize {
        match axis {
            Axis::Rows => (self.edges.len() - 1) / self.width,
            Axis::Columns => self.width,
        }
    }

    /// The choices behind some rows or columns.
    pub fn choices(&self, axis: Axis, lines: &Range<usize>) -> Vec<Range<usize>> {
        let cells = |from: usize, to: usize| self.edges[from]..self.edges[to];
        match axis {
            Axis::Rows => vec![cells(lines.start * self.width, lines.end * self.width)],
            Axis::Columns => (0..self.len(Axis::Rows))
                .map(|row| cells(row * self.width + lines.start, row * self.width + lines.end))
                .collect(),
        }
    }
}
