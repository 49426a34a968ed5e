//! Reading an HTTP request, and telling an extension's from a web page's.
//!
//! A page can post to localhost too. But its browser then names the page in `Origin`, asks us
//! before it sends a JSON content type, and after DNS rebinding names the page's host in `Host`.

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
}

fn require(holds: bool, status: &'static str, why: &str) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal { status, why: why.into() }) }
}

pub const SCRIPT_PATH: &str = "/ojkit.user.js";

pub enum Purpose {
    /// Competitive Companion brings one.
    Problem,
    /// Our userscript brings them.
    Pages,
    Script,
    /// A preflight, or the icon that a browser asks for.
    Nothing,
}

pub struct Request {
    /// The origin, if it gave one.
    pub extension: Option<String>,
    pub purpose: Purpose,
    pub awaits_continue: bool,
    length: u64,
    /// The part of the body that came with the head.
    start: Vec<u8>,
}

impl Request {
    /// `None` if nothing at all was sent.
    pub fn read(source: &mut impl Read) -> Result<Option<Request>, Refusal> {
        let (mut bytes, mut len) = ([0; MAX_HEAD], 0);
        loop {
            require(
                len < MAX_HEAD,
                "431 Request Header Fields Too Large",
                "its head is over 16 KiB",
            )?;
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
                return Request::admit(&head, &bytes[end..len]).map(Some);
            }
        }
    }

    fn admit(head: &httparse::Request, start: &[u8]) -> Result<Request, Refusal> {
        let header = |name: &str| {
            let found = head.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
            found.map(|header| String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
        };
        let origin = header("origin");
        let scheme = origin.as_deref().map(|origin| origin.split(':').next().unwrap_or(origin));
        let from_extension = scheme.is_none_or(|scheme| EXTENSION_SCHEMES.contains(&scheme));
        require(from_extension, "403 Forbidden", "it comes from a web page")?;
        let host = header("host").unwrap_or_default();
        let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
        let is_local = ["localhost", "127.0.0.1", "[::1]"]
            .contains(&without_port.map_or(&*host, |(name, _)| name));
        require(is_local, "403 Forbidden", "its host is not localhost")?;

        let purpose = match (head.method, head.path.and_then(|path| path.split('?').next())) {
            (Some("POST"), Some("/pages")) => Purpose::Pages,
            (Some("POST"), _) => Purpose::Problem,
            (Some("GET"), Some(SCRIPT_PATH)) => Purpose::Script,
            (Some("GET"), Some("/favicon.ico")) => Purpose::Nothing,
            (Some("OPTIONS"), _) if origin.is_some() => Purpose::Nothing,
            _ => {
                return Err(Refusal {
                    status: "405 Method Not Allowed",
                    why: "it is not a POST".into(),
                });
            }
        };
        let length = header("content-length").and_then(|length| length.parse().ok());
        if head.method == Some("POST") {
            let kind = header("content-type").unwrap_or_default();
            let is_json = kind.split(';').next().map(str::trim) == Some("application/json");
            require(is_json, "415 Unsupported Media Type", "its type is not application/json")?;
            require(length.is_some(), "411 Length Required", "it has no Content-Length")?;
            require(
                length <= Some(MAX_BODY),
                "413 Content Too Large",
                "it is over the limit of 16 MiB",
            )?;
        }
        Ok(Request {
            extension: origin,
            purpose,
            awaits_continue: header("expect").is_some_and(|value| value == "100-continue"),
            length: length.unwrap_or(0),
            start: start.into(),
        })
    }

    pub fn body(&self, source: &mut impl Read) -> Result<Vec<u8>, Refusal> {
        let mut body = Vec::new();
        match self.start.chain(source).take(self.length).read_to_end(&mut body) {
            Ok(len) if len as u64 == self.length => Ok(body),
            _ => Err(Refusal::bad("it broke off in its body")),
        }
    }
}
