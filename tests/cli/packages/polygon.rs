use super::{package, wrong_on};
use crate::support::*;

const SETTINGS: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<problem short-name="echo">
  <names><name language="russian" value="Эхо"/><name language="english" value="Echo"/></names>
  <judging input-file="" output-file="">
    <testset name="pretests"><test-count>0</test-count></testset>
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>268435456</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%03d</input-path-pattern>
      <answer-path-pattern>tests/%03d.a</answer-path-pattern>
      <tests>
        <test group="0" points="0" sample="true"/>
        <test group="1" points="10"/><test group="1" points="30"/>
        <test group="2" points="0"/>
      </tests>
      <groups>
        <group name="1" points-policy="each-test"/>
        <group name="2" points="60" points-policy="complete-group">
          <dependencies><dependency group="1"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <assets>
    <checker><source path="files/check.sh"/><testset><test-count>9</test-count></testset></checker>
    <solutions>
      <solution tag="main"><source path="solutions/a.sh"/></solution>
      <solution tag="time-limit-exceeded-or-accepted"><source path="solutions/a.sh"/></solution>
      <solution tag="wrong-answer"><source path="solutions/b.sh"/></solution>
      <solution tag="do-not-run"><source path="solutions/b.sh"/></solution>
    </solutions>
  </assets>
</problem>"#;

fn full_package(settings: &str) -> Sandbox {
    let sandbox = package(&[
        ("problem.xml", settings),
        ("files/check.sh", "[ \"answer $(cat $2)\" = \"$(cat $3)\" ]"),
        ("files/testlib.h", "// A header for the checker."),
        ("solutions/a.sh", "cat"),
        ("solutions/b.sh", "echo 1"),
    ]);
    for number in 1..=4 {
        sandbox.write(&format!("pack/tests/00{number}"), format!("{number}\r\n"));
        sandbox.write(&format!("pack/tests/00{number}.a"), format!("answer {number}\r\n"));
    }
    sandbox
}

#[test]
fn a_full_package_brings_its_checker_groups_and_solutions() {
    let sandbox = full_package(SETTINGS);
    sandbox.import_pack().succeeds().says("4 new cases").says("`pretests`").says("`do-not-run`");
    assert!(sandbox.read("samples/p/problem.toml").contains("title = \"Echo\""));
    assert!(sandbox.has("samples/p/checker/testlib.h"));
    sandbox.run("test p -c cat").succeeds().says("(1.5 s, 256 MiB)").says("100 / 100");
    assert_eq!([1, 2, 4].map(|number| sandbox.total(&wrong_on(number))), [100.0, 30.0, 40.0]);
    sandbox.run("test p --submissions").succeeds().says("3 as expected");
}

#[test]
fn an_interactor_writes_what_the_checker_judges() {
    let interactor = r#"<assets><interactor><source path="files/talk.sh"/></interactor>"#;
    let sandbox = full_package(&replace_once(SETTINGS, "<assets>", interactor));
    sandbox.write("pack/files/talk.sh", "cat $1; read reply; echo $reply >$2");
    sandbox.run("import pack/problem.xml --name p").succeeds();
    assert_eq!(sandbox.solve(&wrong_on(3)).each("verdict"), ["AC", "AC", "WA", "AC"]);
}

#[test]
fn a_package_that_is_not_whole_is_refused() {
    for (old, new, words) in [
        ("<test-count>4", "<test-count>5", "tests/005 is missing; download the full package"),
        ("%03d.a", "%03d.ans", "tests/001.ans is missing"),
        ("1500", "soon", "line 7, <time-limit>: expected a number, found `soon`"),
        ("files/check.sh", "../check.sh", "its source ../check.sh is missing"),
        ("<dependency group=\"1\"", "<dependency group=\"9\"", "needs `9`, which is no group"),
        ("</problem>", "", "problem.xml"),
    ] {
        let sandbox = full_package(&replace_once(SETTINGS, old, new));
        sandbox.import_pack().exits(2).says(words);
        assert!(!sandbox.has("samples/p"));
    }
}

#[test]
fn solutions_are_built_as_polygon_would() {
    if !has_programs(&["cc"]) {
        return;
    }
    let more = r#"<solutions><solution tag="accepted"><source path="o[ld].py" type="python.2"/></solution>
        <solution tag="accepted"><source path="guarded.c"/></solution>"#;
    let sandbox = full_package(&replace_once(SETTINGS, "<solutions>", more));
    let guarded =
        "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputchar(getchar());\n#endif\n}";
    sandbox.write("pack/o[ld].py", "print raw_input()").write("pack/guarded.c", guarded);
    sandbox.import_pack().succeeds();
    sandbox.run("test p --submissions").exits(2).says("4 as expected").says("it needs Python 2");
}
