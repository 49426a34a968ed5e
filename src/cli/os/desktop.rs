//! The clipboard and the browser.

use base64::Engine;
use std::env;
use std::io::{IsTerminal, Write};
use std::process::{Command, Stdio};

pub enum Copied {
    Yes,
    AskedTerminal,
    No,
}

type Words = &'static [&'static str];

/// Each comes with the variable that shows that its desktop is there.
const ON_LINUX: [(&str, Words); 3] = [
    ("WAYLAND_DISPLAY", &["wl-copy"]),
    ("DISPLAY", &["xclip", "-selection", "clipboard"]),
    ("DISPLAY", &["xsel", "--clipboard", "--input"]),
];

/// Programs, since on X11 what a library copies is gone when we exit.
fn clipboard_commands() -> Vec<Words> {
    // clip.exe would read the text in the console's code page.
    const SCRIPT: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";
    match env::consts::OS {
        "windows" => vec![&["powershell", "-NoProfile", "-Command", SCRIPT]],
        "macos" => vec![&["pbcopy"]],
        _ => {
            let is_there = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
            ON_LINUX.iter().filter(|(name, _)| is_there(name)).map(|(_, words)| *words).collect()
        }
    }
}

fn is_remote() -> bool {
    ["SSH_CONNECTION", "SSH_TTY"].iter().any(|name| env::var_os(name).is_some())
}

pub fn copy(text: &str) -> Copied {
    let through = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().ok()?;
        let written = child.stdin.take()?.write_all(text.as_bytes());
        (child.wait().ok()?.success() && written.is_ok()).then_some(())
    };
    // Over SSH the clipboard that matters is on the other machine, which only the terminal reaches.
    if !is_remote() && clipboard_commands().into_iter().find_map(through).is_some() {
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

/// Only web addresses are opened, since the text may come from an imported file.
pub fn open(url: &str) -> bool {
    webbrowser::open(url).is_ok()
}
