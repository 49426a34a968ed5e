//! `ojkit listen`, on a port that the system picks.

use crate::import::companion;
use crate::support::*;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};

pub const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json";

pub struct Listener {
    pub process: Child,
    pub address: String,
    output: BufReader<ChildStdout>,
}

impl Listener {
    pub fn start(sandbox: &Sandbox, flags: &str) -> Listener {
        let mut command = sandbox.command(&format!("listen --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (mut output, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let address = line.split([' ', ';']).nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"), "{line}");
        Listener { process, address, output }
    }

    /// The whole reply.
    pub fn exchange(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        std::io::read_to_string(stream).unwrap()
    }

    /// The reply's status.
    fn send(&self, request: &str) -> String {
        self.exchange(request)[9..12].into()
    }

    fn post(&self, headers: &str, body: &str) -> String {
        self.post_to("/", headers, body)
    }

    pub fn post_to(&self, path: &str, headers: &str, body: &str) -> String {
        let length = body.len();
        self.send(&format!(
            "POST {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
#[ignore = "builds with cargo"]
fn a_contest_of_three_gives_three_working_problems() {
    let sandbox = Sandbox::building().init();
    let mut listener = Listener::start(&sandbox, "--once");
    // A client that says nothing holds up no other.
    let _idle = TcpStream::connect(&listener.address).unwrap();
    for letter in ["A", "B", "C"] {
        let url = format!("https://codeforces.com/contest/1/problem/{letter}");
        assert_eq!(
            listener.post(FROM_EXTENSION, &companion(&format!("{letter}. Echo"), &url, 3)),
            "200"
        );
    }
    wait_until("it ends", || listener.process.try_wait().unwrap().is_some());
    sandbox.run("test a_echo b_echo c_echo").succeeds().says("6 AC").says("1.5 s, 256 MiB");
    let settings = sandbox.read("samples/c_echo/problem.toml");
    assert!(settings.contains("judge = \"codeforces\"") && settings.contains("/problem/C"));
}

#[test]
fn what_a_web_page_could_send_is_refused() {
    let sandbox = Sandbox::new().init();
    let before = sandbox.contents();
    let listener = Listener::start(&sandbox, "--once");
    let task = companion("Echo", "https://example.org/1", 1);
    for (old, new, status) in [
        ("chrome-extension://abc", "https://example.org", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("localhost", "localhost.example.org", "403"),
        ("application/json", "text/plain", "415"),
    ] {
        assert_eq!(listener.post(&FROM_EXTENSION.replace(old, new), &task), status, "{new}");
    }
    let preflight = "OPTIONS / HTTP/1.1\r\nHost: localhost\r\nOrigin: https://example.org\r\n\r\n";
    assert_eq!(listener.send(preflight), "403");
    let huge =
        format!("POST / HTTP/1.1\r\n{FROM_EXTENSION}\r\nContent-Length: 99999999999\r\n\r\n");
    assert_eq!(listener.send(&huge), "413");
    assert_eq!(listener.post(FROM_EXTENSION, "{"), "400");
    assert!(sandbox.contents() == before);
}

#[test]
fn what_was_answered_is_saved_after_ctrl_c() {
    let sandbox = Sandbox::new().init();
    let mut listener = Listener::start(&sandbox, "--contest-names");
    for number in 1..=12 {
        let task = companion("Echo", &format!("https://example.org/contest/7/{number}"), 20);
        assert_eq!(listener.post(FROM_EXTENSION, &task), "200");
    }
    assert_ends_on_ctrl_c(&mut listener.process);
    for letter in 'a'..='l' {
        assert!(sandbox.has(&format!("src/bin/example7_{letter}.rs")), "{letter}");
    }
}

#[test]
fn idle_connections_do_not_lock_the_extension_out() {
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox, "--once");
    let _idle = Vec::from_iter((0..100).map(|_| TcpStream::connect(&listener.address).unwrap()));
    assert_eq!(listener.post(FROM_EXTENSION, &companion("Echo", "https://example.org", 1)), "200");
    assert!(listener.process.wait().unwrap().success());
    assert!(sandbox.has("samples/echo/sample-1.in"));
}

#[test]
fn a_contest_that_comes_in_part_is_told_of() {
    let sandbox = Sandbox::new();
    let mut listener = Listener::start(&sandbox, "--once");
    assert_eq!(listener.post(FROM_EXTENSION, &companion("Echo", "https://example.org", 3)), "200");
    let mut lines = (&mut listener.output).lines().map(Result::unwrap);
    assert!(lines.any(|line| line.starts_with("1 of 3 problems have come")));
}

#[test]
fn a_port_that_is_taken_only_for_ipv6_is_refused() {
    // Without IPv6 no browser can reach another program there.
    let Ok(held) = std::net::TcpListener::bind("[::1]:0") else { return };
    let port = held.local_addr().unwrap().port();
    Sandbox::new().run(&format!("listen --port {port}")).exits(2).says("cannot listen on port");
}
