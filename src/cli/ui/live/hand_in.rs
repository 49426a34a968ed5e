//! What becomes of a proved file: it is copied, or sent after one confirming key.

use super::Message;
use super::board::{Label, Overlay};
use super::jobs::{JobKind, Proved};
use super::prompt::{Prompt, Subject};
use super::session::Session;
use crate::engine::build::rustup;
use crate::engine::edit;
use crate::model::note::Note;
use crate::os::desktop::{self, Copied};
use crate::os::interrupt;
use crate::os::text::{is_yes, visible};
use crate::ui::report::{GOOD, UNSURE, error_text};
use anyhow::{Context, Result};

impl Session {
    pub fn hand_in(&mut self, proved: Box<Proved>) {
        self.lacking_rust = proved.lacking_rust.clone();
        if let Some(version) = self.lacking_rust.as_deref().filter(|own| rustup::take_offer(own)) {
            let offer =
                format!("`i` installs the judge's Rust {version} with rustup, for later proofs");
            self.board.note(&Note::info(offer));
        }
        // A question would take the place of what is being typed.
        let asks = proved.lacks_address || proved.destination.is_some();
        if asks && matches!(self.board.overlay, Overlay::Prompt(_)) {
            return self.board.report(&proved.problem, "Nothing was handed in; press `s` again.");
        }
        match &proved.destination {
            _ if proved.lacks_address => {
                let prompt = Prompt::new(Subject::LibraryAddress, proved.problem.clone());
                self.board.overlay = Overlay::Prompt(prompt);
                self.unconfirmed = Some(proved);
            }
            Some(destination) => {
                let question =
                    format!("Send {} {}?", visible(&proved.problem), destination.describe());
                self.board.overlay = Overlay::Question(question);
                self.unconfirmed = Some(proved);
            }
            None => self.copy(proved),
        }
    }

    /// With an address the file is made anew, so that it holds it.
    pub fn answer_about_address(&mut self, answer: &str) -> Result<()> {
        if !is_yes(answer) {
            edit::set_library_url(answer)?;
            self.reread();
        }
        let Some(mut proved) = self.unconfirmed.take() else { return Ok(()) };
        if is_yes(answer) {
            proved.lacks_address = false;
            self.hand_in(proved);
        } else {
            self.board.current = self.board.position(&proved.problem).context("it is gone")?;
            self.start(if proved.is_unproved { JobKind::SubmitUnproved } else { JobKind::Submit });
        }
        Ok(())
    }

    /// On a thread of its own, since a download may take minutes.
    pub fn install_rust(&mut self, version: String) {
        self.lacking_rust = None;
        self.board.tell(visible(format!("Installing Rust {version}.")));
        let messages = self.messages.clone();
        std::thread::spawn(move || {
            let notice = match interrupt::shielded(|| rustup::install(&version)) {
                Ok(()) => visible(format!("Rust {version} is installed, and proofs now use it.")),
                Err(error) => error_text(&error),
            };
            let _ = messages.send(Message::Notice(notice));
        });
    }

    pub fn copy(&mut self, mut proved: Box<Proved>) {
        let (word, line) = match desktop::copy(&proved.file.text) {
            Copied::Yes => ("copied", "It is on the clipboard."),
            Copied::AskedTerminal => {
                ("copied", "The terminal was asked to put it on the clipboard.")
            }
            Copied::No if proved.is_unproved => ("saved", "There is no clipboard here."),
            Copied::No => ("proved", "There is no clipboard here."),
        };
        self.board.report(&proved.problem, line);
        if let Some(row) = self.board.row_named(&proved.problem) {
            let mut label = Label::new(GOOD, word, "");
            if proved.is_unproved {
                label = Label::new(UNSURE, &format!("{word}, with no proof"), "");
            }
            row.mark_handed_in(label, false);
        }
        if let Some(paste) = proved.paste.take() {
            self.start_sending(paste, proved);
        }
    }

    pub fn send(&mut self, mut proved: Box<Proved>) {
        let Some(destination) = proved.destination.take() else { return };
        if destination.wants_copy() {
            desktop::copy(&proved.file.text);
        }
        if let Some(row) = self.board.row_named(&proved.problem) {
            // The label is what a later start shows, should the screen end now.
            row.mark_handed_in(Label::new(UNSURE, "maybe sent", ""), true).progress =
                Some("sending".into());
        }
        self.start_sending(destination, proved);
    }
}
