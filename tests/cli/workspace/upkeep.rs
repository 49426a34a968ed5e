//! `update`, `init --ci`, and keeping Cargo.toml whole.

use crate::support::*;

#[test]
fn update_keeps_a_copy_of_what_the_user_changed() {
    let sandbox = Sandbox::new().init();
    sandbox.write("src/ojkit/lib.rs", sandbox.read("src/ojkit/lib.rs").replace('\n', "\r\n"));
    sandbox.run("update").succeeds().says("up to date already");
    let script = sandbox.read("scripts/check.sh");
    sandbox.write("scripts/check.sh", "mine").write("scripts/check.sh.orig", "older");
    sandbox.write("src/ojkit/kit/own.rs", "// not from a release");
    // Two files of an earlier release. The checksum is that of an empty file.
    let listed = "cbf29ce484222325 src/ojkit/old/same.rs\ncbf29ce484222325 src/ojkit/edited.rs\n";
    sandbox.write("src/ojkit/.checksums", sandbox.read("src/ojkit/.checksums") + listed);
    sandbox.write("src/ojkit/old/same.rs", "").write("src/ojkit/edited.rs", "edited");
    sandbox.shell("rm src/ojkit/Cargo.toml").succeeds();

    sandbox.run("update").succeeds().says("a copy of yours is kept as scripts/check.sh.orig.2");
    let read = |names: [&str; 2]| names.map(|name| sandbox.read(name));
    assert_eq!(read(["scripts/check.sh.orig", "scripts/check.sh.orig.2"]), ["older", "mine"]);
    assert_eq!(read(["scripts/check.sh", "src/ojkit/edited.rs.orig"]), [&*script, "edited"]);
    assert!(!sandbox.has("src/ojkit/old") && !sandbox.has("src/ojkit/edited.rs"));
    assert!(sandbox.has("src/ojkit/kit/own.rs") && sandbox.has("src/ojkit/Cargo.toml"));
}

#[test]
fn update_leaves_a_projects_own_scripts_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[package]\nname = 'mine'\nedition = '2021'\n");
    sandbox.write("src/bin/a.rs", "").write("scripts/check.sh", "mine");
    sandbox.run("update").exits(2).says("nothing to update");
    sandbox.shell("ojkit new a --stress && ojkit update").succeeds().says("up to date already");
    assert!(sandbox.read("scripts/check.sh") == "mine" && !sandbox.has("tests"));
}

#[test]
fn problems_added_at_once_all_reach_the_manifest() {
    let sandbox = Sandbox::new().init();
    let at_once = "for n in 1 2 3 4 5 6 6; do ojkit new s$n --stress & done; wait";
    sandbox.shell(at_once).succeeds();
    assert_eq!(sandbox.read("Cargo.toml").matches("[[example]]").count(), 12);
}

#[test]
fn a_deleted_reference_can_be_added_again() {
    let sandbox = Sandbox::new().init();
    sandbox.run("new a_plus_b --stress").succeeds();
    let before = sandbox.contents();
    sandbox.shell("rm src/stress/a_plus_b/reference.rs; ojkit new a_plus_b --stress").succeeds();
    assert!(sandbox.contents() == before);
}

#[test]
#[ignore = "builds with cargo"]
fn a_deleted_reference_is_taken_out_of_the_manifest() {
    let sandbox = Sandbox::building().init();
    sandbox.shell("ojkit new a_plus_b --stress; rm src/stress/a_plus_b/reference.rs").succeeds();
    let before = sandbox.contents();
    sandbox.run("snapshot").succeeds();
    assert!(sandbox.contents() == before, "a check changed the workspace");
    sandbox.run("snapshot --accept").succeeds().says("`a_plus_b-reference` was taken out");
    let manifest = sandbox.read("Cargo.toml");
    assert!(manifest.contains("a_plus_b-generator") && !manifest.contains("reference"));
}

#[test]
fn the_workflow_is_written_once() {
    const WORKFLOW: &str = "w/.github/workflows/check.yml";
    let sandbox = Sandbox::new();
    sandbox.run("init w --ci").succeeds();
    assert!(sandbox.has("w/Cargo.toml") && sandbox.read(WORKFLOW).contains("ojkit snapshot"));
    sandbox.shell("rm -r w/.github; cd w/src; ojkit init --ci; ojkit init --ci").succeeds();
    sandbox.edit(WORKFLOW, "ubuntu-latest", "mine").run("init w --ci").exits(2).says("stays");
    assert!(sandbox.read(WORKFLOW).contains("mine"));
}
