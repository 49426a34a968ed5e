//! The rules of docs/architecture.md, held against every source file of the tool.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom. Those in one row stand side by side.
const LAYERS: [&[&str]; 6] =
    [&["os"], &["model"], &["rust", "readers", "sites"], &["engine"], &["tasks"], &["ui"]];
const ONLY_IN_UI: [&str; 4] = ["current_dir()", "`ojkit ", "anstream::", "clap::Args"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let mut all = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            all.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            all.push(path);
        }
    }
    all
}

fn height(layer: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&layer))
}

/// Each path that starts with `crate::` or `super::` in the module `own`, from the top.
fn paths<'a>(own: &[&'a str], line: &'a str) -> Vec<Vec<&'a str>> {
    let mut all = Vec::new();
    for (at, _) in line.match_indices("crate::").chain(line.match_indices("super::")) {
        if line[..at].ends_with("::") {
            continue;
        }
        let written = line[at..].split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)).next();
        let mut path = own.to_vec();
        for segment in written.unwrap().split("::") {
            match segment {
                "crate" => path.clear(),
                "super" => _ = path.pop(),
                name => path.push(name),
            }
        }
        // A group such as `a::{b, c}` leaves an empty name.
        if path.last() == Some(&"") {
            let group = line[at..].split_once('{').map_or("", |(_, group)| group);
            for name in group.split([',', '}', ';']).map(str::trim).filter(|name| !name.is_empty())
            {
                all.push([&path[..path.len() - 1], &Vec::from_iter(name.split("::"))].concat());
            }
        } else {
            all.push(path);
        }
    }
    all
}

fn may_use(own: &[&str], path: &[&str]) -> bool {
    match (own, path) {
        (["tasks", task, ..], ["tasks", other, ..]) => other == task || *other == "test",
        (["rust", ..], ["os", "process", ..]) => false,
        ([layer, ..], [other, ..]) if layer == other => true,
        (["readers" | "sites", ..], ["rust", "syntax", ..]) => true,
        ([layer, ..], [other, ..]) => height(other) < height(layer),
        _ => true,
    }
}

fn faults(own: &[&str], line: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for path in paths(own, line).iter().filter(|path| !may_use(own, path)) {
        faults.push(format!("may not use {}", path.join("::")));
    }
    for text in ONLY_IN_UI.iter().filter(|text| own[0] != "ui" && line.contains(**text)) {
        faults.push(format!("only `ui` may have {text}"));
    }
    faults
}

#[test]
fn no_path_runs_upward() {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/cli");
    let mut found = Vec::new();
    for file in LAYERS.concat().iter().flat_map(|layer| sources(&top.join(layer))) {
        let module = file.strip_prefix(&top).unwrap().with_extension("");
        let own = Vec::from_iter(
            module.iter().map(|part| part.to_str().unwrap()).filter(|&part| part != "mod"),
        );
        let text = fs::read_to_string(&file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        // A statement at a time, since an import may span lines.
        for statement in Vec::from_iter(code).join(" ").split_inclusive(';') {
            found.extend(
                faults(&own, statement).iter().map(|it| format!("{}: {it}", module.display())),
            );
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));

    let mut listed = Vec::from_iter(fs::read_dir(top).unwrap().map(|it| it.unwrap().file_name()));
    listed.retain(|name| height(name.to_str().unwrap()).is_none());
    listed.sort();
    assert_eq!(listed, ["assets", "main.rs"]);
}

#[test]
fn each_way_of_writing_a_path_is_read() {
    for (own, line) in [
        (&["os", "files"][..], "let _ = crate::model::note::Note::info(\"\");"),
        (&["model", "note"], "use super::super::engine::event;"),
        (&["engine", "judge"], "use crate::{os::files, ui::report};"),
        (&["tasks", "stress"], "use crate::tasks::{snapshot, test};"),
        (&["readers", "plain"], "use crate::rust::bundle::Bundle;"),
        (&["engine", "edit"], "std::env::current_dir();"),
    ] {
        assert_eq!(faults(own, line).len(), 1, "{line}");
    }
}
