//! Following a verdict through Codeforces' public API, which knows nothing of who sent the file.

use super::{Page, Poll, SiteVerdict};
use crate::model::settings::Sending;
use crate::os::http::{Address, Client, escaped};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const API: &str = "https://codeforces.com/api";
/// It allows one call in 2 s.
const GAP: Duration = Duration::from_millis(2100);
/// A slow API must not hold up the file.
const FIRST_TIMEOUT: Duration = Duration::from_secs(3);

/// Watches for the first submission to one problem after `start`.
pub struct Codeforces {
    client: Client,
    address: Address,
    contest: u64,
    index: String,
    /// The largest id at the start, if the API answered then.
    last_earlier: Option<u64>,
    started: Instant,
    followed: Option<u64>,
}

#[derive(Deserialize)]
struct Reply {
    comment: Option<String>,
    result: Option<Vec<Submission>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Submission {
    id: u64,
    creation_time_seconds: Option<i64>,
    problem: Problem,
    verdict: Option<String>,
    testset: Option<String>,
    #[serde(default)]
    passed_test_count: u32,
    time_consumed_millis: Option<u64>,
    points: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    contest_id: Option<u64>,
    index: String,
}

impl Codeforces {
    /// `None` without the user's handle, or for another site's page.
    pub fn new(sending: &Sending, url: &str) -> Result<Option<Codeforces>> {
        let (Some(handle), Some(Page::Codeforces { contest, index, .. })) =
            (&sending.codeforces_handle, Page::of(url))
        else {
            return Ok(None);
        };
        let api = sending.codeforces_api.as_deref().unwrap_or(API).trim_end_matches('/');
        let address = format!("{api}/user.status?handle={}&from=1&count=10", escaped(handle));
        let address = Address::parse(&address).context("`codeforces_api`")?;
        Ok(Some(Codeforces {
            client: Client::new(&address),
            address,
            contest,
            index,
            last_earlier: None,
            started: Instant::now(),
            followed: None,
        }))
    }

    /// Call it just before the file can reach the judge.
    pub fn start(&mut self) {
        wait_for_turn(true);
        if let Ok(Ok(earlier)) = self.latest(FIRST_TIMEOUT) {
            self.last_earlier = Some(earlier.iter().map(|it| it.id).max().unwrap_or(0));
        }
        self.started = Instant::now();
    }

    pub fn poll(&mut self, timeout: Duration) -> Result<Poll> {
        wait_for_turn(false);
        let mut latest = match self.latest(timeout)? {
            Ok(latest) => latest,
            Err(unknown) => return Ok(unknown),
        };
        latest.retain(|it| self.followed.map_or(self.is_new(it), |id| id == it.id));
        let Some(own) = latest.into_iter().min_by_key(|it| it.id) else {
            return Ok(Poll::unknown("waiting for a new submission on Codeforces"));
        };
        self.followed = Some(own.id);
        Ok(self.state_of(&own))
    }

    fn is_new(&self, submission: &Submission) -> bool {
        let Problem { contest_id, index } = &submission.problem;
        let start = self.client.servers_time() - self.started.elapsed().as_secs() as i64;
        index.eq_ignore_ascii_case(&self.index)
            && contest_id.is_none_or(|id| id == self.contest)
            && match self.last_earlier {
                Some(id) => submission.id > id,
                // Both times are cut to the second.
                None => submission.creation_time_seconds >= Some(start - 1),
            }
    }

    /// The outer error will not go away by itself.
    fn latest(&mut self, timeout: Duration) -> Result<Result<Vec<Submission>, Poll>> {
        self.client.timeout = timeout;
        let response = match self.client.get(&self.address) {
            Ok(response) => response,
            Err(error) => return Ok(Err(Poll::unknown(error))),
        };
        Ok(match serde_json::from_slice(&response.body) {
            Ok(Reply { result: Some(latest), .. }) => Ok(latest),
            Ok(Reply { comment: Some(why), .. }) if why.starts_with("handle") => {
                bail!("Codeforces says: {}; check `codeforces_handle`", self.client.safe(&why))
            }
            Ok(Reply { comment: Some(why), .. }) => Err(Poll::unknown(self.client.safe(&why))),
            _ => {
                let why = format!("Codeforces' API is down (HTTP status {})", response.status);
                Err(Poll::Unknown(why, response.retry_after.unwrap_or_default()))
            }
        })
    }

    fn state_of(&self, own: &Submission) -> Poll {
        let test = own.passed_test_count.saturating_add(1);
        let on_test = |code| format!("{code} on test {test}");
        let verdict = own.verdict.as_deref().unwrap_or("SUBMITTED");
        let name = match verdict {
            "SUBMITTED" => return Poll::Pending("in queue".into()),
            "TESTING" => return Poll::Pending(format!("testing {test}")),
            "OK" if own.testset.as_deref() == Some("PRETESTS") => "pretests passed".into(),
            "OK" => "accepted".into(),
            "WRONG_ANSWER" => on_test("WA"),
            "PRESENTATION_ERROR" => on_test("PE"),
            "RUNTIME_ERROR" => on_test("RE"),
            "TIME_LIMIT_EXCEEDED" => on_test("TLE"),
            "MEMORY_LIMIT_EXCEEDED" => on_test("MLE"),
            "IDLENESS_LIMIT_EXCEEDED" => on_test("ILE"),
            "CHALLENGED" => "hacked".into(),
            other => self.client.safe(&other.to_lowercase().replace('_', " ")),
        };
        let mut facts = Vec::from_iter(own.time_consumed_millis.map(|ms| format!("{ms} ms")));
        facts.extend(own.points.map(|points| format!("score {points}")));
        Poll::Done(SiteVerdict {
            is_accepted: verdict == "OK",
            name,
            facts,
            details: String::new(),
        })
    }
}

/// All problems share the rate. An urgent call books the next turn, and the others look for a
/// free one.
fn wait_for_turn(is_urgent: bool) {
    static NEXT: Mutex<Option<Instant>> = Mutex::new(None);
    loop {
        let (mut next, now) = (NEXT.lock().unwrap(), Instant::now());
        let turn = next.map_or(now, |next| next.max(now));
        let takes_it = is_urgent || turn == now;
        if takes_it {
            *next = Some(turn + GAP);
        }
        drop(next);
        std::thread::sleep(turn - now);
        if takes_it {
            return;
        }
    }
}
