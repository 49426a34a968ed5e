//! Standard input, shared by the prelude's `input!` and functions.

use super::failure::{END, Failure, mismatch};
use super::reader::Reader;
use super::stdout;
use proconio::source::Source;
use std::cell::UnsafeCell;
use std::io::{self, Read};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// A `Mutex` would cost twice as much for each `input!`, and hang when it is locked twice.
struct Shared {
    /// The thread that has the lock, or 0.
    user: AtomicUsize,
    reader: UnsafeCell<Option<Box<Reader<'static>>>>,
}

// SAFETY: only the thread in `user` touches the reader. Between users its source is `Stdin`, which
// is `Send`: a solution gets hold of the reader only in `lend`, which leaves no other behind.
unsafe impl Sync for Shared {}

static SHARED: Shared = Shared { user: AtomicUsize::new(0), reader: UnsafeCell::new(None) };
static WAS_READ: AtomicBool = AtomicBool::new(false);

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

#[cold]
#[inline(never)]
fn new_reader() -> Box<Reader<'static>> {
    let mut reader = Box::new(Reader::new(Stdin));
    reader.is_shared = true;
    reader
}

/// The lock on the shared reader.
pub struct Locked(*mut Option<Box<Reader<'static>>>);

/// Waits for other threads, and panics if this one has the lock.
#[inline(always)]
#[track_caller]
pub fn lock() -> Locked {
    thread_local!(static PLACE: u8 = const { 0 });
    let this_thread = PLACE.with(|place| place as *const u8 as usize);
    while let Err(user) = SHARED.user.compare_exchange(0, this_thread, Acquire, Relaxed) {
        assert!(
            user != this_thread,
            "the reader is in use, by `ojkit::run`, `with_reader` or an outer `input!`"
        );
        std::thread::yield_now();
    }
    Locked(SHARED.reader.get())
}

impl Drop for Locked {
    #[inline(always)]
    fn drop(&mut self) {
        SHARED.user.store(0, Release);
    }
}

impl Locked {
    #[inline(always)]
    fn slot(&mut self) -> &mut Option<Box<Reader<'static>>> {
        // SAFETY: this thread is the user until `self` is dropped.
        unsafe { &mut *self.0 }
    }

    /// Never hand it to a solution's code; `lend` does that.
    #[inline(always)]
    pub(super) fn reader(&mut self) -> &mut Reader<'static> {
        self.slot().get_or_insert_with(new_reader)
    }

    /// Whoever reads next starts a new reader.
    pub(super) fn take_reader(&mut self) -> Box<Reader<'static>> {
        self.slot().take().unwrap_or_else(new_reader)
    }

    #[inline(always)]
    pub fn tokens(&mut self) -> Tokens<'_> {
        Tokens(self.reader())
    }
}

/// `work` may put a reader of its own in the place of ours. That one ends here, on its own thread.
#[inline(always)]
#[track_caller]
pub fn lend<T>(work: impl FnOnce(&mut Reader) -> T) -> T {
    struct Lent(Locked);

    impl Drop for Lent {
        #[inline(always)]
        fn drop(&mut self) {
            if matches!(self.0.slot(), Some(reader) if !reader.is_shared) {
                end(self.0.slot());
            }
        }
    }

    #[cold]
    fn end(reader: &mut Option<Box<Reader>>) {
        *reader = None;
    }

    work(Lent(lock()).0.reader())
}

/// What `input!` reads from. proconio does not inline its calls through a `&mut Reader`.
pub struct Tokens<'a>(&'a mut Reader<'static>);

impl Source<io::Empty> for Tokens<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        self.0.next_token()
    }

    fn is_empty(&mut self) -> bool {
        self.0.at_end()
    }

    #[inline(always)]
    fn next_token_unwrap(&mut self) -> &str {
        self.0.next_token().unwrap_or_else(|| mismatch(&"another value", &END))
    }
}
