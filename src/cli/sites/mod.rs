//! Uploading a file to a judge, and following its verdict.

mod clics;
mod codeforces;
mod command;
pub mod contest_api;
mod extension;
mod file;
mod follow;
mod kattis;
mod kattisrc;
mod page;

pub use clics::Clics;
pub use codeforces::Codeforces;
pub use command::OwnCommand;
pub use extension::{BrowserJob, NotTaken};
pub use file::{File, Language};
pub use follow::{Cancel, Poll, follow};
pub use kattis::Kattis;
pub use kattisrc::Kattisrc;
pub use page::Page;

use crate::os::http::{Address, Client, NotSent, Response};
use anyhow::{Result, bail};
use std::time::Duration;

/// All its text is safe to show.
pub struct SiteVerdict {
    pub is_accepted: bool,
    pub name: String,
    /// Such as the time and the score.
    pub facts: Vec<String>,
    /// Such as the compiler's words.
    pub details: String,
}

pub struct Receipt {
    pub id: String,
    pub page: Option<String>,
}

/// A judge that takes uploads and tells their status.
pub trait Site {
    fn describe(&self) -> String;
    fn upload(&mut self, file: &File) -> Result<Receipt>;
    fn client(&mut self) -> &mut Client;
    fn status_address(&self, receipt: &Receipt) -> Result<Address>;
    /// An error means that there will be no verdict.
    fn read_status(&mut self, receipt: &Receipt, body: &[u8]) -> Result<Poll>;

    fn poll(&mut self, receipt: &Receipt, timeout: Duration) -> Result<Poll> {
        let address = self.status_address(receipt)?;
        self.client().timeout = timeout;
        match self.client().get(&address) {
            Ok(reply) if reply.is_success() => self.read_status(receipt, &reply.body),
            Ok(reply) if matches!(reply.status, 401 | 403) => {
                bail!("its verdict is refused: {}", self.client().words(&reply))
            }
            Ok(reply) => Ok(Poll::refused(self.client(), &reply)),
            Err(error) => Ok(Poll::unknown(error)),
        }
    }
}

impl std::fmt::Display for SiteVerdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.facts[..] {
            [] => f.write_str(&self.name),
            facts => write!(f, "{} ({})", self.name, facts.join(", ")),
        }
    }
}

/// The reply to an upload. Without a clear one the file may be there, so it is not sent again.
fn unless_not_sent(sent: Result<Response>, client: &Client, list: &str) -> Result<Response> {
    let why = match sent {
        Ok(reply) if reply.status < 500 && !reply.is_redirect() => return Ok(reply),
        Ok(reply) => format!("the server said: {}", client.words(&reply)),
        Err(error) if error.is::<NotSent>() => return Err(error.context("nothing was sent")),
        Err(error) => format!("{error:#}"),
    };
    bail!("{why}\nThe file may have arrived, so it was not sent again; look at {list}")
}
