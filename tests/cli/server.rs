//! A web server on loopback, which answers by a function and remembers what it was asked.

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone, Debug)]
pub struct Request {
    /// The method and the path, as in `POST /login`.
    pub line: String,
    pub head: String,
    pub body: Vec<u8>,
}

pub enum Response {
    /// The status, further lines for the head, and the body.
    Full(u16, String, Vec<u8>),
    HangUp,
}

pub fn reply(status: u16, body: impl ToString) -> Response {
    Response::Full(status, String::new(), body.to_string().into())
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        let mut fields = self.head.lines().filter_map(|line| line.split_once(": "));
        fields.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    /// The value of one part of a multipart body.
    pub fn part(&self, name: &str) -> Option<String> {
        let boundary = self.header("Content-Type")?.split_once("boundary=")?.1;
        let text = self.text();
        let mut parts =
            text.split(&*format!("--{boundary}")).map(String::from).collect::<Vec<_>>().into_iter();
        let is_it = |part: &String| {
            part.split("\r\n\r\n").next().unwrap().contains(&format!("; name=\"{name}\""))
        };
        Some(parts.find(is_it)?.split_once("\r\n\r\n")?.1.strip_suffix("\r\n")?.into())
    }
}

pub struct Server {
    pub url: String,
    log: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `answer` also gets how many requests with that line came before.
    pub fn start(answer: impl Fn(&Request, usize) -> Response + Send + 'static) -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Server {
            url: format!("http://{}", listener.local_addr().unwrap()),
            log: Arc::default(),
        };
        let log = server.log.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let Some(request) = read(&stream) else { continue };
                let earlier =
                    log.lock().unwrap().iter().filter(|old| old.line == request.line).count();
                log.lock().unwrap().push(request.clone());
                if let Response::Full(status, more, body) = answer(&request, earlier) {
                    let head = format!(
                        "HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n{more}\r\n",
                        body.len()
                    );
                    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
                }
            }
        });
        server
    }

    /// An address at which it answers over HTTPS too, given a certificate and its key in PEM.
    pub fn behind_tls(&self, certificate: &str, key: &str) -> String {
        let chain = vec![CertificateDer::from_pem_slice(certificate.as_bytes()).unwrap()];
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes()).unwrap();
        // Its successor would need the provider, which is deprecated too.
        #[allow(deprecated)]
        let builder = ServerConfig::builder().with_no_client_auth();
        let config = Arc::new(builder.with_single_cert(chain, key).unwrap());
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("https://{}", listener.local_addr().unwrap());
        let plain_address = self.url.replace("http://", "");
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mut tls =
                    StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), stream);
                let Some(request) = read(&mut tls) else { continue };
                let mut plain = TcpStream::connect(&plain_address).unwrap();
                plain.write_all(&[request.head.as_bytes(), &request.body].concat()).unwrap();
                let _ = std::io::copy(&mut plain, &mut tls);
            }
        });
        url
    }

    pub fn requests(&self, start: &str) -> Vec<Request> {
        self.log
            .lock()
            .unwrap()
            .iter()
            .filter(|request| request.line.starts_with(start))
            .cloned()
            .collect()
    }
}

fn read(stream: impl Read) -> Option<Request> {
    let (mut reader, mut head) = (BufReader::new(stream), String::new());
    while !head.ends_with("\r\n\r\n") {
        reader.read_line(&mut head).ok().filter(|&len| len > 0)?;
    }
    let mut request = Request { line: head.split(" HTTP/").next()?.into(), head, body: Vec::new() };
    request.body = vec![0; request.header("Content-Length").map_or(Ok(0), str::parse).ok()?];
    reader.read_exact(&mut request.body).ok()?;
    Some(request)
}
