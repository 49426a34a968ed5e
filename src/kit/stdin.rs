//! Standard input, shared by the prelude's `input!` and functions.

use super::reader::Reader;
use proconio::source::Source;
use std::cell::UnsafeCell;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::*};

struct Shared(UnsafeCell<Option<Reader<'static>>>);

// SAFETY: only `USER` touches it, and between users its source is `Stdin`; see `lend`.
unsafe impl Sync for Shared {}

static SHARED: Shared = Shared(UnsafeCell::new(None));
/// The thread that has the lock, or 0. A `Mutex` would cost twice as much for each `input!`, and
/// hang when it is locked twice.
static USER: AtomicUsize = AtomicUsize::new(0);
pub static WAS_READ: AtomicBool = AtomicBool::new(false);

/// Sends the output before each read, since the other side may be waiting for it.
struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        WAS_READ.store(true, Relaxed);
        super::stdout::flush_or_fail();
        #[cfg(feature = "trace")]
        if super::home::trace::is_on() {
            return super::home::trace::read_one_line(buffer);
        }
        io::stdin().read(buffer)
    }
}

#[cold]
fn new_reader() -> Reader<'static> {
    super::stdout::flush_at_the_end();
    let mut reader = Reader::new(Stdin);
    reader.is_shared = true;
    reader
}

/// The lock on the shared reader.
pub struct Locked(());

/// Waits for other threads, and panics if this one has the lock.
#[inline(always)]
#[track_caller]
pub fn lock() -> Locked {
    #[cfg(feature = "one_thread")]
    assert!(USER.load(Relaxed) == 0, "the reader is in use");
    #[cfg(feature = "one_thread")]
    USER.store(1, Relaxed);
    #[cfg(not(feature = "one_thread"))]
    {
        thread_local!(static PLACE: u8 = const { 0 });
        let me = PLACE.with(|place| place as *const u8 as usize);
        while let Err(user) = USER.compare_exchange(0, me, Acquire, Relaxed) {
            assert!(user != me, "the reader is in use, by `run`, `with_reader` or an `input!`");
            std::thread::yield_now();
        }
    }
    Locked(())
}

impl Drop for Locked {
    #[inline(always)]
    fn drop(&mut self) {
        USER.store(0, Release);
    }
}

impl Locked {
    #[inline(always)]
    fn slot(&mut self) -> &mut Option<Reader<'static>> {
        // SAFETY: this is the only `Locked`.
        unsafe { &mut *SHARED.0.get() }
    }

    /// Never hand it to a solution's code; `lend` does that.
    #[inline(always)]
    pub(super) fn reader(&mut self) -> &mut Reader<'static> {
        self.slot().get_or_insert_with(new_reader)
    }

    /// Whoever reads next starts a new reader.
    #[cfg(not(feature = "bundled"))]
    pub(super) fn take_reader(&mut self) -> Reader<'static> {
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
    fn end(reader: &mut Option<Reader>) {
        *reader = None;
    }

    work(Lent(lock()).0.reader())
}

/// What proconio reads from. It does not inline its calls through a `&mut Reader`.
pub struct Tokens<'a>(&'a mut Reader<'static>);

impl Source<io::Empty> for Tokens<'_> {
    #[inline(always)]
    fn next_token(&mut self) -> Option<&str> {
        self.0.next_token()
    }

    fn is_empty(&mut self) -> bool {
        self.0.at_end()
    }
}
