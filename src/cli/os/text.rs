//! Text from outside: decoding it, ordering it, and making it safe to show.

use anyhow::{Result, bail, ensure};
use encoding_rs::UTF_8;
use globset::{Glob, GlobMatcher};
use std::cmp::Ordering;
use unicode_width::UnicodeWidthChar;

/// A text file's content, whether it was saved as UTF-8 or UTF-16, with LF or CRLF.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, is_damaged) = UTF_8.decode(bytes);
    if is_damaged {
        let line = text.split(char::REPLACEMENT_CHARACTER).next().map_or(0, count_lines) + 1;
        ensure!(encoding == UTF_8, "it starts as UTF-16 but is cut off or damaged");
        bail!("line {line} is not UTF-8; save the file as UTF-8");
    }
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n"))
}

pub fn count_lines(bytes: impl AsRef<[u8]>) -> u64 {
    memchr::memchr_iter(b'\n', bytes.as_ref()).count() as u64
}

/// `*` also stands for `/`.
pub fn glob(pattern: &str) -> Result<GlobMatcher> {
    Ok(Glob::new(pattern)?.compile_matcher())
}

pub fn is_glob(pattern: &str) -> bool {
    pattern.contains(['*', '?', '['])
}

/// One line in which control codes, invisible characters and stray bytes are spelled out.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let unseen = c.width().unwrap_or(0) == 0 || c.is_whitespace();
            match c {
                ' '..='~' => shown.push(c),
                '\0'..='\x7f' => shown.push_str(&(c as u8).escape_ascii().to_string()),
                _ if unseen || matches!(c, '\u{fffe}' | '\u{ffff}') => {
                    shown.extend(c.escape_unicode())
                }
                _ => shown.push(c),
            }
        }
        shown.push_str(&chunk.invalid().escape_ascii().to_string());
    }
    shown
}

/// Like `visible`, but line breaks stay.
pub fn visible_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines: Vec<_> = bytes.as_ref().split(|&b| b == b'\n').map(visible).collect();
    lines.join("\n")
}

/// At most `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_string(),
    }
}

/// The start of a compiler's errors, safe to show. The first ones are those that matter.
pub fn first_errors(bytes: impl AsRef<[u8]>) -> String {
    let text = visible_lines(String::from_utf8_lossy(bytes.as_ref()).replace(['\t', '\r'], " "));
    let lines: Vec<_> = text.lines().take(60).map(|line| shorten(line, 500)).collect();
    lines.join("\n")
}

pub fn with_last_newline(text: String) -> String {
    if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" }
}

pub fn is_yes(answer: &str) -> bool {
    ["y", "yes"].contains(&&*answer.trim().to_lowercase())
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Orders runs of digits by value, so that 2 comes before 10.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = text.as_bytes().chunk_by(|x, y| x.is_ascii_digit() && y.is_ascii_digit());
        runs.map(|run| {
            let digits = &run[run.iter().take_while(|&&b| b == b'0').count()..];
            (if run[0].is_ascii_digit() { b'0' } else { run[0] }, digits.len(), digits)
        })
    }
    pieces(a).cmp(pieces(b)).then_with(|| a.cmp(b))
}

/// "; did you mean `x`?", or nothing if no known word is close.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word = word.to_lowercase();
    let scored = known.into_iter().map(|k| (strsim::jaro_winkler(&word, k), k));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((score, best)) if score > 0.75 => format!("; did you mean `{best}`?"),
        _ => String::new(),
    }
}

/// FNV-1a, whose values never change between releases; std's hasher makes no such promise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hash(pub u64);

impl Hash {
    pub const EMPTY: Self = Hash(0xCBF2_9CE4_8422_2325);

    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self::EMPTY.with(bytes.as_ref())
    }

    /// Of the path itself, not of the file's content.
    pub fn of_path(path: &std::path::Path) -> Self {
        Self::of(path.as_os_str().as_encoded_bytes())
    }

    pub fn with(self, bytes: &[u8]) -> Self {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        Hash(bytes.iter().fold(self.0, step))
    }

    pub fn and(self, other: Hash) -> Self {
        self.with(&other.0.to_le_bytes())
    }
}

impl std::fmt::Display for Hash {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["b", "a10", "a2", "10", "2", "02", "a2.1", "0"];
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ["0", "02", "2", "10", "a2", "a2.1", "a10", "b"]);
    }

    #[test]
    fn nothing_invisible_survives() {
        let text =
            ["é漢 \x1b[0m\t\u{9b}\u{a0}\u{200b}\u{202e}\u{ffff}".as_bytes(), b"\xff"].concat();
        assert_eq!(visible(text), r"é漢 \x1b[0m\t\u{9b}\u{a0}\u{200b}\u{202e}\u{ffff}\xff");
    }
}
