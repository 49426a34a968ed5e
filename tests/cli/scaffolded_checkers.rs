//! `ojkit new --checker` and `--interactor`.

use crate::support::*;

fn solution(body: &str) -> String {
    format!(
        "use ojkit::prelude::{{input, print, println}};\nfn main() {{ ojkit::main(|| {{ {body} }}); }}\n"
    )
}

#[test]
#[ignore = "builds with cargo"]
fn a_failed_check_is_a_wrong_answer_with_its_message() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new a_plus_b --checker").succeeds().says("samples/a_plus_b/checker.rs");
    sandbox.run("new a_plus_b --checker").exits(2).says("has its [checker] already");
    let test = |command: &str| sandbox.run(&format!("test a_plus_b -c '{command}'"));
    test("echo 3").succeeds().says("1 AC").never_says("warning");
    test("echo 4").exits(1).says("WA").says("expected 3, found 4 (checker.rs:");
    test("echo 3 3").exits(1).says("more output than expected");
    test("true").exits(1).says("found the end of the input");

    sandbox.write(
        "rules/Cargo.toml",
        "[package]\nname = 'rules'\nversion = '0.1.0'\nedition = '2021'",
    );
    sandbox.write("rules/src/lib.rs", "pub const TERMS: usize = 3;");
    sandbox.edit("Cargo.toml", "[dependencies]", "[dependencies]\nrules.path = 'rules'");
    sandbox.edit(
        "samples/a_plus_b/checker.rs",
        "    while",
        "_input.vec::<u8>(rules::TERMS); while",
    );
    test("echo 3").exits(2).says("JE").says("reading the case");
}

#[test]
#[ignore = "builds with cargo"]
fn the_scaffolded_interactor_plays_its_game() {
    let sandbox = Sandbox::building().init();
    sandbox.run("new guess --interactor").succeeds();
    let search = "input! { n: i64 } let (mut low, mut high) = (1, n + 1);
        while high - low > 1 { let mid = (low + high) / 2; println!(\"? {mid}\");
            input! { reply: String } if reply == \"<\" { high = mid } else { low = mid } }
        println!(\"! {low}\");";
    sandbox.write("src/bin/guess.rs", solution(search));
    sandbox.run("test guess --show").succeeds().says("> ! 37").never_says("warning");
    sandbox.run("test guess -c 'echo ! 5'").exits(1).says("the number is 37, not 5");
    sandbox.run("test guess -c 'echo ! x'").exits(1).says("WA").says("found `x`");
}
