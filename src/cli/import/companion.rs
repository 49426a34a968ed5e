//! Competitive Companion's JSON, which CPH also stores as `.prob`.

use super::Imported;
use anyhow::{Context, Result};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
    name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    input: Option<Stream>,
    output: Option<Stream>,
    batch: Option<Batch>,
    src_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    file_name: Option<String>,
    pattern: Option<String>,
}

#[derive(Deserialize)]
struct Batch {
    size: u64,
}

/// The problem, and how many problems its contest has.
pub fn read(text: &str) -> Result<(Imported, u64)> {
    // What is sent to CHelper starts with this word.
    let json = text.strip_prefix("json").unwrap_or(text);
    let task: Task =
        serde_json::from_str(json).context("it is no Competitive Companion or CPH problem")?;
    let mut problem = Imported { title: task.name, ..Imported::default() };
    // For a problem of the user's own, CPH puts the source's path here.
    problem.config.url = task.url.filter(|url| url.starts_with("http"));
    problem.config.interactive = task.interactive.filter(|&yes| yes);
    problem.set_limits(task.time_limit.map(|ms| ms / 1000.0), task.memory_limit);
    for test in task.tests {
        problem.add_sample(test.input, test.output);
    }
    for stream in task.input.into_iter().chain(task.output) {
        if let Some(file) = stream.file_name.or(stream.pattern) {
            problem.note(format!(
                "its judge uses the file `{file}`; ojkit judges on standard input and output"
            ));
        }
    }
    if let Some(source) = task.src_path {
        problem.note(format!("your solution `{source}` is not copied"));
    }
    Ok((problem, task.batch.map_or(1, |batch| batch.size)))
}
