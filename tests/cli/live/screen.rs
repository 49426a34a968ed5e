//! `ojkit live` in a pseudo-terminal, and what a terminal would show of it.

use crate::support::*;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};
use serde_json::json;
use std::fs::File;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

pub struct Screen {
    pub process: Child,
    keyboard: File,
    terminal: File,
    shown: Arc<Mutex<vt100::Parser>>,
    address: String,
}

impl Screen {
    /// At 80x24, once it listens.
    pub fn start(mut command: Command) -> Screen {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let flags =
            rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY | rustix::fs::OFlags::CLOEXEC;
        let terminal =
            File::from(rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap());
        set_size(&terminal, 80, 24);
        let end = || terminal.try_clone().unwrap();
        command.env("TERM", "xterm").stdin(end()).stdout(end()).stderr(end());
        let own_end = end();
        let take_terminal = move || {
            rustix::process::setsid()?;
            Ok(rustix::process::ioctl_tiocsctty(&own_end)?)
        };
        // SAFETY: it makes two system calls, and neither allocates nor takes a lock.
        let process = unsafe { command.pre_exec(take_terminal) }.spawn().unwrap();

        let shown = Arc::new(Mutex::new(vt100::Parser::default()));
        let (keyboard, parser) = (File::from(master), shown.clone());
        let mut output = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..count]);
            }
        });
        let mut screen = Screen { process, keyboard, terminal, shown, address: String::new() };
        let text = screen.shows("q quit").text();
        screen.address = text.lines().next().unwrap().split(' ').next_back().unwrap().into();
        screen
    }

    pub fn text(&self) -> String {
        let parser = self.shown.lock().unwrap();
        let rows = parser.screen().rows(0, u16::MAX).map(|row| row.trim_end().to_string());
        Vec::from_iter(rows).join("\n")
    }

    /// Waits for `text`. Runs of spaces count as one.
    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        self.until(text, |shown| Vec::from_iter(shown.split_whitespace()).join(" ").contains(text))
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        let started = Instant::now();
        while !holds(&self.text()) {
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "no `{what}` in:\n{}",
                self.text()
            );
            std::thread::sleep(Duration::from_millis(10));
        }
        self
    }

    /// The screen once nothing runs, with a fixed port and fixed measurements.
    pub fn at_rest(&self) -> String {
        let mut text = String::new();
        wait_until("the screen is at rest", || {
            std::thread::sleep(Duration::from_millis(200));
            let before = std::mem::replace(&mut text, self.text());
            text == before && text.lines().nth_back(1) == Some("")
        });
        let mut lines = Vec::new();
        for line in text.lines().skip(1) {
            lines.push(match line.split_once(" ms") {
                Some((before, after)) => with_fixed_figures(before, after),
                None => line.to_string(),
            });
        }
        let top = text.split("listening").next().unwrap().trim_end();
        format!("{top:52}listening on 127.0.0.1:10043\n{}", lines.join("\n"))
    }

    pub fn press(&self, keys: &str) -> &Self {
        (&self.keyboard).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&self, columns: u16, rows: u16) -> &Self {
        self.shown
            .lock()
            .unwrap()
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        set_size(&self.terminal, columns, rows);
        self
    }

    pub fn post_contest(&self, titles: &[&str]) -> &Self {
        post_contest(&self.address, titles);
        self
    }

    /// Waits for the end, and checks that the terminal is as it was.
    #[track_caller]
    pub fn exits(mut self, code: i32) {
        wait_until("it has ended", || self.process.try_wait().unwrap().is_some());
        assert_eq!(self.process.wait().unwrap().code(), Some(code), "{}", self.text());
        let modes = termios::tcgetattr(&self.keyboard).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON | LocalModes::ECHO));
        wait_until("the terminal is restored", || {
            let parser = self.shown.lock().unwrap();
            let screen = parser.screen();
            !screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste()
        });
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn set_size(terminal: &File, ws_col: u16, ws_row: u16) {
    termios::tcsetwinsize(terminal, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 })
        .unwrap();
}

/// Makes the time `1 ms` and the memory `2.0 MiB`, and keeps the columns.
fn with_fixed_figures(before: &str, after: &str) -> String {
    let start = before.trim_end_matches(|c: char| c.is_ascii_digit());
    let padding = " ".repeat(before.len() - start.len() - 1);
    let line = match after.split_once(" MiB") {
        Some((_, rest)) => format!("{start}{padding}1 ms    2.0 MiB{rest}"),
        None => format!("{start}1 ms{padding}{after}"),
    };
    line.trim_end().into()
}

/// Posts a round as Competitive Companion does. Each problem doubles a number.
pub fn post_contest(address: &str, titles: &[&str]) {
    for title in titles {
        let letter = title.split('.').next().unwrap();
        let body = json!({
            "name": title, "group": "Codeforces - Codeforces Round 995 (Div. 3)",
            "url": format!("https://codeforces.com/contest/2051/problem/{letter}"),
            "memoryLimit": 256, "timeLimit": 2000, "testType": "single",
            "tests": [{"input": "2\n", "output": "4\n"}, {"input": "5\n", "output": "10\n"}],
            "input": {"type": "stdin"}, "output": {"type": "stdout"},
            "batch": {"id": "round", "size": titles.len()},
        });
        let body = body.to_string();
        let head = "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json";
        let (mut stream, mut reply) = (TcpStream::connect(address).unwrap(), String::new());
        write!(stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    }
}
