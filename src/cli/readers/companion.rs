//! Competitive Companion's JSON, which CPH also stores as `.prob`.

use super::archive::MAX_FILES;
use super::origin::Batch;
use super::{Imported, cph};
use anyhow::{Context, Result};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::path::Path;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: String,
    group: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    #[serde(deserialize_with = "limited_tests")]
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<TaskBatch>,
    src_path: Option<String>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

#[derive(Deserialize)]
struct TaskBatch {
    #[serde(default)]
    id: String,
    size: u64,
}

/// `path` is the file that `text` is from. What arrives by a request cannot name a checker.
pub fn read(text: &str, path: Option<&Path>) -> Result<Imported> {
    // What is sent to CHelper starts with this word.
    let json = text.trim_start().strip_prefix("json").unwrap_or(text);
    let task: Task =
        serde_json::from_str(json).context("it is no Competitive Companion or CPH problem")?;
    let mut problem = Imported::new(&task.name);
    // For a problem of the user's own, CPH puts the source's path here.
    problem.config.url = task.url.filter(|url| url.starts_with("http"));
    problem.config.interactive = task.interactive.filter(|&yes| yes);
    problem.hints.group = task.group;
    if let Some(TaskBatch { id, size: size @ 2.. }) = task.batch {
        problem.hints.batch = Some(Batch { id, size, position: None });
    }
    problem.set_limits(task.time_limit.map(|ms| ms / 1000.0), task.memory_limit);
    for test in task.tests {
        problem.add_shown_sample(test.input, test.output);
    }
    let (input, output) = (task.input.unwrap_or_default(), task.output.unwrap_or_default());
    problem.set_files(input.file_name, output.file_name);
    if let Some(pattern) = input.pattern {
        problem.note(format!(
            "its judge gives the input in a file named like `{pattern}`; here it is on standard input"
        ));
    }
    if let Some(source) = task.src_path {
        problem.note(format!("your solution `{source}` is not copied"));
    }
    if let Some(checker) = task.custom_checker_path.filter(|checker| !checker.trim().is_empty()) {
        cph::add_checker(&checker, path, &mut problem)?;
    }
    Ok(problem)
}

/// Refuses a flood of tests before they are all in memory.
fn limited_tests<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Test>, D::Error> {
    struct Tests;
    impl<'de> Visitor<'de> for Tests {
        type Value = Vec<Test>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a list of tests")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<Test>, A::Error> {
            let mut tests = Vec::new();
            while let Some(test) = list.next_element()? {
                if tests.len() == MAX_FILES {
                    let why = format!("its cases pass the limit of {MAX_FILES} files");
                    return Err(Error::custom(why));
                }
                tests.push(test);
            }
            Ok(tests)
        }
    }
    from.deserialize_seq(Tests)
}
