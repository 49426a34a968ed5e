//! Turning results into text. Text from outside passes through `text::visible` first.

pub mod details;
pub mod diff;
mod grid;
pub mod junit;
pub mod regression;
pub mod rerun;
pub mod run;
pub mod scores;
pub mod stress;
pub mod table;

use crate::build::CompileError;
use crate::text::visible_lines;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{ErrorKind, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

/// A line of a report. A closed pipe must not stop the work, whose result is the exit code.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = anstream::stdout().write_all((format!($($text)*) + "\n").as_bytes());
    }};
}
pub(crate) use say;

/// Prints a command's product, where a failed write is an error.
pub fn emit(product: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout();
    match stdout.write_all(product.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

fn remark(style: Style, label: &str, text: &str) {
    let _ = writeln!(anstream::stderr(), "{style}{label}{style:#} {}", visible_lines(text));
}

/// A compiler's words, which are safe to show already and may have colours.
pub fn diagnostics(text: &str) {
    if !text.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }
}

/// Prints the error and returns its text.
pub fn error(error: &anyhow::Error) -> String {
    if let Some(failed) = error.downcast_ref::<CompileError>() {
        diagnostics(&failed.diagnostics);
    }
    let text = format!("{error:#}");
    remark(BAD, "error:", &text);
    visible_lines(text)
}

pub fn warn(text: impl AsRef<str>) {
    remark(UNSURE, "warning:", text.as_ref());
}

pub fn note(text: impl AsRef<str>) {
    remark(STRONG, "note:", text.as_ref());
}

/// A bar on stderr, drawn only on a terminal, and cleared when dropped.
pub fn progress(template: &str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style.progress_chars("=> "))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
