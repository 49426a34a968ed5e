use super::package;
use crate::support::*;

#[test]
fn a_generated_folder_keeps_its_limit_and_its_checker() {
    if !has_programs(&["c++"]) {
        return;
    }
    let info = "title = 'Any'\ntimelimit = 5.0
        [[solutions]]\nname = 'crash.sh'\nexpect = 'RE'
        [[solutions]]\nname = 'slow.sh'\nallow_tle = true";
    let checker = "#include \"testlib.h\"\n#include \"params.h\"\nint main() { return A - B; }";
    let sandbox = package(&[
        ("common/testlib.h", "#define A 1\n"),
        ("math/other/info.toml", info),
        ("math/any/info.toml", info),
        ("math/any/params.h", "#define B 1\n"),
        ("math/any/checker.cpp", checker),
        ("math/any/gen/example_00.in", "1\n"),
        ("math/any/sol/crash.sh", "exit 1"),
        ("math/any/sol/slow.sh", "cat"),
    ]);
    sandbox.run("import pack/math/any").exits(2).says("generate.py -p any");
    sandbox.write("pack/math/any/in/example_00.in", "1\n");
    sandbox.write("pack/math/any/out/example_00.out", "2\n");
    sandbox.run("import pack/math/any --name p").succeeds().says("1 new case");
    assert!(sandbox.read("samples/p/problem.toml").contains("judge = \"library-checker\""));
    sandbox.run("test p -c cat").succeeds().says("(5 s,");
    sandbox.run("test p --submissions").succeeds().says("2 as expected");
    sandbox.run("import pack --name p").succeeds().never_says("other");
}
