//! A folder or archive that holds just cases.

use super::archive::Package;
use super::{Case, Imported};
use crate::os::text::{natural_order, plural};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

pub fn read(package: &Package, name: &str) -> Result<Imported> {
    let mut problem = Imported { title: name.into(), ..Imported::default() };
    add_cases(package, &mut problem);
    ensure!(
        !problem.cases.is_empty(),
        "it holds no problem.yaml and no cases (NAME.in with NAME.out or NAME.ans)"
    );
    // oj keeps its cases in test/, and an archive often has one folder around everything.
    while let Some(folder) = problem.cases[0].name.split_inclusive('/').next().map(String::from)
        && folder.ends_with('/')
        && problem.cases.iter().all(|case| case.name.starts_with(&folder))
    {
        problem.cases.iter_mut().for_each(|case| case.name.replace_range(..folder.len(), ""));
    }
    let taken: usize =
        problem.cases.iter().map(|case| 1 + usize::from(case.answer.is_some())).sum();
    let others = package.under("").count() - taken;
    if others > 0 {
        problem.note(format!("{} left out, as not part of any case", plural(others, "file")));
    }
    Ok(problem)
}

/// Pairs the inputs in `package` with their answers.
pub fn add_cases(package: &Package, problem: &mut Imported) {
    let (mut inputs, mut answers) = (Vec::new(), BTreeMap::new());
    for (path, content) in package.under("") {
        match role(path) {
            Some((name, true)) => inputs.push((name, content.clone())),
            // In the listing `.ans` comes before `.out`, which in a Kattis package is no answer.
            Some((name, false)) => _ = answers.entry(name).or_insert(content.clone()),
            None => {}
        }
    }
    inputs.sort_by(|a, b| natural_order(&a.0, &b.0));
    let pair = |(name, input)| Case { answer: answers.remove(&name), name, input };
    problem.cases.extend(inputs.into_iter().map(pair));
    if let Some(name) = answers.keys().next() {
        problem.note(format!(
            "{} with no input left out, such as `{name}`",
            plural(answers.len(), "answer")
        ));
    }
}

/// A file's case, and whether it is the input: `x.in` and `x.out`, or `in/x.txt` and `out/x.txt`.
fn role(path: &str) -> Option<(String, bool)> {
    let is_input = |word: &str| match &*word.to_ascii_lowercase() {
        "in" | "input" => Some(true),
        "out" | "output" | "ans" => Some(false),
        _ => None,
    };
    let (stem, extension) = path.rsplit_once('.')?;
    let mut parts: Vec<_> = stem.split('/').collect();
    let file = parts.pop()?;
    let folder = parts.pop_if(|folder| is_input(folder).is_some());
    let by_folder = folder.and_then(is_input).filter(|_| extension == "txt");
    // HackerRank has input/input00.txt and output/output00.txt.
    let number = folder.and_then(|folder| file.strip_prefix(folder));
    parts.push(number.filter(|number| number.parse::<u32>().is_ok()).unwrap_or(file));
    Some((parts.join("/"), is_input(extension).or(by_folder)?))
}
