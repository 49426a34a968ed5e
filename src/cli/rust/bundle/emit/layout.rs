//! White space: less of it, or none. Literals are never touched.

use crate::rust::syntax::attribute::Attribute;
use crate::rust::syntax::token::{self, Bytes, Kind, Token};
use anyhow::{Result, anyhow};
use std::collections::HashSet;

const MINIFIED_LINE: usize = 2000;

fn lex(text: &str) -> Result<Vec<Token>> {
    Ok(token::convert(text.parse().map_err(|error| {
        anyhow!("the bundle is not valid Rust ({error}); this is a bug in ojkit")
    })?))
}

/// Where the `#![..]` lines and `//!` comments at the start of `text` end.
pub fn end_of_inner_attributes(text: &str) -> Result<usize> {
    Ok(token::span(Attribute::inner_tokens(&lex(text)?)).end)
}

/// Indents by tabs, which saves a fifth of the bytes, and leaves no two blank lines in a row.
/// `is_terse` also drops comment lines, but for those on rights.
pub fn compact(text: &str, is_terse: bool) -> Result<String> {
    let mut literals: Vec<Bytes> = Vec::new();
    token::walk(&lex(text)?, &mut |list, i| {
        if matches!(list[i].kind, Kind::Literal(_)) && text[list[i].at.clone()].contains('\n') {
            literals.push(list[i].at.clone());
        }
    });
    let (mut result, mut start, mut in_kept_comment) = (String::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let code = line.trim_start_matches(' ');
        let indent = line.len() - code.len();
        let is_comment = code.starts_with("//") && !code.contains("*/") && !code.contains("/*");
        let must_stay =
            || ["copyright", "licen"].iter().any(|word| code.to_lowercase().contains(word));
        in_kept_comment = is_comment && (in_kept_comment || !is_terse || must_stay());
        let line_start = start;
        start += line.len();
        if literals.iter().any(|literal| literal.start < line_start && line_start < literal.end) {
            result += line;
        } else if is_comment && !in_kept_comment {
            continue;
        } else if code != "\n" {
            result += &("\t".repeat(indent / 4) + &" ".repeat(indent % 4) + code);
        } else if !result.ends_with("\n\n") && !result.ends_with("{\n") {
            result += code;
        }
    }
    Ok(result)
}

/// Drops comments and white space. Names stay. `quoting` is for the whole bundle.
pub fn minify(text: &str, quoting: &HashSet<String>) -> Result<String> {
    let mut folder = Folder { text, quoting, result: String::new(), line_start: 0, end: 0 };
    folder.add(&lex(text)?, false);
    Ok(folder.result)
}

/// `stringify!` and the macros that may come to it. What they print shows where spaces stood.
pub fn quoting_macros(text: &str) -> Result<HashSet<String>> {
    let tokens = &lex(text)?;
    let mut names = HashSet::from(["stringify".to_string()]);
    loop {
        let known = names.len();
        token::walk(tokens, &mut |list, i| {
            let (name, sources) = match (token::macro_definition(&list[i..]), &list[i..]) {
                (Some((name, rules)), _) => (Some(name), token::words(rules)),
                (_, [old, keyword, new, ..]) if keyword.is("as") => {
                    (new.word(), Vec::from_iter(old.word()))
                }
                _ => return,
            };
            if sources.iter().any(|source| names.contains(*source)) {
                names.extend(name.map(String::from));
            }
        });
        if names.len() == known {
            return Ok(names);
        }
    }
}

struct Folder<'a> {
    text: &'a str,
    quoting: &'a HashSet<String>,
    result: String,
    line_start: usize,
    /// Of the last piece, in `text`.
    end: usize,
}

impl Folder<'_> {
    fn add(&mut self, tokens: &[Token], keeps_spaces: bool) {
        let mut i = 0;
        while let Some(Token { kind, at }) = tokens.get(i) {
            let comment = Attribute::first_of(&tokens[i..])
                .filter(|_| self.text[at.clone()].starts_with('/'));
            if let Some(comment) = comment {
                i += comment.token_count;
                continue;
            }
            if let Kind::Group(_, inside) = kind {
                // The name stands before the `!` of a call, and after that of a definition.
                let is_quoted = matches!(&tokens[..i], [.., a, b] if [(a, b), (b, a)].iter().any(|(name, bang)| {
                    bang.is_punct('!') && name.word().is_some_and(|name| self.quoting.contains(name))
                }));
                self.add_piece(at.start..at.start + 1, keeps_spaces);
                self.add(inside, keeps_spaces || is_quoted);
                self.add_piece(at.end - 1..at.end, keeps_spaces || is_quoted);
            } else {
                self.add_piece(at.clone(), keeps_spaces);
            }
            i += 1;
        }
    }

    fn add_piece(&mut self, piece: Bytes, keeps_spaces: bool) {
        let next = &self.text[piece.clone()];
        if self.end < piece.start
            && let (Some(a), Some(b)) = (self.result.chars().next_back(), next.chars().next())
        {
            if self.result.len() - self.line_start > MINIFIED_LINE {
                self.result.push('\n');
                self.line_start = self.result.len();
            } else if keeps_spaces || could_join(a, b) {
                self.result.push(' ');
            }
        }
        self.result += next;
        self.end = piece.end;
    }
}

fn could_join(a: char, b: char) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || !c.is_ascii() || "_'\"#".contains(c);
    let stands_alone = |c: char| "()[]{},;".contains(c);
    !stands_alone(a)
        && !stands_alone(b)
        && (is_wordy(a) == is_wordy(b) || (a.is_ascii_digit() && b == '.') || a == '.')
}
