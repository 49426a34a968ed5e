//! Stand-ins for Kattis and for DOMjudge. A word in the uploaded source chooses what they do.

use crate::server::{Request, Response, Server, reply};
use base64::Engine;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

pub const SECRET: &str = "s3cret&token";
const SESSION: &str = "EduSiteCookie=0123456789abcdef";
/// The submission's id is the word's place here.
const WISHES: [&str; 4] = ["", "WRONG", "BROKEN", "NEVER"];

fn id_for(source: &str) -> usize {
    WISHES.iter().rposition(|wish| source.contains(wish)).unwrap()
}

pub fn kattis() -> Server {
    Server::start(|request, earlier| {
        if request.line.starts_with("POST /login") {
            let text = request.text();
            let has = |field: &str| text.split('&').any(|own| own == field);
            if has("user=team") && has("script=true") && has("token=s3cret%26token") {
                return Response::Full(
                    if request.line.ends_with("?moved") { 302 } else { 200 },
                    format!("Set-Cookie: {SESSION}; path=/\r\nLocation: /\r\n"),
                    "Login successful".into(),
                );
            }
            return reply(403, format!("Login failed for {text}"));
        }
        if request.header("Cookie") != Some(SESSION) {
            return reply(403, "Not logged in");
        }
        match request.line.strip_prefix("GET /submissions/") {
            Some(rest) => {
                kattis_status(rest.strip_suffix("?json").unwrap().parse().unwrap(), earlier)
            }
            None if request.line == "GET /" => reply(200, "Welcome"),
            None => kattis_upload(request),
        }
    })
}

fn kattis_upload(request: &Request) -> Response {
    let language = if request.text().contains(".rs\"") { "Rust" } else { "Java" };
    let expected =
        [("submit", "true"), ("submit_ctr", "2"), ("script", "true"), ("language", language)];
    if request.line != "POST /submit"
        || expected.iter().any(|(name, value)| request.part(name).as_deref() != Some(value))
    {
        return reply(400, "Bad request");
    }
    match request.part("sub_file[]").unwrap() {
        _ if request.part("problem").unwrap() != "sum" => reply(200, "Problem not found"),
        source if source.contains("HANG_UP") => Response::HangUp,
        source if source.contains("TOO_OFTEN") => reply(
            200,
            "You are out of submission tokens.<br />Your next token will regenerate in 9 seconds.",
        ),
        source => {
            reply(200, format!("Submission received. Submission ID: {}.<br />", id_for(&source)))
        }
    }
}

fn kattis_status(id: usize, earlier: usize) -> Response {
    let status = if earlier == 0 { 5 } else { [16, 14, 8, 5][id] };
    let row = "<tr><td data-type=\"status\"><i class=\"icon\"></i><span>Done (87)</span></td><td data-type=\"cpu\">0.01&nbsp;s</td>\
        <td><i class=\"status-icon is-accepted\" title=\"1\"></i></td></tr>";
    let feedback = if status == 8 { "<pre>error: expected `&gt;`\x1b[2J</pre>" } else { "" };
    reply(
        200,
        json!({"status_id": status, "testcase_index": 1, "row_html": row, "feedback_html": feedback}),
    )
}

/// Without `is_domjudge` it knows only what the CLICS specification has.
pub fn contest_server(is_domjudge: bool) -> Server {
    Server::start(move |request, earlier| contest_reply(request, earlier, is_domjudge))
}

/// A DOMjudge whose replies in JSON go through `change`, with the line of their request.
pub fn changed_contest_server(change: fn(&str, &mut Value)) -> Server {
    Server::start(move |request, earlier| match contest_reply(request, earlier, true) {
        Response::Full(200, _, body) => {
            let mut json = serde_json::from_slice(&body).unwrap();
            change(&within_contest(request), &mut json);
            reply(200, json)
        }
        other => other,
    })
}

fn within_contest(request: &Request) -> String {
    request.line.replace("/v4", "").replace("/api/contests/7/", "")
}

fn contest_reply(request: &Request, earlier: usize, is_domjudge: bool) -> Response {
    let login = base64::engine::general_purpose::STANDARD.encode(format!("team:{SECRET}"));
    if request.header("Authorization") != Some(&format!("Basic {login}")) {
        let given = request.header("Authorization").unwrap_or("nothing");
        return reply(
            401,
            json!({"code": 401, "message": format!("Invalid credentials: {given}")}),
        );
    }
    let line = within_contest(request);
    match line.split_once("?submission_id=").unwrap_or((&line, "")) {
        ("GET /api/contests", _) => {
            let mut contest = json!({"id": "7", "name": "Practice", "start_time": "2026-01-01T10:00:00Z", "duration": "5:00:00", "scoreboard_type": "pass-fail", "penalty_time": "0:20:00"});
            if is_domjudge {
                (contest["shortname"], contest["allow_submit"]) = ("demo".into(), true.into());
            }
            reply(200, json!([contest]))
        }
        ("GET problems", _) => reply(
            200,
            json!([
                {"id": "sum", "label": "A", "name": "Sum", "ordinal": 0, "time_limit": 1.5, "test_data_count": 3},
                {"id": "guess", "label": "B", "name": "Guess", "ordinal": 1, "time_limit": 3, "memory_limit": 64, "test_data_count": 3},
            ]),
        ),
        ("GET languages", _) => reply(
            200,
            json!([
                {"id": "cpp", "name": "C++", "extensions": ["cpp", "c"], "entry_point_required": false},
                {"id": "rust", "name": "Rust", "extensions": ["rs"], "entry_point_required": false,
                 "compiler": {"command": "rustc", "args": "--edition 2021 --cfg contest -C linker=/no/such {files}"}},
            ]),
        ),
        ("GET judgement-types", _) => reply(
            200,
            json!([
                {"id": "AC", "name": "correct", "penalty": false, "solved": true},
                {"id": "WA", "name": "wrong answer", "penalty": true, "solved": false},
                {"id": "CE", "name": "compiler error", "penalty": false, "solved": false},
            ]),
        ),
        ("GET /api/config", _) if is_domjudge => reply(200, json!({"sourcesize_limit": 4})),
        ("GET samples.zip", _) if is_domjudge => Response::Full(200, String::new(), samples()),
        ("GET judgements", id) => judgements(id, earlier),
        ("POST submissions", _) => contest_upload(request, is_domjudge),
        _ => reply(404, json!({"code": 404, "message": "Not found"})),
    }
}

fn samples() -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("A/1.in", "1 2\n"),
        ("A/1.ans", "3\n"),
        ("A/attachments/x.in", ""),
        ("B/statement.pdf", ""),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn contest_upload(request: &Request, is_domjudge: bool) -> Response {
    let (problem, language, source) =
        match serde_json::from_slice::<serde_json::Value>(&request.body) {
            Ok(sent) => {
                let text = |value: &serde_json::Value| value.as_str().map(String::from);
                let data = base64::engine::general_purpose::STANDARD
                    .decode(text(&sent["files"][0]["data"]).unwrap());
                let mut zip = zip::ZipArchive::new(Cursor::new(data.unwrap())).unwrap();
                let source = std::io::read_to_string(zip.by_index(0).unwrap()).ok();
                (text(&sent["problem_id"]), text(&sent["language_id"]), source)
            }
            Err(_) if is_domjudge => {
                (request.part("problem"), request.part("language"), request.part("code[]"))
            }
            Err(_) => (None, None, None),
        };
    match (problem.as_deref(), language.as_deref(), source) {
        (_, _, Some(source)) if source.contains("HANG_UP") => Response::HangUp,
        (_, _, Some(source)) if source.contains("TOO_OFTEN") => {
            let body = json!({"code": 429, "message": "Slow down"}).to_string();
            Response::Full(429, "Retry-After: 9\r\n".into(), body.into())
        }
        (_, _, Some(source)) if source.contains("NO_RUST") => {
            reply(400, json!({"code": 400, "message": "Language 'rust' not allowed for problem"}))
        }
        (Some("sum"), Some("rust" | "cpp"), Some(source)) => reply(
            200,
            json!({
                "id": id_for(&source).to_string(), "language_id": "rust", "problem_id": "sum", "team_id": "1",
                "time": "2026-01-01T10:05:00.000+00:00", "contest_time": "0:05:00.000", "entry_point": null,
                "files": [{"href": "files", "filename": "files.zip", "mime": "application/zip"}],
            }),
        ),
        _ => reply(400, json!({"code": 400, "message": "Unknown problem or language"})),
    }
}

fn judgements(id: &str, earlier: usize) -> Response {
    let judgement = |number: &str, kind: &str, is_current: bool| {
        json!({
            "id": number, "submission_id": id, "judgement_type_id": kind, "current": is_current, "max_run_time": 0.012,
            "start_time": "2026-01-01T10:05:01.000+00:00", "start_contest_time": "0:05:01.000",
            "end_time": "2026-01-01T10:05:02.000+00:00", "end_contest_time": "0:05:02.000",
        })
    };
    match (["AC", "WA", "CE"].get(id.parse::<usize>().unwrap()), earlier) {
        (_, 0) => reply(502, "The proxy is restarting"),
        (None, _) => reply(200, "[]"),
        (Some(kind), _) => {
            reply(200, json!([judgement("2", kind, true), judgement("1", "AC", false)]))
        }
    }
}
