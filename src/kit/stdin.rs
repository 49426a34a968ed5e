//! Standard input, shared by the prelude's `input!` and functions.

use super::failure::Failure;
use super::reader::Reader;
use super::stdout;
use proconio::source::Source;
use std::cell::Cell;
use std::io::{self, Read};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard};

struct Shared(Option<Box<Reader<'static>>>);

// SAFETY: only its source keeps a `Reader` from being `Send`, and this one's is `Stdin`.
unsafe impl Send for Shared {}

static SHARED: Mutex<Shared> = Mutex::new(Shared(None));
static WAS_READ: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_IN_USE: Cell<bool> = const { Cell::new(false) });

/// Sends the output before each read, since the other side may be waiting for it.
struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        WAS_READ.store(true, Relaxed);
        if let Err(error) = stdout::flush() {
            Failure::Output(error).raise();
        }
        #[cfg(feature = "trace")]
        if super::trace::is_on() {
            return super::trace::read_one_line(buffer);
        }
        io::stdin().read(buffer)
    }
}

#[inline(always)]
pub fn was_read() -> bool {
    WAS_READ.load(Relaxed)
}

#[inline(always)]
fn shared() -> MutexGuard<'static, Shared> {
    SHARED.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

#[cold]
#[inline(never)]
fn new_reader() -> Box<Reader<'static>> {
    Box::new(Reader::new(Stdin))
}

/// Takes the reader away; whoever reads next starts a new one.
pub fn take() -> Box<Reader<'static>> {
    shared().0.take().unwrap_or_else(new_reader)
}

/// While it lives, a read through the prelude on this thread is refused. It would wait for ever,
/// or take bytes from another reader.
pub struct InUse(bool);

impl InUse {
    #[inline(always)]
    pub fn new() -> Self {
        InUse(IS_IN_USE.with(|flag| flag.replace(true)))
    }
}

impl Drop for InUse {
    #[inline(always)]
    fn drop(&mut self) {
        IS_IN_USE.with(|flag| flag.set(self.0));
    }
}

/// The shared reader, for the length of one `input!`.
pub struct Locked {
    shared: MutexGuard<'static, Shared>,
    _in_use: InUse,
}

impl Locked {
    #[inline(always)]
    #[track_caller]
    pub(super) fn new() -> Self {
        let in_use = InUse::new();
        assert!(
            !in_use.0,
            "the reader is in use: inside `ojkit::run`, read with `input! {{ from &mut *input, .. }}`, \
             and never read from inside an `input!`"
        );
        Locked { shared: shared(), _in_use: in_use }
    }

    #[inline(always)]
    pub(super) fn reader(&mut self) -> &mut Reader<'static> {
        self.shared.0.get_or_insert_with(new_reader)
    }
}

impl Source<io::Empty> for Locked {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        self.reader().next_token()
    }

    fn is_empty(&mut self) -> bool {
        self.reader().at_end()
    }
}
