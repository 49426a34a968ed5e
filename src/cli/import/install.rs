//! Writing an imported problem into the workspace. What is there already always stays.

use super::Imported;
use super::archive::{Content, MAX_BYTES, MAX_FILES};
use crate::files::{self, MIB};
use crate::problem::cases;
use crate::problem::config::{self, Config};
use crate::scaffold::{Draft, names, problem};
use crate::site::Profiles;
use crate::text::{self, plural};
use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use toml_edit::DocumentMut;

const MAX_TITLE: usize = 200;

pub struct Installed {
    pub name: String,
    pub source: PathBuf,
    pub new_cases: usize,
    pub known_cases: usize,
    pub notes: Vec<String>,
}

pub fn install(
    workspace: &Workspace,
    mut imported: Imported,
    typed_name: Option<&str>,
    draft: &mut Draft,
) -> Result<Installed> {
    check_size(&imported)?;
    let title = Vec::from_iter(imported.title.split_whitespace()).join(" ");
    imported.config.title = Some(text::shorten(&title, MAX_TITLE));
    choose_judge(workspace, &mut imported)?;
    let name = typed_name.map_or_else(|| choose_name(workspace, &imported), names::from_typed);
    let folder = workspace.samples(&name);
    let is_repeat = is_described(&Config::load(&folder)?);
    let source = problem::add_bin(workspace, &name, &imported.config, draft)?;
    let mut installed = Installed { name, source, new_cases: 0, known_cases: 0, notes: Vec::new() };

    let mut differing = add_cases(&imported, &folder, &mut installed, draft)?;
    for (name, content) in &imported.referee_files {
        match folder.join(names::safe_path(name)) {
            path if !path.exists() => draft.create(&path, content.open()?)?,
            path if !holds(&path, content)? => differing.push(name.clone()),
            _ => {}
        }
    }
    if !add_settings(&imported.config, &folder, is_repeat, draft)? {
        differing.push(config::FILE.into());
    }
    if !is_repeat {
        advise(&mut imported, &folder);
        installed.notes = imported.notes;
    }
    if !differing.is_empty() {
        let list = text::shorten(&differing.join(", "), 200);
        installed.notes.push(format!("kept as you have them, unlike the import: {list}"));
    }
    Ok(installed)
}

fn check_size(imported: &Imported) -> Result<()> {
    let of_cases = imported.cases.iter().flat_map(|case| case.answer.iter().chain([&case.input]));
    let all = of_cases.chain(imported.referee_files.iter().map(|(_, content)| content));
    ensure!(all.clone().count() <= MAX_FILES, "its cases pass the limit of {MAX_FILES} files");
    let size: u64 = all.map(Content::size).sum();
    ensure!(size <= MAX_BYTES, "its cases pass the limit of {} MiB", MAX_BYTES / MIB);
    Ok(())
}

fn choose_judge(workspace: &Workspace, imported: &mut Imported) -> Result<()> {
    let profiles = Profiles::load(Some(&workspace.root))?;
    match imported.config.url.as_deref().and_then(|url| profiles.for_url(url)) {
        Some(judge) if !judge.takes_rust() => {
            imported.note(format!("{} takes no Rust", judge.name))
        }
        judge => imported.config.judge = judge.map(|judge| judge.name.clone()),
    }
    Ok(())
}

fn is_described(config: &Config) -> bool {
    config.title.is_some() || config.url.is_some()
}

/// The name that this problem had before, or else the first that no other problem has.
fn choose_name(workspace: &Workspace, imported: &Imported) -> String {
    let ours = &imported.config;
    let is_same = |theirs: &Config| match (&ours.url, &theirs.url) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => ours.title == theirs.title,
    };
    let by_address = workspace.problems().iter().find(|bin| {
        ours.url.is_some() && Config::load(&bin.samples).is_ok_and(|theirs| theirs.url == ours.url)
    });
    let base = names::from_title(imported.short_name.as_ref().unwrap_or(&imported.title));
    let numbered = (2..).map(|n| format!("{base}_{n}"));
    let fits = |name: &String| match Config::load(&workspace.samples(name)) {
        Ok(theirs) if is_described(&theirs) => is_same(&theirs),
        // Made by `ojkit new` for this problem, unless it has other cases already.
        Ok(_) => cases::find(&workspace.samples(name)).is_ok_and(|found| found.all.is_empty()),
        // The user should hear of the fault, not get a second copy.
        Err(_) => true,
    };
    let found = by_address.map(|bin| bin.name.clone());
    found.or_else(|| [base.clone()].into_iter().chain(numbered).find(fits)).unwrap_or(base.clone())
}

/// Returns the cases that the folder has in another form.
fn add_cases(
    imported: &Imported,
    folder: &Path,
    installed: &mut Installed,
    draft: &mut Draft,
) -> Result<Vec<String>> {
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
        let parts = [("out", case.answer.as_ref()), ("in", Some(&case.input))];
        let parts = parts
            .into_iter()
            .filter_map(|(end, content)| Some((folder.join(format!("{name}.{end}")), content?)));
        if !cases::is_taken(folder, &name) {
            parts.clone().try_for_each(|(path, content)| draft.create(&path, content.open()?))?;
            installed.new_cases += 1;
            continue;
        }
        installed.known_cases += 1;
        if !parts.clone().all(|(path, content)| holds(&path, content).unwrap_or(false)) {
            differing.push(name);
        }
    }
    Ok(differing)
}

fn holds(path: &Path, content: &Content) -> Result<bool> {
    let stored = BufReader::new(files::open(path)?).bytes().map(Result::ok);
    let imported = BufReader::new(content.open()?).bytes().map(Result::ok);
    Ok(files::size(path) == content.size() && stored.eq(imported))
}

/// A first import fills in the keys that the file lacks. False if the file then says otherwise.
fn add_settings(
    config: &Config,
    folder: &Path,
    is_repeat: bool,
    draft: &mut Draft,
) -> Result<bool> {
    let (path, wanted) = (folder.join(config::FILE), config.to_toml()?);
    if !path.exists() {
        return draft.create(&path, wanted.as_bytes()).map(|()| true);
    }
    if !is_repeat {
        let mut stored: DocumentMut = files::read_text(&path)?.parse()?;
        for (key, item) in wanted.parse::<DocumentMut>()?.iter() {
            stored.entry(key).or_insert(item.clone());
        }
        draft.edit(&path, &stored.to_string())?;
    }
    Ok(Config::load(folder)?.to_toml()? == wanted)
}

/// What any format may leave open.
fn advise(imported: &mut Imported, folder: &Path) {
    let (config, settings) = (imported.config.clone(), files::shown(&folder.join(config::FILE)));
    let assumed = [
        config.time_limit.is_none().then(|| format!("{} s", config::DEFAULT_SECONDS)),
        config.memory_limit.is_none().then(|| format!("{} MiB", config::DEFAULT_MEMORY_MIB)),
    ];
    let assumed = Vec::from_iter(assumed.into_iter().flatten());
    if !assumed.is_empty() {
        let limits = plural(assumed.len(), "limit");
        imported.note(format!(
            "{limits} not stated, and assumed: {}; see {settings}",
            assumed.join(", ")
        ));
    }
    if imported.cases.is_empty() {
        imported.note("it has no cases; add one with `ojkit add-case`");
    }
    if config.is_interactive() && config.interactor.is_none() {
        imported.note(format!("it is interactive; to judge it, add an [interactor] to {settings}"));
    }
    if !imported.referee_files.is_empty() {
        imported.note(format!(
            "`ojkit test` will build and run the {} that came with it",
            config.judged_by()
        ));
    }
    let is_decimal = |word: &str| word.contains('.') && word.parse::<f64>().is_ok();
    let has_decimals = imported.cases.iter().take(10).flat_map(|case| &case.answer).any(|answer| {
        let start = answer.open().and_then(|text| files::decode(text.take(4096)));
        start.is_ok_and(|text| text.split_whitespace().any(is_decimal))
    });
    if has_decimals && ["tokens", "lines"].contains(&config.judged_by()) {
        imported.note(format!("its answers hold decimals; if the statement allows an error, set `compare = \"float\"` in {settings}"));
    }
}
