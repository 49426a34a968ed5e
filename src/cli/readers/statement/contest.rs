//! Cutting the page of a whole contest into its problems.

use super::page::{self, Block, Kind};
use super::{heading, limits};
use crate::readers::origin::letter_in_title;
use anyhow::{Result, ensure};

const MAX_PROBLEMS: usize = 500;
/// How many lines may stand between a title and its time limit.
const HEADER_LINES: usize = 8;

pub struct Part<'a> {
    pub title: Option<&'a str>,
    pub blocks: &'a [Block],
}

/// A place where a problem may start.
struct Start<'a> {
    at: usize,
    title: Option<&'a str>,
    letter: Option<String>,
}

/// At least one part.
pub fn split(blocks: &[Block]) -> Result<Vec<Part<'_>>> {
    let is_sample = |block: &Block| !block.is_code() && heading::starts_sample(&block.text);
    // A table of contents and a sidebar have titles too, but no statement under them.
    let is_statement = |(start, part): &(Start, &[Block])| {
        part.iter().any(is_sample)
            || (start.letter.is_some() && page::lines(part).any(limits::is_time_label))
    };
    let candidates = with_blocks(starts(blocks), blocks);
    let mut starts = Vec::from_iter(candidates.filter(is_statement).map(|(start, _)| start));
    // One problem may stand twice, in two languages, or repeat its title on each sheet.
    starts.dedup_by(|next, last| {
        next.title == last.title || (next.letter.is_some() && next.letter == last.letter)
    });
    ensure!(
        starts.len() <= MAX_PROBLEMS,
        "it holds more than the limit of {MAX_PROBLEMS} problems"
    );
    if starts.len() <= 1 {
        return Ok(vec![Part { title: starts.first().and_then(|start| start.title), blocks }]);
    }
    Ok(with_blocks(starts, blocks)
        .map(|(start, blocks)| Part { title: start.title, blocks })
        .collect())
}

/// Each start with the blocks up to the next.
fn with_blocks<'a>(
    starts: Vec<Start<'a>>,
    blocks: &'a [Block],
) -> impl Iterator<Item = (Start<'a>, &'a [Block])> {
    let ends: Vec<usize> =
        starts.iter().skip(1).map(|start| start.at).chain([blocks.len()]).collect();
    starts.into_iter().zip(ends).map(|(start, end)| {
        let part = &blocks[start.at..end];
        (start, part)
    })
}

/// A problem starts at a heading with a letter, or at the title above a time limit.
fn starts(blocks: &[Block]) -> Vec<Start<'_>> {
    let mut starts: Vec<Start> = Vec::new();
    let mut recent: Vec<usize> = Vec::new();
    let start_at = |at: usize| {
        let title = page::bare(&blocks[at].text);
        Start { at, title: Some(title), letter: letter_in_title(title) }
    };
    // Whether the last start still lacks its time limit, and whether it has samples.
    let (mut awaits_limit, mut has_samples) = (false, false);
    for (at, block) in blocks.iter().enumerate() {
        if block.is_code() || block.is_blank() {
            continue;
        }
        let line = page::bare(&block.text);
        let is_heading = block.kind == Kind::Headline
            || block.text.starts_with('#')
            || line.starts_with("Problem ")
            || line.starts_with("Задача ");
        if is_heading && letter_in_title(line).is_some() {
            starts.push(start_at(at));
            (awaits_limit, has_samples) = (true, false);
            recent.clear();
        } else if limits::is_time_label(line) {
            let above = || recent.iter().rev().take(HEADER_LINES).map(|&at| start_at(at));
            let lettered = above().find(|start| start.letter.is_some());
            if lettered.is_some() || (!awaits_limit && (starts.is_empty() || has_samples)) {
                let nearest = above().next().filter(|start| start.title.is_some_and(is_title));
                starts.push(lettered.or(nearest).unwrap_or(Start {
                    at,
                    title: None,
                    letter: None,
                }));
                has_samples = false;
            }
            awaits_limit = false;
            recent.clear();
        } else {
            has_samples |= !starts.is_empty() && heading::starts_sample(line);
            recent.push(at);
        }
    }
    starts
}

fn is_title(line: &str) -> bool {
    line.chars().count() <= super::MAX_TITLE
        && line.contains(char::is_alphabetic)
        && heading::of(line, true).is_empty()
}
