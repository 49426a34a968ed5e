//! What an import does with the description that it reads from a statement.

use crate::support::*;

const STATEMENT: &str = "## Constraints\n- $1 \\le N \\le 10^5$\n- $1 \\le A_i \\le 10^9$\n\n\
    ## Input\n```\n$N$\n$A_1$ $\\dots$ $A_N$\n```\n## Output\nThe sum.\n\n\
    ```input1\n2\n3 4\n```\n```output1\n7\n```\n";

#[test]
fn a_description_is_written_once_and_never_replaced() {
    let sandbox = Sandbox::new().init();
    sandbox.write("sum.md", STATEMENT).run("import sum.md").succeeds();
    assert_eq!(sandbox.run("describe sum --json").json()["complete"], true);
    assert!(sandbox.read("src/bin/sum.rs").contains("a: [i64; n]"));
    sandbox.edit("samples/sum/format.txt", "10^9", "10^8");
    let before = sandbox.contents();
    sandbox.run("import sum.md").succeeds();
    assert!(sandbox.contents() == before);
}

#[test]
fn a_statement_that_is_not_read_is_still_imported() {
    let sandbox = Sandbox::new().init();
    sandbox.write("odd.md", STATEMENT.replace("3 4", "3 4 5")).run("import odd.md").succeeds();
    sandbox.write("settings/ojkit/settings.toml", "read_statements = false\n");
    sandbox.write("sum.md", STATEMENT).run("import sum.md").succeeds();
    for name in ["odd", "sum"] {
        assert!(sandbox.has(&format!("samples/{name}/sample-1.in")));
        assert!(!sandbox.has(&format!("samples/{name}/format.txt")));
    }
}

#[test]
fn a_page_is_read_in_the_encoding_that_it_declares() {
    let page = b"<html><meta charset=gbk><p>\xd1\xf9\xc0\xfd\xca\xe4\xc8\xeb</p><pre>1</pre>\
        <p>\xd1\xf9\xc0\xfd\xca\xe4\xb3\xf6</p><pre>2</pre>";
    let sandbox = Sandbox::new();
    sandbox.write("old.html", page).run("import old.html").succeeds();
    assert_eq!(sandbox.read("samples/old/sample-1.out"), "2\n");
}
