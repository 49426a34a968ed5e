//! From a key to the judge's verdict, and what the next start remembers of it.

use super::{Screen, live, with_scripts};
use crate::send::browser::{self, ON_CODEFORCES, submission};

#[test]
fn a_verdict_comes_while_another_problem_is_judged_and_outlives_the_screen() {
    let api =
        browser::codeforces(vec![submission(7, "B", "TESTING", 6), submission(7, "B", "OK", 9)]);
    let sandbox = with_scripts(&browser::settings(&api, "submitter"));
    sandbox.write("samples/yes/problem.toml", format!("url = '{ON_CODEFORCES}'"));
    sandbox.write("samples/slow/1.in", "").write("samples/slow/problem.toml", "time_limit = 60");
    let start = || {
        let mut command = live(&sandbox);
        command.env("BROWSER", browser::noting_browser(&sandbox));
        Screen::start(command)
    };
    let screen = start();
    let solution = "fn main() { print!(\"YES\") }\n";
    sandbox.write("yes.rs", solution);
    screen.shows("yes AC").at_rest();
    screen.press("s").shows("Send yes through submitter to").press("y");
    screen.shows("sending");
    sandbox.write("slow.sh", "exec sleep 50");
    let (_, port, token) = browser::handoff(&sandbox);
    let job = browser::as_submitter(port, &token).unwrap();
    assert_eq!([&job["source"], &job["language"]], [solution, "rust (2024)"]);
    screen.shows("no bounds sent").shows("no bounds testing 7").shows("no bounds pretests passed");
    screen.shows("> slow ...").press("q");
    screen.exits(0);

    let screen = start();
    screen.shows("yes AC 1/1").shows("no bounds pretests passed").press("q");
    screen.exits(0);
    for changed in ["shared.h", "yes.rs"] {
        sandbox.write(changed, "// changed");
        start().shows("yes no bounds earlier: pretests passed");
        let _ = std::fs::remove_file(sandbox.path("shared.h"));
    }
}

#[test]
fn a_file_that_no_extension_takes_is_copied() {
    let sandbox = with_scripts(
        "[send]\nextension = 'submitter'\nwait = 1\n[send.languages.submitter]\nsh = 'bash'",
    );
    sandbox.write("samples/yes/problem.toml", format!("url = '{ON_CODEFORCES}'"));
    sandbox.write("yes.sh", "echo YES");
    let screen = Screen::start(live(&sandbox));
    screen.press("s").shows("as it is; passed 1 sample").shows("Send yes").press("y");
    screen.shows("did not ask within 1 s").shows("no bounds copied");
}

#[test]
fn an_earlier_files_verdict_does_not_pass_for_that_of_refused_code() {
    let sandbox = with_scripts("[send.commands]\ndefault = 'sh judge.txt'");
    sandbox.write("judge.txt", "for _ in $(seq 1200); do [ -e go ] && exit; sleep 0.1; done");
    sandbox.write("yes.sh", "echo YES");
    let screen = Screen::start(live(&sandbox));
    screen.press("s").shows("Send yes").press("y").shows("sending");
    sandbox.write("yes.sh", "echo NO");
    screen.shows("yes WA").press("s").shows("! hands it in");
    sandbox.write("go", "");
    let text = screen.shows("on the judge: Your command").text();
    assert!(text.contains("earlier: Your command"), "{text}");
}
