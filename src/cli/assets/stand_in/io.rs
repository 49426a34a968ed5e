//! The standard streams. The C file buffers the output. What goes to stderr is dropped, with
//! the code that would format it.

use crate::host::{host_flush, host_read, host_write};
use ::std::fmt;
use ::std::marker::PhantomData;

pub use ::std::io::*;

const CAPACITY: usize = 1 << 16;

struct Input {
    start: usize,
    end: usize,
    bytes: [u8; CAPACITY],
}

static mut INPUT: Input = Input { start: 0, end: 0, bytes: [0; CAPACITY] };

fn input() -> &'static mut Input {
    // SAFETY: there is one thread, and each caller is done with it before the next call.
    unsafe { &mut INPUT }
}

fn read_unbuffered(into: &mut [u8]) -> usize {
    // SAFETY: the host writes at most `into.len()` bytes.
    unsafe { host_read(into.as_mut_ptr(), into.len()) }
}

fn write_bytes(bytes: &[u8]) {
    // SAFETY: the host reads exactly these bytes.
    unsafe { host_write(bytes.as_ptr(), bytes.len()) }
}

macro_rules! streams {
    ($($open:ident $stream:ident $lock:ident,)*) => {$(
        #[derive(Debug)]
        pub struct $stream(());
        #[derive(Debug)]
        pub struct $lock<'a>(PhantomData<&'a ()>);

        pub fn $open() -> $stream {
            $stream(())
        }

        impl $stream {
            pub fn lock(&self) -> $lock<'static> {
                $lock(PhantomData)
            }
        }

        impl IsTerminal for $stream {}
        impl IsTerminal for $lock<'_> {}
    )*};
}
streams!(stdin Stdin StdinLock, stdout Stdout StdoutLock, stderr Stderr StderrLock,);

pub trait IsTerminal {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl Stdin {
    pub fn read_line(&self, line: &mut String) -> Result<usize> {
        self.lock().read_line(line)
    }

    pub fn lines(self) -> Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> Result<&[u8]> {
        let input = input();
        if input.start == input.end {
            (input.start, input.end) = (0, read_unbuffered(&mut input.bytes));
        }
        Ok(&input.bytes[input.start..input.end])
    }

    fn consume(&mut self, count: usize) {
        let input = input();
        input.start = input.end.min(input.start + count);
    }
}

fn read_bytes(into: &mut [u8]) -> Result<usize> {
    if input().start == input().end && into.len() >= CAPACITY / 16 {
        return Ok(read_unbuffered(into));
    }
    let mut lock = stdin().lock();
    let count = lock.fill_buf()?.read(into)?;
    lock.consume(count);
    Ok(count)
}

macro_rules! readers {
    ($($reader:ty),*) => {$(
        impl Read for $reader {
            fn read(&mut self, into: &mut [u8]) -> Result<usize> {
                read_bytes(into)
            }
        }
    )*};
}
readers!(Stdin, &Stdin, StdinLock<'_>);

macro_rules! writers {
    ($($writer:ty),* => $write:expr, $flush:expr, $format:expr) => {$(
        impl Write for $writer {
            fn write(&mut self, bytes: &[u8]) -> Result<usize> {
                $write(bytes);
                Ok(bytes.len())
            }

            fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
                Ok($write(bytes))
            }

            fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result<()> {
                Ok($format(text))
            }

            fn flush(&mut self) -> Result<()> {
                Ok($flush)
            }
        }
    )*};
}
// SAFETY: `host_flush` touches no memory of ours.
writers!(Stdout, &Stdout, StdoutLock<'_> => write_bytes, unsafe { host_flush() }, |text| _print(text, ""));
writers!(Stderr, &Stderr, StderrLock<'_> => drop, (), _discard);

struct Printer;

impl fmt::Write for Printer {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        Ok(write_bytes(text.as_bytes()))
    }
}

#[inline(never)]
pub fn _print(text: fmt::Arguments<'_>, end: &str) {
    fmt::write(&mut Printer, text).unwrap();
    write_bytes(end.as_bytes());
}

#[inline(always)]
pub fn _discard(_: fmt::Arguments<'_>) {}
