//! A judge whose rules ask for the address of model-written code.

use super::{proved, solve};
use crate::support::*;

const ADDRESS: &str = "https://example.org/me/rounds";

/// Like AtCoder, with no crates to download.
pub fn strict_judge() -> Sandbox {
    let sandbox = Sandbox::building().init();
    sandbox.write("judges.toml", "[generic]\nextends = 'generic'\nneeds_addresses = true");
    sandbox
}

#[test]
#[ignore = "builds with cargo"]
fn our_library_is_handed_in_with_its_address_or_after_a_yes() {
    let sandbox = strict_judge();
    sandbox.write("settings/ojkit/settings.toml", "# Mine.\nrerun = true\n[send]\nwait = 9\n");
    let file = sandbox.target_folder().join("ojkit/submit/a_plus_b.rs");
    for refusal in ["", "n\n", "my repository\n"] {
        sandbox.pipe(refusal, "submit a_plus_b").exits(2).says("model-written").never_says("File:");
    }
    sandbox.pipe("y\n", "submit a_plus_b").succeeds().says("ojkit template proconio");
    assert!(!std::fs::read_to_string(&file).unwrap().contains("http"));

    sandbox.pipe(ADDRESS, "submit a_plus_b").succeeds();
    assert!(std::fs::read_to_string(&file).unwrap().contains(ADDRESS));
    assert!(sandbox.read("settings/ojkit/settings.toml").starts_with("# Mine."));
    sandbox.run("submit a_plus_b").succeeds().never_says("model-written");
    assert!(proved(&sandbox, "a_plus_b --minify").contains(ADDRESS));
}

#[test]
#[ignore = "builds with cargo"]
fn the_workspaces_repository_serves_and_its_own_code_is_not_folded_unasked() {
    let sandbox = strict_judge();
    sandbox.edit("Cargo.toml", "publish", &format!("repository = '{ADDRESS}'\npublish"));
    sandbox.write("settings/ojkit/settings.toml", "minify_libs = true");
    sandbox.write("src/lib.rs", "pub fn two() -> u8 { 1 + 1 }");
    solve(&sandbox, "fn main() { ojkit::prelude::print_line(solutions::two()) }", "", "2");
    let bundle = proved(&sandbox, "p");
    assert_eq!(bundle.matches(ADDRESS).count(), 2);
    assert!(bundle.contains("{ 1 + 1 }") && bundle.contains("pub mod ojkit{"));
    assert!(proved(&sandbox, "p --minify-libs").contains("{1+1}"));
}

#[test]
#[ignore = "builds with cargo"]
fn the_plain_template_needs_no_address() {
    let sandbox = strict_judge();
    sandbox.write("src/template.rs", "// Mine.");
    sandbox.run("template proconio").succeeds().says("src/template.rs.orig");
    assert_eq!(sandbox.read("src/template.rs.orig"), "// Mine.");
    sandbox.run("new plain").succeeds();
    sandbox.pipe("7\n---\n7\n", "add-case plain").succeeds();
    sandbox.run("test plain").succeeds().never_says("warning");
    sandbox.run("submit plain").succeeds().never_says("model-written");
}
