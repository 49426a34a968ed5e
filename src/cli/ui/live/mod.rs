//! `ojkit live`: one loop that takes in keys, saves, arriving problems and the results of work.
//!
//! ```text
//! keys (actions)  ─┐           ┌─ worker ── jobs: judge, prove, stress
//! saves (changes) ─┼─ session ─┤
//! arrivals        ─┘           ├─ sending
//!                              └─ board ── screen, or plain lines; memory
//! ```

mod actions;
mod arrivals;
mod board;
mod changes;
mod constraints;
mod editor;
mod hand_in;
mod jobs;
mod memory;
mod prompt;
mod screen;
mod sending;
mod session;
mod terminal;
mod worker;
mod wrap;

use crate::model::workspace::Workspace;
use crate::os::interrupt;
use crate::sites::Cancel;
use crate::tasks::import::listen::Listener;
use crate::ui::report::say;
use anyhow::{Context, Result};
use editor::Editor;
use ratatui::crossterm::event::Event;
use session::Session;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use terminal::Terminal;

/// How often the loop looks at what sends it no message: the listener, the clock and signals.
const TICK: Duration = Duration::from_millis(10);

pub enum Stop {
    Quit,
    Interrupted,
}

enum Message {
    Input(Event),
    Changed(BTreeSet<PathBuf>),
    /// From the worker's job.
    Update(jobs::Update),
    JobEnded,
    Notice(String),
    /// About the problem of this name, unless a later file has taken that one's place.
    Sending(String, Cancel, sending::News),
}

pub fn run(workspace: Workspace, port: u16) -> Result<Stop> {
    interrupt::listen();
    let listener = Listener::start(port)?;
    let (sender, messages) = mpsc::channel();
    let has_screen = Terminal::is_there();
    let mut session = Session::new(workspace, listener.address, sender.clone(), !has_screen);
    let stop = if has_screen {
        let terminal = Terminal::enter(sender);
        terminal.and_then(|terminal| serve(&mut session, &listener, &messages, Some(terminal)))
    } else {
        say!(
            "Listening on {}; click the button in your browser, or save a solution. Ctrl-C stops.",
            listener.address
        );
        say!("{}", crate::ui::report::notes::buttons(listener.address));
        serve(&mut session, &listener, &messages, None)
    };
    // The extension was told that these arrived, and will not send them again.
    session.board.prints_lines = true;
    session.receive(listener.stop());
    session.remember();
    for name in session.awaited() {
        say!("{name} was on its way to the judge; look for its verdict there.");
    }
    stop
}

fn serve(
    session: &mut Session,
    listener: &Listener,
    messages: &Receiver<Message>,
    mut terminal: Option<Terminal>,
) -> Result<Stop> {
    let (mut is_stale, mut _debugging) = (true, None);
    while !interrupt::signalled() {
        if let Some(terminal) = &mut terminal {
            if !Terminal::is_there() {
                break;
            }
            is_stale |= terminal.take_back()?;
            is_stale |= terminal.was_resized();
            if is_stale {
                terminal.draw(|frame| screen::draw(frame, &mut session.board))?;
            }
        }
        if std::mem::take(&mut is_stale) {
            session.remember();
        }
        for message in messages.recv_timeout(TICK).into_iter().chain(messages.try_iter()) {
            is_stale |= !matches!(message, Message::Changed(_));
            if let Some(stop) = session.handle(message) {
                return Ok(stop);
            }
        }
        let arrivals = Vec::from_iter(std::iter::from_fn(|| listener.next(Duration::ZERO)));
        is_stale |= session.receive(arrivals);
        is_stale |= session.follow_changes();
        if let Some(path) = session.to_open.take()
            && let Err(error) = open(&session.workspace, path, terminal.as_mut())
        {
            session.board.complain(&error);
        }
        if let (Some(debugging), Some(terminal)) = (session.to_debug.take(), &mut terminal) {
            if let Err(error) =
                terminal.lend(debugging.command()).context("cannot start the debugger")
            {
                session.board.complain(&error);
            }
            _debugging = Some(debugging);
        }
    }
    Ok(Stop::Interrupted)
}

fn open(workspace: &Workspace, path: PathBuf, terminal: Option<&mut Terminal>) -> Result<()> {
    match (Editor::of_user(&workspace.settings), terminal) {
        (Some(editor), _) if !editor.needs_terminal() => editor.open_in_window(&path),
        (Some(editor), Some(terminal)) => {
            terminal.lend(editor.command(&path)?).context("cannot start your editor")
        }
        _ => Ok(()),
    }
}
