//! Cutting a stream into tokens, and noting the white space between them.

use crate::os::text::Hash;
use anyhow::{Result, ensure};
use std::io::{BufRead, BufReader, Read};

/// A longer word comes in pieces.
pub const MAX_PIECE: usize = 1 << 20;
/// A JSON object or string is compared in memory, because keys may come in any order.
const MAX_JSON_TOKEN: usize = 16 << 20;

#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u64,
    pub line: u64,
    /// Counted within the line, from 1.
    pub token: u64,
}

impl Place {
    pub const START: Place = Place { offset: 0, line: 1, token: 0 };
}

/// What lies around a token.
pub struct Gap {
    pub start: Place,
    pub line_breaks: u64,
    pub whole: Hash,
    without_cr: Hash,
    /// The part after the last line break.
    pub indent: Hash,
    /// The token is a piece of a longer word.
    pub is_cut: bool,
}

pub struct Lexer<R> {
    /// Empty at the end of the stream.
    pub token: Vec<u8>,
    pub place: Place,
    pub gap: Gap,
    source: BufReader<R>,
    next: Place,
    json: bool,
}

/// The bytes that Kattis's default validator and C's `isspace` split on.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

impl Gap {
    /// Its line breaks and its bytes, as if every line, the last one too, ended with LF alone.
    pub fn as_lines(&self, is_last: bool) -> (u64, Hash) {
        let follows_token = self.line_breaks == 0 && self.start.token > 0;
        if is_last && (follows_token || self.indent != Hash::EMPTY) {
            return (self.line_breaks + 1, self.without_cr.with(b"\n"));
        }
        (self.line_breaks, self.without_cr)
    }

    fn at(start: Place) -> Gap {
        Gap {
            start,
            line_breaks: 0,
            whole: Hash::EMPTY,
            without_cr: Hash::EMPTY,
            indent: Hash::EMPTY,
            is_cut: false,
        }
    }
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R, start: Place, json: bool) -> Self {
        let source = BufReader::with_capacity(1 << 16, source);
        Lexer { token: Vec::new(), place: start, gap: Gap::at(start), source, next: start, json }
    }

    pub fn advance(&mut self) -> Result<()> {
        let continues = self.token.len() == MAX_PIECE && !self.json;
        let (mut gap, mut after_gap) = (Gap::at(self.next), self.next);
        self.token.clear();
        self.take_while(false, |byte| {
            if is_space(byte) {
                gap.whole = gap.whole.with(&[byte]);
                if byte != b'\r' {
                    gap.without_cr = gap.without_cr.with(&[byte]);
                }
                gap.indent = if byte == b'\n' { Hash::EMPTY } else { gap.indent.with(&[byte]) };
                gap.line_breaks += u64::from(byte == b'\n');
            }
            is_space(byte)
        })?;
        after_gap.offset = self.next.offset;
        after_gap.line += gap.line_breaks;
        let continues = continues && after_gap.offset == gap.start.offset;
        after_gap.token =
            if gap.line_breaks > 0 { 1 } else { after_gap.token + u64::from(!continues) };
        (self.place, self.next) = (after_gap, after_gap);

        if self.json {
            self.take_json()?;
        } else {
            let mut len = 0;
            self.take_while(true, |byte| {
                len += 1;
                len <= MAX_PIECE && !is_space(byte)
            })?;
        }
        gap.is_cut = continues && !self.token.is_empty();
        self.gap = gap;
        Ok(())
    }

    /// A bracket, a comma, a bare word, or a whole string or object.
    fn take_json(&mut self) -> Result<()> {
        let (mut len, mut depth, mut quoted, mut escaped, mut done) =
            (0, 0u32, false, false, false);
        self.take_while(true, |byte| {
            len += 1;
            let nested = quoted || depth > 0;
            if done
                || len > MAX_JSON_TOKEN
                || (!nested && len > 1 && (is_space(byte) || b"[],{\"".contains(&byte)))
            {
                return false;
            }
            match byte {
                _ if escaped => escaped = false,
                b'\\' if quoted => escaped = true,
                b'"' => quoted = !quoted,
                b'{' if !quoted => depth += 1,
                b'}' if !quoted && depth > 0 => depth -= 1,
                _ => {}
            }
            done = !quoted && depth == 0 && (nested || b"[],".contains(&byte));
            true
        })?;
        self.next.line += crate::os::text::count_lines(&self.token);
        ensure!(
            self.token.len() < MAX_JSON_TOKEN,
            "line {}: a JSON object or string is over the limit of 16 MiB",
            self.place.line
        );
        Ok(())
    }

    fn take_while(&mut self, keep: bool, mut wanted: impl FnMut(u8) -> bool) -> Result<()> {
        loop {
            let chunk = self.source.fill_buf()?;
            let len = chunk.iter().take_while(|&&byte| wanted(byte)).count();
            let stopped = len < chunk.len() || chunk.is_empty();
            if keep {
                self.token.extend_from_slice(&chunk[..len]);
            }
            self.source.consume(len);
            self.next.offset += len as u64;
            if stopped {
                return Ok(());
            }
        }
    }
}
