//! Writing imported problems into the workspace. What is there already always stays.

use super::{Request, bin, identity};
use crate::engine::edit::{Draft, problem, reading};
use crate::model::description;
use crate::model::names;
use crate::model::note::Note;
use crate::model::problem::cases;
use crate::model::problem::config::{self, CompareMode, Config};
use crate::model::profile::Profiles;
use crate::model::workspace::Workspace;
use crate::os::files::{self, MIB};
use crate::os::text;
use crate::readers::archive::{Content, MAX_BYTES, MAX_FILES};
use crate::readers::{Imported, advice};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const MAX_TITLE: usize = 200;

#[derive(Default)]
pub struct Installed {
    pub name: String,
    /// Its bin; `None` in a folder with no cargo package.
    pub source: Option<PathBuf>,
    pub contest: Option<String>,
    pub letter: Option<String>,
    /// False if it had been imported before.
    pub is_new: bool,
    pub new_cases: usize,
    pub known_cases: usize,
    pub notes: Vec<Note>,
}

pub fn all(
    workspace: &Workspace,
    problems: Vec<Imported>,
    request: &Request,
) -> Result<Vec<Installed>> {
    ensure!(
        request.name.is_none() || problems.len() == 1,
        "it holds {} problems, and one name cannot serve them all",
        problems.len()
    );
    let profiles = Profiles::load(Some(&workspace.root))?;
    let mut draft = Draft::locking(&workspace.root)?;
    let mut all = Vec::new();
    for mut imported in problems {
        check_size(&imported)?;
        complete(&mut imported, &profiles);
        let name = match request.name {
            Some(typed) => names::from_typed(typed),
            None => identity::choose_name(workspace, &imported, request.contest_names)?,
        };
        all.push(add(workspace, name, imported, request, &mut draft)?);
    }
    if let Some(contest) = all.iter().rev().find_map(|installed| installed.contest.as_ref()) {
        draft.replace(&workspace.latest_contest_file(), format!("{contest}\n").as_bytes())?;
    }
    draft.keep()?;
    Ok(all)
}

fn check_size(imported: &Imported) -> Result<()> {
    let of_cases = imported.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
    let all = of_cases.chain(imported.other_files.iter().map(|(_, content)| content));
    ensure!(all.clone().count() <= MAX_FILES, "its cases pass the limit of {MAX_FILES} files");
    let size: u64 = all.map(Content::size).sum();
    ensure!(size <= MAX_BYTES, "its cases pass the limit of {} MiB", MAX_BYTES / MIB);
    Ok(())
}

/// Fills in the settings that follow from the title and the address.
fn complete(imported: &mut Imported, profiles: &Profiles) {
    let origin = imported.origin();
    let title = Vec::from_iter(imported.title.split_whitespace().take(MAX_TITLE)).join(" ");
    let config = &mut imported.config;
    config.title = Some(text::shorten(&title, MAX_TITLE));
    config.contest = config.contest.as_deref().map(names::from_title).or(origin.contest);
    if config.contest.is_some() && config.letter.is_none() {
        config.letter = origin.letter;
    }
    let profile = config.url.as_deref().and_then(|url| profiles.for_url(url));
    config.judge = profile.map(|profile| profile.name.clone()).or(config.judge.take());
    // HDU answers other blanks inside a line with Presentation Error.
    if config.judge.as_deref() == Some("hdu") && config.compare.is_none() {
        config.compare = Some(CompareMode::Lines);
    }
}

fn add(
    workspace: &Workspace,
    name: String,
    mut imported: Imported,
    request: &Request,
    draft: &mut Draft,
) -> Result<Installed> {
    let folder = workspace.samples(&name);
    let is_new = !identity::is_described(&Config::load(&folder)?);
    let had_bin = problem::existing_source(workspace, &name).is_some();
    if is_new && !had_bin && request.unsolved {
        imported.config.unsolved = Some(true);
    }
    let mut installed = Installed { name, is_new, ..Installed::default() };

    let mut new = Vec::new();
    let mut differing = add_new_cases(&imported, &folder, &mut installed, &mut new);
    for (name, content) in &imported.other_files {
        let name = names::safe_path(name);
        if !folder.join(&name).exists() {
            new.push((name, content.clone()));
        } else if !content.is_in(&folder.join(&name)) {
            differing.push(name);
        }
    }
    let description =
        imported.description.take().filter(|_| workspace.settings.read_statements != Some(false));
    let described = folder.join(description::FILE);
    if let Some(text) = description.clone().filter(|_| !described.exists()) {
        new.push((description::FILE.into(), Content::Text(text)));
    }
    if is_new && imported.config.url.is_none() && !folder.join(identity::RECORD).exists() {
        new.push((identity::RECORD.into(), Content::Text(identity::record(&imported)?)));
    }
    if !folder.join(config::FILE).exists() {
        new.push((config::FILE.into(), Content::Text(imported.config.to_toml()?)));
    }
    let sources = new.iter().map(|(name, content)| (name.clone(), || content.open()));
    draft.create_together(&folder, &Vec::from_iter(sources))?;
    // The example is all comments, and the user has written nothing there yet.
    if let Some(text) =
        description.filter(|_| files::read_text(&described).is_ok_and(|it| it == reading::EXAMPLE))
    {
        draft.edit(&described, &text)?;
    }
    // The browser may have brought the samples first, and now the statement.
    let is_first = is_new || (imported.follows_samples && is_plain(&Config::load(&folder)?)?);
    let stored = fill_settings(&imported.config, &folder, is_first, draft)?;
    if !agrees(&stored, &imported.config)? {
        differing.push(config::FILE.into());
    }
    (installed.contest, installed.letter) = (stored.contest, stored.letter);

    // The bin comes last, since it is what makes the problem exist.
    installed.source = bin::add(workspace, &installed.name, &mut imported, draft)?;
    if is_first {
        advice::add(&mut imported, &installed.name, &folder);
        installed.notes = imported.notes;
    }
    if !differing.is_empty() {
        let list = text::shorten(&differing.join(", "), 200);
        installed
            .notes
            .push(Note::info(format!("kept as you have them, unlike the import: {list}")));
    }
    Ok(installed)
}

/// Returns the cases that the folder has in another form.
fn add_new_cases(
    imported: &Imported,
    folder: &Path,
    installed: &mut Installed,
    new: &mut Vec<(String, Content)>,
) -> Vec<String> {
    let (mut used, mut differing) = (HashSet::new(), Vec::new());
    for case in &imported.cases {
        let base = Some(names::safe_path(&case.name))
            .filter(|name| !name.is_empty())
            .unwrap_or("case".into());
        let mut name = base.clone();
        // Some file systems do not tell capitals apart.
        while !used.insert(name.to_lowercase()) {
            name = format!("{base}-{}", used.len() + name.len() - base.len());
        }
        let mut parts = Vec::from_iter(case.answer.iter().map(|it| (format!("{name}.out"), it)));
        parts.push((format!("{name}.in"), &case.input));
        // Its own answer with no input beside it is no case yet.
        let lacks_input = !folder.join(format!("{name}.in")).exists()
            && case.answer.as_ref().is_some_and(|it| it.is_in(&folder.join(&parts[0].0)));
        if lacks_input || !cases::is_taken(folder, &name) {
            parts.retain(|(file, _)| !folder.join(file).exists());
            new.extend(parts.into_iter().map(|(file, content)| (file, content.clone())));
            installed.new_cases += 1;
            continue;
        }
        installed.known_cases += 1;
        if !parts.iter().all(|(file, content)| content.is_in(&folder.join(file))) {
            differing.push(name);
        }
    }
    differing
}

/// A first import adds all the keys that the file lacks, and a later one only those that
/// say what the problem is.
fn fill_settings(
    config: &Config,
    folder: &Path,
    is_first: bool,
    draft: &mut Draft,
) -> Result<Config> {
    let path = folder.join(config::FILE);
    let mut stored: DocumentMut = files::read_text(&path)?.parse()?;
    let keys_before = stored.len();
    for (key, item) in config.to_toml()?.parse::<DocumentMut>()?.iter() {
        if is_first || ["contest", "letter", "function"].contains(&key) {
            stored.entry(key).or_insert(item.clone());
        }
    }
    if stored.len() > keys_before {
        draft.edit(&path, &stored.to_string())?;
    }
    Config::load(folder)
}

/// The settings that say how it is judged.
fn rules(config: &Config) -> Result<BTreeMap<String, serde_json::Value>> {
    let (title, url, contest, letter, unsolved) = Default::default();
    let text = Config { title, url, contest, letter, unsolved, ..config.clone() }.to_toml()?;
    Ok(toml_edit::de::from_str(&text)?)
}

fn agrees(stored: &Config, imported: &Config) -> Result<bool> {
    let stored = rules(stored)?;
    Ok(rules(imported)?.iter().all(|(key, value)| stored.get(key) == Some(value)))
}

/// Nobody has set more than its judge and its limits.
fn is_plain(stored: &Config) -> Result<bool> {
    let is_basic =
        |key: &String| ["format", "judge", "time_limit", "memory_limit"].contains(&&**key);
    Ok(rules(stored)?.keys().all(is_basic))
}
