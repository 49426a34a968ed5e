//! The clipboard and the browser.

use crate::process::platform;
use base64::Engine;
use std::env;
use std::io::{IsTerminal, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub enum Copied {
    Yes,
    AskedTerminal,
    No,
}

fn is_remote() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| env::var_os(name).is_some())
}

fn quiet(words: &[&str]) -> Command {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

pub fn copy(text: &str) -> Copied {
    let through = |words: &[&str]| {
        let mut child = quiet(words).stdin(Stdio::piped()).spawn().ok()?;
        let written = child.stdin.take()?.write_all(text.as_bytes());
        (child.wait().ok()?.success() && written.is_ok()).then_some(())
    };
    // Over SSH the clipboard that matters is on the other machine, which only the terminal reaches.
    if !is_remote() && platform::clipboard_commands().into_iter().find_map(through).is_some() {
        return Copied::Yes;
    }
    let osc_52 =
        format!("\x1b]52;c;{}\x07", base64::engine::general_purpose::STANDARD.encode(text));
    let mut terminal = std::io::stderr();
    match terminal.is_terminal() && terminal.write_all(osc_52.as_bytes()).is_ok() {
        true => Copied::AskedTerminal,
        false => Copied::No,
    }
}

/// Only web addresses are opened: the text may come from an imported file.
pub fn open(url: &str) -> bool {
    let is_web = (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains(|c: char| c.is_control() || c == ' ');
    let chosen = env::var("BROWSER")
        .ok()
        .and_then(|line| shlex::split(&line))
        .filter(|words| !words.is_empty());
    let mut command = match (&chosen, platform::browser_command()) {
        _ if !is_web => return false,
        (Some(words), _) => quiet(&words.iter().map(String::as_str).collect::<Vec<_>>()),
        (None, Some(words)) if !is_remote() => quiet(words),
        _ => return false,
    };
    let Ok(mut child) = command.arg(url).spawn() else {
        return false;
    };
    // An opener fails at once; a browser that it became may run for hours.
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(500) {
        if let Ok(Some(status)) = child.try_wait() {
            return status.success();
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    true
}
