//! Files that look like a part of a case, and yet are not judged.

use super::cases::Cases;
use super::config::{Config, Convention};
use super::{snapshot, submissions};
use crate::os::files::shown;
use anyhow::{Result, bail};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

const INPUT_WORDS: [&str; 5] = ["in", "inp", "input", "inputs", "stdin"];
const ANSWER_WORDS: [&str; 8] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected", "stdout"];
/// These mean an answer only after a case's number, as in Polygon's `01.a`.
const ANSWER_EXTENSIONS: [&str; 6] = ["a", "ok", "sol", "res", "exp", "result"];
const TEXT_EXTENSIONS: [&str; 3] = ["txt", "text", "dat"];
const BACKUP_EXTENSIONS: [&str; 5] = ["bak", "orig", "old", "swp", "tmp"];
const MOST_NAMED: usize = 10;

/// A case's input with no answer, an answer with no input, or a file that is neither.
struct Loose<'a> {
    path: &'a Path,
    is_answer: bool,
    /// What is wrong with it, if anything is.
    warning: Option<&'static str>,
}

/// A warning for each such file. An input and an answer that belong together are an error, since a
/// wrong solution would pass without them.
pub fn check(found: &Cases, config: &Config) -> Result<Vec<String>> {
    let mut by_case = BTreeMap::<String, Vec<Loose>>::new();
    let mut add = |name: &str, loose| by_case.entry(case_key(name)).or_default().push(loose);
    let mut halves = HashSet::new();
    for case in found.all.iter().filter(|case| case.answer.is_none()) {
        add(&case.name, Loose { path: &case.input, is_answer: false, warning: None });
        halves.insert(&*case.name);
    }
    for (name, path) in &found.lone_answers {
        add(name, Loose { path, is_answer: true, warning: Some("has no .in file beside it") });
        halves.insert(name);
    }
    for (name, path) in found.others.iter().filter(|(name, _)| !has_other_use(name, config)) {
        let stem = name.rsplit_once('.').map_or(&**name, |(stem, _)| stem);
        let warning = Some("is not judged; a case is NAME.in with NAME.out or NAME.ans");
        if let Some(is_answer) = is_named_as_answer(name) {
            add(name, Loose { path, is_answer, warning });
        } else if halves.contains(stem) && has_digit(file_name(stem)) {
            // Its extension may be mistyped.
            add(stem, Loose { path, is_answer: false, warning });
        }
    }

    // Such problems need no answers, and their tools leave outputs beside the inputs.
    let is_scored = config.objective.is_some()
        || config.checker.as_ref().is_some_and(|own| own.convention == Convention::Atcoder);
    let needs_answers = !config.is_interactive() && !is_scored;
    let mut warnings = Vec::new();
    for (key, files) in by_case {
        let [input, answer] = [false, true].map(|it| files.iter().find(|own| own.is_answer == it));
        // A bare input.txt with output.txt is what a solution that uses files leaves behind.
        if let (Some(input), Some(answer)) = (input, answer)
            && !key.is_empty()
            && needs_answers
        {
            bail!(
                "{} and {} look like one case, but a case is NAME.in with NAME.out or NAME.ans; rename them, or move them away",
                shown(input.path),
                shown(answer.path)
            );
        }
        for Loose { path, warning, .. } in files {
            warnings.extend(warning.map(|warning| format!("{} {warning}", shown(path))));
        }
    }
    if warnings.len() > MOST_NAMED + 1 {
        let more = warnings.split_off(MOST_NAMED).len();
        warnings.push(format!("{more} more such files are not judged"));
    }
    Ok(warnings)
}

fn has_other_use(name: &str, config: &Config) -> bool {
    let top = name.split('/').next().unwrap_or(name);
    let mut checkers = config.checker.iter().chain(&config.interactor);
    let extension = name.rsplit('.').next().unwrap_or(name);
    [snapshot::FOLDER, "target", submissions::FOLDER].contains(&top)
        || checkers.any(|it| it.source.as_ref().is_some_and(|own| Path::new(name).starts_with(own)))
        || BACKUP_EXTENSIONS.contains(&extension)
}

/// `Some(false)` for a name such as an input has, and `None` for any other.
fn is_named_as_answer(name: &str) -> Option<bool> {
    let name = name.to_ascii_lowercase();
    let (stem, extensions) = file_name(&name).split_once('.').unwrap_or((file_name(&name), ""));
    if has_digit(stem) && ANSWER_EXTENSIONS.contains(&extensions) {
        return Some(true);
    }
    if let Some(is_answer) = words(extensions).find_map(is_answer_word) {
        return Some(is_answer);
    }
    // `input.h` and `output_format.md` are no data.
    if !words(extensions)
        .all(|extension| TEXT_EXTENSIONS.contains(&extension) || extension.parse::<u32>().is_ok())
    {
        return None;
    }
    let folder = name.rsplit('/').nth(1).unwrap_or_default();
    let is_number = stem.bytes().all(|byte| byte.is_ascii_digit());
    words(stem)
        .rev()
        .find_map(is_answer_word)
        .or(is_answer_word(folder))
        .or(is_number.then_some(false))
}

fn is_answer_word(word: &str) -> Option<bool> {
    let is_answer = ANSWER_WORDS.contains(&word);
    (is_answer || INPUT_WORDS.contains(&word)).then_some(is_answer)
}

/// What the names of one case's files share: `in/01.txt`, `ans1` and `1.OUT.rtf` all give `1`.
fn case_key(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let ends_the_name = |extension: &str| {
        ANSWER_EXTENSIONS.contains(&extension)
            || words(extension).next().and_then(is_answer_word).is_some()
    };
    let mut parts = name.split('.');
    let mut kept = Vec::from_iter(parts.next().into_iter().flat_map(words));
    kept.extend(parts.take_while(|extension| !ends_the_name(extension)).flat_map(words));
    kept.retain(|word| is_answer_word(word).is_none() && !TEXT_EXTENSIONS.contains(word));
    let without_zeros =
        |word: &&str| word.parse::<u64>().map_or(word.to_string(), |n| n.to_string());
    Vec::from_iter(kept.iter().map(without_zeros)).join(" ")
}

/// The runs of letters and the runs of digits.
fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let mut words = Vec::new();
    for mut part in text.split(|c: char| !c.is_alphanumeric()) {
        while let Some(first) = part.chars().next() {
            let len = part.find(|c: char| c.is_numeric() != first.is_numeric());
            let word;
            (word, part) = part.split_at(len.unwrap_or(part.len()));
            words.push(word);
        }
    }
    words.into_iter()
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}
