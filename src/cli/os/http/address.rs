//! Web addresses, and which of them may carry a secret.

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::net::IpAddr;
use url::Url;

#[derive(Clone)]
pub struct Address(Url);

/// `text` as one piece of a path or a query.
pub fn escaped(text: &str) -> String {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    utf8_percent_encode(text, RESERVED).to_string()
}

impl Address {
    pub fn parse(text: &str) -> Result<Address> {
        Address::read(None, text)
    }

    /// Where `link` leads from here.
    pub fn join(&self, link: &str) -> Result<Address> {
        Address::read(Some(&self.0), link)
    }

    fn read(base: Option<&Url>, text: &str) -> Result<Address> {
        let url = Url::options().base_url(base).parse(text).ok();
        let url = url.filter(|url| ["http", "https"].contains(&url.scheme()));
        // Checked first, so that no message repeats a password.
        let has_login = url.as_ref().map_or(text, Url::authority).contains('@');
        ensure!(!has_login, "an address must not hold a user or a password");
        let mut url = url.with_context(|| format!("`{text}` is no https:// address"))?;
        url.set_fragment(None);
        Ok(Address(url))
    }

    pub fn host(&self) -> String {
        self.0.host_str().unwrap_or("").trim_matches(['[', ']']).into()
    }

    pub fn path(&self) -> &str {
        self.0.path()
    }

    pub fn in_query(&self, key: &str) -> Option<String> {
        self.0.query_pairs().find(|(own, _)| own == key).map(|(_, value)| value.into())
    }

    /// The scheme, the host and the port.
    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    pub fn is_loopback(&self) -> bool {
        self.host() == "localhost" || self.host().parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    pub fn check_private(&self) -> Result<()> {
        let is_private = self.0.scheme() == "https" || self.is_loopback();
        ensure!(is_private, "{} is not HTTPS, so no secret is sent to it", self.origin());
        Ok(())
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
}
