//! `ojkit submit --send`, against stand-ins on loopback.

pub mod browser;
mod languages;
mod mocks;

use crate::server::{Response, Server, reply};
use crate::support::*;
use mocks::SECRET;

const SETTINGS: &str = "settings/ojkit/settings.toml";

/// A package with the problem `sum`. The sandbox is also the user's home.
fn workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[package]\nname = 'p'\nversion = '0.1.0'\nedition = '2021'\n");
    sandbox.write("samples/sum/1.in", "1 2\n").write("samples/sum/1.out", "3\n");
    wish(&sandbox, "");
    sandbox
}

fn wish(sandbox: &Sandbox, word: &str) {
    sandbox
        .write("src/bin/sum.rs", format!("fn main() {{ let _ = \"{word}\"; println!(\"3\"); }}\n"));
}

fn at_home(sandbox: &Sandbox, line: &str) -> Run {
    let keep =
        "export RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup} CARGO_HOME=${CARGO_HOME:-$HOME/.cargo}";
    let script =
        format!("{keep}; export HOME=$PWD; unset NETRC SUBMITBASEURL SUBMITCONTEST; {line}");
    sandbox.shell(&script).never_says("s3cret").never_says("0123456789abcdef")
}

fn send(sandbox: &Sandbox, word: &str, flags: &str) -> Run {
    wish(sandbox, word);
    at_home(sandbox, &format!("ojkit submit sum --send --yes --no-verify {flags}"))
}

fn kattisrc(url: &str, token: &str) -> String {
    format!(
        "# From the site\r\n[user]\r\nusername: team\r\ntoken = {token}\r\n\r\n[kattis]\r\nhostname: kattis.example\r\nloginurl: {url}/login\r\nsubmissionurl: {url}/submit\r\nsubmissionsurl: {url}/submissions\r\n"
    )
}

fn use_server(sandbox: &Sandbox, server: &Server) {
    sandbox.write(SETTINGS, format!("[send]\nserver = '{}'\n", server.url));
    sandbox.write(".netrc", format!("machine 127.0.0.1 login team password {SECRET}\n"));
}

#[test]
fn kattis_gives_each_kind_of_ending() {
    let (sandbox, kattis) = (workspace(), mocks::kattis());
    sandbox.write(".kattisrc", kattisrc(&kattis.url, SECRET));
    send(&sandbox, "", "").succeeds().says("Accepted (0.01 s, score 87)").says("/submissions/0");
    send(&sandbox, "WRONG", "").exits(1).says("Wrong Answer");
    send(&sandbox, "BROKEN", "")
        .exits(1)
        .says("Compile Error")
        .says("expected `>`")
        .never_says("\x1b");
    send(&sandbox, "TOO_OFTEN", "").exits(2).says("regenerate in 9 seconds");
    send(&sandbox, "HANG_UP", "").exits(2).says("may have arrived");
    send(&sandbox, "NEVER", "--wait 1").exits(2).says("no verdict after 1 s");
    send(&sandbox, "", "--id other").exits(2).says("Problem not found");
    assert_eq!(kattis.requests("POST /submit").len(), 7);

    sandbox.write(".kattisrc", kattisrc(&kattis.url, "s3cret-but-old"));
    send(&sandbox, "", "").exits(2).says("refused the login").says("[hidden]");
    sandbox.write(".kattisrc", "[user]\ns3cret\n");
    send(&sandbox, "", "").exits(2).says(".kattisrc: line 2");
    assert_eq!(kattis.requests("POST /submit").len(), 7);
}

#[test]
fn a_contest_server_gives_each_kind_of_ending() {
    let (sandbox, server) = (workspace(), mocks::contest_server(true));
    use_server(&sandbox, &server);
    send(&sandbox, "", "").succeeds().says("AC, correct (0.012 s)").says("/team/submission/0");
    send(&sandbox, "WRONG", "--id a").exits(1).says("WA, wrong answer");
    send(&sandbox, "BROKEN", "").exits(1).says("CE, compiler error");
    send(&sandbox, "TOO_OFTEN", "").exits(2).says("Slow down").says("try again in 9 s");
    send(&sandbox, "HANG_UP", "").exits(2).says("may have arrived");
    send(&sandbox, "NEVER", "--wait 1").exits(2).says("no verdict after 1 s");
    send(&sandbox, "", "--id Z").exits(2).says("one of: A, B");
    sandbox.write(".netrc", "machine 127.0.0.1 login team password s3cret-but-old\n");
    send(&sandbox, "", "").exits(2).says("refused the login").says("Basic [hidden]");
    assert_eq!(server.requests("POST").len(), 6);

    use_server(&sandbox, &mocks::contest_server(false));
    send(&sandbox, "", "").succeeds();
}

#[test]
fn only_a_proved_file_is_sent_and_only_when_the_user_agrees() {
    let (sandbox, server) = (workspace(), mocks::contest_server(true));
    use_server(&sandbox, &server);
    at_home(&sandbox, "ojkit submit sum --no-verify --yes").succeeds().says("sends nothing");
    assert!(server.requests("").is_empty());
    at_home(&sandbox, "echo n | ojkit submit sum --send --no-verify")
        .exits(2)
        .says("problem A of demo");
    at_home(&sandbox, "ojkit submit sum --send --no-verify").exits(2).says("nothing was sent");
    // This passes only with the site's edition and its cfg.
    sandbox.write(
        "src/bin/sum.rs",
        "fn main() { let _ = async {}; println!(\"{}\", 2 + cfg!(contest) as u8); }",
    );
    sandbox.write("samples/sum/2.in", "").write("samples/sum/2.out", "4");
    at_home(&sandbox, "ojkit submit sum --send --yes").exits(2).says("WA on `2`");
    assert!(server.requests("POST").is_empty());

    sandbox
        .write("samples/sum/2.out", "3")
        .write(SETTINGS, sandbox.read(SETTINGS) + "always = true");
    at_home(&sandbox, "echo y | ojkit submit sum").succeeds().says("passed 2 samples").says("AC");
    assert_eq!(
        server.requests("POST")[0].part("code[]").unwrap(),
        sandbox.read("target/ojkit/submit/sum.rs")
    );
}

#[test]
fn secrets_go_nowhere_else() {
    let (sandbox, other) = (workspace(), Server::start(|_, _| reply(200, "[]")));
    let location = format!("Location: {}/elsewhere\r\n", other.url);
    let redirecting = Server::start(move |_, _| Response::Full(307, location.clone(), Vec::new()));
    use_server(&sandbox, &redirecting);
    send(&sandbox, "", "").exits(2).says("shows no contest");
    assert!(redirecting.requests("GET")[0].header("Authorization").is_some());
    assert_eq!(other.requests("")[0].header("Authorization"), None);

    // A workspace cannot name a server, though .netrc has a login for its host.
    sandbox.write(
        "samples/sum/problem.toml",
        format!("judge = 'domjudge'\nurl = '{}/api/contests/7/problems/sum'", other.url),
    );
    sandbox.write("settings.toml", format!("[send]\nserver = '{}'", other.url));
    send(&sandbox, "", "").exits(2).says("server is not set up");

    sandbox.write("samples/sum/problem.toml", "").write(SETTINGS, "");
    sandbox.write(".kattisrc", kattisrc(&redirecting.url, SECRET));
    send(&sandbox, "", "").exits(2).says("refused the login");
    assert_eq!(other.requests("").len(), 1);
    // This is the server above, in a spelling that does not count as loopback.
    sandbox.write(
        ".kattisrc",
        kattisrc(&other.url.replace("127.0.0.1", "[::ffff:127.0.0.1]"), SECRET),
    );
    send(&sandbox, "", "").exits(2).says("is not HTTPS");
    assert_eq!(other.requests("").len(), 1);
}

#[test]
fn the_users_command_gets_the_file_and_the_address() {
    let sandbox = workspace();
    let url = "https://codeforces.com/contest/1/problem/A?a=1&b=$(x)";
    sandbox.write("samples/sum/problem.toml", format!("judge = 'codeforces'\nurl = '{url}'"));
    send(&sandbox, "", "").exits(2).says("[send.commands]");
    sandbox.write("hand-in.sh", "cp \"$1\" got; echo \"$2\" >address; ! grep -q WRONG got");
    sandbox.write(SETTINGS, "[send.commands]\ncodeforces = 'true && sh hand-in.sh'");
    send(&sandbox, "", "").succeeds();
    assert_eq!(sandbox.read("got"), sandbox.read("target/ojkit/submit/sum.rs"));
    assert_eq!(sandbox.read("address").trim(), url);
    send(&sandbox, "WRONG", "").exits(1);
    sandbox.write("samples/sum/problem.toml", "judge = 'codeforces'\nurl = '--config=evil'");
    send(&sandbox, "", "").exits(2).says("`url` in problem.toml");
}

#[test]
fn a_contest_is_imported_from_its_server_and_sent_back_there() {
    let (sandbox, server) = (workspace(), mocks::contest_server(true));
    let import = format!("ojkit import --contest-names {}/team", server.url);
    at_home(&sandbox, &import).exits(2).says("check the entry for 127.0.0.1 in ~/.netrc");
    use_server(&sandbox, &server);
    at_home(&sandbox, &import).succeeds().says("demo_a: 1 new case").says("demo_b: 0 new cases");
    assert!(sandbox.read("samples/demo_a/problem.toml").contains("time_limit = 1.5"));
    assert!(sandbox.read("samples/demo_a/problem.toml").contains("memory_limit = 2048"));
    assert!(sandbox.read("samples/demo_b/problem.toml").contains("memory_limit = 64"));

    sandbox.write("src/bin/demo_a.rs", "fn main() { println!(\"{}\", 2 + cfg!(contest) as u8); }");
    at_home(&sandbox, "ojkit bundle a").succeeds().says("edition 2021");
    at_home(&sandbox, "ojkit submit a --send --yes").succeeds().says("AC");

    sandbox.write("judges.toml", "[club]\nhosts = ['localhost']");
    let known_site = format!("ojkit import {}", server.url.replace("127.0.0.1", "localhost"));
    at_home(&sandbox, &known_site).exits(2).says("use `ojkit listen`");
    let with_password = format!("ojkit import {}", server.url.replace("//", "//team:s3cret@"));
    at_home(&sandbox, &with_password).exits(2).says("must not hold a user or a password");
}

#[test]
fn over_https_only_a_trusted_server_hears_the_secret() {
    if !has_programs(&["openssl"]) {
        return;
    }
    let (sandbox, kattis) = (workspace(), mocks::kattis());
    let request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1";
    let script = format!(
        "{request} -subj /CN=contest -keyout ca.key -out ca.pem
        {request} -subj /CN=judge -keyout own.key -out own.pem -CA ca.pem -CAkey ca.key \\
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    );
    sandbox.shell(&script).succeeds();
    let url = kattis.behind_tls(&sandbox.read("own.pem"), &sandbox.read("own.key"));
    sandbox.write(".kattisrc", kattisrc(&url, SECRET));
    let submit = "ojkit submit sum --send --yes --no-verify";
    at_home(&sandbox, &format!("SSL_CERT_FILE= {submit}")).exits(2).says("SSL_CERT_FILE");
    assert!(kattis.requests("").is_empty());
    at_home(&sandbox, &format!("SSL_CERT_FILE=ca.pem {submit}")).succeeds().says("Accepted");

    // A certificate that a site signed itself says that it is an authority's.
    for (names, is_its_own) in [
        ("/CN=judge -addext subjectAltName=IP:127.0.0.1", true),
        ("/CN=127.0.0.1", true),
        ("/CN=127.0.0.1 -addext subjectAltName=DNS:other.example", false),
        ("/CN=127.0.0.10", false),
    ] {
        sandbox.shell(&format!("{request} -keyout own.key -out own.pem -subj {names}")).succeeds();
        let url = kattis.behind_tls(&sandbox.read("own.pem"), &sandbox.read("own.key"));
        sandbox.write(".kattisrc", kattisrc(&url, SECRET));
        at_home(&sandbox, &format!("SSL_CERT_FILE=ca.pem {submit}")).exits(2).says("not trusted");
        let run = at_home(&sandbox, &format!("SSL_CERT_FILE=own.pem {submit}"));
        run.says(if is_its_own { "Accepted" } else { "NotValidForName" });
    }
    assert_eq!(kattis.requests("POST /login").len(), 3);
}

#[test]
fn each_kattis_site_gets_only_its_own_problems() {
    let (sandbox, open, campus) = (workspace(), mocks::kattis(), mocks::kattis());
    sandbox.write(".kattisrc", kattisrc(&open.url, SECRET));
    sandbox.write("samples/sum/problem.toml", "url = 'https://naq.kattis.com/challenge/sum'");
    send(&sandbox, "", "").exits(2).says("is on naq.kattis.com").says("~/.kattisrc-naq.kattis.com");
    let own = kattisrc(&campus.url, SECRET).replace("kattis.example", "naq.kattis.com");
    sandbox.write(".kattisrc-naq.kattis.com", own.replace("/login", "/login?moved"));
    sandbox.shell("mv src/bin/sum.rs src/bin/a.rs; mv samples/sum samples/a").succeeds();
    at_home(&sandbox, "ojkit submit a --send --yes --no-verify").succeeds();
    assert_eq!([open, campus].map(|site| site.requests("POST /submit").len()), [0, 1]);
}

#[test]
fn what_domjudge_tells_of_itself_counts() {
    let sandbox = workspace();
    let server = mocks::changed_contest_server(|line, reply| match line {
        "GET languages" => reply[1]["compiler"]["version"] = "rustc 1.63.0".into(),
        "GET judgements?submission_id=0" => reply[0]["score"] = "30".into(),
        _ => {}
    });
    use_server(&sandbox, &server);
    let page = format!("url = '{}/team/problems/12/text'\nletter = 'A'", server.url);
    sandbox.write("samples/sum/problem.toml", page);
    at_home(&sandbox, "ojkit submit sum --send --yes")
        .succeeds()
        .says("Rust 1.63.0")
        .says("score 30");
    send(&sandbox, &"a".repeat(4096), "").exits(2).says("the site takes 4096");
    send(&sandbox, "NO_RUST", "").exits(2).says("pass --language c");

    let ended = mocks::changed_contest_server(|line, reply| match line {
        "GET /api/contests" => reply[0]["end_time"] = "2020-01-01T15:00:00+01:00".into(),
        "GET languages" => reply[1]["extensions"] = serde_json::json!([]),
        _ => {}
    });
    use_server(&sandbox, &ended);
    sandbox.write("samples/sum/problem.toml", "");
    send(&sandbox, "NEVER", "").exits(2).says("was sent: the contest is over");
}
