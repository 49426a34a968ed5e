//! What was released keeps working: see `tests/fixtures/format-1`.

use crate::support::*;
use serde_json::Value;
use std::path::Path;

const FIXTURES: &str = "tests/fixtures/format-1";

fn released(path: &str) -> String {
    repository_file(&format!("{FIXTURES}/{path}"))
}

pub fn released_workspace() -> Sandbox {
    let sandbox = Sandbox::building_apart();
    let stored = Path::new(REPOSITORY).join(FIXTURES).join("workspace");
    for entry in walkdir::WalkDir::new(&stored) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(&stored).unwrap().to_str().unwrap();
            sandbox.write(name.trim_end_matches(".fixture"), std::fs::read(&path).unwrap());
        }
    }
    sandbox.shell("chmod +x scripts/check.sh").succeeds();
    sandbox.with_earlier_library()
}

pub fn assert_works_as_released(sandbox: &Sandbox) {
    sandbox.shell("CI=true scripts/check.sh").succeeds().says("7 cases: 7 ok");
    sandbox.shell("cargo test --quiet --test samples").succeeds().says("1 passed");
    assert_has_keys(&released("test.json"), &sandbox.run("test echo --json").succeeds());
    assert_has_keys(&released("snapshot.json"), &sandbox.run("snapshot echo --json").succeeds());
    sandbox.run("judges club").succeeds().says("its help page");
    sandbox.run("bundle checked").succeeds().says("for club");
    sandbox.run("bundle every_item").succeeds();
    sandbox.run("stress echo --count 50").succeeds().says("No failure");
    assert_generator_protocol(sandbox);

    sandbox.edit("src/bin/echo.rs", "out.int(n)", "out.int(n.min(2))");
    // An input of the untouched scaffold is not saved.
    sandbox.edit("src/stress/echo/generator.rs", "let n =", "let n: usize =");
    sandbox.run("stress echo --seed 1").exits(1).says("WA");
    assert_eq!(sandbox.read("samples/echo/stress-1.in"), "3\n1 1 1\n");
    sandbox.edit("src/bin/echo.rs", "out.int(n.min(2))", "out.int(n)");
    sandbox.edit("src/stress/echo/generator.rs", "let n: usize =", "let n =");
    sandbox.shell("rm samples/echo/stress-1.*").succeeds();
}

fn assert_generator_protocol(sandbox: &Sandbox) {
    let generate = |variable: &str| {
        let line = format!("{variable} cargo run --quiet --example echo-generator -- 3");
        sandbox.shell(&line).succeeds().stdout
    };
    assert_eq!(generate("OJKIT_RECORD=record.txt"), released("protocol/seed-3.txt"));
    assert_eq!(sandbox.read("record.txt"), released("protocol/record.txt"));
    sandbox.write("choices.txt", released("protocol/choices.txt"));
    assert_eq!(generate("OJKIT_REPLAY=choices.txt"), released("protocol/replayed.txt"));
    generate("OJKIT_BATCH='3 batch.txt'");
    assert_eq!(sandbox.read("batch.txt"), released("protocol/seed-3.txt"));
}

#[track_caller]
fn assert_has_keys(released: &str, run: &Run) {
    assert_same_shape(&serde_json::from_str(released).unwrap(), &run.json(), "the report");
}

fn assert_same_shape(released: &Value, now: &Value, place: &str) {
    assert_eq!(std::mem::discriminant(released), std::mem::discriminant(now), "{place}");
    if let Value::Object(fields) = released {
        for (key, value) in fields {
            let found = now.get(key).unwrap_or_else(|| panic!("{place} lost `{key}`"));
            assert_same_shape(value, found, key);
        }
    }
    if let Some(first) = released.get(0) {
        assert_same_shape(first, &now[0], place);
    }
}

#[test]
fn a_released_workspace_works_as_it_is() {
    assert_works_as_released(&released_workspace());
}

/// The commands, flags and values that a help text lists, as in `-t, --time-limit <>`.
fn listed_in(help: &str) -> Vec<String> {
    let mut listed = Vec::new();
    let mut in_commands = false;
    for line in help.lines() {
        if !line.starts_with(' ') {
            in_commands = line == "Commands:";
        }
        let first = line.trim().split("  ").next().unwrap();
        if let Some(value) = first.strip_prefix("- ") {
            listed.push(value.split(':').next().unwrap().to_string());
        } else if first.starts_with('-') {
            let (flags, takes_value) = match first.split_once(" <") {
                Some((flags, _)) => (flags, " <>"),
                None => (first, ""),
            };
            listed.extend(flags.split(", ").map(|flag| format!("{flag}{takes_value}")));
        } else if in_commands && line.starts_with(' ') {
            listed.push(first.to_string());
        }
    }
    listed
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    let sandbox = Sandbox::new();
    let pages = Path::new(REPOSITORY).join(FIXTURES).join("help").read_dir().unwrap();
    let mut checked = 0;
    for page in pages.map(|page| page.unwrap().path()) {
        let command = page.file_stem().unwrap().to_str().unwrap().replace("ojkit", "");
        let now = listed_in(&sandbox.run(&format!("{command} --help")).succeeds().stdout);
        for item in listed_in(&std::fs::read_to_string(&page).unwrap()) {
            assert!(now.contains(&item), "`ojkit {command}` lost `{item}`");
            checked += 1;
        }
    }
    assert!(checked > 100, "only {checked} items were found");
}
