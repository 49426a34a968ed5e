//! Reading one line of a description, piece by piece.

use crate::os::text::shorten;
use anyhow::{Result, anyhow, ensure};

#[derive(Clone, Copy)]
pub struct Cursor<'a>(&'a str);

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// The first place outside quotes and square brackets at which `is_here`.
pub fn find_outside(text: &str, is_here: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut closer, mut is_escaped) = (None, false);
    for (at, c) in text.char_indices() {
        match (closer, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(']'), '\\') => is_escaped = true,
            (Some(end), _) if c == end => closer = None,
            (Some(_), _) => {}
            (None, _) if is_here(at) => return Some(at),
            (None, '[') => closer = Some(']'),
            (None, '"' | '\'') => closer = Some(c),
            (None, _) => {}
        }
    }
    None
}

/// At the first `separator` outside quotes and brackets. A word counts only where it stands alone.
pub fn split_outside<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let is_here = |at: usize| {
        let Some(after) = text[at..].strip_prefix(separator) else { return false };
        let is_glued = text[..at].ends_with(is_in_name) || after.starts_with(is_in_name);
        !(is_glued && separator.starts_with(is_in_name))
    };
    find_outside(text, is_here).map(|at| (&text[..at], &text[at + separator.len()..]))
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor(text.trim())
    }

    pub fn rest(&self) -> &'a str {
        self.0
    }

    pub fn advance(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(bytes);
        self.0 = rest.trim_start();
        taken
    }

    /// Takes a sign, or a whole word.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_whole = |rest: &str| !wanted.ends_with(is_in_name) || !rest.starts_with(is_in_name);
        let is_next = self.0.strip_prefix(wanted).is_some_and(is_whole);
        if is_next {
            self.advance(wanted.len());
        }
        is_next
    }

    pub fn expect(&mut self, wanted: &str) -> Result<()> {
        ensure!(self.eat(wanted), self.unexpected(&format!("`{wanted}`")));
        Ok(())
    }

    pub fn finish(&self) -> Result<()> {
        ensure!(self.0.is_empty(), self.unexpected("nothing more"));
        Ok(())
    }

    pub fn unexpected(&self, wanted: &str) -> anyhow::Error {
        match self.0 {
            "" => anyhow!("expected {wanted}, found the end"),
            rest => anyhow!("expected {wanted}, found `{}`", shorten(rest, 30)),
        }
    }

    pub fn name(&mut self) -> Option<&'a str> {
        let len = self.0.find(|c| !is_in_name(c)).unwrap_or(self.0.len());
        self.0.starts_with(|c: char| c.is_ascii_alphabetic()).then(|| self.advance(len))
    }

    pub fn quoted(&mut self) -> Option<&'a str> {
        let quote = self.0.chars().next().filter(|c| "\"'".contains(*c))?;
        let len = self.0[1..].find(quote)?;
        Some(&self.advance(len + 2)[1..=len])
    }

    /// What stands in quotes, or else up to the next space.
    pub fn word(&mut self) -> Result<&'a str> {
        let len = self.0.find(char::is_whitespace).unwrap_or(self.0.len());
        let word = self.quoted().unwrap_or_else(|| self.advance(len));
        let is_token = !word.is_empty() && !word.contains(char::is_whitespace);
        ensure!(is_token, "`{word}` cannot be a word of the input");
        Ok(word)
    }

    /// Its digits, and how many of them follow the point: `1.5e5` is (150000, 0), `0.25` is (25, 2).
    pub fn number(&mut self) -> Option<Result<(i128, u32)>> {
        let text = self.0;
        let digits_after = |lead: &str, at: usize| {
            let rest = text[at..].strip_prefix(lead)?;
            let len = rest.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(rest.len());
            rest.starts_with(|c: char| c.is_ascii_digit()).then_some(at + lead.len() + len)
        };
        let whole = digits_after("", 0)?;
        let fraction = digits_after(".", whole).unwrap_or(whole);
        let end = ["e", "e-", "E"].iter().find_map(|lead| digits_after(lead, fraction));
        let written = self.advance(end.unwrap_or(fraction));
        let value = || {
            let mut digits: i128 = text[..fraction].replace(['.', '_'], "").parse().ok()?;
            let exponent: i8 = end.map_or(Ok(0), |end| text[fraction + 1..end].parse()).ok()?;
            let decimals = text[whole..fraction].bytes().filter(u8::is_ascii_digit).count();
            let mut places = decimals as i32 - i32::from(exponent);
            while places < 0 {
                (digits, places) = (digits.checked_mul(10)?, places + 1);
            }
            while places > 0 && digits % 10 == 0 {
                (digits, places) = (digits / 10, places - 1);
            }
            Some((digits, places as u32))
        };
        Some(value().ok_or_else(|| anyhow!("{} does not fit in 128 bits", shorten(written, 50))))
    }
}
