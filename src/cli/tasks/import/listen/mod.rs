//! The server that Competitive Companion and our userscript post to. The extension gives up after
//! 500 ms, so a request is answered as soon as it is queued, and the work on the disk comes later.

mod request;

use crate::model::note::{Fix, Note};
use crate::readers::userscript::{self, Step};
use crate::readers::{Imported, companion};
use anyhow::{Context, Result};
use request::{Purpose, Refusal, Request};
use std::collections::{HashMap, VecDeque};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

/// One of the ports that the extension sends to without any set-up.
pub const DEFAULT_PORT: u16 = 10043;
const OTHER_PORTS: [u16; 6] = [1327, 4244, 6174, 10042, 10045, 27121];
const MAX_CONNECTIONS: usize = 64;
/// Problems that are answered and not yet on the disk.
const MAX_WAITING: usize = 1024;
const PATIENCE: Duration = Duration::from_secs(5);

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
    format!("http://{listener}{}", request::SCRIPT_PATH)
}

pub struct Listener {
    pub address: SocketAddr,
    arrivals: Receiver<Arrival>,
    queue: Arc<Mutex<Queue>>,
}

impl Listener {
    pub fn start(port: u16) -> Result<Listener> {
        let failure = || {
            Note::error(format!("cannot listen on port {port}"))
                .with_fix(Fix::ChoosePort(&OTHER_PORTS))
        };
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(failure)?;
        let address = socket.local_addr()?;
        let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING);
        let queue = Arc::new(Mutex::new(Queue { sender: Some(sender), seen: HashMap::new() }));
        // A browser may take `localhost` to mean either; not every machine has the second.
        let also = match TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())) {
            Err(why) if why.kind() == io::ErrorKind::AddrInUse && port == 0 => {
                return Listener::start(0);
            }
            Err(why) if why.kind() == io::ErrorKind::AddrInUse => {
                return Err(why).with_context(failure);
            }
            other => other.ok(),
        };
        for socket in also.into_iter().chain([socket]) {
            let queue = queue.clone();
            thread::spawn(move || accept(&socket, &queue));
        }
        Ok(Listener { address, arrivals, queue })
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

fn accept(socket: &TcpListener, queue: &Arc<Mutex<Queue>>) {
    let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in socket.incoming().flatten().map(Arc::new) {
        open.retain(|stream| stream.strong_count() > 0);
        // The oldest connection makes room, so that idle ones cannot lock the extension out.
        if open.len() >= MAX_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Read);
        }
        open.push_back(Arc::downgrade(&stream));
        let queue = queue.clone();
        thread::spawn(move || serve(&stream, &queue));
    }
}

/// A connection with one deadline for all its reads.
struct Connection<'a> {
    stream: &'a TcpStream,
    opened: Instant,
}

impl Read for Connection<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = PATIENCE.checked_sub(self.opened.elapsed()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn serve(stream: &TcpStream, queue: &Mutex<Queue>) {
    let mut connection = Connection { stream, opened: Instant::now() };
    let mut headers = String::new();
    let (status, text) = match answer(&mut connection, &mut headers, queue) {
        Ok(text) => ("200 OK", text),
        Err(Refusal { status, why }) => {
            let _ = queue.lock().unwrap().push(Arrival::Refused(why.clone()));
            (status, why + "\n")
        }
    };
    let reply = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = connection.stream.write_all(reply.as_bytes());
    // Closing with a body unread would reset the connection and lose the reply.
    let _ = connection.stream.shutdown(Shutdown::Write);
    let _ = io::copy(&mut connection, &mut io::sink());
}

/// The text of the reply.
fn answer(
    connection: &mut Connection,
    headers: &mut String,
    queue: &Mutex<Queue>,
) -> Result<String, Refusal> {
    // A browser opens connections just in case.
    let Some(request) = Request::read(connection)? else {
        return Ok(String::new());
    };
    if let Some(origin) = &request.extension {
        *headers = format!(
            "Access-Control-Allow-Origin: {origin}\r\nAccess-Control-Allow-Headers: Content-Type\r\n"
        );
    }
    let mut body = || {
        if request.awaits_continue {
            let _ = connection.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        crate::os::text::decode(&request.body(connection)?).map_err(Refusal::bad)
    };
    let (problems, text) = match request.purpose {
        Purpose::Nothing => (Vec::new(), String::new()),
        Purpose::Script => {
            let port = connection.stream.local_addr().map_err(Refusal::bad)?.port();
            (Vec::new(), userscript::script(port))
        }
        Purpose::Problem => {
            (vec![companion::read(&body()?, None).map_err(Refusal::bad)?], String::new())
        }
        Purpose::Pages => match userscript::read(&body()?).map_err(Refusal::bad)? {
            Step::Fetch(paths) => (Vec::new(), serde_json::json!(paths).to_string()),
            Step::Done(problems) => (problems, "[]".into()),
        },
    };
    let mut queue = queue.lock().unwrap();
    problems.into_iter().try_for_each(|problem| queue.push_problem(problem))?;
    Ok(text)
}
