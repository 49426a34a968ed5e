//! Text, Markdown and HTML all become one list of lines and code blocks.

use super::html;
use crate::readers::origin::letter_in_title;
use anyhow::{Result, ensure};
use std::collections::HashSet;

pub const MAX_BLOCKS: usize = 500_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One line, or a run of empty ones.
    Line,
    /// A line in `<h1>` to `<h6>`.
    Headline,
    /// Fenced, or in `<pre>`.
    Code,
}

#[derive(Clone)]
pub struct Block {
    pub text: String,
    pub kind: Kind,
    /// For HTML: its text with the marks that Markdown has for formulas and code.
    pub with_marks: Option<String>,
}

impl Block {
    pub fn new(text: impl Into<String>, kind: Kind) -> Block {
        Block { text: text.into(), kind, with_marks: None }
    }

    pub fn marked(&self) -> &str {
        self.with_marks.as_ref().unwrap_or(&self.text)
    }

    pub fn is_code(&self) -> bool {
        self.kind == Kind::Code
    }

    pub fn is_blank(&self) -> bool {
        !self.is_code() && self.text.trim().is_empty()
    }
}

#[derive(Default)]
pub struct Page {
    pub title: Option<String>,
    pub url: Option<String>,
    pub links: Vec<String>,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn read(source: &str) -> Result<Page> {
        let page = match html::is_html(source) {
            true => html::read(source),
            false => Page { blocks: text_blocks(source), ..Page::default() },
        };
        check_count(page.blocks.len())?;
        Ok(page)
    }

    pub fn is_codeforces(&self) -> bool {
        self.title.as_ref().is_some_and(|title| title.trim_end().ends_with("- Codeforces"))
    }

    /// The profile that the page's title names, for a page with no address.
    pub fn judge(&self) -> Option<&'static str> {
        let title = self.title.as_deref()?.trim();
        if self.is_codeforces() {
            Some("codeforces")
        } else if title.starts_with("CSES - ") {
            Some("cses")
        } else {
            title.contains("– Kattis").then_some("kattis")
        }
    }

    /// A Codeforces page does not state its address, but links to its contest.
    pub fn address_of(&self, problem_title: &str) -> Option<String> {
        let letter = letter_in_title(problem_title).filter(|_| self.is_codeforces());
        let linked = self.links.iter().find_map(|link| contest_in_link(link));
        match (&self.url, linked, letter) {
            (Some(url), _, Some(letter)) if url.ends_with("/problems") => {
                Some(format!("{}/{letter}", url.trim_end_matches('s')))
            }
            (None, Some(contest), Some(letter)) => {
                Some(format!("https://codeforces.com/{contest}/problem/{letter}"))
            }
            _ => self.url.clone(),
        }
    }
}

/// Such as `contest/2051`.
fn contest_in_link(url: &str) -> Option<String> {
    let path = url.split_once("codeforces.com").map_or(url, |(_, path)| path);
    let parts: Vec<_> = path.split(['/', '?']).take(5).collect();
    let end = match parts[..] {
        ["", "contest" | "gym", _, ..] => 2,
        ["", "group", _, "contest", _] => 4,
        _ => return None,
    };
    parts[end].parse::<u32>().ok().map(|_| parts[1..=end].join("/"))
}

pub fn check_count(blocks: usize) -> Result<()> {
    ensure!(
        blocks <= MAX_BLOCKS,
        "it has more than the limit of {MAX_BLOCKS} lines for a statement"
    );
    Ok(())
}

/// Stops just past `MAX_BLOCKS`.
pub fn text_blocks(source: &str) -> Vec<Block> {
    let source = crate::readers::as_typed(source);
    let is_fence = |line: &str| {
        line.trim_start()
            .strip_prefix("```")
            .is_some_and(|rest| !rest.trim_start_matches('`').contains('`'))
    };
    let (mut lines, mut blocks) = (source.split(['\n', '\r']), Vec::<Block>::new());
    let mut named_fences = HashSet::new();
    while let Some(line) = lines.next().filter(|_| blocks.len() <= MAX_BLOCKS) {
        if is_fence(line) {
            let indent = &line[..line.len() - line.trim_start().len()];
            let mut text = String::new();
            for inner in lines.by_ref().take_while(|inner| !is_fence(inner)) {
                text += inner.strip_prefix(indent).unwrap_or(inner);
                text.push('\n');
            }
            // A figure may have the number of the output before it.
            let is_repeated = line.contains(char::is_numeric) && !named_fences.insert(line);
            if let Some(heading) = heading_of_fence(line).filter(|_| !is_repeated) {
                blocks.push(Block::new(heading, Kind::Headline));
            }
            blocks.push(Block::new(text, Kind::Code));
        } else if let Some(last) = blocks.last_mut().filter(|last| line.is_empty() && is_gap(last))
        {
            last.text.push('\n');
        } else {
            blocks.push(Block::new(line, Kind::Line));
        }
    }
    blocks
}

/// Some sites' Markdown names a sample's fences `input1` and `output1`, with no heading above.
pub fn heading_of_fence(line: &str) -> Option<&'static str> {
    let name = line.trim().strip_prefix("```")?.split('|').next()?;
    match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "input" => Some("Sample Input"),
        "output" => Some("Sample Output"),
        _ => None,
    }
}

fn is_gap(block: &Block) -> bool {
    !block.is_code() && (block.text.is_empty() || block.text.ends_with('\n'))
}

/// The lines outside code blocks that are not blank.
pub fn lines(blocks: &[Block]) -> impl Iterator<Item = &str> + Clone {
    blocks.iter().filter(|block| !block.is_code() && !block.is_blank()).map(|block| &*block.text)
}

/// A line without the marks that make it a heading or bold in Markdown.
pub fn bare(line: &str) -> &str {
    line.trim_matches(['#', '*', ' ', '\t'])
}

/// Those lines as one in lower case, without what Markdown strikes out.
pub fn prose(blocks: &[Block]) -> String {
    let mut all = String::new();
    for line in lines(blocks) {
        let kept = line.split("~~").step_by(2);
        for word in kept.flat_map(str::split_whitespace) {
            all.extend([word, " "]);
        }
    }
    all.to_lowercase()
}
