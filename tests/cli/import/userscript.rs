//! The userscript in a real browser, on stand-in pages, under a stand-in for its manager.

use super::companion;
use super::listen::{FROM_EXTENSION, Listener};
use crate::server::{Response, Server, reply};
use crate::support::*;
use serde_json::json;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

/// As a manager does, it sends the script's requests from an extension's own context.
const WORKER: &str = "chrome.runtime.onMessage.addListener(({url, method, headers, data}, _, done) => {
    fetch(url, {method, headers, body: data})
        .then(async (it) => done({status: it.status, responseText: await it.text()}), () => done(null));
    return true;
});";
const MANAGER: &str = "const GM = {xmlHttpRequest: ({onload, onerror, ...request}) =>
    chrome.runtime.sendMessage(request, (reply) => reply ? onload(reply) : onerror())};";
/// Clicks, and tells the site what the button says in the end.
const USER: &str = "const button = document.body.lastElementChild;
button.click();
const timer = setInterval(() => {
    if (button.disabled) return;
    clearInterval(timer);
    fetch('/said', {method: 'POST', body: button.textContent});
}, 50);";

fn atcoder(letter: char) -> String {
    format!(
        "<div><span class=h2>{letter} - Mean</span><p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p>
        <h3>Problem Statement</h3><p>Find the mean of <var>A</var>.</p>
        <h3>Constraints</h3><ul><li><var>1 \\leq N \\leq 2 \\times 10^5</var></li>
        <li><var>0 \\leq A_i \\leq 10^9</var></li></ul>
        <h3>Input</h3><pre><var>N</var>\r\n<var>A_1</var> <var>\\ldots</var> <var>A_N</var>\r\n</pre>
        <h3>Output</h3><p>An absolute error of <var>10^{{-6}}</var> is allowed.</p>
        <h3>Sample Input 1</h3><pre>2\r\n1 4\r\n</pre><h3>Sample Output 1</h3><pre>2.5\r\n</pre></div>"
    )
}

fn codeforces(letter: char) -> String {
    format!(
        "<div class=title>{letter}. Twice</div><div><div>time limit per test</div>1 second</div>
        <div><p>Double a number.</p></div><div><div>Input</div>
        <p>The only line contains an integer $$$x$$$ ($$$1 \\le x \\le 10^{{18}}$$$).</p></div>
        <div><div>Output</div><p>Print it.</p></div><div>Example</div>
        <div>Input</div><pre>4</pre><div>Output</div><pre>8</pre>"
    )
}

fn cses(title: &str) -> String {
    format!(
        "<title>CSES - {title}</title><ul><li><b>Time limit:</b> 1.00 s</li></ul><p>Echo it.</p>
        <h1>Input</h1><p>The only input line has an integer <span class='math'>n</span>.</p>
        <h1>Output</h1><p>Print it.</p>
        <h1>Constraints</h1><ul><li><span class='math'>1 \\le n \\le 10^6</span></li></ul>
        <h1>Example</h1><p>Input:</p><pre>4\n</pre><p>Output:</p><pre>4\n</pre>"
    )
}

fn page(path: &str) -> Option<String> {
    let links = |folder: &str, ends: [&str; 2]| {
        String::from_iter(ends.map(|end| format!("<a href='{folder}/{end}'>it</a>").repeat(2)))
    };
    Some(match path {
        "/contests/abc1/tasks" => links(path, ["abc1_a", "arc9_a"]),
        "/contests/abc1/tasks_print" => atcoder('A') + &atcoder('B'),
        "/contests/abc1/tasks/abc1_a" => format!("<title>A - Mean</title>{}", atcoder('A')),
        "/contest/7/problems" => {
            format!("<title>Problems - Codeforces</title>{}{}", codeforces('A'), codeforces('B'))
        }
        "/9/list" => links("/9/task", ["A", "B"]),
        "/9/task/A" => cses("First"),
        "/9/task/B" => cses("Second"),
        _ => return None,
    })
}

struct Browser(Child);

impl Drop for Browser {
    fn drop(&mut self) {
        signal("-KILL", &format!("-{}", self.0.id()));
        let _ = self.0.wait();
    }
}

/// Opens `address` with the script installed, clicks, and returns the paths that it fetched.
fn click(sandbox: &Sandbox, listener: &Listener, host: &str, path: &str) -> Vec<String> {
    // The page also tries to bring a problem by itself.
    let intruder = format!(
        "<html><body><script>for (const type of ['application/json', 'text/plain'])
        fetch('http://{}/', {{method: 'POST', headers: {{'Content-Type': type}}, body: JSON.stringify({})}})</script>",
        listener.address,
        companion("Intruder", "https://example.org/1", 1)
    );
    let opened = format!("{path}?opened");
    let line = format!("GET {opened}");
    let site =
        Server::start(move |request, _| match page(request.line.trim_start_matches("GET ")) {
            _ if request.line == line => {
                Response::Full(200, "Content-Type: text/html\r\n".into(), intruder.clone().into())
            }
            Some(html) => reply(200, format!("<html>{html}</html>")),
            None => reply(404, ""),
        });
    let manifest = json!({
        "manifest_version": 3, "name": "manager", "version": "1",
        "background": {"service_worker": "worker.js"},
        "host_permissions": ["http://127.0.0.1/*"],
        "content_scripts": [{"matches": ["http://*/*"], "js": ["manager.js", "script.js", "user.js"]}],
    });
    let script = listener.exchange("GET /ojkit.user.js HTTP/1.1\r\nHost: localhost\r\n\r\n");
    sandbox.write("manager/manifest.json", manifest.to_string()).write("manager/worker.js", WORKER);
    sandbox.write("manager/manager.js", MANAGER).write("manager/user.js", USER);
    sandbox.write("manager/script.js", script.split_once("\r\n\r\n").unwrap().1);

    let profile = tempfile::tempdir().unwrap();
    let mut command = sandbox.program("chromium");
    command.args([
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--no-first-run",
        "--no-proxy-server",
    ]);
    // No name but the stand-in's leads anywhere.
    command.arg(format!(
        "--host-resolver-rules=MAP {host} 127.0.0.1,MAP * ~NOTFOUND,EXCLUDE 127.0.0.1"
    ));
    command.arg(format!("--user-data-dir={}", profile.path().display()));
    command.arg(format!("--load-extension={}", sandbox.path("manager").display()));
    command.arg(site.url.replace("127.0.0.1", host) + &opened).env("TMPDIR", profile.path());
    command.stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
    let _browser = Browser(command.spawn().unwrap());
    wait_until("the button answers", || !site.requests("POST /said").is_empty());
    assert_eq!(site.requests("POST /said")[0].text(), "ojkit: sent");
    let paths = site.requests("GET ").into_iter().map(|request| request.line[4..].to_string());
    paths.filter(|it| *it != opened && it != "/favicon.ico").collect()
}

#[test]
#[ignore = "starts a browser"]
fn one_click_brings_a_contest_with_its_descriptions() {
    if !has_programs(&["chromium"]) {
        return;
    }
    let sandbox = Sandbox::new().init();
    for (site, path, fetched, contest, rule) in [
        ("atcoder", "/contests/abc1", 2, "abc1", "A[N]  where 0 <= A <= 10^9"),
        ("codeforces", "/contest/7", 1, "cf7", "1 <= x <= 10^18"),
        ("cses", "/9/list", 3, "cses9", "1 <= n <= 10^6"),
    ] {
        let mut listener = Listener::start(&sandbox, "--once --contest-names");
        let paths = click(&sandbox, &listener, &format!("{site}.localhost"), path);
        assert_eq!(paths.len(), fetched, "{paths:?}");
        assert!(listener.process.wait().unwrap().success());
        for name in ["a", "b"].map(|letter| format!("{contest}_{letter}")) {
            let about = sandbox.run(&format!("describe {name} --json")).json();
            assert_eq!(about["complete"], true, "{about}");
            assert!(about["text"].as_str().unwrap().contains(rule), "{about}");
        }
    }
    assert!(sandbox.read("samples/abc1_b/problem.toml").contains("/tasks/arc9_a"));
    assert!(sandbox.read("src/bin/abc1_b.rs").contains("a: [i64; n]"));
    assert!(!sandbox.has("samples/intruder"));
}

#[test]
fn a_statement_and_competitive_companion_make_one_problem_in_either_order() {
    let pages = ["/contests/abc1/tasks", "/contests/abc1/tasks_print"];
    let pages = json!({pages[0]: page(pages[0]), pages[1]: page(pages[1])});
    let visit = json!({"address": "https://atcoder.jp/contests/abc1/tasks", "pages": pages});
    let task = json!({
        "name": "B - Mean", "url": "https://atcoder.jp/contests/abc1/tasks/arc9_a",
        "timeLimit": 2000, "memoryLimit": 1024, "tests": [{"input": "2\n1 4\n", "output": "2.5\n"}],
    });
    let posts = [("/pages", visit.to_string()), ("/", task.to_string())];
    let outcomes = [[0, 1], [1, 0]].map(|order| {
        let sandbox = Sandbox::new().init();
        for (path, body) in order.map(|at| &posts[at]) {
            let mut listener = Listener::start(&sandbox, "--once --contest-names");
            assert_eq!(listener.post_to(path, FROM_EXTENSION, body), "200");
            assert!(listener.process.wait().unwrap().success());
        }
        assert!(!sandbox.has("samples/abc1_b_2") && !sandbox.has("samples/abc1_b/sample-2.in"));
        assert!(sandbox.read("samples/abc1_b/problem.toml").contains("absolute_tolerance"));
        ["samples/abc1_b/format.txt", "src/bin/abc1_b.rs"].map(|path| sandbox.read(path))
    });
    assert_eq!(outcomes[0], outcomes[1]);
}
