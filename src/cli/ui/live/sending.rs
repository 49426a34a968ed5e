//! A file on its way to the judge. Each has a thread, so that saves are judged meanwhile.

use super::Message;
use super::board::Label;
use super::jobs::Proved;
use super::session::Session;
use crate::engine::event::{Event, Stage};
use crate::os::interrupt;
use crate::sites::{NotTaken, SiteVerdict};
use crate::tasks::submit::Destination;
use crate::ui::report::run::{Part, RunReport};
use crate::ui::report::{BAD, GOOD, UNSURE, error_text, printer};
use anyhow::Result;

/// All text is safe to show.
pub enum News {
    Report(String),
    Sent,
    /// What the judge is doing with it.
    Progress(String),
    Ended(Result<Option<SiteVerdict>>, Box<Proved>),
}

impl Session {
    /// The problem's earlier file is followed no further, so that its verdict cannot pass for this one's.
    pub fn start_sending(&mut self, destination: Destination, proved: Box<Proved>) {
        let (name, cancel) = (proved.problem.clone(), destination.cancel.clone());
        if let Some(earlier) = self.sendings.insert(name.clone(), cancel.clone()) {
            earlier.set();
        }
        let messages = self.messages.clone();
        let tell =
            move |news| _ = messages.send(Message::Sending(name.clone(), cancel.clone(), news));
        std::thread::spawn(move || {
            let mut observer = |event: Event| {
                match event {
                    Event::Sent(_) => tell(News::Sent),
                    Event::Stage(stage @ Stage::AwaitingVerdict(_)) => {
                        tell(News::Progress(printer::words(stage)))
                    }
                    _ => {}
                }
                for part in RunReport::default().parts(&event) {
                    if let Part::Report(text) = part {
                        tell(News::Report(text));
                    }
                }
            };
            let end = interrupt::shielded(|| destination.send(&proved.file, false, &mut observer));
            tell(News::Ended(end, proved));
        });
    }

    pub fn take_news(&mut self, name: &str, news: News) {
        match news {
            News::Report(text) => self.board.report(name, &text),
            News::Sent => self.mark_sent(name, Label::new(UNSURE, "sent", ""), None),
            News::Progress(words) => {
                self.mark_sent(name, Label::new(UNSURE, "sent", ""), Some(words))
            }
            News::Ended(end, proved) => {
                self.sendings.remove(name);
                match end {
                    Ok(None) => {}
                    Ok(Some(verdict)) => self.show_verdict(name, &verdict),
                    Err(error) => self.show_failure(&error, proved),
                }
            }
        }
    }

    fn show_verdict(&mut self, name: &str, verdict: &SiteVerdict) {
        let style = if verdict.is_accepted { GOOD } else { BAD };
        self.board.report(name, &format!("{style}{verdict}{style:#}\n{}", verdict.details));
        self.board.notice = format!("{name} on the judge: {style}{verdict}{style:#}");
        self.mark_sent(name, Label::new(style, &verdict.name, ""), None);
    }

    fn show_failure(&mut self, error: &anyhow::Error, proved: Box<Proved>) {
        let (name, text) = (proved.problem.clone(), error_text(error));
        self.board.report(&name, &text);
        self.board.notice = format!("{name}: {text}");
        let before = self.board.row_named(&name).and_then(|row| row.handed_in.as_ref());
        let (was_sent, is_outdated) =
            before.map_or((false, false), |it| (it.was_sent, it.is_outdated));
        if error.is::<NotTaken>() {
            self.copy(proved);
            if is_outdated && let Some(row) = self.board.row_named(&name) {
                row.outdate_handed_in();
            }
        } else if was_sent {
            self.mark_sent(&name, Label::new(BAD, "no verdict", ""), None);
        }
    }

    fn mark_sent(&mut self, name: &str, label: Label, progress: Option<String>) {
        if let Some(sent) = self.board.row_named(name).and_then(|row| row.handed_in.as_mut()) {
            (sent.label, sent.progress, sent.was_sent) = (label, progress, true);
        }
    }

    /// The problems that were sent, and have no verdict yet.
    pub fn awaited(&self) -> impl Iterator<Item = &String> {
        let sent = self
            .board
            .rows
            .iter()
            .filter(|row| row.handed_in.as_ref().is_some_and(|it| it.was_sent));
        sent.map(|row| &row.problem.name).filter(|name| self.sendings.contains_key(*name))
    }
}
