//! The launcher's side: take a request, watch the program, reply.

use crate::os::files;
use crate::os::process::platform::{self, Events, Orphans};
use crate::os::process::running::{self, CHUNK, Chunk, Running, TICK};
use crate::os::process::{Exceeded, Launch, Launched, Stdin, Wiring, dialogue};
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;

pub fn serve() -> Result<()> {
    let events = Events::new()?;
    let mut chunk = [0; CHUNK];
    for line in io::stdin().lines() {
        let (request, wiring): (Launch, Wiring) = serde_json::from_str(&line?)?;
        let reply = match &request.stdin {
            Stdin::Empty => run(&request, Stdio::null(), &events, &mut chunk),
            Stdin::File(path) => files::open(path.as_ref())
                .and_then(|file| run(&request, file.into(), &events, &mut chunk)),
            Stdin::Interactor(program, limits) => {
                dialogue::run(&request, (program, *limits), wiring, &events, &mut chunk)
            }
        };
        platform::kill_strays();
        let line = serde_json::to_string(&reply.map_err(|error| format!("{error:#}")))? + "\n";
        io::stdout().write_all(line.as_bytes())?;
    }
    Ok(())
}

fn run(request: &Launch, stdin: Stdio, events: &Events, chunk: &mut Chunk) -> Result<Launched> {
    let (reader, writer) = platform::pipe()?;
    platform::never_block_reads(&reader)?;
    let mut running =
        Running::start(&request.program, request.limits, stdin, writer, Orphans::All)?;
    let mut stdout = Some(reader);
    let cannot_write = || format!("cannot write the output to {}", request.output.display());
    let mut output = File::create(&request.output).with_context(cannot_write)?;
    let mut room = request.limits.output_bytes;
    while running.is_alive() || stdout.is_some() {
        if running.is_alive() {
            events.wait(stdout.iter().chain(running.stderr()), [], TICK)?;
            running.check(chunk)?;
        }
        let bytes = running::read(&mut stdout, running.is_alive(), chunk)?;
        if bytes.len() == CHUNK {
            // The pipe was full.
            running.note_wait_for_launcher();
        }
        let kept = room.min(bytes.len() as u64);
        output.write_all(&bytes[..kept as usize]).with_context(cannot_write)?;
        room -= kept;
        if kept < bytes.len() as u64 {
            running.stop(Some(Exceeded::Output), chunk)?;
            stdout = None;
        }
    }
    let execution = running.finish(chunk)?;
    Ok(Launched {
        execution,
        interactor: None,
        interactor_decided_alone: false,
        bytes_relayed: 0,
        cut_short: false,
    })
}
