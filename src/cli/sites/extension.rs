//! Handing a file to a browser extension, which presses Submit in the user's own browser and
//! reports nothing back. The file is served once, and only while the job lasts.

use super::file::name_in_form;
use super::{Cancel, File, Page};
use crate::model::settings::{Extension, Sending};
use crate::os::desktop;
use crate::os::http::{Connection, Request, Server};
use crate::os::interrupt::Interrupted;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::sync::mpsc;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const CPH_PORT: u16 = 27121;
/// It asks every 3 s.
const CPH_PATIENCE: Duration = Duration::from_secs(15);
/// It asks once a page has loaded, which is slow in a round.
const SUBMITTER_PATIENCE: Duration = Duration::from_secs(60);
/// submitter asks from the judge's page, so only its token tells it from that page's scripts.
const FROM_ANY_PAGE: &str =
    "Access-Control-Allow-Origin: *\r\nAccess-Control-Allow-Private-Network: true\r\n";

/// The file has certainly not left, so it may be handed in another way.
#[derive(Debug, thiserror::Error)]
#[error("nothing was sent")]
pub struct NotTaken;

/// An extension, and a problem that it can send to.
pub struct BrowserJob {
    pub extension: Extension,
    pub page: Page,
    sending: Sending,
}

impl BrowserJob {
    /// `None` if the user has named no extension, or it does not know that page.
    pub fn new(sending: &Sending, url: &str) -> Option<BrowserJob> {
        let (extension, page) = (sending.extension?, Page::of(url)?);
        let is_known = BrowserJob::extensions_for(&page).contains(&extension);
        is_known.then(|| BrowserJob { extension, page, sending: sending.clone() })
    }

    pub fn extensions_for(page: &Page) -> Vec<Extension> {
        // cph-submit would take any other address for one of Codeforces.
        let is_for_cph = matches!(page, Page::Codeforces { .. } | Page::Cses { .. });
        let mut all = Vec::from_iter(is_for_cph.then_some(Extension::CphSubmit));
        all.extend(form_of(page).map(|_| Extension::Submitter));
        all
    }

    /// Returns once the extension has the file. `wait` may shorten the time that it gets. Every
    /// error is a `NotTaken`.
    pub fn hand_over(&self, file: &File, wait: Option<Duration>, cancel: &Cancel) -> Result<()> {
        let wait = wait.unwrap_or(Duration::MAX);
        let offered = self.language(file).and_then(|language| match self.extension {
            Extension::CphSubmit => self.offer_to_cph(file, language, wait, cancel),
            Extension::Submitter => self.offer_to_submitter(file, language, wait, cancel),
        });
        offered.context(NotTaken)
    }

    fn language(&self, file: &File) -> Result<Value> {
        let key = match (&self.page, file.language.edition) {
            (Page::Codeforces { .. }, Some(edition)) => format!("rust-{edition}"),
            _ => file.language.name.clone(),
        };
        name_in_form(&self.sending, self.extension.name(), &key)
    }

    fn offer_to_cph(&self, file: &File, id: Value, wait: Duration, cancel: &Cancel) -> Result<()> {
        static PORT: Mutex<()> = Mutex::new(());
        let name = match &self.page {
            Page::Codeforces { contest, index, .. } => format!("{contest}{index}"),
            _ => String::new(),
        };
        let job = json!({
            "empty": false, "url": self.page.address(), "problemName": name,
            "sourceCode": file.text, "languageId": id,
        });
        let is_its_own = |request: &Request| {
            request.path == "/getSubmit"
                && request.header("cph-submit") == Some("true")
                && !request.is_from_a_page()
        };
        // The screen may have another problem's file on offer.
        let _turn = PORT.lock();
        ensure!(!cancel.is_set(), Interrupted);
        let offer = Offer::open(CPH_PORT, &job, "", is_its_own).with_context(|| {
            format!("cph-submit asks on port {CPH_PORT}, which is busy; close CPH, or whatever else listens there")
        })?;
        let wait = wait.min(CPH_PATIENCE);
        ensure!(
            offer.gets_taken_within(wait, cancel),
            "cph-submit did not ask within {} s; is the browser open, with the extension on?",
            wait.as_secs()
        );
        Ok(())
    }

    fn offer_to_submitter(
        &self,
        file: &File,
        language: Value,
        wait: Duration,
        cancel: &Cancel,
    ) -> Result<()> {
        let (site, form) = form_of(&self.page).context("submitter does not know this site")?;
        let job = json!({"site": site, "url": form, "language": language, "source": file.text});
        let token = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
        let path = format!("/job/{token}");
        let offer = Offer::open(0, &job, FROM_ANY_PAGE, move |request| request.path == path)?;
        let port = offer.server.address.port();
        ensure!(
            desktop::open(&format!("{form}#submitter={port}:{token}")),
            "no browser opens here"
        );
        let wait = wait.min(SUBMITTER_PATIENCE);
        ensure!(
            offer.gets_taken_within(wait, cancel),
            "submitter's extension did not ask within {} s; is it on, and are you logged in?",
            wait.as_secs()
        );
        Ok(())
    }
}

/// submitter's name for the site, and the page on which it fills in the form.
fn form_of(page: &Page) -> Option<(&'static str, String)> {
    match page {
        Page::Codeforces { section, contest, index } => {
            let section = match &**section {
                "contest" | "problemset" => "contest",
                "gym" => "gym",
                _ => return None,
            };
            let form = format!("https://codeforces.com/{section}/{contest}/submit/{index}");
            Some(("codeforces", form))
        }
        Page::AtCoder { contest, task } => {
            let form =
                format!("https://atcoder.jp/contests/{contest}/submit?taskScreenName={task}");
            Some(("atcoder", form))
        }
        Page::Luogu { .. } => Some(("luogu", page.address())),
        Page::Cses { .. } => None,
    }
}

/// A job on a port. Whoever takes it out of `job` has it alone.
struct Offer {
    server: Server,
    job: Arc<Mutex<Option<String>>>,
    written: mpsc::Receiver<()>,
}

impl Offer {
    fn open(
        port: u16,
        job: &Value,
        headers: &'static str,
        is_its_own: impl Fn(&Request) -> bool + Send + Sync + 'static,
    ) -> std::io::Result<Offer> {
        let job = Arc::new(Mutex::new(Some(job.to_string())));
        let (shared, (on_written, written)) = (job.clone(), mpsc::channel());
        let serve = move |connection: &mut Connection| {
            let Ok(Some(request)) = Request::read(connection) else { return };
            let is_wanted = request.method == "GET" && is_its_own(&request);
            let taken = shared.lock().unwrap().take_if(|_| is_wanted);
            let status = match (&taken, &*request.method) {
                (Some(_), _) => "200 OK",
                (None, "OPTIONS") => "204 No Content",
                (None, _) => "404 Not Found",
            };
            let _ = connection.reply(status, headers, taken.as_deref().unwrap_or(""));
            if taken.is_some() {
                let _ = on_written.send(());
            }
        };
        Ok(Offer { server: Server::start(port, serve)?, job, written })
    }

    /// If not, nobody can take it any more.
    fn gets_taken_within(self, wait: Duration, cancel: &Cancel) -> bool {
        let _ = cancel.pause(Instant::now() + wait, || self.job.lock().unwrap().is_none());
        let is_taken = self.job.lock().unwrap().take().is_none();
        if is_taken {
            let _ = self.written.recv();
        }
        is_taken
    }
}
