//! Notes how far the input had been read when each output line was finished.
//!
//! The file that `OJKIT_TRACE` names gets `N R` for each output line, and `end R` when the
//! process ends. `R` is the last input line, not blank, that the reader has looked at. The reader
//! gets one line at a time and the output is sent before each, so counting is all it takes.

use crate::kit::{os, stdout};
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, BufRead, Write};
use std::sync::{Mutex, MutexGuard, Once};

struct Trace {
    file: File,
    lines_written: u64,
    line_breaks_read: u64,
    last_line_read: u64,
}

static TRACE: Mutex<Option<Trace>> = Mutex::new(None);

fn trace() -> MutexGuard<'static, Option<Trace>> {
    TRACE.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn start() {
    static START: Once = Once::new();
    START.call_once(|| {
        if let Some(Ok(file)) = std::env::var_os("OJKIT_TRACE").map(File::create) {
            *trace() =
                Some(Trace { file, lines_written: 0, line_breaks_read: 0, last_line_read: 0 });
            os::at_exit(end);
        }
    });
}

pub fn is_on() -> bool {
    trace().is_some()
}

pub fn read_one_line(buffer: &mut [u8]) -> io::Result<usize> {
    let mut stdin = io::stdin().lock();
    let waiting = stdin.fill_buf()?;
    let line = waiting.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    let len = line.len().min(buffer.len());
    buffer[..len].copy_from_slice(&line[..len]);
    stdin.consume(len);
    if let Some(trace) = &mut *trace() {
        if !buffer[..len].iter().all(u8::is_ascii_whitespace) {
            trace.last_line_read = trace.line_breaks_read + 1;
        }
        trace.line_breaks_read += buffer[..len].ends_with(b"\n") as u64;
    }
    Ok(len)
}

// Errors are dropped from here on: a trace that cannot be written must not change the run.

pub fn note_output(bytes: &[u8]) {
    if let Some(trace) = &mut *trace() {
        let mut notes = String::new();
        for _ in bytes.iter().filter(|&&byte| byte == b'\n') {
            trace.lines_written += 1;
            let _ = writeln!(notes, "{} {}", trace.lines_written, trace.last_line_read);
        }
        let _ = trace.file.write_all(notes.as_bytes());
    }
}

pub extern "C" fn end() {
    let _ = stdout::flush();
    if let Some(mut trace) = trace().take() {
        let _ = writeln!(trace.file, "end {}", trace.last_line_read);
    }
}
