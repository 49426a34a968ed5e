//! From a wrong answer to its cause.

use super::screen::Screen;
use super::{live, with_scripts};
use crate::debugger::{PICKS, write_cases};
use crate::failing_test::{for_each_test, write_forty};
use crate::support::*;

#[test]
#[ignore = "builds with cargo"]
fn the_first_screen_shows_the_failing_test_and_one_key_saves_it() {
    let sandbox = Sandbox::building_checked().init();
    sandbox.run("new a b c d e f g h").succeeds();
    let description =
        "T where 1 <= T <= 99\nT times:\n  N where 1 <= N <= 9\n  A[N] where 1 <= A <= 999";
    sandbox.write("samples/a/format.txt", description).write("samples/b/format.txt", description);
    let screen = Screen::start(live(&sandbox));
    let one_line = ("println!(\"{sum}\")", (|value| format!("{}", value + 5)) as fn(u32) -> String);
    let several = (
        "if sum % 2 == 1 { println!(\"NO\") } else { println!(\"YES\\n{n}\\n{sum}\") }",
        (|value: u32| {
            if value.is_multiple_of(2) { "NO".into() } else { format!("YES\n2\n{}", value + 5) }
        }) as _,
    );
    for (name, (prints, answer_of)) in
        [("a", one_line), ("b", several), ("c", one_line), ("d", several)]
    {
        write_forty(&sandbox, name, answer_of);
        let sums = "input! { n: usize, a: [u32; n] } let sum = (a[0] + a[1]) % 1000; debug!(sum);";
        sandbox.write(&format!("src/bin/{name}.rs"), for_each_test(&format!("{sums} {prints}")));
        screen.shows(&format!("{name}/1, test 31 of 40")).shows("o saves this as a case");
        let first_screen = screen.text();
        let pane = first_screen.split_once("─\n").map_or(first_screen.split_once("scroll\n"), Some);
        assert!(pane.unwrap().1.starts_with(&format!("{name}/1, test 31")), "{first_screen}");
        screen.shows("input expected found").shows("999 5").shows("> 1004 > 4");
        screen.shows("stderr [line 7] sum = 4");

        screen.press("o").shows("WA isolated-1").shows("> 1004 > 4").shows("0/2");
        let saved =
            ["in", "out"].map(|end| sandbox.read(&format!("samples/{name}/isolated-1.{end}")));
        assert_eq!(saved, ["1\n2\n999 5\n".into(), answer_of(999) + "\n"]);
    }
}

#[test]
fn a_long_list_of_problems_gives_way_to_a_long_test() {
    let sandbox = with_scripts("");
    sandbox.run("new a b c d e f g h").succeeds();
    sandbox.write("samples/yes/format.txt", "until eof:\n  N\n  N times: x");
    sandbox.write("samples/yes/1.in", format!("0\n20\n{}", "7\n".repeat(20)));
    sandbox.write("samples/yes/1.out", "YES\nNO\n");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("yes.sh", "awk '$1 != 7 { print \"Yes\" }'; seq 100 >&2");
    screen
        .shows("test 2 of 2")
        .shows("> NO > Yes")
        .shows("98 99 100")
        .shows("o saves")
        .shows("f sets");
}

#[test]
fn a_real_mistake_is_marked_and_the_setting_is_still_offered() {
    let sandbox = with_scripts("");
    sandbox.write("samples/yes/1.out", "YES\n1\n5\n");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("yes.sh", "echo Yes; echo 1; echo 6");
    screen.shows("line 3, token 1: expected `5`").shows("f sets ignore_case=true");
    screen.press("f").shows("set ignore_case").shows("line 3, token 1: expected `5`");
}

#[test]
fn debugging_starts_with_the_failed_case_alone_and_leaves_the_verdict() {
    let sandbox = with_scripts("");
    sandbox.write("samples/yes/2.in", "2\n").write("samples/yes/2.out", "NO\n");
    let screen = Screen::start(live(&sandbox));
    screen.resize(80, 40);
    sandbox.write("yes.sh", "read n; echo saw $n >&2; echo YES");
    screen.shows("yes WA 1/2");
    screen.press("d").shows("1 case: 1 WA").shows("saw 2");
    screen.press("d").shows("2 cases").shows("saw 1").shows("saw 2");
    screen.press("d").shows("1 case: 1 AC").shows("saw 1").shows("yes WA 1/2");
    screen.press("g").shows("a debugger opens on Rust, C and C++").shows("saw 1");
}

#[test]
#[ignore = "builds with cargo"]
fn the_screen_comes_back_after_the_debugger() {
    if !has_programs(&["gdb"]) {
        return;
    }
    let sandbox = Sandbox::building_checked().init();
    write_cases(&sandbox, "samples/a_plus_b");
    let screen = Screen::start(live(&sandbox));
    sandbox.write("src/bin/a_plus_b.rs", PICKS);
    screen.shows("a_plus_b RE").press("g").shows("a_plus_b.rs:6").shows("(gdb)");
    screen.press("\x03").shows("Quit").press("print wanted\n").shows("$1 = 7");
    screen.press("quit\n").shows("q quit").shows("a_plus_b RE").shows("out of bounds").press("q");
    screen.exits(0);
}
