//! A small server on loopback, for browser extensions.

use super::request::{Refusal, Request};
use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);

type Handler = dyn Fn(&mut Connection) + Send + Sync;

/// Its port is free again once it is dropped.
pub struct Server {
    pub address: SocketAddr,
    is_closed: Arc<AtomicBool>,
    threads: Vec<(SocketAddr, JoinHandle<()>)>,
}

impl Server {
    /// `serve` gets each connection, on a thread of its own. Port 0 takes any that is free.
    pub fn start(
        port: u16,
        serve: impl Fn(&mut Connection) + Send + Sync + 'static,
    ) -> io::Result<Server> {
        let sockets = bind(port)?;
        let mut server = Server {
            address: sockets[0].local_addr()?,
            is_closed: Arc::default(),
            threads: Vec::new(),
        };
        let serve: Arc<Handler> = Arc::new(serve);
        for socket in sockets {
            let (address, serve) = (socket.local_addr()?, serve.clone());
            let is_closed = server.is_closed.clone();
            let thread = thread::spawn(move || accept(&socket, &is_closed, &serve));
            server.threads.push((address, thread));
        }
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::SeqCst);
        for (address, thread) in self.threads.drain(..) {
            // Only a connection wakes a thread that waits for one.
            if TcpStream::connect_timeout(&address, PATIENCE).is_ok() {
                let _ = thread.join();
            }
        }
    }
}

/// A browser may take `localhost` to mean either address; not every machine has the second.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
        Ok(second) => Ok(vec![first, second]),
        Err(why) if why.kind() != io::ErrorKind::AddrInUse => Ok(vec![first]),
        Err(_) if port == 0 => bind(0),
        Err(why) => Err(why),
    }
}

fn accept(socket: &TcpListener, is_closed: &AtomicBool, serve: &Arc<Handler>) {
    let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
    for stream in socket.incoming().flatten().map(Arc::new) {
        if is_closed.load(Ordering::SeqCst) {
            return;
        }
        open.retain(|stream| stream.strong_count() > 0);
        // The oldest connection makes room, so that idle ones cannot lock the extension out.
        if open.len() >= MAX_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|oldest| oldest.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Read);
        }
        open.push_back(Arc::downgrade(&stream));
        let serve = serve.clone();
        thread::spawn(move || {
            let mut connection = Connection { stream: &stream, opened: Instant::now() };
            serve(&mut connection);
            // Closing with a body unread would reset the connection and lose the reply.
            let _ = stream.shutdown(Shutdown::Write);
            let _ = io::copy(&mut connection, &mut io::sink());
        });
    }
}

/// It has one deadline for all its reads.
pub struct Connection<'a> {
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

impl Connection<'_> {
    pub fn port(&self) -> io::Result<u16> {
        Ok(self.stream.local_addr()?.port())
    }

    pub fn body_of(&mut self, request: &Request) -> Result<Vec<u8>, Refusal> {
        let length = request.length()?;
        if request.header("expect") == Some("100-continue") {
            let _ = self.stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        }
        let mut body = Vec::new();
        match request.start_of_body.chain(self).take(length).read_to_end(&mut body) {
            Ok(len) if len as u64 == length => Ok(body),
            _ => Err(Refusal::bad("it broke off in its body")),
        }
    }

    /// Each line of `headers` ends in CRLF.
    pub fn reply(&mut self, status: &str, headers: &str, text: &str) -> io::Result<()> {
        let reply = format!(
            "HTTP/1.1 {status}\r\n{headers}Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n{text}",
            text.len()
        );
        self.stream.set_write_timeout(Some(PATIENCE))?;
        self.stream.write_all(reply.as_bytes())
    }
}
