//! Uploading a file to a judge, and following its verdict.

mod clics;
mod command;
pub mod contest_api;
mod kattis;
mod kattisrc;

pub use clics::Clics;
pub use command::OwnCommand;
pub use kattis::Kattis;
pub use kattisrc::Kattisrc;

use crate::os::http::{Address, Client, NotSent, Response};
use crate::os::{files, interrupt};
use anyhow::{Result, anyhow, bail};
use std::path::Path;
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

pub struct File<'a> {
    pub path: &'a Path,
    pub text: &'a str,
}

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

pub enum Poll {
    Pending(String),
    Done(SiteVerdict),
}

/// A judge that takes uploads and tells their status.
pub trait Site {
    fn describe(&self) -> String;
    fn upload(&mut self, file: &File) -> Result<Receipt>;
    fn client(&mut self) -> &mut Client;
    fn status_address(&self, receipt: &Receipt) -> Result<Address>;
    fn read_status(&mut self, receipt: &Receipt, body: &[u8]) -> Result<Poll>;
}

impl File<'_> {
    fn extension(&self) -> &str {
        self.path.extension().and_then(|extension| extension.to_str()).unwrap_or("")
    }

    /// A name that every judge takes, and that rustc takes for a crate's.
    fn name(&self) -> String {
        let stem = files::file_name(&self.path.with_extension(""));
        format!("{}.{}", stem.replace(|c: char| !c.is_ascii_alphanumeric(), "_"), self.extension())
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

/// Asks for the verdict until `wait` is over. Unlike an upload, asking is safe to repeat.
pub fn follow(
    site: &mut dyn Site,
    receipt: &Receipt,
    wait: Duration,
    on_state: &mut dyn FnMut(&str),
) -> Result<SiteVerdict> {
    let id = site.client().safe(&receipt.id);
    let (address, deadline) = (site.status_address(receipt)?, Instant::now() + wait);
    let mut pause = FIRST_PAUSE;
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        site.client().timeout = left.clamp(LONGEST_PAUSE, 5 * LONGEST_PAUSE);
        let mut next = Instant::now() + pause;
        let poll = match site.client().get(&address) {
            Ok(reply) if reply.is_success() => site.read_status(receipt, &reply.body),
            Ok(reply) if matches!(reply.status, 401 | 403) => {
                bail!(
                    "submission {id} was sent, and its verdict is refused: {}",
                    site.client().words(&reply)
                )
            }
            Ok(reply) => {
                next += reply.retry_after.unwrap_or_default().min(wait);
                Err(anyhow!(site.client().words(&reply)))
            }
            Err(error) => Err(error),
        };
        let state = match poll {
            Ok(Poll::Done(verdict)) => return Ok(verdict),
            Ok(Poll::Pending(state)) => state,
            Err(error) => format!("{error:#}"),
        };
        on_state(&state);
        while Instant::now() < next.min(deadline) {
            interrupt::check()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        if Instant::now() >= deadline {
            bail!(
                "submission {id} was sent, and has no verdict after {} s ({state})",
                wait.as_secs()
            );
        }
        pause = LONGEST_PAUSE.min(pause.mul_f64(1.5));
    }
}
