//! Sending a file along its route, and following its verdict.

use super::routes::{Route, Wish};
use super::{FileLanguage, Request};
use crate::engine::event::{Event, Observer, Stage};
use crate::model::note::{Fix, Note};
use crate::model::problem::Problem;
use crate::model::workspace::Workspace;
use crate::os::text::visible;
use crate::os::{desktop, interrupt};
use crate::sites::contest_api::Server;
use crate::sites::{self, BrowserJob, Cancel, Clics, Codeforces, File, Kattis, OwnCommand};
use crate::sites::{Page, Poll, Site, SiteVerdict};
use anyhow::{Context, Result, bail};
use std::time::{Duration, Instant};

const USUAL_WAIT: Duration = Duration::from_secs(120);
/// Its queue is long in a round, and a paste takes its time too.
const USUAL_WAIT_ON_CODEFORCES: Duration = Duration::from_secs(600);
/// From taking a file to pressing Submit.
const TIME_TO_FILL_IN: Duration = Duration::from_secs(2);

enum Sender {
    Site(Box<dyn Site + Send>),
    Command(OwnCommand),
    Browser(Box<BrowserJob>),
    /// The user, on the problem's page.
    Paste(Option<String>),
}

pub struct Destination {
    /// How the file must be made and proved for this judge.
    pub request: Request,
    /// What the user should know before they agree.
    pub notes: Vec<Note>,
    /// In seconds, in place of the usual time.
    pub wait: Option<u32>,
    pub cancel: Cancel,
    /// In bytes.
    size_limit: Option<usize>,
    sender: Sender,
    codeforces: Option<Codeforces>,
}

/// Whether the user has a way to send this problem. It asks no server.
pub fn can_send(workspace: &Workspace, problem: &Problem, judge: Option<&str>) -> bool {
    // A fault in the user's files is theirs to hear of, when they send.
    !matches!(Wish::of(workspace, problem, judge).and_then(|wish| wish.route()), Ok(None))
}

impl Destination {
    /// The caller puts the file on the clipboard.
    pub fn by_paste(workspace: &Workspace, problem: &Problem) -> Result<Destination> {
        let (sending, url) = (&workspace.settings.send, &problem.config.url);
        Ok(Destination {
            request: Request::default(),
            notes: Vec::new(),
            wait: sending.wait,
            cancel: Cancel::default(),
            size_limit: None,
            sender: Sender::Paste(url.clone()),
            codeforces: Codeforces::new(sending, url.as_deref().unwrap_or(""))?,
        })
    }

    /// A contest server is asked for its problems and languages here; nothing is uploaded.
    /// `id` is the problem's name on the judge, where that cannot be told.
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        request: &Request,
        id: Option<&str>,
    ) -> Result<Destination> {
        let wish = Wish::of(workspace, problem, request.judge.as_deref())?;
        let route = wish.route()?.with_context(|| wish.how_to_set_up())?;
        let mut made = Destination::by_paste(workspace, problem)?;
        made.request = Request { judge: Some(wish.judge(&route)), ..request.clone() };
        made.sender = match route {
            Route::Command(line) => {
                Sender::Command(OwnCommand::new(&line, problem.config.url.as_deref())?)
            }
            Route::Kattis(kattisrc) => {
                let sending = &workspace.settings.send;
                Sender::Site(Box::new(Kattis::new(*kattisrc, sending, problem, id)))
            }
            Route::Clics(server) => Sender::Site(Box::new(made.ask(server, problem, id)?)),
            Route::Browser(job) => {
                if matches!(job.page, Page::Cses { .. }) && super::is_rust(problem) {
                    made.request.compiler_arguments = vec!["--edition=2018".into()];
                    let text = "the extension cannot choose an edition on CSES, so the file is proved as the older one, 2018";
                    made.notes.push(Note::info(text));
                }
                Sender::Browser(job)
            }
        };
        Ok(made)
    }

    /// Takes in what a contest server says of its languages and limits.
    fn ask(&mut self, server: Server, problem: &Problem, id: Option<&str>) -> Result<Clics> {
        let extensions = match (super::own_extension(problem), self.request.language) {
            (Some("rs"), Some(FileLanguage::C)) => vec!["c"],
            (Some("rs") | None, _) => vec!["rs", "c"],
            (Some(own), _) => vec![own],
        };
        let mut site = Clics::open(server, problem, id, &extensions)?;
        if site.extension == "rs" {
            self.request.compiler_arguments = site.language.compiler_arguments();
            self.request.compiler_version = site.language.rust_version();
        } else if super::is_rust(problem) {
            self.request.language = Some(FileLanguage::C);
        }
        let kib = site.problem.code_limit.or_else(|| site.contest.source_limit());
        self.size_limit = kib.map(|kib| (kib * 1024.0) as usize);
        if site.contest.is_over() {
            self.notes.push(Note::warning("the contest is over, so no verdict will come"));
        }
        Ok(site)
    }

    /// An extension that fails in the browser leaves the user at the form, where they can paste.
    pub fn wants_copy(&self) -> bool {
        matches!(self.sender, Sender::Browser(_))
    }

    /// Completes "Send it ...?".
    pub fn describe(&self) -> String {
        visible(match &self.sender {
            Sender::Site(site) => format!("to {}", site.describe()),
            Sender::Command(command) => format!("with `{}`", command.line),
            Sender::Browser(job) => {
                format!("through {} to {}", job.extension.name(), job.page.address())
            }
            Sender::Paste(_) => "by a paste".into(),
        })
    }

    /// `None` if the verdict can be read only in the browser. An error means that there is none; it
    /// is a `NotTaken` if the file may still be pasted. `on_terminal` lets the user's own command
    /// talk to them.
    pub fn send(
        mut self,
        file: &File,
        on_terminal: bool,
        observer: Observer,
    ) -> Result<Option<SiteVerdict>> {
        if let Some(limit) = self.size_limit.filter(|&limit| file.text.len() > limit) {
            let text =
                format!("the file has {} bytes, and the site takes {limit}", file.text.len());
            bail!(Note::error(text).with_fix(Fix::Minify { only_libraries: false }));
        }
        interrupt::check()?;
        let (stated, cancel) = (self.wait.map(|s| Duration::from_secs(s.into())), &self.cancel);
        let was_sent = match self.sender {
            Sender::Command(command) => return command.run(file, on_terminal).map(Some),
            Sender::Site(site) => {
                return upload(site, file, stated.unwrap_or(USUAL_WAIT), cancel, observer)
                    .map(Some);
            }
            Sender::Browser(job) => {
                observer(Event::Stage(Stage::AwaitingSite("waiting for the browser")));
                self.codeforces.iter_mut().for_each(Codeforces::start);
                // `--wait 0` asks for no verdict, and not for no sending.
                job.hand_over(file, stated.filter(|wait| !wait.is_zero()), cancel)?;
                observer(Event::Sent(&format!(
                    "{} has it, and presses Submit.",
                    job.extension.name()
                )));
                if let Some(page) = job.page.own_submissions() {
                    cancel.pause(Instant::now() + TIME_TO_FILL_IN, || false)?;
                    open(&page, observer);
                }
                true
            }
            Sender::Paste(page) => {
                self.codeforces.iter_mut().for_each(Codeforces::start);
                page.iter().for_each(|page| open(page, observer));
                false
            }
        };
        let wait = stated.unwrap_or(USUAL_WAIT_ON_CODEFORCES);
        let Some(mut codeforces) = self.codeforces.filter(|_| !wait.is_zero()) else {
            return Ok(None);
        };
        match follow(|timeout| codeforces.poll(timeout), wait, cancel, observer)? {
            // The user need not have pasted it.
            Poll::Unknown(..) if !was_sent => Ok(None),
            last => verdict(last, wait).map(Some),
        }
    }
}

fn open(page: &str, observer: Observer) {
    observer(Event::Page { address: page, is_open: desktop::open(page) });
}

fn upload(
    mut site: Box<dyn Site + Send>,
    file: &File,
    wait: Duration,
    cancel: &Cancel,
    observer: Observer,
) -> Result<SiteVerdict> {
    let receipt = site.upload(file)?;
    let id = site.client().safe(&receipt.id);
    let page = receipt.page.as_ref().map_or(".".into(), |page| format!(": {page}"));
    observer(Event::Sent(&format!("Sent as submission {id}{page}")));
    let last = follow(|timeout| site.poll(&receipt, timeout), wait, cancel, observer);
    last.and_then(|last| verdict(last, wait)).with_context(|| format!("submission {id} was sent"))
}

fn follow(
    ask: impl FnMut(Duration) -> Result<Poll>,
    wait: Duration,
    cancel: &Cancel,
    observer: Observer,
) -> Result<Poll> {
    sites::follow(ask, wait, cancel, |poll| match poll {
        Poll::Pending(state) => observer(Event::Stage(Stage::AwaitingVerdict(state))),
        Poll::Unknown(why, _) => observer(Event::Stage(Stage::AwaitingSite(why))),
        Poll::Done(_) => {}
    })
}

fn verdict(last: Poll, wait: Duration) -> Result<SiteVerdict> {
    match last {
        Poll::Done(verdict) => Ok(verdict),
        Poll::Pending(state) | Poll::Unknown(state, _) => {
            bail!("there is no verdict after {} s ({state})", wait.as_secs())
        }
    }
}
