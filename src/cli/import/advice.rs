//! Notes on what any format may leave open.

use super::Imported;
use crate::files;
use crate::problem::config::{self, Judging, Mode};
use crate::text::plural;
use std::path::Path;

/// Stands for the problem's name in a reader's note, which is written before the name is chosen.
pub const NAME: &str = "\0";

/// The command that applies `settings`, for a note.
pub fn set_command(settings: &str) -> String {
    format!("`ojkit set {NAME} {settings}`")
}

pub fn add(imported: &mut Imported, name: &str, folder: &Path) {
    let config = imported.config.clone();
    let mut assumed = Vec::new();
    if config.time_limit.is_none() {
        assumed.push(format!("{} s", config::DEFAULT_SECONDS));
    }
    if config.memory_limit.is_none() {
        assumed.push(format!("{} MiB", config::DEFAULT_MEMORY_MIB));
    }
    if !assumed.is_empty() {
        imported.note(format!(
            "{} not stated, and assumed: {}; see {}",
            plural(assumed.len(), "limit"),
            assumed.join(", "),
            files::shown(&folder.join(config::FILE))
        ));
    }
    if imported.cases.is_empty() {
        imported.note(format!("it has no cases; add one with `ojkit add-case {name}`"));
    }
    if config.is_interactive() && config.interactor.is_none() {
        imported.note(format!(
            "it is interactive; to judge it, write an interactor with `ojkit new {name} --interactor`"
        ));
    }
    if let Some(file) = &config.input_file {
        imported.note(format!("its judge gives the input in `{file}`, not on standard input"));
    }
    if let Some(file) = &config.output_file {
        imported
            .note(format!("its judge takes the output from `{file}`, not from standard output"));
    }
    if config.checker.is_some() || config.interactor.is_some() {
        let referee = config.judging().name();
        imported.note(format!("`ojkit test` will build and run the {referee} that came with it"));
    }
    let compares_text = matches!(config.judging(), Judging::Comparison(Mode::Tokens | Mode::Lines));
    let names_tolerance = imported.notes.iter().any(|note| note.contains("_tolerance="));
    if compares_text && imported.stub.is_none() && !names_tolerance && has_decimals(imported) {
        imported.note(format!(
            "its answers hold decimals; if the statement allows an error, run {}",
            set_command("compare=float")
        ));
    }
    for note in &mut imported.notes {
        *note = note.replace(&format!("ojkit set {NAME}"), &format!("ojkit set {name}"));
    }
}

pub fn has_decimals(imported: &Imported) -> bool {
    // The `3.` that ends a sentence parses as a number too.
    let is_decimal =
        |word: &String| word.contains('.') && !word.ends_with('.') && word.parse::<f64>().is_ok();
    answer_words(imported).iter().any(is_decimal)
}

/// From the start of the first few answers.
pub fn answer_words(imported: &Imported) -> Vec<String> {
    let mut words = Vec::new();
    for answer in imported.cases.iter().take(10).flat_map(|case| &case.answer) {
        let start = answer.start(4096).unwrap_or_default();
        words.extend(String::from_utf8_lossy(&start).split_whitespace().map(String::from));
    }
    words
}
