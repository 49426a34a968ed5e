//! The server that Competitive Companion posts to. The extension gives up after 500 ms, so a
//! request is answered as soon as it is read, and the work on the disk comes afterwards.

mod request;

use crate::import::{Imported, companion};
use anyhow::{Context, Result};
use request::{Refusal, Request};
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

const MAX_CONNECTIONS: usize = 32;
/// Problems that are answered and not yet on the disk.
const MAX_WAITING: usize = 256;
const PATIENCE: Duration = Duration::from_secs(5);

pub enum Arrival {
    Problem { problem: Box<Imported>, batch_size: u64 },
    Refused(String),
}

pub fn start(port: u16) -> Result<(SocketAddr, Receiver<Arrival>)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port}; the extension also sends to --port 1327, 4244, 6174, 10042, 10045 and 27121")
    })?;
    let address = listener.local_addr()?;
    let (sender, arrivals) = mpsc::sync_channel(MAX_WAITING);
    // A browser may take `localhost` to mean either; not every machine has the second.
    let also = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())).ok();
    for listener in also.into_iter().chain([listener]) {
        let shared = Arc::new(sender.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                if Arc::strong_count(&shared) <= MAX_CONNECTIONS {
                    let sender = shared.clone();
                    thread::spawn(move || serve(stream, &sender));
                }
            }
        });
    }
    Ok((address, arrivals))
}

/// A connection with one deadline for all its reads.
struct Connection {
    stream: TcpStream,
    opened: Instant,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = PATIENCE.checked_sub(self.opened.elapsed()).ok_or(io::ErrorKind::TimedOut)?;
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

fn serve(stream: TcpStream, arrivals: &SyncSender<Arrival>) {
    let mut connection = Connection { stream, opened: Instant::now() };
    let (mut headers, mut arrival) = (String::new(), None);
    let (status, text) = match receive(&mut connection, &mut headers) {
        Ok(problem) => {
            arrival = problem;
            ("200 OK", String::new())
        }
        Err(Refusal { status, why }) => {
            let _ = arrivals.try_send(Arrival::Refused(why.clone()));
            (status, why + "\n")
        }
    };
    let reply = format!(
        "HTTP/1.1 {status}\r\n{headers}Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    let _ = connection.stream.write_all(reply.as_bytes());
    arrival.into_iter().for_each(|problem| _ = arrivals.send(problem));
    // Closing with a body unread would reset the connection and lose the reply.
    let _ = connection.stream.shutdown(Shutdown::Write);
    let _ = io::copy(&mut connection, &mut io::sink());
}

/// `None` for a preflight, and for a connection that a browser opened just in case.
fn receive(connection: &mut Connection, headers: &mut String) -> Result<Option<Arrival>, Refusal> {
    let Some(request) = Request::read(connection)? else {
        return Ok(None);
    };
    if let Some(origin) = &request.extension {
        *headers = format!(
            "Access-Control-Allow-Origin: {origin}\r\nAccess-Control-Allow-Headers: Content-Type\r\n"
        );
    }
    if request.is_preflight {
        return Ok(None);
    }
    if request.awaits_continue {
        let _ = connection.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }
    let text = crate::text::decode(&request.body(connection)?);
    let (problem, batch_size) =
        text.and_then(|text| companion::read(&text)).map_err(Refusal::bad)?;
    Ok(Some(Arrival::Problem { problem: Box::new(problem), batch_size }))
}
