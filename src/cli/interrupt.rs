//! Ctrl-C: stop the running programs, then let the command unwind and clean up.

use std::process::ChildStdin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Once, Weak};

pub const EXIT_CODE: u8 = 130;

/// A launcher's stdin. Closing it makes the launcher kill what it runs, and exit.
pub type Lifeline = Mutex<Option<ChildStdin>>;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static LIFELINES: Mutex<Vec<Weak<Lifeline>>> = Mutex::new(Vec::new());

/// From here on the first Ctrl-C only sets `requested`; a second one exits at once.
pub fn listen() {
    static HANDLER: Once = Once::new();
    // Without a handler the launchers still see their stdin close when we die.
    HANDLER.call_once(|| _ = ctrlc::set_handler(on_signal));
}

fn on_signal() {
    if REQUESTED.swap(true, Ordering::SeqCst) {
        std::process::exit(EXIT_CODE.into());
    }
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

pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
