//! Taking the terminal over, lending it to an editor or a debugger, and always giving it back.

use super::Message;
use crate::os::process::platform::CtrlCIgnored;
use anyhow::{Context, Result};
use ratatui::Frame;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, event, execute};
use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;

const KEY_POLL: Duration = Duration::from_millis(50);

/// Whether the terminal is set up for our screen. A panic hook needs to know.
static IS_OURS: AtomicBool = AtomicBool::new(false);
/// Held while keys are read, so that another program starts only after we have stopped.
static READING: Mutex<()> = Mutex::new(());

type Canvas = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Terminal {
    canvas: Option<Canvas>,
    /// The program that it is lent to.
    guest: Option<(Child, CtrlCIgnored)>,
    /// At the last look, in columns and rows.
    size: Option<(u16, u16)>,
}

impl Terminal {
    /// Also false once the terminal's window was closed.
    pub fn is_there() -> bool {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
    }

    pub fn enter(keys: Sender<Message>) -> Result<Terminal> {
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            usual_hook(panic);
        }));
        let mut terminal = Terminal { canvas: None, guest: None, size: None };
        terminal.set_up()?;
        std::thread::spawn(move || read_keys(&keys));
        Ok(terminal)
    }

    fn set_up(&mut self) -> Result<()> {
        terminal::enable_raw_mode().context("cannot set up the terminal")?;
        IS_OURS.store(true, Ordering::SeqCst);
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All))?;
        // Old Windows consoles lack this; there a paste comes as keys.
        let _ = execute!(io::stdout(), event::EnableBracketedPaste);
        self.canvas = Some(Canvas::new(CrosstermBackend::new(BufWriter::new(io::stdout())))?);
        Ok(())
    }

    /// Draws nothing while another program has the terminal.
    pub fn draw(&mut self, render: impl FnOnce(&mut Frame)) -> Result<()> {
        if let Some(canvas) = &mut self.canvas {
            canvas.draw(render).context("cannot draw on the terminal")?;
        }
        Ok(())
    }

    /// crossterm loses its event for a resize that comes together with a key.
    pub fn was_resized(&mut self) -> bool {
        let size = terminal::size().ok();
        std::mem::replace(&mut self.size, size) != size
    }

    /// Starts `guest` on the terminal, unless one has it already.
    pub fn lend(&mut self, mut guest: Command) -> io::Result<()> {
        if self.guest.is_some() {
            return Ok(());
        }
        self.canvas = None;
        restore();
        drop(READING.lock());
        guest.stdin(Stdio::inherit()).stdout(Stdio::inherit()).stderr(Stdio::inherit());
        self.guest = Some((guest.spawn()?, CtrlCIgnored::new()));
        Ok(())
    }

    /// True if the guest has just ended, so that the screen must be drawn anew.
    pub fn take_back(&mut self) -> Result<bool> {
        let is_lent =
            self.guest.as_mut().is_some_and(|(child, _)| matches!(child.try_wait(), Ok(None)));
        if self.canvas.is_some() || is_lent {
            return Ok(false);
        }
        self.guest = None;
        self.set_up().map(|()| true)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Its own drop would panic on a terminal that is gone.
        std::mem::forget(self.canvas.take());
        restore();
    }
}

fn restore() {
    if IS_OURS.swap(false, Ordering::SeqCst) {
        let _ = execute!(io::stdout(), event::DisableBracketedPaste);
        let _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// On a thread of its own, since a read from a closed terminal may never return.
fn read_keys(keys: &Sender<Message>) -> io::Result<()> {
    loop {
        let reading = READING.lock();
        if !IS_OURS.load(Ordering::SeqCst) {
            drop(reading);
            std::thread::sleep(KEY_POLL);
        } else if event::poll(KEY_POLL)? {
            let _ = keys.send(Message::Input(event::read()?));
        }
    }
}
