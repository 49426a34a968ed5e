//! Waiting for a verdict. Unlike an upload, asking is safe to repeat.

use super::SiteVerdict;
use crate::os::http::{Client, Response};
use crate::os::interrupt::{self, Interrupted};
use anyhow::Result;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);

/// One answer to "is there a verdict?". All text is safe to show.
pub enum Poll {
    Done(SiteVerdict),
    /// What the judge is doing with the file.
    Pending(String),
    /// Why nothing is known of it, and how much longer than usual to pause.
    Unknown(String, Duration),
}

impl Poll {
    pub(super) fn unknown(why: impl std::fmt::Display) -> Poll {
        Poll::Unknown(format!("{why:#}"), Duration::ZERO)
    }

    pub(super) fn refused(client: &Client, reply: &Response) -> Poll {
        Poll::Unknown(client.words(reply), reply.retry_after.unwrap_or_default())
    }
}

/// Ends the waiting for one file, from another thread.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    /// Sleeps until `end`, or until `is_over`.
    pub fn pause(&self, end: Instant, is_over: impl Fn() -> bool) -> Result<(), Interrupted> {
        while !self.is_set() {
            interrupt::check()?;
            if Instant::now() >= end || is_over() {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Err(Interrupted)
    }
}

/// The last answer, which is a verdict unless `wait` ran out. `ask` gets the time that it may take.
pub fn follow(
    mut ask: impl FnMut(Duration) -> Result<Poll>,
    wait: Duration,
    cancel: &Cancel,
    mut on_poll: impl FnMut(&Poll),
) -> Result<Poll> {
    let (deadline, mut pause) = (Instant::now() + wait, FIRST_PAUSE);
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let mut next = Instant::now() + pause;
        let poll = ask(left.clamp(LONGEST_PAUSE, 5 * LONGEST_PAUSE))?;
        match &poll {
            Poll::Done(_) => return Ok(poll),
            Poll::Pending(_) => {}
            Poll::Unknown(_, longer) => next += wait.min(*longer),
        }
        on_poll(&poll);
        cancel.pause(next.min(deadline), || false)?;
        if Instant::now() >= deadline {
            return Ok(poll);
        }
        pause = LONGEST_PAUSE.min(pause.mul_f64(1.5));
    }
}
