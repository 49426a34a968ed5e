//! Standard output, shared by `println!` and the writer of `run`.
//!
//! The first thread to print owns the buffer. Any other sends that buffer first, and then writes
//! through std, so the order holds.

use super::{buffer::Buffer, failure::Failure, os, writer::Writer};
#[cfg(not(feature = "one_thread"))]
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{io, io::Write, panic, sync::Once};

static BUFFER: Buffer = Buffer::new();
#[cfg(not(feature = "one_thread"))]
static HAS_OWNER: AtomicBool = AtomicBool::new(false);

#[cfg(not(feature = "one_thread"))]
thread_local!(static IS_OWNER: bool = {
    flush_at_the_end();
    !HAS_OWNER.swap(true, SeqCst)
});

struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        #[cfg(feature = "trace")]
        super::home::trace::note_output(bytes);
        io::stdout().write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

#[inline(always)]
pub fn with_writer(work: impl FnOnce(&mut Writer)) {
    #[cfg(not(feature = "one_thread"))]
    if !IS_OWNER.with(|is| *is) {
        return with_own_buffer(work);
    }
    let sink = &mut Stdout;
    // SAFETY: only the owner gets here.
    work(&mut unsafe { Writer::over(&BUFFER, sink) })
}

#[cfg(not(feature = "one_thread"))]
#[cold]
#[inline(never)]
fn with_own_buffer(work: impl FnOnce(&mut Writer)) {
    flush_or_fail();
    Writer::lend(&mut Stdout, |out| {
        work(out);
        out.pass_on();
    });
}

/// Sends all that was printed. Any thread may call it.
pub fn flush() -> io::Result<()> {
    // A solution that prints only through std may hold its lock on another thread.
    #[cfg(not(feature = "one_thread"))]
    if !HAS_OWNER.load(SeqCst) {
        return Ok(());
    }
    BUFFER.send(&mut Stdout)?;
    Stdout.flush()
}

pub fn flush_or_fail() {
    flush().unwrap_or_else(|error| Failure::Output(error).raise())
}

/// At `exit`, and at a panic: before its message, and also under `panic = "abort"`.
pub fn flush_at_the_end() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        os::at_exit(flush_at_exit);
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let _ = flush();
            #[cfg(all(feature = "trace", panic = "abort"))]
            super::home::trace::end();
            usual(info)
        }));
    });
    #[cfg(windows)]
    os::at_exit_of_this_thread(flush_at_exit);
}

extern "C" fn flush_at_exit() {
    match flush() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            #[cfg(not(feature = "bundled"))]
            eprintln!("error: cannot write the output: {}", error);
            // `exit` must not be called twice.
            std::process::abort();
        }
        _ => {}
    }
}
