//! A statement's story, its constraints, and its section on the input.

use super::super::html;
use super::super::page::{self, Block};
use super::sentences::{self, Sentence};
use std::collections::HashSet;

/// No real statement comes near these. A larger one is left unread.
const MAX_STORY_BYTES: usize = 40_000;
const MAX_INPUT_BYTES: usize = 8000;
const MAX_BLOCK_LINES: usize = 60;

#[derive(Default)]
pub struct Parts {
    pub story: Vec<Sentence>,
    pub constraints: Vec<Sentence>,
    pub input: Vec<Sentence>,
    /// The formats that are drawn, line by line.
    pub blocks: Vec<Vec<String>>,
    pub is_directed: bool,
    /// Some formula had no marks around it.
    pub is_pasted: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Story,
    Constraints,
    Input,
    Output,
    Samples,
}

fn heading(line: &str) -> Option<Section> {
    Some(match page::bare(line).trim_end_matches(':') {
        "Problem Statement" | "Statement" | "Description" | "Problem" | "Notes" | "Story" => {
            Section::Story
        }
        "Constraints" | "Constraint" | "Limits" => Section::Constraints,
        "Input" | "Inputs" | "Input Format" | "Input Specification" => Section::Input,
        "Output" | "Outputs" | "Output Format" | "Output Specification" => Section::Output,
        "Example" | "Examples" | "Note" | "Scoring" | "Partial Score" => Section::Samples,
        line if line.starts_with("Sample Input") || line == "Example 1" => Section::Samples,
        _ => return None,
    })
}

impl Parts {
    pub fn of(blocks: &[Block]) -> Option<Parts> {
        // A page in two languages has the English one last.
        let start = blocks.iter().position(|it| page::bare(&it.text) == "Problem Statement");
        let (mut section, mut has_input) = (Section::Story, false);
        let mut by_section: [Vec<&Block>; 5] = Default::default();
        for block in &blocks[start.unwrap_or(0)..] {
            match heading(&block.text).filter(|_| !block.is_code() && block.text.len() < 40) {
                Some(Section::Samples) if has_input => break,
                Some(Section::Input) if has_input => break,
                Some(Section::Samples) => {}
                Some(next) => (section, has_input) = (next, has_input || next == Section::Input),
                None => by_section[section as usize].push(block),
            }
        }
        let bytes = |section: Section| {
            by_section[section as usize].iter().map(|it| it.marked().len()).sum::<usize>()
        };
        if !has_input
            || bytes(Section::Story) > MAX_STORY_BYTES
            || bytes(Section::Input) + bytes(Section::Constraints) > MAX_INPUT_BYTES
        {
            return None;
        }
        let mut parts = Parts::default();
        for line in lines(&by_section[Section::Constraints as usize]) {
            let line = parts.with_marks(line);
            parts.constraints.extend(sentences::of(&line));
        }
        parts.read_input(&by_section[Section::Input as usize])?;
        // What the output promises is about the input too. Some copies hold each section twice.
        let mut seen = HashSet::<String>::from_iter(parts.input.iter().map(|it| it.text.clone()));
        let is_short = bytes(Section::Output) <= MAX_INPUT_BYTES;
        let output = lines(if is_short { &by_section[Section::Output as usize] } else { &[] });
        let output = Vec::from_iter(output.iter().flat_map(|line| sentences::of(line)));
        seen.extend(output.iter().map(|it| it.text.clone()));
        for line in lines(&by_section[Section::Story as usize]) {
            parts
                .story
                .extend(sentences::of(&line).into_iter().filter(|it| !seen.contains(&it.text)));
        }
        let all = || {
            parts
                .story
                .iter()
                .chain(&parts.input)
                .chain(&parts.constraints)
                .flat_map(|it| &it.tokens)
        };
        parts.is_directed = all().any(|word| {
            ["directed", "flight", "flights", "teleporter", "teleporters"]
                .iter()
                .any(|it| word.is(it))
        });
        parts.story.extend(
            output
                .into_iter()
                .filter(|it| it.text.contains("guarantee") || it.text.contains("assume")),
        );
        Some(parts)
    }

    fn read_input(&mut self, blocks: &[&Block]) -> Option<()> {
        let mut is_in_quote = false;
        for block in blocks {
            let quoted = block.text.strip_prefix('>').filter(|_| !block.is_code());
            if block.is_code() {
                self.blocks.push(block.marked().lines().map(decoded).collect());
            } else if let Some(line) = quoted {
                self.blocks.extend((!is_in_quote).then(Vec::new));
                self.blocks.last_mut()?.push(decoded(line));
            } else {
                self.input.extend(lines(&[block]).iter().flat_map(|line| sentences::of(line)));
            }
            is_in_quote = quoted.is_some();
        }
        (self.blocks.iter().map(Vec::len).sum::<usize>() <= 2 * MAX_BLOCK_LINES).then_some(())
    }

    /// A constraint such as `1 ≤ N ≤ 105`, which was copied from the screen.
    fn with_marks(&mut self, line: String) -> String {
        let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
        if line.contains('$') || has_word || !line.contains(['≤', '≦', '<']) {
            return line;
        }
        self.is_pasted = true;
        format!("${}$", line.trim_start_matches(['-', '*', ' ']))
    }
}

/// With each formula between two `$`. Markdown may hold HTML.
fn lines(blocks: &[&Block]) -> Vec<String> {
    let mut all = Vec::new();
    for text in blocks.iter().filter(|block| !block.is_code()).map(|block| block.marked()) {
        if text.contains("</") {
            all.extend(
                html::read(text)
                    .blocks
                    .iter()
                    .filter(|it| !it.is_code())
                    .map(|it| decoded(it.marked())),
            );
        } else {
            all.extend(text.split("<br>").map(decoded));
        }
    }
    all
}

fn decoded(text: &str) -> String {
    let text = html_escape::decode_html_entities(text).replace('\u{a0}', " ");
    text.replace("$$$", "$").replace("$$", "$").replace("\\(", "$").replace("\\)", "$")
}
