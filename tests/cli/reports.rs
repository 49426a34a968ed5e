//! What reaches terminals, JSON readers and XML readers.

use crate::support::*;

fn assert_no_controls(text: &str) {
    let is_unsafe = |c: char| c.is_control() && c != '\n' || c == '\u{ffff}';
    assert!(!text.contains(is_unsafe), "{text:?}");
}

#[test]
fn a_solutions_bytes_and_a_files_name_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/<\"&\x1b[1m.in", "1 2").write("cases/<\"&\x1b[1m.out", "3");
    let run = sandbox.judge(&actor("escapes"), "--junit report.xml").exits(1).says("\\x1b[2J");
    assert_no_controls(&(run.stdout + &run.stderr));

    let xml = sandbox.read("report.xml");
    assert_no_controls(&xml);
    assert!(xml.contains("name=\"&lt;&quot;&amp;") && xml.contains("failures=\"1\""), "{xml}");
    assert!(!xml.contains("]]>") && !xml.contains("<&"), "{xml}");

    assert_eq!(sandbox.judge(&actor("escapes"), "--json").each("name"), ["<\"&\x1b[1m"]);
}

#[test]
fn json_has_the_promised_keys() {
    let run = Sandbox::with_a_sum().judge(&actor("right"), "--json");
    assert!(run.json()["problems"][0]["name"].is_string());
    for key in ["cpu_ms", "wall_ms", "memory_kib"] {
        assert!(run.each(key)[0].is_number(), "{key}");
    }
}

#[test]
fn colour_can_be_forced_and_turned_off() {
    let sandbox = Sandbox::with_a_sum();
    let mut command = sandbox.command("test --samples cases --command cat");
    Run::of(command.env("CLICOLOR_FORCE", "1")).says("\x1b[");
    Run::of(command.env("NO_COLOR", "1")).never_says("\x1b");
}

#[test]
fn a_flood_on_stderr_is_cut() {
    let run = Sandbox::new()
        .write("cases/1.in", "1")
        .write("cases/1.out", "2")
        .judge(&actor("chatters"), "");
    assert!(run.says("xxx").stdout.len() < 4096);
}

#[test]
fn completions_know_the_flags() {
    Sandbox::new().run("completions bash").succeeds().says("--time-limit");
}
