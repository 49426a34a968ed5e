//! An HTTP client that keeps secrets where they belong, and never repeats a POST by itself.

use super::Address;
use super::form::Body;
use super::tls::{HandshakeFailed, Tls};
use crate::os::files;
use anyhow::{Result, anyhow, bail};
use base64::Engine;
use chrono::{DateTime, Utc};
use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{ConnectProxyConnector, Connector, TcpConnector};

const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_REDIRECTS: usize = 5;
const MAX_REPLY: u64 = 256 * files::MIB;

pub struct Client {
    /// The only host that gets the password and the cookies.
    host: String,
    authorization: Option<String>,
    cookies: BTreeMap<String, String>,
    /// What no message may hold, even if the server says it back.
    pub(super) secrets: Vec<String>,
    pub timeout: Duration,
    /// How many seconds the server's clock is ahead of ours.
    lead: i64,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
    pub location: Option<String>,
    pub retry_after: Option<Duration>,
}

/// A request that failed before any of it could reach the server.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct NotSent(String);

impl Response {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn is_redirect(&self) -> bool {
        (300..400).contains(&self.status)
    }
}

impl Client {
    pub fn new(server: &Address) -> Client {
        let (authorization, cookies, secrets, lead) = Default::default();
        Client { host: server.host(), authorization, cookies, secrets, timeout: TIMEOUT, lead }
    }

    /// In seconds since 1970.
    pub fn servers_time(&self) -> i64 {
        DateTime::<Utc>::from(SystemTime::now()).timestamp() + self.lead
    }

    pub fn use_password(&mut self, user: &str, password: &str) {
        let encoded =
            base64::engine::general_purpose::STANDARD.encode(format!("{user}:{password}"));
        self.authorization = Some(format!("Basic {encoded}"));
        self.hide(&encoded);
        self.hide(password);
    }

    pub fn hide(&mut self, secret: &str) {
        if !secret.is_empty() {
            let in_form = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
            self.secrets.extend([secret.into(), super::escaped(secret), in_form]);
        }
    }

    /// Follows redirects; one that leaves the first origin goes without secrets.
    pub fn get(&mut self, address: &Address) -> Result<Response> {
        let mut at = address.clone();
        for _ in 0..=MAX_REDIRECTS {
            let reply = self.request(&at, None, at.origin() == address.origin())?;
            match reply.location.as_ref().filter(|_| reply.is_redirect()) {
                Some(location) => {
                    at = at.join(location).map_err(|e| anyhow!(self.safe(&e.to_string())))?
                }
                None => return Ok(reply),
            }
        }
        bail!("{address} redirects more than {MAX_REDIRECTS} times")
    }

    /// Sends `body` once. A redirect is the reply.
    pub fn post(&mut self, address: &Address, body: &Body) -> Result<Response> {
        self.request(address, Some(body), true)
    }

    fn request(
        &mut self,
        address: &Address,
        body: Option<&Body>,
        is_trusted: bool,
    ) -> Result<Response> {
        let is_own_host = is_trusted && address.host() == self.host;
        let mut request = ureq::http::Request::builder().uri(address.to_string());
        if is_own_host && (self.authorization.is_some() || !self.cookies.is_empty()) {
            address.check_private().map_err(|error| NotSent(error.to_string()))?;
            if let Some(authorization) = &self.authorization {
                request = request.header("Authorization", authorization);
            }
            let pairs: Vec<_> =
                self.cookies.iter().map(|(name, value)| format!("{name}={value}")).collect();
            if !pairs.is_empty() {
                request = request.header("Cookie", pairs.join("; "));
            }
        }
        let agent = self.agent(address);
        let sent = match body {
            Some(body) => {
                let request = request.method("POST").header("Content-Type", &body.content_type);
                agent.run(request.body(&body.bytes[..])?)
            }
            None => agent.run(request.body(())?),
        };
        let mut response = sent.map_err(|error| self.failure(address, &error))?;
        let headers = response.headers().clone();
        for cookie in headers.get_all("Set-Cookie").iter().filter(|_| is_own_host) {
            let pair = cookie
                .to_str()
                .unwrap_or("")
                .split(';')
                .next()
                .and_then(|pair| pair.split_once('='));
            if let Some((name, value)) = pair {
                self.cookies.insert(name.trim().into(), value.trim().into());
                // A short one is a preference, and hiding it would garble messages.
                self.hide(if value.len() >= 8 { value.trim() } else { "" });
            }
        }
        let body = response.body_mut().with_config().limit(MAX_REPLY).read_to_vec();
        let header = |name: &str| headers.get(name)?.to_str().ok();
        if let Some(Ok(date)) = header("Date").map(DateTime::parse_from_rfc2822) {
            self.lead += date.timestamp() - self.servers_time();
        }
        Ok(Response {
            status: response.status().as_u16(),
            body: body.map_err(|error| self.failure(address, &error))?,
            location: header("Location").map(String::from),
            retry_after: header("Retry-After")
                .and_then(|s| s.parse().ok())
                .map(Duration::from_secs),
        })
    }

    fn failure(&self, address: &Address, error: &ureq::Error) -> anyhow::Error {
        use ureq::{Error, Timeout};
        let message = self.safe(&format!("no reply from {}: {error}", address.origin()));
        match error {
            Error::HostNotFound
            | Error::ConnectionFailed
            | Error::Timeout(Timeout::Resolve | Timeout::Connect) => NotSent(message).into(),
            Error::Io(cause) if cause.kind() == std::io::ErrorKind::ConnectionRefused => {
                NotSent(message).into()
            }
            Error::Other(cause) if cause.is::<HandshakeFailed>() => {
                NotSent(self.safe(&format!("{}: {cause}", address.origin()))).into()
            }
            _ => anyhow!(message),
        }
    }

    /// A new one for each request, so that no kept connection turns out to be dead mid-upload.
    fn agent(&self, address: &Address) -> ureq::Agent {
        let mut config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_global(Some(self.timeout))
            .user_agent(concat!("ojkit/", env!("CARGO_PKG_VERSION")));
        if address.is_loopback() {
            // A proxy would see plain HTTP, with its secrets.
            config = config.proxy(None);
        }
        let connector = ConnectProxyConnector::default().chain(TcpConnector::default()).chain(Tls);
        ureq::Agent::with_parts(config.build(), connector, DefaultResolver::default())
    }
}
