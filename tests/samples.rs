//! The snapshot tests. The judge finds every problem and case and gives the verdicts; insta
//! holds what each run printed. `scripts/check.sh` makes the same checks, with better diffs.

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Stdio};

#[test]
fn every_case_passes_and_matches_its_snapshot() {
    let ojkit = option_env!("CARGO_BIN_EXE_ojkit").unwrap_or("ojkit");
    let mut command = Command::new(ojkit);
    command.args(["snapshot", "--json"]).stderr(Stdio::inherit());
    let run = command.output().expect("ojkit must be on PATH");
    let findings: Value = serde_json::from_slice(&run.stdout).expect("ojkit could not judge");
    let cases = findings["cases"].as_array().unwrap();

    // A case that the judge rejects has no record, so there is nothing to accept.
    let mut rejected = String::new();
    for case in cases.iter().filter(|case| case["record"].is_null()) {
        let [problem, name, verdict, message] =
            ["problem", "name", "verdict", "message"].map(|key| case[key].as_str().unwrap());
        rejected += &format!("\n{problem}/{name}: {verdict} {message}");
    }
    assert!(rejected.is_empty(), "{rejected}");

    for case in cases {
        let text = |key: &str| case[key].as_str().unwrap();
        if case["state"] == "missing" && case["passed"] == true {
            continue;
        }
        let path = Path::new(text("snapshot"));
        let record = text("record");
        let mut settings = insta::Settings::clone_current();
        settings.set_snapshot_path(path.parent().unwrap());
        settings.set_prepend_module_to_snapshot(false);
        let name = path.file_stem().unwrap().to_str().unwrap();
        settings.bind(|| insta::assert_snapshot!(name, record));
    }
    if findings["strict"] == true {
        assert_eq!(findings["orphans"], Value::Array(Vec::new()));
    }
}
