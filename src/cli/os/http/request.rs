//! Reading an HTTP request, and telling an extension's from a web page's.
//!
//! A page can reach localhost too. But its browser then names the page in `Origin`, asks us before
//! it sends a JSON content type or a header of its own, and after DNS rebinding names the page's
//! host in `Host`.

use crate::os::files::MIB;
use std::io::Read;

const MAX_HEAD: usize = 16 * 1024;
const MAX_BODY: u64 = 16 * MIB;
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension", "moz-extension", "safari-web-extension"];

pub struct Refusal {
    pub status: &'static str,
    pub why: String,
}

impl Refusal {
    pub fn bad(why: impl std::fmt::Display) -> Refusal {
        Refusal { status: "400 Bad Request", why: format!("{why:#}") }
    }

    pub fn unless(holds: bool, status: &'static str, why: &str) -> Result<(), Refusal> {
        if holds { Ok(()) } else { Err(Refusal { status, why: why.into() }) }
    }
}

/// One that was meant for this machine.
pub struct Request {
    pub method: String,
    /// Without the query.
    pub path: String,
    /// In lower case.
    headers: Vec<(String, String)>,
    pub(super) start_of_body: Vec<u8>,
}

impl Request {
    /// `None` if nothing at all was sent, since a browser opens connections just in case.
    pub fn read(source: &mut impl Read) -> Result<Option<Request>, Refusal> {
        let (mut bytes, mut len) = ([0; MAX_HEAD], 0);
        loop {
            let status = "431 Request Header Fields Too Large";
            Refusal::unless(len < MAX_HEAD, status, "its head is over 16 KiB")?;
            match source.read(&mut bytes[len..]) {
                Ok(count @ 1..) => len += count,
                _ if len == 0 => return Ok(None),
                _ => return Err(Refusal::bad("it broke off in its head")),
            }
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut head = httparse::Request::new(&mut headers);
            if let httparse::Status::Complete(end) =
                head.parse(&bytes[..len]).map_err(Refusal::bad)?
            {
                return Request::of(&head, &bytes[end..len]).map(Some);
            }
        }
    }

    fn of(head: &httparse::Request, start_of_body: &[u8]) -> Result<Request, Refusal> {
        let lowered = |bytes| String::from_utf8_lossy(bytes).trim().to_ascii_lowercase();
        let headers =
            head.headers.iter().map(|it| (lowered(it.name.as_bytes()), lowered(it.value)));
        let request = Request {
            method: head.method.unwrap_or("").into(),
            path: head.path.and_then(|path| path.split('?').next()).unwrap_or("").into(),
            headers: headers.collect(),
            start_of_body: start_of_body.into(),
        };
        let host = request.header("host").unwrap_or("");
        let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let is_local = ["localhost", "127.0.0.1", "[::1]"]
            .contains(&without_port.map_or(host, |(name, _)| name));
        Refusal::unless(is_local, "403 Forbidden", "its host is not localhost")?;
        Ok(request)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own == name).map(|(_, value)| &**value)
    }

    pub fn is_from_a_page(&self) -> bool {
        let scheme = self.header("origin").and_then(|origin| origin.split(':').next());
        scheme.is_some_and(|scheme| !EXTENSION_SCHEMES.contains(&scheme))
    }

    pub(super) fn length(&self) -> Result<u64, Refusal> {
        let length = self.header("content-length").and_then(|length| length.parse().ok());
        Refusal::unless(length.is_some(), "411 Length Required", "it has no Content-Length")?;
        let fits = length <= Some(MAX_BODY);
        Refusal::unless(fits, "413 Content Too Large", "it is over the limit of 16 MiB")?;
        Ok(length.unwrap_or(0))
    }
}
