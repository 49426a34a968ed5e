//! What becomes of a proved file: it is copied, or sent after one confirming key.

use super::Message;
use super::board::{Mark, Overlay};
use super::jobs::{self, Proved};
use super::session::Session;
use crate::desktop::{self, Copied};
use crate::interrupt;
use crate::report::{GOOD, UNSURE};
use crate::text::visible;

impl Session {
    pub fn hand_in(&mut self, proved: Box<Proved>) {
        match &proved.plan {
            // A question would take the place of what is being typed.
            Some(plan) if !matches!(self.board.overlay, Overlay::Prompt(_)) => {
                let question = format!("Send {} {}?", visible(&proved.problem), plan.describe());
                self.board.overlay = Overlay::Question(question);
                self.unconfirmed = Some(proved);
            }
            Some(_) => self.board.report(&proved.problem, "Nothing was sent; press `s` again."),
            None => self.copy(&proved),
        }
    }

    pub fn copy(&mut self, proved: &Proved) {
        let (word, line) = match desktop::copy(&proved.text) {
            Copied::Yes => ("copied", "It is on the clipboard."),
            Copied::AskedTerminal => {
                ("copied", "The terminal was asked to put it on the clipboard.")
            }
            Copied::No => ("proved", "There is no clipboard here."),
        };
        self.board.report(&proved.problem, line);
        if let Some(page) = proved.page.clone() {
            self.board.report(&proved.problem, &format!("Paste it at {}", visible(&page)));
            std::thread::spawn(move || desktop::open(&page));
        }
        if let Some(row) = self.board.row_named(&proved.problem) {
            row.handed_in = Some(Mark::new(GOOD, word, ""));
        }
    }

    /// On a thread of its own, so that saves are judged while the verdict is awaited.
    pub fn send(&mut self, mut proved: Box<Proved>) {
        let Some(plan) = proved.plan.take() else { return };
        if let Some(row) = self.board.row_named(&proved.problem) {
            row.handed_in = Some(Mark::new(UNSURE, "sending", ""));
        }
        self.awaited.push(proved.problem.clone());
        let messages = self.messages.clone();
        std::thread::spawn(move || {
            let tell = |update| _ = messages.send(Message::Sending(proved.problem.clone(), update));
            interrupt::shielded(|| jobs::send(plan, &proved, &tell));
        });
    }
}
