//! What was released keeps working: see `tests/fixtures`.

use crate::support::*;
use serde_json::Value;
use std::path::Path;

const FIXTURES: &str = "tests/fixtures";

fn released(path: &str) -> String {
    repository_file(&format!("{FIXTURES}/{path}"))
}

fn workspace_of(release: &str) -> Sandbox {
    let sandbox = Sandbox::building_apart();
    let stored = std::fs::File::open(format!("{REPOSITORY}/{FIXTURES}/{release}.zip")).unwrap();
    zip::ZipArchive::new(stored).unwrap().extract(sandbox.path("")).unwrap();
    sandbox
}

#[test]
#[ignore = "builds with cargo"]
fn the_last_releases_workspace_works_as_it_is() {
    let sandbox = workspace_of("0f6dc70");
    sandbox.run("test plain").succeeds().says("1 AC").says("run `ojkit update`");
    sandbox.run("stress echo --count 50").succeeds().says("No failure");
    sandbox.run("bundle plain").succeeds();
    sandbox.run("update").succeeds().never_says("may have changed");
    sandbox.run("list").succeeds().never_says("ojkit update");
}

#[test]
#[ignore = "builds with cargo"]
fn the_first_releases_workspace_opens_whole_after_an_update() {
    let sandbox = workspace_of("b7d0a83");
    let own = ["Cargo.toml", "src/template.rs"].map(|name| sandbox.read(name));
    sandbox.run("list").succeeds().says("run `ojkit update`");
    sandbox.shell("cd src/bin && ojkit update").succeeds();
    assert_eq!(["Cargo.toml", "src/template.rs"].map(|name| sandbox.read(name)), own);

    sandbox.shell("CI=true scripts/check.sh").succeeds().says("7 cases: 7 ok");
    assert_has_keys(&released("test.json"), &sandbox.run("test echo --json").succeeds());
    assert_has_keys(&released("snapshot.json"), &sandbox.run("snapshot echo --json").succeeds());
    sandbox.run("bundle checked").succeeds().says("for club");
    sandbox.run("bundle every_item").succeeds();
    assert_generator_protocol(&sandbox);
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
