//! Ctrl-C, and the live screen's cancel: stop the running programs, then let the work unwind.

use std::cell::Cell;
use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, Weak};

pub const EXIT_CODE: u8 = 130;

/// A launcher's stdin. Closing it makes the launcher kill what it runs, and exit.
pub type Lifeline = Mutex<Option<ChildStdin>>;

static SIGNALLED: AtomicBool = AtomicBool::new(false);
static CANCELLED: AtomicBool = AtomicBool::new(false);
static LIFELINES: Mutex<Vec<Weak<Lifeline>>> = Mutex::new(Vec::new());

thread_local!(static SHIELDED: Cell<bool> = const { Cell::new(false) });

/// The error with which interrupted work unwinds.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From here on the first Ctrl-C only sets `requested`; a second one exits at once.
pub fn listen() {
    static HANDLER: Once = Once::new();
    // Without a handler the launchers still see their stdin close when we die.
    HANDLER.call_once(|| _ = ctrlc::set_handler(on_signal));
}

fn on_signal() {
    if SIGNALLED.swap(true, Ordering::SeqCst) {
        std::process::exit(EXIT_CODE.into());
    }
    stop_launchers();
}

/// Stops all work as Ctrl-C does, until `resume`.
pub fn cancel() {
    CANCELLED.store(true, Ordering::SeqCst);
    stop_launchers();
}

/// Call it once the cancelled work has returned.
pub fn resume() {
    CANCELLED.store(false, Ordering::SeqCst);
}

fn stop_launchers() {
    for lifeline in LIFELINES.lock().unwrap().iter().filter_map(Weak::upgrade) {
        lifeline.lock().unwrap().take();
    }
}

pub fn hold(stdin: Option<ChildStdin>) -> Arc<Lifeline> {
    listen();
    let mut all = LIFELINES.lock().unwrap();
    let lifeline = Arc::new(Mutex::new(stdin.filter(|_| !requested())));
    all.retain(|other| other.strong_count() > 0);
    all.push(Arc::downgrade(&lifeline));
    lifeline
}

/// Whether the whole tool was asked to end, and not only its current work.
pub fn signalled() -> bool {
    SIGNALLED.load(Ordering::SeqCst)
}

pub fn requested() -> bool {
    !SHIELDED.get() && (signalled() || CANCELLED.load(Ordering::SeqCst))
}

/// Runs short work that must finish: on this thread, `requested` is false meanwhile.
pub fn shielded<T>(work: impl FnOnce() -> T) -> T {
    let before = SHIELDED.replace(true);
    let done = work();
    SHIELDED.set(before);
    done
}

pub fn check() -> Result<(), Interrupted> {
    if requested() { Err(Interrupted) } else { Ok(()) }
}
