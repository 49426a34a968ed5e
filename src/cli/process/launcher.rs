//! The launcher's side: take a request, watch the program, reply.

use super::platform::ForkServers;
use super::running::{Chunk, Running, TICK};
use super::{Exceeded, Reply, Request, Stdin, dialogue, platform};
use crate::files;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::process::Stdio;

pub const ARGUMENT: &str = "--be-launcher";

pub fn serve() -> Result<()> {
    let events = platform::Events::new()?;
    let (mut chunk, mut servers) = ([0; _], ForkServers::default());
    for line in io::stdin().lines() {
        let reply = run(&serde_json::from_str(&line?)?, &events, &mut chunk, &mut servers);
        platform::kill_strays(&servers.ids());
        let line = serde_json::to_string(&reply.map_err(|error| format!("{error:#}")))? + "\n";
        io::stdout().write_all(line.as_bytes())?;
    }
    platform::kill_strays(&[]);
    Ok(())
}

fn run(
    request: &Request,
    events: &platform::Events,
    chunk: &mut Chunk,
    servers: &mut ForkServers,
) -> Result<Reply> {
    let input = match &request.stdin {
        Stdin::Empty => None,
        Stdin::File(path) => Some(&**path),
        Stdin::Interactor(program, limits) => {
            return dialogue::run(request, program, *limits, events, chunk);
        }
    };
    let mut running = match Running::start_warm(&request.program, request.limits, input, servers) {
        Some(running) => running,
        None => {
            let stdin = input.map(files::open).transpose()?.map_or(Stdio::null(), Stdio::from);
            Running::start(&request.program, request.limits, stdin)?
        }
    };
    let cannot_write = || format!("cannot write the output to {}", request.output.display());
    let mut output = File::create(&request.output).with_context(cannot_write)?;
    let mut room = request.limits.output_bytes;
    while running.is_alive() || running.stdout.is_some() {
        if running.is_alive() {
            events.wait(running.pipes(true), [], TICK)?;
            running.check(chunk)?;
        }
        let bytes = running.read_stdout(chunk)?;
        let kept = room.min(bytes.len() as u64);
        output.write_all(&bytes[..kept as usize]).with_context(cannot_write)?;
        room -= kept;
        if kept < bytes.len() as u64 {
            running.stop(Some(Exceeded::Output), chunk)?;
            running.stdout = None;
        }
    }
    Ok(Reply { ending: running.finish(chunk)?, interactor: None, interactor_decided_alone: false })
}
