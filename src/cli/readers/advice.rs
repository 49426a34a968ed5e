//! Notes on what any format may leave open.

use super::Imported;
use crate::model::note::{Fix, Note};
use crate::model::problem::Setting;
use crate::model::problem::config::{self, CompareMode, Judging};
use crate::os::files;
use crate::os::text::plural;
use std::path::Path;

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
        imported.add_note(
            Note::info("it has no cases").with_fix(Fix::AddCase { problem: name.into() }),
        );
    }
    if config.is_interactive() && config.interactor.is_none() {
        imported.add_note(
            Note::info("it is interactive").with_fix(Fix::AddInteractor { problem: name.into() }),
        );
    }
    if let Some(file) = &config.input_file {
        imported.note(format!("its judge gives the input in `{file}`, not on standard input"));
    }
    if let Some(file) = &config.output_file {
        imported
            .note(format!("its judge takes the output from `{file}`, not from standard output"));
    }
    if config.checker.is_some() || config.interactor.is_some() {
        let checker = config.judging().name();
        imported.note(format!("a test will build and run the {checker} that came with it"));
    }
    let compares_text =
        matches!(config.judging(), Judging::Comparison(CompareMode::Tokens | CompareMode::Lines));
    let names_tolerance =
        imported.suggested().iter().any(|it| Setting::TOLERANCES.contains(&&*it.key));
    if compares_text && imported.stub.is_none() && !names_tolerance && has_decimals(imported) {
        let settings = vec![Setting::new("compare", "float")];
        imported.suggest("its answers hold decimals", "if the statement allows an error", settings);
    }
    for note in &mut imported.notes {
        if let Some(Fix::Set { problem, .. }) = &mut note.fix {
            *problem = name.into();
        }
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
