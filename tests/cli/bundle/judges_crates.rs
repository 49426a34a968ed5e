//! The crates that a judge has, and its editions.

use super::crates::{depending_on, locked};
use super::solve;
use crate::support::*;

const ORDERS: &str = "use itertools::Itertools;
    fn main() { print!(\"{}\", (0..3).permutations(3).count()) }";

#[test]
#[ignore = "builds with cargo"]
fn a_missing_crate_is_named_in_the_judges_version() {
    let sandbox = Sandbox::building().init();
    solve(&sandbox, &format!("{ORDERS} fn sets() {{ ac_library::Dsu::new(1); }}"), "", "6");
    for judge in ["atcoder", "codeforces"] {
        sandbox.run(&format!("set p judge={judge}")).succeeds();
        sandbox.run("test p").exits(2).says("cargo add ac-library-rs@=0.2.0 itertools@=0.14.0");
    }
    solve(&sandbox, "use rand::Rng; use mine::Thing; fn main() {}", "", "");
    sandbox.run("set p judge=cses").succeeds();
    sandbox.run("test p").exits(2).says("`cargo add rand@=0.8.4`");
}

#[test]
#[ignore = "builds with cargo"]
fn another_version_is_warned_of_and_another_edition_is_chosen() {
    let sandbox = depending_on(&format!("itertools = '0.16'\n{}", locked("either")));
    solve(&sandbox, ORDERS, "", "6");
    sandbox.write("samples/p/problem.toml", "judge = 'atcoder'");
    sandbox.run("test p").succeeds().says("atcoder has itertools 0.14.0").says("@=0.14.0");
    sandbox.run("bundle p").exits(1).says("cargo add itertools@=0.14.0");
    let run = sandbox.run("bundle p --judge codeforces").succeeds();
    run.says("bytes for codeforces-2021").says("choose Rust 2021");
    sandbox.run("set a_plus_b judge=atcoder").succeeds();
    sandbox.run("test a_plus_b").succeeds().never_says("itertools");
}

#[test]
#[ignore = "builds with cargo"]
fn an_edit_to_a_library_rebuilds_only_what_is_judged() {
    let sandbox = Sandbox::building_apart().init();
    sandbox.write("src/lib.rs", "pub const N: u8 = 1;");
    solve(&sandbox, "fn main() { print!(\"{}\", solutions::N) }", "", "2");
    sandbox.run("test --no-rerun").exits(1);
    let other = sandbox.target_folder().join("release/a_plus_b");
    let built = || other.metadata().unwrap().modified().unwrap();
    let before = built();
    sandbox.write("src/lib.rs", "pub const N: u8 = 2;");
    sandbox.run("test p").succeeds();
    assert_eq!(built(), before);
}
