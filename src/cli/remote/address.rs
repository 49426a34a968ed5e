//! Web addresses, and which of them may carry a secret.

use anyhow::{Context, Result, ensure};
use std::net::IpAddr;
use ureq::http::Uri;

#[derive(Clone)]
pub struct Address(Uri);

impl Address {
    pub fn parse(text: &str) -> Result<Address> {
        let text = text.trim().split('#').next().unwrap_or("");
        let authority = text.split('/').nth(2).unwrap_or(text);
        // Checked first, so that no message repeats a password.
        ensure!(!authority.contains('@'), "an address must not hold a user or a password");
        let uri = text.parse::<Uri>().ok();
        let is_web =
            |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.host().is_some();
        let uri = uri.filter(is_web).with_context(|| format!("`{text}` is no https:// address"))?;
        Ok(Address(uri))
    }

    pub fn host(&self) -> String {
        self.0.host().unwrap_or("").trim_matches(['[', ']']).to_ascii_lowercase()
    }

    pub fn path(&self) -> &str {
        self.0.path()
    }

    /// The scheme, the host and the port.
    pub fn origin(&self) -> String {
        let scheme = self.0.scheme_str().unwrap_or("");
        let host = self.0.host().unwrap_or("").to_ascii_lowercase();
        match (scheme, self.0.port_u16()) {
            ("http", Some(80)) | ("https", Some(443)) | (_, None) => format!("{scheme}://{host}"),
            (_, Some(port)) => format!("{scheme}://{host}:{port}"),
        }
    }

    pub fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub fn check_private(&self) -> Result<()> {
        let is_private = self.0.scheme_str() == Some("https") || self.is_loopback();
        ensure!(is_private, "{} is not HTTPS, so no secret is sent to it", self.origin());
        Ok(())
    }

    /// Where the header `Location` of a reply from here leads.
    pub fn followed(&self, location: &str) -> Result<Address> {
        let folder = self.path().rsplit_once('/').map_or("", |(folder, _)| folder);
        Address::parse(&match location.as_bytes() {
            [b'/', b'/', ..] => format!("{}:{location}", self.0.scheme_str().unwrap_or("")),
            [b'/', ..] => format!("{}{location}", self.origin()),
            _ if location.split('?').next().is_some_and(|start| start.contains("://")) => {
                location.into()
            }
            _ => format!("{}{folder}/{location}", self.origin()),
        })
    }

    /// The part of the path that comes after `name`, as `b` in `/a/name/b/c`.
    pub fn segment_after(&self, name: &str) -> Option<String> {
        let mut segments = self.path().split('/').skip_while(|segment| *segment != name);
        segments.nth(1).filter(|segment| !segment.is_empty()).map(String::from)
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn only_https_and_loopback_are_private() {
        let is_private = |text| Address::parse(text).unwrap().check_private().is_ok();
        assert!(
            ["https://a.example", "http://127.9.0.1:8", "http://[::1]/", "http://LOCALHOST"]
                .into_iter()
                .all(is_private)
        );
        assert!(
            !["http://a.example", "http://127.0.0.1.example", "http://localhost.example"]
                .into_iter()
                .any(is_private)
        );
        let refusal = Address::parse("https://me:hunter2@a.example/").err().unwrap();
        assert!(!refusal.to_string().contains("hunter2"));
    }

    #[test]
    fn a_redirect_is_read_from_where_it_came() {
        let from = Address::parse("https://a.example:443/x/y?z").unwrap();
        let led = ["/b", "b?to=http://c", "//c.example/d"]
            .map(|to| from.followed(to).unwrap().to_string());
        assert_eq!(
            led,
            ["https://a.example/b", "https://a.example/x/b?to=http://c", "https://c.example/d"]
        );
    }
}
