//! The clipboard and the browser.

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

type Words = &'static [&'static str];

/// The commands that fit this Linux desktop. Each comes with the variable that shows it is there.
fn on_this_desktop(table: &[(&str, Words)]) -> Vec<Words> {
    let present = table.iter().filter(|(name, _)| env::var_os(name).is_some_and(|v| !v.is_empty()));
    present.map(|(_, command)| *command).collect()
}

fn clipboard_commands() -> Vec<Words> {
    // clip.exe would read the text in the console's code page.
    const SCRIPT: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";
    match env::consts::OS {
        "windows" => vec![&["powershell", "-NoProfile", "-Command", SCRIPT]],
        "macos" => vec![&["pbcopy"]],
        _ => on_this_desktop(&[
            ("WAYLAND_DISPLAY", &["wl-copy"]),
            ("DISPLAY", &["xclip", "-selection", "clipboard"]),
            ("DISPLAY", &["xsel", "--clipboard", "--input"]),
        ]),
    }
}

fn browser_command() -> Option<Words> {
    const ON_LINUX: [(&str, Words); 3] = [
        ("WAYLAND_DISPLAY", &["xdg-open"]),
        ("DISPLAY", &["xdg-open"]),
        ("WSL_DISTRO_NAME", &["wslview"]),
    ];
    match env::consts::OS {
        "windows" => Some(&["rundll32", "url.dll,FileProtocolHandler"]),
        "macos" => Some(&["open"]),
        _ => on_this_desktop(&ON_LINUX).first().copied(),
    }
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

/// Only web addresses are opened: the text may come from an imported file.
pub fn open(url: &str) -> bool {
    let is_web = (url.starts_with("https://") || url.starts_with("http://"))
        && !url.contains(|c: char| c.is_control() || c == ' ');
    let chosen = env::var("BROWSER")
        .ok()
        .and_then(|line| shlex::split(&line))
        .filter(|words| !words.is_empty());
    let mut command = match (&chosen, browser_command()) {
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
