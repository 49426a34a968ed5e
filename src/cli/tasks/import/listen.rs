//! The server that Competitive Companion and our userscript post to. The extension gives up after
//! 500 ms, so a request is answered as soon as it is queued, and the work on the disk comes later.

use crate::model::note::{Fix, Note};
use crate::os::http::{Connection, Refusal, Request, Server};
use crate::os::text;
use crate::readers::userscript::{self, Step};
use crate::readers::{Imported, companion};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// One of the ports that the extension sends to without any set-up.
pub const DEFAULT_PORT: u16 = 10043;
const OTHER_PORTS: [u16; 6] = [1327, 4244, 6174, 10042, 10045, 27121];
const SCRIPT_PATH: &str = "/ojkit.user.js";
/// Problems that are answered and not yet on the disk.
const MAX_WAITING: usize = 1024;

pub enum Arrival {
    /// `position` counts from 1 to `batch_size` within a contest.
    Problem {
        problem: Box<Imported>,
        batch_size: u64,
        position: u64,
    },
    Refused(String),
}

/// Where a browser installs the userscript from.
pub fn script_address(listener: SocketAddr) -> String {
    format!("http://{listener}{SCRIPT_PATH}")
}

pub struct Listener {
    pub address: SocketAddr,
    arrivals: Receiver<Arrival>,
    queue: Arc<Mutex<Queue>>,
    _server: Server,
}

impl Listener {
    pub fn start(port: u16) -> Result<Listener> {
        let failure = || {
            Note::error(format!("cannot listen on port {port}"))
                .with_fix(Fix::ChoosePort(&OTHER_PORTS))
        };
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING);
        let queue = Arc::new(Mutex::new(Queue { sender: Some(sender), seen: HashMap::new() }));
        let shared = queue.clone();
        let server = Server::start(port, move |connection| serve(connection, &shared));
        let server = server.with_context(failure)?;
        Ok(Listener { address: server.address, arrivals, queue, _server: server })
    }

    pub fn next(&self, timeout: Duration) -> Option<Arrival> {
        self.arrivals.recv_timeout(timeout).ok()
    }

    /// Refuses what comes from now on, and returns what was answered but not yet taken.
    pub fn stop(self) -> Vec<Arrival> {
        self.queue.lock().unwrap().sender = None;
        self.arrivals.try_iter().collect()
    }
}

struct Queue {
    /// `None` once the listener has stopped.
    sender: Option<SyncSender<Arrival>>,
    /// How many problems of each unfinished batch have come.
    seen: HashMap<String, u64>,
}

impl Queue {
    fn push(&mut self, arrival: Arrival) -> Result<(), Refusal> {
        match self.sender.as_ref().map(|sender| sender.try_send(arrival)) {
            Some(Ok(())) => Ok(()),
            _ => Err(Refusal {
                status: "503 Service Unavailable",
                why: "ojkit is busy or stopping".into(),
            }),
        }
    }

    /// The extension sends a contest's problems in order, and does not number them.
    fn push_problem(&mut self, mut problem: Imported) -> Result<(), Refusal> {
        let (mut batch_size, mut position) = (1, 1);
        if let Some((id, size)) = problem.batch() {
            (batch_size, position) = (size, self.seen.remove(id).unwrap_or(0) + 1);
            if position < size {
                self.seen.insert(id.into(), position);
            }
            problem.set_position(position);
        }
        self.push(Arrival::Problem { problem: Box::new(problem), batch_size, position })
    }
}

fn serve(connection: &mut Connection, queue: &Mutex<Queue>) {
    let mut headers = String::new();
    let (status, text) = match answer(connection, &mut headers, queue) {
        Ok(text) => ("200 OK", text),
        Err(Refusal { status, why }) => {
            let _ = queue.lock().unwrap().push(Arrival::Refused(why.clone()));
            (status, why + "\n")
        }
    };
    let _ = connection.reply(status, &headers, &text);
}

/// The text of the reply.
fn answer(
    connection: &mut Connection,
    headers: &mut String,
    queue: &Mutex<Queue>,
) -> Result<String, Refusal> {
    let Some(request) = Request::read(connection)? else {
        return Ok(String::new());
    };
    Refusal::unless(!request.is_from_a_page(), "403 Forbidden", "it comes from a web page")?;
    if let Some(origin) = request.header("origin") {
        *headers = format!(
            "Access-Control-Allow-Origin: {origin}\r\nAccess-Control-Allow-Headers: Content-Type\r\n"
        );
    }
    match (&*request.method, &*request.path) {
        ("GET", SCRIPT_PATH) => {
            return Ok(userscript::script(connection.port().map_err(Refusal::bad)?));
        }
        ("GET", "/favicon.ico") => return Ok(String::new()),
        ("OPTIONS", _) if !headers.is_empty() => return Ok(String::new()),
        (method, _) => {
            Refusal::unless(method == "POST", "405 Method Not Allowed", "it is not a POST")?
        }
    }
    let kind = request.header("content-type").and_then(|kind| kind.split(';').next());
    let is_json = kind.map(str::trim) == Some("application/json");
    Refusal::unless(is_json, "415 Unsupported Media Type", "its type is not application/json")?;
    let body = text::decode(&connection.body_of(&request)?).map_err(Refusal::bad)?;

    // Our userscript brings pages, and Competitive Companion one problem.
    let (problems, text) = match &*request.path {
        "/pages" => match userscript::read(&body).map_err(Refusal::bad)? {
            Step::Fetch(paths) => (Vec::new(), serde_json::json!(paths).to_string()),
            Step::Done(problems) => (problems, "[]".into()),
        },
        _ => (vec![companion::read(&body, None).map_err(Refusal::bad)?], String::new()),
    };
    let mut queue = queue.lock().unwrap();
    problems.into_iter().try_for_each(|problem| queue.push_problem(problem))?;
    Ok(text)
}
