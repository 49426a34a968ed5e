//! Cutting a statement at its headings, and keeping the sections that hold samples.

use super::heading::{self, Heading};
use super::limits;
use super::page::{self, Block, Kind};
use anyhow::Result;
use std::borrow::Cow;

pub struct Section<'a> {
    pub title: String,
    /// Two for the columns of a table.
    pub headings: Vec<Heading>,
    /// Whether both headings stood on one line.
    pub side_by_side: bool,
    /// Whether it is headed just "Input" or "Output", as the format's description also is.
    pub is_bare: bool,
    /// Whether the format's description, or a numbered example, came before it.
    pub follows_format: bool,
    /// Whether its text starts on the heading's line.
    is_inline: bool,
    pub body: Vec<Cow<'a, Block>>,
    has_text: bool,
    /// Whether nothing but the end of the statement ends it.
    pub is_last: bool,
}

#[derive(Default)]
struct Cutter<'a> {
    all: Vec<Section<'a>>,
    among_examples: bool,
    follows_format: bool,
}

pub fn with_samples(blocks: &[Block]) -> Result<Vec<Section<'_>>> {
    let (mut cutter, mut line_count) = (Cutter::default(), blocks.len());
    for block in blocks {
        match whole_sample(block).filter(|_| !cutter.awaits_text()) {
            Some(lines) => {
                line_count += lines.len();
                page::check_count(line_count)?;
                cutter.among_examples = true;
                lines.into_iter().for_each(|line| cutter.take(Cow::Owned(line)));
                cutter.open("", vec![Heading::Other]);
            }
            None => cutter.take(Cow::Borrowed(block)),
        }
    }
    if let Some(last) = cutter.all.last_mut() {
        last.is_last = true;
    }
    cutter.all.retain(Section::is_sample);
    Ok(cutter.all)
}

/// The lines of a code block that holds a sample together with its headings, as SPOJ's do.
fn whole_sample(block: &Block) -> Option<Vec<Block>> {
    let is = |wanted: Heading, line: &str| {
        heading::of(heading::inline(line).map_or(line, |(label, _)| label), true) == [wanted]
    };
    let mut lines = block.text.trim_start().lines();
    let is_whole = block.is_code()
        && is(Heading::Input, lines.next()?)
        && lines.any(|line| is(Heading::Output, line));
    is_whole.then(|| page::text_blocks(&block.text))
}

impl Section<'_> {
    fn is_sample(&self) -> bool {
        matches!(self.headings[0], Heading::Input | Heading::Output)
    }
}

impl<'a> Cutter<'a> {
    fn awaits_text(&self) -> bool {
        self.all.last().is_some_and(|last| last.headings == [Heading::Output] && !last.has_text)
    }

    fn take(&mut self, block: Cow<'a, Block>) {
        if !block.is_code() && (self.take_heading(&block) || heading::is_button(&block.text)) {
            return;
        }
        if let Some(section) = self.all.last_mut().filter(|section| section.is_sample()) {
            section.has_text |= !block.is_blank();
            section.body.push(block);
        }
    }

    fn take_heading(&mut self, block: &Block) -> bool {
        let line = block.text.trim();
        if limits::is_time_label(page::bare(line)) {
            // The statement starts anew, perhaps in another language.
            (self.among_examples, self.follows_format) = (false, false);
            self.open(line, vec![Heading::Other]);
            return true;
        }
        let inline = heading::inline(line);
        if let Some((label, text)) = inline
            && let [heading] = heading::of(label, self.among_examples)[..]
            && self.may_be_inline(heading)
        {
            let section = self.open(label, vec![heading]);
            (section.is_inline, section.has_text) = (true, true);
            section.body.push(Cow::Owned(Block::new(text, Kind::Line)));
            return true;
        }
        // The line `Output: 7` of an answer is no heading.
        let headings = match inline {
            Some(_) => Vec::new(),
            None => heading::of(line, self.among_examples),
        };
        match (&headings[..], self.all.last_mut()) {
            // A table has both headings first, then both texts.
            ([Heading::Output], Some(last))
                if last.headings == [Heading::Input] && last.body.is_empty() =>
            {
                last.headings.push(Heading::Output);
            }
            // A named fence may have a heading of its own too.
            ([own], Some(last))
                if last.headings == [*own] && !last.has_text && block.kind == Kind::Headline => {}
            ([], last) => {
                let has_text = last.is_some_and(|last| last.has_text);
                if !self.among_examples && heading::of(line, true) == [Heading::Input] {
                    self.follows_format = true;
                }
                if block.kind != Kind::Headline || !has_text {
                    return false;
                }
                self.open(line, vec![Heading::Other]);
            }
            _ => {
                if headings == [Heading::Examples] {
                    self.among_examples = true;
                    self.follows_format |= line.contains(|c: char| c.is_ascii_digit());
                }
                self.open(line, headings);
            }
        }
        true
    }

    /// Inside a sample that has a heading of its own, such a line is more likely its text.
    fn may_be_inline(&self, heading: Heading) -> bool {
        let Some(last) = self.all.last().filter(|last| last.is_sample()) else { return true };
        match heading {
            _ if last.is_inline => true,
            Heading::Output => last.is_bare && last.headings == [Heading::Input],
            Heading::Other => last.has_text && last.headings.contains(&Heading::Output),
            _ => false,
        }
    }

    fn open(&mut self, title: &str, headings: Vec<Heading>) -> &mut Section<'a> {
        self.all.push(Section {
            title: title.into(),
            side_by_side: headings.len() == 2,
            headings,
            is_bare: heading::of(title, false).is_empty(),
            follows_format: self.follows_format,
            is_inline: false,
            body: Vec::new(),
            has_text: false,
            is_last: false,
        });
        let newest = self.all.len() - 1;
        &mut self.all[newest]
    }
}
