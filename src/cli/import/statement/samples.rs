//! Finding where each sample starts and ends.

use super::Block;
use super::heading::{self, Heading};
use crate::import::Imported;
use crate::text::shorten;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;

struct Section<'a> {
    title: &'a str,
    headings: Vec<Heading>,
    body: Vec<&'a Block>,
}

pub fn add(blocks: &[Block], problem: &mut Imported) -> Result<()> {
    let (mut inputs, mut answers): (Vec<String>, Vec<Option<String>>) = Default::default();
    for section in sections(blocks) {
        for (heading, text) in contents(&section, problem)? {
            ensure!(!text.contains('\u{fffd}'), "the text under `{}` is not UTF-8", section.title);
            if heading == Heading::Input {
                inputs.push(text);
                continue;
            }
            // A problem that reads nothing has only an output.
            if answers.len() == inputs.len() {
                inputs.push(String::new());
                problem.note(format!(
                    "`{}` follows no input, so its case has an empty one",
                    section.title
                ));
            }
            answers.push(Some(text));
        }
    }
    ensure!(
        answers.is_empty() || answers.len() == inputs.len(),
        "it has {} sample inputs and {} sample outputs, so their pairing is unclear",
        inputs.len(),
        answers.len()
    );
    answers.resize(inputs.len(), None);
    // AtCoder's pages hold each sample twice, in two languages.
    let mut seen = HashSet::new();
    for (input, answer) in inputs.into_iter().zip(answers).filter(|pair| seen.insert(pair.clone()))
    {
        problem.add_sample(input, answer);
    }
    Ok(())
}

fn sections(blocks: &[Block]) -> Vec<Section<'_>> {
    let (mut all, mut among_examples) = (Vec::<Section>::new(), false);
    for block in blocks {
        let headings =
            if block.is_code { Vec::new() } else { heading::of(&block.text, among_examples) };
        match (headings.last(), all.last_mut()) {
            (None, Some(section)) if block.is_code || block.text.trim() != "Copy" => {
                section.body.push(block)
            }
            (None, _) => {}
            // A table has both headings first, then both texts.
            (Some(Heading::Output), Some(section))
                if section.headings == [Heading::Input] && section.body.is_empty() =>
            {
                section.headings.push(Heading::Output);
                section.title = "";
            }
            (Some(&heading), _) => {
                among_examples |= heading == Heading::Examples;
                all.push(Section { title: block.text.trim(), headings, body: Vec::new() });
            }
        }
    }
    all.retain(|section| matches!(section.headings[0], Heading::Input | Heading::Output));
    all
}

fn contents(section: &Section, problem: &mut Imported) -> Result<Vec<(Heading, String)>> {
    let code =
        section.body.iter().filter(|block| block.is_code).map(|block| tidy(block.text.lines()));
    let code: Vec<_> = code.collect();
    let lines: Vec<_> = section.body.iter().map(|block| &*block.text).collect();
    let texts = match (section.headings.len(), &code[..]) {
        (1, [first, ..]) => vec![first.clone()],
        (1, []) if section.headings[0] == Heading::Input => vec![tidy(lines)],
        (1, []) => vec![without_explanation(&lines, problem)],
        (_, [only]) => vec![String::new(), only.clone()],
        (_, [input, output, ..]) => vec![input.clone(), output.clone()],
        // The headings had a line each, with nothing between them.
        (_, []) if section.title.is_empty() => {
            vec![String::new(), without_explanation(&lines, problem)]
        }
        (_, []) => match without_explanation(&lines, problem).split("\n\n").collect::<Vec<_>>()[..]
        {
            [input, output] => vec![tidy(input.lines()), tidy(output.lines())],
            _ => bail!(
                "under `{}` it is unclear where the input ends; save the page as HTML and import that",
                section.title
            ),
        },
    };
    Ok(section.headings.iter().copied().zip(texts).collect())
}

/// Without white space at the ends of lines, and without blank lines around it.
fn tidy<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    Vec::from_iter(lines.into_iter().map(str::trim_end)).join("\n").trim_matches('\n').into()
}

/// In pasted text nothing marks an output's end, so it ends where sentences start. An output
/// that starts with a sentence ends at a blank line before one that opens with another word.
fn without_explanation(lines: &[&str], problem: &mut Imported) -> String {
    let text = tidy(lines.iter().copied());
    let lines: Vec<_> = text.lines().collect();
    let opening = |line: &str| line.split_whitespace().next().map(String::from);
    let is_explanation = |&i: &usize| {
        let is_new_paragraph = lines[i - 1].is_empty() && opening(lines[i]) != opening(lines[0]);
        is_sentence(lines[i]) && (is_new_paragraph || !is_sentence(lines[0]))
    };
    let Some(end) = (1..lines.len()).find(is_explanation) else {
        return text;
    };
    problem.note(format!(
        "the text from \"{}\" on is taken as no part of the answer",
        shorten(lines[end], 40)
    ));
    tidy(lines[..end].iter().copied())
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() >= 2;
    let is_punctuated = line.ends_with(['.', ':']) || line.contains(", ");
    line.contains('。') || (is_punctuated && line.split_whitespace().filter(is_word).count() >= 3)
}
