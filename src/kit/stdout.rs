//! Standard output, shared by `println!` and the writer of `run`.
//!
//! The first thread to print owns the buffer. Any other sends that buffer first, and then writes
//! through std, so the order holds.

use super::buffer::Buffer;
use super::os;
use super::writer::Writer;
use std::cell::Cell;
use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

static BUFFER: Buffer = Buffer::new();
static HAS_OWNER: AtomicBool = AtomicBool::new(false);
static WAS_USED: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_OWNER: Cell<bool> = const { Cell::new(false) });

struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(feature = "trace")]
        super::trace::note_output(bytes);
        io::stdout().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[inline(always)]
pub fn is_owner() -> bool {
    IS_OWNER.with(Cell::get)
}

#[inline(always)]
pub fn with_writer(work: impl FnOnce(&mut Writer)) {
    if !is_owner() && !take_ownership() {
        return with_own_buffer(work);
    }
    let sink = &mut Stdout;
    // SAFETY: only the owner gets here, and it stays the owner until `work` is over.
    work(&mut unsafe { Writer::over(&BUFFER, sink) })
}

#[cold]
#[inline(never)]
fn with_own_buffer(work: impl FnOnce(&mut Writer)) {
    // If it fails, so does the write below.
    let _ = flush();
    Writer::lend(&mut Stdout, |out| {
        work(out);
        out.send(&[]);
    });
}

#[cold]
fn take_ownership() -> bool {
    WAS_USED.store(true, Release);
    flush_when_exiting();
    if HAS_OWNER.swap(true, Acquire) {
        return false;
    }
    IS_OWNER.with(|flag| flag.set(true));
    true
}

pub fn flush_when_exiting() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| os::at_exit(flush_at_exit));
    #[cfg(windows)]
    os::at_exit_of_this_thread(flush_at_exit);
}

/// Lets the next thread that prints own the buffer.
///
/// # Safety
/// No call of `with_writer` may be under way on this thread.
pub unsafe fn give_up_ownership() {
    if IS_OWNER.with(|flag| flag.replace(false)) {
        HAS_OWNER.store(false, Release);
    }
}

/// Sends all that was printed. Any thread may call it.
pub fn flush() -> io::Result<()> {
    // A solution that prints only through std may hold its lock on another thread.
    if !WAS_USED.load(Acquire) {
        return Ok(());
    }
    BUFFER.send(&mut Stdout)?;
    Stdout.flush()
}

/// The answers come before the panic's message, and survive `panic = "abort"`.
pub fn flush_at_panic() {
    // The panic is the error to report.
    let _ = flush();
    #[cfg(all(feature = "trace", panic = "abort"))]
    super::trace::end();
}

extern "C" fn flush_at_exit() {
    match flush() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = writeln!(io::stderr(), "error: cannot write the output: {}", error);
            // `exit` must not be called twice.
            std::process::abort();
        }
        _ => {}
    }
}
