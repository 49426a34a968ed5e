//! Turning results into text. Text from outside passes through `text::visible` first.

pub mod details;
pub mod diff;
mod failing_test;
mod grid;
pub mod json;
pub mod junit;
pub mod large;
pub mod notes;
pub mod printer;
pub mod rerun;
pub mod run;
pub mod scores;
pub mod snapshots;
pub mod stress;
pub mod table;

use crate::engine::build::CompileError;
use crate::model::note::Note;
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

pub fn error_text(error: &anyhow::Error) -> String {
    notes::render(&Note::of_error(error))
}

/// Prints on stderr text that is safe to show already and may have colours, such as a compiler's.
pub fn diagnostics(text: &str) {
    if !text.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", text.trim_end());
    }
}

pub fn tell(note: &Note) {
    diagnostics(&notes::render(note));
}

pub fn error(error: &anyhow::Error) {
    if let Some(failed) = error.downcast_ref::<CompileError>() {
        diagnostics(&failed.diagnostics);
    }
    tell(&Note::of_error(error));
}

pub fn warn(text: impl Into<String>) {
    tell(&Note::warning(text));
}

pub fn note(text: impl Into<String>) {
    tell(&Note::info(text));
}

/// A bar on stderr, drawn only on a terminal, and cleared when dropped.
pub fn progress(template: &str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length)
        .with_style(style.progress_chars("=> "))
        .with_finish(indicatif::ProgressFinish::AndClear)
}
