//! Solutions in other languages than Rust.

use super::{SECRET, SETTINGS, at_home, kattisrc, mocks, use_server};
use crate::support::*;

fn folder() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("samples/sum/1.in", "1 2\n").write("samples/sum/1.out", "3\n");
    sandbox
}

#[test]
fn a_file_is_proved_alone_and_sent_as_it_is() {
    if !has_programs(&["c++", "python3"]) {
        return;
    }
    let (sandbox, server) = (folder(), mocks::contest_server(true));
    use_server(&sandbox, &server);
    let source = "#include <cstdio>\n#include \"three.h\"\nint main() { printf(\"%d\", THREE); }\n";
    sandbox.write("sum.cpp", source).write("settings/ojkit/own/three.h", "#define THREE 3\n");
    sandbox.write(SETTINGS, format!("include = ['own']\n{}", sandbox.read(SETTINGS)));
    sandbox.run("test sum").succeeds();
    at_home(&sandbox, "ojkit submit sum --send --yes").exits(2).says("alone").says("three.h");
    sandbox.edit("sum.cpp", "#include \"three.h\"", "#define THREE 3");
    at_home(&sandbox, "ojkit submit sum --send --yes").succeeds().says("as it is; passed 1 sample");
    let sent = server.requests("POST");
    assert_eq!(sent.len(), 1);
    assert_eq!(sent[0].part("code[]").unwrap(), sandbox.read("sum.cpp"));
    assert_eq!(sent[0].part("language").unwrap(), "cpp");
    sandbox.run("submit sum --language c").exits(2).says("as it is");

    sandbox
        .write("other.py", "from own import three\nprint(three)\n")
        .write("own.py", "three = 3\n");
    sandbox.run("test sum --solution other.py").succeeds();
    sandbox.run("submit sum --solution other.py").exits(1).says("gets RE");
    at_home(&sandbox, "ojkit submit sum --solution own.py --send").exits(2).says("ends in .py");
}

#[test]
fn java_goes_under_the_name_of_its_class() {
    if !has_programs(&["javac"]) {
        return;
    }
    let (sandbox, kattis) = (folder(), mocks::kattis());
    let source =
        "public class Adder { public static void main(String[] a) { System.out.print(3); } }";
    sandbox.write("sum.java", source).write(".kattisrc", kattisrc(&kattis.url, SECRET));
    at_home(&sandbox, "ojkit submit sum --send --yes").succeeds();
    let sent = &kattis.requests("POST /submit")[0];
    assert_eq!(sent.part("mainclass").unwrap(), "Adder");
    assert!(sent.text().contains("filename=\"Adder.java\""));
    sandbox.run("submit sum --judge atcoder").exits(1).says("`Main`").says("rename `Adder`");
}
