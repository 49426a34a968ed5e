// The harness's loop. It is pasted below a program's text, and so uses std alone.

use std::env;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::process::{ExitCode, Termination};
use std::time::{Duration, Instant};

/// The file of inputs, each after its length as eight little-endian bytes.
pub const INPUTS: &str = "OJKIT_HARNESS_INPUTS";
/// Where in that file to begin.
pub const OFFSET: &str = "OJKIT_HARNESS_OFFSET";
/// The file that is our stdin. It starts empty, and grows by one input for each call.
pub const STDIN: &str = "OJKIT_HARNESS_STDIN";
/// After this many microseconds no further input is begun.
pub const SLICE: &str = "OJKIT_HARNESS_SLICE";
/// Follows each call's output. The rest of its line is the call's nanoseconds, a space, and
/// `next` or `done`.
pub const END_MARK: &str = "\0\u{1}ojkit_harness ";

/// Calls `main` on one input after another, and returns the exit code.
pub fn serve<T: Termination>(main: fn() -> T) -> i32 {
    if call_on_each(main).is_ok() { 0 } else { 1 }
}

fn call_on_each<T: Termination>(main: fn() -> T) -> Result<(), Box<dyn std::error::Error>> {
    let mut inputs = BufReader::new(File::open(env::var(INPUTS)?)?);
    inputs.seek(SeekFrom::Start(env::var(OFFSET)?.parse()?))?;
    let mut feed = File::options().append(true).open(env::var(STDIN)?)?;
    let (slice, started) = (Duration::from_micros(env::var(SLICE)?.parse()?), Instant::now());
    let mut next = read_input(&mut inputs);
    while let Some(input) = next {
        feed.write_all(&input)?;
        let called = Instant::now();
        if main().report() != ExitCode::SUCCESS {
            return Err("the program failed".into());
        }
        let nanoseconds = called.elapsed().as_nanos();
        // What this call left unread must not reach the next one.
        io::copy(&mut io::stdin(), &mut io::sink())?;
        next = if started.elapsed() < slice { read_input(&mut inputs) } else { None };
        let word = if next.is_some() { "next" } else { "done" };
        io::stdout().write_all(format!("{END_MARK}{nanoseconds} {word}\n").as_bytes())?;
        io::stdout().flush()?;
    }
    Ok(())
}

fn read_input(inputs: &mut impl Read) -> Option<Vec<u8>> {
    let mut len = [0; 8];
    inputs.read_exact(&mut len).ok()?;
    let mut input = vec![0; u64::from_le_bytes(len) as usize];
    inputs.read_exact(&mut input).ok()?;
    Some(input)
}
