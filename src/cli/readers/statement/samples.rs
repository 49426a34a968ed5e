//! From a statement's sample sections to cases.

use super::heading::Heading;
use super::page::Block;
use super::prose;
use super::sections::{self, Section};
use crate::os::text::{self, shorten};
use crate::readers::Imported;
use crate::readers::archive::MAX_FILES;
use anyhow::{Result, bail, ensure};
use std::collections::HashSet;

pub fn add(blocks: &[Block], problem: &mut Imported) -> Result<()> {
    let sections = sections::with_samples(blocks)?;
    ensure!(sections.len() <= MAX_FILES, "its cases pass the limit of {MAX_FILES} files");
    let samples = match pair(&without_descriptions(&sections, problem), problem) {
        // A dialogue is laid out in many ways, and is no case in any of them.
        Err(_) if problem.config.is_interactive() => Vec::new(),
        other => other?,
    };
    // AtCoder's pages hold each sample twice, in two languages.
    let mut seen = HashSet::new();
    let words = |text: &str| text.trim_end().to_string();
    for (input, answer) in samples {
        if seen.insert((words(&input), answer.as_deref().map(words))) {
            problem.add_shown_sample(input, answer);
        }
    }
    Ok(())
}

/// After a line that says "Example", the description of the format looks like a sample.
fn without_descriptions<'a, 'b>(
    sections: &'a [Section<'b>],
    problem: &mut Imported,
) -> Vec<&'a Section<'b>> {
    let (mut kept, mut rest) = (Vec::new(), sections);
    while let [first, later @ ..] = rest {
        rest = later;
        if let [second, later @ ..] = later
            && first.is_bare
            && first.headings == [Heading::Input]
            && second.headings == [Heading::Output]
            && is_description([first, second], later, kept.is_empty())
        {
            problem.note(format!(
                "the text from \"{}\" on is taken as a description, not as a sample",
                shorten(opening(first), 40)
            ));
            rest = later;
        } else {
            kept.push(first);
        }
    }
    kept
}

fn is_description(pair: [&Section; 2], later: &[Section], is_first: bool) -> bool {
    if pair.iter().all(|section| prose::describes_format(opening(section))) {
        return true;
    }
    let [next_input, next_output, ..] = later else {
        return !later.is_empty() && pair.iter().all(|section| prose::is_wordy(opening(section)));
    };
    let has_code = |section: &Section| section.body.iter().any(|block| block.is_code());
    let stands_out = |section: &Section, next: &Section| {
        (has_code(next) && !has_code(section) && !opening(section).is_empty())
            || (prose::is_wordy(opening(section)) && !prose::is_wordy(opening(next)))
    };
    is_first
        && !pair[0].follows_format
        && (stands_out(pair[0], next_input) || stands_out(pair[1], next_output))
}

/// Its first line, unless it starts with a code block.
fn opening<'a>(section: &'a Section) -> &'a str {
    let first = section.body.iter().find(|block| !block.is_blank());
    first.filter(|block| !block.is_code()).map_or("", |block| block.text.trim())
}

fn pair(sections: &[&Section], problem: &mut Imported) -> Result<Vec<(String, Option<String>)>> {
    let (mut inputs, mut answers) = (Vec::new(), Vec::new());
    for section in sections {
        let headings = section.headings.iter().cycle();
        for (&heading, text) in headings.zip(texts(section, problem)?) {
            ensure!(!text.contains('\u{fffd}'), "the text under `{}` is not UTF-8", section.title);
            if heading == Heading::Input {
                inputs.push(text);
                continue;
            }
            // A problem that reads nothing has only an output.
            if answers.len() == inputs.len() {
                inputs.push(String::new());
                let title = &section.title;
                problem.note(format!("`{title}` follows no input, so its case has an empty one"));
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
    Ok(inputs.into_iter().zip(answers).collect())
}

/// One text for each heading; a table gives that many for each of its rows.
fn texts(section: &Section, problem: &mut Imported) -> Result<Vec<String>> {
    let code_start = section.body.iter().position(|block| block.is_code());
    let (lines, from_code) = section.body.split_at(code_start.unwrap_or(section.body.len()));
    let run = from_code.iter().filter(|block| !block.is_blank()).take_while(|it| it.is_code());
    let mut code: Vec<String> = run.map(|block| block.text.clone()).collect();
    // A blog may give the sample as plain lines, and then its own program or figure as code.
    let has_plain_data = opening(section).contains(|c: char| c.is_ascii_digit())
        && !prose::is_wordy(opening(section))
        && !opening(section).contains(char::is_alphabetic);
    if has_plain_data
        || (!opening(section).is_empty() && code.iter().any(|it| prose::is_program(it)))
    {
        code.clear();
    }
    let plain = Vec::from_iter(lines.iter().map(|block| &*block.text)).join("\n");
    let plain = without_margins(&plain);
    if section.headings.len() == 1 {
        return Ok(vec![match code.into_iter().next() {
            Some(code) => code,
            None if section.headings[0] == Heading::Input => plain.into(),
            None => answer_in(plain, section, problem).into(),
        }]);
    }
    if code.len() == 1 && section.side_by_side && from_code.len() > 1 {
        // A button or a caption may stand between the two cells.
        code.extend(from_code[1..].iter().find(|it| it.is_code()).map(|it| it.text.clone()));
    }
    match code.len() {
        0 => {}
        1 => return Ok(vec![String::new(), code.remove(0)]),
        count => return Ok(code.into_iter().take(count / 2 * 2).collect()),
    }
    let text = answer_in(plain, section, problem);
    if !section.side_by_side {
        problem.note(format!("nothing stands under `{}`, so that input is empty", section.title));
        return Ok(vec![String::new(), text.into()]);
    }
    match text.splitn(3, "\n\n").collect::<Vec<_>>()[..] {
        [input, answer] => Ok(vec![without_margins(input).into(), without_margins(answer).into()]),
        _ => bail!(
            "under `{}` it is unclear where the input ends; save the page as HTML and import that",
            section.title
        ),
    }
}

/// Without the blank lines around it. A row of spaces as wide as its neighbour is part of a picture.
fn without_margins(text: &str) -> &str {
    let Some(first) = text.find(|c: char| !c.is_whitespace()) else { return "" };
    let last = text.trim_end().len();
    let mut start = text[..first].rfind('\n').map_or(0, |at| at + 1);
    let mut end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    let width = |row: Option<&str>| row.map_or(0, |row| row.chars().count());
    let (top, bottom) =
        (width(text[start..end].lines().next()), width(text[start..end].lines().next_back()));
    let is_row = |row: &&str, width: usize| {
        width > 1 && row.len() == width && row.bytes().all(|b| b == b' ')
    };
    for row in text[..start].rsplit('\n').skip(1).take_while(|row| is_row(row, top)) {
        start -= row.len() + 1;
    }
    for row in text[end..].split('\n').skip(1).take_while(|row| is_row(row, bottom)) {
        end += row.len() + 1;
    }
    &text[start..end]
}

fn answer_in<'a>(text: &'a str, section: &Section, problem: &mut Imported) -> &'a str {
    if let Some(end) = prose::end_of_answer(text) {
        let cut = shorten(text[end..].lines().next().unwrap_or("").trim(), 40);
        problem.note(format!("the text from \"{cut}\" on is taken as no part of the answer"));
        return without_margins(&text[..end]);
    }
    let has_letters = |line: Option<&str>| line.is_some_and(|it| it.contains(char::is_alphabetic));
    if section.is_last && !has_letters(text.lines().next()) && has_letters(text.lines().next_back())
    {
        problem.note(format!(
            "all {} lines under `{}` are taken as the answer; check where it ends",
            text::count_lines(text.as_bytes()) + 1,
            section.title
        ));
    }
    text
}
