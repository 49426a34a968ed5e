//! Problem statements, pasted as text or Markdown, or saved as HTML.

mod contest;
mod function;
mod heading;
mod html;
mod input;
mod limits;
mod marks;
mod page;
mod prose;
mod remarks;
mod samples;
mod sections;
#[cfg(test)]
mod tests;

use super::Imported;
use super::origin::{Batch, letter_in_title};
use crate::os::text::Hash;
use anyhow::{Context, Result, ensure};
use contest::Part;
use page::Page;

const MAX_BYTES: usize = 16 << 20;
const MAX_TITLE: usize = 80;

/// One problem, or each problem of a contest's page.
pub fn read(source: &str, file_stem: Option<&str>) -> Result<Vec<Imported>> {
    ensure!(source.len() <= MAX_BYTES, "it is larger than the limit of 16 MiB for a statement");
    read_page(source, Page::read(source)?, file_stem)
}

/// A page as its judge serves it at `url`.
pub fn read_served(source: &str, url: &str) -> Result<Vec<Imported>> {
    let mut page = Page::read(&source.replace("\r\n", "\n"))?;
    page.url = Some(url.into());
    page.title = page.title.map(|title| title.trim().trim_start_matches("CSES - ").into());
    read_page(source, page, None)
}

pub fn links(html: &str) -> Vec<String> {
    html::read(html).links
}

fn read_page(source: &str, page: Page, file_stem: Option<&str>) -> Result<Vec<Imported>> {
    let parts = contest::split(&page.blocks)?;
    if let [only] = &parts[..] {
        return Ok(vec![read_lone(source, &page, only, file_stem)?]);
    }
    let mut problems: Vec<Imported> = Vec::new();
    let id = Hash::of(source).to_string();
    for (position, part) in (1..).zip(&parts) {
        let title = part.title.map_or_else(|| format!("Problem {position}"), String::from);
        let mut problem = describe(&page, part, &title);
        samples::add(part.blocks, &mut problem).with_context(|| format!("`{title}`"))?;
        remarks::add_comparison(&page::prose(part.blocks), &mut problem);
        add_description(part, &mut problem);
        problem.hints.group = file_stem.map(|stem| format!("Page - {stem}"));
        let size = parts.len() as u64;
        problem.hints.batch = Some(Batch { id: id.clone(), size, position: Some(position) });
        problems.push(problem);
    }
    Ok(problems)
}

fn read_lone(source: &str, page: &Page, part: &Part, file_stem: Option<&str>) -> Result<Imported> {
    let first_line = page::lines(part.blocks).map(page::bare).find(|line| !line.is_empty());
    let is_title = |line: &&str| {
        line.chars().count() <= MAX_TITLE
            && heading::of(line, true).is_empty()
            && heading::inline(line).is_none()
            && !line.ends_with(['{', ';'])
            && !line.starts_with("//")
            && !["Score", "配点", "Problem Statement", "Description"].iter().any(|it| {
                line.starts_with(it)
                    && !line[it.len()..].trim_start().starts_with(char::is_alphabetic)
            })
    };
    let lettered = part.title.filter(|title| letter_in_title(title).is_some());
    let title = match &page.title {
        // Each of its pages is titled like "Problem - A - Codeforces".
        Some(title) if page.is_codeforces() => part.title.or(Some(title)),
        Some(title) => Some(&**title),
        None => lettered.or(first_line.filter(is_title)),
    };
    let mut problem = describe(page, part, title.or(file_stem).unwrap_or(""));
    let is_browsers_name = |stem: &&str| stem.ends_with(" - Codeforces");
    problem.short_name = file_stem.filter(|stem| !is_browsers_name(stem)).map(String::from);
    if !function::add(source, part.blocks, &mut problem)? {
        samples::add(part.blocks, &mut problem)?;
        add_description(part, &mut problem);
    }
    remarks::add_comparison(&page::prose(part.blocks), &mut problem);
    ensure!(
        !problem.cases.is_empty() || problem.config.is_interactive(),
        "it is no known format, and as a statement it has no \"Sample Input\" and \"Sample Output\" sections"
    );
    if problem.title.is_empty() {
        problem.title = "problem".into();
    }
    Ok(problem)
}

/// All that a statement says, but for its samples.
fn describe(page: &Page, part: &Part, title: &str) -> Imported {
    let mut problem = Imported::new(title);
    let prose = page::prose(part.blocks);
    problem.config.url = page.address_of(title);
    problem.config.judge = page.judge().map(String::from);
    if problem.config.url.is_none() && prose.contains("ms (java/others)") {
        problem.config.judge = Some("hdu".into());
        problem.note("its limits are written as HDU's, so HDU is taken as its judge");
    }
    problem.set_limits(limits::seconds(&prose), limits::mebibytes(&prose));
    remarks::add(part.blocks, &prose, &mut problem);
    problem
}

fn add_description(part: &Part, problem: &mut Imported) {
    const MAX_SAMPLES: usize = 10;
    const MAX_SAMPLE_BYTES: u64 = 20_000;
    let is_plain = !problem.config.is_interactive() && problem.cases.len() <= MAX_SAMPLES;
    if is_plain && problem.cases.iter().all(|case| case.input.size() <= MAX_SAMPLE_BYTES) {
        let inputs = problem.cases.iter().flat_map(|case| case.input.start(MAX_SAMPLE_BYTES));
        let inputs = Vec::from_iter(inputs.map(|it| String::from_utf8_lossy(&it).into_owned()));
        problem.description = input::read(part.blocks, &inputs);
    }
}
