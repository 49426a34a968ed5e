//! Changes to a file's text, collected by position and applied at once.

use crate::rust::syntax::source::SourceFile;
use crate::rust::syntax::token::Bytes;
use std::cmp::Reverse;

pub struct Edits<'a> {
    pub source: &'a SourceFile,
    changes: Vec<(Bytes, String)>,
}

impl<'a> Edits<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Edits { source, changes: Vec::new() }
    }

    pub fn replace(&mut self, bytes: Bytes, text: impl Into<String>) {
        self.changes.push((bytes, text.into()));
    }

    /// Also deletes the comment lines and the blank lines above it.
    pub fn delete_item(&mut self, bytes: &Bytes) {
        let text = &self.source.text;
        let mut start = text[..bytes.start].trim_end_matches([' ', '\t']).len();
        let ends_line = text[bytes.end..].lines().next().is_none_or(|rest| rest.trim().is_empty());
        let mut in_comments = true;
        while ends_line && let Some(above) = text[..start].strip_suffix('\n') {
            let line_start = above.rfind('\n').map_or(0, |at| at + 1);
            let line = above[line_start..].trim();
            in_comments &= line.starts_with("//")
                && !line.starts_with("//!")
                && self.source.tokens_in(&(line_start..above.len())).is_empty()
                && !line.contains("*/")
                && !line.contains('"');
            if !in_comments && !line.is_empty() {
                start = above.len();
                break;
            }
            start = line_start;
        }
        self.replace(start..bytes.end, "");
    }

    /// Also deletes the white space after it.
    pub fn delete_attribute(&mut self, bytes: &Bytes) {
        let rest = &self.source.text[bytes.end..];
        let space = rest.len() - rest.trim_start().len();
        self.replace(bytes.start..bytes.end + space, "");
    }

    /// The edited text of `bytes`. A change inside a wider one is void; of two equal ones, the later wins.
    pub fn apply(&self, bytes: &Bytes) -> String {
        let inside = |(at, _): &&(Bytes, String)| bytes.start <= at.start && at.end <= bytes.end;
        let mut changes: Vec<_> = self.changes.iter().filter(inside).enumerate().collect();
        changes.sort_by_key(|&(order, (at, _))| {
            (at.start, !at.is_empty(), Reverse(at.end), Reverse(order))
        });
        let (mut text, mut done) = (String::new(), bytes.start);
        for (_, (at, new)) in changes {
            if at.start >= done {
                text += &self.source.text[done..at.start];
                text += new;
            } else if at.end > done {
                text += new;
            }
            done = done.max(at.end);
        }
        text + &self.source.text[done..bytes.end]
    }
}
