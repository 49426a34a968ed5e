//! Telling a problem that is imported again from another that looks like it, and naming it.

use crate::model::names;
use crate::model::problem::cases;
use crate::model::problem::config::Config;
use crate::model::workspace::Workspace;
use crate::os::files;
use crate::os::text::Hash;
use crate::readers::origin::{Hints, Origin};
use crate::readers::{Case, Imported};
use anyhow::Result;
use std::collections::HashSet;
use std::path::Path;

/// Lists the first cases as they were imported. A problem with no address is known by them, also
/// after the user has edited its files.
pub const RECORD: &str = ".imported";
const CASES_COMPARED: usize = 16;
const MAX_CONTEST_IN_NAME: usize = 40;

pub fn is_described(config: &Config) -> bool {
    config.title.is_some() || config.url.is_some()
}

/// The name that this problem had before, or else the first that no other problem has.
pub fn choose_name(workspace: &Workspace, imported: &Imported, by_contest: bool) -> Result<String> {
    let ours = imported.origin();
    if ours.key.is_some() {
        for folder in files::entries(&workspace.root.join("samples")) {
            if let Ok(config) = Config::load(&folder)
                && origin_of(&config).key == ours.key
                && is_same(imported, &config, &folder)?
            {
                return Ok(files::file_name(&folder));
            }
        }
    }
    let own = imported.short_name.as_ref().unwrap_or(&imported.title);
    let base = match &imported.config.contest {
        Some(contest) if by_contest => {
            let letter = imported.config.letter.as_ref().unwrap_or(own);
            // A long contest id gives way, so that the letter is not cut off.
            let contest = String::from_iter(contest.chars().take(MAX_CONTEST_IN_NAME));
            names::from_title(&format!("{contest} {letter}"))
        }
        _ => names::from_title(own),
    };
    let (mut name, mut number) = (base.clone(), 1);
    while !may_take(imported, &workspace.samples(&name))? {
        number += 1;
        name = format!("{base}_{number}");
    }
    Ok(name)
}

fn may_take(imported: &Imported, folder: &Path) -> Result<bool> {
    match Config::load(folder) {
        Ok(config) if is_described(&config) => is_same(imported, &config, folder),
        // Made by `ojkit new` for this problem, unless it has other cases already.
        Ok(_) => Ok(cases::find(folder).is_ok_and(|found| found.all.is_empty())),
        // The user should hear of the fault, not get a second copy.
        Err(_) => Ok(true),
    }
}

fn origin_of(config: &Config) -> Origin {
    Origin::of(config.url.as_deref(), config.title.as_deref().unwrap_or(""), &Hints::default())
}

fn is_same(imported: &Imported, stored: &Config, folder: &Path) -> Result<bool> {
    let (ours, theirs) = (origin_of(&imported.config), origin_of(stored));
    let same_title = imported.config.title == stored.title;
    let differ = |a: &Option<String>, b: &Option<String>| a.is_some() && b.is_some() && a != b;
    if ours.key.is_none() || theirs.key.is_none() {
        let same_contest = !differ(&imported.config.contest, &stored.contest);
        return Ok(same_title && same_contest && has_its_cases(imported, folder)?);
    }
    if ours.key != theirs.key {
        return Ok(false);
    }
    if ours.is_exact || same_title {
        return Ok(true);
    }
    // One address and two titles: a page with several problems, or a title that was translated.
    let is_neighbour = imported.hints.batch.is_some() || differ(&ours.letter, &theirs.letter);
    Ok(!is_neighbour && has_its_cases(imported, folder)?)
}

/// Whether the folder's cases are those of `imported`, give or take a few.
fn has_its_cases(imported: &Imported, folder: &Path) -> Result<bool> {
    let stored = cases::find(folder).unwrap_or_default().all;
    if imported.cases.is_empty() || stored.is_empty() {
        return Ok(true);
    }
    let record = files::read_text(&folder.join(RECORD)).ok();
    let recorded: HashSet<&str> = record.iter().flat_map(|text| text.lines()).collect();
    let (mut matches, mut clashes) = (0, 0);
    for case in imported.cases.iter().take(CASES_COMPARED) {
        let name = names::safe_path(&case.name);
        let namesake = stored.iter().find(|stored| stored.name == name);
        let is_known = match record {
            Some(_) => recorded.contains(&*record_line(case)?),
            None => namesake.is_some_and(|stored| case.input.is_in(&stored.input)),
        };
        if is_known {
            matches += 1;
        } else if namesake.is_some() {
            clashes += 1;
        }
    }
    Ok(matches > 0 && matches >= clashes)
}

pub fn record(imported: &Imported) -> Result<String> {
    let lines =
        imported.cases.iter().take(CASES_COMPARED).map(|case| Ok(record_line(case)? + "\n"));
    lines.collect()
}

/// White space is left out, so that a copy saved on another system is known too.
fn record_line(case: &Case) -> Result<String> {
    let mut hash = Hash::EMPTY;
    for content in [&case.input].into_iter().chain(&case.answer) {
        let start = content.start(files::MIB)?;
        for word in start.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            hash = hash.with(word).with(b" ");
        }
        hash = hash.with(b"\n");
    }
    Ok(hash.to_string())
}
