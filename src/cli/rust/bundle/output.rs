//! The finished bundle, as plain data.

use super::emit::layout;
use super::graph::CrateId;
use crate::model::note::{Note, Place};
use anyhow::Result;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Minify {
    Nothing,
    /// The crates that are not the user's own.
    OthersCode,
    /// All but the solution's own file.
    Libraries,
    Everything,
}

#[derive(Clone)]
pub struct Bundle {
    pub parts: Vec<Part>,
    /// The judge's own crates that it uses.
    pub supplied: Vec<CrateId>,
    pub warnings: Vec<Note>,
    /// Every file that was read.
    pub sources: Vec<PathBuf>,
    /// For each module with live code: its crate, its path, and how many words of code stay.
    pub(super) weights: Vec<(CrateId, String, usize)>,
    /// The Rust files among them, with their text.
    pub(super) texts: Vec<(PathBuf, String)>,
}

/// A run of whole lines that come from one crate.
#[derive(Clone)]
pub struct Part {
    pub krate: CrateId,
    /// Comment lines that stay even when the rest is minified.
    pub notice: String,
    pub text: String,
    /// It is the solution's own file.
    pub(super) is_verbatim: bool,
    pub(super) is_users_own: bool,
}

impl Part {
    pub fn with_notice(&self) -> String {
        match self.notice.is_empty() {
            true => self.text.clone(),
            false => format!("\n{}{}", self.notice, self.text),
        }
    }
}

impl Bundle {
    pub fn minified_parts(&self, minify: Minify) -> Result<Vec<Part>> {
        let mut parts = self.parts.clone();
        if minify == Minify::Nothing {
            return Ok(parts);
        }
        super::on_a_large_stack(|| {
            let whole: String = self.parts.iter().map(|part| &*part.text).collect();
            let quoting = layout::quoting_macros(&whole)?;
            for part in &mut parts {
                let least = match (part.is_verbatim, part.is_users_own) {
                    (true, _) => Minify::Everything,
                    (_, true) => Minify::Libraries,
                    _ => Minify::OthersCode,
                };
                if minify >= least && !part.text.is_empty() {
                    part.text = layout::minify(&part.text, &quoting)? + "\n";
                }
            }
            Ok(())
        })?;
        Ok(parts)
    }

    pub fn text(&self, minify: Minify) -> Result<String> {
        Ok(self.minified_parts(minify)?.iter().map(Part::with_notice).collect())
    }

    /// The paths of the modules that take the most room in a crate.
    pub fn largest_modules(&self, krate: CrateId) -> Vec<&str> {
        const COUNT: usize = 4;
        let mut own = Vec::from_iter(self.weights.iter().filter(|(of, ..)| *of == krate));
        own.sort_by_key(|(.., weight)| std::cmp::Reverse(*weight));
        own.iter().take(COUNT).map(|(_, path, _)| path.as_str()).collect()
    }

    /// The Rust files that were read, with their text; the solution's own comes first.
    pub fn texts(&self) -> &[(PathBuf, String)] {
        &self.texts
    }

    /// Whether one of its source files has `text` in it.
    pub fn mentions(&self, text: &str) -> bool {
        self.texts.iter().any(|(_, own)| own.contains(text))
    }

    /// Where a line of the unminified text comes from. Lines count from 1.
    pub fn origin(&self, line: usize) -> Option<Origin> {
        let mut index = line.checked_sub(1)?;
        for part in &self.parts {
            let text = part.with_notice();
            let lines: Vec<&str> = text.lines().map(str::trim).collect();
            if index < lines.len() {
                let files = if part.is_verbatim { &self.texts[..1] } else { &self.texts[1..] };
                let place = find_line(files, &lines, index);
                return Some(Origin { krate: part.krate, place, code: lines[index].into() });
            }
            index -= lines.len();
        }
        None
    }
}

pub struct Origin {
    pub krate: CrateId,
    pub place: Option<Place>,
    pub code: String,
}

/// Of the lines in `files` that equal `lines[index]`, the one whose neighbours agree best.
fn find_line(files: &[(PathBuf, String)], lines: &[&str], index: usize) -> Option<Place> {
    const NEIGHBOURS: isize = 8;
    let mut found = Vec::new();
    for (path, text) in files {
        let own: Vec<&str> = text.lines().map(str::trim).collect();
        for at in (0..own.len()).filter(|&at| own[at] == lines[index]) {
            let agrees = |&step: &isize| {
                own.get(at.wrapping_add_signed(step)) == lines.get(index.wrapping_add_signed(step))
            };
            found.push(((-NEIGHBOURS..=NEIGHBOURS).filter(agrees).count(), path, at));
        }
    }
    let (_, path, at) = found
        .into_iter()
        .max_by_key(|&(agreeing, _, at)| (agreeing, std::cmp::Reverse(at.abs_diff(index))))?;
    Some(Place { file: path.clone(), line: at + 1 })
}
