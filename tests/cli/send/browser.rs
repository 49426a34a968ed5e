//! Sending through stand-ins for the browser extensions, and following a stand-in for Codeforces' API.

use super::{SETTINGS, workspace};
use crate::server::{Server, reply};
use crate::support::*;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const CPH_PORT: u16 = 27121;
const AS_CPH: &str = "GET /getSubmit HTTP/1.1\r\nHost: localhost:27121\r\ncph-submit: true";
pub const ON_CODEFORCES: &str = "https://codeforces.com/contest/2051/problem/B";

/// The whole reply, or nothing if nobody listens.
fn ask(port: u16, head: &str) -> String {
    let mut reply = String::new();
    if let Ok(mut stream) = TcpStream::connect(("127.0.0.1", port)) {
        let _ = write!(stream, "{head}\r\n\r\n").and_then(|()| stream.read_to_string(&mut reply));
    }
    reply
}

fn job_in(reply: &str) -> Option<Value> {
    serde_json::from_str(reply.split_once("\r\n\r\n")?.1).ok()
}

/// A browser that notes each address in the file `opened`.
pub fn noting_browser(sandbox: &Sandbox) -> std::path::PathBuf {
    let script = format!("#!/bin/sh\necho \"$1\" >>{:?}\n", sandbox.path("opened"));
    sandbox.write("browser", script).write("opened", "").shell("chmod +x browser").succeeds();
    sandbox.path("browser")
}

/// The page that was opened for submitter, and the port and the token in its address.
pub fn handoff(sandbox: &Sandbox) -> (String, u16, String) {
    wait_until("a page is opened", || sandbox.read("opened").contains("#submitter="));
    let opened = sandbox.read("opened");
    let (page, rest) = opened.lines().next().unwrap().split_once("#submitter=").unwrap();
    let (port, token) = rest.split_once(':').unwrap();
    (page.into(), port.parse().unwrap(), token.into())
}

pub fn as_submitter(port: u16, token: &str) -> Option<Value> {
    let head =
        format!("GET /job/{token} HTTP/1.1\r\nHost: 127.0.0.1\r\nOrigin: https://atcoder.jp");
    job_in(&ask(port, &head))
}

fn start(sandbox: &Sandbox, url: &str, flags: &str) -> Child {
    sandbox.write("samples/sum/problem.toml", format!("url = '{url}'"));
    let mut command = sandbox.command(&format!("submit sum --yes --no-verify {flags}"));
    command.env("BROWSER", noting_browser(sandbox));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn ended(tool: Child) -> Run {
    tool.wait_with_output().unwrap().into()
}

/// One test, since there is one port.
#[test]
fn cph_submit_gets_its_job_once() {
    let sandbox = workspace();
    sandbox.write(SETTINGS, "[send]\nextension = 'cph-submit'");
    for (url, flags, id, name) in [
        (ON_CODEFORCES, "", 98, "2051B"),
        (ON_CODEFORCES, "--judge codeforces-2021", 75, "2051B"),
        ("https://cses.fi/problemset/task/1068", "", 75, ""),
    ] {
        let tool = start(&sandbox, url, &format!("--send {flags}"));
        let bare = AS_CPH.replace("\r\ncph-submit: true", "");
        wait_until("it listens", || ask(CPH_PORT, &bare).starts_with("HTTP/1.1 404"));
        for head in [
            format!("{AS_CPH}\r\nOrigin: https://page.example"),
            AS_CPH.replace("localhost", "rebound.example"),
            AS_CPH.replace("GET", "HEAD"),
        ] {
            assert_eq!(job_in(&ask(CPH_PORT, &head)), None, "{head}");
        }
        let askers = [(); 8].map(|()| std::thread::spawn(|| job_in(&ask(CPH_PORT, AS_CPH))));
        let jobs = Vec::from_iter(askers.into_iter().filter_map(|asker| asker.join().unwrap()));
        let source = sandbox.read("target/ojkit/submit/sum.rs");
        let job = json!({"empty": false, "url": url, "problemName": name, "sourceCode": source, "languageId": id});
        assert_eq!(jobs, [job]);
        ended(tool).succeeds().says("cph-submit has it");
    }

    let unasked = ended(start(&sandbox, ON_CODEFORCES, "--send --wait 1"));
    unasked.exits(2).says("nothing was sent: cph-submit did not ask within 1 s").says("Paste");
    wait_until("the page is opened", || sandbox.read("opened").trim() == ON_CODEFORCES);
    let _other = TcpListener::bind(("127.0.0.1", CPH_PORT)).unwrap();
    ended(start(&sandbox, ON_CODEFORCES, "--send")).exits(2).says("27121, which is busy");
    let elsewhere = start(&sandbox, "https://atcoder.jp/contests/abc1/tasks/abc1_a", "--send");
    ended(elsewhere).exits(2).says("`extension = \"submitter\"`");
}

#[test]
fn submitter_gets_its_job_once_for_its_token() {
    let sandbox = workspace();
    sandbox.write(SETTINGS, "[send]\nextension = 'submitter'");
    let tool = start(&sandbox, "https://atcoder.jp/contests/abc1/tasks/abc1_a", "--send");
    let (page, port, token) = handoff(&sandbox);
    assert_eq!(page, "https://atcoder.jp/contests/abc1/submit?taskScreenName=abc1_a");
    assert!(token.len() == 32 && token.chars().all(|c| c.is_ascii_hexdigit()));
    let preflight = ask(port, &format!("OPTIONS /job/{token} HTTP/1.1\r\nHost: 127.0.0.1"));
    assert!(preflight.starts_with("HTTP/1.1 204") && preflight.contains("Private-Network: true"));
    assert_eq!(as_submitter(port, &"0".repeat(32)), None);
    assert_eq!(job_in(&ask(port, AS_CPH)), None);
    let source = sandbox.read("target/ojkit/submit/sum.rs");
    let job = json!({"site": "atcoder", "url": page, "language": "rust", "source": source});
    assert_eq!([(); 2].map(|()| as_submitter(port, &token)), [Some(job), None]);
    ended(tool).succeeds();
    wait_until("the list is opened", || sandbox.read("opened").ends_with("/abc1/submissions/me\n"));

    // The tool still runs after the job's end, since it waits for a paste.
    let api = codeforces(Vec::new());
    sandbox.write(SETTINGS, settings(&api, "submitter"));
    let tool = start(&sandbox, ON_CODEFORCES, "--send --wait 1");
    let (page, port, token) = handoff(&sandbox);
    assert_eq!(page, "https://codeforces.com/contest/2051/submit/B");
    wait_until("the job has expired", || sandbox.read("opened").contains(ON_CODEFORCES));
    assert_eq!(as_submitter(port, &token), None);
    ended(tool).exits(2).says("did not ask within 1 s");
}

pub fn settings(api: &Server, extension: &str) -> String {
    let follow = format!("codeforces_handle = 'kim'\ncodeforces_api = '{}/api'", api.url);
    format!("[send]\nextension = '{extension}'\n{follow}\n")
}

pub fn submission(id: u32, index: &str, verdict: &str, passed: u32) -> Value {
    json!({
        "id": id, "creationTimeSeconds": 1_700_000_000 + id, "verdict": verdict, "testset": "PRETESTS",
        "problem": {"contestId": 2051, "index": index}, "passedTestCount": passed, "timeConsumedMillis": 46,
    })
}

/// It answers with each of `later` in turn, beside an earlier submission that passed. A string is
/// sent as an error page.
pub fn codeforces(later: Vec<Value>) -> Server {
    let last_call = Arc::new(Mutex::new(None::<Instant>));
    Server::start(move |request, earlier| {
        let gap = last_call.lock().unwrap().replace(Instant::now()).map(|last| last.elapsed());
        if !request.line.starts_with("GET /api/user.status?handle=kim&") {
            let comment = "handle: User with handle nobody not found";
            return reply(400, json!({"status": "FAILED", "comment": comment}));
        }
        // A busy machine may delay a call, and so shorten the next gap.
        assert!(gap.is_none_or(|gap| gap > Duration::from_secs(1)), "over the rate");
        let mut all = vec![submission(5, "B", "OK", 9)];
        match earlier.checked_sub(1).and_then(|turn| later.get(turn).or(later.last())) {
            Some(Value::String(page)) => return reply(503, page),
            own => all.splice(..0, own.cloned()).for_each(drop),
        }
        reply(200, json!({"status": "OK", "result": all}))
    })
}

#[test]
fn after_a_paste_the_verdict_is_that_of_the_new_submission() {
    let sandbox = workspace();
    let api = codeforces(vec![
        submission(6, "A", "OK", 3),
        "<html><h1>Just a moment</h1></html>".into(),
        submission(7, "B", "WRONG_ANSWER", 11),
    ]);
    sandbox.write(SETTINGS, settings(&api, "submitter"));
    ended(start(&sandbox, ON_CODEFORCES, "")).exits(1).says("WA on test 12 (46 ms)");
    assert_eq!(api.requests("").len(), 4);
    sandbox.edit(SETTINGS, "'kim'", "'nobody'");
    ended(start(&sandbox, ON_CODEFORCES, "")).exits(2).says("check `codeforces_handle`");
}

#[test]
fn with_the_api_down_at_first_an_old_submission_is_still_not_taken() {
    let sandbox = workspace();
    let api = Server::start(|_, earlier| match earlier {
        0 => reply(503, json!({"status": "FAILED", "comment": "Call limit exceeded"})),
        _ => reply(200, json!({"status": "OK", "result": [submission(5, "B", "OK", 9)]})),
    });
    sandbox.write(SETTINGS, settings(&api, "submitter"));
    ended(start(&sandbox, ON_CODEFORCES, "--wait 1")).succeeds().never_says("passed");
    assert!(api.requests("").len() > 1);
}
