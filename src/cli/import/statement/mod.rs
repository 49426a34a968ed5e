//! A problem statement, pasted as text or Markdown, or saved as HTML.

mod heading;
mod html;
mod limits;
mod samples;

use super::Imported;
use anyhow::{Result, ensure};

const MAX_BYTES: usize = 16 << 20;

/// Both kinds of source become a list of these.
struct Block {
    text: String,
    /// Fenced or `<pre>`; anything else is one line.
    is_code: bool,
}

#[derive(Default)]
struct Page {
    title: Option<String>,
    url: Option<String>,
    blocks: Vec<Block>,
}

pub fn read(source: &str, file_stem: Option<&str>) -> Result<Imported> {
    ensure!(source.len() <= MAX_BYTES, "it is larger than the limit of 16 MiB for a statement");
    let page = if html::is_html(source) { html::read(source) } else { read_text(source) };
    let prose = page.blocks.iter().filter(|block| !block.is_code).map(|block| &*block.text);
    let first_line = prose
        .clone()
        .map(|line| line.trim_matches(['#', '*', ' ', '\t']))
        .find(|line| !line.is_empty());
    let is_title = |line: &&str| line.chars().count() <= 80 && heading::of(line, true).is_empty();
    let title = page.title.as_deref().or(first_line.filter(is_title)).or(file_stem);
    let mut problem = Imported {
        title: title.unwrap_or("problem").into(),
        short_name: file_stem.map(String::from),
        ..Imported::default()
    };
    problem.config.url = page.url.clone();
    let prose = Vec::from_iter(prose).join(" ").to_lowercase();
    problem.set_limits(limits::seconds(&prose), limits::mebibytes(&prose));
    problem.config.interactive = ["this is an interactive problem", "this is an interactive task"]
        .iter()
        .any(|words| prose.contains(words))
        .then_some(true);
    samples::add(&page.blocks, &mut problem)?;
    ensure!(
        !problem.cases.is_empty() || problem.config.is_interactive(),
        "it is no known format, and as a statement it has no \"Sample Input\" and \"Sample Output\" sections"
    );
    Ok(problem)
}

fn read_text(source: &str) -> Page {
    let source = source.replace('\u{a0}', " ");
    let is_fence = |line: &&str| line.trim_start().starts_with("```");
    let (mut lines, mut blocks) = (source.split(['\n', '\r']), Vec::new());
    while let Some(line) = lines.next() {
        let is_code = is_fence(&line);
        let text = match is_code {
            true => Vec::from_iter(lines.by_ref().take_while(|line| !is_fence(line))).join("\n"),
            false => line.into(),
        };
        blocks.push(Block { text, is_code });
    }
    Page { blocks, ..Page::default() }
}

#[cfg(test)]
mod tests;
