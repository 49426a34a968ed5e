//! Changing keys of a problem.toml, and keeping its comments.

use super::Draft;
use crate::model::problem::config::{self, Config};
use crate::model::problem::{Problem, Setting, groups};
use crate::model::profile::Profiles;
use crate::model::solution::Solution;
use crate::model::workspace::{ProblemPaths, Workspace};
use crate::os::files;
use crate::os::formats::{TomlError, parse_toml, try_toml};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

/// Takes the mark `unsolved` off a problem on which `solution` has passed every case, so that runs
/// over the whole workspace judge it from now on. False unless that is the problem's own solution,
/// and there was a mark.
pub fn mark_solved(workspace: &Workspace, problem: &Problem, solution: &Solution) -> Result<bool> {
    let is_own = problem.default_source.as_ref() == Some(&solution.source)
        && problem.samples == workspace.samples(&problem.name);
    if !is_own || problem.config.unsolved != Some(true) {
        return Ok(false);
    }
    set(workspace, &problem.samples, &[Setting::new("unsolved", "")]).map(|_| true)
}

/// Applies `settings` to the problem.toml in `samples`, and writes nothing unless all are valid.
/// Returns a line for each change, such as `time_limit = 3`.
pub fn set(workspace: &Workspace, samples: &Path, settings: &[Setting]) -> Result<Vec<String>> {
    let mut draft = Draft::locking(&workspace.root)?;
    let changes = set_within(workspace, samples, settings, &mut draft)?;
    draft.keep()?;
    Ok(changes)
}

/// `set` for all of `problems`, or none. Each line starts with its problem's name.
pub fn set_all(
    workspace: &Workspace,
    problems: &[ProblemPaths],
    settings: &[Setting],
) -> Result<Vec<String>> {
    let (mut draft, mut lines) = (Draft::locking(&workspace.root)?, Vec::new());
    for problem in problems {
        for change in set_within(workspace, &problem.samples, settings, &mut draft)? {
            lines.push(format!("{}: {change}", problem.name));
        }
    }
    draft.keep()?;
    Ok(lines)
}

/// `set` as one step of a larger change.
pub fn set_within(
    workspace: &Workspace,
    samples: &Path,
    settings: &[Setting],
    draft: &mut Draft,
) -> Result<Vec<String>> {
    workspace.ensure_not_moved(samples)?;
    let path = samples.join(config::FILE);
    let before = match path.exists() {
        true => files::read_text(&path)?,
        false => Config::default().to_toml()?,
    };
    let (after, changes) = apply(&before, settings)
        .with_context(|| format!("{} stays as it is", files::shown(&path)))?;
    let config: Config = parse_toml(&after)?;
    let touches = |key: &str| settings.iter().any(|it| it.key.split('.').next() == Some(key));
    if let (Some(judge), true) = (&config.judge, touches("judge")) {
        Profiles::load(Some(&workspace.root))?.get(judge)?;
    }
    for (role, checker) in [("checker", &config.checker), ("interactor", &config.interactor)] {
        let Some(checker) = checker.as_ref().filter(|_| touches(role)) else { continue };
        ensure!(
            checker.source.is_some() != checker.command.is_some(),
            "give either `{role}.source` or `{role}.command`; `{role}=` takes the {role} out"
        );
        if let Some(source) = &checker.source {
            ensure!(
                workspace.checker_source(samples, source).exists(),
                "`{role}.source` is `{source}`, which is neither in {} nor at the workspace's top",
                files::shown(samples)
            );
        }
    }
    if !path.exists() {
        draft.create(&path, after.as_bytes())?;
    } else if after != before {
        draft.edit(&path, &after)?;
    }
    Ok(changes)
}

fn apply(toml: &str, settings: &[Setting]) -> Result<(String, Vec<String>)> {
    // This names the line of a syntax error.
    parse_toml::<serde::de::IgnoredAny>(toml)?;
    let (mut document, mut changes) = (toml.parse::<DocumentMut>()?, Vec::new());
    for Setting { key, value: text } in settings {
        for key in Key::parse(key)? {
            if text.is_empty() {
                if !remove(&mut document, &key) {
                    check_known(&key)?;
                }
                changes.push(format!("{key} is not set"));
                continue;
            }
            let value = value_for(&key, text)?;
            changes.push(format!("{key} = {value}"));
            insert(&mut document, &key, value)?;
            if let Some(rival) = key.rival()
                && remove(&mut document, &rival)
            {
                changes.push(format!("{rival} is not set"));
            }
        }
    }
    let text = document.to_string();
    let config: Config = parse_toml(&text)?;
    groups::check_needs(&config.groups)?;
    let format = config.format.unwrap_or(config::FORMAT);
    ensure!(format == config::FORMAT, "it has format {format}; update ojkit");
    Ok((text, changes))
}

/// Such as `time_limit`, `checker.source` or `groups.small.points`.
struct Key {
    tables: Vec<String>,
    name: String,
}

impl Key {
    /// `tolerance` stands for two keys, as the flag of that name does.
    fn parse(typed: &str) -> Result<Vec<Key>> {
        let (outer, name) = typed.rsplit_once('.').unwrap_or(("", typed));
        // What lies between the first and the last dot names a group or a case, and may hold dots.
        let tables = outer.splitn(2, '.').filter(|_| !outer.is_empty());
        let tables: Vec<_> =
            tables.map(|table| table.trim_matches(['"', '\'']).to_string()).collect();
        ensure!(!name.is_empty() && !tables.contains(&String::new()), "`{typed}` is not a key");
        ensure!(typed != "format", "`format` is the file's version, and not a setting");
        let names = match name {
            _ if ["groups", "cases"].contains(&outer) => vec![name.into()],
            "tolerance" => Setting::TOLERANCES.map(String::from).into(),
            _ => vec![name.replace('-', "_")],
        };
        Ok(names.into_iter().map(|name| Key { tables: tables.clone(), name }).collect())
    }

    /// The key that cannot stand beside this one.
    fn rival(&self) -> Option<Key> {
        let name = match &*self.name {
            "source" => "command",
            "command" => "source",
            _ => return None,
        };
        Some(Key { tables: self.tables.clone(), name: name.into() })
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let parts = self.tables.iter().chain([&self.name]);
        let quoted: Vec<_> = parts.map(|part| toml_edit::Key::new(part).to_string()).collect();
        f.write_str(&quoted.join("."))
    }
}

/// Why `key` cannot have this value.
fn check(key: &Key, value: &Value) -> Result<(), TomlError> {
    try_toml::<Config>(&format!("{key} = {value}")).map(drop)
}

fn check_known(key: &Key) -> Result<()> {
    match check(key, &Value::from(false)) {
        Err(error) if error.is_unknown_key => bail!(error.cause),
        _ => Ok(()),
    }
}

/// The shell has taken the quotes, so `text` is whatever the key takes: `contest=2051` is a string.
fn value_for(key: &Key, text: &str) -> Result<Value> {
    let mut readings = Vec::from_iter(text.parse::<Value>().ok());
    // TOML wants a digit on both sides of a point.
    readings.extend(text.parse::<f64>().ok().map(Value::from));
    readings.push(text.into());
    if !text.starts_with('[') {
        readings.push(Array::from_iter([text]).into());
    }
    let fitting = readings.iter().find(|value| check(key, value).is_ok());
    let value = fitting.unwrap_or(&readings[0]).clone();
    check(key, &value).map_err(|error| anyhow!("`{key}={text}`: {}", error.cause))?;
    Ok(value)
}

fn insert(document: &mut DocumentMut, key: &Key, mut value: Value) -> Result<()> {
    let mut table: &mut dyn TableLike = document.as_table_mut();
    for name in &key.tables {
        let mut new = Table::new();
        // `[groups]` needs no heading of its own above `[groups.small]`.
        new.set_implicit(true);
        let inner = table.entry(name).or_insert(new.into()).as_table_like_mut();
        table = inner.with_context(|| format!("`{name}` is not a table"))?;
    }
    match table.get_mut(&key.name).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => _ = table.insert(&key.name, value.into()),
    }
    Ok(())
}

/// False if the key was not there. The comments around it go to the end of the file.
fn remove(document: &mut DocumentMut, key: &Key) -> bool {
    let before = document.to_string();
    let mut table: Option<&mut dyn TableLike> = Some(document.as_table_mut());
    for name in &key.tables {
        table = table.and_then(|outer| outer.get_mut(name)?.as_table_like_mut());
    }
    let removed = table.and_then(|table| table.remove(&key.name));
    let after = document.to_string();
    let mut trailing = document.trailing().as_str().unwrap_or("").to_string();
    for line in before.lines().filter(|line| line.trim_start().starts_with('#')) {
        if !after.lines().any(|kept| kept == line) {
            trailing = crate::os::text::with_last_newline(trailing) + line + "\n";
        }
    }
    let beside = removed.as_ref().and_then(|item| item.as_value()?.decor().suffix()?.as_str());
    if let Some(comment) = beside.map(str::trim).filter(|comment| !comment.is_empty()) {
        trailing = crate::os::text::with_last_newline(trailing) + comment + "\n";
    }
    document.set_trailing(trailing);
    removed.is_some()
}

#[cfg(test)]
mod tests {
    use super::apply;

    fn applied(toml: &str, line: &str) -> Result<String, String> {
        let typed = shlex::split(line).unwrap();
        let settings: anyhow::Result<Vec<_>> = typed.iter().map(|word| word.parse()).collect();
        let applied = settings.and_then(|settings| apply(toml, &settings));
        applied.map(|(text, _)| text).map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn comments_stay() {
        let toml = "# top\ntime_limit = 1 # tight\n# why\nignore_case = true # YES\n";
        assert_eq!(
            applied(toml, "time-limit=.5 ignore_case= compare=float").unwrap(),
            "# top\ntime_limit = 0.5 # tight\ncompare = \"float\"\n# why\n# YES\n"
        );
    }

    #[test]
    fn a_value_gets_the_type_of_its_key() {
        for (line, expected) in [
            ("contest=2051", "contest = \"2051\"\n"),
            ("title='a = \"b\"'", "title = 'a = \"b\"'\n"),
            ("memory_limit=256", "memory_limit = 256\n"),
            ("tolerance=1e-4", "absolute_tolerance = 1e-4\nrelative_tolerance = 1e-4\n"),
            ("groups.a/b-1.2.points=30", "[groups.\"a/b-1.2\"]\npoints = 30\n"),
            ("checker.command=x checker.source=y", "[checker]\nsource = \"y\"\n"),
            ("bad_inputs=bad*", "bad_inputs = [\"bad*\"]\n"),
            ("checker.source=c.rs judge=x", "judge = \"x\"\n\n[checker]\nsource = \"c.rs\"\n"),
        ] {
            assert_eq!(applied("", line).unwrap(), expected);
        }
    }

    #[test]
    fn a_mistake_is_named() {
        for (line, expected) in [
            ("time_limt=1", "did you mean `time_limit`?"),
            ("time_limt=", "did you mean `time_limit`?"),
            ("time_limit=0", "from 0.001 to 3600"),
            ("compare=flaot", "did you mean `float`?"),
            ("ignore_case=yes", "expected a boolean"),
            ("ignore_case", "is not KEY=VALUE"),
            ("checker.sorce=x", "did you mean `source`?"),
            ("a..b=1", "is not a key"),
            ("groups.a.needs=b", "`b`"),
        ] {
            let error = applied("", line).unwrap_err();
            assert!(error.contains(expected), "{line}: {error}");
        }
    }

    #[test]
    fn a_wrong_value_in_the_file_can_be_mended() {
        assert_eq!(
            applied("time_limit = 0\nx = 1\n", "time_limit=1 x=").unwrap(),
            "time_limit = 1\n"
        );
        assert!(applied("time_limit = 0\n", "compare=any").unwrap_err().contains("line 1"));
    }
}
